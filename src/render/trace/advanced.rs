//! The trace lines of P, Z, Qt and Qb.

use super::{Tracer, kind_letter, put};
use crate::grid::{Cell, Cells, Unit, UnitKind, Units};
use crate::render::Operator;
use crate::solver::gsf::advanced::{
    Candidate, Fins, FishQuery, Note, Relation, Removal, Report, Summary, blocks, eliminations,
};

pub(super) fn write(tracer: &mut Tracer, note: Note<'_>, depth: u32, out: &mut Vec<u8>) {
    let line_start = out.len();
    match note {
        Note::Pass { prefixed: false, .. } => put!(out, "{:11}", ""),
        _ => tracer.prefix(depth, out),
    }
    out.extend(if matches!(note, Note::Proposition(_)) { b" P   " } else { b"     " });
    match note {
        Note::Proposition(candidate) => put_candidate(tracer, candidate, Operator::Guess, out),
        Note::Pass { summary, total_work, .. } => put_summary(summary, total_work, out),
        Note::FishSearch { query, moves } => put_query(query, moves, out),
        Note::Fish(report) => put_fish(report, out),
        Note::Transport { members, removals } => {
            put_members(tracer, members, out);
            put_removals(tracer, removals, line_start, out);
        }
        Note::BestTransport { members, eliminations } => {
            put_members(tracer, members, out);
            let plural = if eliminations == 1 { "" } else { "s" };
            put!(out, " best : {eliminations} elimination{plural}");
        }
        Note::NetCut { sweep, nodes, before, after } => {
            put!(out, "brnet  {sweep:3} ");
            put_triple(tracer, nodes, before, out);
            out.extend(b"  =>  ");
            put_triple(tracer, nodes, after, out);
        }
    }
}

fn put_candidate(tracer: &Tracer, candidate: Candidate, operator: Operator, out: &mut Vec<u8>) {
    tracer.notation.value(candidate.cell, operator, candidate.digit.into(), out);
}

fn put_summary(summary: Summary, total_work: u32, out: &mut Vec<u8>) {
    let Summary { propositions, solutions, contradictions, iterations, girth, degree, nesting } =
        summary;
    put!(out, "propositions {propositions:6}  solutions {solutions:3}  ");
    put!(out, "contradictions {contradictions:3}  iterations {iterations:6}  girth {girth:3}  ");
    put!(out, "degree {degree:3}  nesting {nesting} ({}/{total_work})", summary.work());
}

/// The map is an octal number for each band, with its first cell as the highest bit.
fn put_query(query: FishQuery, moves: u32, out: &mut Vec<u8>) {
    let [top, middle, bottom] =
        [0, 27, 54].map(|first| ((query.map.bits() >> first) as u32).reverse_bits() >> 5);
    put!(out, "fish {} {}.{}        ", query.digit.value(), query.size, query.fin_limit);
    put!(out, "{{{top:010o},{middle:010o},{bottom:010o}}}");
    if moves > 0 {
        put!(out, " {moves}");
    }
}

fn put_fish(report: &Report, out: &mut Vec<u8>) {
    let (digit, counts) = (report.query.digit.value(), fin_counts(report));
    let [outer, inner] = counts.map(|count| count.map_or("-".into(), |count| count.to_string()));
    put!(out, "fish {digit} {} {outer}/{inner} {:2}X", report.query.size, report.cells.len());
    for (count, kind) in counts.into_iter().zip(['x', 'n']) {
        match count {
            Some(count @ 1..) => put!(out, "{count}{kind}"),
            _ => put!(out, "  "),
        }
    }
    put!(out, " {:27}", fish_name(report));
    put_units(report.base, out);
    out.push(b'\\');
    put_units(report.cover | report.fins.units(), out);
    out.extend(b" ==> ");
    put_cells(report.cells, out);
    put!(out, "<>{digit}");
}

/// How many fins the original takes to lie outside the cover, and how many in two base units.
fn fin_counts(report: &Report) -> [Option<u32>; 2] {
    let inner = Some(report.overlaps).filter(|&overlaps| overlaps > 0);
    match report.fins {
        Fins::None => [Some(0), None],
        Fins::One(_) => [inner.is_none().then_some(1), inner],
        Fins::Two(..) => [2_u32.checked_sub(report.overlaps), inner],
        Fins::Three(_) => [Some(3 - report.overlaps), Some(report.overlaps)],
    }
}

fn fish_name(report: &Report) -> String {
    const SIZES: [&str; 7] = ["x-wing", "sword", "jelly", "star", "whale", "leviathan", "octopus"];
    let fins = match report.fins {
        _ if report.is_sashimi() => "sashimi",
        Fins::None => "unfinned",
        _ => "finned",
    };
    let has = |units: Units, kind| units.iter().any(|unit| unit.kind() == kind);
    let sides = [report.base, report.cover];
    let shape = if sides.iter().any(|&side| has(side, UnitKind::Row) && has(side, UnitKind::Column))
    {
        "mutant"
    } else if sides.iter().any(|&side| has(side, UnitKind::Box)) {
        "franken"
    } else {
        "basic"
    };
    format!("{fins} {shape} {}", SIZES[usize::from(report.query.size) - 2])
}

/// As in `r26c8b16`.
fn put_units(units: Units, out: &mut Vec<u8>) {
    let mut last = None;
    for unit in units {
        if last.replace(unit.kind()) != Some(unit.kind()) {
            put!(out, "{}", kind_letter(unit.kind()));
        }
        put!(out, "{}", unit.number() + 1);
    }
}

/// As in `r4c8, r5c89`.
fn put_cells(cells: Cells, out: &mut Vec<u8>) {
    let rows = |cells: Cells| cells.iter().map(Cell::row).map(Unit::row).collect::<Units>();
    let columns =
        |cells: Cells| cells.iter().map(Cell::column).map(Unit::column).collect::<Units>();
    let line = if rows(cells).len() <= columns(cells).len() { Unit::row } else { Unit::column };
    for (at, block) in blocks(cells, line).enumerate() {
        out.extend(if at == 0 { "" } else { ", " }.as_bytes());
        put_units(rows(block) | columns(block), out);
    }
}

fn put_members(tracer: &Tracer, members: [Candidate; 2], out: &mut Vec<u8>) {
    out.extend(b"transport  ");
    for member in members {
        put_candidate(tracer, member, Operator::Equal, out);
        out.push(b' ');
    }
    out.push(b':');
}

/// Long lines go on under their first removal.
fn put_removals(tracer: &Tracer, removals: &[Removal], mut line_start: usize, out: &mut Vec<u8>) {
    let indent = out.len() - line_start;
    for &(cell, digits) in removals {
        if out.len() - line_start + 10 >= tracer.width {
            out.push(b'\n');
            line_start = out.len();
            out.resize(line_start + indent, b' ');
        }
        out.push(b' ');
        tracer.notation.value(cell, Operator::NotEqual, digits, out);
    }
    put!(out, " ({})", eliminations(removals));
}

fn put_triple(tracer: &Tracer, nodes: [Candidate; 3], relations: [Relation; 3], out: &mut Vec<u8>) {
    /// By the set of pairs that a relation permits.
    const SYMBOLS: [&str; 16] = [
        "##", "00", "01", "0*", "10", "*0", "^^", "--", "11", "~~", "*1", "<<", "1*", ">>", "==",
        "**",
    ];
    for (node, relation) in nodes.into_iter().zip(relations) {
        put_candidate(tracer, node, Operator::Equal, out);
        put!(out, " {} ", SYMBOLS[usize::from(relation.0)]);
    }
    put_candidate(tracer, nodes[0], Operator::Equal, out);
}

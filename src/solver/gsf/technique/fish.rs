//! W: n lines in which a digit lies within n lines across, whose other cells then lose it.

use crate::grid::{Digit, Unit, bits};
use crate::solver::gsf::EventKind;
use crate::solver::gsf::order::Entry;
use crate::solver::gsf::places::{Places, Table, cells_at, count};
use crate::solver::gsf::solver::Solver;
use std::ops::ControlFlow;

pub(super) fn apply<const TRACED: bool>(solver: &mut Solver<'_, TRACED>, entry: &Entry) {
    let findings = &mut solver.findings;
    findings.table(&solver.board);
    let Some(table) = &findings.table else { return };
    let matches = findings.fish.matches(entry.size, || by_line(table)).confined;
    if matches == 0 && solver.may_skip_targetless() {
        return;
    }
    for lane in 0..18 {
        if (matches >> lane & 1 != 0 || !solver.may_skip_targetless())
            && search(solver, entry, Digit::from_index(lane / 2), lane % 2).is_break()
        {
            return;
        }
    }
}

/// The table with lines as items. Lane 2d has the rows of digit d, and the next its columns.
fn by_line(table: &Table) -> Table {
    let mut lines = [Places::NONE; 9];
    for (digit, places) in table.iter().enumerate() {
        for (number, line) in lines.iter_mut().enumerate() {
            line.0[2 * digit] = places.0[number];
            line.0[2 * digit + 1] = places.0[9 + number];
        }
    }
    lines
}

/// Tries the sets of base lines of one digit: rows if `direction` is 0, and else columns.
fn search<const TRACED: bool>(
    solver: &mut Solver<'_, TRACED>,
    entry: &Entry,
    digit: Digit,
    direction: usize,
) -> ControlFlow<()> {
    let table = solver.findings.table(&solver.board)[digit.index()];
    let lines = &table.0[9 * direction..][..9];
    let is_usable = |&line: &usize| (2..=entry.size).contains(&count(lines[line]));
    let usable: u16 = (0..9).filter(is_usable).map(|line| 1 << line).sum();
    let mut base = usable;
    while base != 0 {
        if count(base) == entry.size {
            let cover = bits(base.into()).fold(0, |cover, line| cover | lines[line]);
            if count(cover) == entry.size {
                apply_fish(solver, entry, Fish { digit, direction, base, cover })?;
            }
        }
        base = (base - 1) & usable;
    }
    ControlFlow::Continue(())
}

#[derive(Clone, Copy)]
struct Fish {
    digit: Digit,
    direction: usize,
    base: u16,
    cover: u16,
}

fn apply_fish<const TRACED: bool>(
    solver: &mut Solver<'_, TRACED>,
    entry: &Entry,
    Fish { digit, direction, base, cover }: Fish,
) -> ControlFlow<()> {
    let cover = || bits(cover.into()).map(|line| Unit::from_index(9 * (1 - direction) + line));
    let has_target = cover().any(|line| solver.board.places(digit, line) & !base != 0);
    if !has_target && !solver.moves.instance_open {
        return ControlFlow::Continue(());
    }
    solver.propagation.serial += 1;
    let serial = solver.propagation.serial;
    if solver.settings.skipped_fish.contains(&serial) {
        return ControlFlow::Continue(());
    }
    for cell in cover().flat_map(|line| cells_at(line, !base & 0x1ff)) {
        solver.eliminate(cell, digit.into());
    }
    solver.end_pattern(entry);
    solver.emit_at(2, || EventKind::Fish {
        serial,
        digit,
        base: Unit::from_index(9 * direction).kind(),
        corners: cover().flat_map(|line| cells_at(line, base)).collect(),
    });
    if solver.flags().single_move { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

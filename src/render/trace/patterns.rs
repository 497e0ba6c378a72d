//! The lines of `-v2` and above, which show why a move is made.

use super::{Tracer, digits_text, kind_letter, put};
use crate::grid::{Cell, Cells, Unit, UnitKind};
use crate::solver::gsf::{Cycle, Edge, EventKind, Link, Technique};

impl Tracer {
    pub(super) fn write_pattern(&mut self, depth: u32, kind: EventKind<'_>, out: &mut Vec<u8>) {
        self.head(depth, "     ", out);
        match kind {
            EventKind::BoxLine { size, unit, digit, barred } => {
                put!(out, "box-line {} {}/{size}    ", digit.value(), kind_letter(unit.kind()));
                self.write_cells(barred, out);
            }
            EventKind::Subset { hidden, unit, digits, cells } => {
                let (name, kind) =
                    (if hidden { "hidden" } else { "naked" }, kind_letter(unit.kind()));
                put!(out, "{name:6} {kind}/{} {:7}", digits.len(), digits_text(digits));
                self.write_cells(cells, out);
            }
            EventKind::Fish { serial, digit, base, corners } => {
                put!(out, "x-wing {serial:3} {} {}/", digit.value(), kind_letter(base));
                self.write_fish(base, corners, out);
            }
            EventKind::Rookery { digit, templates, .. } if self.verbosity < 3 => {
                put!(out, "rookery  {} {templates}", digit.value());
            }
            EventKind::Rookery { digit, templates, placed, live, uses } => {
                put!(out, "rookery  {} {templates:2}", digit.value());
                let mark = |cell: Cell| match uses[cell.index()] {
                    _ if placed.contains(cell) => b'x',
                    _ if !live.contains(cell) => b'.',
                    0 => b'-',
                    uses if uses == templates => b'+',
                    uses @ 1..10 => b'0' + uses as u8,
                    _ => b'*',
                };
                self.write_map(depth, mark, out);
            }
            chain => self.write_chain(chain, out),
        }
    }

    fn write_chain(&self, kind: EventKind<'_>, out: &mut Vec<u8>) {
        match kind {
            EventKind::Cycle(cycle) => self.write_cycle(cycle, out),
            EventKind::Knot { serial, digit, size, cell, witness } => {
                put!(out, "y-knot {serial:3}  {} {size:2}  ", digit.value());
                self.write_joined(cell, b"#", witness, out);
            }
            EventKind::TrialEdge { digit, round, from, to, two_way } => {
                put!(out, "y-edge      {} {round:2}  ", digit.value());
                self.write_joined(from, if two_way { b"=" } else { b">" }, Some(to), out);
            }
            EventKind::Hinge { digit, block, anchor, other } => {
                put!(out, "x-hinge     {}  {}  ", digit.value(), block + 1);
                self.write_joined(other, b"-", Some(anchor), out);
            }
            EventKind::Walk { technique, number, digit, links, end } => {
                put!(out, "{}-trip{number:4}  {}     ", family(technique), digit.value());
                self.write_links(&links, out);
                self.notation.position(end, out);
            }
            EventKind::Pair { digit, cells: [one, other] } => {
                put!(out, "x-pair   {}  2  3  ", digit.value());
                self.write_joined(one, b"", Some(other), out);
            }
            _ => {}
        }
    }

    fn write_cycle(&self, cycle: &Cycle, out: &mut Vec<u8>) {
        let Cycle { serial, size, .. } = cycle;
        let (digit, rule) = (cycle.digit.value(), char::from(cycle.rule));
        put!(out, "{}-cycle {serial:2}  {digit} {size:2}{rule} ", family(cycle.technique));
        if !cycle.links.is_empty() {
            self.write_links(&cycle.links, out);
            put!(out, "  =>  ");
        }
        self.write_links(&cycle.triangle, out);
    }

    fn write_links(&self, links: &[Link], out: &mut Vec<u8>) {
        for link in links {
            let sign: &[u8] = match link.edge {
                Edge::Nand => b"-",
                Edge::Or => b"=",
                Edge::Strong => b"",
                Edge::Arrow => b">",
            };
            self.write_joined(link.cell, sign, None, out);
        }
    }

    fn write_joined(&self, cell: Cell, sign: &[u8], other: Option<Cell>, out: &mut Vec<u8>) {
        self.notation.position(cell, out);
        out.extend_from_slice(sign);
        other.into_iter().for_each(|other| self.notation.position(other, out));
    }

    fn write_cells(&self, cells: Cells, out: &mut Vec<u8>) {
        cells.iter().for_each(|cell| self.notation.position(cell, out));
    }

    /// The size of a fish, and its corners line by line.
    fn write_fish(&self, base: UnitKind, corners: Cells, out: &mut Vec<u8>) {
        let lines =
            Unit::all().filter(|line| line.kind() == base).map(|line| line.cells() & corners);
        let lines: Vec<Cells> = lines.filter(|cells| !cells.is_empty()).collect();
        put!(out, "{}  ", lines.len());
        for (at, &cells) in lines.iter().enumerate() {
            out.extend((at > 0).then_some(b'/'));
            self.write_cells(cells, out);
        }
    }

    fn write_map(&mut self, depth: u32, mark: impl Fn(Cell) -> u8, out: &mut Vec<u8>) {
        for row in 0..9 {
            out.push(b'\n');
            self.head(depth, &" ".repeat(14), out);
            out.extend(Unit::row(row).cells().iter().map(&mark));
        }
    }
}

fn family(technique: Technique) -> char {
    char::from(technique.symbol().to_ascii_lowercase())
}

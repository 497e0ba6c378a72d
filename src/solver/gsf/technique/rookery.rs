//! O: a digit's nine cells must form a template, with one cell in each row, column and box.

use crate::grid::{Cells, Digit, bits};
use crate::solver::gsf::EventKind;
use crate::solver::gsf::solver::Solver;

pub(super) fn apply<const TRACED: bool>(solver: &mut Solver<'_, TRACED>) {
    for digit in Digit::all() {
        let (placed, live) = (solver.board.placed(digit), solver.board.cells_of(digit));
        if placed.len() == 9 {
            continue;
        }
        let Templates { count: templates, uses } = Templates::of(placed | live);
        for cell in live {
            if uses[cell.index()] == 0 {
                solver.eliminate(cell, digit.into());
            } else if uses[cell.index()] == templates && solver.board.live(cell).contains(digit) {
                solver.keep(cell, digit.into());
            }
        }
        let is_instance = solver.end_instance();
        let level = if is_instance { 2 } else { 4 };
        solver.emit_at(level, || EventKind::Rookery {
            digit,
            templates,
            placed,
            live,
            uses: &uses,
        });
        if is_instance && solver.flags().single_move {
            return;
        }
    }
}

/// The templates that lie within a set of cells.
pub struct Templates {
    pub count: u32,
    /// How many of them have each cell.
    pub uses: [u32; 81],
}

/// For each set of columns taken by the first rows, the columns left to the next row.
static OPEN_COLUMNS: [u16; 512] = {
    let mut open = [0; 512];
    let mut taken = 0usize;
    while taken < 512 {
        let band = taken.count_ones() / 3;
        let mut stack = 0b111;
        while stack < 512 {
            if (taken & stack).count_ones() == band {
                open[taken] |= (stack & !taken) as u16;
            }
            stack <<= 3;
        }
        taken += 1;
    }
    open
};

impl Templates {
    /// The columns that the first rows have taken are all that matters to the later ones. So this
    /// counts the ways to reach each set of columns, and the ways to go on from it.
    pub fn of(allowed: Cells) -> Templates {
        let choices = |taken: usize, row: usize| {
            bits((allowed.bits() >> (9 * row)) as u64 & u64::from(OPEN_COLUMNS[taken]))
        };
        let (mut ways_to, mut ways_from) = ([0u16; 512], [0u16; 512]);
        let (mut reached, mut length) = ([(0u16, 0u8); 512], 1);
        (ways_to[0], ways_from[511]) = (1, 1);
        let mut at = 0;
        while at < length {
            let (taken, row) = (usize::from(reached[at].0), reached[at].1);
            for next in choices(taken, row.into()).map(|column| taken | 1 << column) {
                reached[length] = (next as u16, row + 1);
                length += usize::from(ways_to[next] == 0);
                ways_to[next] += ways_to[taken];
            }
            at += 1;
        }
        let mut uses = [0; 81];
        for &(taken, row) in reached[..length].iter().rev() {
            let (taken, row) = (usize::from(taken), usize::from(row));
            for column in choices(taken, row) {
                let onward = ways_from[taken | 1 << column];
                ways_from[taken] += onward;
                uses[9 * row + column] += u32::from(ways_to[taken]) * u32::from(onward);
            }
        }
        Templates { count: ways_from[0].into(), uses }
    }
}

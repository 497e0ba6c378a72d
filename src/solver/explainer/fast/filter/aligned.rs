//! Where there is a wing or an aligned exclusion.

use crate::grid::{Cell, Cells, Digit, Digits, bits};
use crate::solver::explainer::fast::Solution;
use crate::solver::explainer::state::State;

/// The cells of each pair that is an aligned exclusion. The pivot of a wing is in one too.
///
/// Assume a false candidate. Each peer with that and one other digit now has the other. If these
/// and the assumption leave some cell no digit, the two cells are such a pair.
#[inline(always)]
pub fn pairs(state: &State, solution: &Solution) -> Cells {
    let bivalue = state.cells_with_two_to(2);
    let mut found = Cells::NONE;
    for digit in Digit::all() {
        let holders = bivalue & state.cells_with(digit);
        // With fewer than two of them it would be a naked pair.
        let (mut once, mut twice) = (Cells::NONE, Cells::NONE);
        for peers in holders.iter().map(Cell::peers) {
            (once, twice) = (once | peers, twice | once & peers);
        }
        for cell in (twice & state.cells_with(digit)) - solution.cells_with(digit) {
            let mut barred = [Cells::NONE; 9];
            barred[digit.index()] = cell.peers();
            for holder in holders & cell.peers() {
                let other = state.digits(holder).without(digit).bits().trailing_zeros();
                barred[other as usize % 9] |= holder.peers();
            }
            let mut emptied = twice.without(cell);
            for digit in Digit::all() {
                emptied -= state.cells_with(digit) - barred[digit.index()];
            }
            emptied &= state.open();
            if !emptied.is_empty() {
                found |= emptied.with(cell);
            }
        }
    }
    found
}

/// Remembers where no aligned triple was, so that only the changes since need a look.
pub struct Triples {
    /// The candidates when there was none, or nothing at first.
    without_any: [Digits; 81],
}

/// A band, or a stack turned on its side: bit `9 * line + position` of a mask is one of its cells.
struct Chute {
    cells: [Cell; 27],
    digits: [u16; 32],
}

const LINE: u32 = 0o777;
const BOX: u32 = 0o007_007_007;

/// The peers of each cell of a chute within it.
const PEERS: [u32; 32] = {
    let mut peers = [0; 32];
    let mut at = 0;
    while at < 27 {
        peers[at] = (LINE << (at / 9 * 9) | BOX << (at % 9 / 3 * 3)) & !(1 << at);
        at += 1;
    }
    peers
};

impl Triples {
    pub fn new() -> Triples {
        Triples { without_any: [Digits::NONE; 81] }
    }

    /// The cells of each triple that is an aligned exclusion. Three cells with two common peers
    /// lie in one chute, with these, or else in one unit.
    #[inline(always)]
    pub fn find(&mut self, state: &State) -> Cells {
        let mut found = Cells::NONE;
        for number in 0..6 {
            let place = |at: usize| (number % 3 * 3 + at / 9, at % 9);
            let cells: [Cell; 27] = std::array::from_fn(|at| match place(at) {
                (line, position) if number < 3 => Cell::at(line, position),
                (line, position) => Cell::at(position, line),
            });
            let mut chute = Chute { cells, digits: [0; 32] };
            let [mut open, mut small, mut changed] = [0; 3];
            for (at, cell) in cells.into_iter().enumerate() {
                let digits = state.digits(cell);
                chute.digits[at] = digits.bits();
                open |= u32::from(!digits.is_empty()) << at;
                small |= u32::from((2..=3).contains(&digits.len())) << at;
                changed |= u32::from(digits != self.without_any[cell.index()]) << at;
            }
            found |= chute.triples(open, small, changed & open);
        }
        if found.is_empty() {
            self.without_any = std::array::from_fn(|index| state.digits(Cell::from_index(index)));
        }
        found
    }
}

impl Chute {
    #[inline(always)]
    fn triples(&self, open: u32, small: u32, changed: u32) -> Cells {
        let mut found = Cells::NONE;
        if changed == 0 {
            return found;
        }
        for a in bits(open.into()) {
            for b in bits((open & ((1 << a) - 1)).into()) {
                let common = PEERS[a % 32] & PEERS[b % 32] & small;
                let (mut once, mut twice, mut touched) = (0, 0, changed);
                for excluder in bits(common.into()) {
                    let peers = PEERS[excluder % 32];
                    (once, twice) = (once | peers, twice | once & peers);
                    touched |= peers * (changed >> excluder & 1);
                }
                let pair = 1 << a | 1 << b;
                let mut thirds = twice & open & ((1 << b) - 1);
                if pair & changed == 0 {
                    thirds &= touched;
                }
                // Subsets have done all that a triple within just one unit can.
                let (line, block) = (LINE << (a / 9 * 9), BOX << (a % 9 / 3 * 3));
                let holding = |unit: u32| if unit & pair == pair { unit } else { 0 };
                thirds &= !(holding(line) ^ holding(block));
                for c in bits(thirds.into()) {
                    if self.excludes([a, b, c], common & PEERS[c % 32]) {
                        found |= Cells::from_iter([a, b, c].map(|at| self.cells[at]));
                    }
                }
            }
        }
        found
    }

    /// Whether some candidate of the group is in no possible assignment.
    #[inline(always)]
    fn excludes(&self, group: [usize; 3], excluders: u32) -> bool {
        let [a, b, c] = group.map(|at| self.digits[at % 32]);
        let all = a | b | c;
        // An excluder with a digit that the group has not can never be emptied.
        let (mut sets, mut count) = ([0; 16], 0);
        for excluder in bits(excluders.into()) {
            sets[count % 16] = self.digits[excluder % 32];
            count += usize::from(self.digits[excluder % 32] & !all == 0);
        }
        if count < 2 {
            return false;
        }
        let sees =
            |x: usize, y: usize| if PEERS[group[x] % 32] >> group[y] & 1 != 0 { !0 } else { 0 };
        let (ab, ac, bc): (u16, u16, u16) = (sees(0, 1), sees(0, 2), sees(1, 2));
        // The digits of the third cell that are possible with each two of the others.
        let (mut seconds, mut thirds) = (0, 0);
        for first in bits(a.into()).map(|digit| 1 << digit) {
            let mut is_possible = false;
            for second in bits((b & !(first & ab)).into()).map(|digit| 1 << digit) {
                let mut barred = first & ac | second & bc;
                for &set in &sets[..count] {
                    let left = set & !(first | second);
                    barred |= if left & left.wrapping_sub(1) == 0 { left } else { 0 };
                    barred |= if left == 0 { c } else { 0 };
                }
                is_possible |= c & !barred != 0;
                seconds |= if c & !barred == 0 { 0 } else { second };
                thirds |= c & !barred;
                if is_possible & (seconds == b) & (thirds == c) {
                    break;
                }
            }
            if !is_possible {
                return true;
            }
        }
        seconds != b || thirds != c
    }
}

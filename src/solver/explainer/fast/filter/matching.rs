//! Where there is a subset or a fish, of any size.
//!
//! The solution matches the cells of a unit with their digits. Say that a cell *leads* to the
//! cells whose true digits it has as candidates. The cells that one leads to, step by step, are a
//! naked subset. So there is a subset that removes something just if some cell leads to another
//! that does not lead back. A fish is the same, with the rows and columns of one digit.

use crate::grid::{Cell, Digit, Digits, Units};
use crate::solver::explainer::fast::Solution;
use crate::solver::explainer::state::State;

/// The 27 units, then the 9 digits, rounded up to whole vectors.
const LANES: usize = 48;
type Matrix = [[u16; LANES]; 9];

/// For each cell of each unit, the bit of its true digit; for each row of each digit, the bit of
/// its true column.
pub struct Matching(Matrix);

impl Matching {
    pub fn new(solution: &Solution) -> Matching {
        let mut matrix = [[0; LANES]; 9];
        for cell in Cell::all() {
            let digit = solution.digit(cell);
            write_cell(&mut matrix, cell, digit.into());
            matrix[cell.row()][27 + digit.index()] = 1 << cell.column();
        }
        Matching(matrix)
    }

    /// The units that have a subset, and the digits that have a fish.
    #[inline(always)]
    pub fn survey(&self, state: &State) -> (Units, Digits) {
        let mut reach = [[0; LANES]; 9];
        for cell in state.open() {
            write_cell(&mut reach, cell, state.digits(cell));
        }
        for digit in Digit::all() {
            for (row, lanes) in reach.iter_mut().enumerate() {
                lanes[27 + digit.index()] =
                    (state.cells_with(digit).bits() >> (9 * row)) as u16 & 0x1ff;
            }
        }
        let if_met = |mask: u16, bit: u16, value: u16| if mask & bit == bit { value } else { 0 };
        // Warshall's transitive closure.
        for (through, bits) in self.0.iter().enumerate() {
            let onward = reach[through];
            for from in &mut reach {
                for lane in 0..LANES {
                    from[lane] |= if_met(from[lane], bits[lane], onward[lane]);
                }
            }
        }
        let mut one_way = [0; LANES];
        for (to, bits) in reach.iter().zip(&self.0) {
            for from in &reach {
                for lane in 0..LANES {
                    one_way[lane] |= if_met(from[lane], bits[lane], from[lane] ^ to[lane]);
                }
            }
        }
        let found = (0..36).fold(0u64, |found, lane| found | u64::from(one_way[lane] != 0) << lane);
        (Units::from_bits(found as u32) & Units::ALL, Digits::from_bits((found >> 27) as u16))
    }
}

#[inline(always)]
fn write_cell(matrix: &mut Matrix, cell: Cell, digits: Digits) {
    /// Where each cell stands for its row, its column and its box.
    const PLACES: [[u16; 3]; 81] = {
        let (mut places, mut index) = ([[0; 3]; 81], 0);
        while index < 81 {
            let cell = Cell::from_index(index);
            let (units, within) =
                (cell.units(), [cell.column(), cell.row(), cell.row() % 3 * 3 + cell.column() % 3]);
            let mut kind = 0;
            while kind < 3 {
                places[index][kind] = (within[kind] * LANES + units[kind].index()) as u16;
                kind += 1;
            }
            index += 1;
        }
        places
    };
    for place in PLACES[cell.index()] {
        matrix.as_flattened_mut()[usize::from(place)] = digits.bits();
    }
}

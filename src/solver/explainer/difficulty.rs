//! The difficulty of a step.

/// A number on Sudoku Explainer's scale.
///
/// Quirk: Explainer adds up doubles and compares them without tolerance. Two difficulties that
/// print alike can differ in the last bit, and the smaller is preferred. So every sum here is made
/// in Explainer's order.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Difficulty(pub f64);

impl Difficulty {
    /// The rating of a puzzle on which every technique fails.
    pub const UNSOLVED: Difficulty = Difficulty(20.0);

    pub fn tenths(self) -> u8 {
        ((self.0 + 0.05) * 10.0) as u8
    }

    pub fn max(self, other: Difficulty) -> Difficulty {
        Difficulty(self.0.max(other.0))
    }

    /// `base`, and a tenth for each of 4, 6, 8, 12, 16, 24, ... that is less than `size - 2`.
    #[inline]
    pub fn of_chain(base: f64, size: u32) -> Difficulty {
        const BONUS: [f64; 64] = {
            let (mut sums, mut count) = ([0.0; 64], 1);
            while count < 64 {
                sums[count] = sums[count - 1] + 0.1;
                count += 1;
            }
            sums
        };
        // Two numbers are passed for each doubling. The second bit tells of the last.
        let passed = size.saturating_sub(3).max(3);
        let doublings = passed.ilog2() - 1;
        Difficulty(base + BONUS[(2 * doublings + (passed >> doublings & 1) - 1) as usize])
    }

    pub fn plus_tenths(self, count: usize) -> Difficulty {
        Difficulty(self.0 + count as f64 * 0.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_longer_chain_is_harder() {
        let tenths = [6, 7, 8, 10, 14, 15, 258, 259].map(|n| Difficulty::of_chain(7.0, n).tenths());
        assert_eq!(tenths, [70, 71, 71, 72, 73, 74, 82, 83]);
    }

    #[test]
    fn an_x_chain_is_a_bit_easier_than_a_cycle_that_prints_alike() {
        let (chain, cycle) = (Difficulty::of_chain(6.6, 8), Difficulty::of_chain(6.5, 10));
        assert!(chain.tenths() == cycle.tenths() && chain < cycle);
    }
}

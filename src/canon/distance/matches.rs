//! The relabelling that makes the most clues of two grids agree: an assignment problem.

use fearless_simd::{Simd, prelude::*, u8x16};

/// At `[a][b]`, the number of cells with digit index `a` in the fixed grid and `b` in the other.
#[derive(Clone, Copy, Default)]
pub struct MatchCounts([[u8; 16]; 9]);

impl MatchCounts {
    /// Counts a cell, unless the `moved` value is a blank.
    #[inline(always)]
    pub fn count(&mut self, fixed: usize, moved: u8) {
        self.0[fixed][usize::from(moved.wrapping_sub(1) & 15)] += u8::from(moved != 0);
    }

    #[inline(always)]
    pub fn plus<S: Simd>(&self, simd: S, other: &MatchCounts) -> MatchCounts {
        let mut sum = *self;
        for (row, other) in sum.0.iter_mut().zip(&other.0) {
            *row =
                (u8x16::load_array_ref(simd, row) + u8x16::load_array_ref(simd, other)).to_array();
        }
        sum
    }

    /// The best count of each moved digit.
    #[inline(always)]
    fn peaks<S: Simd>(&self, simd: S) -> u8x16<S> {
        let mut peaks = u8x16::splat(simd, 0);
        for row in &self.0 {
            peaks = peaks.max(u8x16::load_array_ref(simd, row));
        }
        peaks
    }

    /// A bound on the agreement, as if two digits could take the same label.
    #[inline(always)]
    pub fn rough_bound<S: Simd>(&self, simd: S) -> u8 {
        self.peaks(simd).reduce_sum()
    }

    /// A closer bound: each label must go to some digit, at a loss if it is no digit's best.
    #[inline(always)]
    pub fn close_bound<S: Simd>(&self, simd: S) -> u8 {
        let padding =
            u8x16::load_array(simd, [0, 0, 0, 0, 0, 0, 0, 0, 0, !0, !0, !0, !0, !0, !0, !0]);
        let peaks = self.peaks(simd);
        let mut bound = peaks.reduce_sum();
        for row in &self.0 {
            bound -= ((peaks - u8x16::load_array_ref(simd, row)) | padding).reduce_min();
        }
        bound
    }

    /// The most cells that one relabelling makes agree.
    pub fn agreement(&self) -> u8 {
        self.best_by_free_labels()[511]
    }

    /// The least of the relabellings that reach `agreement`, as a `Transform` holds it.
    pub fn best_labels(&self) -> [u8; 9] {
        let (best, mut free) = (self.best_by_free_labels(), 511_usize);
        std::array::from_fn(|digit| {
            let reaches_best = |&label: &usize| {
                free >> label & 1 != 0
                    && self.0[label][digit] + best[free ^ 1 << label] == best[free]
            };
            let label = (0..9).find(reaches_best).expect("some label gave the best");
            free ^= 1 << label;
            label as u8
        })
    }

    /// For each set of n labels, the best agreement of the last n digits if they take those.
    fn best_by_free_labels(&self) -> [u8; 512] {
        let mut best = [0; 512];
        for free in 1..512_usize {
            let digit = 9 - free.count_ones() as usize;
            let mut untried = free;
            while untried != 0 {
                let label = untried.trailing_zeros() as usize;
                untried &= untried - 1;
                best[free] = best[free].max(self.0[label][digit] + best[free ^ 1 << label]);
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::support::cpu;
    use crate::support::rng::Rng;

    #[test]
    fn the_best_labels_reach_the_agreement_and_the_bounds_cover_it() {
        let mut rng = Rng::stream(12, 0);
        for cells in 0..81 {
            let mut matches = MatchCounts::default();
            for _ in 0..cells {
                matches.count(rng.below(9), rng.below(10) as u8);
            }
            let score = |labels: [u8; 9]| -> u8 {
                labels
                    .iter()
                    .enumerate()
                    .map(|(digit, &label)| matches.0[usize::from(label)][digit])
                    .sum()
            };
            let best = matches.agreement();
            assert_eq!(score(matches.best_labels()), best);
            assert!((0..200).all(|_| score(rng.transform().digits) <= best));
            for (_, level) in cpu::levels() {
                let bounds = dispatch!(level, simd => [best, matches.close_bound(simd), matches.rough_bound(simd)]);
                assert!(bounds.is_sorted());
            }
        }
    }
}

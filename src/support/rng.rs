//! Seeded random streams.
//!
//! A seed's puzzles are a promise, so all is built on the raw output of one named generator:
//! the ranges and shuffles of the `rand` crate may change with its releases.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};

#[derive(Clone)]
pub struct Rng(Xoshiro256PlusPlus);

/// The distance between the seeds of consecutive items: odd, and unrelated to the step of the
/// SplitMix64 that expands a seed, so that no two streams share state.
const ITEM_STEP: u64 = 0xd134_2543_de82_ef95;

/// The seed of a run whose first item is item `item` of the run with `seed`.
pub fn seed_at(seed: u64, item: u64) -> u64 {
    seed.wrapping_add(item.wrapping_mul(ITEM_STEP))
}

impl Rng {
    /// The stream of one item of a run, whichever thread or machine works on it.
    pub fn stream(seed: u64, item: u64) -> Rng {
        Rng(Xoshiro256PlusPlus::seed_from_u64(seed_at(seed, item)))
    }

    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`. The bias is at most `bound` in 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

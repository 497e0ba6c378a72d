//! The counts of each lane, kept as bits: one word holds bit `k` of a count for all lanes.

use fearless_simd::prelude::*;

use super::word::{self, LANES, Mask, Word};

/// What a run counts.
#[derive(Clone, Copy)]
pub enum Count {
    Iterations,
    SinglesCommits,
    PairsCommits,
    ForcedBatches,
    ForcedMoves,
    HiddenBatches,
    HiddenMoves,
    ClaimBatches,
    ClaimMoves,
    BoxClaims,
    LineClaims,
    NakedPairBatches,
    NakedPairMoves,
    NakedPairs,
    HiddenPairBatches,
    HiddenPairMoves,
    HiddenPairs,
}

const COUNTS: usize = Count::HiddenPairs as usize + 1;

/// For each count, words that each add 1 to it in their lanes.
pub struct Increments<S: Simd>([Vec<Word<S>>; COUNTS]);

impl<S: Simd> Increments<S> {
    pub fn new() -> Self {
        Increments(Default::default())
    }

    #[inline(always)]
    pub fn push(&mut self, count: Count, lanes: Word<S>) {
        let words = &mut self.0[count as usize];
        if words.is_empty() {
            words.reserve(64);
        }
        words.push(lanes);
    }

    #[inline(always)]
    pub fn extend(&mut self, count: Count, words: &[Word<S>]) {
        self.0[count as usize].extend_from_slice(words);
    }

    /// Sums the words, and forgets them. Full adders reduce the words of one weight to one word and
    /// half as many carries, which have the next weight.
    #[inline(always)]
    pub fn take_counts(&mut self) -> LaneCounts {
        let mut bits = Vec::with_capacity(64);
        for (count, words) in (0..).zip(&mut self.0) {
            let mut power = 0;
            while let Some(mut sum) = words.pop() {
                if words.len() % 2 == 1 {
                    words.push(Word::splat(sum.simd, 0));
                }
                let carries = words.len() / 2;
                for at in 0..carries {
                    let (first, second) = (words[2 * at], words[2 * at + 1]);
                    words[at] = (sum & first) | ((sum ^ first) & second);
                    sum ^= first ^ second;
                }
                words.truncate(carries);
                if !word::is_empty(sum) {
                    bits.push(Bit { count, power, lanes: sum.into() });
                }
                power += 1;
            }
        }
        LaneCounts(bits)
    }
}

/// The lanes in which one count has one bit set.
struct Bit {
    count: u8,
    power: u8,
    lanes: Mask,
}

/// The counts of a batch.
pub struct LaneCounts(Vec<Bit>);

/// The sum of each count over some runs, modulo 2^32.
#[derive(Default)]
pub struct Totals([u32; COUNTS]);

impl Totals {
    pub fn get(&self, count: Count) -> u32 {
        self.0[count as usize]
    }

    /// Adds the first counts of one run, `times` times.
    #[inline]
    pub fn add_run(&mut self, counts: &[u16], times: u16) {
        for (total, &count) in self.0.iter_mut().zip(counts) {
            *total = total.wrapping_add(u32::from(count) * u32::from(times));
        }
    }

    /// Adds the counts of each lane, `times[lane]` times.
    pub fn add(&mut self, counts: &LaneCounts, times: &[u16; LANES]) {
        fearless_simd::dispatch!(crate::support::cpu::level(), _simd => self.add_by_bits(counts, times));
    }

    #[inline(always)]
    fn add_by_bits(&mut self, counts: &LaneCounts, times: &[u16; LANES]) {
        let used = times.iter().fold(0, |all, times| all | times);
        for power in (0..u16::BITS).filter(|power| used >> power & 1 != 0) {
            let mut lanes = Mask::default();
            for (part, times) in lanes.iter_mut().zip(times.as_chunks::<64>().0) {
                for (lane, times) in times.iter().enumerate() {
                    *part |= u64::from(times >> power & 1) << lane;
                }
            }
            for bit in &counts.0 {
                let ones = word::count(std::array::from_fn(|part| bit.lanes[part] & lanes[part]));
                let total = &mut self.0[usize::from(bit.count)];
                *total = total.wrapping_add(ones << bit.power << power);
            }
        }
    }
}

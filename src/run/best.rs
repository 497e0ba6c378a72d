//! `--by` without `-go`: the best listings so far, held back until the end of the run.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::eval::Output;
use crate::generate::offon::Score;

/// A score that a listing must beat to be among the best. It only rises, and only earlier listings
/// raise it, so a worker that sees an old value merely renders a listing in vain.
pub struct Cutoff(AtomicU64);

impl Cutoff {
    pub const fn lowest() -> Cutoff {
        Cutoff(AtomicU64::new(f64::NEG_INFINITY.to_bits()))
    }

    pub fn is_beaten_by(&self, score: Score) -> bool {
        score > Score(f64::from_bits(self.0.load(Relaxed)))
    }
}

pub struct Best {
    /// Best first, and of equal ones the earliest.
    listings: BTreeMap<(Reverse<Score>, u64), Output>,
    keep: usize,
    arrivals: u64,
    cutoff: &'static Cutoff,
}

impl Best {
    pub fn new(keep: usize, cutoff: &'static Cutoff) -> Best {
        Best { listings: BTreeMap::new(), keep, arrivals: 0, cutoff }
    }

    pub fn offer(&mut self, score: Score, listing: Output) {
        self.arrivals += 1;
        self.listings.insert((Reverse(score), self.arrivals), listing);
        if self.listings.len() > self.keep
            && let Some(((Reverse(Score(dropped)), _), _)) = self.listings.pop_last()
        {
            self.cutoff.0.store(dropped.to_bits(), Relaxed);
        }
    }

    /// Best first.
    pub fn into_listings(self) -> impl Iterator<Item = Output> {
        self.listings.into_values()
    }
}

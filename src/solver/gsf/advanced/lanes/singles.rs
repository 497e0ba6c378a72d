//! F and N in every lane. All singles are placed, even where they clash.

use fearless_simd::prelude::*;

use super::Count;
use super::counts::Increments;
use super::grids::Grids;
use super::word::{self, Seen, Word};

impl<S: Simd> Grids<'_, S> {
    /// Gives the lanes that had a single. `forced` are the active lanes with a forced cell.
    #[inline(always)]
    pub fn place_singles(&mut self, active: Word<S>, forced: Word<S>) -> Word<S> {
        self.find_lone_places(if self.layout.order.joint_singles {
            active
        } else {
            active & !forced
        });
        let (layout, mut any_hidden) = (self.layout, self.none());
        let (live, sets, alone) = (&self.live[..], &layout.sets_of[..], &*self.alone);
        let placed = &mut self.placed[..];
        layout.for_each_cell(
            #[inline(always)]
            |at, first, size| {
                let (live, sets) = (&live[first..][..size], &sets[first..][..size]);
                let placed = &mut placed[first..][..size];
                let forced = self.forced[at] & active;
                let mut hidden_digits = Seen::new(active.simd);
                for node in 0..size {
                    let [row, column, block] = sets[node].map(usize::from);
                    let hidden = live[node] & (alone[row] | alone[column] | alone[block]);
                    hidden_digits.see(hidden);
                    placed[node] |= hidden | (live[node] & forced);
                }
                self.was_forced[at] |= forced;
                self.was_hidden[at] |= hidden_digits.once;
                self.unsolved[at] &= !(forced | hidden_digits.once);
                any_hidden |= hidden_digits.once;
                if !word::is_empty(hidden_digits.twice) {
                    let clashing = hidden_digits.twice;
                    keep_first_hidden(placed, live, sets, alone, clashing, &mut self.increments);
                }
            },
        );
        self.increments.push(Count::ForcedBatches, forced);
        self.increments.push(Count::HiddenBatches, any_hidden);
        self.increments.push(Count::SinglesCommits, forced | any_hidden);
        forced | any_hidden
    }

    #[inline(always)]
    fn find_lone_places(&mut self, lanes: Word<S>) {
        let (live, alone) = (&self.live[..], &mut *self.alone);
        self.layout.for_each_place_set(
            #[inline(always)]
            |set, nodes| {
                let mut places = Seen::new(lanes.simd);
                for &node in nodes {
                    places.see(live[usize::from(node)]);
                }
                alone[usize::from(set)] = places.exactly_once() & lanes;
            },
        );
    }
}

/// A cell that is the hidden single of several digits takes the first by unit, then digit. The
/// others count all the same.
#[inline(always)]
fn keep_first_hidden<S: Simd>(
    placed: &mut [Word<S>],
    live: &[Word<S>],
    sets: &[[u8; 3]],
    alone: &[Word<S>; 256],
    clashing: Word<S>,
    increments: &mut Increments<S>,
) {
    let mut undecided = clashing;
    let mut winners = [Word::splat(clashing.simd, 0); 9];
    for kind in 0..3 {
        for ((winner, &live), sets) in winners.iter_mut().zip(live).zip(sets) {
            let first = undecided & live & alone[usize::from(sets[kind])];
            *winner |= first;
            undecided &= !first;
        }
    }
    for (placed, winner) in placed.iter_mut().zip(winners) {
        let loser = *placed & clashing & !winner;
        *placed ^= loser;
        increments.push(Count::HiddenMoves, loser);
    }
}

//! A proof that no later step is harder than the rating so far, which spares finding those steps.
//!
//! What a technique up to 4.4 or a simple chain can do stays doable after any other step, and gets
//! no harder. Explainer takes such a chain, or an easier one, or a technique that comes earlier in
//! its list, none of which is above 6.2. So if they solve a copy in any order, the rating is final.

use super::Finder;
use crate::solver::explainer::deduction::Effect;
use crate::solver::explainer::difficulty::Difficulty;
use crate::solver::explainer::state::State;
use crate::solver::explainer::technique::{TECHNIQUES, Technique};

/// The copy, which runs ahead of the puzzle, and the difficulty at which it got stuck.
pub struct Scout {
    state: State,
    stuck_at: Difficulty,
}

impl Finder {
    /// Whether no step is harder than `hardest` after the one that has led to `state` by `effect`.
    /// A no may be wrong.
    pub fn is_final(&mut self, state: &State, effect: &Effect, hardest: Difficulty) -> bool {
        if self.chains.is_none() {
            return false;
        }
        let new = || Scout { state: state.clone(), stuck_at: Difficulty::default() };
        let mut scout = self.scout.take().unwrap_or_else(new);
        let before = *scout.state.candidates();
        match effect {
            Effect::Place(placed) if !scout.state.open().contains(placed.cell) => {}
            _ => scout.state.apply(effect),
        }
        if *scout.state.candidates() != before || scout.stuck_at < hardest {
            while let Some(effect) = self.scout_step(&mut scout.state, hardest) {
                scout.state.apply(&effect);
            }
            scout.stuck_at = hardest;
        }
        self.scout.insert(scout).state.open().is_empty()
    }

    fn scout_step(&mut self, state: &mut State, hardest: Difficulty) -> Option<Effect> {
        self.exhaust_easy(state, hardest);
        let chains = self.chains.as_mut().filter(|_| !state.open().is_empty())?;
        let refuted = chains.refuted_within(state, hardest);
        if !refuted.is_empty() {
            return Some(Effect::Remove(refuted));
        }
        // Longer chains do nearly all that the patterns can.
        if hardest.0 > 7.05 {
            return None;
        }
        let patterns = TECHNIQUES.into_iter().skip_while(|&it| it != Technique::NakedSubset(2));
        let found = self.first_of(patterns.take_while(|&it| it != Technique::UniqueLoop), state)?;
        Some(*found.outcome().1)
    }
}

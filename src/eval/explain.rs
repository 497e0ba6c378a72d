//! `--steps` and `--explain`: a puzzle's walkthrough, or why it has none. Also its level and its
//! hardest technique.

use super::Evaluator;
use crate::facts::Guide;
use crate::grid::Puzzle;
use crate::input::Origin;
use crate::lang::Technique;
use crate::render::{Account, push_account, push_json_account};
use crate::solver::blame::blame;
use crate::solver::brute;
use crate::solver::explainer::Rater;
use crate::solver::step::Level;

/// What a format prints for a puzzle that has no level.
const NONE: &str = "none";

/// What `--steps` says of a grid that has no solution.
pub fn push_blame(puzzle: &Puzzle, origin: &Origin, in_json: bool, out: &mut Vec<u8>) {
    push(&Account::NoSolution(Some(blame(puzzle))), puzzle, origin, in_json, out);
}

fn push(account: &Account, puzzle: &Puzzle, origin: &Origin, in_json: bool, out: &mut Vec<u8>) {
    if in_json {
        push_json_account(origin.line(), account, out);
    } else {
        push_account(puzzle.clues(), origin.own_id(), account, out);
    }
}

impl<'a> Evaluator<'a> {
    pub fn explain(self, guide: &Guide, in_json: bool) {
        let (account, facts) = (self.account(guide), self.facts);
        push(&account, &facts.puzzle, facts.origin(), in_json, &mut self.output.text);
    }

    fn account(&self, guide: &Guide) -> Account<'a> {
        let puzzle = &self.facts.puzzle;
        match (self.facts.walkthrough(guide), guide) {
            (Some(walkthrough), _) => Account::Steps(walkthrough),
            _ if brute::solve(puzzle).is_some() => Account::SeveralSolutions,
            (None, Guide::Explainer { .. }) => Account::NoSolution(Some(blame(puzzle))),
            (None, Guide::Constraints(_)) => Account::NoSolution(None),
        }
    }

    pub(super) fn level(&mut self) -> Option<Level> {
        self.ask_explainer(Rater::er).and_then(Level::of)
    }

    pub(super) fn hardest(&mut self) -> Option<Technique> {
        self.level().and_then(|_| self.facts.hardest())
    }

    /// `level()`: from 1 for easy, or 0 for none. Its text is the name.
    pub(super) fn level_number(&mut self) -> i64 {
        let level = self.level();
        self.function_text = Some(level.map_or(NONE, Level::name).into());
        level.map_or(0, |level| level as i64 + 1)
    }

    /// `hardest()`. With no `techniques` any will do, and its text is the name.
    pub(super) fn is_hardest(&mut self, techniques: &[Technique]) -> bool {
        let hardest = self.hardest();
        if techniques.is_empty() {
            self.function_text = Some(hardest.map_or(NONE.into(), Technique::name).into());
        }
        hardest.is_some_and(|hardest| techniques.is_empty() || techniques.contains(&hardest))
    }
}

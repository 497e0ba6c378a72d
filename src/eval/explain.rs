//! `--steps` and `--explain`: a puzzle's walkthrough, or why it has none.

use super::Evaluator;
use crate::facts::Guide;
use crate::render::{Account, push_account, push_json_account};
use crate::solver::blame::blame;
use crate::solver::brute;

impl<'a> Evaluator<'a> {
    pub fn explain(self, guide: &Guide, in_json: bool) {
        let (account, origin) = (self.account(guide), self.facts.origin());
        let out = &mut self.output.text;
        if in_json {
            push_json_account(origin.line(), &account, out);
        } else {
            push_account(self.facts.puzzle.clues(), origin.own_id(), &account, out);
        }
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
}

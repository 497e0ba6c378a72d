//! Searches a board that has few candidates to a cell, by conflict-driven clause learning.
//!
//! This is the method of SAT solvers, but the rules are bit sets, not clauses, and choices are
//! made between two candidates. On the hardest 25x25s, the pure Rust SAT crates take over three times as long.

mod analysis;
mod clauses;
mod cover;
mod odds;
#[cfg(test)]
mod tests;

use super::board::{Assumption, Board, Step};
use analysis::Analysis;
use clauses::Clauses;
use cover::{Cover, Literal, Reason, Truth};

/// The conflicts between restarts are this, times the terms of Luby's sequence.
const RESTART_UNIT: u64 = 10_000;

/// The conflicts between clean-ups are this, times the root of the clean-ups so far.
const CLEAN_UP_UNIT: u64 = 1000;

/// The most conflicts between clean-ups, which keeps the clauses few enough for the cache.
const LONGEST_ROUND: u64 = 4000;

pub struct Learner {
    board: Board,
    cover: Cover,
    clauses: Clauses,
    analysis: Analysis,
    odds: Vec<f32>,
    /// The board has no solution, whatever is assumed.
    refuted: bool,
    decisions: u64,
    conflicts: u64,
    clean_ups: u64,
    next_clean_up: u64,
    dilemmas: Vec<u32>,
}

impl Learner {
    /// For a board that has no singles left.
    pub fn new(board: &Board) -> Learner {
        let cover = Cover::new(board);
        Learner {
            board: board.clone(),
            clauses: Clauses::new(&cover),
            analysis: Analysis::new(&cover),
            odds: odds::odds(&cover),
            cover,
            refuted: false,
            decisions: 0,
            conflicts: 0,
            clean_ups: 0,
            next_clean_up: CLEAN_UP_UNIT,
            dilemmas: Vec::new(),
        }
    }

    /// A solution that meets the assumptions, which are about candidates of the board.
    pub fn solve(
        &mut self,
        assumptions: &[Assumption],
        note: &mut dyn FnMut(Step),
    ) -> Option<Vec<u8>> {
        let assumed = |it: &Assumption| {
            let placement = self.placements(it.cell)[usize::from(it.value)]?;
            Some(if it.holds { placement } else { !placement })
        };
        let assumed: Vec<Literal> = assumptions.iter().filter_map(assumed).collect();
        let (decisions, conflicts) = (self.decisions, self.conflicts);
        let found = !self.refuted
            && luby().find_map(|term| self.search(&assumed, term * RESTART_UNIT)) == Some(true);
        note(Step::Searched {
            found,
            decisions: self.decisions - decisions,
            conflicts: self.conflicts - conflicts,
        });
        found.then(|| (0..self.board.shape.cells()).map(|cell| self.value(cell)).collect())?
    }

    fn placements(&self, cell: usize) -> &[Option<Literal>] {
        &self.cover.placements()[cell * self.board.shape.size..][..self.board.shape.size]
    }

    /// The value of a cell in the solution just found.
    fn value(&self, cell: usize) -> Option<u8> {
        let holds = |it: &Option<Literal>| it.is_some_and(|it| self.cover.truth(it) == Truth::True);
        let placed = || self.placements(cell).iter().position(holds).map(|value| value as u8);
        self.board.value(cell).or_else(placed)
    }

    /// Searches from the start. Says whether there is a solution, unless the conflicts run out.
    fn search(&mut self, assumed: &[Literal], most_conflicts: u64) -> Option<bool> {
        self.clauses.back_to(0, &mut self.cover);
        let last_conflict = self.conflicts + most_conflicts;
        loop {
            while let Err(conflict) = self.clauses.propagate(&mut self.cover) {
                self.conflicts += 1;
                if self.cover.level() == 0 {
                    self.refuted = true;
                    return Some(false);
                }
                self.learn(conflict);
            }
            if self.conflicts >= last_conflict {
                return None;
            }
            if self.conflicts >= self.next_clean_up {
                self.clean_up();
            }
            let choice = match assumed.get(self.cover.level() as usize) {
                Some(&literal) if self.cover.truth(literal) == Truth::False => return Some(false),
                Some(&literal) => Some(literal),
                None => self.decide(),
            };
            let Some(choice) = choice else { return Some(true) };
            self.cover.choose(choice);
        }
    }

    /// Goes back to the first level where the conflict's clause has a conclusion, and draws it.
    fn learn(&mut self, conflict: Reason) {
        let clause = self.analysis.learn(conflict, self.conflicts, &self.cover, &mut self.clauses);
        let level = clause.get(1).map_or(0, |it| self.cover.causes[it.candidate()].level);
        self.clauses.back_to(level, &mut self.cover);
        let reason = match clause {
            [_] => Reason::Chosen,
            _ => Reason::Clause(self.clauses.add(clause, self.conflicts)),
        };
        self.cover.assign(clause[0], reason);
    }

    fn clean_up(&mut self) {
        self.clauses.clean_up(self.conflicts, &mut self.cover);
        self.clean_ups += 1;
        let round = ((self.clean_ups + 1) * CLEAN_UP_UNIT.pow(2)).isqrt();
        self.next_clean_up = self.conflicts + round.min(LONGEST_ROUND);
    }

    /// The likeliest member of the most active dilemma, or else of the first open cell.
    /// On a large, loose board, filling in order leaves an easier end than the tightest cell first.
    fn decide(&mut self) -> Option<Literal> {
        self.cover.dilemmas(&mut self.dilemmas);
        let activity = |literal: Literal| self.analysis.activity[literal.candidate()];
        let total = |demand| self.cover.open_members(demand).map(activity).sum::<f32>();
        let demand = first_best(self.dilemmas.iter().copied(), total);
        let demand = demand.or_else(|| self.cover.first_unmet())?;
        self.decisions += 1;
        first_best(self.cover.open_members(demand), |member| self.odds[member.candidate()])
    }
}

fn first_best<T: Copy>(items: impl Iterator<Item = T>, score: impl Fn(T) -> f32) -> Option<T> {
    let scored = items.map(|item| (item, score(item)));
    scored.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|best| best.0)
}

/// 1, 1, 2, 1, 1, 2, 4, 1, ...
fn luby() -> impl Iterator<Item = u64> {
    (1u64..).flat_map(|run| (0..=run.trailing_zeros()).map(|power| 1 << power))
}

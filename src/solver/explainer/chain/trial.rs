//! A trial: one literal is assumed, and others are derived from it until two contradict each other
//! or nothing more follows.

use std::collections::VecDeque;
use std::rc::Rc;

use super::derivation::{End, Fact, Origin};
use super::forcing::Forcing;
use super::link::{ALL_HOUSES, LITERALS, UNITS_ONLY, children, gone_members, index_of, opposite};
use super::rules;
use crate::solver::explainer::state::State;
use crate::solver::step::Literal;

/// The result of a trial. What was known when it met a contradiction is kept.
pub struct Trial {
    /// The known literals in the order in which they became known, and last, if there is a
    /// contradiction, the literal whose opposite was known.
    facts: Rc<[Fact]>,
    known: Known,
    is_contradictory: bool,
}

/// The index among the facts of each known literal.
struct Known(Vec<Option<u16>>);

impl Known {
    fn get(&self, literal: Literal) -> Option<usize> {
        self.0[index_of(literal)].map(usize::from)
    }
}

impl Trial {
    pub fn new(base: &State, forcing: Forcing, root: Literal) -> Trial {
        let mut run = Run {
            base,
            working: base.clone(),
            facts: Vec::new(),
            known: Known(vec![None; LITERALS]),
            queues: Default::default(),
        };
        run.learn(Fact { literal: root, origin: Origin::Root, parents: Vec::new() });
        let offender = run.derive(forcing);
        let is_contradictory = offender.is_some();
        Trial {
            facts: run.facts.into_iter().chain(offender).collect(),
            known: run.known,
            is_contradictory,
        }
    }

    pub fn known(&self) -> impl Iterator<Item = Literal> {
        let count = self.facts.len() - usize::from(self.is_contradictory);
        self.facts[..count].iter().map(|fact| fact.literal)
    }

    pub fn end(&self, literal: Literal) -> Option<End> {
        Some(End { index: self.known.get(literal)?, facts: self.facts.clone() })
    }

    /// The two literals that contradict each other, the true one first.
    pub fn contradiction(&self) -> Option<Vec<End>> {
        let offender = self.facts.last().filter(|_| self.is_contradictory)?.literal;
        let last = End { facts: self.facts.clone(), index: self.facts.len() - 1 };
        let known = self.end(opposite(offender))?;
        Some(if offender.holds { vec![last, known] } else { vec![known, last] })
    }
}

/// A trial under way.
struct Run<'a> {
    base: &'a State,
    /// The base less the candidates whose false literals have left the queue.
    working: State,
    facts: Vec<Fact>,
    known: Known,
    /// The indexes of the false facts still to be followed, and of the true ones.
    queues: [VecDeque<usize>; 2],
}

impl Run<'_> {
    fn learn(&mut self, fact: Fact) {
        if self.known.get(fact.literal).is_none() {
            self.known.0[index_of(fact.literal)] = Some(self.facts.len() as u16);
            self.queues[usize::from(fact.literal.holds)].push_back(self.facts.len());
            self.facts.push(fact);
        }
    }

    /// Gives the fact that contradicts a known one, if it comes to that.
    fn derive(&mut self, forcing: Forcing) -> Option<Fact> {
        let houses = if forcing == Forcing::Nishio { UNITS_ONLY } else { ALL_HOUSES };
        loop {
            while let Some(at) = self.queues[1].pop_front().or_else(|| self.queues[0].pop_front()) {
                let taken = self.facts[at].literal;
                for (literal, house) in children(&self.working, taken, houses.clone()) {
                    let mut parents = vec![at];
                    if literal.holds {
                        let gone = gone_members(self.base, &self.working, house, literal.candidate);
                        parents.extend(gone.filter_map(|member| self.known.get(member)));
                    }
                    let fact = Fact { literal, origin: Origin::Link(house), parents };
                    if self.known.get(opposite(literal)).is_some() {
                        return Some(fact);
                    }
                    self.learn(fact);
                }
                if !taken.holds && forcing != Forcing::Static {
                    self.working.remove(taken.candidate);
                }
            }
            let Forcing::Dynamic(level) = forcing else { return None };
            for help in rules::help(self.base, &self.working, level) {
                let parents: Vec<_> =
                    help.grounds.iter().filter_map(|&it| self.known.get(it)).collect();
                for candidate in help.removals.iter() {
                    let literal = Literal { candidate, holds: false };
                    self.learn(Fact {
                        literal,
                        origin: help.origin.clone(),
                        parents: parents.clone(),
                    });
                }
            }
            if self.queues[0].is_empty() {
                return None;
            }
        }
    }
}

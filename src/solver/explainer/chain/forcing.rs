//! Forcing chains: deductions from trials. A root is wrong if it leads to a contradiction, and a
//! literal is right if it follows from each of some roots, one of which must hold.

use std::cell::OnceCell;

use super::link::{LITERALS, index_of, members, opposite};
use super::trial::Trial;
use super::{Chain, Rank, sorted};
use crate::solver::explainer::order::units_of;
use crate::solver::explainer::state::State;
use crate::solver::step::{Argument, Candidate, House, Literal};

/// The techniques that rest on trials.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Forcing {
    /// Contradictions within one digit.
    Nishio,
    /// Cell and unit chains, in which a false literal does not make new links.
    Static,
    /// All kinds. From level 1 to 5, ever stronger rules help a trial that has stalled.
    Dynamic(u8),
}

impl Forcing {
    pub fn base(self) -> f64 {
        match self {
            Forcing::Nishio => 7.5,
            Forcing::Static => 8.0,
            Forcing::Dynamic(level) => 8.5 + f64::from(level) / 2.0,
        }
    }
}

/// All deductions, the best first.
pub fn all(state: &State, forcing: Forcing) -> Vec<Chain> {
    let trials = Trials::new(state, forcing);
    let mut found = Vec::new();
    // Quirk: static chains skip cells with two candidates, and so the units that begin there.
    for cell in state.cells_with_more_than(if forcing == Forcing::Static { 2 } else { 1 }) {
        let candidates = || state.digits(cell).iter().map(|digit| Candidate { cell, digit });
        for candidate in candidates() {
            let roots = [true, false].map(|holds| Literal { candidate, holds });
            if forcing != Forcing::Static {
                found.extend(roots.into_iter().filter_map(|root| trials.contradiction(root)));
            }
            if forcing == Forcing::Nishio {
                continue;
            }
            if forcing != Forcing::Static && state.digits(cell).len() > 2 {
                found.extend(trials.agreements(Argument::Double, candidate));
            }
            for unit in units_of(cell) {
                let places = state.places(unit, candidate.digit);
                if places.len() >= 2 && places.first() == Some(cell) {
                    found.extend(trials.agreements(Argument::Cases(House::Unit(unit)), candidate));
                }
            }
        }
        if let Some(first) = candidates().next().filter(|_| forcing != Forcing::Nishio) {
            found.extend(trials.agreements(Argument::Cases(House::Cell(cell)), first));
        }
    }
    sorted(found)
}

/// The trials of one technique in one state, each made when it is first needed.
pub struct Trials<'a> {
    state: &'a State,
    forcing: Forcing,
    by_root: Vec<OnceCell<Trial>>,
}

impl Trials<'_> {
    pub fn new(state: &State, forcing: Forcing) -> Trials<'_> {
        Trials { state, forcing, by_root: (0..LITERALS).map(|_| OnceCell::new()).collect() }
    }

    fn of(&self, root: Literal) -> &Trial {
        self.by_root[index_of(root)].get_or_init(|| Trial::new(self.state, self.forcing, root))
    }

    pub fn contradiction(&self, root: Literal) -> Option<Chain> {
        let ends = self.of(root).contradiction()?;
        let kind = (Argument::Contradiction, Rank::Contradiction);
        Chain::concluding(self.state, opposite(root), kind, self.forcing.base(), ends)
    }

    /// What follows from both literals of `candidate`, or from each member of one of its houses:
    /// the true conclusions, then the false ones.
    pub fn agreements(&self, argument: Argument, candidate: Candidate) -> Vec<Chain> {
        let (rank, trials): (Rank, Vec<&Trial>) = match argument {
            Argument::Cases(house) => (
                if matches!(house, House::Cell(_)) { Rank::Cell } else { Rank::Unit },
                members(self.state, house, candidate)
                    .map(|candidate| self.of(Literal { candidate, holds: true }))
                    .collect(),
            ),
            _ => (
                Rank::Double,
                [true, false].map(|holds| self.of(Literal { candidate, holds })).into(),
            ),
        };
        let known = |holds| trials[0].known().filter(move |literal| literal.holds == holds);
        let agreed = |literal| {
            let ends = trials.iter().map(|trial| trial.end(literal)).collect::<Option<_>>()?;
            Chain::concluding(self.state, literal, (argument, rank), self.forcing.base(), ends)
        };
        known(true).chain(known(false)).filter_map(agreed).collect()
    }
}

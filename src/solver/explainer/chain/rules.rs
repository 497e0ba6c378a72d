//! The rules that help a stalled trial on, from level 1 up.

use std::collections::HashSet;
use std::rc::Rc;

use super::derivation::{Fact, Origin};
use super::forcing::{self, Forcing};
use super::link::gone_members;
use super::{Chain, simple};
use crate::grid::{Cells, Digits, Units};
use crate::solver::explainer::deduction::{Candidates, Deduction, Effect};
use crate::solver::explainer::pattern::{fish, hidden_subset, locked, naked_subset};
use crate::solver::explainer::state::State;
use crate::solver::step::{Argument, Literal, Reason, SubsetKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    Locked,
    HiddenPair,
    NakedPair,
    XWing,
    Simple,
    Forcing(Forcing),
}

/// The rules of a level, in the order in which they are tried.
pub fn rules_of(level: u8) -> impl Iterator<Item = Rule> {
    const PATTERNS: &[Rule] = &[Rule::Locked, Rule::HiddenPair, Rule::NakedPair, Rule::XWing];
    let chains: &[Rule] = match level {
        0 | 1 => &[],
        2 => &[Rule::Simple],
        3 => &[Rule::Simple, Rule::Forcing(Forcing::Static)],
        4 => &[Rule::Forcing(Forcing::Dynamic(0))],
        _ => &[Rule::Forcing(Forcing::Dynamic(0)), Rule::Forcing(Forcing::Dynamic(2))],
    };
    PATTERNS.iter().chain(chains).copied().filter(move |_| level > 0)
}

/// A deduction in the working state of a trial.
pub struct Help {
    pub origin: Origin,
    pub removals: Candidates,
    /// The false literals without which it would not hold.
    pub grounds: Vec<Literal>,
}

/// All deductions of the first rule that has any with grounds.
pub fn help(base: &State, working: &State, level: u8) -> Vec<Help> {
    let stall = Stall { base, working };
    let usable = rules_of(level).map(|rule| {
        let mut found = match rule {
            Rule::Locked => stall.patterns(locked::all(working, Digits::ALL)),
            Rule::HiddenPair => stall.patterns(hidden_subset::all(working, 2, Units::ALL)),
            Rule::NakedPair => stall.patterns(naked_subset::all(working, 2, Units::ALL)),
            Rule::XWing => stall.patterns(fish::all(working, 2, Digits::ALL)),
            Rule::Simple => stall.chains(simple::all(working)),
            Rule::Forcing(forcing) => stall.chains(forcing::all(working, forcing)),
        };
        found.retain(|help| !help.grounds.is_empty());
        found
    });
    usable.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}

struct Stall<'a> {
    base: &'a State,
    working: &'a State,
}

impl Stall<'_> {
    fn patterns(&self, found: impl Iterator<Item = Deduction>) -> Vec<Help> {
        let help = |deduction: Deduction| {
            let Effect::Remove(removals) = deduction.effect else { return None };
            let grounds = self.pattern_grounds(&deduction.reason);
            Some(Help { origin: Origin::Pattern(Rc::new(deduction)), removals, grounds })
        };
        found.filter_map(help).collect()
    }

    fn pattern_grounds(&self, reason: &Reason) -> Vec<Literal> {
        let outside = |bases: Units, covers: Units, digits| {
            let rests = bases.iter().map(|base| base.cells() - fish::cells_of(covers));
            rests.flat_map(|cells| self.gone(cells, digits)).collect()
        };
        match *reason {
            Reason::Locked { digit, base, cover } => {
                outside(base.into(), cover.into(), digit.into())
            }
            Reason::Fish { digit, bases, covers } => outside(bases, covers, digit.into()),
            Reason::Subset(pair) => match pair.kind {
                SubsetKind::Hidden => self.gone(pair.unit.cells() - pair.cells, pair.digits),
                SubsetKind::Naked => self.gone(pair.cells, !pair.digits),
            },
            _ => unreachable!("no rule has another pattern"),
        }
    }

    fn gone(&self, cells: Cells, digits: Digits) -> Vec<Literal> {
        let before = self.base.select(cells, digits);
        let gone = before.iter().filter(|it| !self.working.digits(it.cell).contains(it.digit));
        gone.map(|candidate| Literal { candidate, holds: false }).collect()
    }

    /// Of chains with the same removals only the first counts, even if it has no grounds.
    fn chains(&self, mut found: Vec<Chain>) -> Vec<Help> {
        let mut seen = HashSet::new();
        found.retain(|chain| seen.insert(chain.removals));
        let help = |chain: Chain| Help {
            removals: chain.removals,
            grounds: self.chain_grounds(&chain),
            origin: Origin::Nested(Rc::new(chain)),
        };
        found.into_iter().map(help).collect()
    }

    /// Quirk: what a rule gave within a nested trial adds no grounds.
    fn chain_grounds(&self, chain: &Chain) -> Vec<Literal> {
        let proofs = chain.ends.iter().flat_map(|end| end.proof());
        let mut facts: Vec<&Fact> = proofs.filter(|fact| fact.literal.holds).collect();
        if chain.argument == Argument::Cycle {
            facts.extend(chain.ends[0].facts.iter().filter(|fact| !fact.literal.holds));
        }
        let mut grounds = Vec::new();
        for fact in facts {
            let ((&Origin::Link(house), _) | (Origin::Root, Argument::Cases(house))) =
                (&fact.origin, chain.argument)
            else {
                continue;
            };
            for ground in gone_members(self.base, self.working, house, fact.literal.candidate) {
                if !grounds.contains(&ground) {
                    grounds.push(ground);
                }
            }
        }
        grounds
    }
}

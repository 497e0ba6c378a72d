//! Forcing chains. Closures, which are cheap since their order is free, tell which roots can lead
//! to anything. Only those get a trial.

use super::choices::{Choice, Choices, Key, Signed, Source};
use super::graph::{CELL, HOUSES, HouseId, kind_of};
use super::outlook::Outlook;
use super::position::Position;
use super::reach::seen;
use super::set::{Id, Set};
use super::trials::Trials;
use crate::solver::explainer::chain::Rank;
use crate::solver::explainer::chain::forcing::Forcing;
use crate::solver::explainer::chain::simple::Mode;
use crate::solver::explainer::fast::vectorized;

/// The roots of the trials behind a deduction.
#[inline(always)]
pub fn roots_of<const W: usize>(position: &Position<W>, source: Source) -> ([Signed; 9], usize) {
    let mut roots = [(0, true); 9];
    let count = match source {
        Source::Cases(house) => {
            let roster = &position.rosters()[usize::from(house)];
            roots.iter_mut().zip(roster.ids).for_each(|(root, id)| root.0 = id);
            roster.count.into()
        }
        Source::Double(id) => {
            roots[..2].copy_from_slice(&[(id, true), (id, false)]);
            2
        }
        Source::Contradiction(root) => {
            roots[0] = root;
            1
        }
        Source::Chain(..) | Source::Cycle { .. } => 0,
    };
    (roots, count)
}

/// Offers all deductions that could be chosen.
pub fn search<const W: usize>(
    trials: &mut Trials<W>,
    outlook: &Outlook<W>,
    choices: &mut Choices<W>,
) {
    vectorized(
        #[inline(always)]
        || {
            let (position, is_nishio) = (trials.position, trials.forcing == Forcing::Nishio);
            let mut search = Search { position, trials, outlook, choices };
            for holds in [true, false] {
                search.contradictions(holds);
            }
            if !is_nishio {
                search.agreements(&outlook.shared(position));
            }
        },
    );
}

struct Search<'a, 'b, const W: usize> {
    position: &'b Position<W>,
    trials: &'a mut Trials<'b, W>,
    outlook: &'a Outlook<W>,
    choices: &'a mut Choices<W>,
}

impl<const W: usize> Search<'_, '_, W> {
    /// Without rules, half of the size to beat is enough at first. Both ends of a contradiction
    /// descend from what was last in the queue, and of other ends only one can be above half.
    #[inline(always)]
    fn first_limit(&self, size: u32) -> u32 {
        if self.trials.helper.is_some() { size } else { size / 2 }
    }

    /// Whether anything can follow from a false literal: without rules, that takes a link.
    #[inline(always)]
    fn leads_on(&self, id: Id) -> bool {
        let is_link = |house| self.position.tally.count(house) == 2;
        self.trials.helper.is_some() | self.position.graph.houses[id].map(is_link).contains(&true)
    }

    #[inline(always)]
    fn contradictions(&mut self, holds: bool) {
        let (position, doubtful) = (self.position, self.outlook.doubtful);
        let mode = if self.trials.forcing == Forcing::Nishio { Mode::X } else { Mode::Xy };
        let roots = if holds || doubtful.is_empty() { doubtful } else { position.alive };
        for id in roots.iter() {
            // Whatever follows from a false root follows from each of its true neighbours.
            if !(holds || seen(position, mode, id).is_subset(doubtful) && self.leads_on(id)) {
                continue;
            }
            let (root, removals) = ((id, holds), position.removals(id, !holds));
            let limit = self.choices.bar_among(removals).size;
            self.trials.make(root, self.first_limit(limit), Set::ALL);
            let trial = self.trials.of(root);
            let Some([first, second]) = trial.contradiction else { continue };
            let literals = self.trials.literals(trial, first) + self.trials.literals(trial, second);
            let size =
                literals + self.trials.nested_part(&[(trial, first), (trial, second)], limit);
            if size <= limit {
                let order = [id, u16::from(!holds), 0];
                self.choices.offer(Choice {
                    key: Key::new(self.trials.forcing.base(), size, Rank::Contradiction, order),
                    source: Source::Contradiction(root),
                    conclusion: Some((id, !holds)),
                    removals,
                });
            }
        }
    }

    /// A true conclusion makes the rest of its cell false, so only false ones need be looked for
    /// in the outlook.
    #[inline(always)]
    fn agreements(&mut self, shared: &[Set<W>; HOUSES]) {
        let (position, is_static) = (self.position, self.trials.forcing == Forcing::Static);

        let has_three = |id: Id| position.tally.count(position.graph.houses[id][CELL]) > 2;
        let mut promising = Vec::new();
        for (house, &falses) in (0..).zip(shared) {
            let members = position.members(house);
            if !(falses.is_empty() | members.is_empty())
                && (!is_static || has_three(members.first()))
            {
                promising.push((Source::Cases(house), falses));
            }
        }
        if !is_static && !promising.is_empty() {
            // What both literals of a candidate give, all members of each of its houses give.
            for id in position.ids().filter(|&id| has_three(id)) {
                let [a, b, c, d] =
                    position.graph.houses[id].map(|house| &shared[usize::from(house)]);
                let falses = *a & *b & *c & *d;
                if !falses.is_empty() && self.leads_on(id) {
                    promising.push((Source::Double(id), falses));
                }
            }
        }
        for (source, falses) in promising {
            self.agreement(source, falses, shared);
        }
    }

    #[inline(always)]
    fn agreement(&mut self, source: Source, falses: Set<W>, shared: &[Set<W>; HOUSES]) {
        let (roots, count) = roots_of(self.position, source);
        let roots = &roots[..count];
        let mut possible = self.possible(roots, falses);
        while let Some(&root @ (id, holds)) =
            roots.iter().find(|&&root| self.trials.made(root).is_none())
        {
            if possible[1] != Set::ALL
                && self.conclusions(possible).all(|it| self.size(roots, it).is_none())
            {
                return;
            }
            let houses = self.position.graph.houses[id].into_iter();
            let goal = houses.fold(Set::NONE, |goal, house| goal | shared[usize::from(house)]);
            let limit = self.first_limit(self.choices.overall_bar().size);
            self.trials.make(root, limit, if holds { goal } else { falses });
            possible = self.possible(roots, falses);
        }
        for literal @ (id, holds) in self.conclusions(possible) {
            let Some(size) = self.exact_size(roots, literal) else { continue };
            let (rank, kind) = match source {
                Source::Cases(house) => rank_of(house),
                _ => (Rank::Double, 0),
            };
            let order = [roots[0].0, kind, self.trials.of(roots[0]).order_of(literal)];
            self.choices.offer(Choice {
                key: Key::new(self.trials.forcing.base(), size, rank, order),
                source,
                conclusion: Some(literal),
                removals: self.position.removals(id, holds),
            });
        }
    }

    /// The false conclusions and the true ones that the trials made so far leave possible. One trial
    /// that was cut short may lack a conclusion.
    #[inline(always)]
    fn possible(&self, roots: &[Signed], falses: Set<W>) -> [Set<W>; 2] {
        let (mut in_all, mut possible) = ([falses, Set::ALL], [falses, Set::ALL]);
        for trial in roots.iter().filter_map(|&root| self.trials.made(root)) {
            for sign in 0..2 {
                let spared = if trial.cut.is_some() { in_all[sign] } else { Set::NONE };
                possible[sign] = possible[sign] & trial.known[sign] | spared;
                in_all[sign] &= trial.known[sign];
            }
        }
        possible
    }

    #[inline(always)]
    fn conclusions(&self, [falses, trues]: [Set<W>; 2]) -> impl Iterator<Item = Signed> + use<W> {
        falses.iter().map(|id| (id, false)).chain(trues.iter().map(|id| (id, true)))
    }

    /// At least the size of the deduction of `literal`, unless that is too large to be chosen.
    #[inline(always)]
    fn size(&self, roots: &[Signed], literal @ (id, holds): Signed) -> Option<u32> {
        let bar = match holds {
            true => self.choices.bar_among(self.position.removals(id, true)).size,
            false => self.choices.bar(id).size,
        };
        let made = || roots.iter().filter_map(|&root| self.trials.made(root));
        let mut size = 0;
        for trial in made() {
            size += match trial.knows(literal) {
                true => self.trials.literals(trial, trial.end(literal)),
                false => trial.cut? + 1,
            };
        }
        if size <= bar && self.trials.helper.is_some() {
            let ends: Vec<_> = made().map(|trial| (trial, trial.end(literal))).collect();
            size += self.trials.nested_part(&ends, bar - size);
        }
        (size <= bar).then_some(size)
    }

    /// The same, exactly: a trial that was cut short of `literal` is made again.
    #[inline(always)]
    fn exact_size(&mut self, roots: &[Signed], literal: Signed) -> Option<u32> {
        loop {
            let size = self.size(roots, literal)?;
            match roots.iter().find(|&&root| !self.trials.of(root).knows(literal)) {
                Some(&root) => self.trials.make(root, self.choices.overall_bar().size, Set::ALL),
                None => return Some(size),
            }
        }
    }
}

/// The rank of the deductions of a house, and its place among the houses of its first member.
fn rank_of(house: HouseId) -> (Rank, u16) {
    let kind = kind_of(house);
    (if kind == CELL { Rank::Cell } else { Rank::Unit }, kind as u16)
}

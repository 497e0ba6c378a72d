//! The rules that help a stalled trial on, from level 1 up.

use std::rc::Rc;

use super::graph::{Graph, HouseId, house_of};
use super::nested::{List, Lists};
use super::patterns::{Pattern, Stall};
use super::set::Set;
use super::trial::Run;
use crate::solver::explainer::chain::{Rule, rules_of};
use crate::solver::explainer::fast::vectorized;
use crate::solver::explainer::state::State;
use crate::solver::step::House;

/// A size that every deduction from here on in a trial exceeds.
#[derive(Default)]
pub struct Progress(u32);

/// Helps the trials of one level in one state. No rule applies in that state itself, so every
/// deduction has grounds.
pub struct Helper<'a, const W: usize> {
    state: &'a State,
    level: u8,
    lists: &'a mut Lists<W>,
    /// The nested chains that the trials have used, each as an index into a list.
    used: Vec<(Rc<List<W>>, usize)>,
    /// Their sizes.
    sizes: Vec<u32>,
    small: Vec<HouseId>,
    patterns: Vec<Pattern<W>>,
}

impl<'a, const W: usize> Helper<'a, W> {
    pub fn new(state: &'a State, level: u8, lists: &'a mut Lists<W>) -> Self {
        Helper {
            state,
            level,
            lists,
            used: Vec::new(),
            sizes: Vec::new(),
            small: Vec::new(),
            patterns: Vec::new(),
        }
    }

    /// Queues the removals of the first rule that has any, unless they are of no use to a
    /// deduction of at most `limit` literals. Gives whether it did.
    pub fn help(&mut self, run: &mut Run<W>, progress: &mut Progress, limit: u32) -> bool {
        vectorized(
            #[inline(always)]
            || {
                let working = run.position.alive - run.trial.known[0] - run.trial.known[1];
                run.tally.shrunk_since(&run.position.tally, &mut self.small);
                for rule in rules_of(self.level) {
                    let has_helped = match rule {
                        Rule::Simple | Rule::Forcing(_) => {
                            progress.0 < limit && self.by_chains(run, rule, working, progress)
                        }
                        // Each arm is compiled for its own rule.
                        Rule::Locked => self.by_patterns(run, Rule::Locked, working),
                        Rule::HiddenPair => self.by_patterns(run, Rule::HiddenPair, working),
                        Rule::NakedPair => self.by_patterns(run, Rule::NakedPair, working),
                        Rule::XWing => self.by_patterns(run, Rule::XWing, working),
                    };
                    if has_helped {
                        return true;
                    }
                }
                false
            },
        )
    }

    #[inline(always)]
    fn by_patterns(&mut self, run: &mut Run<W>, rule: Rule, working: Set<W>) -> bool {
        let graph = &*run.position.graph;
        let stall = Stall { graph, working, tally: &run.tally };
        self.patterns.clear();
        for &house in &self.small {
            stall.visit(rule, house, |pattern| self.patterns.push(pattern));
        }
        if rule == Rule::HiddenPair {
            // In a smaller unit it is found as a naked pair.
            let is_large = |house| matches!(house_of(house), House::Unit(unit) if self.state.open_in(unit) > 4);
            self.patterns.retain(|pattern| is_large(pattern.bases[0]));
        }
        self.patterns.sort_unstable_by_key(|pattern| pattern.order(rule));
        for pattern in &self.patterns {
            let mut support = graph.members(pattern.bases[0]) | graph.members(pattern.bases[1]);
            if rule == Rule::Locked {
                support -= graph.members(pattern.cover);
            }
            remove(run, pattern.removals, support - working, None);
        }
        !self.patterns.is_empty()
    }

    #[inline(always)]
    fn by_chains(
        &mut self,
        run: &mut Run<W>,
        rule: Rule,
        working: Set<W>,
        progress: &mut Progress,
    ) -> bool {
        let list = self.lists.get(&run.position.graph, rule, working, &run.tally);
        let mut least = u32::MAX;
        for (index, chain) in list.chains.iter().enumerate() {
            let nested = Some(self.used.len() as u32);
            let Some(node) = remove(run, chain.choice.removals, chain.support - working, nested)
            else {
                continue;
            };
            self.used.push((list.clone(), index));
            self.sizes.push(chain.choice.key.size);
            let proof = run.node(node).proof;
            let earlier = (proof & run.trial.carriers).iter();
            let earlier = earlier.filter_map(|id| run.node(run.trial.node_of[id]).nested);
            least = least
                .min(run.node(node).size + chain.choice.key.size + self.size_of_different(earlier));
        }
        // All that the last rule has not found now will descend from what it has found.
        if rules_of(self.level).last() == Some(rule) {
            progress.0 = least;
        }
        !list.chains.is_empty()
    }

    /// The size of some chains of one trial. There a chain is found only once.
    #[inline(always)]
    pub fn size_of_different(&self, chains: impl Iterator<Item = u32>) -> u32 {
        let (mut size, mut counted) = (0, Set::<W>::NONE);
        for chain in chains {
            let slot = (chain % (64 * W as u32)) as u16;
            if !counted.contains(slot) {
                counted.insert(slot);
                size += self.size_of(chain);
            }
        }
        size
    }

    #[inline(always)]
    fn size_of(&self, chain: u32) -> u32 {
        self.sizes[chain as usize]
    }

    /// The size of `chains`, of which equal ones count once. Above `limit` it may be too low.
    pub fn size_of_distinct(&self, graph: &Rc<Graph<W>>, mut chains: Vec<u32>, limit: u32) -> u32 {
        let used = |chain: u32| (&*self.used[chain as usize].0, self.used[chain as usize].1);
        let sum = |chains: &[u32], are_equal: &dyn Fn(u32, u32) -> bool| {
            let is_new = |&(at, &chain): &(usize, &u32)| {
                let size = self.size_of(chain);
                let mut rivals =
                    chains[..at].iter().rev().take_while(|&&it| self.size_of(it) == size);
                !rivals.any(|&other| are_equal(chain, other))
            };
            chains.iter().enumerate().filter(is_new).map(|(_, &chain)| self.size_of(chain)).sum()
        };
        chains.sort_unstable_by_key(|&chain| (self.size_of(chain), chain));
        chains.dedup();
        let may_be_equal = |a, b| {
            let ((a, i), (b, j)) = (used(a), used(b));
            a.may_equal(i, b, j)
        };
        let at_least = sum(&chains, &may_be_equal);
        if at_least > limit {
            return at_least;
        }
        let sequence = |chain| used(chain).0.sequence(graph, used(chain).1);
        sum(&chains, &|a, b| may_be_equal(a, b) && sequence(a) == sequence(b))
    }
}

/// Makes `removals` false, on the grounds of those of `gone` that the trial has removed. Gives the
/// node of that deduction, unless they were all known.
#[inline(always)]
fn remove<const W: usize>(
    run: &mut Run<W>,
    removals: Set<W>,
    gone: Set<W>,
    nested: Option<u32>,
) -> Option<u16> {
    let removals = removals - run.trial.known[0];
    if removals.is_empty() {
        return None;
    }
    let proof = run.proofs_of(gone & run.position.alive);
    let node = run.add_node(proof, (0, 0, 0), nested);
    for id in removals.iter() {
        run.learn_false(id, node);
    }
    if nested.is_some() {
        run.trial.carriers |= removals;
    }
    Some(node)
}

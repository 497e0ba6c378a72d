//! What the forcing chains of one puzzle keep from step to step.

use super::choices::Choices;
use super::closure::Closure;
use super::forcing;
use super::help::Helper;
use super::nested::Lists;
use super::outlook::Outlook;
use super::position::Position;
use super::reach::Reach;
use super::set::Set;
use super::sweep::Sweep;
use super::trials::{Store, Trials};
use crate::solver::explainer::chain::forcing::Forcing;
use crate::solver::explainer::fast::vectorized;
use crate::solver::explainer::state::State;

/// The closures of all roots for each technique, and the space for trials. Each part is made when
/// it is first needed.
pub struct Kept<const W: usize> {
    outlook: Box<Outlook<W>>,
    store: Store<W>,
    /// For Nishio and level 0.
    sweeps: [Option<Box<Sweep<W>>>; 2],
    /// For levels 1 to 4, by root.
    closures: [Vec<Option<Closure<W>>>; 4],
    lists: Option<Lists<W>>,
}

impl<const W: usize> Kept<W> {
    pub fn new() -> Self {
        Kept {
            outlook: Outlook::new(),
            store: Store::roomy(),
            sweeps: Default::default(),
            closures: Default::default(),
            lists: None,
        }
    }

    /// Offers the deductions of a technique in `state`, whose candidates are those of `position`.
    pub fn search(
        &mut self,
        state: &State,
        position: &Position<W>,
        forcing: Forcing,
        reach: &mut Reach<W>,
        choices: &mut Choices<W>,
    ) {
        let mut helper = None;
        match forcing {
            Forcing::Static => reach.static_outlook(position, &mut self.outlook),
            Forcing::Nishio | Forcing::Dynamic(0) => {
                let with_cells = forcing != Forcing::Nishio;
                let sweep = &mut self.sweeps[usize::from(with_cells)];
                let sweep = sweep.get_or_insert_with(|| Sweep::new(position, with_cells));
                sweep.settle(position, &mut self.outlook);
            }
            Forcing::Dynamic(level) => {
                if self.closures[usize::from(level) - 1].is_empty() {
                    self.open(position, level, reach);
                } else {
                    self.close(position, level, false);
                }
                helper = self.lists.as_mut().map(|lists| Helper::new(state, level, lists));
            }
        }
        forcing::search(
            &mut Trials::new(position, forcing, &mut self.store, helper),
            &self.outlook,
            choices,
        );
    }

    /// Makes the closures of a level. Those of levels 3 and 4 start from the level below.
    fn open(&mut self, position: &Position<W>, level: u8, reach: &mut Reach<W>) {
        if level == 2 {
            reach.static_outlook(position, &mut self.outlook);
        }
        let closure_of = |id| match level {
            1 => Some(Closure::new(position, None)),
            2 => Some(Closure::new(position, Some(&self.outlook.falses))),
            3 => self.closures[1][usize::from(id)].clone(),
            _ => self.closures[2][usize::from(id)].as_ref().map(Closure::without_reach),
        };
        let closures =
            (0..64 * W as u16).map(|id| position.alive.contains(id).then(|| closure_of(id))?);
        self.closures[usize::from(level) - 1] = closures.collect();
        self.close(position, level, true);
    }

    /// Brings the closures of `level` up to `position`, and makes the outlook from them. Those of
    /// the levels below must be up to date.
    fn close(&mut self, position: &Position<W>, level: u8, are_new: bool) {
        let graph = &position.graph;
        let lists = self.lists.get_or_insert_with(|| Lists::new(position));
        let (below, closures) = self.closures.split_at_mut(usize::from(level) - 1);
        let (closures, outlook) = (&mut closures[0], &mut *self.outlook);
        outlook.doubtful = Set::NONE;
        let mut small = Vec::new();
        vectorized(
            #[inline(always)]
            || {
                for id in position.ids() {
                    let closure = closures[usize::from(id)].as_mut().expect("each root has one");
                    let before = closure.possible();
                    let lower = below.last().and_then(|lower| lower[usize::from(id)].as_ref());
                    let possible = lower.map_or(Some(position.alive), Closure::possible);
                    let falses = graph.seen[id] | (graph.all - possible.unwrap_or(Set::NONE));
                    closure.exclude(graph, falses, level, are_new, &mut small);
                    if level == 4 && (are_new || closure.possible() != before) {
                        closure.exclude_by_trials(graph, &mut lists.sweep, &mut lists.outlook);
                    }
                    match closure.possible() {
                        Some(possible) => outlook.falses[id] = position.alive - possible,
                        None => outlook.doubtful.insert(id),
                    }
                }
            },
        );
    }
}

//! The fast way to Explainer's steps. It relies on the puzzle having exactly one solution.

mod chain;
mod easy;
mod filter;
mod scout;
mod spread;

use std::cell::OnceCell;

use super::chain::Lead;
use super::chain::forcing::Forcing;
use super::deduction::{Candidates, Deduction, Effect};
use super::difficulty::Difficulty;
use super::pattern::{hidden_subset, locked, single};
use super::state::State;
use super::technique::{Scope, TECHNIQUES, Technique};
use crate::grid::{Cell, Cells, Digit, Digits, Grid, Units};
use chain::Chains;
use filter::aligned::{self, Triples};
use filter::loops;
use filter::matching::Matching;

/// Runs `work` with AVX2 and its bit instructions, if the processor has them. They reach only what
/// is inlined. Other levels would add build time and no speed, as most sets are 256 bits.
#[inline(always)]
fn vectorized<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = crate::support::cpu::level().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}

struct Solution {
    grid: Grid,
    trues: Candidates,
}

impl Solution {
    fn digit(&self, cell: Cell) -> Digit {
        self.grid.get(cell).expect("a solution is full")
    }

    #[inline(always)]
    fn cells_with(&self, digit: Digit) -> Cells {
        self.trues.cells_with(digit)
    }
}

/// The next step. A chain comes without its proof.
pub enum Found {
    Deduction(Deduction),
    Lead(Lead),
}

impl Found {
    pub fn outcome(&self) -> (Difficulty, &Effect) {
        match self {
            Found::Deduction(deduction) => (deduction.difficulty, &deduction.effect),
            Found::Lead(lead) => (lead.difficulty, &lead.effect),
        }
    }
}

/// Finds the steps of one puzzle, and keeps what one search can pass on to the next. So each state
/// that it is shown must follow from the one before.
pub struct Finder {
    solution: Solution,
    matching: OnceCell<Matching>,
    triples: Triples,
    chains: Option<Chains>,
    scout: Option<scout::Scout>,
}

/// The answers of the filters in one state, each worked out when it is first needed.
#[derive(Default)]
struct Survey {
    locked: Option<Digits>,
    subsets_and_fish: Option<(Units, Digits)>,
    pairs: Option<Cells>,
}

impl Finder {
    pub fn new(solution: &Grid) -> Finder {
        let mut trues = Candidates::NONE;
        solution.filled().for_each(|(cell, digit)| trues.add_cells(cell.into(), digit));
        let solution = Solution { grid: *solution, trues };
        Finder {
            solution,
            matching: OnceCell::new(),
            triples: Triples::new(),
            chains: None,
            scout: None,
        }
    }

    /// The step that Explainer takes.
    pub fn next(&mut self, state: &State) -> Option<Found> {
        self.first_of(TECHNIQUES.into_iter(), state)
    }

    /// Takes easy steps that cannot raise a rating of `hardest`, nor change the hard ones, and
    /// gives the step after them.
    pub fn next_that_counts(&mut self, state: &mut State, hardest: Difficulty) -> Option<Found> {
        if hardest.0 < single::IN_BOX {
            return self.next(state);
        }
        self.exhaust_easy(state, hardest);
        let is_spent = |technique: &Technique| match *technique {
            Technique::HiddenSingle => hardest.0 >= single::IN_LINE,
            Technique::NakedSingle => hardest.0 >= single::NAKED,
            Technique::DirectPointing => hardest.0 >= locked::POINTING,
            Technique::Locked => hardest.0 >= locked::CLAIMING,
            // The full form and a single do as much.
            Technique::DirectSubset(size) => hardest.0 >= hidden_subset::DIFFICULTY[size - 2],
            _ => false,
        };
        self.first_of(TECHNIQUES.into_iter().filter(|technique| !is_spent(technique)), state)
    }

    fn exhaust_easy(&self, state: &mut State, most: Difficulty) {
        vectorized(
            #[inline(always)]
            || easy::exhaust(state, &self.solution, most),
        );
    }

    fn first_of(
        &mut self,
        mut techniques: impl Iterator<Item = Technique>,
        state: &State,
    ) -> Option<Found> {
        if state.open().is_empty() {
            return None;
        }
        let mut survey = Survey::default();
        techniques.find_map(|technique| match technique {
            Technique::UniqueLoop => loops::best(state).map(Found::Deduction),
            Technique::SimpleChain => self.chain(state, None),
            Technique::Forcing(forcing) if forcing != Forcing::Dynamic(5) => {
                self.chain(state, Some(forcing))
            }
            _ => technique
                .first(state, self.scope(technique, state, &mut survey)?)
                .map(Found::Deduction),
        })
    }

    fn chain(&mut self, state: &State, forcing: Option<Forcing>) -> Option<Found> {
        self.chains.take_if(|chains| !chains.follow(state));
        self.chains.get_or_insert_with(|| Chains::new(state)).best(state, forcing).map(Found::Lead)
    }

    /// Where a technique may have a deduction, unless that is nowhere.
    fn scope(&mut self, technique: Technique, state: &State, survey: &mut Survey) -> Option<Scope> {
        let solution = &self.solution;
        let mut scope = Scope::ALL;
        vectorized(
            #[inline(always)]
            || match technique {
                Technique::DirectPointing | Technique::Locked => {
                    if survey.locked.is_none() {
                        survey.locked = Some(easy::locked_digits(state, solution));
                    }
                    scope.digits = survey.locked.unwrap_or_default();
                }
                Technique::DirectSubset(_)
                | Technique::NakedSubset(_)
                | Technique::HiddenSubset(_)
                | Technique::Fish(_) => {
                    if survey.subsets_and_fish.is_none() {
                        let matching = self.matching.get_or_init(|| Matching::new(solution));
                        survey.subsets_and_fish = Some(matching.survey(state));
                    }
                    let (units, digits) = survey.subsets_and_fish.unwrap_or_default();
                    match technique {
                        Technique::Fish(_) => scope.digits = digits,
                        _ => scope.units = units,
                    }
                }
                Technique::Wing(_) | Technique::AlignedPair => {
                    if survey.pairs.is_none() {
                        survey.pairs = Some(aligned::pairs(state, solution));
                    }
                    scope.cells = survey.pairs.unwrap_or_default();
                }
                Technique::AlignedTriple => scope.cells = self.triples.find(state),

                Technique::Bug if !loops::may_be_grave(state) => scope.cells = Cells::NONE,
                _ => {}
            },
        );
        (!scope.is_empty()).then_some(scope)
    }
}

//! The answers that take a search of their own: minimality, backdoors and canonical forms.

use std::cell::{OnceCell, RefCell};

use super::backdoors::BackdoorMemo;
use super::classes::Classified;
use super::{Facts, Mutation, exrate};
use crate::canon;
use crate::catalogue::{self, LeastForm};
use crate::grid::{Cells, Grid, Puzzle, Symmetry, Transform};
use crate::lang::Technique;
use crate::solver::brute::{self, Minimality, Verdict};
use crate::solver::explainer::Rater;
use crate::solver::gsf;
use crate::solver::step::Walkthrough;

/// The dearer answers that few plans ask for.
#[derive(Clone, Default)]
pub(super) struct Memos {
    pub backdoors: BackdoorMemo,
    canonical: OnceCell<Option<(Grid, Transform, LeastForm)>>,
    subgrid_form: OnceCell<Grid>,
    best_symmetry: OnceCell<Option<(Symmetry, Transform)>>,
    pub unique_solution: OnceCell<Option<Grid>>,
    pub classified: RefCell<Vec<Classified>>,
    pub explainer: OnceCell<Option<Box<RefCell<Rater>>>>,
    pub determined: OnceCell<Option<Grid>>,
    implied: OnceCell<Option<Puzzle>>,
    pub superfluous: OnceCell<Cells>,
    pub solutions_without: OnceCell<Vec<u64>>,
    pub mutations: OnceCell<Vec<Mutation>>,
    exrate: OnceCell<i64>,
    /// The first limit that was asked for, and the count up to it.
    solution_count: OnceCell<(u64, u64)>,
    pub walkthrough: OnceCell<Option<Walkthrough>>,
    pub hardest: OnceCell<Option<Technique>>,
}

impl Facts {
    /// Makes this an unsolved listing of a grid that is its own least form.
    #[inline]
    pub fn set_least_form(&mut self, form: &LeastForm) {
        self.puzzle = form.grid.into();
        (self.solution, self.is_unique, self.minimality) = Default::default();
        let mut memos = self.memos.take().unwrap_or_default();
        *memos = Memos {
            canonical: Some((form.grid, Transform::IDENTITY, *form)).into(),
            ..Memos::default()
        };
        self.memos = memos.into();
    }

    /// Spares the work for a puzzle that was made minimal.
    pub fn set_minimality(&mut self, minimality: Minimality) {
        self.minimality = minimality.into();
    }

    pub(super) fn memos(&self) -> &Memos {
        self.memos.get_or_init(Box::default)
    }

    /// The solution of a puzzle that has exactly one, whatever the constraints of `-q` can do.
    pub fn unique_solution(&self) -> Option<&Grid> {
        if let (true, Some(Some(solution))) = (self.is_unique, self.solution.get()) {
            return Some(solution);
        }
        let find = || match brute::verdict(&self.puzzle) {
            Verdict::One(solution) => Some(solution),
            Verdict::None | Verdict::Many(_) => None,
        };
        self.memos().unique_solution.get_or_init(find).as_ref()
    }

    pub fn minimality(&self) -> Minimality {
        *self.minimality.get_or_init(|| {
            let clues = self.searched().clues();
            let known = self.solution.get().copied().flatten();
            match self.is_solved().then(|| known.or_else(|| brute::solve(&self.puzzle))).flatten() {
                None => Minimality::Not,
                Some(solution) if self.method.octdoku => self.octdoku_minimality(&solution),
                Some(solution) => brute::minimality(clues, &solution),
            }
        })
    }

    /// The canonical puzzle, the transformation to it, and the least form of the solution.
    pub fn canonical(&self) -> Option<&(Grid, Transform, LeastForm)> {
        let find = || {
            let solution = self.solution()?;
            Some(catalogue::canonical_puzzle(self.puzzle.clues(), solution, self.method.transpose))
        };
        self.memos().canonical.get_or_init(find).as_ref()
    }

    pub fn subgrid_form(&self) -> &Grid {
        let find = || canon::subgrid_form(self.puzzle.clues(), self.method.transpose);
        self.memos().subgrid_form.get_or_init(find)
    }

    /// The highest symmetry that any equivalent pattern has, and the way to it.
    pub fn best_symmetry(&self) -> Option<(Symmetry, Transform)> {
        let find = || canon::best_symmetry(self.puzzle.clues().pattern());
        *self.memos().best_symmetry.get_or_init(find)
    }

    /// The own sets when the constraints finish without a guess; `None` after a contradiction.
    pub fn implied(&self) -> Option<&Puzzle> {
        let find = || gsf::implied(&self.puzzle, &self.method.order, &self.method.settings);
        self.memos().implied.get_or_init(find).as_ref()
    }

    /// The number of solutions, or `limit` if that is less.
    pub fn count_solutions(&self, limit: Option<u64>) -> u64 {
        let limit = limit.unwrap_or(u64::MAX);
        let count = || brute::count_on_threads(&self.puzzle, limit, &self.method.threads);
        let &(first_limit, known) = self.memos().solution_count.get_or_init(|| (limit, count()));
        if known < first_limit || limit <= first_limit { known.min(limit) } else { count() }
    }

    /// The guesses that a search with singles alone needs, over shuffled copies.
    /// Quirk: the first call on a puzzle decides, whatever the `samples` of later ones.
    pub fn exrate(&self, samples: u64) -> i64 {
        *self.memos().exrate.get_or_init(|| exrate::exrate(&self.puzzle, self.method, samples))
    }
}

//! The answers about one puzzle, each worked out when first asked for, and kept.

mod backdoors;
mod classes;
mod clues;
mod counters;
mod explainer;
mod exrate;
mod grade;
mod memos;
mod position;
mod search;
pub mod shape;
mod status;
mod steps;
mod totals;

use std::cell::OnceCell;
use std::time::Duration;

pub use clues::Mutation;
pub use grade::{GRADE_NAMES, GRADES};
pub use position::{CountOverride, Pair, Position};
pub use search::Uniqueness;
pub use status::Status;
pub use steps::Guide;
pub use totals::Totals;

use self::memos::Memos;
use self::search::Work;
use crate::grid::{Grid, Puzzle, Symmetry};
use crate::input::Origin;
use crate::solver::brute::Minimality;
use crate::solver::gsf::{Order, Settings};
use crate::support::thread_budget::ThreadBudget;

/// What the facts depend on besides the puzzle.
pub struct Method {
    /// The order of the first pass.
    pub order: Order,
    /// The search is that of the default order alone, so its counters give the grade.
    pub gives_grade: bool,
    /// `None` if backdoors are turned off.
    pub backdoor_order: Option<Order>,
    pub settings: Settings,
    /// Whether canonical forms may transpose; `-zT` says no.
    pub transpose: bool,
    /// `-z8`: the 9s play no part in minimality.
    pub octdoku: bool,
    pub seed: u64,
    /// The threads that a long count may borrow. No answer depends on them.
    pub threads: ThreadBudget,
}

/// One grid, and all that is known about it. Formats and expressions read nothing else about a
/// puzzle. Each dear answer is worked out when it is first asked for and then kept, so a clone that
/// goes to another thread takes the finished work with it.
#[derive(Clone)]
pub struct Facts {
    pub method: &'static Method,
    /// The grid that is listed.
    pub puzzle: Puzzle,
    pub position: Position,
    pub status: Status,
    /// The counter `V` of a valid puzzle.
    pub label: i64,
    /// The solutions found so far.
    pub solutions: u64,
    /// The processor time of the search, if a format asks for it.
    pub time: Duration,
    /// `%G`, where it is not the number of clues of the grid that is listed.
    pub givens: Option<usize>,
    /// The puzzle that was searched, where another grid is listed in its place.
    searched: Option<Box<Puzzle>>,
    work: Work,
    solution: OnceCell<Option<Grid>>,
    /// The fast solver has proved that `puzzle` has no solution but `solution`.
    is_unique: bool,
    minimality: OnceCell<Minimality>,
    memos: OnceCell<Box<Memos>>,
}

impl Facts {
    /// A grid that is listed as valid without being solved.
    #[inline]
    pub fn unsolved(method: &'static Method, puzzle: Puzzle, position: Position) -> Facts {
        Facts {
            method,
            puzzle,
            position,
            status: Status::Valid,
            label: 1,
            solutions: 0,
            time: Duration::ZERO,
            givens: None,
            searched: None,
            work: Work::None,
            solution: OnceCell::new(),
            is_unique: false,
            minimality: OnceCell::new(),
            memos: OnceCell::new(),
        }
    }

    /// These facts, to be listed with `grid` in the puzzle's place.
    pub fn with_grid(&self, grid: Puzzle) -> Facts {
        let searched = Some(Box::new(self.puzzle.clone()));
        let mut facts = Facts { puzzle: grid, searched, is_unique: false, ..self.clone() };
        if let Some(memos) = facts.memos.get_mut() {
            // These speak of the grid that is listed.
            (memos.explainer, memos.walkthrough, memos.hardest) = Default::default();
            (memos.unique_solution, memos.classified) = Default::default();
        }
        facts
    }

    /// The puzzle that the counters are about.
    fn searched(&self) -> &Puzzle {
        self.searched.as_deref().unwrap_or(&self.puzzle)
    }

    /// Another grid, unsolved, at this one's position.
    pub fn showing(&self, grid: Puzzle) -> Facts {
        Facts::unsolved(self.method, grid, self.position.clone())
    }

    #[inline]
    pub fn origin(&self) -> &Origin {
        &self.position.origin
    }

    pub fn symmetry(&self) -> Symmetry {
        Symmetry::of(self.puzzle.clues().pattern())
    }
}

//! The answers about one puzzle, each worked out when first asked for, and kept.

mod clues;
mod counters;
mod exrate;
mod grade;
mod memos;
mod search;
pub mod shape;
mod status;

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Duration;

pub use clues::Mutation;
pub use counters::Totals;
pub use grade::{GRADE_NAMES, GRADES};
pub use status::Status;

use self::memos::Memos;
use self::search::Work;
use crate::grid::{Digits, Grid, Puzzle, Symmetry, Transform};
use crate::input::Origin;
use crate::solver::brute::Minimality;
use crate::solver::gsf::{Order, Settings};

/// What the facts depend on besides the puzzle.
pub struct Method {
    /// The order of the first pass.
    pub order: Order,
    /// `None` if backdoors are turned off.
    pub backdoor_order: Option<Order>,
    pub settings: Settings,
    /// Whether canonical forms may transpose; `-zT` says no.
    pub transpose: bool,
    /// `-z8`: the 9s play no part in minimality.
    pub octdoku: bool,
    pub seed: u64,
}

/// What a mode gives as the value of a `%n` directive.
#[derive(Clone, Copy, Debug)]
pub enum Stamp {
    Value(i64),
    Empty,
    /// The listings since the last mark of a base.
    ListedSinceBase,
}

/// The first puzzle of a comparison, and how the second maps to it.
pub struct Pair {
    pub first: Puzzle,
    pub transform: Transform,
    /// The distance or the similarity.
    pub score: usize,
}

/// One grid at its place in the run. Formats and expressions read nothing else about it.
#[derive(Clone)]
pub struct Facts {
    pub method: &'static Method,
    /// The grid that is listed.
    pub puzzle: Puzzle,
    pub origin: Origin,
    pub status: Status,
    /// The counter `V` of a valid puzzle.
    pub label: i64,
    /// The solutions found so far.
    pub solutions: u64,
    /// The processor time of the search, if a format asks for it.
    pub time: Duration,
    /// `%G`, where it is not the number of clues of the grid that is listed.
    pub givens: Option<usize>,
    /// The identification, where a mode has its own.
    pub id: Option<Arc<[u8]>>,
    /// The modifiers of `%n` that a mode gives a meaning of its own.
    pub stamps: Vec<(u8, Stamp)>,
    pub pair: Option<Arc<Pair>>,
    /// How many of the seed's streams the run has used, this puzzle's included.
    pub drawn: u64,
    /// For `-U`: the digits that each cell has in the solutions found.
    pub union: Option<Box<[Digits; 81]>>,
    /// Why there is no puzzle, for the record of something that could not be read.
    pub fault: Option<Box<str>>,
    /// The puzzle that was searched, where another grid is listed in its place.
    searched: Option<Box<Puzzle>>,
    work: Work,
    solution: OnceCell<Option<Grid>>,
    minimality: OnceCell<Minimality>,
    memos: OnceCell<Box<Memos>>,
}

impl Facts {
    /// A grid that is listed as valid without being solved.
    #[inline]
    pub fn unsolved(method: &'static Method, puzzle: Puzzle, origin: Origin) -> Facts {
        Facts {
            method,
            puzzle,
            origin,
            status: Status::Valid,
            label: 1,
            solutions: 0,
            time: Duration::ZERO,
            givens: None,
            id: None,
            stamps: Vec::new(),
            pair: None,
            drawn: 0,
            union: None,
            fault: None,
            searched: None,
            work: Work::None,
            solution: OnceCell::new(),
            minimality: OnceCell::new(),
            memos: OnceCell::new(),
        }
    }

    /// These facts, to be listed with `grid` in the puzzle's place.
    pub fn with_grid(&self, grid: Puzzle) -> Facts {
        Facts { puzzle: grid, searched: Some(Box::new(self.puzzle.clone())), ..self.clone() }
    }

    /// The puzzle that the counters are about.
    fn searched(&self) -> &Puzzle {
        self.searched.as_deref().unwrap_or(&self.puzzle)
    }

    /// Another grid, unsolved, in this one's place in the run.
    pub fn showing(&self, grid: Puzzle) -> Facts {
        let mut facts = Facts::unsolved(self.method, grid, Origin::default());
        facts.take_place_of(self);
        facts
    }

    /// Moves this grid to the place of `other` in the run.
    pub fn take_place_of(&mut self, other: &Facts) {
        self.origin.clone_from(&other.origin);
        self.id.clone_from(&other.id);
        self.stamps.clone_from(&other.stamps);
        self.drawn = other.drawn;
    }

    /// No puzzle, but the totals of a run, in this one's place.
    pub fn with_totals(&self, totals: Totals) -> Facts {
        Facts { work: Work::Totals(Arc::new(totals)), ..self.showing(Grid::EMPTY.into()) }
    }

    pub fn symmetry(&self) -> Symmetry {
        Symmetry::of(self.puzzle.clues().pattern())
    }
}

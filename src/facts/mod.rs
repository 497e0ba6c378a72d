//! The answers about one puzzle, each worked out when first asked for, and kept.

mod clues;
mod counters;
mod exrate;
mod grade;
pub mod shape;

use std::cell::OnceCell;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

pub use clues::Mutation;
pub use counters::Totals;
pub use grade::{GRADE_NAMES, GRADES};

use crate::brute::{self, Minimality, Verdict};
use crate::canon;
use crate::catalogue::{self, LeastForm};
use crate::engine::{self, Backdoors, Counters, ListedSteps, Order, Outcome, Settings};
use crate::grid::{Cells, Digits, Grid, Puzzle, Symmetry, Transform};
use crate::input::Origin;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Valid,
    Several,
    /// The search ran dry, or the constraints gave out.
    Stuck,
    /// A contradiction came before any guess.
    Contradiction,
    /// What the hooks show.
    NoPuzzle,
}

impl Status {
    /// What stands in place of an answer that needs a valid puzzle.
    pub fn notice(self) -> Option<&'static str> {
        match self {
            Status::Valid => None,
            Status::Several => Some("multiple-solutions"),
            Status::Stuck => Some("no-solution"),
            Status::Contradiction => Some("invalid"),
            Status::NoPuzzle => Some("no-puzzle"),
        }
    }
}

impl From<engine::Status> for Status {
    fn from(status: engine::Status) -> Status {
        match status {
            engine::Status::Solved => Status::Valid,
            engine::Status::Multiple => Status::Several,
            engine::Status::NoSolution => Status::Stuck,
            engine::Status::Invalid => Status::Contradiction,
        }
    }
}

/// Where the counters come from.
#[derive(Clone)]
enum Work {
    /// The grid is listed without being solved.
    None,
    /// The search is under way. The outcome, kept for its log, is that of a search stopped here.
    Running(Arc<Counters>, Option<Arc<Outcome>>),
    /// The verdict is known. The engine has run, or runs when its counters are first needed.
    Search(OnceCell<Arc<Outcome>>),
    Totals(Arc<Totals>),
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

/// The dearer answers that few plans ask for.
#[derive(Clone, Default)]
struct Memos {
    backdoors: OnceCell<Backdoors>,
    canonical: OnceCell<Option<(Grid, Transform, LeastForm)>>,
    subgrid_form: OnceCell<Grid>,
    best_symmetry: OnceCell<Option<(Symmetry, Transform)>>,
    determined: OnceCell<Option<Grid>>,
    implied: OnceCell<Option<Puzzle>>,
    superfluous: OnceCell<Cells>,
    solutions_without: OnceCell<Vec<u64>>,
    mutations: OnceCell<Vec<Mutation>>,
    exrate: OnceCell<i64>,
}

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

    /// The solver's `grid` in the middle of this puzzle's search.
    pub fn in_progress(&self, grid: Puzzle, counters: &Counters) -> Facts {
        let Method { order, settings, .. } = self.method;
        // The log ends at the first guess, so a second search to there, or to this step, has it all.
        let so_far = settings.keep_log.then(|| {
            let step = settings.listed_steps.map(|_| ListedSteps::Only(counters.get(b'I', 0)));
            let settings =
                Settings { stop_before_guessing: true, listed_steps: step, ..settings.clone() };
            Arc::new(engine::solve(&self.puzzle, order, &settings, &mut ()))
        });
        Facts { work: Work::Running(Arc::new(counters.clone()), so_far), ..self.showing(grid) }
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

    /// Takes the engine's result, and forgets what followed from an earlier one.
    pub fn set_outcome(&mut self, outcome: Outcome) {
        (self.status, self.solutions) = (outcome.status.into(), outcome.solutions);
        self.solution = outcome.solution.into();
        (self.minimality, self.memos) = Default::default();
        self.work = Work::Search(Arc::new(outcome).into());
    }

    /// Takes the fast solver's verdict in place of the engine's, which must be bound to agree.
    /// Without `unique`, a puzzle with several solutions is valid.
    #[inline]
    pub fn set_verdict(&mut self, verdict: &Verdict, unique: bool) {
        self.work = Work::Search(OnceCell::new());
        (self.status, self.solutions) = match verdict {
            Verdict::One(solution) => {
                self.solution = Some(*solution).into();
                (Status::Valid, 1)
            }
            Verdict::Many(_) if unique => (Status::Several, 2),
            Verdict::Many(_) => (Status::Valid, 1),
            Verdict::None => {
                self.solution = None.into();
                let status = match self.outcome_if(self.method.settings.breadth_first) {
                    Some(outcome) => outcome.status.into(),
                    None if self.implied().is_some() => Status::Stuck,
                    None => Status::Contradiction,
                };
                (status, 0)
            }
        };
    }

    /// Makes this an unsolved listing of a grid that is its own least form.
    #[inline]
    pub fn set_least_form(&mut self, form: &LeastForm) {
        self.puzzle = form.grid.into();
        (self.solution, self.minimality) = Default::default();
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

    /// Whether the puzzle has been searched, whatever came of it.
    pub fn is_searched(&self) -> bool {
        matches!(self.work, Work::Search(_))
    }

    /// Whether the puzzle has been searched and found valid.
    pub fn is_solved(&self) -> bool {
        // Quirk: after `-a`, a puzzle that took a guess has the counters of an unsolved one.
        self.is_searched()
            && self.status == Status::Valid
            && !(self.method.settings.all && self.used(b'G'))
    }

    /// The engine's result, for a puzzle that has been searched.
    pub fn outcome(&self) -> Option<&Outcome> {
        let Work::Search(outcome) = &self.work else { return None };
        Some(outcome.get_or_init(|| {
            let Method { order, settings, .. } = self.method;
            // The search for a second solution changes no counter of a puzzle that has none.
            let settings = Settings { unique: self.status == Status::Several, ..settings.clone() };
            Arc::new(engine::solve(&self.puzzle, order, &settings, &mut ()))
        }))
    }

    /// The same, or for a search under way, what holds its log and group figures so far.
    pub fn history(&self) -> Option<&Outcome> {
        match &self.work {
            Work::Running(_, so_far) => so_far.as_deref(),
            _ => self.outcome(),
        }
    }

    fn outcome_if(&self, wanted: bool) -> Option<&Outcome> {
        if wanted { self.outcome() } else { None }
    }

    /// The solution that the search found first. For a grid that is not searched, one is sought.
    pub fn solution(&self) -> Option<&Grid> {
        let find = || match self.work {
            Work::Search(_) => self.outcome()?.solution,
            _ if self.puzzle.clues().count() == 81 => Some(*self.puzzle.clues()),
            _ => match brute::verdict(&self.puzzle) {
                Verdict::None => None,
                Verdict::One(solution) => Some(solution),
                // Which one the fast solver meets first is nothing to depend on.
                Verdict::Many(_) => {
                    static SINGLES: LazyLock<Option<Order>> =
                        LazyLock::new(|| Order::parse("FNG", engine::Flags::default()).ok());
                    engine::solve(&self.puzzle, SINGLES.as_ref()?, &Settings::default(), &mut ())
                        .solution
                }
            },
        };
        self.solution.get_or_init(find).as_ref()
    }

    fn memos(&self) -> &Memos {
        self.memos.get_or_init(Box::default)
    }

    pub fn symmetry(&self) -> Symmetry {
        Symmetry::of(self.puzzle.clues().pattern())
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

    /// Those of a solved puzzle that needed guesses or propositions.
    pub fn backdoors(&self) -> Option<&Backdoors> {
        let Method { order, backdoor_order, settings, .. } = self.method;
        if !self.is_solved() || !(self.used(b'G') || self.used(b'P')) {
            return None;
        }
        let (solution, backdoor_order) = (self.solution()?, backdoor_order.as_ref()?);
        let find = || engine::backdoors(self.searched(), solution, order, backdoor_order, settings);
        Some(self.memos().backdoors.get_or_init(find))
    }

    /// The cells that are in some backdoor.
    pub fn backdoor_cells(&self) -> Cells {
        let sets = self.backdoors().map_or(&[][..], |backdoors| &backdoors.sets);
        sets.iter().fold(Cells::NONE, |all, &set| all | set)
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
        let find = || engine::implied(&self.puzzle, &self.method.order, &self.method.settings);
        self.memos().implied.get_or_init(find).as_ref()
    }

    /// The guesses that a search with singles alone needs, over shuffled copies.
    pub fn exrate(&self, samples: u64) -> i64 {
        *self.memos().exrate.get_or_init(|| exrate::exrate(&self.puzzle, self.method, samples))
    }
}

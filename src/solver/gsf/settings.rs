//! The options that shape a search, other than its order.

/// `-O`: which conclusion of X, Y or K is made when only the best one is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Optimal {
    #[default]
    Off,
    /// `-O`: the smallest cycle.
    Size,
    /// `-OA`: a smaller cycle, or one that leaves fewer candidates.
    Steps,
}

/// The value of `-ki`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ListedSteps {
    /// List the grid after this step, and stop.
    Only(u32),
    /// List it after each of these steps, and go on.
    Between(u32, u32),
}

/// How to search, apart from the order. The default is a depth-first search that stops at its
/// first solution and traces nothing.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// `-b`: try every candidate once before following a guess.
    pub breadth_first: bool,
    /// `-u`: go on to a second solution.
    pub unique: bool,
    /// `-a`: hand every solution to the observer.
    pub all: bool,
    /// `-t`: stop after this many solutions, or 0 for no limit.
    pub solution_limit: u64,
    /// `-G`: an iteration ends at its first productive entry, whatever the groups.
    pub ungrouped: bool,
    /// `-i`: each instance is a batch and a step of its own.
    pub incremental: bool,
    pub optimal: Optimal,
    /// `-T`: the test bits, of which the constants below are read.
    pub test_bits: u32,
    /// `-L`: the highest degree of the tuples that P tries, or 0 for no limit.
    pub degree_limit: u8,
    /// `-X`: a run of P that solves the grid makes no move.
    pub eliminations_only: bool,
    /// `-Kc`: the serial numbers of the fish that make no move.
    pub skipped_fish: Vec<u32>,
    /// `-Ki`: the steps that make no move.
    pub skipped_steps: Vec<u32>,
    /// `-Kp`: stop at the first deferred move that places a cell.
    pub stop_at_placement: bool,
    /// `-Kd`: stop at the first deferred move.
    pub stop_at_move: bool,
    /// `-v`: the level of the trace.
    pub verbosity: u32,
    /// `-D`: above 0, the trace shows why grids fail.
    pub debug: u32,
    /// The trace shows step numbers, as it does under `-B`, `-i` and `-ki`.
    pub numbered: bool,
    /// Fill in the log and the group figures.
    pub keep_log: bool,
    /// `-E`: stop when the constraints first finish.
    pub stop_before_guessing: bool,
    /// `-hN`, as N - 1: list the grid whenever the constraints finish at this depth.
    pub listed_depth: Option<u32>,
    pub listed_steps: Option<ListedSteps>,
    /// `-M`: the search for backdoors has no budget.
    pub unlimited_backdoors: bool,
    /// The puzzle is an exemplar, whose blanks Z searches.
    pub exemplar: bool,
}

impl Settings {
    /// `-T`: P prints a line for each application, at any level of `-v`.
    pub const PROPOSITION_SUMMARIES: u32 = 0x20;
    /// `-T`: P remembers no result.
    pub(super) const NO_MEMORY: u32 = 0x40;
    /// `-T`: a test of P skips the tuples before its own.
    pub(super) const SKIP_EARLIER: u32 = 0x80;
    /// `-T`: Y takes no one-way edge from its trials.
    pub(super) const NO_ARROWS: u32 = 0x200;
    /// `-T`: a walk with a one-way edge derives another.
    pub(super) const DERIVED_ARROWS: u32 = 0x400;
    /// `-T`: X and Y take no edge from a grouped link.
    pub(super) const NO_GROUPED_LINKS: u32 = 0x800;

    /// Whether a search prints anything on its way.
    pub fn is_traced(&self) -> bool {
        self.verbosity > 0 || self.debug > 0 || self.tests(Settings::PROPOSITION_SUMMARIES)
    }

    /// Whether an option stops the search early, leaves out moves, or lists the grid on the way.
    pub fn is_steered(&self) -> bool {
        self.stop_before_guessing
            || self.stop_at_move
            || self.stop_at_placement
            || self.listed_depth.is_some()
            || self.listed_steps.is_some()
            || !self.skipped_steps.is_empty()
    }

    /// Whether `-T` has set one of the bits above.
    pub fn tests(&self, bit: u32) -> bool {
        self.test_bits & bit != 0
    }
}

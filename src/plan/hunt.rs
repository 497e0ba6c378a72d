//! What guides a search, keeps its state, and ends it in time.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use crate::lang::{Expr, Needs};

/// The options of a hunt for rare puzzles. Without any, a run is not affected.
pub struct Hunt {
    /// Only the best listings are put out, at the end (`--by` without `-go`).
    pub best_listings: Option<Ranking>,
    /// The best puzzles are the bases of each round (`--by` with `-go`).
    pub best_bases: Option<Ranking>,
    /// What a find must pass to become a base (`--follow`).
    pub follow: Option<Expr>,
    /// The files whose classes are passed over (`--known`).
    pub known: Vec<OsString>,
    pub state: Option<State>,
    /// The time after which the run ends (`--time`).
    pub time: Option<Duration>,
}

/// `--by` and `--keep`.
pub struct Ranking {
    pub by: Expr,
    pub keep: usize,
}

/// `--state`
pub struct State {
    pub path: PathBuf,
    /// The options that decide what the search finds, as one line of ASCII.
    pub search: String,
}

impl Hunt {
    pub fn needs(&self) -> Needs {
        let scores = self.best_listings.iter().chain(&self.best_bases).map(|ranking| &ranking.by);
        scores.chain(&self.follow).map(|expr| expr.needs).collect()
    }
}

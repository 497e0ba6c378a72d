//! Checks and compiles `--by`, `--keep`, `--follow`, `--known`, `--state` and `--time`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::UsageError;
use super::args::Args;
use crate::generate::offon::Sequence;
use crate::input::Kind;
use crate::lang::{Expr, Needs, Scope};
use crate::plan::generator::Product;
use crate::plan::hunt::{Hunt, Ranking, State};
use crate::plan::{Hook, Job, Plan};

/// The options that decide what a search finds or how it scores, in the order in which a state
/// file names them. That order is part of the stored format.
const DECISIVE: [&str; 21] = [
    "generate",
    "by",
    "keep",
    "follow",
    "expand",
    "shard",
    "constraints",
    "rating",
    "backdoor-constraints",
    "require",
    "retry",
    "assume",
    "batch",
    "single-move",
    "breadth-first",
    "ungrouped",
    "incremental",
    "eliminations-only",
    "optimal",
    "degree",
    "suppress",
];

#[derive(Default)]
pub struct HuntArgs {
    pub by: Option<Vec<u8>>,
    pub keep: Option<u64>,
    pub follow: Option<Vec<u8>>,
    pub known: Vec<OsString>,
    pub state: Option<PathBuf>,
    pub time: Option<Duration>,
    /// Each decisive option as it was given, with its place in `DECISIVE`.
    decisive: Vec<(usize, String)>,
}

impl HuntArgs {
    /// Takes each option of the command line, by its long name.
    pub fn note(&mut self, name: &str, value: &[u8]) {
        let Some(place) = DECISIVE.iter().position(|&decisive| decisive == name) else { return };
        let option = match value {
            [] => format!("--{name}"),
            _ => format!("--{name}='{}'", value.escape_ascii()),
        };
        self.decisive.push((place, option));
    }
}

impl Args {
    /// `rating` is what `-R` needs.
    pub fn hunt(&self, job: &Job, scope: &Scope, rating: Needs) -> Result<Hunt, UsageError> {
        let HuntArgs { by, keep, follow, known, state, time, .. } = &self.hunt;
        if keep.is_some() && by.is_none() {
            return Err(UsageError::of("--keep", "it needs --by"));
        }
        let sequence = job.sequence();
        let compile = |option, text: &Vec<u8>| {
            let expr = Expr::parse(text, scope).map_err(|error| UsageError::of(option, error))?;
            if sequence.is_some() && expr.needs.given_rating(rating).has(Needs::STATE) {
                let cause = "under -go it must depend on the puzzle alone, not on earlier ones";
                return Err(UsageError::of(option, cause));
            }
            Ok(expr)
        };
        let keep = keep.and_then(|keep| keep.try_into().ok()).unwrap_or(usize::MAX);
        let mut ranking = (by.as_ref().map(|text| compile("--by", text)).transpose()?)
            .map(|by| Ranking { by, keep });
        Ok(Hunt {
            best_bases: ranking.take_if(|_| sequence.is_some()),
            best_listings: ranking,
            follow: follow.as_ref().map(|text| compile("--follow", text)).transpose()?,
            known: known.clone(),
            state: state.clone().map(|path| State { path, search: self.search(sequence) }),
            time: *time,
        })
    }

    /// The line by which a state file knows its search.
    fn search(&self, sequence: Option<&Sequence>) -> String {
        let mut decisive = self.hunt.decisive.clone();
        decisive.sort_by_key(|&(place, _)| place);
        let mut options: Vec<String> = decisive.into_iter().map(|(_, option)| option).collect();
        options.extend(self.no_transposing.then(|| "-zT".into()));
        options.extend(self.octdoku.then(|| "-z8".into()));
        if sequence.is_some_and(|sequence| sequence.has_letter(|letters| letters.random)) {
            options.push(format!("-r{} -n{}", self.seed.unwrap_or(0), self.limit));
        }
        options.join(" ")
    }
}

/// Refuses the options of a hunt where they cannot be obeyed.
pub fn check(plan: &Plan) -> Result<(), UsageError> {
    let (hunt, job) = (&plan.hunt, &plan.job);
    let is_generator = matches!(job, Job::Generate(_));
    let reads_stdin = job.reads_input() && plan.names_standard_input();
    let known_from_stdin = hunt.known.iter().filter(|name| *name == "-").count();
    let (option, cause) = if hunt.follow.is_some() && job.sequence().is_none() {
        ("--follow", "it needs -go; -e filters a listing")
    } else if hunt.best_listings.is_some() && !job.lists_puzzles() {
        ("--by", "this job lists no puzzles")
    } else if !hunt.known.is_empty() && !can_pass_over_known(plan) {
        ("--known", "this job does not take puzzles one by one")
    } else if known_from_stdin + usize::from(reads_stdin) > 1 {
        ("--known", "the standard input can be read only once")
    } else if hunt.time.is_some() && !is_generator && !job.lists_puzzles() {
        ("--time", "this job has no result until it is done")
    } else if let Some(cause) = hunt.state.as_ref().and_then(|_| bar_to_resuming(plan)) {
        ("--state", cause)
    } else {
        return Ok(());
    };
    Err(UsageError::of(option, cause))
}

fn can_pass_over_known(plan: &Plan) -> bool {
    match &plan.job {
        Job::Solve | Job::List | Job::CountVerdicts | Job::ListVerdicts | Job::ListSubgridForms => {
            !matches!(plan.input.kind, Kind::Exemplars | Kind::Patterns)
        }
        Job::Generate(generator) => !matches!(generator.product, Product::Grids),
        Job::Pairs(_) | Job::Catalogue(_) => false,
    }
}

/// Why a second run could not put out just what the first has left to do.
fn bar_to_resuming(plan: &Plan) -> Option<&'static str> {
    let (Job::Generate(generator), Some(sequence)) = (&plan.job, plan.job.sequence()) else {
        return Some("it needs -go");
    };
    let minimizes = generator.minimizing.is_some();
    Some(if plan.hunt.state.as_ref()?.path.as_os_str() == "-" {
        "it must be a file"
    } else if sequence.plan_only {
        "the letter n runs no search"
    } else if sequence.has_raw_step() {
        "the letter e and steps that add no clue collect nothing to go on from"
    } else if sequence.has_letter(|letters| letters.one_each)
        && (plan.filter.is_some() || minimizes)
    {
        "under the letter o it cannot go with -e or -m, which would then steer the search"
    } else if minimizes && plan.limit.is_some() {
        "it cannot go with both -m and -n, which could stop in the middle of a find; use --time"
    } else if plan.hook(Hook::Omitted).is_some() {
        "it cannot go with -Fo, as omitted puzzles are not recorded"
    } else if plan.pictures.is_wanted() || plan.needs_anywhere(Needs::SUDZ) {
        "pictures and sudz files cannot be continued; make them from the state file"
    } else {
        return None;
    })
}

//! `-gq` and `-gQ`: whether each puzzle has no, one or several solutions.

use super::run_on_input;
use super::solve::verdicts_of;
use crate::eval::RunCounts;
use crate::input::Series;
use crate::plan::Hook;
use crate::rate::Reporter;
use crate::run::emitter::Emitter;
use crate::run::session::{Session, Worker};
use crate::solver::brute::Verdict;
use crate::support::flow::Flow;

pub struct Verdicts {
    /// A line for each puzzle, and not the three counts at the end.
    pub each: bool,
}

pub fn count(session: &Session) -> Flow {
    run_on_input(session, Verdicts { each: false })?;
    let [none, many, one] = session.counts().verdicts;
    session.emit(|emitter| emitter.write(format!("{none} {many} {one}\n").as_bytes()))
}

impl Worker for Verdicts {
    type Item = Series;

    fn process(&self, series: Series, emitter: &mut Emitter) -> Flow {
        self.process_all(vec![series], emitter)
    }

    fn process_all(&self, batch: Vec<Series>, emitter: &mut Emitter) -> Flow {
        let (verdicts, mut counts) = (verdicts_of(&batch), RunCounts::default());
        for verdict in &verdicts {
            counts.verdicts[kind_and_code(verdict).0] += 1;
        }
        if self.each || emitter.plan.has_hook_for_puzzles() {
            for (entry, verdict) in batch.into_iter().flat_map(Series::into_entries).zip(&verdicts)
            {
                let facts = emitter.facts(entry.puzzle, entry.origin);
                emitter.hook(Hook::Before, &facts)?;
                if self.each {
                    let code = kind_and_code(verdict).1;
                    emitter.write(&[&facts.puzzle.clues().text(b'0'), code.as_bytes()].concat())?;
                } else {
                    emitter.hook(Hook::After, &facts)?;
                }
            }
        }
        emitter.count(counts);
        Ok(())
    }
}

/// Its place among the counts, and the end of its line.
fn kind_and_code(verdict: &Verdict) -> (usize, &'static str) {
    match verdict {
        Verdict::None => (0, " # -2\n"),
        Verdict::Many(_) => (1, " # 0\n"),
        Verdict::One(_) => (2, " # 1\n"),
    }
}

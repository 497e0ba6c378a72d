//! `-gq` and `-gQ`: whether each puzzle has no, one or several solutions.

use super::run_on_input;
use super::solve::verdicts_of;
use crate::eval::Tally;
use crate::input::Entry;
use crate::run::desk::Desk;
use crate::run::ordered::Flow;
use crate::run::plan::Hook;
use crate::run::session::{Mode, Session};
use crate::solver::brute::Verdict;

pub struct Verdicts {
    /// A line for each puzzle, and not the three counts at the end.
    pub each: bool,
}

pub fn count(session: &Session) -> Flow {
    run_on_input(session, Verdicts { each: false })?;
    let [none, many, one] = session.tally().verdicts;
    session.at_desk(|desk| desk.write(format!("{none} {many} {one}\n").as_bytes()))
}

impl Mode for Verdicts {
    type Item = Entry;

    fn process(&self, entry: Entry, desk: &mut Desk) -> Flow {
        self.process_all(vec![entry], desk)
    }

    fn process_all(&self, entries: Vec<Entry>, desk: &mut Desk) -> Flow {
        let (verdicts, mut tally) = (verdicts_of(&entries), Tally::default());
        for (entry, verdict) in entries.into_iter().zip(verdicts) {
            let (kind, code) = match verdict {
                Verdict::None => (0, " # -2\n"),
                Verdict::Many(_) => (1, " # 0\n"),
                Verdict::One(_) => (2, " # 1\n"),
            };
            tally.verdicts[kind] += 1;
            let facts = desk.facts(entry.puzzle, entry.origin);
            desk.hook(Hook::Before, &facts)?;
            if self.each {
                desk.write(&[&facts.puzzle.clues().text(b'0'), code.as_bytes()].concat())?;
            } else {
                desk.hook(Hook::After, &facts)?;
            }
        }
        desk.count(tally);
        Ok(())
    }
}

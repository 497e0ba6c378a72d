//! Walks a sequence: which step runs when, on which bases, and whether its finds are shown.

use std::fmt;
use std::ops::{ControlFlow, Range};

use super::sequence::{Item, Repeat, Sequence, Step};

/// The rounds that a plan prints of a group that has no end of its own.
const PLANNED_ROUNDS: u64 = 82;

/// One execution of a step.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub step: &'a Step,
    pub shown: bool,
    /// Its bases are the whole collection, not just what the step before appended.
    pub takes_all: bool,
    /// The index of its step in the sequence.
    pub(super) index: usize,
    /// The clue count that the first input's descendants have after it.
    pub(super) clues: i64,
    round: Option<Round<'a>>,
}

/// A round of the innermost repeated group.
#[derive(Clone, Copy)]
struct Round<'a> {
    number: u64,
    steps: &'a Range<usize>,
    repeat: Repeat,
}

/// Runs a stage, and says whether it has left anything for another round to do.
type Run<'a, B> = &'a mut dyn FnMut(Stage<'_>) -> ControlFlow<B, bool>;

struct Walk<'a, B> {
    steps: &'a [Step],
    first_shown: usize,
    most_rounds: u64,
    /// The clue count that the first input's descendants have by now.
    clues: i64,
    takes_all: bool,
    run: Run<'a, B>,
}

impl Sequence {
    /// Runs each stage; `clues` is the count of the first input.
    pub(super) fn walk<B>(&self, clues: usize, run: Run<'_, B>) -> ControlFlow<B> {
        let first_shown = self.steps.iter().rposition(Step::changes_count).unwrap_or(0);
        let most_rounds = if self.plan_only { PLANNED_ROUNDS } else { u64::MAX };
        let (steps, clues) = (&self.steps[..], clues as i64);
        let mut walk = Walk { steps, first_shown, most_rounds, clues, takes_all: false, run };
        walk.items(&self.items, None, true).map_continue(drop)
    }

    /// Visits the stages that would run if every one appended something.
    pub fn plan<B>(
        &self,
        clues: usize,
        mut visit: impl FnMut(Stage<'_>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.walk(clues, &mut |stage| visit(stage).map_continue(|()| true))
    }
}

impl Step {
    pub(super) fn changes_count(&self) -> bool {
        self.off != self.on
    }
}

impl<B> Walk<'_, B> {
    fn items(&mut self, items: &[Item], round: Option<Round>, shown: bool) -> ControlFlow<B, bool> {
        let mut appended = false;
        for item in items {
            appended |= match *item {
                Item::Step(index) => {
                    let step = &self.steps[index];
                    self.clues += step.on as i64 - step.off as i64;
                    let takes_all = std::mem::take(&mut self.takes_all);
                    let shown = shown && index >= self.first_shown;
                    (self.run)(Stage { step, shown, takes_all, index, clues: self.clues, round })?
                }
                Item::Group { ref items, ref steps, repeat } => {
                    self.group(items, Round { number: 0, steps, repeat }, shown)?
                }
            };
        }
        ControlFlow::Continue(appended)
    }

    fn group(&mut self, items: &[Item], mut round: Round, shown: bool) -> ControlFlow<B, bool> {
        let steps = &self.steps[round.steps.clone()];
        let shows_every_round = !steps.iter().any(Step::changes_count);
        let mut appended = false;
        while !self.is_over(round, self.clues) {
            round.number += 1;
            let is_last = self.is_over(round, self.clues + self.change(items, self.clues));
            if !self.items(items, Some(round), shown && (shows_every_round || is_last))? {
                break;
            }
            appended = true;
        }
        self.takes_all |= round.number > 0 && !steps.last().is_some_and(Step::changes_count);
        ControlFlow::Continue(appended)
    }

    fn is_over(&self, round: Round, clues: i64) -> bool {
        match round.repeat {
            Repeat::Times(times) => round.number >= times,
            Repeat::Closure => round.number >= self.most_rounds,
            Repeat::DownTo(least) => {
                clues <= least.min(81) as i64 || round.number >= self.most_rounds
            }
        }
    }

    /// By how much `items` change a count of `clues`, if no group of theirs ends early.
    fn change(&self, items: &[Item], clues: i64) -> i64 {
        items.iter().fold(0, |change, item| match *item {
            Item::Step(index) => {
                change + self.steps[index].on as i64 - self.steps[index].off as i64
            }
            Item::Group { ref items, repeat, .. } => {
                let each = self.change(items, clues + change);
                let rounds = match repeat {
                    Repeat::Times(times) => times.min(81) as i64,
                    Repeat::DownTo(least) if each < 0 => {
                        ((clues + change - least.min(81) as i64).max(0) - each - 1) / -each
                    }
                    _ => 1,
                };
                (change + each * rounds).clamp(-81, 81)
            }
        })
    }
}

/// The line of the plan.
impl fmt::Display for Stage<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Step { off, on, letters } = *self.step;
        let by_clues = |round: &Round| matches!(round.repeat, Repeat::DownTo(_));
        let number = self.round.filter(|round| !by_clues(round)).map_or(1, |round| round.number);
        let ended = self.round.filter(|round| round.steps.end == self.index + 1);
        let back_to = ended.map_or(0, |round| round.steps.start + 1);
        write!(f, "offon {}/{number} {:3} {on:2} {back_to:2} ", self.index + 1, -(off as i64))?;
        let words = [
            ("CLASSIFY", letters.classify),
            ("CLUES", ended.as_ref().is_some_and(by_clues)),
            ("DELTA", off != on && on > 0),
            ("DISPLAY", self.shown),
            ("EVERY", letters.every),
            ("IMPLICIT", letters.implicit),
            ("MEMBER", self.round.is_some() && ended.is_none()),
        ];
        words.iter().filter(|(_, holds)| *holds).try_for_each(|(word, _)| write!(f, " {word}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each stage as its position, with `+` if it is shown and `*` if it takes the collection.
    fn stages(text: &str, clues: usize, appends: impl Fn(usize) -> bool) -> String {
        let mut stages = Vec::new();
        let _ = Sequence::parse(text.as_bytes()).unwrap().walk::<()>(clues, &mut |stage| {
            let marks =
                [["", "+"][usize::from(stage.shown)], ["", "*"][usize::from(stage.takes_all)]];
            stages.push(format!("{}{}", stage.index + 1, marks.concat()));
            ControlFlow::Continue(appends(stages.len()))
        });
        stages.join(" ")
    }

    #[test]
    fn only_the_last_change_of_count_and_what_follows_is_shown() {
        assert_eq!(stages("{1}x2{-2+1}{1}", 24, |_| true), "1 1 2+* 3+");
        assert_eq!(stages("{-2+1}:21{1}", 24, |_| true), "1 1 1+ 2+");
        assert_eq!(stages("{-2+1}:24{1}", 24, |_| true), "2+");
        assert_eq!(stages("{{1}x2{-2+1}}x2", 24, |_| true), "1 1 2* 1 1 2+*");
        assert_eq!(stages("{{-2+1}x2}:21", 24, |_| true), "1 1 1 1+");
    }

    #[test]
    fn a_round_without_a_find_ends_its_group_only() {
        assert_eq!(stages("{1}*{-2+1}", 24, |stage| stage < 3), "1 1 1 2+*");
        assert_eq!(stages("{1}*", 24, |stage| stage < 100).split(' ').count(), 100);
    }
}

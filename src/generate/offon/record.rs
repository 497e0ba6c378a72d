//! The lines of a state file after its heading. This is a stored format: `docs/state-file.md`
//! describes it, and a line that a release has written must keep its meaning.

use std::io::Write;

use super::find::Assessment;
use super::member::Score;
use crate::grid::Grid;
use crate::support::printf::Layout;

/// A task of a search, from which the search can go on. Later tasks compare as greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Checkpoint {
    /// The executions of a step that come before this one.
    pub(super) stage: usize,
    /// The index of the task's base among those of the stage.
    pub(super) base: usize,
    /// Its index among the tasks of that base.
    pub(super) task: u64,
}

/// Something that a search has done. The records of a search, in order, give its whole state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Record {
    Input {
        clues: Grid,
        score: Option<Score>,
    },
    Find {
        clues: Grid,
        at: Checkpoint,
        assessment: Assessment,
    },
    InputAgain {
        input: usize,
        at: Checkpoint,
        is_last: bool,
    },
    /// Nothing more was found before this task.
    Reached(Checkpoint),
    End,
}

impl Record {
    pub(super) fn checkpoint(&self) -> Option<Checkpoint> {
        match *self {
            Record::Input { .. } | Record::End => None,
            Record::Find { at, .. } | Record::InputAgain { at, .. } | Record::Reached(at) => {
                Some(at)
            }
        }
    }

    /// Appends its line. All numbers count from 1 there.
    pub fn write(&self, line: &mut Vec<u8>) {
        if let Record::Input { clues, .. } | Record::Find { clues, .. } = self {
            line.extend(clues.text(b'.'));
            line.push(b' ');
        }
        let (word, assessment) = match *self {
            Record::Input { score, .. } => ("# input", Assessment { score, ..Assessment::PLAIN }),
            Record::Find { assessment, .. } => ("# find", assessment),
            Record::InputAgain { is_last, .. } => {
                ("# again", Assessment { is_last, ..Assessment::PLAIN })
            }
            Record::Reached(_) => ("# reached", Assessment::PLAIN),
            Record::End => ("# end", Assessment::PLAIN),
        };
        line.extend(word.as_bytes());
        if let Some(Checkpoint { stage, base, task }) = self.checkpoint() {
            // Nearly every line has these, and `write!` is several times slower.
            for (before, index) in [(b' ', stage as u64), (b'.', base as u64), (b'.', task)] {
                line.push(before);
                Layout::default().number(index as i64 + 1, line);
            }
        }
        if let Record::InputAgain { input, .. } = self {
            write!(line, " input={}", input + 1).ok();
        }
        if let Some(Score(score)) = assessment.score {
            write!(line, " score={score}").ok();
        }
        line.extend(if assessment.is_followed { "" } else { " unfollowed" }.as_bytes());
        line.extend(if assessment.is_last { " last\n" } else { "\n" }.as_bytes());
    }

    pub(super) fn parse(line: &[u8]) -> Option<Record> {
        let (puzzle, comment) = str::from_utf8(line).ok()?.split_once("# ")?;
        let mut words = Words(comment.split_ascii_whitespace().peekable());
        let record = match (words.0.next()?, puzzle) {
            ("input", _) => Record::Input { clues: clues(puzzle)?, score: words.score()? },
            ("find", _) => Record::Find {
                clues: clues(puzzle)?,
                at: words.checkpoint()?,
                assessment: Assessment {
                    score: words.score()?,
                    is_followed: !words.flag("unfollowed"),
                    is_last: words.flag("last"),
                },
            },
            ("again", "") => Record::InputAgain {
                at: words.checkpoint()?,
                input: index(words.value("input=")?)?,
                is_last: words.flag("last"),
            },
            ("reached", "") => Record::Reached(words.checkpoint()?),
            ("end", "") => Record::End,
            _ => return None,
        };
        words.0.next().is_none().then_some(record)
    }
}

fn clues(text: &str) -> Option<Grid> {
    let mut values: [u8; 81] = text.strip_suffix(' ')?.as_bytes().try_into().ok()?;
    for value in &mut values {
        *value = match *value {
            b'.' => 0,
            digit @ b'1'..=b'9' => digit - b'0',
            _ => return None,
        };
    }
    Some(Grid(values)).filter(|clues| clues.clash().is_none())
}

fn index(ordinal: &str) -> Option<usize> {
    ordinal.parse::<usize>().ok()?.checked_sub(1)
}

/// The words of a line that are yet to be read.
struct Words<'a>(std::iter::Peekable<std::str::SplitAsciiWhitespace<'a>>);

impl<'a> Words<'a> {
    fn flag(&mut self, name: &str) -> bool {
        self.0.next_if_eq(&name).is_some()
    }

    fn value(&mut self, name: &str) -> Option<&'a str> {
        self.0.next_if(|word| word.starts_with(name))?.strip_prefix(name)
    }

    /// `None` if there is one and it is no number.
    fn score(&mut self) -> Option<Option<Score>> {
        let Some(text) = self.value("score=") else { return Some(None) };
        text.parse().ok().filter(|score: &f64| score.is_finite()).map(|score| Some(Score(score)))
    }

    fn checkpoint(&mut self) -> Option<Checkpoint> {
        let (stage, rest) = self.0.next()?.split_once('.')?;
        let (base, task) = rest.split_once('.')?;
        Some(Checkpoint { stage: index(stage)?, base: index(base)?, task: index(task)? as u64 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::samples::EASY;

    fn parse(line: &str) -> Option<Record> {
        Record::parse(line.replace('P', EASY).as_bytes())
    }

    #[test]
    fn each_kind_of_line_is_written_as_it_was_read() {
        let lines = [
            "P # input",
            "P # input score=-3",
            "P # find 1.2.3",
            "P # find 10.1.99999 score=10.5 last",
            "P # find 1.1.1 unfollowed last",
            "# again 2.3.4 input=5 last",
            "# reached 1.1.257",
            "# end",
        ];
        for line in lines {
            let mut written = Vec::new();
            parse(line).unwrap().write(&mut written);
            assert_eq!(String::from_utf8(written).unwrap(), line.replace('P', EASY) + "\n");
        }
    }

    #[test]
    fn damaged_lines_are_refused() {
        let clashing = format!("2{} # input", &EASY[1..]);
        let lines = [
            "",
            "P",
            "P1 # input",
            "# input",
            "P # end",
            "P # find",
            "P # find 0.1.1",
            "P # find 1.1",
            "P # find 1.1.1 score=NaN",
            "P # find 1.1.1 last unfollowed",
            "P # find 1.1P # find 1.1.2",
            "# again 1.1.1",
            &clashing,
        ];
        lines.iter().for_each(|line| assert_eq!(parse(line), None, "{line}"));
    }
}

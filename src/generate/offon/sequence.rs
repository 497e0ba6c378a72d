//! The language of `-go`: steps that take clues off and put clues on, in repeated groups.

use std::ops::Range;

/// Deeper braces are refused, so that walking the groups cannot overflow the stack.
const DEEPEST: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SequenceError {
    #[error("unknown letter '{0}'")]
    Letter(char),
    #[error("'{0}' needs a number of clues, from 0 to 81")]
    Clues(char),
    #[error("'@' takes a cell from 1 to 81")]
    Cell,
    #[error("'}}' has no '{{'")]
    Unbalanced,
    #[error("groups are nested too deeply")]
    Depth,
    #[error("'{0}' must follow a step or a group")]
    Suffix(char),
    #[error("a step that only removes clues must be the only step")]
    RemovalOnly,
}

/// The option letters as they stand for one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Letters {
    /// `a`: a bare `@` starts after the last clue.
    pub after_last: bool,
    /// `c`: print the `-Fc` format.
    pub classify: bool,
    /// `e`: list every puzzle, unchecked.
    pub every: bool,
    /// `i`: add clues that singles imply, too.
    pub implicit: bool,
    /// `o`: one listing for each input.
    pub one_each: bool,
    /// `p`: add only where the base has a clue.
    pub pattern: bool,
    /// `r`: random trials.
    pub random: bool,
    pub tail: Option<Tail>,
}

/// `@`: the last cells of the base are cleared, and clues go only there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tail {
    FromCell(usize),
    LastClues,
}

/// Takes `off` clues off each of its bases and puts `on` clues on, in every way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub off: usize,
    pub on: usize,
    pub letters: Letters,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Repeat {
    Times(u64),
    /// Until a round finds nothing new.
    Closure,
    /// While the puzzles have more clues than this.
    DownTo(u64),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Item {
    Step(usize),
    Group { items: Vec<Item>, steps: Range<usize>, repeat: Repeat },
}

/// The parsed text of `-go`. It holds the steps as they are written, and the tree of groups that
/// says how often each runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sequence {
    pub(super) steps: Vec<Step>,
    pub(super) items: Vec<Item>,
    /// `n`: print the plan instead of searching.
    pub plan_only: bool,
}

impl Sequence {
    pub fn parse(text: &[u8]) -> Result<Sequence, SequenceError> {
        let mut parser = Parser { text, ..Parser::default() };
        while let Some(&byte) = parser.text.first() {
            parser.token(byte)?;
        }
        parser.finish()
    }

    /// Whether any step has the letter that `is_set` looks for.
    pub fn has_letter(&self, is_set: impl Fn(Letters) -> bool) -> bool {
        self.steps.iter().any(|step| is_set(step.letters))
    }

    /// Whether a step has the letter `c`.
    pub fn classifies(&self) -> bool {
        self.has_letter(|letters| letters.classify)
    }

    /// Whether a step lists puzzles without collecting them.
    pub fn has_raw_step(&self) -> bool {
        self.steps.iter().any(Step::is_raw)
    }

    /// Whether it is one step that runs once, so that no find becomes a base.
    pub fn is_single_step(&self) -> bool {
        matches!(self.items[..], [Item::Step(_)])
    }
}

#[derive(Default)]
struct Parser<'a> {
    text: &'a [u8],
    steps: Vec<Step>,
    items: Vec<Item>,
    /// For each open brace, the number of items and of steps before it.
    braces: Vec<(usize, usize)>,
    /// Those two numbers for the step or group that a suffix would repeat.
    latest: Option<(usize, usize)>,
    letters: Letters,
    /// The text of the last step goes on, so letters still count for it.
    in_step: bool,
    /// The last step has its `-M` but no `+N` yet.
    awaits_on: bool,
    plan_only: bool,
}

impl Parser<'_> {
    fn token(&mut self, byte: u8) -> Result<(), SequenceError> {
        if byte.is_ascii_digit() {
            let clues = self.clues(byte)?;
            self.begin_step(clues, clues, true);
            return Ok(());
        }
        // Quirk: braces do not come between the halves of a step, so `{-1}{+1}` is `{-1+1}`.
        if let Some(rest) = self.text.strip_prefix(b"}{")
            && rest.starts_with(b"+")
            && self.steps.last().is_some_and(|step| self.awaits_on && step.on == 0)
        {
            self.text = rest;
            return Ok(());
        }
        self.text = &self.text[1..];
        match byte {
            b'-' => self.clues(byte).map(|off| self.begin_step(off, 0, true))?,
            b'+' => self.clues(byte).map(|on| self.add_on(on))?,
            b'{' if self.braces.len() == DEEPEST => return Err(SequenceError::Depth),
            b'{' => {
                self.braces.push((self.items.len(), self.steps.len()));
                (self.latest, self.in_step, self.awaits_on) = (None, false, false);
            }
            b'}' => {
                self.latest = Some(self.braces.pop().ok_or(SequenceError::Unbalanced)?);
                self.awaits_on = false;
            }
            b'x' | b'X' | b':' | b'*' | b'!' => self.suffix(byte)?,
            b'.' | b',' | b'/' | b' ' => {}
            _ => self.letter(byte)?,
        }
        Ok(())
    }

    fn number(&mut self) -> Option<u64> {
        let length = self.text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let digits = self.text.split_off(..length)?.iter().map(|byte| u64::from(byte - b'0'));
        digits.reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))
    }

    fn clues(&mut self, sign: u8) -> Result<usize, SequenceError> {
        let sign = if sign == b'+' { '+' } else { '-' };
        let clues = self.number().filter(|&clues| clues <= 81);
        clues.map(|clues| clues as usize).ok_or(SequenceError::Clues(sign))
    }

    fn begin_step(&mut self, off: usize, on: usize, awaits_on: bool) {
        self.latest = Some((self.items.len(), self.steps.len()));
        self.items.push(Item::Step(self.steps.len()));
        self.steps.push(Step { off, on, letters: self.letters });
        (self.in_step, self.awaits_on) = (true, awaits_on);
    }

    fn add_on(&mut self, on: usize) {
        match self.steps.last_mut() {
            Some(step) if self.awaits_on => (step.on, self.awaits_on) = (on, false),
            _ => self.begin_step(0, on, false),
        }
    }

    fn suffix(&mut self, byte: u8) -> Result<(), SequenceError> {
        let repeat = match byte {
            b':' => Repeat::DownTo(self.number().unwrap_or(0)),
            b'x' | b'X' => Repeat::Times(self.number().unwrap_or(0)),
            _ => Repeat::Closure,
        };
        let repeated = self.latest.take().filter(|&(_, step)| step < self.steps.len());
        let (first_item, first_step) = repeated.ok_or(SequenceError::Suffix(byte.into()))?;
        self.awaits_on = false;
        if !matches!(repeat, Repeat::Times(0 | 1)) {
            let items = self.items.split_off(first_item);
            self.items.push(Item::Group { items, steps: first_step..self.steps.len(), repeat });
        }
        Ok(())
    }

    fn letter(&mut self, byte: u8) -> Result<(), SequenceError> {
        match byte {
            b'a' => self.letters.after_last ^= true,
            b'c' => self.letters.classify ^= true,
            b'e' => self.letters.every ^= true,
            b'i' => self.letters.implicit ^= true,
            b'o' => self.letters.one_each ^= true,
            b'p' => self.letters.pattern ^= true,
            b'r' => self.letters.random ^= true,
            b'n' => self.plan_only = true,
            b'm' => {}
            b'@' => {
                self.letters.tail = match self.number() {
                    None => self.letters.tail.xor(Some(Tail::LastClues)).map(|_| Tail::LastClues),
                    Some(cell @ 1..=81) => Some(Tail::FromCell(cell as usize - 1)),
                    Some(_) => return Err(SequenceError::Cell),
                }
            }
            _ => return Err(SequenceError::Letter(byte.into())),
        }
        if let Some(step) = self.steps.last_mut().filter(|_| self.in_step) {
            step.letters = self.letters;
        }
        Ok(())
    }

    /// Braces that are still open close here.
    fn finish(mut self) -> Result<Sequence, SequenceError> {
        if self.steps.is_empty() {
            self.begin_step(1, 1, false);
        }
        if self.steps.iter().any(|step| step.on == 0) {
            if self.steps.len() > 1 {
                return Err(SequenceError::RemovalOnly);
            }
            // It appends nothing, so there is nothing to repeat.
            self.items = vec![Item::Step(0)];
        }
        Ok(Sequence { steps: self.steps, items: self.items, plan_only: self.plan_only })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Sequence, SequenceError> {
        Sequence::parse(text.as_bytes())
    }

    #[test]
    fn spellings_of_one_step_agree() {
        for text in ["", "1", "{1}", "-1+1", "{1+1}", "{-1}{+1}", "{-1+1}x1", "c{-1+1}c", "-1,+1"] {
            assert_eq!(parse(text), parse("{-1+1}"), "{text}");
        }
        for text in ["{-1+1c}", "{-1+1}c", "-1c+1"] {
            assert_eq!(parse(text), parse("c{-1+1}"), "{text}");
        }
    }

    #[test]
    fn letters_count_until_the_next_step_begins() {
        let classified = |text| {
            parse(text).unwrap().steps.iter().map(|step| step.letters.classify).collect::<Vec<_>>()
        };
        assert_eq!(classified("c{-1+1}c{-2+2}"), [false, false]);
        assert_eq!(classified("c{-1+1}{c-2+2}"), [true, false]);
    }

    #[test]
    fn faults_are_named() {
        assert_eq!(parse("-1+1}"), Err(SequenceError::Unbalanced));
        assert_eq!(parse("{-1+1}z"), Err(SequenceError::Letter('z')));
        assert_eq!(parse("{-1+1}{-1}"), Err(SequenceError::RemovalOnly));
        assert_eq!(parse("{-1+}"), Err(SequenceError::Clues('+')));
        assert_eq!(parse("{}x2"), Err(SequenceError::Suffix('x')));
        assert_eq!(parse("+1@82"), Err(SequenceError::Cell));
        assert_eq!(parse(&"{".repeat(100)), Err(SequenceError::Depth));
    }
}

//! `%q`: which constraints solved a puzzle, and how often.

use super::directive::Value;
use super::{Evaluated, Evaluator};
use crate::lang::Counter;
use crate::lang::field::{Constraints, Notable};
use crate::solver::gsf::Record;
use crate::support::printf::{Layout, push_number};

const CONSTRAINTS: &[u8] = b"FNBTHWXYKOZPQG";
/// What stands for the group of a guess.
const GUESS_GROUP: i64 = 99;

impl<'a> Evaluator<'a> {
    pub(super) fn constraints(
        &mut self,
        form: &Constraints,
        layout: &mut Layout,
    ) -> Evaluated<Value> {
        let (facts, order) = (self.facts, &self.facts.method.order);
        Ok(match form {
            Constraints::IfValid(inner) => {
                self.if_valid(|valid| valid.constraints(inner, layout))?
            }
            Constraints::Letters => {
                self.push_used_letters();
                Value::Text
            }
            Constraints::LettersWithSizes(separator) => self.letters_with_sizes(*separator),
            Constraints::Counters(letters, separator) => {
                self.counts(letters, *separator, layout)?
            }
            Constraints::Order => self.text(&self.context.first_pass),
            Constraints::Groups => self.text(order.entries_text()),
            Constraints::LastGroup => Value::Number(order.last_group().into()),
            Constraints::MoveName(notable) => match self.notable_move(*notable) {
                Some(record) => self.text(constraint_name(record)),
                None => self.text(if self.has_guessed() { "G" } else { "-" }),
            },
            Constraints::MoveGroup(notable) => Value::Number(match self.notable_move(*notable) {
                Some(record) => record.group.into(),
                None if self.has_guessed() => GUESS_GROUP,
                None => 0,
            }),
            Constraints::MinimalityLetter => self.text(["", "m", "M"][facts.minimality() as usize]),
            Constraints::MinimalityWords => {
                self.text(["", "minimal", "symmetric minimal"][facts.minimality() as usize])
            }
            Constraints::SymmetryName => self.text(facts.symmetry().name()),
            Constraints::SymmetryNumeral => self.text(facts.symmetry().numeral()),
            Constraints::SymmetryDescription => self.text(facts.symmetry().description()),
        })
    }

    fn has_guessed(&self) -> bool {
        self.counter(Counter::GUESSES) != 0
    }

    /// Appends the letter of each constraint that has made a move.
    pub(super) fn push_used_letters(&mut self) {
        for &letter in CONSTRAINTS {
            // Quirk: G goes by the depth, so it is missing while the search is under way.
            let counter = if letter == b'G' { Counter::GUESS_DEPTH } else { Counter::of(letter) };
            if self.counter(counter) != 0 {
                self.output.text.push(letter);
            }
        }
    }

    fn letters_with_sizes(&mut self, separator: Option<u8>) -> Value {
        let start = self.output.text.len();
        for &letter in CONSTRAINTS {
            if self.counter(Counter::of(letter)) == 0 {
                continue;
            }
            self.start_item(start, separator, letter);
            for size in (2..=9).filter(|_| b"BTHWZ".contains(&letter)) {
                if self.counter(Counter::new(letter, size)) > 0 {
                    self.output.text.push(b'0' + size);
                }
            }
        }
        Value::Text
    }

    /// Starts an item of the list that begins at `start`.
    fn start_item(&mut self, start: usize, separator: Option<u8>, letter: u8) {
        if self.output.text.len() > start {
            self.output.text.extend(separator);
        }
        self.output.text.push(letter);
    }

    /// An item with its counters for each of `letters` that has any.
    fn counts(
        &mut self,
        letters: &[u8],
        separator: Option<u8>,
        layout: &mut Layout,
    ) -> Evaluated<Value> {
        let (facts, start) = (self.facts, self.output.text.len());
        let mut last_shown = None;
        for &letter in letters {
            let count = self.counter_or_rating(Counter::of(letter))?;
            if count == 0 || (letter == b'V' && count == 1) {
                continue;
            }
            self.start_item(start, separator, letter);
            let out = &mut self.output.text;
            push_number(count, out);
            match letter {
                b'C' => out.extend(["", ".m", ".M"][facts.minimality() as usize].bytes()),
                b'S' => out.extend(".".bytes().chain(facts.symmetry().name().bytes())),
                b'V' => {}
                _ => {
                    let nth = |index| self.counter(Counter::new(letter, index));
                    let last = (2..=9).rfind(|&index| nth(index) != 0).unwrap_or(1);
                    for index in 1..=last {
                        self.output.text.push(b'.');
                        push_number(
                            self.counter(Counter::new(letter, index)),
                            &mut self.output.text,
                        );
                    }
                    last_shown = Some(usize::from(last));
                }
            }
        }
        // Quirk: the width is multiplied by the index of the last counter shown, less 2.
        if let Some(last) = last_shown {
            layout.left = last == 1;
            layout.width *= last.abs_diff(2).max(1);
        }
        Ok(Value::Text)
    }

    /// The batches of moves made before the first guess.
    pub(super) fn log(&self) -> &'a [Record] {
        self.facts.history().map_or(&[], |outcome| &outcome.log)
    }

    /// `None` if there is no such move, or if it is a guess.
    fn notable_move(&self, notable: Notable) -> Option<&'a Record> {
        let log = self.log();
        let among = match notable {
            Notable::First => &log[..log.len().min(1)],
            Notable::Hardest if self.has_guessed() => &[],
            Notable::Hardest => log,
            Notable::HardestToFirstPlacement => {
                &log[..log.iter().position(|record| record.placed).map_or(0, |first| first + 1)]
            }
        };
        among.iter().rev().max_by_key(|record| record.group)
    }
}

/// The letter, with the size if that is above 1.
pub(super) fn constraint_name(record: &Record) -> String {
    let letter = char::from(record.letter);
    if record.size > 1 { format!("{letter}{}", record.size) } else { letter.into() }
}

//! `%q`: which constraints solved a puzzle, and how often.

use super::directive::Value;
use super::{Evaluated, Evaluator};
use crate::facts::Facts;
use crate::lang::Directive;
use crate::solver::gsf::Record;
use crate::support::printf::{Field, push_number};

const CONSTRAINTS: &[u8] = b"FNBTHWXYKOZPQG";
const COUNTED: &[u8] = b"CSFNBTHWXYKOZPQGMV";
/// What stands for the group of a guess.
const GUESS_GROUP: i64 = 99;

impl<'a> Evaluator<'a> {
    pub(super) fn constraints(
        &mut self,
        directive: &Directive,
        field: &mut Field,
    ) -> Evaluated<Value> {
        let ([modifier, separator, _], facts) = (directive.modifiers, self.facts);
        if let Some(letters) = &directive.argument {
            return self.if_valid(|valid| valid.counts(letters, separator, field));
        }
        let (order, first_pass) = (&facts.method.order, &self.context.first_pass);
        Ok(match modifier {
            b'c' => self.if_valid(|valid| valid.counts(COUNTED, separator, field))?,
            b'C' => self.counts(COUNTED, separator, field)?,
            b'o' => self.letters_with_sizes(separator),
            b'q' => self.if_valid(|valid| Ok(valid.text(first_pass)))?,
            b'Q' => self.text(first_pass),
            b'i' => self.text(order.entries_text()),
            b'I' => Value::Number(order.last_group().into()),
            b'd' | b'D' | b'h' | b'H' | b'p' | b'P' => self.notable_move(modifier),
            b'm' => self.text(["", "m", "M"][facts.minimality() as usize]),
            b'M' => self.text(["", "minimal", "symmetric minimal"][facts.minimality() as usize]),
            b's' => self.text(facts.symmetry().name()),
            b't' => self.text(facts.symmetry().numeral()),
            b'S' => self.text(facts.symmetry().description()),
            b'A'..=b'Z' => self.letters(),
            _ => self.if_valid(|valid| Ok(valid.letters()))?,
        })
    }

    fn letters(&mut self) -> Value {
        self.output.text.extend(used_letters(self.facts));
        Value::Text
    }

    fn letters_with_sizes(&mut self, separator: u8) -> Value {
        let (facts, start) = (self.facts, self.output.text.len());
        for &letter in CONSTRAINTS.iter().filter(|&&letter| facts.used(letter)) {
            self.start_item(start, separator, letter);
            let sizes = (2..=9)
                .filter(|&size| b"BTHWZ".contains(&letter) && facts.counter(letter, size) > 0);
            self.output.text.extend(sizes.map(|size| b'0' + size));
        }
        Value::Text
    }

    /// Starts an item of the list that begins at `start`.
    fn start_item(&mut self, start: usize, separator: u8, letter: u8) {
        if separator != 0 && self.output.text.len() > start {
            self.output.text.push(separator);
        }
        self.output.text.push(letter);
    }

    /// An item with its counters for each of `letters` that has any.
    fn counts(&mut self, letters: &[u8], separator: u8, field: &mut Field) -> Evaluated<Value> {
        let (facts, start) = (self.facts, self.output.text.len());
        let mut last_shown = None;
        for &letter in letters.iter().filter(|letter| letter.is_ascii_uppercase()) {
            let count = self.counter(letter, 0)?;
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
                    let last =
                        (2..=9).rfind(|&index| facts.counter(letter, index) != 0).unwrap_or(1);
                    for index in 1..=last {
                        out.push(b'.');
                        push_number(facts.counter(letter, index), out);
                    }
                    last_shown = Some(usize::from(last));
                }
            }
        }
        // Quirk: the width is multiplied by the index of the last counter shown, less 2.
        if let Some(last) = last_shown {
            field.left = last == 1;
            field.width *= last.abs_diff(2).max(1);
        }
        Ok(Value::Text)
    }

    /// The batches of moves made before the first guess.
    pub(super) fn log(&self) -> &'a [Record] {
        self.facts.history().map_or(&[], |outcome| &outcome.log)
    }

    /// The first move (`d`), the hardest (`h`), or the hardest up to the first placement (`p`).
    fn notable_move(&mut self, modifier: u8) -> Value {
        let (log, guessed) = (self.log(), self.facts.used(b'G'));
        let among = match modifier.to_ascii_lowercase() {
            b'd' => &log[..log.len().min(1)],
            b'h' if guessed => &[],
            b'h' => log,
            _ => &log[..log.iter().position(|record| record.placed).map_or(0, |first| first + 1)],
        };
        match (among.iter().rev().max_by_key(|record| record.group), modifier.is_ascii_uppercase())
        {
            (Some(record), true) => Value::Number(record.group.into()),
            (Some(record), false) => self.text(constraint_name(record)),
            (None, true) => Value::Number(if guessed { GUESS_GROUP } else { 0 }),
            (None, false) => self.text(if guessed { "G" } else { "-" }),
        }
    }
}

/// Quirk: G goes by the depth, so it is missing while the search is under way.
pub(super) fn used_letters(facts: &Facts) -> impl Iterator<Item = u8> {
    CONSTRAINTS
        .iter()
        .copied()
        .filter(|&letter| facts.counter(letter, if letter == b'G' { 2 } else { 0 }) != 0)
}

/// The letter, with the size if that is above 1.
pub(super) fn constraint_name(record: &Record) -> String {
    let letter = char::from(record.letter);
    if record.size > 1 { format!("{letter}{}", record.size) } else { letter.into() }
}

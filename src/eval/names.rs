//! Directives about the run and a puzzle's place in it: counts, names, fields and times.

use std::borrow::Cow;

use chrono::format::StrftimeItems;

use super::directive::Value;
use super::{Aside, Evaluator};
use crate::canon;
use crate::facts::Stamp;
use crate::lang::Directive;
use crate::render::duration_text;
use crate::support::clock;

impl<'a> Evaluator<'a> {
    pub(super) fn name_directive(&mut self, directive: &Directive) -> Value {
        let (facts, context) = (self.facts, self.context);
        match (directive.letter, directive.modifiers[0]) {
            (b'n', modifier) => self.count(modifier),
            (b'f', modifier) if let Some(name) = &directive.argument => self.fields(name, modifier),
            (b'f', b'p') => self.text(facts.origin.path()),
            (b'f', _) => self.text(facts.origin.name()),
            (b'i', b'C') => self.text(if context.similarity { "similarity" } else { "distance" }),
            (b'i', _) => self.text(facts.id.as_deref().unwrap_or(facts.origin.id())),
            (b'I', 0) => self.text("sudoku"),
            (b'I', b'I') => self
                .text(facts.origin.field_names().join(&facts.origin.separator().unwrap_or(b' '))),
            (b'I', separator) => self.text(facts.origin.field_names().join(&separator)),
            (b'Q', b's') => self.text(&context.solving_orders),
            (b'Q', b'm') => self.text(&context.backdoor_order),
            (b'Q', _) => self.text(facts.method.order.quick_text()),
            (b't', modifier) => self.time(modifier),
            (b'T', _) => self.date(directive.argument.as_ref().unwrap_or(&context.time_format)),
            (_, modifier) => self.dictionary(modifier),
        }
    }

    fn count(&self, modifier: u8) -> Value {
        let (facts, tally) = (self.facts, &self.ledger.tally);
        let modifier = if modifier == 0 { b'v' } else { modifier };
        let stamp = facts.stamps.iter().rfind(|stamp| stamp.0 == modifier).map(|stamp| stamp.1);
        let sudz = facts.origin.sudz().filter(|_| !facts.has_totals()).unwrap_or_default();
        Value::Number(match (stamp, modifier) {
            (Some(Stamp::Value(value)), _) => return Value::Number(value),
            (Some(Stamp::Empty), _) => return Value::Text,
            (Some(Stamp::ListedSinceBase), _) | (_, b'r') => {
                tally.listed.wrapping_sub(self.ledger.base)
            }
            (_, b'R') => self.ledger.base.wrapping_add(1),
            (_, b'a') => tally.listed,
            (_, b'i') => facts.origin.ordinal(),
            (_, b'p') => facts.origin.ordinal_in_file(),
            (_, b'o') => facts.origin.ordinal_in_id(),
            (_, b'l') => {
                return facts.origin.line().map_or(Value::Text, |line| Value::Number(line as i64));
            }
            (_, b'm') => facts.solutions,
            (_, b'n') => tally.nodes,
            (_, b's') => tally.searches,
            (_, b'u') => tally.lookups,
            (_, b'A') => sudz.automorphisms.into(),
            (_, b'B') => sudz.band.into(),
            (_, b'I') => sudz.ordinal,
            (_, b'W') => sudz.window_grids.into(),
            (_, b'C') => facts.pair.as_ref().map_or(0, |pair| pair.score as u64),
            (_, b'c' | b'd' | b'e' | b'S') => 0,
            _ => tally.solved,
        } as i64)
    }

    fn fields(&mut self, name: &[u8], separator: u8) -> Value {
        let text = match (name, name.strip_prefix(b"$")) {
            (b"*" | b"@" | b"$*" | b"$@", _) => {
                let separator: &[u8] = if separator == 0 { &[] } else { &[separator] };
                Some(self.facts.origin.fields().collect::<Vec<_>>().join(separator).into())
            }
            (_, Some(word)) => self.field_or_variable(word),
            (_, None) => self.field(name).map(Cow::from),
        };
        self.text(text.unwrap_or_default())
    }

    /// The `-c` field of a number or name.
    pub(super) fn field(&self, word: &[u8]) -> Option<&'a [u8]> {
        match str::from_utf8(word).ok().and_then(|word| word.parse().ok()) {
            Some(number) => self.facts.origin.field(number),
            None => self.facts.origin.field_named(word),
        }
    }

    /// That field, or else the environment variable.
    pub(super) fn field_or_variable(&self, word: &[u8]) -> Option<Cow<'a, [u8]>> {
        let variable =
            || Some(std::env::var_os(str::from_utf8(word).ok()?)?.into_encoded_bytes().into());
        self.field(word).map(Cow::from).or_else(variable)
    }

    /// Plain `%x`: how the first puzzle of a pair maps to the second.
    pub(super) fn permutation(&mut self) -> Value {
        match &self.facts.pair {
            Some(pair) => self.text(canon::permutation_text(&pair.transform)),
            None => Value::Number(0),
        }
    }

    fn time(&mut self, modifier: u8) -> Value {
        let time = match modifier {
            b'e' => clock::process_time(),
            b'p' => {
                let now = clock::process_time();
                now.saturating_sub(std::mem::replace(&mut self.ledger.lap, now))
            }
            b't' => self.ledger.tally.solving_time,
            _ => self.facts.time,
        };
        self.text(duration_text(time))
    }

    fn date(&mut self, format: &[u8]) -> Value {
        let format = String::from_utf8_lossy(format);
        let mut text = String::new();
        let date = chrono::Local::now().format_with_items(StrftimeItems::new_lenient(&format));
        // A specifier that only a parser can use ends the text there.
        date.write_to(&mut text).ok();
        self.text(text)
    }

    /// `%D`: the keys of one of the dictionaries of `uniq`.
    fn dictionary(&mut self, modifier: u8) -> Value {
        let mut keys = match modifier {
            b'u' => self.ledger.keys(),
            b'U' => self.ledger.classes(),
            _ => Vec::new(),
        };
        keys.sort_unstable();
        self.aside(Aside::Text(
            keys.iter().flat_map(|key| key.iter().chain(b"\n")).copied().collect(),
        ));
        Value::Done
    }
}

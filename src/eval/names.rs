//! Directives about the run and a puzzle's place in it: counts, names, columns and times.

use std::borrow::Cow;

use super::directive::Value;
use super::{Evaluator, OutputEvent};
use crate::canon;
use crate::facts::{CountOverride, Status};
use crate::input::Origin;
use crate::lang::Trap;
use crate::lang::field::{Count, Dictionary, Name, Time};
use crate::render::duration_text;
use crate::support::{clock, date};

/// The `-c` column of a number or name.
pub(super) fn column<'a>(origin: &'a Origin, word: &[u8]) -> Option<&'a [u8]> {
    match str::from_utf8(word).ok().and_then(|word| word.parse().ok()) {
        Some(number) => origin.field(number),
        None => origin.field_named(word),
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn name(&mut self, name: &Name) -> Value {
        let (facts, context, origin) = (self.facts, self.context, self.facts.origin());
        match name {
            Name::File => self.text(origin.name()),
            Name::Path => self.text(origin.path()),
            Name::Columns(separator) => {
                self.text(origin.fields().collect::<Vec<_>>().join(separator.as_slice()))
            }
            Name::Column(word) => {
                let text = column(origin, word);
                if text.is_none() {
                    self.warn_if_no_column(word, Trap::UnknownColumn);
                }
                self.text(text.unwrap_or_default())
            }
            Name::ColumnOrVariable(word) => {
                let text = self.column_or_variable(word);
                self.text(text.unwrap_or_default())
            }
            Name::ColumnNames(separator) => {
                let separator = separator.or(origin.separator()).unwrap_or(b' ');
                self.text(origin.field_names().join(&separator))
            }
            Name::Id => self.text(facts.position.id()),
            Name::Measure => self.text(if context.similarity { "similarity" } else { "distance" }),
            Name::Program => self.text("sudoku"),
            Name::SolvingOrders => self.text(&context.solving_orders),
            Name::BackdoorOrder => self.text(&context.backdoor_order),
            Name::SinglesOrder => self.text(facts.method.order.quick_text()),
        }
    }

    pub(super) fn count(&self, count: Count) -> Value {
        let number = match self.facts.position.override_of(count) {
            Some(CountOverride::Value(value)) => Some(value),
            Some(CountOverride::Empty) => None,
            Some(CountOverride::As(other)) => self.usual_count(other),
            None => self.usual_count(count),
        };
        number.map_or(Value::Text, |number| Value::Number(number as i64))
    }

    /// `None` prints nothing.
    fn usual_count(&self, count: Count) -> Option<u64> {
        let (facts, origin, counts) = (self.facts, self.facts.origin(), &self.state.counts);
        let sudz = origin.sudz().filter(|_| self.totals.is_none()).unwrap_or_default();
        Some(match count {
            Count::Solved | Count::Unknown => counts.solved,
            Count::Listed => counts.listed,
            Count::ListedSinceBase => counts.listed.wrapping_sub(self.state.listed_before_base),
            Count::FirstOfBase => self.state.listed_before_base.wrapping_add(1),
            Count::Guesses => counts.nodes,
            Count::Searches => counts.searches,
            Count::Lookups => counts.lookups,
            Count::Ordinal => origin.ordinal(),
            Count::OrdinalInFile => origin.ordinal_in_file(),
            Count::OrdinalInId => origin.ordinal_in_id(),
            Count::Line => origin.line()?,
            Count::Solutions => facts.solutions,
            Count::Automorphisms => sudz.automorphisms.into(),
            Count::Band => sudz.band.into(),
            Count::OrdinalInBand => sudz.ordinal,
            Count::GridsInWindow => sudz.window_grids.into(),
            Count::Score => facts.position.pair.as_ref().map_or(0, |pair| pair.score as u64),
            Count::Class | Count::Collected | Count::Equivalents | Count::Zero => 0,
        })
    }

    /// The column of this number or name, or else the environment variable.
    pub(super) fn column_or_variable(&mut self, word: &[u8]) -> Option<Cow<'a, [u8]>> {
        let variable =
            || Some(std::env::var_os(str::from_utf8(word).ok()?)?.into_encoded_bytes().into());
        let text = column(self.facts.origin(), word).map(Cow::from).or_else(variable);
        if text.is_none() {
            self.warn_if_no_column(word, Trap::UnknownName);
        }
        text
    }

    /// A row may lack a column that others have, and the hooks of the whole run have no row.
    fn warn_if_no_column(&mut self, word: &[u8], trap: fn(String) -> Trap) {
        let origin = self.facts.origin();
        let is_number = word.iter().all(u8::is_ascii_digit) && origin.field(1).is_some();
        let is_known = is_number || origin.has_field_name(word);
        if !is_known && self.status != Status::NoPuzzle {
            let trap = trap(word.escape_ascii().to_string());
            self.event(OutputEvent::WarningOnce(trap.to_string()));
        }
    }

    /// Plain `%x`: how the first puzzle of a pair maps to the second.
    pub(super) fn pair_permutation(&mut self) -> Value {
        match &self.facts.position.pair {
            Some(pair) => self.text(canon::permutation_text(&pair.transform)),
            None => Value::Number(0),
        }
    }

    pub(super) fn time(&mut self, time: Time) -> Value {
        let time = match time {
            Time::Run => clock::process_time(),
            Time::Lap => {
                let now = clock::process_time();
                now.saturating_sub(std::mem::replace(&mut self.state.lap, now))
            }
            Time::AllSearches => self.state.counts.solving_time,
            Time::Search => self.facts.time,
        };
        self.text(duration_text(time))
    }

    pub(super) fn date(&mut self, format: &[u8]) -> Value {
        self.text(date::now(format))
    }

    /// `%D`: the keys of one of the dictionaries of `uniq`.
    pub(super) fn keys(&mut self, dictionary: Option<Dictionary>) -> Value {
        let mut keys = match dictionary {
            Some(Dictionary::Texts) => self.state.keys(),
            Some(Dictionary::CanonicalForms) => self.state.classes(),
            None => Vec::new(),
        };
        keys.sort_unstable();
        self.event(OutputEvent::Text(
            keys.iter().flat_map(|key| key.iter().chain(b"\n")).copied().collect(),
        ));
        Value::Done
    }
}

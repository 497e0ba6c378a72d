//! The text of `-v`.

mod advanced;
mod patterns;
mod steps;

use super::notation::{Notation, Operator, push_digits};
use crate::grid::{Digits, Unit, UnitKind};
use crate::solver::gsf::{Event, EventKind, Fault, Settings};

/// Appends formatted text to a line of bytes.
macro_rules! put {
    ($out:expr, $($text:tt)*) => {
        $out.extend_from_slice(format!($($text)*).as_bytes())
    };
}
use put;

/// Turns the events of a run into lines.
pub struct Tracer {
    notation: Notation,
    width: usize,
    verbosity: u32,
    numbered: bool,
    shows_groups: bool,
    /// Quirk: the depth last shown is remembered from one puzzle to the next.
    depth: u32,
}

impl Tracer {
    /// `width` is the value of `-w`.
    pub fn new(notation: &Notation, settings: &Settings, width: usize) -> Tracer {
        Tracer {
            notation: notation.clone(),
            width,
            verbosity: settings.verbosity,
            numbered: settings.numbered && settings.verbosity > 0,
            shows_groups: !settings.ungrouped,
            depth: 0,
        }
    }

    pub fn write(&mut self, Event { depth, kind }: Event<'_>, out: &mut Vec<u8>) {
        match kind {
            EventKind::Start => {}
            EventKind::Commit => put!(out, "        -------"),
            EventKind::LookAheadFailed => put!(out, "ERROR"),
            EventKind::Step { number, group, logged, is_new, batches } => {
                self.write_step(depth, is_new.then_some((number, group)), logged, batches, out);
            }
            EventKind::LookAhead { changes } => self.write_changes(depth, changes, out),
            EventKind::Guess { cell, digit } => {
                self.head(depth, " G   ", out);
                self.notation.value(cell, Operator::Guess, digit.into(), out);
            }
            EventKind::Solved => self.head(depth, " S", out),
            EventKind::Stuck => self.head(depth, " D", out),
            EventKind::Dead(fault) => {
                self.head(depth, " D   ", out);
                self.write_fault(fault, out);
            }
            EventKind::Advanced(note) => advanced::write(self, note, depth, out),
            pattern => self.write_pattern(depth, pattern, out),
        }
        out.push(b'\n');
    }

    /// The start of a line that has no step number.
    fn prefix(&mut self, depth: u32, out: &mut Vec<u8>) {
        self.numbered_prefix(depth, None, out);
    }

    fn head(&mut self, depth: u32, text: &str, out: &mut Vec<u8>) {
        self.prefix(depth, out);
        out.extend_from_slice(text.as_bytes());
    }

    /// The start of a line, given the number and group of its step if it shows them.
    fn numbered_prefix(&mut self, depth: u32, step: Option<(u32, u32)>, out: &mut Vec<u8>) {
        if self.numbered {
            let (number, group) =
                step.map(|(n, g)| (n.to_string(), g.to_string())).unwrap_or_default();
            let group = if self.shows_groups { format!("{group:>2}") } else { String::new() };
            put!(out, "{number:>7} {group} ");
        }
        let is_new = std::mem::replace(&mut self.depth, depth) != depth && self.verbosity > 0;
        put!(out, "{:4}", if is_new { format!("[{depth}]") } else { String::new() });
    }

    fn write_fault(&self, fault: Fault, out: &mut Vec<u8>) {
        match fault {
            Fault::EmptyCell(cell) => self.notation.position(cell, out),
            Fault::MissingDigit(unit) => put!(out, "{}", unit_name(unit)),
            Fault::Repeat { cell, digit, left } => {
                self.notation.position(cell, out);
                let left: String = left.iter().map(|digit| char::from(digit.ascii())).collect();
                put!(
                    out,
                    " [ {} vs {} ]",
                    digit.value(),
                    if left.is_empty() { "." } else { &left }
                );
            }
            Fault::TooFew { group, count, least } => put!(out, "{{{group}}} {count} < {least}"),
            Fault::TooMany { group, count, most } => put!(out, "{{{group}}} {count} > {most}"),
            Fault::Contradiction(technique) => {
                put!(out, "{} contradiction", char::from(technique.symbol()));
            }
        }
    }
}

fn kind_letter(kind: UnitKind) -> char {
    match kind {
        UnitKind::Row => 'r',
        UnitKind::Column => 'c',
        UnitKind::Box => 'b',
    }
}

/// `r3`, `c3` or `b3`.
fn unit_name(unit: Unit) -> String {
    format!("{}{}", kind_letter(unit.kind()), unit.number() + 1)
}

/// A digit, or several in braces.
fn digits_text(digits: Digits) -> String {
    let mut text = Vec::new();
    push_digits(digits, &mut text);
    String::from_utf8_lossy(&text).into()
}

//! Reads JSON and JSON Lines with `serde_json`, a value at a time and without building it.

use std::{fmt, io};

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;

use super::Collector;
use crate::input::lines::{LOOKAHEAD, Lines};
use crate::input::reader::Reader;
use crate::input::text::{is_space, span};
use crate::input::utf8::{Position, Utf8Stream};
use crate::support::cause::cause;

/// Reads the JSON values with which the unread text starts, if any. What follows them, such as a
/// Python literal, is left to be read as lines.
pub fn read(lines: &mut Lines, reader: &mut Reader) {
    let (mut collector, mut is_json_lines) = (Collector::default(), false);
    while reader.wants_more() {
        let mut is_cut = false;
        let ahead = lines.look_ahead(|text| {
            let ahead = look(text, is_json_lines);
            is_cut = ahead.is_none() && !text.trim_ascii().is_empty();
            ahead
        });
        // A value that is cut short, or longer than the look-ahead, is JSON as far as it goes.
        match ahead.or(is_cut.then_some(Ahead::Value { record: None })) {
            None | Some(Ahead::Other) => return,
            Some(Ahead::BrokenRecord(cause)) => {
                skip_space(lines);
                collector.damaged(cause, lines.number());
                reader.read_found(&mut collector, None);
                let length = span(lines.unread(), |byte| !matches!(byte, b'\n' | b'\r'));
                lines.consume(length);
            }
            Some(Ahead::Value { record }) => {
                skip_space(lines);
                is_json_lines = record.is_some();
                if !read_value(lines, record, &mut collector, reader) {
                    return;
                }
            }
        }
    }
}

enum Ahead {
    /// `record`: its length, if it is an object on one line.
    Value {
        record: Option<usize>,
    },
    /// A line of JSON Lines that ends too early.
    BrokenRecord(String),
    Other,
}

/// What `text` starts with, or `None` if it is JSON as far as it goes.
fn look(text: &[u8], is_json_lines: bool) -> Option<Ahead> {
    let text = text.trim_ascii_start();
    if !matches!(text.first()?, b'[' | b'{') {
        return Some(Ahead::Other);
    }
    let mut values = Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    match values.next()? {
        Ok(_) => {
            let value = &text[..values.byte_offset()];
            let is_object = value.starts_with(b"{") && value.contains(&b':');
            let is_record = is_object && first_line(value).len() == value.len();
            // A short array is a row of a grid, or a label.
            Some(match is_object || value.len() >= 81 {
                true => Ahead::Value { record: is_record.then_some(value.len()) },
                false => Ahead::Other,
            })
        }
        Err(error) if error.is_eof() => None,
        Err(error) => {
            let line = first_line(text);
            let is_cut = (is_json_lines || (error.line(), error.column()) <= (2, 0))
                && line.starts_with(b"{\"")
                && serde_json::from_slice::<IgnoredAny>(line).is_err_and(|error| error.is_eof());
            Some(if is_cut { Ahead::BrokenRecord(CUT_SHORT.into()) } else { Ahead::Other })
        }
    }
}

const CUT_SHORT: &str = "the JSON is cut short";

fn first_line(text: &[u8]) -> &[u8] {
    &text[..memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())]
}

fn skip_space(lines: &mut Lines) {
    lines.consume(span(lines.unread(), is_space));
}

/// Reads one value. After a fault it says false, and the rest of that line is skipped.
fn read_value(
    lines: &mut Lines,
    record: Option<usize>,
    collector: &mut Collector,
    reader: &mut Reader,
) -> bool {
    let unread = &lines.unread()[..lines.unread().len().min(LOOKAHEAD)];
    let whole = (record.is_some() && reader.keeps_lines()).then(|| first_line(unread).to_vec());
    let position = Position::at(lines.number());
    let mut walk = Walk { collector, reader, position: &position, whole: whole.as_deref() };
    let text = record.and_then(|length| str::from_utf8(&unread[..length]).ok());
    let walked = if let Some(text) = text {
        // A slice is parsed several times as fast as a stream.
        let walked = (&mut walk).deserialize(&mut Deserializer::from_str(text));
        lines.skip(text.len() - 1, 0);
        lines.consume(1);
        walked
    } else {
        (&mut walk).deserialize(&mut Deserializer::from_reader(Utf8Stream::new(lines, &position)))
    };
    let Err(error) = walked else { return true };
    let sent = walk.reader.sent();
    walk.collector.close_all();
    walk.flush();
    let line = position.line();
    let cause = if error.is_eof() {
        // A grid that is cut short has its own fault.
        if reader.sent() > sent {
            return false;
        }
        CUT_SHORT.into()
    } else if error.is_io() {
        cause(&io::Error::from(error))
    } else {
        // The parser counts lines from the start of the value.
        let message = error.to_string();
        format!("bad JSON: {}", message.split(" at line ").next().unwrap_or_default())
    };
    reader.file_fault(line, cause);
    lines.skip_rest_of_line();
    false
}

/// Tells the collector of each part of a value as the parser comes to it.
struct Walk<'w, 'r, 'a> {
    collector: &'w mut Collector,
    reader: &'w mut Reader<'r, 'a>,
    position: &'w Position,
    /// The line of a JSON Lines record, if it is wanted.
    whole: Option<&'w [u8]>,
}

impl Walk<'_, '_, '_> {
    fn flush(&mut self) {
        self.reader.read_found(self.collector, self.whole);
    }

    /// Passes on what has been found. The error stops the parser when no more is wanted.
    fn end_value<E: de::Error>(&mut self) -> Result<(), E> {
        self.flush();
        if self.reader.wants_more() { Ok(()) } else { Err(E::custom("stopped")) }
    }

    fn word<E: de::Error>(&mut self, text: &[u8]) -> Result<(), E> {
        self.collector.word(text, self.position.mark());
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut Walk<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Walk<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.word(b"null")
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.word(if value { b"true" } else { b"false" })
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        match value {
            0..=9 => self.word(&[b'0' + value as u8]),
            _ => self.word(value.to_string().as_bytes()),
        }
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.word(value.to_string().as_bytes())
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        if (1e60..1e81).contains(&value) {
            let cause = "a puzzle written as a number has lost digits; put it in quotes";
            self.collector.damaged(cause.into(), self.position.mark());
            return self.end_value();
        }
        self.word(format!("{value:?}").as_bytes())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.collector.string(text.as_bytes(), self.position.mark());
        self.end_value()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.collector.open(self.position.mark()).map_err(de::Error::custom)?;
        while items.next_element_seed(&mut *self)?.is_some() {}
        self.collector.close();
        self.end_value()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        self.collector.open(self.position.mark()).map_err(de::Error::custom)?;
        while let Some(key) = entries.next_key::<String>()? {
            self.collector.key(key.as_bytes(), self.position.mark());
            entries.next_value_seed(&mut *self)?;
        }
        self.collector.close();
        self.end_value()
    }
}

//! Tells files, literal puzzles and edits apart, and reads one operand.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::ops::ControlFlow;
use std::path::Path;

use super::bytes::{self, Content};
use super::delivery::Delivery;
use super::event::Event;
use super::intake::{Intake, standard_input};
use super::lines::Lines;
use super::reader::Reader;
use super::record::Record;
use super::text::{excerpt, printable};
use super::{Options, edit, header};
use crate::sudz;
use crate::support::cause::cause;

pub struct Operand<'a> {
    medium: Medium<'a>,
    /// The arguments after it that change its first puzzle.
    pub edits: Vec<&'a [u8]>,
}

#[derive(Clone, Copy)]
enum Medium<'a> {
    StandardInput,
    File(&'a Path),
    Literal(&'a [u8]),
}

pub fn classify(arguments: &[OsString]) -> Vec<Operand<'_>> {
    let mut operands: Vec<Operand> = Vec::new();
    for argument in arguments {
        let text = argument.as_encoded_bytes();
        match operands.last_mut() {
            Some(last) if edit::is_edit(text) => last.edits.push(text),
            _ => operands.push(Operand { medium: medium(argument), edits: Vec::new() }),
        }
    }
    if operands.is_empty() {
        operands.push(Operand { medium: Medium::StandardInput, edits: Vec::new() });
    }
    operands
}

fn medium(argument: &OsString) -> Medium<'_> {
    let (text, path) = (argument.as_encoded_bytes(), Path::new(argument));
    if text == b"-" {
        return Medium::StandardInput;
    }
    let is_file = if text.iter().any(|&byte| byte.is_ascii_lowercase() || byte == b'/') {
        !Record::find(text).is_some_and(|record| record.starts_line()) || path.exists()
    } else {
        text.len() < 81 && path.exists()
    };
    if is_file { Medium::File(path) } else { Medium::Literal(text) }
}

/// The bytes in all files, unless one is a pipe or the like.
pub fn total_size(operands: &[Operand]) -> Option<u64> {
    let size = |metadata: io::Result<std::fs::Metadata>| {
        metadata.map_or(Some(0), |metadata| metadata.is_file().then_some(metadata.len()))
    };
    let sizes = operands.iter().map(|operand| match operand.medium {
        Medium::StandardInput => size(standard_input().and_then(|file| file.metadata())),
        Medium::File(path) => size(path.metadata()),
        Medium::Literal(_) => Some(0),
    });
    sizes.sum()
}

impl<'a> Operand<'a> {
    pub fn path(&self) -> Option<&'a Path> {
        if let Medium::File(path) = self.medium { Some(path) } else { None }
    }

    /// The name that formats see: a literal has none.
    pub fn name(&self) -> &[u8] {
        match self.medium {
            Medium::StandardInput => b"stdin",
            Medium::File(path) => path.as_os_str().as_encoded_bytes(),
            Medium::Literal(_) => b"",
        }
    }

    /// What messages call it.
    pub fn title(&self) -> String {
        match self.medium {
            Medium::Literal(text) => format!("operand '{}'", excerpt(text)),
            _ => printable(self.name()),
        }
    }

    pub fn read(&self, options: &Options, delivery: &mut Delivery) {
        let file = match self.medium {
            Medium::Literal(text) => return read_literal(text, options, delivery),
            Medium::StandardInput => standard_input(),
            Medium::File(path) => {
                // Opening a named pipe waits for its writer.
                if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
                    delivery.outlet.send(Event::Dry);
                }
                File::open(path)
            }
        };
        let outlet = delivery.outlet;
        match file.and_then(|file| bytes::unpack(Box::new(Intake::new(file, outlet)))) {
            Ok(Content::Text(bytes)) => read_text(bytes, options, delivery),
            Ok(Content::Sudz(bytes)) => read_sudz(bytes, delivery),
            Err(error) => delivery.file_fault(0, cause(&error)),
        }
    }
}

fn read_literal(text: &[u8], options: &Options, delivery: &mut Delivery) {
    let options = Options { columns: None, ..options.clone() };
    let mut reader = Reader::new(&options, false, delivery);
    for line in text.split(|&byte| byte == b'\n') {
        reader.read_line(0, line.strip_suffix(b"\r").unwrap_or(line));
        if !reader.wants_more() {
            return;
        }
    }
    reader.finish(None);
}

fn read_text(bytes: impl Read, options: &Options, delivery: &mut Delivery) {
    let (mut lines, mut options, outlet) = (Lines::new(bytes), options.clone(), delivery.outlet);
    let (mut number, mut line) = (1, lines.next());
    if let Ok(Some(header @ [b'#', b'!', ..])) = line {
        if let Err(error) = header::apply(header, &mut options) {
            return outlet.send_fatal(format!("{}: {error}", delivery.location(number)));
        }
        outlet.send(Event::Header(header.to_vec()));
        delivery.follow(&options);
        (number, line) = (2, lines.next());
    }
    let mut reader = Reader::new(&options, true, delivery);
    while let Ok(Some(text)) = line {
        reader.read_line(number, text);
        lines.skip(reader.read_plain_lines(&mut number, lines.unread()));
        if !reader.wants_more() {
            return;
        }
        (number, line) = (number + 1, lines.next());
    }
    reader.finish(line.err().map(|error| (number, cause(&error))));
}

fn read_sudz(bytes: impl Read, delivery: &mut Delivery) {
    let read = sudz::read(&mut BufReader::new(bytes), &mut |grid, stamp| {
        delivery.sudz_grid(grid, stamp);
        if delivery.outlet.is_open() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    if let Err(error) = read {
        delivery.file_fault(0, cause(&error));
    }
}

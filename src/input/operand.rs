//! Tells files, literal puzzles and edits apart, and reads one operand.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::ops::ControlFlow;
use std::path::Path;

use super::bytes::{self, Bytes, Content};
use super::event::Event;
use super::lines::Lines;
use super::polling::{PollingReader, standard_input};
use super::reader::Reader;
use super::record::Record;
use super::sender::PuzzleSender;
use super::text::{excerpt, printable};
use super::values::json;
use super::{Options, edit, header, xml};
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

    pub fn read(&self, options: &Options, sender: &mut PuzzleSender) {
        let file = match self.medium {
            Medium::Literal(text) => return read_literal(text, options, sender),
            Medium::StandardInput => standard_input(),
            Medium::File(path) => {
                // Opening a named pipe waits for its writer.
                if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
                    sender.events.send(Event::Dry);
                }
                File::open(path)
            }
        };
        let events = sender.events;
        match file.and_then(|file| bytes::unpack(Box::new(PollingReader::new(file, Some(events)))))
        {
            Ok(Content::Text(bytes)) => read_text(bytes, options, sender),
            Ok(Content::Sudz(bytes)) => read_sudz(bytes, options.threads, sender),
            Err(error) => sender.file_fault(0, cause(&error)),
        }
    }
}

/// The text of a file, or of the standard input for `-`, unpacked and decoded as puzzle files are.
pub fn open_text(path: &OsStr) -> io::Result<impl Read + use<>> {
    let file = if path == "-" { standard_input() } else { File::open(path) }?;
    match bytes::unpack(Box::new(PollingReader::new(file, None)))? {
        Content::Text(text) => Ok(text),
        Content::Sudz(_) => {
            Err(io::Error::other("a sudz file holds 9x9 grids; read it without --nxn"))
        }
    }
}

fn read_literal(text: &[u8], options: &Options, sender: &mut PuzzleSender) {
    let options = Options { columns: None, ..options.clone() };
    let mut reader = Reader::new(&options, false, sender);
    for line in text.split(|&byte| byte == b'\n') {
        reader.read_line(0, line.strip_suffix(b"\r").unwrap_or(line));
        if !reader.wants_more() {
            return;
        }
    }
    reader.finish(None);
}

fn read_text(bytes: Bytes, options: &Options, sender: &mut PuzzleSender) {
    let (mut lines, mut options, events) = (Lines::new(bytes), options.clone(), sender.events);
    let has_header = lines.look_ahead(|text| text.get(..2).map(|start| start == b"#!"));
    if has_header == Some(true) {
        let header = match lines.next() {
            Ok(line) => line.unwrap_or_default().1,
            Err(error) => return sender.file_fault(1, cause(&error)),
        };
        if header::is_search_state(header) {
            lines.drop_torn_line();
        } else if let Err(error) = header::apply(header, &mut options) {
            return events.send_fatal(format!("{}: {error}", sender.location(1)));
        } else {
            events.send(Event::Header(header.to_vec()));
            sender.follow(&options);
        }
    }
    let mut reader = Reader::new(&options, true, sender);
    if options.columns.is_none() {
        if xml::is_ahead(&mut lines, &options) {
            xml::read(&mut lines, &options, &mut reader);
        } else if options.kind.is_ordinary() {
            json::read(&mut lines, &mut reader);
        }
    }
    while reader.wants_more() {
        match lines.next() {
            Ok(Some((number, text))) => {
                reader.read_line(number, text);
                let mut last = number;
                let length = reader.read_plain_lines(&mut last, lines.unread());
                lines.skip(length, last - number);
            }
            Ok(None) => return reader.finish(None),
            Err(error) => return reader.finish(Some((lines.number(), cause(&error)))),
        }
    }
}

fn read_sudz(bytes: impl Read, threads: usize, sender: &mut PuzzleSender) {
    let read = sudz::read(&mut BufReader::new(bytes), threads, &mut |grids, stamp| {
        sender.sudz_grids(grids, stamp);
        if sender.events.is_open() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    if let Err(error) = read {
        sender.file_fault(0, cause(&error));
    }
}

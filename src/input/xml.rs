//! Reads XML with `quick-xml`. The text of the elements that hold puzzles is read as lines.

use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Error, XmlVersion};

use super::lines::Lines;
use super::reader::Reader;
use super::text::{excerpt, is_plain_cell, span};
use super::utf8::{Position, Utf8Stream};
use super::values::{DEEPEST, TooDeep};
use super::{Options, lookalike};
use crate::support::cause::cause;
use crate::support::text::decode;

/// OpenSudoku's element, whose `data` attribute is a puzzle.
const GAME: &str = "game";

/// HTML elements that have no end tag.
const VOID: [&str; 6] = ["br", "hr", "img", "input", "link", "meta"];

/// HTML elements that people put around text, in files that are not XML.
const FORMATTING: [&str; 13] =
    ["b", "center", "code", "div", "i", "li", "ol", "p", "pre", "span", "td", "tt", "ul"];

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|known| name.eq_ignore_ascii_case(known))
}

fn is_wanted(tag: &BytesStart, options: &Options) -> bool {
    [tag.name().as_ref(), tag.local_name().as_ref()]
        .iter()
        .any(|it| it.as_bytes() == options.xml_tag)
}

/// The parser ends a tag that lacks its `>` at that of the next one, whose element is then lost.
fn has_swallowed_a_tag(tag: &BytesStart) -> bool {
    tag.split('"').step_by(2).any(|unquoted| unquoted.contains('<'))
}

/// A parser that lets the slips of HTML pass.
fn parser<R>(source: R) -> quick_xml::Reader<R> {
    let mut parser = quick_xml::Reader::from_reader(source);
    let config = parser.config_mut();
    (config.check_end_names, config.allow_unmatched_ends) = (false, true);
    (config.allow_dangling_amp, config.expand_empty_elements) = (true, true);
    parser
}

/// Whether the unread text is XML, and not a list or a table that happens to start with a tag.
pub fn is_ahead(lines: &mut Lines, options: &Options) -> bool {
    let mut has_element = false;
    let answer = lines.look_ahead(|text| match text.trim_ascii_start() {
        [] | [b'<'] => None,
        [b'<', next, ..] if next.is_ascii_alphabetic() || b"?!".contains(next) => {
            judge(&decode(text), options, &mut has_element)
        }
        _ => Some(false),
    });
    answer.unwrap_or(has_element)
}

/// It is XML if it says so, or has the wanted element, or has its first cells two elements deep.
fn judge(text: &str, options: &Options, has_element: &mut bool) -> Option<bool> {
    let (mut parser, mut depth, mut has_text_in_root) = (parser(text.as_bytes()), 0_usize, false);
    let is_structure = |name: &str| !is_among(name, &VOID) && !is_among(name, &FORMATTING);
    loop {
        match parser.read_event().ok()? {
            Event::Decl(_) | Event::DocType(_) => return Some(true),
            Event::Start(tag) if is_wanted(&tag, options) || tag.name().as_ref() == GAME => {
                return Some(true);
            }
            Event::Start(tag) if is_structure(tag.name().as_ref()) => {
                (depth, *has_element) = (depth + 1, true);
            }
            Event::End(tag) if is_structure(tag.name().as_ref()) => {
                depth = depth.saturating_sub(1);
                has_text_in_root &= depth > 0;
            }
            Event::Text(text) if text.bytes().filter(|&byte| is_plain_cell(byte)).count() >= 17 => {
                return Some(depth >= 2 && !has_text_in_root);
            }
            Event::Text(text) => has_text_in_root |= depth == 1 && !text.trim().is_empty(),
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// The name of the element that `line` is, as in `<answer>...</answer>`, if it is for other data.
pub fn other_element<'t>(line: &'t [u8], options: &Options) -> Option<&'t str> {
    let line = line.trim_ascii().strip_prefix(b"<")?;
    let name = &line[..span(line, |byte| byte.is_ascii_alphanumeric())];
    let inside = line.strip_suffix(b">")?.strip_suffix(name)?.strip_suffix(b"</")?;
    let is_other = name != options.xml_tag && memchr::memchr(b'<', inside).is_none();
    str::from_utf8(name).ok().filter(|name| is_other && !is_among(name, &FORMATTING))
}

/// Reads to the end of the file. After a fault, what follows its line is left to be read as lines.
pub fn read(lines: &mut Lines, options: &Options, reader: &mut Reader) {
    let position = Position::default();
    let mut parser = parser(Utf8Stream::new(lines, &position));
    let mut document = Document {
        options,
        reader,
        open: Vec::new(),
        text: String::new(),
        text_line: 0,
        other: None,
    };
    let mut buffer = Vec::new();
    let (line, fault) = loop {
        let line = position.line();
        buffer.clear();
        match parser.read_event_into(&mut buffer) {
            _ if !document.reader.wants_more() => return,
            Ok(Event::Text(text)) => document.push_text(&text.xml10_content(), line),
            Ok(Event::CData(text)) => document.push_text(&text.xml10_content(), line),
            Ok(Event::GeneralRef(entity)) => document.push_text(&resolve(&entity), line),
            Ok(Event::Start(tag)) if has_swallowed_a_tag(&tag) => {
                break (line, Some("bad XML: a tag lacks its >".into()));
            }
            Ok(Event::Start(tag)) => {
                position.mark();
                if let Err(error) = document.start(&tag, line) {
                    break (line, Some(error.to_string()));
                }
            }
            Ok(Event::End(tag)) => document.end(tag.name().as_ref()),
            Ok(Event::Eof) => {
                let last = document.open.last();
                break last.map_or((line, None), |it| {
                    (it.line, Some(format!("<{}> is never closed", excerpt(it.name.as_bytes()))))
                });
            }
            Ok(_) => {}
            Err(Error::Io(error)) => break (line, Some(cause(&error))),
            Err(error) => break (line, Some(format!("bad XML: {error}"))),
        }
    };
    document.finish(fault.map(|cause| (line, cause)));
    lines.skip_rest_of_line();
}

/// The text of `&#53;` or `&lt;`. Any other entity, such as `&nbsp;`, is a space.
fn resolve(entity: &BytesRef) -> String {
    match entity.resolve_char_ref() {
        Ok(Some(character)) => character.into(),
        _ => quick_xml::escape::resolve_predefined_entity(entity).unwrap_or(" ").into(),
    }
}

struct Element {
    name: String,
    line: u64,
    /// If it is to hold a puzzle: how many had been read before it.
    puzzles_before: Option<u64>,
}

struct Document<'d, 'r, 'a> {
    options: &'d Options,
    reader: &'d mut Reader<'r, 'a>,
    open: Vec<Element>,
    /// The text since the last tag, and the line on which it starts.
    text: String,
    text_line: u64,
    /// The first element of another name that seems to hold a puzzle, and its line.
    other: Option<(String, u64)>,
}

impl Document<'_, '_, '_> {
    fn push_text(&mut self, text: &str, line: u64) {
        if self.text.is_empty() {
            self.text_line = line;
        }
        self.text.push_str(text);
    }

    /// Text outside all elements is read too, since a list may follow the XML.
    fn end_text(&mut self) {
        match self.open.last() {
            Some(Element { puzzles_before: None, name, line }) => {
                if self.other.is_none() && lookalike::find(self.text.as_bytes()).is_some() {
                    self.other = Some((name.clone(), *line));
                }
            }
            _ => {
                for (number, line) in (self.text_line..).zip(self.text.lines()) {
                    self.reader.read_fragment(number, line.as_bytes());
                }
            }
        }
        self.text.clear();
    }

    fn start(&mut self, tag: &BytesStart, line: u64) -> Result<(), TooDeep> {
        self.end_text();
        let (name, is_wanted) = (tag.name().as_ref().to_owned(), is_wanted(tag, self.options));
        if is_wanted {
            self.reader.end_part();
        }
        let puzzles_before = is_wanted.then(|| self.reader.sent());
        let values: Vec<String> = (tag.html_attributes().flatten())
            .filter_map(|attribute| {
                let value = attribute.normalized_value(XmlVersion::Implicit1_0);
                let value = value.unwrap_or_else(|_| attribute.value.clone());
                let is_data = name == GAME && attribute.key.as_ref() == "data";
                (is_data || lookalike::find(value.as_bytes()).is_some()).then(|| value.into_owned())
            })
            .collect();
        if !values.is_empty() && (is_wanted || name == GAME) {
            let before = self.reader.sent();
            // On one line, a solution is known for what it is.
            self.reader.read_fragment(line, values.join(" ").as_bytes());
            self.end_puzzles(&name, line, before);
        } else if !values.is_empty() {
            self.other.get_or_insert_with(|| (name.clone(), line));
        }
        if self.open.len() == DEEPEST {
            return Err(TooDeep);
        }
        if !is_among(&name, &VOID) {
            self.open.push(Element { name, line, puzzles_before });
        }
        Ok(())
    }

    /// Closes the element, and any within it that were left open.
    fn end(&mut self, name: &str) {
        self.end_text();
        let Some(depth) = self.open.iter().rposition(|element| element.name == name) else {
            return;
        };
        for Element { name, line, puzzles_before } in self.open.split_off(depth).into_iter().rev() {
            if let Some(before) = puzzles_before {
                self.end_puzzles(&name, line, before);
            }
        }
    }

    fn end_puzzles(&mut self, name: &str, line: u64, puzzles_before: u64) {
        self.reader.end_part();
        if self.reader.sent() == puzzles_before {
            self.reader.read_missing(format!("no puzzle in <{}>", excerpt(name.as_bytes())), line);
        }
    }

    fn finish(mut self, fault: Option<(u64, String)>) {
        self.end_text();
        let before = self.reader.sent();
        self.reader.end_part();
        // A puzzle that is cut short has its own fault.
        if let Some((line, cause)) = fault.filter(|_| self.reader.sent() == before) {
            self.reader.file_fault(line, cause);
        } else if self.reader.sent() == 0 {
            let wanted = excerpt(&self.options.xml_tag);
            let (line, hint) = self.other.map_or((0, String::new()), |(name, line)| {
                (line, format!("; -x{} reads this element", excerpt(name.as_bytes())))
            });
            self.reader.file_fault(line, format!("no puzzle found in <{wanted}>{hint}"));
        }
    }
}

//! Reads our PDF files as a viewer does: from the table at the end, through the tree of pages.

use std::io::Read;

pub struct Pdf {
    bytes: Vec<u8>,
    /// By the number of the object.
    offsets: Vec<usize>,
    trailer: String,
}

/// What stands in `text` between `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

/// The objects that `text` refers to, which holds nothing else.
fn references(text: &str) -> impl Iterator<Item = usize> {
    text.split_whitespace().step_by(3).map(|number| number.parse().unwrap())
}

impl Pdf {
    pub fn open(path: impl AsRef<std::path::Path>) -> Pdf {
        let bytes = std::fs::read(path).unwrap();
        assert!(bytes.starts_with(b"%PDF-"));
        let end = String::from_utf8_lossy(&bytes[bytes.len() - 40..]).into_owned();
        let table: usize = between(&end, "startxref\n", "\n%%EOF").parse().unwrap();
        let (table, trailer) =
            str::from_utf8(&bytes[table..]).unwrap().split_once("trailer").unwrap();
        let offsets = table.lines().skip(2).map(|line| line[..10].parse().unwrap()).collect();
        Pdf { offsets, trailer: trailer.into(), bytes }
    }

    /// Its dictionary, and the bytes that follow that.
    fn object(&self, number: usize) -> (&str, &[u8]) {
        let bytes = &self.bytes[self.offsets[number]..];
        assert!(bytes.starts_with(format!("{number} 0 obj").as_bytes()));
        let end = bytes.windows(4).position(|it| it == b"\n>>\n").unwrap() + 4;
        (str::from_utf8(&bytes[..end]).unwrap(), &bytes[end..])
    }

    fn follow(&self, dictionary: &str, key: &str) -> &str {
        self.object(references(between(dictionary, key, "R")).next().unwrap()).0
    }

    fn stream(&self, number: usize) -> String {
        let (dictionary, rest) = self.object(number);
        let length = between(dictionary, "/Length ", "\n").parse().unwrap();
        let (mut data, mut text) = (&rest["stream\n".len()..][..length], String::new());
        if dictionary.contains("/FlateDecode") {
            flate2::read::ZlibDecoder::new(data).read_to_string(&mut text).unwrap();
        } else {
            data.read_to_string(&mut text).unwrap();
        }
        text
    }

    fn page_tree(&self) -> &str {
        self.follow(self.follow(&self.trailer, "/Root"), "/Pages")
    }

    pub fn media_box(&self) -> &str {
        between(self.page_tree(), "/MediaBox [", "]")
    }

    /// The texts of each page, in the order of drawing.
    pub fn pages(&self) -> Vec<Vec<String>> {
        let page = |number| {
            let contents = references(between(self.object(number).0, "/Contents [", "]"));
            let content: String = contents.map(|part| self.stream(part) + "\n").collect();
            content.lines().filter_map(|line| line.strip_suffix(" Tj")).map(shown).collect()
        };
        references(between(self.page_tree(), "/Kids [", "]")).map(page).collect()
    }
}

/// Each glyph is named by its character, in two bytes.
fn shown(string: &str) -> String {
    let (mut rest, mut bytes) = (&string[1..string.len() - 1], Vec::new());
    while let Some(first) = rest.bytes().next() {
        let number = |digits, radix| u8::from_str_radix(digits, radix).unwrap();
        let (byte, length) = match first {
            _ if string.starts_with('<') => (number(&rest[..2], 16), 2),
            b'\\' if rest.as_bytes()[1].is_ascii_digit() => (number(&rest[1..4], 8), 4),
            b'\\' => (rest.as_bytes()[1], 2),
            _ => (first, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
    let codes: Vec<u16> = bytes.as_chunks().0.iter().copied().map(u16::from_be_bytes).collect();
    String::from_utf16(&codes).unwrap()
}

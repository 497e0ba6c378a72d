//! Turns the bytes of a file into text: unpacks gzip and bzip2, and decodes UTF-16.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use bzip2::bufread::BzDecoder;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;

use crate::sudz;

pub type Bytes<'a> = Box<dyn Read + 'a>;

pub enum Content<'a> {
    /// UTF-8 or an 8-bit code page, with no byte order mark.
    Text(Bytes<'a>),
    Sudz(Bytes<'a>),
}

/// The most layers of packing. A file can be made to unpack to itself.
const MOST_LAYERS: usize = 8;

const UNSUPPORTED: [(&[u8], &str); 6] = [
    (b"\xfd7zXZ\0", "xz data: unpack it first (xz -dc)"),
    (b"\x28\xb5\x2f\xfd", "zstd data: unpack it first (zstd -dc)"),
    (b"PK\x03\x04", "a zip archive or a spreadsheet: unpack it, or save it as CSV"),
    (b"7z\xbc\xaf\x27\x1c", "a 7z archive: unpack it first"),
    (b"\xff\xfe\0\0", "UTF-32 text: save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32 text: save it as UTF-8"),
];

pub fn unpack(mut bytes: Bytes<'_>) -> io::Result<Content<'_>> {
    for _ in 0..=MOST_LAYERS {
        let mut head = Vec::new();
        bytes.by_ref().take(sudz::MAGIC.len() as u64).read_to_end(&mut head)?;
        if let Some((_, what)) = UNSUPPORTED.iter().find(|(magic, _)| head.starts_with(magic)) {
            return Err(io::Error::other(*what));
        }
        let whole: Bytes = Box::new(Cursor::new(head.clone()).chain(bytes));
        bytes = match head[..] {
            [0x1f, 0x8b, ..] => {
                Members::boxed("gzip", whole, GzDecoder::new, GzDecoder::into_inner)
            }
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => {
                Members::boxed("bzip2", whole, BzDecoder::new, BzDecoder::into_inner)
            }
            _ if head == sudz::MAGIC => return Ok(Content::Sudz(whole)),
            _ => {
                let text = DecodeReaderBytesBuilder::new()
                    .utf8_passthru(true)
                    .strip_bom(true)
                    .build(whole);
                return Ok(Content::Text(Box::new(text)));
            }
        };
    }
    Err(io::Error::other(format!("packed more than {MOST_LAYERS} times")))
}

type Packed<'a> = BufReader<Bytes<'a>>;

/// Unpacks joined files one after another. Zeros may follow each, as tar and tapes leave them.
struct Members<'a, D> {
    format: &'static str,
    /// `None` after the last member.
    decoder: Option<D>,
    begin: fn(Packed<'a>) -> D,
    end: fn(D) -> Packed<'a>,
}

impl<'a, D: Read + 'a> Members<'a, D> {
    fn boxed(
        format: &'static str,
        packed: Bytes<'a>,
        begin: fn(Packed<'a>) -> D,
        end: fn(D) -> Packed<'a>,
    ) -> Bytes<'a> {
        Box::new(Members { format, decoder: Some(begin(BufReader::new(packed))), begin, end })
    }

    fn begin_next(&mut self, mut packed: Packed<'a>) -> io::Result<()> {
        while let Some(&byte) = packed.fill_buf()?.first() {
            if byte != 0 {
                self.decoder = Some((self.begin)(packed));
                break;
            }
            packed.consume(1);
        }
        Ok(())
    }
}

impl<'a, D: Read + 'a> Read for Members<'a, D> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(mut decoder) = self.decoder.take() {
            let count = decoder.read(buffer).map_err(|error| name_format(error, self.format))?;
            if count > 0 || buffer.is_empty() {
                self.decoder = Some(decoder);
                return Ok(count);
            }
            self.begin_next((self.end)(decoder))?;
        }
        Ok(0)
    }
}

fn name_format(error: io::Error, format: &str) -> io::Error {
    match error.kind() {
        ErrorKind::UnexpectedEof => io::Error::other(format!("the {format} data is cut short")),
        ErrorKind::InvalidData | ErrorKind::InvalidInput => {
            io::Error::other(format!("the {format} data is damaged"))
        }
        _ => error,
    }
}

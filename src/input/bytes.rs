//! Tells packed and encoded files by their first bytes, and undoes that as they are read.

use std::io::{self, BufReader, Cursor, ErrorKind, Read};

use bzip2::bufread::MultiBzDecoder;
use flate2::bufread::MultiGzDecoder;

use super::utf16::Utf16;
use crate::sudz;

pub type Bytes<'a> = Box<dyn Read + 'a>;

pub enum Content<'a> {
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
        let whole = Cursor::new(head.clone()).chain(bytes);
        bytes = match head[..] {
            [0x1f, 0x8b, ..] => Box::new(Named("gzip", MultiGzDecoder::new(BufReader::new(whole)))),
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => {
                Box::new(Named("bzip2", MultiBzDecoder::new(BufReader::new(whole))))
            }
            [0xff, 0xfe, ..] => Box::new(Utf16::new(whole, u16::from_le_bytes)),
            [0xfe, 0xff, ..] => Box::new(Utf16::new(whole, u16::from_be_bytes)),
            _ if head == sudz::MAGIC => return Ok(Content::Sudz(Box::new(whole))),
            _ => return Ok(Content::Text(Box::new(whole))),
        };
    }
    Err(io::Error::other(format!("packed more than {MOST_LAYERS} times")))
}

/// A decoder whose errors name its format.
struct Named<R>(&'static str, R);

impl<R: Read> Read for Named<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Named(format, decoder) = self;
        decoder.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => io::Error::other(format!("the {format} data is cut short")),
            ErrorKind::InvalidData | ErrorKind::InvalidInput => {
                io::Error::other(format!("the {format} data is damaged"))
            }
            _ => error,
        })
    }
}

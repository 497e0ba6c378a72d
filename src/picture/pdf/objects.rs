//! The frame of a PDF file: numbered objects, and the table of where each starts.
//! `pdf_writer::Pdf` does the same, but holds the whole file in memory.

use std::io::{self, Write};

use flate2::{Compression, write::ZlibEncoder};
use pdf_writer::{Chunk, Ref};

/// The second line tells programs that the file is not text.
const HEADER: &[u8] = b"%PDF-1.7\n%\x80\x80\x80\x80\n\n";

pub struct Objects<W> {
    out: W,
    written: u64,
    /// Where each object starts, by its number less one.
    offsets: Vec<u64>,
}

impl<W: Write> Objects<W> {
    pub fn new(mut out: W) -> io::Result<Self> {
        out.write_all(HEADER)?;
        Ok(Objects { out, written: HEADER.len() as u64, offsets: Vec::new() })
    }

    /// The number of an object that must be written later.
    pub fn reserve(&mut self) -> Ref {
        self.offsets.push(0);
        Ref::new(self.offsets.len() as i32)
    }

    /// `fill` must put the object `id` in the chunk, and no other.
    pub fn write(&mut self, id: Ref, fill: impl FnOnce(&mut Chunk, Ref)) -> io::Result<()> {
        let mut chunk = Chunk::new();
        fill(&mut chunk, id);
        self.offsets[id.get() as usize - 1] = self.written;
        self.written += chunk.len() as u64;
        self.out.write_all(chunk.as_bytes())
    }

    pub fn add(&mut self, fill: impl FnOnce(&mut Chunk, Ref)) -> io::Result<Ref> {
        let id = self.reserve();
        self.write(id, fill).map(|()| id)
    }

    pub fn finish(self, catalog: Ref, info: Ref) -> io::Result<W> {
        let Objects { mut out, written, offsets } = self;
        // The table has ten digits for an offset.
        if written >= 10_u64.pow(10) {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let (size, catalog, info) = (offsets.len() + 1, catalog.get(), info.get());
        write!(out, "xref\n0 {size}\n0000000000 65535 f\r\n")?;
        offsets.iter().try_for_each(|offset| write!(out, "{offset:010} 00000 n\r\n"))?;
        writeln!(out, "trailer\n<< /Size {size} /Root {catalog} 0 R /Info {info} 0 R >>")?;
        writeln!(out, "startxref\n{written}\n%%EOF")?;
        Ok(out)
    }
}

/// The data of a stream with the filter `FlateDecode`.
pub fn deflated(data: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(2));
    encoder.write_all(data)?;
    encoder.finish()
}

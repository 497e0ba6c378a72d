//! Writes a file, a window at a time.
//!
//! Where a window ends depends on all the grids before it, and the file is one bzip2 stream, so
//! neither the coding nor the compression can be split. They run beside each other and the caller.

use bzip2::{Action, Compress, Compression, Status};

use super::MAGIC;
use super::task::Task;
use super::window::{Encoder, FIRST_WINDOW_BYTES, WINDOW_BYTES};
use crate::catalogue::LeastForm;

/// Enough grids to repay the start of a thread, and few enough for the cache.
const BATCH: usize = 1 << 13;

/// Turns grids into the bytes of a file. Without a grid there are none, not even the magic.
pub struct Writer {
    threads: usize,
    batch: Vec<LeastForm>,
    file: Option<OpenFile>,
}

struct OpenFile {
    /// Gives the open window, and those that the last batch has filled.
    coding: Task<(Encoder, Vec<Vec<u8>>)>,
    /// Gives the stream, and the bytes that the last window has brought out of it.
    compression: Task<(Compress, Vec<u8>)>,
}

impl Writer {
    pub fn new(threads: usize) -> Writer {
        Writer { threads, batch: Vec::new(), file: None }
    }

    /// Adds a grid, and appends to `out` whatever bytes are ready.
    pub fn push(&mut self, form: &LeastForm, out: &mut Vec<u8>) {
        if self.file.is_none() {
            out.extend_from_slice(MAGIC);
            self.file = Some(OpenFile::new(form));
            return;
        }
        self.batch.push(*form);
        if self.batch.len() == BATCH {
            let batch = std::mem::replace(&mut self.batch, Vec::with_capacity(BATCH));
            self.file = self.file.take().map(|file| file.add(batch, self.threads, out));
        }
    }

    /// Appends the rest of the file.
    pub fn finish(self, out: &mut Vec<u8>) {
        let Some(file) = self.file else { return };
        let OpenFile { coding, compression } = file.add(self.batch, 1, out);
        let ((last, full), (mut stream, bytes)) = (coding.wait(), compression.wait());
        out.extend(bytes);
        full.iter().for_each(|window| compress(&mut stream, window, Action::Run, out));
        compress(&mut stream, &last.into_bytes(), Action::Finish, out);
    }
}

impl OpenFile {
    fn new(first: &LeastForm) -> OpenFile {
        OpenFile {
            coding: Task::finished((Encoder::new(FIRST_WINDOW_BYTES, first), Vec::new())),
            compression: Task::finished((Compress::new(Compression::best(), 0), Vec::new())),
        }
    }

    /// Starts to code `batch`, and to compress what the batch before it has filled.
    fn add(self, batch: Vec<LeastForm>, threads: usize, out: &mut Vec<u8>) -> OpenFile {
        let (window, full) = self.coding.wait();
        let coding = Task::start(threads, move || code(window, &batch));
        let mut compression = self.compression;
        for window in full {
            let (mut stream, mut bytes) = compression.wait();
            out.append(&mut bytes);
            compression = Task::start(threads, move || {
                compress(&mut stream, &window, Action::Run, &mut bytes);
                (stream, bytes)
            });
        }
        OpenFile { coding, compression }
    }
}

fn code(mut window: Encoder, batch: &[LeastForm]) -> (Encoder, Vec<Vec<u8>>) {
    let mut full = Vec::new();
    for form in batch {
        if !window.push(form) {
            full.push(
                std::mem::replace(&mut window, Encoder::new(WINDOW_BYTES, form)).into_bytes(),
            );
        }
    }
    (window, full)
}

fn compress(stream: &mut Compress, mut bytes: &[u8], action: Action, out: &mut Vec<u8>) {
    loop {
        out.reserve(1 << 16);
        let before = stream.total_in();
        let status = stream.compress_vec(bytes, out, action).expect("the stream is open");
        bytes = &bytes[(stream.total_in() - before) as usize..];
        if status == Status::StreamEnd || (action == Action::Run && bytes.is_empty()) {
            return;
        }
    }
}

//! Writes a file, a window at a time.
//!
//! The file is one bzip2 stream, so the compression cannot be split. It runs beside the caller.

use bzip2::{Action, Compress, Compression, Status};

use super::task::Task;
use super::window::{Encoder, FIRST_WINDOW_BYTES, WINDOW_BYTES};
use super::{Grids, MAGIC};
use crate::catalogue::LeastForm;

/// Turns grids into the bytes of a file. Without a grid there are none, not even the magic.
pub struct Writer {
    threads: usize,
    window: Option<Encoder>,
    /// Gives the stream, and the bytes that the last full window has brought out of it.
    compression: Option<Task<(Compress, Vec<u8>)>>,
}

impl Writer {
    pub fn new(threads: usize) -> Writer {
        Writer { threads, window: None, compression: None }
    }

    /// Adds grids, and appends to `out` whatever bytes are ready.
    pub fn add(&mut self, Grids { forms, coded }: Grids, out: &mut Vec<u8>) {
        let Some((first, rest)) = forms.split_first() else { return };
        self.push(first, out);
        if !self.window.as_mut().zip(coded).is_some_and(|(window, coded)| window.join(*coded)) {
            rest.iter().for_each(|form| self.push(form, out));
        }
    }

    /// Appends the rest of the file.
    pub fn finish(mut self, out: &mut Vec<u8>) {
        if let Some(last) = self.window.take() {
            let mut stream = self.wait_for_stream(out);
            compress(&mut stream, &last.into_bytes(), Action::Finish, out);
        }
    }

    fn push(&mut self, form: &LeastForm, out: &mut Vec<u8>) {
        let Some(window) = &mut self.window else {
            out.extend_from_slice(MAGIC);
            self.window = Some(Encoder::new(FIRST_WINDOW_BYTES, form));
            return;
        };
        if !window.push(form) {
            let full = std::mem::replace(window, Encoder::new(WINDOW_BYTES, form)).into_bytes();
            let (mut stream, mut bytes) = (self.wait_for_stream(out), Vec::new());
            self.compression = Some(Task::start(self.threads, move || {
                compress(&mut stream, &full, Action::Run, &mut bytes);
                (stream, bytes)
            }));
        }
    }

    fn wait_for_stream(&mut self, out: &mut Vec<u8>) -> Compress {
        let Some(task) = self.compression.take() else {
            return Compress::new(Compression::best(), 0);
        };
        let (stream, bytes) = task.wait();
        out.extend(bytes);
        stream
    }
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

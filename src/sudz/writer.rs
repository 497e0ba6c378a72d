//! Writes a file, a window at a time.

use bzip2::{Action, Compress, Compression, Status};

use super::MAGIC;
use super::window::{Encoder, FIRST_WINDOW_BYTES, WINDOW_BYTES};
use crate::catalogue::LeastForm;

/// Turns grids into the bytes of a file. Without a grid there are none, not even the magic.
#[derive(Default)]
pub struct Writer(Option<OpenFile>);

struct OpenFile {
    window: Encoder,
    stream: Compress,
}

impl Writer {
    /// Adds a grid, and appends to `out` whatever that completes.
    pub fn push(&mut self, form: &LeastForm, out: &mut Vec<u8>) {
        let Some(file) = &mut self.0 else {
            out.extend_from_slice(MAGIC);
            let stream = Compress::new(Compression::best(), 0);
            self.0 = Some(OpenFile { window: Encoder::new(FIRST_WINDOW_BYTES, form), stream });
            return;
        };
        if !file.window.push(form) {
            let full = std::mem::replace(&mut file.window, Encoder::new(WINDOW_BYTES, form));
            compress(&mut file.stream, &full.into_bytes(), Action::Run, out);
        }
    }

    /// Appends the rest of the file.
    pub fn finish(&mut self, out: &mut Vec<u8>) {
        if let Some(OpenFile { window, mut stream }) = self.0.take() {
            compress(&mut stream, &window.into_bytes(), Action::Finish, out);
        }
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

//! The standard output and error, as streams that report every failure and wait when they are full.

use std::fs::File;
use std::io::{self, ErrorKind, Write};

#[cfg(unix)]
use std::os::fd::AsFd as Descriptor;
#[cfg(windows)]
use std::os::windows::io::AsHandle as Descriptor;

/// Waits for room even if another program has left the descriptor in non-blocking mode. The mode is
/// shared with that program, so it must not be changed.
pub struct Blocking<W>(pub W);

impl<W: Write + Descriptor> Write for Blocking<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        loop {
            match self.0.write(bytes) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => wait_for_room(&self.0)?,
                written => return written,
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(unix)]
fn wait_for_room(stream: &impl Descriptor) -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    Ok(poll(&mut [PollFd::new(stream, PollFlags::OUT)], None).map(drop)?)
}

#[cfg(windows)]
fn wait_for_room(_: &impl Descriptor) -> io::Result<()> {
    Err(ErrorKind::WouldBlock.into())
}

/// The standard output without the buffer of `io::stdout`, which also hides some errors.
pub fn standard_output() -> io::Result<Blocking<File>> {
    #[cfg(unix)]
    let copy = io::stdout().as_fd().try_clone_to_owned();
    #[cfg(windows)]
    let copy = io::stdout().as_handle().try_clone_to_owned();
    Ok(Blocking(copy?.into()))
}

pub fn standard_error() -> Blocking<io::Stderr> {
    Blocking(io::stderr())
}

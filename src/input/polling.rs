//! The bytes of a file or pipe, with notice before each wait.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::time::Duration;

use super::event::{Event, EventSender};

/// A pause shorter than this is not worth flushing the output for.
const PATIENCE: Duration = Duration::from_millis(1);

/// Reads a file, a pipe or a terminal, whether or not it is in non-blocking mode. Before it waits
/// it says so, and all that was read is then listed.
pub struct PollingReader<'a> {
    file: File,
    may_block: bool,
    /// A terminal can be read on after its end, and would wait for a second one.
    ended: bool,
    events: Option<&'a EventSender<'a>>,
}

impl<'a> PollingReader<'a> {
    pub fn new(file: File, events: Option<&'a EventSender<'a>>) -> Self {
        let may_block = !file.metadata().is_ok_and(|metadata| metadata.is_file());
        PollingReader { file, may_block, ended: false, events }
    }
}

impl Read for PollingReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(events) = self.events
            && self.may_block
            && !self.ended
            && !is_ready(&self.file, Some(PATIENCE))
        {
            events.send(Event::Dry);
        }
        while self.events.is_none_or(EventSender::is_open) && !self.ended && !buffer.is_empty() {
            match self.file.read(buffer) {
                Ok(count) => {
                    self.ended = count == 0;
                    self.events.inspect(|events| events.count_bytes(count));
                    return Ok(count);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                // Another program has left the descriptor in non-blocking mode.
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    is_ready(&self.file, None);
                }
                Err(error) => return Err(error),
            }
        }
        Ok(0)
    }
}

/// The standard input, with no buffer that would hide bytes from `is_ready`.
pub fn standard_input() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
}

/// Waits until `file` can be read, but no longer than `limit`.
#[cfg(unix)]
fn is_ready(file: &File, limit: Option<Duration>) -> bool {
    use rustix::event::{PollFd, PollFlags, poll};
    let limit = limit.and_then(|limit| limit.try_into().ok());
    poll(&mut [PollFd::new(file, PollFlags::IN)], limit.as_ref()).is_ok_and(|ready| ready > 0)
}

#[cfg(not(unix))]
fn is_ready(_: &File, _: Option<Duration>) -> bool {
    false
}

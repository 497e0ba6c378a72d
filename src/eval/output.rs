//! What evaluation produces, on its way to the sink.

use crate::generate::offon::Score;
use crate::picture::Picture;
use crate::sudz;
use crate::support::exit::ExitStatus;

/// Text for the output, with the messages and pictures that belong at certain places in it.
/// They travel together, so that each keeps its place whatever thread made it.
#[derive(Default)]
pub struct Output {
    pub text: Vec<u8>,
    /// Each with the length that the text had before it, ascending.
    pub events: Vec<(usize, OutputEvent)>,
    /// For a sudz file. The text then goes to the standard error, so their order is of no account.
    pub grids: sudz::Grids,
    /// Lines for the state file, which may be added only when all the rest has been written.
    pub records: Vec<u8>,
}

/// Something other than the listing's text that happens at a place in the output.
pub enum OutputEvent {
    /// More text for the output.
    Text(Vec<u8>),
    /// Text for the standard error.
    ErrorText(Vec<u8>),
    /// A diagnostic that leaves the exit status as it is.
    Warning(String),
    /// A warning that is given only the first time.
    WarningOnce(String),
    /// A diagnostic that makes the exit status 1.
    Fault(String),
    /// A diagnostic that ends the run with this status.
    Fatal(String, ExitStatus),
    /// A `#!` line, of which `-H` copies the first.
    Header(Vec<u8>),
    /// A puzzle to draw.
    Picture(Box<Picture>),
    /// A listing that is put out at the end, if its score is among the best.
    Ranked(Score, Box<Output>),
}

impl Output {
    pub fn push(&mut self, event: OutputEvent) {
        self.events.push((self.text.len(), event));
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
            && self.events.is_empty()
            && self.grids.count() == 0
            && self.records.is_empty()
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.events.clear();
        self.grids.clear();
        self.records.clear();
    }

    /// Moves all of `later` to the end of this.
    #[inline]
    pub fn append(&mut self, later: &mut Output) {
        let offset = self.text.len();
        if offset == 0 {
            std::mem::swap(&mut self.text, &mut later.text);
        } else {
            self.text.append(&mut later.text);
        }
        if later.grids.count() > 0 {
            self.grids.append(&mut later.grids);
        }
        if !later.records.is_empty() {
            self.records.append(&mut later.records);
        }
        if !later.events.is_empty() {
            self.events.extend(later.events.drain(..).map(|(at, event)| (offset + at, event)));
        }
    }
}

//! The statuses with which the process ends.

/// How a run has gone. Of several, the greatest is reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExitStatus {
    #[default]
    Success = 0,
    /// A puzzle was not valid, or something could not be read or written.
    Failure = 1,
    /// The command line is wrong.
    Usage = 2,
    /// The reader of the output has left. It is the status of a process that SIGPIPE ends.
    BrokenPipe = 141,
}

impl From<ExitStatus> for std::process::ExitCode {
    fn from(status: ExitStatus) -> Self {
        Self::from(status as u8)
    }
}

//! The traps of the original that we keep, because scripts may lean on its output.

/// A command that is accepted and does not do what it seems to say. The output stays as the
/// original's, and this warning goes to the standard error.
#[derive(Debug, thiserror::Error)]
pub enum Trap {
    #[error(
        "-q- solves nothing, so clues, the rating and the other counters are 0; (%G) is the number of clues"
    )]
    CountersWithoutSolving,
    #[error("-e has no effect on this job")]
    FilterIgnored,
    #[error("-e does not filter what {0} lists; pipe that into a second sudoku")]
    FilterBypassed(&'static str),
    #[error("{0} has no effect on this job, whose output has a fixed form")]
    ListingIgnored(&'static str),
    #[error("{0} has no effect beside {1}; a run does one job")]
    JobOverruled(&'static str, &'static str),
    #[error("a P inside a P is left out of the order; te() gives the depth of nested trials")]
    NestedProposition,
    #[error(
        "this -g reads no puzzles, so the operand '{0}' is ignored; a count is attached, as in -n5, and -Y names a file of grids"
    )]
    OperandIgnored(String),
    #[error("-r0 asks for a new seed on each run; give another number to repeat a run")]
    SeedZero,
    #[error("'{0}' is neither a -c column nor an environment variable, so it is 0 or empty")]
    UnknownName(String),
    #[error("there is no -c column '{0}', so it is empty")]
    UnknownColumn(String),
    #[error(
        "-f takes a format, so the text '{0}' is printed for each puzzle; to read that file, give it as an operand"
    )]
    FormatNamesFile(String),
    #[error("-n limits each shard, so the shards together hold more than one run does")]
    LimitOfEachShard,
    #[error("-n limits what each puzzle gives, not how many are read; pipe the output into head")]
    LimitIgnored,
    #[error("there are no subcommands, so '{0}' is taken for a file; try {1}")]
    Subcommand(String, &'static str),
    #[error(
        "reading puzzles from the terminal until the end of input (Ctrl-D); for help, run sudoku --help"
    )]
    ReadingTerminal,
    #[error("{0}: options must come before operands, and there is no file of this name")]
    LateOption(String),
}

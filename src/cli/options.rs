//! The one definition of the options. Parsing and completions come from it, and a test holds
//! the manual to it.

use clap::{Arg, ArgAction, Command, value_parser};

/// Whether an option has a value, and where that ends in a cluster of short options.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Flag,
    /// Optional and attached; it ends by its own syntax.
    Count,
    /// Attached or the next argument; it ends by its own syntax.
    Short,
    /// Attached or the next argument, all of it.
    Text,
    /// Optional and attached, all of it.
    Rest,
}
use Form::*;

impl Form {
    pub fn requires_value(self) -> bool {
        matches!(self, Short | Text)
    }
}

pub struct Spec {
    /// 0 for an option that has only a long name.
    pub letter: u8,
    pub name: &'static str,
    pub form: Form,
    value: &'static str,
    help: &'static str,
}

const fn spec(
    letter: u8,
    name: &'static str,
    form: Form,
    value: &'static str,
    help: &'static str,
) -> Spec {
    Spec { letter, name, form, value, help }
}

#[rustfmt::skip]
pub const OPTIONS: &[Spec] = &[
    spec(b'a', "all", Flag, "", "List every solution"),
    spec(b'A', "assume", Flag, "", "Let constraints assume that simpler ones have been applied"),
    spec(b'b', "breadth-first", Flag, "", "Look ahead before each guess"),
    spec(b'B', "batch", Flag, "", "Find all moves of a step before making any"),
    spec(b'c', "columns", Text, "N[C[NAMES]]", "Read the puzzle from column N"),
    spec(b'C', "compare", Rest, "FLAGS", "Print the distance between pairs of puzzles"),
    spec(b'd', "depth-first", Flag, "", "Guess depth first (the default)"),
    spec(b'D', "debug", Count, "N", "Print the trace's dead ends"),
    spec(b'e', "filter", Text, "EXPRESSION", "List only puzzles for which EXPRESSION is not 0"),
    spec(b'E', "before-guessing", Flag, "", "List the grid as the constraints leave it"),
    spec(b'f', "format", Text, "FORMAT", "What to print for each puzzle; - for nothing"),
    spec(b'F', "hook", Text, "LETTERFORMAT", "Set one of the other formats"),
    spec(b'g', "generate", Rest, "TYPE", "Generate puzzles or grids"),
    spec(b'G', "ungrouped", Flag, "", "Ignore the groups of the constraint order"),
    spec(b'h', "hints", Count, "N", "Draw candidates, or list the grid at depth N - 1"),
    spec(b'H', "header", Flag, "", "Copy the first #! header to the output"),
    spec(b'i', "incremental", Flag, "", "Count each instance of a constraint as a step"),
    spec(b'j', "grid-shuffles", Count, "N", "Use N shuffled copies of each solution grid"),
    spec(b'J', "shuffles", Count, "N", "List N shuffled copies of each puzzle"),
    spec(b'k', "show", Short, "LETTERRANGE", "List steps, or draw cycles and backdoors"),
    spec(b'K', "suppress", Short, "LETTERLIST", "Leave out some steps or fish"),
    spec(b'l', "label", Text, "TEXT", "The title of a picture"),
    spec(b'L', "degree", Rest, "N", "Limit the degree of propositions"),
    spec(b'm', "minimize", Count, "N.MIN.MAX", "List minimal puzzles made by dropping clues"),
    spec(b'M', "backdoor-constraints", Rest, "ORDER", "The constraints for backdoors; - for none"),
    spec(b'n', "limit", Count, "N", "Stop after N listings"),
    spec(b'N', "first-ordinal", Short, "N", "Number puzzles from N"),
    spec(b'o', "output", Text, "FILE", "Write to FILE"),
    spec(b'O', "optimal", Count, "A", "Take the shortest cycles and propositions"),
    spec(b'p', "permute", Rest, "PERMUTATION", "Permute the input, or find the map between pairs"),
    spec(b'P', "postscript", Flag, "", "Draw each puzzle in PostScript"),
    spec(b'q', "constraints", Text, "ORDER", "The constraints, or a preset; - for no solving"),
    spec(b'Q', "require", Text, "EXPRESSION", "Constraint orders that a valid puzzle must satisfy"),
    spec(b'r', "seed", Short, "N", "The seed of the random numbers"),
    spec(b'R', "rating", Text, "EXPRESSION", "The rating expression"),
    spec(b's', "symmetry", Short, "NAME", "The symmetry of generated and minimized puzzles"),
    spec(b'S', "single-move", Flag, "", "Start over after each move"),
    spec(b't', "solution-limit", Short, "N", "Stop a search at N solutions"),
    spec(b'T', "test-bits", Short, "MASK", "Turn on test behaviour"),
    spec(b'u', "unique", Flag, "", "Check that there is exactly one solution"),
    spec(b'U', "union", Flag, "", "List the union of the solutions"),
    spec(b'v', "verbose", Count, "N", "Trace the solution"),
    spec(b'V', "short-version", Flag, "", "Print the version on the standard error"),
    spec(b'w', "width", Short, "N", "Fold the trace at N columns"),
    spec(b'W', "wait", Flag, "", "Wait for a signal before exiting"),
    spec(b'x', "xml-tag", Text, "NAME", "The XML element that holds puzzles"),
    spec(b'X', "eliminations-only", Flag, "", "Let propositions only remove candidates"),
    spec(b'y', "unsolved-grids", Flag, "", "Use the puzzles of -Y, not their solutions"),
    spec(b'Y', "grids", Text, "FILE", "Generate from the solutions of the puzzles in FILE"),
    spec(b'z', "miscellaneous", Text, "X", "8: octdoku, b: low priority, eN: key limit, T: no transposing"),
    spec(b'Z', "retry", Text, "EXPRESSION", "Constraint orders to try on unsolved puzzles"),
    spec(0, "csv", Flag, "", "One CSV row for each puzzle, under a heading"),
    spec(0, "json", Flag, "", "One JSON object a line for each puzzle"),
    spec(0, "fields", Text, "LIST", "The fields of --csv and --json"),
    spec(0, "explain", Flag, "", "Explain each solution step by step"),
    spec(0, "make", Text, "N", "Make N puzzles of each grade"),
    spec(0, "grade", Text, "NAMES", "The grades of --make"),
    spec(0, "clues", Text, "MIN-MAX", "The clue counts of --make"),
    spec(0, "svg", Text, "FILE", "Draw each puzzle in an SVG file"),
    spec(0, "pdf", Text, "FILE", "Write a book of the puzzles and their answers"),
    spec(0, "per-page", Text, "1|2|4|6", "Puzzles on each page of --pdf"),
    spec(0, "paper", Text, "a4|letter", "The paper of --pdf"),
    spec(0, "threads", Text, "N", "Use N threads (default: one for each core)"),
    spec(0, "shard", Text, "K/N", "Do the Kth of N disjoint parts of the job"),
    spec(0, "no-progress", Flag, "", "Show no progress on the terminal"),
    spec(0, "nxn", Flag, "", "As first argument: solve grids of other sizes"),
    spec(0, "completions", Text, "SHELL", "Print a completion script"),
    spec(b'?', "help", Flag, "", "Print a summary"),
    spec(0, "man", Flag, "", "Print the manual"),
    spec(0, "version", Flag, "", "Print the version"),
];

/// The id of the operands.
pub const OPERANDS: &str = "operands";

pub fn command() -> Command {
    let operands = Arg::new(OPERANDS)
        .value_name("PUZZLE|FILE")
        .value_hint(clap::ValueHint::FilePath)
        .action(ArgAction::Append)
        .value_parser(value_parser!(std::ffi::OsString));
    Command::new("sudoku")
        .no_binary_name(true)
        .disable_help_flag(true)
        .disable_version_flag(true)
        .override_usage("sudoku [OPTIONS] [PUZZLE|FILE]...")
        .args(OPTIONS.iter().map(Spec::argument))
        .arg(operands)
}

impl Spec {
    /// The option with this value, for a message.
    pub fn as_typed(&self, value: &[u8]) -> String {
        let value = String::from_utf8_lossy(value).replace(char::is_control, " ");
        match self.letter {
            0 if self.form == Flag => format!("--{}", self.name),
            0 => format!("--{}={value}", self.name),
            letter => format!("-{}{value}", char::from(letter)),
        }
    }

    /// Every occurrence has a value, if only an empty one, so that all can be taken in order.
    fn argument(&self) -> Arg {
        let argument = Arg::new(self.name)
            .long(self.name)
            .short(Some(char::from(self.letter)).filter(char::is_ascii_alphabetic))
            .help(self.help)
            .action(ArgAction::Append)
            .value_parser(value_parser!(std::ffi::OsString));
        match self.form {
            Flag => argument.num_args(0).default_missing_value(""),
            Count | Rest => argument
                .value_name(self.value)
                .num_args(0..=1)
                .require_equals(true)
                .default_missing_value(""),
            Short | Text => argument.value_name(self.value).allow_hyphen_values(true),
        }
    }
}

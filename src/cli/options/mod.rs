//! The one definition of each option: its names, its help and what it does. Parsing and completions
//! come from these rows, and a test holds the manual to them.

mod completions;
mod generating;
mod hunting;
mod listing;
mod reading;
mod running;
mod solving;

use clap::{Arg, ArgAction, Command, value_parser};

use super::args::Args;
use super::value::Checked;

pub fn all() -> impl Iterator<Item = &'static Spec> {
    [
        reading::OPTIONS,
        solving::OPTIONS,
        listing::OPTIONS,
        generating::OPTIONS,
        hunting::OPTIONS,
        running::OPTIONS,
    ]
    .into_iter()
    .flatten()
}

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

/// One option. Its handler runs for each occurrence, from left to right.
pub struct Spec {
    /// 0 for an option that has only a long name.
    pub letter: u8,
    pub name: &'static str,
    pub form: Form,
    value: &'static str,
    help: &'static str,
    /// The values that a shell offers.
    suggestions: Option<fn() -> Vec<&'static str>>,
    handler: Handler,
}

#[derive(Clone, Copy)]
enum Handler {
    Flag(fn(&mut Args)),
    Value(fn(&mut Args, &[u8]) -> Checked<()>),
}

/// An option that takes no value.
const fn flag(letter: u8, name: &'static str, help: &'static str, set: fn(&mut Args)) -> Spec {
    Spec {
        letter,
        name,
        form: Flag,
        value: "",
        help,
        suggestions: None,
        handler: Handler::Flag(set),
    }
}

/// An option whose value is called `value` in the help. One that is left out comes as empty.
const fn option(
    letter: u8,
    name: &'static str,
    (form, value): (Form, &'static str),
    help: &'static str,
    take: fn(&mut Args, &[u8]) -> Checked<()>,
) -> Spec {
    Spec { letter, name, form, value, help, suggestions: None, handler: Handler::Value(take) }
}

/// Stores the value of an option, as the end of its handler.
fn set<T>(place: &mut T, value: T) -> Checked<()> {
    *place = value;
    Ok(())
}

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
        .args(all().map(Spec::argument))
        .arg(operands)
}

impl Spec {
    const fn suggesting(self, values: fn() -> Vec<&'static str>) -> Spec {
        Spec { suggestions: Some(values), ..self }
    }

    pub fn apply(&self, args: &mut Args, value: &[u8]) -> Checked<()> {
        match self.handler {
            Handler::Flag(set) => set(args),
            Handler::Value(take) => take(args, value)?,
        }
        Ok(())
    }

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

//! The options of a hunt for rare puzzles.

use std::time::Duration;

use super::Form::Text;
use super::{Spec, option, set};
use crate::cli::args::Args;
use crate::cli::value::{Checked, decimal, os_string, text};

#[rustfmt::skip]
pub const OPTIONS: &[Spec] = &[
    option(0, "by", (Text, "EXPRESSION"), "List, or under -go expand, the highest values first",
        |args, value| set(&mut args.hunt.by, Some(value.into()))),
    option(0, "keep", (Text, "K"), "With --by: only the K best",
        |args, value| set(&mut args.hunt.keep, Some(decimal(value, 1..=u64::MAX)?))),
    option(0, "follow", (Text, "EXPRESSION"), "Under -go: expand only the finds that pass",
        |args, value| set(&mut args.hunt.follow, Some(value.into()))),
    option(0, "known", (Text, "FILE"), "Pass over puzzles equivalent to those in FILE", known),
    option(0, "state", (Text, "FILE"), "Under -go: keep the search in FILE, and go on from it",
        |args, value| set(&mut args.hunt.state, Some(file_name(value)?.into()))),
    option(0, "time", (Text, "DURATION"), "End the run after so long",
        |args, value| set(&mut args.hunt.time, Some(duration(value)?))),
];

fn known(args: &mut Args, value: &[u8]) -> Checked<()> {
    args.hunt.known.push(file_name(value)?);
    Ok(())
}

fn file_name(value: &[u8]) -> Checked<std::ffi::OsString> {
    if value.is_empty() { Err("a file is wanted".into()) } else { Ok(os_string(value)) }
}

/// A bare number is of seconds, as for `timeout`.
fn duration(value: &[u8]) -> Checked<Duration> {
    let unit = if value.iter().any(u8::is_ascii_alphabetic) { "" } else { "s" };
    let time = humantime::parse_duration(&(text(value) + unit)).ok().filter(|time| !time.is_zero());
    time.ok_or_else(|| "a time is wanted, such as 90s, 10m, 1h30m or 2d".into())
}

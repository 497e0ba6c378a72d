//! The options about the run as a whole, and those that print something in its place.

use super::Form::{Flag, Rest, Text};
use super::completions::{SHELLS, script};
use super::{Spec, flag, option, set};
use crate::cli::args::Args;
use crate::cli::value::{Checked, decimal, number, split_once, text};
use crate::cli::{Request, manual};
use crate::plan::Shard;
use crate::support::literal;

const MOST_THREADS: u64 = 4096;
const VERSION: &str = concat!("sudoku ", env!("CARGO_PKG_VERSION"));

#[rustfmt::skip]
pub const OPTIONS: &[Spec] = &[
    option(0, "threads", (Text, "N"), "Use N threads (default: one for each core)",
        |args, value| set(&mut args.threads, Some(decimal(value, 1..=MOST_THREADS)? as usize))),
    option(0, "shard", (Text, "K/N"), "Do the Kth of N disjoint parts of the job", shard),
    flag(0, "no-progress", "Show no progress on the terminal",
        |args| args.no_progress = true),
    flag(b'W', "wait", "Wait for a signal before exiting",
        |args| args.wait = true),
    option(b'z', "miscellaneous", (Text, "X"),
        "8: octdoku, b: low priority, eN: key limit, T: no transposing",
        miscellaneous),
    option(0, "nxn", (Flag, ""), "As first argument: solve grids of other sizes",
        |_, _| Err("it must be the first argument".into())),
    option(0, "completions", (Text, "SHELL"), "Print a completion script", completions)
        .suggesting(|| SHELLS.into()),
    flag(b'?', "help", "Print a summary",
        |args| print(args, include_str!("../help.txt"))),
    option(0, "man", (Rest, "FORM"), "Print the manual, as text or as roff", man)
        .suggesting(|| vec!["text", "roff"]),
    flag(0, "version", "Print the version",
        |args| print(args, format!("{VERSION}\n"))),
    flag(b'V', "short-version", "Print the version on the standard error",
        |args| args.reply = Some(Request::Remark(VERSION.into()))),
];

fn shard(args: &mut Args, value: &[u8]) -> Checked<()> {
    let (part, parts) = split_once(value, b'/').ok_or("K/N is wanted, such as 1/4")?;
    let count = decimal(parts, 1..=u64::MAX)?;
    set(&mut args.shard, Some(Shard { index: decimal(part, 1..=count)? - 1, count }))
}

fn miscellaneous(args: &mut Args, value: &[u8]) -> Checked<()> {
    match value {
        [b'8', ..] => args.octdoku = true,
        [b'b', ..] => args.low_priority = true,
        [b'T', ..] => args.no_transposing = true,
        [b'e', rest @ ..] => {
            let length = literal::unsigned(rest).map_or(0, |found| found.1);
            args.key_limit = number(&rest[..length])?;
        }
        _ => return Err("8, b, eN or T is wanted".into()),
    }
    Ok(())
}

fn completions(args: &mut Args, value: &[u8]) -> Checked<()> {
    let shell =
        text(value).parse().map_err(|_| format!("one of {} is wanted", SHELLS.join(", ")))?;
    print(args, script(shell));
    Ok(())
}

fn man(args: &mut Args, value: &[u8]) -> Checked<()> {
    match value {
        b"" | b"text" => print(args, manual::text()),
        b"roff" => print(args, manual::PAGE),
        _ => return Err("text or roff is wanted".into()),
    }
    Ok(())
}

fn print(args: &mut Args, text: impl Into<Vec<u8>>) {
    args.reply = Some(Request::Print(text.into()));
}

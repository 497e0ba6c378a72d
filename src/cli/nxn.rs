//! The command line for grids of any size, whose letters clash with those of the 9x9 commands.

use std::ffi::OsString;
use std::path::Path;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, Command, ValueHint, value_parser};

use crate::solver::nxn::{self, Alphabet, Hints, Options, Rows, SIZES, Source};
use crate::support::threads;

const MANUAL: &str = include_str!("../../docs/nxn.md");

/// Whether `--nxn` is given, or implied because the command can mean nothing else.
pub fn wanted(args: &[OsString]) -> bool {
    let mut operands = Vec::new();
    // With these, the command is a 9x9 one unless a long option says otherwise.
    let mut has_format = false;
    let mut args = args.iter().map(|arg| arg.to_string_lossy());
    while let Some(arg) = args.next() {
        let (name, value) = arg.split_once('=').map_or((&*arg, None), |(n, v)| (n, Some(v)));
        match name {
            "--nxn" | "--file" | "--info" if operands.is_empty() => return true,
            "--nxn" | "--info" | "--all" | "--debug" => {}
            "--alphabet" | "--size" | "--threads" if value.is_none() => drop(args.next()),
            "--alphabet" | "--size" | "--threads" => {}
            "--" => operands.extend(&mut args),
            _ if !arg.starts_with('-') => operands.push(arg),
            _ => match arg[1..].trim_start_matches(['a', 'd', 'i']) {
                "" if arg != "-" => {}
                file if file.starts_with('f') => {
                    has_format = true;
                    if file == "f" {
                        args.next();
                    }
                }
                _ => return false,
            },
        }
    }
    !has_format && are_rows(&operands.iter().map(|operand| &**operand).collect::<Vec<_>>())
}

/// To the 9x9 commands an operand with a lower-case letter or a slash names a file, so it takes
/// more to be sure that it is a row.
fn are_rows(operands: &[&str]) -> bool {
    let is_name = |text: &&str| text.contains(|c: char| c.is_ascii_lowercase() || c == '/');
    let needed = if operands.iter().any(is_name) { Rows::Yes } else { Rows::Damaged };
    nxn::rows(operands) >= needed && !operands.iter().any(|operand| Path::new(operand).is_file())
}

/// Help, the manual and the version come back as clap's errors that display them.
pub fn parse(args: &[OsString]) -> Result<Options, clap::Error> {
    let mut command = command();
    let matches = command.try_get_matches_from_mut(args)?;
    let words = |id| matches.get_many::<OsString>(id).into_iter().flatten().cloned().collect();
    let hints = Hints {
        size: matches.get_one("size").copied(),
        alphabet: matches.get_one("alphabet").cloned(),
    };
    if let (Some(size), Some(alphabet)) = (hints.size, &hints.alphabet)
        && size != alphabet.len()
    {
        let cause = format!("--size is {size}, but --alphabet has {} symbols", alphabet.len());
        return Err(command.error(ErrorKind::ArgumentConflict, cause));
    }
    Ok(Options {
        source: source(words("file"), words("grid")),
        hints,
        all: matches.get_flag("all"),
        debug: matches.get_flag("debug"),
        info: matches.get_flag("info"),
        threads: threads::count(matches.get_one::<u16>("threads").map(|&wanted| wanted.into())),
    })
}

fn source(files: Vec<OsString>, operands: Vec<OsString>) -> Source {
    let is_file = |operand: &OsString| {
        let (path, text) = (Path::new(operand), operand.to_string_lossy());
        // No row looks like this, so a mistyped name is reported as one.
        let is_name = text == "-" || text.contains('/') || text.ends_with(".txt");
        is_name || (path.exists() && !path.is_dir())
    };
    if operands.is_empty() {
        Source::Files(if files.is_empty() { vec!["-".into()] } else { files })
    } else if operands.iter().all(is_file) {
        Source::Files(operands)
    } else {
        Source::Operands(operands.iter().map(|it| it.to_string_lossy().into_owned()).collect())
    }
}

pub fn command() -> Command {
    let option = |name: &'static str, help: &'static str| Arg::new(name).long(name).help(help);
    let flag = |name, help| option(name, help).action(ArgAction::SetTrue);
    let words = |arg: Arg| arg.action(ArgAction::Append).value_parser(value_parser!(OsString));
    Command::new("sudoku")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Solves grids of 4x4, 9x9, 16x16, 25x25, 36x36 and 49x49 cells.")
        .override_usage("sudoku --nxn [OPTIONS] [GRID]...")
        .after_help("Example: sudoku --nxn 1000 0210 0030 0104")
        .after_long_help(MANUAL)
        .no_binary_name(true)
        .args_override_self(true)
        .disable_help_flag(true)
        .disable_version_flag(true)
        .args([
            words(Arg::new("grid").value_name("GRID"))
                .conflicts_with("file")
                .help("The rows of a grid, or a grid on one line [default: the standard input]"),
            flag("nxn", "Take these options").hide(true),
            flag("all", "List every solution").short('a'),
            flag("debug", "Tell each step, on the standard error").short('d'),
            words(option("file", "Read grids from FILE; - is the standard input"))
                .short('f')
                .value_name("FILE")
                .value_hint(ValueHint::FilePath),
            flag("info", "Sum up each puzzle, on the standard error").short('i'),
            option("alphabet", "The symbols, as in 1-9A-G, where a grid does not show them")
                .value_name("SYMBOLS")
                .value_hint(ValueHint::Other)
                .value_parser(alphabet),
            option("size", "The cells in a row, where a grid does not show it")
                .value_name("N")
                .value_parser(|text: &str| known_size(text.parse().unwrap_or(0))),
            option("threads", "Solve N puzzles at a time [default: one for each core]")
                .value_name("N")
                .value_parser(value_parser!(u16).range(1..=1024)),
            option("man", "Print the manual").short('m').action(ArgAction::HelpLong),
            option("help", "Print this summary").action(ArgAction::HelpShort),
            option("version", "Print the version").action(ArgAction::Version),
        ])
}

fn alphabet(text: &str) -> Result<Alphabet, String> {
    let alphabet = Alphabet::parse(text)?;
    known_size(alphabet.len()).map_err(|sizes| format!("{} symbols; {sizes}", alphabet.len()))?;
    Ok(alphabet)
}

fn known_size(size: usize) -> Result<usize, &'static str> {
    SIZES.contains(&size).then_some(size).ok_or("the sizes are 4, 9, 16, 25, 36 and 49")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::samples::EASY;

    fn implied(command: &str) -> bool {
        wanted(&command.split(' ').map(OsString::from).collect::<Vec<_>>())
    }

    #[test]
    fn rows_and_two_long_options_imply_it() {
        for command in [
            "1000 0210 0030 0104",
            "-ad -- a... .ba. ..c. a..d",
            "A,,, ,B,A, ,,C, ,A,,D --all",
            "1000 021 0030 0104",
            "--alphabet WORD W... .OW. ..R. .W.D",
            "-a --file=grid",
            "-f grid --info",
        ] {
            assert!(implied(command), "{command}");
        }
    }

    #[test]
    fn no_other_command_changes_its_meaning() {
        for command in [
            "-a -d",
            "-f --info",
            "-l --file grid",
            "-- --info",
            "grid --info",
            "-f%v 1000 0210 0030 0104",
            "easy hard evil best",
            "- 11=5 12=3 13=4",
            &format!("{EASY} 11=5 13=3 16=6"),
            &[EASY; 4].join(" "),
            &[EASY; 81].join(" "),
        ] {
            assert!(!implied(command), "{command}");
        }
    }
}

//! Rewrites the original's clusters of short options as long ones, which clap can read:
//! `-v2B -q-YG p.dat` becomes `--verbose=2 --batch --constraints=-YG -- p.dat`.

use std::ffi::OsString;
use std::path::Path;

use super::UsageError;
use super::generator::symmetry_letter;
use super::options::{self, Form};
use super::value::os_string;
use crate::lang::{SyntaxError, Trap};
use crate::support::literal;

pub fn rewrite(args: &[OsString]) -> Result<Vec<OsString>, UsageError> {
    let mut rewritten = Vec::new();
    let (mut args, mut has_end_mark) = (args.iter().peekable(), false);
    while let Some(arg) = args.next_if(|arg| matches!(arg.as_encoded_bytes(), [b'-', _, ..])) {
        let word = arg.as_encoded_bytes();
        match word.strip_prefix(b"--") {
            Some([]) => {
                has_end_mark = true;
                break;
            }
            Some(name) => {
                rewritten.push(arg.clone());
                if options::all()
                    .any(|spec| spec.name.as_bytes() == name && spec.form.requires_value())
                {
                    let value = args.next().ok_or_else(|| missing_value(word, word.len()))?;
                    rewritten.push(value.clone());
                }
            }
            None => cluster(word, &mut args, &mut rewritten)?,
        }
        if rewritten.last().is_some_and(|last| last == "--short-version") {
            return Ok(rewritten);
        }
    }
    // Quirk: puzzles that are typed before such an option are still listed, as in the original.
    let is_puzzle = |arg: &OsString| arg.len() >= 81 && !Path::new(arg).exists();
    if let Some(at) = args.clone().position(|arg| !has_end_mark && is_misplaced_option(arg))
        && !args.clone().take(at).all(is_puzzle)
        && let Some(late) = args.nth(at)
    {
        return Err(UsageError(Trap::LateOption(late.to_string_lossy().into()).to_string()));
    }
    rewritten.push("--".into());
    rewritten.extend(args.cloned());
    Ok(rewritten)
}

/// A puzzle may have dashes for its blanks, but it is longer, and has no lower case letter.
pub fn is_misplaced_option(operand: &OsString) -> bool {
    let text = operand.as_encoded_bytes();
    let starts_as_option = match text {
        [b'-', b'-', first, ..] => first.is_ascii_lowercase(),
        [b'-', letter, ..] => letter.is_ascii_alphabetic() || *letter == b'?',
        _ => false,
    };
    let may_be_puzzle = text.len() >= 81 && !text.iter().any(u8::is_ascii_lowercase);
    starts_as_option && !may_be_puzzle && !Path::new(operand).exists()
}

fn missing_value(word: &[u8], at: usize) -> UsageError {
    SyntaxError::new("this option needs a value", word, at).into()
}

fn cluster<'a>(
    mut word: &'a [u8],
    args: &mut impl Iterator<Item = &'a OsString>,
    rewritten: &mut Vec<OsString>,
) -> Result<(), UsageError> {
    let mut at = 1;
    while let Some(&letter) = word.get(at) {
        let Some(spec) = options::all().find(|spec| spec.letter == letter) else {
            return Err(SyntaxError::new("unknown option; see sudoku --help", word, at).into());
        };
        at += 1;
        if spec.form.requires_value() && at == word.len() {
            (word, at) =
                (args.next().ok_or_else(|| missing_value(word, at))?.as_encoded_bytes(), 0);
        }
        let rest = &word[at..];
        let value = match spec.form {
            Form::Flag => &[],
            Form::Count | Form::Short => &rest[..value_length(letter, rest)],
            Form::Text | Form::Rest => rest,
        };
        at += value.len();
        let equals: &[u8] = if spec.form == Form::Flag { b"" } else { b"=" };
        rewritten.push(os_string(&[b"--", spec.name.as_bytes(), equals, value].concat()));
        if letter == b'V' {
            break;
        }
    }
    Ok(())
}

/// How much of `rest` is the value of an option whose value ends by its own syntax.
fn value_length(letter: u8, rest: &[u8]) -> usize {
    let run = |from: usize, set: &[u8]| {
        from + rest[from..].iter().take_while(|b| set.contains(b)).count()
    };
    let number = |from: usize| from + literal::unsigned(&rest[from..]).map_or(0, |found| found.1);
    let skip = |from: usize, set: &[u8]| {
        from + usize::from(rest.get(from).is_some_and(|b| set.contains(b)))
    };
    match letter {
        _ if rest.is_empty() => 0,
        b'j' | b'J' | b'N' => number(skip(0, b"-")),
        b'O' => skip(0, b"AS"),
        b'm' => {
            let start = if rest[0] == b'r' { skip(1, b"c") } else { 0 };
            (0..2).fold(number(start), |end, _| match skip(end, b".-") {
                next if next > end => number(next),
                _ => end,
            })
        }
        b'k' => {
            let end = run(1, b"0123456789.-");
            if rest.get(end) == Some(&b'{') { skip(run(end + 1, b"0123456789"), b"}") } else { end }
        }
        b'K' if b"cCiI".contains(&rest[0]) => run(1, b"0123456789,"),
        b'K' => 1,
        b's' if symmetry_letter(rest).is_some() => rest.len(),
        b's' => {
            let start = run(0, b"248");
            skip(start, b"AgEF").max(run(start, b"frphvda-"))
        }
        _ => number(0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(line: &str) -> String {
        let args: Vec<OsString> = line.split(' ').map(Into::into).collect();
        rewrite(&args).unwrap().join(" ".as_ref()).into_string().unwrap()
    }

    #[test]
    fn values_end_where_the_original_ends_them() {
        for (short, long) in [
            ("-v2B -q-YG -f- p.dat", "--verbose=2 --batch --constraints=-YG --format=- -- p.dat"),
            ("-n10m1 -sgm", "--limit=10 --minimize=1 --symmetry=g --minimize= --"),
            ("-w 60B -n 3 4", "--width=60 --batch --limit= -- 3 4"),
            ("-mrc5..22u -f=%v", "--minimize=rc5..22 --unique --format==%v --"),
            (
                "-s rotational -sdiagonal -sdi",
                "--symmetry=rotational --symmetry=diagonal --symmetry=d --incremental --",
            ),
            ("-OSB -gB -- - -u", "--optimal=S --batch --generate=B -- - -u"),
            ("--threads 2 -ki2-4v", "--threads 2 --show=i2-4 --verbose= --"),
        ] {
            assert_eq!(rewritten(short), long);
        }
    }
}

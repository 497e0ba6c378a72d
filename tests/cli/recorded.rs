//! Replays the transcripts of `tests/golden`, whose README describes them.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};

use crate::common;

fn golden() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden")
}

/// Runs a command, and returns its answer as a transcript writes it.
fn answer(command: &str, simd: &str) -> String {
    let mut shell = common::shell(command);
    shell.current_dir(golden()).env("LC_ALL", "C").env("SUDOKU_SIMD", simd);
    let ran = common::finish(&mut shell, "");
    let mut text = ran.stdout;
    if !text.is_empty() && !text.ends_with('\n') {
        text += "\n[no newline]\n";
    }
    match ran.status {
        Some(0) => text,
        Some(status) => format!("{text}[status {status}]\n"),
        None => format!("{text}[killed]\n"),
    }
}

fn first_difference(wanted: &str, got: &str) -> String {
    let lines = |text| str::split_inclusive(text, '\n').chain(["(nothing more)"]);
    let mut pairs = lines(wanted).zip(lines(got)).enumerate();
    let (at, (wanted, got)) = pairs.find(|(_, (wanted, got))| wanted != got).unwrap();
    format!("  line {}\n  wanted {wanted:?}\n  got    {got:?}", at + 1)
}

/// A report for each command of the transcript that no longer gives its recorded answer.
fn failures(transcript: &Path, simd: &str) -> Vec<String> {
    let text = fs::read_to_string(transcript).unwrap();
    let mut cases: Vec<(&str, String)> = Vec::new();
    for line in text.split_inclusive('\n') {
        match line.strip_prefix("$ ") {
            Some(command) => cases.push((command.trim_end(), String::new())),
            None => cases.last_mut().expect("a transcript starts with a command").1 += line,
        }
    }
    let name = transcript.strip_prefix(golden()).unwrap().display();
    let check = |(command, wanted): &(&str, String)| {
        let got = answer(command, simd);
        (got != *wanted).then(|| format!("{name}: {command}\n{}", first_difference(wanted, &got)))
    };
    cases.iter().filter_map(check).collect()
}

fn replay_folder(folder: &str) {
    let transcripts = fs::read_dir(golden().join(folder)).unwrap();
    let mut failed: Vec<String> =
        transcripts.flat_map(|entry| failures(&entry.unwrap().path(), "")).collect();
    failed.sort();
    assert!(failed.is_empty(), "{} commands differ:\n\n{}\n", failed.len(), failed.join("\n\n"));
}

#[test]
fn commands_print_what_the_original_does() {
    replay_folder("original");
}

#[test]
fn commands_print_what_they_did_when_released() {
    replay_folder("release");
}

#[test]
fn ratings_are_the_originals_at_every_simd_level() {
    for simd in common::simd_levels().skip(1) {
        let failed = failures(&golden().join("original/ratings.txt"), simd);
        assert!(failed.is_empty(), "with {simd}:\n{}", failed.join("\n"));
    }
}

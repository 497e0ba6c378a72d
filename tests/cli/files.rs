//! No run costs the user a file: an input, an old book, or another output.
#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader, Write};

use rustix::process::{Pid, Signal, kill_process};

use crate::common::{EASY, Ran, command, finish, shell};
use crate::pdf::Pdf;

/// A folder with a puzzle in `in.txt`, and its pictures in `old.pdf` and `old.svg`.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        folder.run(&format!("echo {EASY} > in.txt; sudoku --pdf=old.pdf --svg=old.svg in.txt"));
        folder
    }

    fn run(&self, script: &str) -> Ran {
        finish(shell(script).current_dir(&self.0), "")
    }

    fn files(&self) -> Vec<(std::path::PathBuf, Vec<u8>)> {
        let mut paths: Vec<_> =
            self.0.path().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        paths.into_iter().map(|path| (path.clone(), fs::read(path).unwrap_or_default())).collect()
    }

    fn pages(&self, name: &str) -> usize {
        Pdf::open(self.0.path().join(name)).pages().len()
    }

    /// Each script must end with `status`, say `words`, and change no file.
    #[track_caller]
    fn harmless(&self, status: i32, words: &str, scripts: &[&str]) {
        let before = self.files();
        for script in scripts {
            let ran = self.run(script);
            assert!(ran.stderr.contains(words), "{script}: {}", ran.stderr);
            assert_eq!(ran.status, Some(status), "{script}");
            assert!(self.files() == before, "{script}");
        }
    }
}

#[test]
fn a_file_of_another_kind_is_never_replaced() {
    let folder = Folder::new();
    folder.run("echo '<html><svg/></html>' > page.html; cp in.txt a-1.svg");
    let scripts = [
        "sudoku --pdf in.txt",
        "sudoku --svg in.txt",
        "sudoku --pdf=old.svg in.txt",
        "sudoku --svg=old.pdf in.txt",
        "sudoku --svg=page.html in.txt",
        "sudoku --svg=a.svg in.txt in.txt",
    ];
    folder.harmless(1, "so it is left as it is", &scripts);
}

#[test]
fn an_old_picture_outlasts_a_run_that_fails() {
    let scripts = [
        "sudoku --pdf=old.pdf typo.txt",
        "sudoku --pdf=old.pdf -lNew in.txt typo.txt",
        "sudoku --svg=old.svg -lNew in.txt typo.txt",
        "sudoku --pdf=old.pdf -lNew in.txt .",
        "sudoku --pdf=old.pdf < /dev/null",
    ];
    let folder = Folder::new();
    folder.harmless(1, "left as it was", &scripts);
    let dividing_by_zero = "sudoku --pdf=old.pdf -f'%(1/(2-(%#in)))x' in.txt in.txt";
    folder.harmless(2, "left as it was", &[dividing_by_zero]);
}

#[test]
fn no_output_is_opened_until_all_can_be() {
    let scripts = [
        "sudoku -o in.txt --pdf=nodir/b.pdf -g -n1",
        "sudoku -o in.txt --svg=nodir/b.svg -g -n1",
        "sudoku -o new.txt --pdf=new.pdf --svg=. in.txt",
        "sudoku -o nodir/out.txt --pdf=old.pdf --svg=new.svg in.txt",
    ];
    Folder::new().harmless(1, "cannot write", &scripts);
}

#[test]
fn two_outputs_cannot_share_a_file_under_any_names() {
    let folder = Folder::new();
    folder.run("ln old.pdf hard.pdf; ln -s new.pdf soft.pdf");
    let scripts = [
        "sudoku -o new.pdf --pdf=./new.pdf in.txt",
        "sudoku -o new.pdf --pdf=soft.pdf in.txt",
        "sudoku -o hard.pdf --pdf=old.pdf in.txt",
        "sudoku --svg=new --pdf=./new in.txt",
        "sudoku --pdf=old.pdf in.txt >> old.pdf",
    ];
    folder.harmless(2, "a file of their own", &scripts);
    let ran = folder.run("sudoku -o a-2.svg --svg=a.svg -f- in.txt in.txt");
    assert!(ran.status == Some(1) && ran.stderr.contains("a-2.svg: cannot write: the listing"));
}

#[test]
fn a_grid_of_any_size_is_not_solved_into_its_own_file() {
    let scripts =
        ["sudoku --nxn --file in.txt >> in.txt", "sudoku --nxn --file - <in.txt >>in.txt"];
    Folder::new().harmless(2, "also an input", &scripts);
}

#[test]
fn a_new_book_takes_the_place_and_the_mode_of_the_old() {
    let ran = Folder::new().run(
        "chmod 640 old.pdf; ln -s old.pdf link.pdf; sudoku -f- -lNew --pdf=link.pdf in.txt
        sudoku -f- -lNew --pdf=/dev/stdout in.txt | cmp - old.pdf
        sudoku -f- -lNew --pdf=/dev/stdout in.txt > out.pdf; cmp out.pdf old.pdf
        test -L link.pdf; ls -l old.pdf | cut -c1-10; ls -A | wc -l | tr -d ' '",
    );
    assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), ("-rw-r-----\n5\n", ""));
}

#[test]
fn a_book_that_a_closed_pipe_cuts_short_says_so() {
    let folder = Folder::new();
    let script = |name| format!("yes {EASY} | sudoku -f%20000v --pdf={name} | head -1");
    folder.harmless(0, "old.pdf: left as it was, since the run is", &[&script("old.pdf")]);
    let said = folder.run(&script("new.pdf")).stderr;
    let drawn = said.strip_prefix("sudoku: new.pdf: the run is incomplete; only ").unwrap();
    let drawn: usize = drawn.strip_suffix(" drawn\n").unwrap().parse().unwrap();
    assert_eq!(folder.pages("new.pdf"), drawn.div_ceil(4) + drawn.div_ceil(12));
}

#[test]
fn a_signal_leaves_the_old_book_or_else_a_new_one_that_opens() {
    let folder = Folder::new();
    let stop = |option: &str, signal| {
        let mut child = command(&[option]).current_dir(&folder.0).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        input.write_all(format!("{EASY}\n").repeat(5).as_bytes()).unwrap();
        assert_eq!(BufReader::new(child.stdout.as_mut().unwrap()).lines().take(5).count(), 5);
        kill_process(Pid::from_child(&child), signal).unwrap();
        String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap()
    };
    let before = folder.files();
    assert_eq!(stop("--pdf=old.pdf", Signal::KILL), "");
    assert!(stop("--pdf=old.pdf", Signal::TERM).contains("left as it was"));
    assert!(folder.files() == before);
    assert!(stop("--pdf=new.pdf", Signal::TERM).contains("only 5 drawn"));
    assert_eq!(folder.pages("new.pdf"), 3);
}

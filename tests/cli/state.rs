//! `--state`: a search that is stopped in any way goes on as if it had not been.
#![cfg(unix)]

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use rustix::process::{Pid, Signal, kill_process};

use crate::common::{self, Ran, finish, output, sample};

const SEARCH: [&str; 5] =
    ["-go{-2+2}px5", "--by=R", "--keep=2", "--follow=minimal==1", "-f%v %#dn"];
const SHORT: [&str; 2] = ["-go{-1+1}px2", "-f%v"];
const VERSION_1: &str = include_str!("../state/version-1.txt");

/// A folder with seeds, in which searches keep their state in `state.txt`.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        folder.write("seeds.txt", &sample(3));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn command(&self, args: &[&[&str]]) -> Command {
        let mut command = common::command(&["--state=state.txt"]);
        command.args(args.concat()).arg("seeds.txt").current_dir(&self.0);
        command
    }

    fn run(&self, args: &[&[&str]]) -> Ran {
        finish(&mut self.command(args), "")
    }

    #[track_caller]
    fn output(&self, args: &[&[&str]]) -> String {
        let ran = self.run(args);
        assert_eq!((ran.status, ran.stderr.as_str()), (Some(0), ""), "{args:?}");
        ran.stdout
    }

    fn shell(&self, script: &str) -> Ran {
        finish(common::shell(script).current_dir(&self.0), "")
    }

    /// Starts a search that appends to `out.txt`, and waits until its state has so many bytes.
    fn start(&self, args: &[&[&str]], bytes: u64) -> Child {
        let out = File::options().append(true).create(true).open(self.path("out.txt")).unwrap();
        let mut child = self.command(args).stdout(out).spawn().unwrap();
        let length = || self.path("state.txt").metadata().map_or(0, |metadata| metadata.len());
        while length() < bytes && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(300));
        }
        child
    }

    /// The state without its checkpoints, which depend on where the runs began.
    fn finds(&self) -> String {
        let state = self.read("state.txt");
        state.split_inclusive('\n').filter(|line| !line.starts_with("# reached")).collect()
    }

    /// Stops the search at 20 random moments, lets it finish, and gives all that it has listed.
    fn interrupted(&self, signal: Signal, whole_state: &str) -> String {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut moments = [(); 20].map(|()| rng.next_u64() % whole_state.len() as u64);
        moments.sort_unstable();
        for (bytes, threads) in moments.iter().zip(["--threads=1", "--threads=3"].iter().cycle()) {
            let mut child = self.start(&[&SEARCH, &[threads]], *bytes);
            std::thread::sleep(Duration::from_micros(rng.next_u64() % 3000));
            if child.try_wait().unwrap().is_none() {
                kill_process(Pid::from_child(&child), signal).unwrap();
            }
            child.wait().unwrap();
        }
        assert!(self.start(&[&SEARCH], 0).wait().unwrap().success());
        self.read("out.txt")
    }
}

/// The lines of `text` that are in `whole`, each the first time.
fn without_repeats(text: &str, whole: &str) -> String {
    let mut unseen: std::collections::HashSet<&str> = whole.split_inclusive('\n').collect();
    text.split_inclusive('\n').filter(|line| unseen.remove(line)).collect()
}

#[test]
fn neither_threads_nor_kills_nor_interrupts_change_a_search() {
    let unbroken = Folder::new();
    let whole = unbroken.output(&[&SEARCH, &["--threads=2"]]);
    assert_eq!(output(&SEARCH, sample(3)), whole);
    for threads in ["--threads=1", "--threads=7"] {
        let other = Folder::new();
        assert_eq!(other.output(&[&SEARCH, &[threads]]), whole);
        assert_eq!(other.read("state.txt"), unbroken.read("state.txt"));
    }
    let (killed, interrupted) = (Folder::new(), Folder::new());
    assert_eq!(
        without_repeats(&killed.interrupted(Signal::KILL, &unbroken.finds()), &whole),
        whole
    );
    assert_eq!(killed.finds(), unbroken.finds());
    assert_eq!(interrupted.interrupted(Signal::TERM, &unbroken.finds()), whole);
    assert_eq!(interrupted.finds(), unbroken.finds());
}

#[test]
fn runs_that_a_limit_ends_list_each_find_once() {
    let limits: [&[&str]; 3] = [
        &[SHORT[0], "-n17", "--threads=1"],
        &[SHORT[0], "-n17", "--threads=3"],
        &["-go{-1+1}pcx2", "-n17", "-Fc%v"],
    ];
    let whole = output(&SHORT, sample(3));
    for limit in limits {
        let (folder, mut listed) = (Folder::new(), String::new());
        while !folder.read("state.txt").ends_with("# end\n") {
            listed += &folder.output(&[limit, &["-f%v"]]);
        }
        assert_eq!(listed, whole, "{limit:?}");
        let state = folder.read("state.txt");
        assert_eq!(folder.output(&[limit, &["-f%v"]]), "");
        assert_eq!(folder.read("state.txt"), state);
    }
}

/// The time grows, so that the slowest machine comes to an end.
#[test]
fn runs_that_time_ends_list_each_find_once() {
    let (folder, mut listed, mut times) =
        (Folder::new(), String::new(), (1..).map(|run| run * run));
    while !folder.read("state.txt").ends_with("# end\n") {
        listed += &folder.output(&[&SEARCH, &[&format!("--time={}ms", times.next().unwrap())]]);
    }
    assert_eq!(listed, output(&SEARCH, sample(3)));
}

#[test]
fn a_state_that_is_cut_anywhere_is_a_list_and_an_earlier_state() {
    let folder = Folder::new();
    let (whole, finds) = (folder.output(&[&SHORT]), folder.finds());
    for length in [0, 7, 17, 30, 90, 200, 500, 581, finds.len() / 2, finds.len() - 1] {
        folder.write("state.txt", &finds[..length]);
        let lines = finds[..length].split_inclusive('\n').filter(|line| line.ends_with('\n'));
        let puzzles = lines.filter(|line| !line.starts_with('#'));
        let puzzles: String = puzzles.map(|line| format!("{}\n", &line[..81])).collect();
        if length >= 17 {
            assert_eq!(output(&["-H", "-f%v"], &finds[..length]), puzzles, "{length}");
        }
        assert!(whole.ends_with(&folder.output(&[&SHORT])), "{length}");
        assert_eq!(folder.finds(), finds, "{length}");
    }
}

#[test]
fn a_full_disk_loses_no_find() {
    let whole = output(&SHORT, sample(3));
    // The state fills up first, or with long lines the output.
    for format in ["%v", "%v%300,"] {
        let folder = Folder::new();
        let search =
            format!("sudoku -go'{{-1+1}}px2' -f{format} --state=state.txt seeds.txt >> out.txt");
        for blocks in [1, 3, 7] {
            let ran = folder.shell(&format!("trap '' XFSZ; ulimit -f {blocks}; {search}"));
            assert_eq!(ran.status, Some(1));
            assert!(ran.stderr.contains("cannot write"), "{}", ran.stderr);
        }
        assert_eq!(folder.shell(&search).status, Some(0));
        let out = folder.read("out.txt");
        let puzzles: String = out.lines().map(|line| format!("{line:.81}\n")).collect();
        assert_eq!(without_repeats(&puzzles, &whole), whole, "{format}");
    }
}

#[test]
fn an_output_file_is_continued_and_not_emptied() {
    let (folder, table) = (Folder::new(), ["-go{-1+1}px2", "--csv", "--fields=puzzle"]);
    folder.write("out.csv", "from before\n");
    folder.output(&[&table, &["-n5", "-o", "out.csv"]]);
    folder.output(&[&table, &["-o", "out.csv"]]);
    assert_eq!(folder.read("out.csv"), output(&table, sample(3)));
}

#[test]
fn what_is_not_this_search_is_refused_untouched() {
    let folder = Folder::new();
    folder.output(&[&SHORT, &["-n9"]]);
    let state = folder.read("state.txt") + "a torn li";
    let line = |number: usize| state.split_inclusive('\n').nth(number - 1).unwrap();
    let cases: [(&[&str], String, String, &str); 12] = [
        (&[], sample(3), state.replace("px2", "px3"), "another search"),
        (&["--by=C"], sample(3), state.clone(), "another search"),
        (&["-qFNG"], sample(3), state.clone(), "another search"),
        (&[], sample(2), state.clone(), "state.txt:5: it belongs to a search from other inputs"),
        (&[], sample(4), state.clone(), "other inputs"),
        (&[], sample(4).replace(&sample(1), ""), state.clone(), "state.txt:3: it belongs"),
        (&[], sample(3), state.replace("state 1", "state 2"), "version 2"),
        (&[], sample(3), sample(9), "no state file"),
        (
            &[],
            sample(3),
            state.replace(line(9), &line(9)[1..]),
            "state.txt:9: this line is damaged",
        ),
        (&[], sample(3), state.replace(line(9), &line(9).repeat(2)), "state.txt:10: this line"),
        (&["--known=state.txt"], sample(3), state.clone(), "a file of its own"),
        (&["-o", "./state.txt"], sample(3), state.clone(), "a file of its own"),
    ];
    for (args, seeds, state, cause) in cases {
        folder.write("seeds.txt", &seeds);
        folder.write("state.txt", &state);
        folder.write("out.txt", "kept\n");
        let ran = folder.run(&[&SHORT, &["-o", "out.txt"], args]);
        assert_eq!(ran.status, Some(2), "{cause}");
        assert!(ran.stderr.contains(cause), "{cause}: {}", ran.stderr);
        assert_eq!([folder.read("state.txt"), folder.read("out.txt")], [state, "kept\n".into()]);
    }
    let ran = folder.shell("sudoku -go --state=state.txt state.txt");
    assert!(ran.stderr.contains("a file of its own"), "{}", ran.stderr);
}

#[test]
fn a_second_run_on_the_same_file_is_refused() {
    let (folder, endless) = (Folder::new(), ["-go{-1+1}*", "-f-", "--threads=1"]);
    let mut first = folder.start(&[&endless], 1);
    let second = folder.run(&[&endless]);
    first.kill().unwrap();
    first.wait().unwrap();
    assert_eq!(second.status, Some(2));
    assert!(second.stderr.contains("another run is using"), "{}", second.stderr);
}

#[test]
fn a_slip_in_the_name_of_the_seeds_does_not_spoil_the_state() {
    let folder = Folder::new();
    assert_eq!(folder.shell("sudoku -go'{-1+1}px2' --state=state.txt typo.txt").status, Some(1));
    assert_eq!(folder.output(&[&SHORT]), output(&SHORT, sample(3)));
}

/// The sample must never be made anew: it stands for the files that users have.
#[test]
fn a_file_of_version_1_is_read_and_continued() {
    let search = ["-go{-2+2}px2{-1+1}o", "--by=R", "--keep=1", "--follow=minimal==1", "-f%v"];
    let folder = Folder::new();
    let inputs = VERSION_1.lines().filter(|line| line.contains("# input"));
    folder.write("seeds.txt", &inputs.collect::<Vec<_>>().join("\n"));
    folder.write("state.txt", VERSION_1);
    assert_eq!(folder.output(&[&search]), "");
    let finds = folder.finds();
    folder.write("state.txt", &VERSION_1[..VERSION_1.len() / 2]);
    assert_ne!(folder.output(&[&search]), "");
    assert_eq!(folder.finds(), finds);
}

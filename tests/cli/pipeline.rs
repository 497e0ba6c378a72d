//! The program in a pipeline: threads, slow feeders, closed pipes, signals, full disks and shards.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};

use crate::common::{self, EASY, EASY_SOLUTION, SAMPLE, command, finish, output, run, sample};

/// The solutions of the empty grid are too many to list or to count.
const ENDLESS: &str =
    ".................................................................................";

#[test]
fn output_is_the_same_on_any_number_of_threads() {
    let puzzles = sample(150).repeat(2) + "123\n" + &sample(20);
    for args in [
        &["-f%v # %r"][..],
        &["-f%n %#an %#in %s", "-Ff%n %(F)x %(C)x %#in"],
        &["-euniq()&&max(1,C)+1", "-f%#an %c", "-Ff%(max(1))x %#un"],
        &["-qFN;a=a+G", "-M-", "-f%(a)x"],
        &["-M-", "-r1", "-f%(uniq()?exrate(1):exrate(3))x"],
        &["-v", "-qFN", "-f%#nn"],
        &["--csv"],
        &["-gQ"],
    ] {
        let on = |threads| {
            let ran = run(&[&[threads], args].concat(), &puzzles);
            (ran.stdout, ran.stderr, ran.status)
        };
        let one = on("--threads=1");
        assert!(one.0.lines().count() >= 150 && one.2 == Some(1), "{args:?}");
        assert_eq!(one, on("--threads=2"), "{args:?}");
        assert_eq!(one, on("--threads=7"), "{args:?}");
    }
}

#[test]
fn a_file_prints_what_its_puzzles_print_one_by_one() {
    let puzzles = sample(20);
    let singly: String = puzzles.lines().map(|puzzle| output(&["-f%Q", puzzle], "")).collect();
    assert_eq!(output(&["-f%Q"], puzzles), singly);
}

#[test]
fn a_plain_list_is_the_same_by_the_short_way_and_the_long() {
    for format in ["-f%v", "-f%#0v"] {
        assert_eq!(
            output(&["-q-", format, SAMPLE], ""),
            output(&["-q-", "-e1", format, SAMPLE], "")
        );
    }
}

#[test]
fn a_slow_feeder_gets_each_answer_at_once() {
    let mut child = command(&["-f%s"]).spawn().unwrap();
    let (mut stdin, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for count in [1, 3000, 1] {
        let puzzles = format!("{EASY}\n").repeat(count);
        std::thread::scope(|scope| {
            scope.spawn(|| stdin.write_all(puzzles.as_bytes()).unwrap());
            assert!(answers.by_ref().take(count).all(|answer| answer.unwrap() == EASY_SOLUTION));
        });
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = command(&["-a", "-f%v", "-Ffend", ENDLESS]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 82]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(141), vec![]));
}

#[test]
fn an_error_ends_the_run_at_its_place() {
    let ran = run(&["--threads=3", "-q-", "-f%(900/(900-(%#in)))x", "-Ff%#in"], sample(1000));
    assert_eq!((ran.stdout.lines().count(), ran.stdout.lines().last()), (900, Some("900")));
    assert_eq!((ran.status, ran.stderr.as_str()), (Some(2), "sudoku: division by zero\n"));
}

#[cfg(unix)]
fn interrupt(child: &mut std::process::Child) {
    use rustix::process::{Pid, Signal, kill_process};
    use std::os::unix::process::ExitStatusExt;

    // A shell makes its background jobs ignore SIGINT, and the program respects that.
    kill_process(Pid::from_child(child), Signal::TERM).unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::TERM.as_raw()));
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_all_that_was_finished() {
    let mut child = command(&["-f%(solutions())x", "-Ffend"]).spawn().unwrap();
    let puzzles = format!("{EASY}\n").repeat(300) + ENDLESS + "\n";
    child.stdin.take().unwrap().write_all(puzzles.as_bytes()).unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.by_ref().take(300).all(|line| line.unwrap() == "1"));
    interrupt(&mut child);
    assert_eq!(lines.count(), 0);
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_a_sudz_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("grids.sudz").display().to_string();
    let mut child = command(&["-f%#ec", "-Fadone", "-o", &file]).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(format!("{EASY}\n").as_bytes()).unwrap();
    child.stderr.as_mut().unwrap().read_exact(&mut [0; 5]).unwrap();
    // Waiting closes the input, which would end the run by itself.
    let _input = child.stdin.take();
    interrupt(&mut child);
    assert_eq!(output(&["-f%v", &file], ""), output(&["-f%C", EASY], ""));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_one_message_and_the_end() {
    for args in
        [&["-o/dev/full", EASY][..], &["-o/dev/full", "-gg"], &["-o/dev/full", "-f%#ec", EASY]]
    {
        let ran = run(args, "");
        assert_eq!((ran.status, ran.stderr.lines().count()), (Some(1), 1), "{args:?}");
        assert!(ran.stderr.starts_with("sudoku: /dev/full: cannot write"));
    }
}

#[cfg(unix)]
#[test]
fn an_input_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.dat");
    fs::write(&file, EASY).unwrap();
    fs::hard_link(&file, folder.path().join("b.dat")).unwrap();
    let status = |command: &mut std::process::Command| {
        command.current_dir(&folder).output().unwrap().status.code()
    };
    let appending = || fs::OpenOptions::new().append(true).open(&file).unwrap();
    assert_eq!(status(&mut command(&["-oa.dat", "a.dat"])), Some(2));
    assert_eq!(status(&mut command(&["-ob.dat", "./a.dat"])), Some(2));
    assert_eq!(status(&mut command(&["-g", "-n1", "-Ya.dat", "-oa.dat"])), Some(2));
    assert_eq!(status(command(&["-oa.dat"]).stdin(fs::File::open(&file).unwrap())), Some(2));
    assert_eq!(status(command(&["a.dat"]).stdout(appending())), Some(2));
    assert_eq!(status(&mut command(&["-oa.dat", "-e1+", EASY])), Some(2));
    assert_eq!(fs::read_to_string(&file).unwrap(), EASY);
}

fn sorted(text: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = text.lines().collect();
    lines.sort_unstable();
    lines
}

const SHARDED_JOBS: [&[&str]; 3] = [
    &["-f%#in %v %r", SAMPLE],
    &["-gb392,394", "-f%v"],
    &["--make=7", "--grade=easy,hard", "-r5", "-f%v"],
];

#[test]
fn plain_lines_keep_their_numbers_in_each_shard() {
    let numbered = |numbers: &mut dyn Iterator<Item = usize>| {
        numbers.map(|number| format!("{number} {number} {number}\n")).collect::<String>()
    };
    let listed = |shard| output(&["-q-", "-f%#in %#ln %#pn", shard], sample(1000).repeat(5));
    assert_eq!(listed("--shard=1/1"), numbered(&mut (1..=5000)));
    assert_eq!(listed("--shard=2/7"), numbered(&mut (2..=5000).step_by(7)));
}

#[test]
fn shards_together_hold_what_one_run_gives() {
    for job in SHARDED_JOBS {
        let part = |shard| output(&[&[shard], job].concat(), "");
        let parts = ["--shard=1/3", "--shard=2/3", "--shard=3/3"].map(part);
        assert!(parts.iter().all(|part| !part.is_empty()), "{job:?}");
        assert_eq!(sorted(&parts.concat()), sorted(&output(job, "")), "{job:?}");
    }
}

#[test]
#[ignore = "needs GNU parallel"]
fn the_recipe_for_gnu_parallel_works() {
    let page = include_str!("../../docs/long-runs.md");
    let recipe = page.split("```sh\n").find(|block| block.contains("parallel --joblog")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    fs::copy(SAMPLE, folder.path().join("puzzles.dat")).unwrap();
    finish(common::shell(recipe.split("```").next().unwrap()).current_dir(&folder), "");
    assert_eq!(
        fs::read_to_string(folder.path().join("rated.dat")).unwrap(),
        output(&["-f%v # %r", SAMPLE], "")
    );
}

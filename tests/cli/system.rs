//! The program under what the system imposes: `nohup`, non-blocking pipes, limits and time zones.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Read, Write};
use std::time::Duration;

use rustix::fs::{OFlags, fcntl_setfl};
use rustix::process::{Pid, Signal, kill_process};

use crate::common::{EASY, EASY_SOLUTION, command, finish, run, sample, shell};

#[test]
fn a_hangup_does_not_end_a_run_under_nohup() {
    let hide_proc = "unshare -rm sh -ec 'mount -t tmpfs none /proc; exec \"$@\"' sh";
    // Not every system lets a user hide /proc.
    let can_hide = finish(&mut shell(&format!("{hide_proc} true")), "").status == Some(0);
    for prefix in [""].into_iter().chain(can_hide.then_some(hide_proc)) {
        let mut child = shell(&format!("exec {prefix} nohup sudoku -f%s")).spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..2 {
            writeln!(child.stdin.as_mut().unwrap(), "{EASY}").unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), EASY_SOLUTION, "{prefix}");
            kill_process(Pid::from_child(&child), Signal::HUP).unwrap();
            std::thread::sleep(Duration::from_millis(100));
        }
        assert!(child.wait().unwrap().success(), "{prefix}");
    }
}

#[test]
fn a_full_pipe_is_waited_for_even_if_it_does_not_block() {
    for args in [&["-f%90000v", EASY][..], &["--nxn", EASY], &["typo.txt"], &["--man"]] {
        let (mut reader, mut writer) = std::io::pipe().unwrap();
        fcntl_setfl(&writer, OFlags::NONBLOCK).unwrap();
        let filling: usize = std::iter::from_fn(|| writer.write(&[b' '; 512]).ok()).sum();
        let mut child =
            command(args).stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(200));
        let mut text = String::new();
        reader.read_to_string(&mut text).unwrap();
        let plain = run(args, "");
        assert!(text[filling..] == plain.stdout + &plain.stderr, "{args:?}");
        assert_eq!(child.wait().unwrap().code(), plain.status);
    }
}

#[test]
fn a_limit_on_memory_leaves_fewer_threads_and_the_same_output() {
    let puzzles = sample(30);
    for (limit, job) in [("-v 2000000", "-f%r"), ("-d 300000", "-f%r"), ("-v 400000", "--nxn")] {
        let script = format!("ulimit {limit}; cut -c1-81 | sudoku {job} --threads=96");
        let ran = finish(&mut shell(&script), &puzzles);
        let expected = finish(&mut shell(&format!("cut -c1-81 | sudoku {job}")), &puzzles).stdout;
        assert!(
            expected.lines().count() == 30 && ran.stdout == expected,
            "{limit}: {}",
            ran.stderr
        );
    }
}

/// `date` is the oracle. It runs before and after, in case the hour turns.
#[test]
fn the_date_is_what_strftime_gives() {
    let format = "%Z %z %Ey %EY %EC %Ex %Od %Oe %OH %Om %OV %Oy %-d %%Ey %a %B %j caf\\351";
    for zone in ["UTC0", "AAA-5:30", "CET-1CEST,M3.5.0,M10.5.0/3", "America/New_York"] {
        let script = format!(
            "f=$(printf '{}'); date \"+$f\"; sudoku -f%T -Ft\"$f\" {EASY}; date \"+$f\"",
            format.replace('%', "%%")
        );
        let ran = shell(&script).env("TZ", zone).env("LC_ALL", "C").output().unwrap();
        let lines: Vec<_> = ran.stdout.split(|&byte| byte == b'\n').collect();
        let is_same = lines[1] == lines[0] || lines[1] == lines[2];
        assert!(is_same && lines[1].ends_with(b"caf\xe9"), "{}", ran.stdout.escape_ascii());
    }
}

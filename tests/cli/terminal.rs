//! What the program says only to a person at a terminal.
#![cfg(target_os = "linux")]

use std::fs::File;
use std::io::Read;
use std::process::{Command, Stdio};

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::common::{self, EASY};

/// Runs `command` at a terminal until `words` show there. Gives all that has shown.
#[track_caller]
fn shown_up_to(words: &str, command: &mut Command) -> String {
    let screen = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&screen).and_then(|()| unlockpt(&screen)).unwrap();
    let name = ptsname(&screen, Vec::new()).unwrap().into_string().unwrap();
    let terminal = || File::options().read(true).write(true).open(&name).unwrap();
    command.env("TERM", "xterm").stdin(terminal()).stdout(Stdio::null()).stderr(terminal());
    let mut child = command.spawn().unwrap();
    // Once the child is gone, reading must end.
    command.stdin(Stdio::null()).stderr(Stdio::null());
    let (sender, chunks) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let (mut screen, mut chunk) = (File::from(screen), [0; 256]);
        while let Ok(length @ 1..) = screen.read(&mut chunk) {
            sender.send(String::from_utf8_lossy(&chunk[..length]).into_owned()).ok();
        }
    });
    let (mut text, start) = (String::new(), std::time::Instant::now());
    while !text.contains(words) && start.elapsed().as_secs() < 30 {
        let Ok(chunk) = chunks.recv_timeout(std::time::Duration::from_secs(30)) else { break };
        text += &chunk;
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(text.contains(words), "{text}");
    text
}

#[test]
fn with_no_operand_it_says_what_it_waits_for() {
    let shown = shown_up_to("sudoku --help", &mut common::command(&[]));
    assert!(shown.contains("reading puzzles from the terminal"));
}

#[test]
fn the_progress_line_names_a_slow_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("p.txt"), format!("{EASY}\n{}\n", ".".repeat(81))).unwrap();
    // The solutions of the empty grid are never all counted.
    let mut counting = common::command(&["-a", "-f-", "--threads=1", "p.txt"]);
    shown_up_to("p.txt:2 has taken", counting.current_dir(&folder));
}

#[test]
fn the_progress_line_shows_while_a_search_finds_nothing() {
    const MINIMAL: &str =
        "........5.....3.2....867.....39....6...2..1..6.81...5...6..9.8434...5.6...1...5..";
    shown_up_to(" a second", &mut common::command(&["-go{-6+1}", "--threads=1", MINIMAL]));
}

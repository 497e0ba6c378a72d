//! Lets a signal end a run with its listings whole and its files closed.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicI32, Ordering::SeqCst};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::sink::Sink;

/// How long a write to a pipe that nobody reads may put off the end.
const GRACE: Duration = Duration::from_millis(150);

/// The signal that no thread has acted on yet, or 0.
static PENDING: AtomicI32 = AtomicI32::new(0);

/// Lets a signal end the process only between two writes, and once the sink's files are closed.
pub fn finish_on_signal(sink: Arc<Mutex<Sink>>) {
    let (sender, receiver) = mpsc::channel();
    let watcher = move || receiver.recv().map(|signals| watch(signals, &sink));
    // Signals that were caught with no thread to watch them would be lost.
    if std::thread::Builder::new().spawn(watcher).is_ok() {
        let ignored = ignored_signals();
        let heeded = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&it| ignored & bit(it) == 0);
        Signals::new(heeded).map(|signals| sender.send(signals)).ok();
    }
}

/// Finishes the sink and ends the process, if a signal has come.
pub fn end_if_signalled(sink: &mut Sink) {
    let signal = PENDING.swap(0, SeqCst);
    if signal != 0 {
        sink.interrupt();
        emulate_default_handler(signal).ok();
    }
}

fn watch(mut signals: Signals, sink: &Mutex<Sink>) {
    let Some(signal) = signals.forever().next() else { return };
    PENDING.store(signal, SeqCst);
    let start = Instant::now();
    while start.elapsed() < GRACE {
        if let Ok(mut sink) = sink.try_lock() {
            end_if_signalled(&mut sink);
        }
        std::thread::yield_now();
    }
    if PENDING.swap(0, SeqCst) == 0 {
        // Another thread is finishing the files. Only a second signal cuts that short.
        signals.forever().next();
    }
    emulate_default_handler(signal).ok();
}

fn bit(signal: i32) -> u64 {
    1 << (signal - 1)
}

/// The signals that were ignored when the process started, and must stay so.
///
/// Safe Rust can read them only from `/proc`. Without it, a run that has no terminal on its
/// standard error may be under `nohup`, and a hangup is left to do what it would do anyway.
fn ignored_signals() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok())
        .unwrap_or_else(|| if std::io::stderr().is_terminal() { 0 } else { bit(SIGHUP) })
}

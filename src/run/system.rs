//! What a run asks of the operating system: signals, priority, and the identity of files.
//! Away from Unix none of it is done.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::sink::Sink;

/// Lets an interrupt end the process only between two writes, and once the sink's files are whole.
#[cfg(unix)]
pub(super) fn finish_on_signal(sink: Arc<Mutex<Sink>>) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::low_level::emulate_default_handler;

    /// How long a write to a pipe that nobody reads may put off the end.
    const GRACE: std::time::Duration = std::time::Duration::from_millis(150);

    let heeded = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(is_heeded());
    let Ok(mut signals) = signal_hook::iterator::Signals::new(heeded) else { return };
    let watch = move || {
        let Some(signal) = signals.forever().next() else { return };
        let start = std::time::Instant::now();
        while start.elapsed() < GRACE {
            if let Ok(mut sink) = sink.try_lock() {
                sink.finish();
                emulate_default_handler(signal).ok();
            }
            std::thread::yield_now();
        }
        emulate_default_handler(signal).ok();
    };
    std::thread::Builder::new().spawn(watch).ok();
}

#[cfg(not(unix))]
pub(super) fn finish_on_signal(_: Arc<Mutex<Sink>>) {}

/// Tells the signals that were not ignored when the process started, as under `nohup`.
#[cfg(unix)]
fn is_heeded() -> impl Fn(&i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0);
    move |signal| ignored >> (signal - 1) & 1 == 0
}

/// `-zb`. It must come before any thread is started, since threads inherit it.
pub(super) fn lower_priority() {
    #[cfg(unix)]
    rustix::process::nice(10).ok();
}

/// The device and inode of a regular file.
fn identity(metadata: std::io::Result<std::fs::Metadata>) -> Option<(u64, u64)> {
    let metadata = metadata.ok().filter(std::fs::Metadata::is_file)?;
    #[cfg(unix)]
    return Some((
        std::os::unix::fs::MetadataExt::dev(&metadata),
        std::os::unix::fs::MetadataExt::ino(&metadata),
    ));
    #[cfg(not(unix))]
    return None;
}

/// Whether `output`, or else the standard output, is one of `files`, or the standard input if
/// that is read.
pub(super) fn is_also_input(output: Option<&Path>, files: &[PathBuf], reads_stdin: bool) -> bool {
    let written = identity(match output {
        Some(path) => path.metadata(),
        None => super::sink::standard_output().and_then(|file| file.metadata()),
    });
    let stdin = reads_stdin.then_some(Path::new("/dev/stdin"));
    let mut inputs = files.iter().map(PathBuf::as_path).chain(stdin);
    written.is_some() && inputs.any(|path| identity(path.metadata()) == written)
}

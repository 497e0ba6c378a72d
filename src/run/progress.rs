//! The line on the terminal that shows how far a long run has come.

use std::io::IsTerminal;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

/// How much of a job is done, in any unit.
#[derive(Default)]
pub struct Gauge {
    done: AtomicU64,
    total: AtomicU64,
}

impl Gauge {
    /// A `total` of 0 is unknown.
    pub fn set(&self, done: u64, total: u64) {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
    }

    fn fraction(&self) -> Option<f64> {
        let (done, total) = (self.done.load(Relaxed), self.total.load(Relaxed));
        (0 < done && done <= total).then(|| done as f64 / total as f64)
    }
}

pub(super) struct Progress {
    pub gauge: Arc<Gauge>,
    wanted: bool,
    start: Instant,
    items: u64,
    line: Option<ProgressBar>,
}

impl Progress {
    /// A shorter run shows nothing.
    const DELAY: Duration = Duration::from_secs(1);

    pub fn new(wanted: bool) -> Progress {
        let wanted = wanted && std::io::stderr().is_terminal();
        Progress { gauge: Arc::default(), wanted, start: Instant::now(), items: 0, line: None }
    }

    pub fn advance(&mut self, items: u64) {
        self.items += items;
        let elapsed = self.start.elapsed();
        if !self.wanted || elapsed < Progress::DELAY {
            return;
        }
        let rate = HumanCount((self.items as f64 / elapsed.as_secs_f64()).round() as u64);
        let mut text = format!("{} done, {rate} a second", HumanCount(self.items));
        if let Some(fraction) = self.gauge.fraction() {
            let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 / fraction - 1.0));
            text += &format!(
                ", {:.0}%, {} left",
                fraction * 100.0,
                HumanDuration(left.unwrap_or_default())
            );
        }
        let style =
            || ProgressStyle::with_template("sudoku: {wide_msg}").expect("a sound template");
        self.line
            .get_or_insert_with(|| ProgressBar::no_length().with_style(style()))
            .set_message(text);
    }

    /// Takes the line off the terminal, so that other text can go there. `advance` brings it back.
    pub fn clear(&mut self) {
        if let Some(line) = self.line.take() {
            line.finish_and_clear();
        }
    }
}

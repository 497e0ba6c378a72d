//! The line on the terminal that shows how far a long run has come.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use crate::input::Origin;

/// The puzzle that a worker has begun last, and when.
pub(super) type UnderWay = Mutex<Option<(Origin, Instant)>>;

/// What the source and the workers tell the progress line: how much of the job is done, in any
/// unit, and which puzzles are under way.
#[derive(Default)]
pub struct Gauge {
    done: AtomicU64,
    total: AtomicU64,
    is_shown: bool,
    /// One for each batch that is being worked on.
    batches: Mutex<Vec<Weak<UnderWay>>>,
}

impl Gauge {
    /// A `total` of 0 is unknown.
    pub fn set(&self, done: u64, total: u64) {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
    }

    /// A place for a batch to say what it is at, if there is a line to show it.
    pub(super) fn watch_batch(&self) -> Option<Arc<UnderWay>> {
        let batch = self.is_shown.then(Arc::default)?;
        let mut batches = self.batches.lock().ok()?;
        batches.retain(|batch| batch.strong_count() > 0);
        batches.push(Arc::downgrade(&batch));
        Some(batch)
    }

    /// Names each puzzle that has been under way for long.
    fn slow_puzzles(&self) -> String {
        const SLOW: Duration = Duration::from_secs(2);
        let name = |batch: &Weak<UnderWay>| {
            let (origin, start) = batch.upgrade()?.lock().ok()?.clone()?;
            let (place, time) = (origin.location(), start.elapsed());
            let place = if place.is_empty() { "a new puzzle" } else { &place };
            (time > SLOW).then(|| format!("{place} has taken {} s; ", time.as_secs()))
        };
        self.batches
            .lock()
            .map(|batches| batches.iter().filter_map(name).collect())
            .unwrap_or_default()
    }

    fn fraction(&self) -> Option<f64> {
        let (done, total) = (self.done.load(Relaxed), self.total.load(Relaxed));
        (0 < done && done <= total).then(|| done as f64 / total as f64)
    }
}

pub(super) struct Progress {
    pub gauge: Arc<Gauge>,
    start: Instant,
    items: u64,
    line: Option<ProgressBar>,
}

impl Progress {
    /// A shorter run shows nothing.
    const DELAY: Duration = Duration::from_secs(1);

    pub fn new(wanted: bool) -> Progress {
        let gauge =
            Gauge { is_shown: wanted && std::io::stderr().is_terminal(), ..Gauge::default() };
        Progress { gauge: Arc::new(gauge), start: Instant::now(), items: 0, line: None }
    }

    pub fn advance(&mut self, items: u64) {
        self.items += items;
        let elapsed = self.start.elapsed();
        if !self.gauge.is_shown || elapsed < Progress::DELAY {
            return;
        }
        let rate = HumanCount((self.items as f64 / elapsed.as_secs_f64()).round() as u64);
        let mut text = self.gauge.slow_puzzles();
        text += &format!("{} done, {rate} a second", HumanCount(self.items));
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

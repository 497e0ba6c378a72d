//! A row of the table: one job, done by us and by its peers.

use std::path::Path;

use crate::Result;
use crate::check::{self, Answers, Check};
use crate::inputs::{Input, Prepared};
use crate::options::Options;
use crate::process::{Clock, Run, Timed};

/// Short runs are repeated for this long.
const LEAST_SECONDS: f64 = 0.5;
/// Two builds differ by a few percent, so they take this many turns, and the best of each counts.
pub const TURNS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Peer {
    Original,
    Tdoku,
    Crate,
    Minlex,
    Cadical,
    Hodoku,
    Shc,
    Skfr,
    Serate,
    /// An earlier build of our binary. It is a peer in every row, without being listed there.
    Baseline,
}

impl Peer {
    /// Its name in the table and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Peer::Original => "original",
            Peer::Tdoku => "tdoku",
            Peer::Crate => "crate",
            Peer::Minlex => "minlex",
            Peer::Cadical => "cadical",
            Peer::Hodoku => "hodoku",
            Peer::Shc => "shc",
            Peer::Skfr => "skfr",
            Peer::Serate => "serate",
            Peer::Baseline => "baseline",
        }
    }
}

/// In arguments, `FILE` stands for the input's path, and `COUNT` for its count.
pub type Args = &'static [&'static str];

pub struct Row {
    pub name: String,
    pub args: Args,
    /// What `--quick` runs in place of `args`, for a job whose size the input does not set.
    pub quick_args: Option<Args>,
    pub input: Input,
    /// The vector instructions to which our builds are held.
    pub simd: Option<&'static str>,
    /// With their arguments; none means ours.
    pub peers: Vec<(Peer, Option<Args>)>,
    pub check: Check,
    /// The least ratio of a peer's time to ours that we aim for. A row that lists no peer has it
    /// for the baseline.
    pub target: f64,
    pub method: fn(&Row, &Prepared, &Options) -> Result<Vec<Figures>>,
}

/// A line of the table.
pub struct Figures {
    pub input: String,
    /// Its name and seconds.
    pub peer: Option<(&'static str, f64)>,
    pub ours: f64,
}

impl Row {
    /// A job for which the original must print the same bytes.
    pub fn new(name: impl Into<String>, args: Args, input: Input, target: f64) -> Row {
        Row {
            name: name.into(),
            args,
            quick_args: None,
            input,
            simd: None,
            peers: vec![(Peer::Original, None)],
            check: check::same_bytes,
            target,
            method: Row::beside_peers,
        }
    }

    pub fn job(&self) -> String {
        self.command(self.args)
    }

    fn command(&self, args: Args) -> String {
        let setting = self.simd.map(|level| format!("SUDOKU_SIMD={level} "));
        setting.unwrap_or_default() + &job(args)
    }

    /// The lines of Markdown for this row.
    pub fn measure(&self, options: &Options) -> Result<Vec<String>> {
        let Some(input) = self.input.prepare(options)? else {
            eprintln!("{}: left out, as it needs --corpora", self.name);
            return Ok(Vec::new());
        };
        let job = self.command(self.our_args(options));
        let target = if input.is_full { format!("{}x", self.target) } else { String::new() };
        let line = |Figures { input, peer, ours }| match peer {
            Some((name, theirs)) => {
                let ratio = ratio(theirs, ours);
                let is_aside = name == Peer::Baseline.name() && !self.peers.is_empty();
                let target = if is_aside { "" } else { &target };
                let (theirs, ours) = (duration(theirs), duration(ours));
                format!("| `{job}` | {input} | {name} | {theirs} | {ours} | {ratio} | {target} |")
            }
            None => format!("| `{job}` | {input} | | | {} | | |", duration(ours)),
        };
        Ok((self.method)(self, &input, options)?.into_iter().map(line).collect())
    }

    /// One thread of ours against each peer that is there, by processor time.
    pub fn beside_peers(&self, input: &Prepared, options: &Options) -> Result<Vec<Figures>> {
        let ours = self.time_build(&options.ours, 1, Clock::Processor, input, options)?;
        let figures = |peer| Figures { input: input.description.clone(), peer, ours: ours.seconds };
        (self.check)(&Answers { input, ours: &ours.output, theirs: None })?;
        let mut lines = Vec::new();
        for &(peer, args) in &self.peers {
            let Some(program) = options.program(peer) else { continue };
            let args = filled(args.unwrap_or(self.our_args(options)), input);
            let run = Run { program, args, stdin: Some(&input.path), simd: None, statuses: &[0] };
            let theirs = run.time(Clock::Processor, least_seconds(options))?;
            (self.check)(&Answers { input, ours: &ours.output, theirs: Some(&theirs.output) })
                .map_err(|error| format!("beside {}: {error}", peer.name()))?;
            lines.push(figures(Some((peer.name(), theirs.seconds))));
        }
        lines.extend(self.beside_baseline(1, Clock::Processor, input, options)?);
        if lines.is_empty() {
            lines.push(figures(None));
        }
        Ok(lines)
    }

    /// Two threads of ours against one, by the wall clock.
    pub fn on_two_threads(&self, input: &Prepared, options: &Options) -> Result<Vec<Figures>> {
        let one = self.time_build(&options.ours, 1, Clock::Wall, input, options)?;
        let two = self.time_build(&options.ours, 2, Clock::Wall, input, options)?;
        (self.check)(&Answers { input, ours: &two.output, theirs: Some(&one.output) })?;
        let description = format!("{}, two threads, wall clock", input.description);
        let peer = Some(("one thread", one.seconds));
        let mut lines = vec![Figures { input: description.clone(), peer, ours: two.seconds }];
        let baseline = self.beside_baseline(2, Clock::Wall, input, options)?;
        lines.extend(baseline.map(|figures| Figures { input: description, ..figures }));
        Ok(lines)
    }

    /// Our build against the baseline, which must print the same bytes. There are no figures if
    /// the baseline cannot do the job, as happens when the job is newer.
    fn beside_baseline(
        &self,
        threads: u32,
        clock: Clock,
        input: &Prepared,
        options: &Options,
    ) -> Result<Option<Figures>> {
        let Some(baseline) = options.program(Peer::Baseline) else { return Ok(None) };
        let (mut our_best, mut their_best) = (f64::INFINITY, f64::INFINITY);
        for _ in 0..if options.quick { 1 } else { TURNS } {
            let theirs = match self.time_build(baseline, threads, clock, input, options) {
                Ok(theirs) => theirs,
                Err(error) => {
                    eprintln!("{}: the baseline is left out: {error}", self.name);
                    return Ok(None);
                }
            };
            let ours = self.time_build(&options.ours, threads, clock, input, options)?;
            check::same_bytes(&Answers { input, ours: &ours.output, theirs: Some(&theirs.output) })
                .map_err(|error| format!("beside the baseline: {error}"))?;
            (our_best, their_best) = (our_best.min(ours.seconds), their_best.min(theirs.seconds));
        }
        let peer = Some((Peer::Baseline.name(), their_best));
        Ok(Some(Figures { input: input.description.clone(), peer, ours: our_best }))
    }

    fn time_build(
        &self,
        program: &Path,
        threads: u32,
        clock: Clock,
        input: &Prepared,
        options: &Options,
    ) -> Result<Timed> {
        let mut args = vec![format!("--threads={threads}")];
        args.extend(filled(self.our_args(options), input));
        let run = Run { program, args, stdin: None, simd: self.simd, statuses: &[0] };
        run.time(clock, least_seconds(options))
    }

    fn our_args(&self, options: &Options) -> Args {
        self.quick_args.filter(|_| options.quick).unwrap_or(self.args)
    }
}

pub fn least_seconds(options: &Options) -> f64 {
    if options.quick { 0.0 } else { LEAST_SECONDS }
}

pub fn filled(args: Args, input: &Prepared) -> Vec<String> {
    let fill = |arg: &&str| match *arg {
        "FILE" | "--known=FILE" => arg.replace("FILE", &input.path.to_string_lossy()),
        _ => arg.replace("COUNT", &input.count.to_string()),
    };
    args.iter().map(fill).collect()
}

/// The command as one would type it.
fn job(args: Args) -> String {
    let quoted = |arg: &&str| match arg.contains([' ', '{']) {
        true => format!(" '{arg}'"),
        false => format!(" {arg}"),
    };
    let shown = args.iter().filter(|arg| **arg != "FILE" && !arg.contains("COUNT"));
    format!("sudoku{}", shown.map(quoted).collect::<String>())
}

fn ratio(theirs: f64, ours: f64) -> String {
    match theirs / ours {
        ratio if !ratio.is_finite() => String::new(),
        ratio @ ..10.0 => format!("{ratio:.2}x"),
        ratio => format!("{ratio:.1}x"),
    }
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..0.1 => format!("{:.1} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        ..10.0 => format!("{seconds:.2} s"),
        _ => format!("{seconds:.1} s"),
    }
}

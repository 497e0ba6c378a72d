//! The inputs of the rows: samples of the corpora, or of the puzzles that ship with the project.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::Result;
use crate::check::ensure;
use crate::options::Options;
use crate::process::scratch;
use crate::row::Args;

const SAMPLE: &str = include_str!("../sample.dat");

#[derive(Clone, Copy)]
pub enum Input {
    /// The job reads nothing and makes this many things; `--quick` makes few.
    Count(usize, &'static str),
    /// The job reads nothing.
    Nothing(&'static str),
    /// So many lines, spread evenly over a corpus, which is repeated if it is shorter. Without the
    /// corpus they come from the sample.
    Puzzles(&'static str, usize),
    /// The same, but the sample cannot stand in.
    Only(&'static str, usize),
    /// So many lines: each puzzle twice, scrambled in different ways.
    Scrambled(&'static str, usize),
    /// A whole file of the corpora.
    File(&'static str),
    /// A file that our binary writes with these arguments, or under `--quick` with the second.
    Written(Args, Args),
    /// One puzzle, and its description.
    One(&'static str, &'static str),
    /// The first puzzle of the sample that has this many clues, as `edit` changes it.
    Pattern(usize, fn(&str) -> String),
}

pub struct Prepared {
    pub path: PathBuf,
    pub lines: Vec<String>,
    /// The lines, or the things to make.
    pub count: usize,
    pub description: String,
    /// It is the input that the row's target was set for.
    pub is_full: bool,
}

impl Input {
    /// Writes the input to a file. There is none if it needs corpora and none were given.
    pub fn prepare(self, options: &Options) -> Result<Option<Prepared>> {
        let scaled = |count: usize| if options.quick { count.div_ceil(1000) } else { count };
        let has_corpora = options.corpora.is_some();
        let prepared = match self {
            Input::Count(count, things) => {
                let count = scaled(count);
                Prepared { count, ..Prepared::of(Vec::new(), format!("{count} {things}"))? }
            }
            Input::Nothing(description) => Prepared::of(Vec::new(), description.into())?,
            Input::One(puzzle, description) => {
                Prepared::of(vec![puzzle.into()], description.into())?
            }
            Input::Only(..) | Input::File(_) if !has_corpora => return Ok(None),
            Input::Puzzles(corpus, count) | Input::Only(corpus, count) => {
                let (lines, name) = spread(options, corpus, scaled(count))?;
                let description = format!("{} of {name}", lines.len());
                Prepared { is_full: has_corpora, ..Prepared::of(lines, description)? }
            }
            Input::Scrambled(corpus, count) => {
                let (lines, name) = spread(options, corpus, scaled(count / 2))?;
                let mut random = Random(1);
                let lines: Vec<String> = lines
                    .iter()
                    .flat_map(|line| [line, line])
                    .map(|line| random.scramble(line))
                    .collect();
                let description = format!("{} of {name}, scrambled", lines.len());
                Prepared { is_full: has_corpora, ..Prepared::of(lines, description)? }
            }
            Input::File(name) => {
                let path = options.corpora.clone().unwrap_or_default().join(name);
                Prepared { path, ..Prepared::of(Vec::new(), format!("`{name}`"))? }
            }
            Input::Written(args, quick_args) => {
                let args = if options.quick { quick_args } else { args };
                let prepared =
                    Prepared::of(Vec::new(), format!("what `{}` writes", args.join(" ")))?;
                let file = fs::File::create(&prepared.path)?;
                let status = Command::new(&options.ours).args(args).stdout(file).status()?;
                ensure(status.success(), "the input could not be written")?;
                prepared
            }
            Input::Pattern(clues, edit) => {
                let puzzle = SAMPLE.lines().find(|line| 81 - line.matches('.').count() == clues);
                let line = edit(puzzle.ok_or("the sample has no such puzzle")?);
                Prepared::of(vec![line], format!("a pattern of {clues} clues"))?
            }
        };
        Ok(Some(Prepared { is_full: prepared.is_full && !options.quick, ..prepared }))
    }
}

impl Prepared {
    fn of(lines: Vec<String>, description: String) -> Result<Prepared> {
        let path = scratch("input");
        fs::write(&path, lines.join("\n") + "\n")?;
        Ok(Prepared { path, count: lines.len(), lines, description, is_full: true })
    }
}

/// `count` lines from all over a corpus or the sample, and the name of that.
fn spread(options: &Options, corpus: &str, count: usize) -> Result<(Vec<String>, String)> {
    let (text, name) = match &options.corpora {
        Some(folder) => {
            let path = folder.join(format!("{corpus}.txt"));
            let text = fs::read_to_string(&path);
            (text.map_err(|error| format!("{}: {error}", path.display()))?, corpus)
        }
        None => (SAMPLE.to_owned(), "sample.dat"),
    };
    let all: Vec<&str> =
        text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    if all.is_empty() {
        return Err(format!("{name} is empty").into());
    }
    let place = |at: usize| if count > all.len() { at % all.len() } else { at * all.len() / count };
    Ok(((0..count).map(|at| all[place(at)].to_owned()).collect(), format!("`{name}`")))
}

/// A linear congruential generator, so that every run has the same inputs.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    fn order<const N: usize>(&mut self) -> [usize; N] {
        let mut order = std::array::from_fn(|at| at);
        (1..N).for_each(|at| order.swap(at, self.below(at + 1)));
        order
    }

    /// An order of the nine rows that keeps each band together.
    fn lines(&mut self) -> Vec<usize> {
        self.order::<3>()
            .iter()
            .flat_map(|band| self.order::<3>().map(|row| 3 * band + row))
            .collect()
    }

    /// An equivalent puzzle.
    fn scramble(&mut self, puzzle: &str) -> String {
        let (rows, columns, digits) = (self.lines(), self.lines(), self.order::<9>());
        let (down, across) = [(9, 1), (1, 9)][self.below(2)];
        let cell =
            |at: usize| match puzzle.as_bytes()[rows[at / 9] * down + columns[at % 9] * across] {
                digit @ b'1'..=b'9' => char::from(b'1' + digits[usize::from(digit - b'1')] as u8),
                _ => '.',
            };
        (0..81).map(cell).collect()
    }
}

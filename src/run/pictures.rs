//! Draws the puzzles that are listed: workers gather what to show, and the sink writes the files.

use std::fs::File;
use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::brute::{self, Verdict};
use crate::engine::{self, Settings};
use crate::facts::{Facts, GRADE_NAMES};
use crate::grid::{Cell, Grid, Puzzle};
use crate::picture::{
    Board, Book, Chains, Entry, Legend, Mark, Page, Paper, PerPage, Picture, postscript, svg,
};

/// The test bits that ask for a grid without a puzzle: empty, and with the cells' positions.
const EMPTY_GRID: u32 = 0x4000;
const NUMBERED_GRID: u32 = 0x8000;

/// What `-k` adds to a picture.
#[derive(Clone, Debug, Default)]
pub struct Overlays {
    pub cycles: Option<RangeInclusive<u32>>,
    pub details: bool,
    pub backdoors: bool,
    pub pairs: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub postscript: bool,
    pub svg: Option<PathBuf>,
    pub pdf: Option<PathBuf>,
    pub per_page: Option<PerPage>,
    pub paper: Option<Paper>,
    pub overlays: Overlays,
    /// `-h`
    hints: bool,
    /// `-l`
    label: String,
    /// `-E`, where it is taken over from the search.
    before_guessing: bool,
}

impl Request {
    pub fn is_wanted(&self) -> bool {
        self.postscript || self.svg.is_some() || self.pdf.is_some()
    }

    /// Checks the options, and takes over those that mean something else for a picture.
    pub fn complete(
        &mut self,
        hints: &mut u64,
        label: &[u8],
        settings: &mut Settings,
    ) -> Result<(), &'static str> {
        if self.pdf.is_none() && (self.per_page.is_some() || self.paper.is_some()) {
            return Err("--per-page and --paper need --pdf");
        }
        self.postscript |=
            settings.test_bits & (EMPTY_GRID | NUMBERED_GRID) != 0 && !self.is_wanted();
        if self.is_wanted() {
            (self.hints, self.label) = (*hints > 0, String::from_utf8_lossy(label).into());
            if *hints == 1 {
                *hints = 0;
            }
            // Cycles are numbered from the start, so they need the puzzle as it was given.
            if self.overlays.cycles.is_some() {
                self.before_guessing = std::mem::take(&mut settings.stop_before_guessing);
            }
        }
        Ok(())
    }

    pub fn picture(&self, facts: &Facts) -> Picture {
        let Overlays { cycles, backdoors, pairs, .. } = &self.overlays;
        let board = self.board(facts);
        let has_legend = cycles.is_none() && !backdoors && !pairs;
        Picture {
            entry: self.pdf.as_ref().map(|_| entry(board.clone(), facts)),
            page: (self.postscript || self.svg.is_some())
                .then(|| Page { board, legend: has_legend.then(|| self.legend(facts)) }),
        }
    }

    /// The picture that `-T` asks for in place of the whole run.
    pub fn blank_form(&self, test_bits: u32) -> Option<Picture> {
        if test_bits & (EMPTY_GRID | NUMBERED_GRID) == 0 {
            return None;
        }
        let numbered = Cell::all().filter(|_| test_bits & NUMBERED_GRID != 0);
        let board = Board { marks: numbered.map(Mark::Position).collect(), ..Grid::EMPTY.into() };
        let entry = Entry { board: board.clone(), solution: None, grade: "", title: String::new() };
        Some(Picture { page: Some(Page { board, legend: None }), entry: Some(entry) })
    }

    fn board(&self, facts: &Facts) -> Board {
        let (puzzle, marks) = self.cycles(facts).unwrap_or_else(|| {
            let implied = self.before_guessing.then(|| facts.implied()).flatten();
            (implied.unwrap_or(&facts.puzzle).clone(), Vec::new())
        });
        let (mut board, candidates) = (Board::from(*puzzle.clues()), puzzle.candidates());
        if self.overlays.pairs {
            let pairs = Cell::all().filter(|cell| candidates[cell.index()].len() == 2);
            board.marks.extend(pairs.map(Mark::Pair));
        }
        board.marks.extend(marks);
        if self.overlays.backdoors {
            let mark = |cell| Some(Mark::Backdoor(cell, facts.solution()?.get(cell)?));
            let open = facts.backdoor_cells() - puzzle.clues().pattern();
            board.marks.extend(open.iter().filter_map(mark));
        }
        board.candidates = self.hints.then(|| candidates.into());
        board
    }

    fn cycles(&self, facts: &Facts) -> Option<(Puzzle, Vec<Mark>)> {
        let serials = self.overlays.cycles.clone()?;
        let mut chains = Chains::new(&facts.puzzle, serials, self.overlays.details);
        let settings = Settings {
            verbosity: 2,
            stop_before_guessing: true,
            listed_steps: None,
            ..facts.method.settings.clone()
        };
        engine::solve(&facts.puzzle, &facts.method.order, &settings, &mut chains);
        chains.finish()
    }

    fn legend(&self, facts: &Facts) -> Legend {
        let (clues, grade) = (facts.puzzle.clues().count(), facts.grade());
        let name = facts.status.notice().unwrap_or(GRADE_NAMES[grade]);
        let title = String::from_utf8_lossy(facts.id.as_deref().unwrap_or(facts.origin.id()));
        Legend {
            solution: facts.solution().copied(),
            caption: format!("({clues}/{}) {name} ({grade})", facts.counter(b'D', 4)),
            title: if title.is_empty() { self.label.clone() } else { title.into() },
        }
    }
}

/// A book is for solving, so its puzzles are checked and graded even if the run does neither.
fn entry(board: Board, facts: &Facts) -> Entry {
    let verdict = brute::verdict(&facts.puzzle);
    let (solution, grade) = match verdict {
        Verdict::None => (None, "no solution"),
        Verdict::Many(_) => (facts.solution().copied(), "several solutions"),
        Verdict::One(solution) => {
            let mut solved = facts.clone();
            if !facts.is_searched() {
                solved.set_verdict(&verdict, true);
            }
            // The constraints may give out on a puzzle that has a solution.
            (Some(solution), if solved.is_solved() { solved.grade_name() } else { "unrated" })
        }
    };
    let title = String::from_utf8_lossy(facts.origin.own_id().unwrap_or_default()).into();
    Entry { board, solution, grade, title }
}

/// A file that could not be written.
pub struct Failure(pub PathBuf, pub io::Error);

#[derive(Default)]
pub struct Writer {
    postscript: Option<postscript::Document>,
    images: Option<Images>,
    book: Option<(PathBuf, File, Book)>,
}

impl Writer {
    /// The book's file is created now, so that a wrong path does not cost a whole run.
    pub fn new(request: &Request) -> Result<Writer, Failure> {
        let open_book = |path: &PathBuf| {
            let file = File::create(path).map_err(|error| Failure(path.clone(), error))?;
            let book = Book {
                title: if request.label.is_empty() { "Sudoku" } else { &request.label }.into(),
                paper: request.paper.unwrap_or_default(),
                per_page: request.per_page.unwrap_or_default(),
                entries: Vec::new(),
            };
            Ok((path.clone(), file, book))
        };
        Ok(Writer {
            postscript: request.postscript.then(Default::default),
            images: request.svg.clone().map(|path| Images { path, count: 0, first: None }),
            book: request.pdf.as_ref().map(open_book).transpose()?,
        })
    }

    /// PostScript is appended to `out`.
    pub fn push(&mut self, picture: Picture, out: &mut Vec<u8>) -> Result<(), Failure> {
        if let Some((_, _, book)) = &mut self.book {
            book.entries.extend(picture.entry);
        }
        let Some(page) = picture.page else { return Ok(()) };
        if let Some(document) = &mut self.postscript {
            out.extend(document.add(&page).bytes());
        }
        self.images.as_mut().map_or(Ok(()), |images| images.push(svg::image(&page)))
    }

    pub fn finish(self, out: &mut Vec<u8>) -> Result<(), Failure> {
        out.extend(self.postscript.map(postscript::Document::finish).unwrap_or_default().bytes());
        let book = self.book.map_or(Ok(()), |(path, mut file, book)| {
            file.write_all(&book.pdf()).map_err(|error| Failure(path, error))
        });
        self.images.map_or(Ok(()), Images::finish).and(book)
    }
}

/// One image goes to `a.svg`, and several to `a-1.svg`, `a-2.svg` and so on.
struct Images {
    path: PathBuf,
    count: u64,
    /// Held until it is known whether others follow.
    first: Option<String>,
}

impl Images {
    fn push(&mut self, image: String) -> Result<(), Failure> {
        self.count += 1;
        if self.count == 1 {
            self.first = Some(image);
            return Ok(());
        }
        if let Some(first) = self.first.take() {
            save(numbered(&self.path, 1), &first)?;
        }
        save(numbered(&self.path, self.count), &image)
    }

    fn finish(self) -> Result<(), Failure> {
        self.first.map_or(Ok(()), |only| save(self.path, &only))
    }
}

fn numbered(path: &Path, number: u64) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

fn save(path: PathBuf, image: &str) -> Result<(), Failure> {
    std::fs::write(&path, image).map_err(|error| Failure(path, error))
}

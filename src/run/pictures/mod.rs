//! Draws the puzzles that are listed: workers gather what to show, and the `Writer` takes it.

mod steps;
mod writer;

pub(super) use writer::{Extent, Failure, Notice, Writer};

use crate::eval::OutputEvent;
use crate::facts::{Facts, GRADE_NAMES, Guide, Uniqueness};
use crate::grid::{Cell, Grid, Puzzle};
use crate::lang::{Counter, Source};
use crate::picture::{Answers, Board, CycleOverlay, Entry, Legend, Mark, Page, Picture};
use crate::plan::Listing;
use crate::plan::pictures::{EMPTY_GRID, NUMBERED_GRID, Overlays, Request, Scale};
use crate::solver::brute::{self, Verdict};
use crate::solver::gsf::{self, Settings};
use crate::solver::step::Level;
use crate::support::text;

impl Request {
    /// The pictures of a puzzle that is listed.
    pub fn events(&self, facts: &Facts, listing: &Listing) -> Vec<OutputEvent> {
        let scale = match listing {
            Listing::Walkthrough { guide: guide @ Guide::Explainer { .. }, .. } => {
                return steps::events(self, facts, guide);
            }
            Listing::Table(table, _) | Listing::Summary(table, _)
                if table.fields.iter().any(|it| matches!(it.1.ours(), Source::Level)) =>
            {
                Scale::Level
            }
            _ => self.scale,
        };
        vec![OutputEvent::Picture(self.picture(facts, scale).into())]
    }

    fn picture(&self, facts: &Facts, scale: Scale) -> Picture {
        let Overlays { cycles, backdoors, pairs, .. } = &self.overlays;
        let board = self.board(facts);
        let has_legend =
            cycles.is_none() && !backdoors && !pairs && self.answers != Some(Answers::Omitted);
        Picture {
            entry: self.pdf.as_ref().map(|_| entry(board.clone(), facts, scale)),
            page: (self.postscript || self.svg.is_some()).then(|| Page::Puzzle {
                board: board.into(),
                legend: has_legend.then(|| self.legend(facts)),
            }),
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
        Some(Picture {
            page: Some(Page::Puzzle { board: board.into(), legend: None }),
            entry: Some(entry),
        })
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
        let mut overlay = CycleOverlay::new(&facts.puzzle, serials, self.overlays.details);
        let settings = Settings {
            verbosity: 2,
            stop_before_guessing: true,
            listed_steps: None,
            ..facts.method.settings.clone()
        };
        gsf::solve(&facts.puzzle, &facts.method.order, &settings, &mut overlay);
        overlay.finish()
    }

    fn legend(&self, facts: &Facts) -> Legend {
        let (clues, grade) = (facts.puzzle.clues().count(), facts.grade());
        let name = facts.status.notice().unwrap_or(GRADE_NAMES[grade]);
        let title = text::decode(facts.position.id());
        Legend {
            solution: facts.solution().copied(),
            caption: format!(
                "({clues}/{}) {name} ({grade})",
                facts.counter(Counter::OPENING_SINGLES)
            ),
            title: if title.is_empty() { self.label.clone() } else { title.into() },
        }
    }
}

/// A book is for solving, so its puzzles are checked and graded even if the run does neither.
fn entry(board: Board, facts: &Facts, scale: Scale) -> Entry {
    let verdict = brute::verdict(&facts.puzzle);
    let (solution, grade) = match verdict {
        Verdict::None => (None, "no solution"),
        Verdict::Many(_) => (facts.solution().copied(), "several solutions"),
        Verdict::One(solution) if scale == Scale::Level => {
            (Some(solution), facts.level().map_or("unrated", Level::name))
        }
        Verdict::One(solution) => {
            let mut solved = facts.clone();
            if !facts.is_searched() {
                solved.set_verdict(&verdict, Uniqueness::Required);
            }
            // The constraints may give out on a puzzle that has a solution.
            (Some(solution), if solved.is_solved() { solved.grade_name() } else { "unrated" })
        }
    };
    let title = text::decode(facts.origin().own_id().unwrap_or_default()).into();
    Entry { board, solution, grade, title }
}

//! The picture of one puzzle or step, as PostScript and SVG show it.

use super::board::Board;
use super::canvas::FULL_SIDE;
use super::scene::{Colour, Font, Point, Scene, Sheet};
use super::step::StepPage;
use super::typeface::Weight;
use crate::grid::Grid;

const GRID_CORNER: Point = (62.0, 260.0);
const SOLUTION_CORNER: Point = (366.0, 29.0);
const SOLUTION_SCALE: f32 = 0.37;
const CAPTION_START: Point = (60.0, 20.0);
const TITLE_START: Point = (60.0, 40.0);
const LEGEND: Font = Font { size: 18.0, weight: Weight::Bold, colour: Colour::BLACK };
const MARGIN: f32 = 12.0;

/// What stands under the grid.
#[derive(Clone, Debug)]
pub struct Legend {
    pub solution: Option<Grid>,
    pub caption: String,
    pub title: String,
}

#[derive(Clone, Debug)]
pub enum Page {
    Puzzle { board: Box<Board>, legend: Option<Legend> },
    Step(Box<StepPage>),
}

impl Page {
    pub(super) fn sheet(&self) -> Sheet {
        match self {
            Page::Puzzle { board, legend } => puzzle_sheet(board, legend.as_ref()),
            Page::Step(page) => page.sheet(),
        }
    }
}

fn puzzle_sheet(board: &Board, legend: Option<&Legend>) -> Sheet {
    let mut scene = Scene::default();
    board.draw(&mut scene, GRID_CORNER, FULL_SIDE);
    if let Some(Legend { solution, caption, title }) = legend {
        if solution.is_some() {
            let solved = Board { answer: *solution, ..board.clues.into() };
            solved.draw(&mut scene, SOLUTION_CORNER, SOLUTION_SCALE * FULL_SIDE);
        }
        let room = SOLUTION_CORNER.0 - TITLE_START.0 - MARGIN;
        scene.label(TITLE_START, title, LEGEND, room);
        scene.label(CAPTION_START, caption, LEGEND, room);
    }
    let (left, bottom) = GRID_CORNER;
    let lowest = if legend.is_some() { CAPTION_START.1 } else { bottom };
    Sheet {
        scene,
        lower_left: (left - MARGIN, lowest - MARGIN),
        upper_right: (left + FULL_SIDE + MARGIN, bottom + FULL_SIDE + MARGIN),
    }
}

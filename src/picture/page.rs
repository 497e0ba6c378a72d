//! The picture of one puzzle, as PostScript and SVG show it.

use super::board::{Board, FULL_SIDE};
use super::scene::{Colour, Font, Point, Scene};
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
pub struct Page {
    pub board: Board,
    pub legend: Option<Legend>,
}

impl Page {
    pub(super) fn scene(&self) -> Scene {
        let mut scene = Scene::default();
        self.board.draw(&mut scene, GRID_CORNER, FULL_SIDE);
        if let Some(Legend { solution, caption, title }) = &self.legend {
            if solution.is_some() {
                let solved = Board { answer: *solution, ..self.board.clues.into() };
                solved.draw(&mut scene, SOLUTION_CORNER, SOLUTION_SCALE * FULL_SIDE);
            }
            let room = SOLUTION_CORNER.0 - TITLE_START.0 - MARGIN;
            scene.label(TITLE_START, title, LEGEND, room);
            scene.label(CAPTION_START, caption, LEGEND, room);
        }
        scene
    }

    /// The lower left and upper right corners of what is drawn, with a margin.
    pub(super) fn bounds(&self) -> (Point, Point) {
        let (left, bottom) = GRID_CORNER;
        let lowest = if self.legend.is_some() { CAPTION_START.1 } else { bottom };
        ((left - MARGIN, lowest - MARGIN), (left + FULL_SIDE + MARGIN, bottom + FULL_SIDE + MARGIN))
    }
}

//! One grid with all that is drawn on it, at any place and size.

use super::canvas::{CELL, Canvas};
use super::scene::{Colour, Font, Point, Scene, Shape};
use super::typeface::Weight;
use crate::grid::{Cell, Digit, Digits, Grid};
use crate::solver::gsf::Edge;

pub const CLUE: Font = Font { size: 36.0, weight: Weight::Bold, colour: Colour::BLACK };
pub const ANSWER: Font = Font { weight: Weight::Regular, ..CLUE };
const CANDIDATE: Font =
    Font { size: 0.35 * CLUE.size, weight: Weight::Regular, colour: Colour::GREY };

const RED: Colour = Colour([240, 110, 110]);
const GREEN: Colour = Colour([100, 200, 120]);
const BLUE: Colour = Colour([120, 160, 250]);
const YELLOW: Colour = Colour([250, 220, 70]);
const VIOLET: Colour = Colour([100, 40, 220]);
const PURPLE: Colour = Colour([160, 32, 200]);
const CYAN: Colour = Colour([0, 190, 210]);

/// What `-k` and `-T` add to a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// One of the singles behind an edge.
    Detail(Cell, Cell),
    Edge(Cell, Cell, Edge),
    /// A candidate that a pattern removes.
    Loss(Cell, Digit),
    Backdoor(Cell, Digit),
    /// A cell with two candidates.
    Pair(Cell),
    /// The row and column of a cell.
    Position(Cell),
}

/// A grid as it is drawn: its clues, and whatever else is to be shown in its cells.
#[derive(Clone, Debug)]
pub struct Board {
    pub clues: Grid,
    /// Shown, in a lighter face, in the cells without a clue.
    pub answer: Option<Grid>,
    pub candidates: Option<Box<[Digits; 81]>>,
    pub marks: Vec<Mark>,
}

impl From<Grid> for Board {
    fn from(clues: Grid) -> Board {
        Board { clues, answer: None, candidates: None, marks: Vec::new() }
    }
}

impl Board {
    /// `corner` is the lower left one.
    pub(super) fn draw(&self, scene: &mut Scene, corner: Point, side: f32) {
        let mut canvas = Canvas::new(scene, corner, side);
        // Edges lie under the digits, so that these stay legible.
        for &mark in &self.marks {
            mark.draw(&mut canvas);
        }
        canvas.rules();
        for cell in Cell::all() {
            if let Some(clue) = self.clues.get(cell) {
                canvas.text(canvas.centre(cell), clue.value(), CLUE);
            } else if let Some(answer) = self.answer.and_then(|answer| answer.get(cell)) {
                canvas.text(canvas.centre(cell), answer.value(), ANSWER);
            } else {
                for digit in self.small_digits(cell) {
                    canvas.text(canvas.spot(cell, digit), digit.value(), CANDIDATE);
                }
            }
        }
    }

    /// A circled digit is shown even without the other candidates.
    fn small_digits(&self, cell: Cell) -> Digits {
        let circled = self.marks.iter().filter_map(|&mark| match mark {
            Mark::Loss(at, digit) | Mark::Backdoor(at, digit) if at == cell => Some(digit),
            _ => None,
        });
        let candidates = self.candidates.as_ref().map_or(Digits::NONE, |sets| sets[cell.index()]);
        candidates | circled.collect()
    }
}

impl Mark {
    fn draw(self, canvas: &mut Canvas) {
        match self {
            Mark::Detail(from, to) => edge(canvas, from, to, YELLOW),
            Mark::Edge(from, to, Edge::Strong) => edge(canvas, from, to, RED),
            Mark::Edge(from, to, Edge::Nand) => edge(canvas, from, to, GREEN),
            Mark::Edge(from, to, Edge::Or | Edge::Arrow) => edge(canvas, from, to, BLUE),
            Mark::Loss(cell, digit) => {
                frame(canvas, cell, VIOLET);
                circle(canvas, cell, digit, VIOLET);
            }
            Mark::Backdoor(cell, digit) => circle(canvas, cell, digit, PURPLE),
            Mark::Pair(cell) => frame(canvas, cell, CYAN),
            Mark::Position(cell) => {
                let number = 10 * (cell.row() + 1) + cell.column() + 1;
                canvas.text(canvas.centre(cell), number, Font { size: 20.0, ..CANDIDATE });
            }
        }
    }
}

fn edge(canvas: &mut Canvas, from: Cell, to: Cell, colour: Colour) {
    let (from, to, pen) = (canvas.centre(from), canvas.centre(to), canvas.pen(4.0, colour));
    canvas.scene.0.push(Shape::Line { from, to, pen });
}

fn frame(canvas: &mut Canvas, cell: Cell, colour: Colour) {
    let ((x, y), side) = (canvas.centre(cell), (CELL - 6.0) * canvas.scale);
    let (corner, pen) = ((x - side / 2.0, y - side / 2.0), canvas.pen(2.0, colour));
    canvas.scene.0.push(Shape::Square { corner, side, pen });
}

fn circle(canvas: &mut Canvas, cell: Cell, digit: Digit, colour: Colour) {
    let (centre, pen) = (canvas.spot(cell, digit), canvas.pen(1.2, colour));
    canvas.scene.0.push(Shape::Circle { centre, radius: 7.5 * canvas.scale, pen });
}

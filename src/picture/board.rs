//! One grid with all that is drawn on it, at any place and size.

use super::scene::{Colour, Font, Pen, Point, Scene, Shape};
use super::typeface::Weight;
use crate::grid::{Cell, Digit, Digits, Grid};
use crate::solver::gsf::Edge;

/// The side of a cell at full size. The other lengths here are for that size too.
const CELL: f32 = 54.0;
pub const FULL_SIDE: f32 = 9.0 * CELL;

const CLUE: Font = Font { size: 36.0, weight: Weight::Bold, colour: Colour::BLACK };
const ANSWER: Font = Font { weight: Weight::Regular, ..CLUE };
const CANDIDATE: Font =
    Font { size: 0.35 * CLUE.size, weight: Weight::Regular, colour: Colour::GREY };
const CANDIDATE_PITCH: f32 = 14.0;

const RED: Colour = Colour([240, 110, 110]);
const GREEN: Colour = Colour([100, 200, 120]);
const BLUE: Colour = Colour([120, 160, 250]);
const YELLOW: Colour = Colour([250, 220, 70]);
const VIOLET: Colour = Colour([100, 40, 220]);
const PURPLE: Colour = Colour([160, 32, 200]);
const CYAN: Colour = Colour([0, 190, 210]);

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
        let mut easel = Easel { scene, corner, scale: side / FULL_SIDE };
        // Edges lie under the digits, so that these stay legible.
        for &mark in &self.marks {
            easel.mark(mark);
        }
        easel.rules();
        for cell in Cell::all() {
            if let Some(clue) = self.clues.get(cell) {
                easel.digit(easel.centre(cell), clue, CLUE);
            } else if let Some(answer) = self.answer.and_then(|answer| answer.get(cell)) {
                easel.digit(easel.centre(cell), answer, ANSWER);
            } else {
                for digit in self.small_digits(cell) {
                    easel.digit(easel.spot(cell, digit), digit, CANDIDATE);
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

/// The place of a board in a scene.
struct Easel<'a> {
    scene: &'a mut Scene,
    corner: Point,
    scale: f32,
}

impl Easel<'_> {
    /// The point so many cells from the left and from the top.
    fn point(&self, across: f32, down: f32) -> Point {
        let cell = CELL * self.scale;
        (self.corner.0 + across * cell, self.corner.1 + (9.0 - down) * cell)
    }

    fn centre(&self, cell: Cell) -> Point {
        self.point(cell.column() as f32 + 0.5, cell.row() as f32 + 0.5)
    }

    /// The middle of a candidate.
    fn spot(&self, cell: Cell, digit: Digit) -> Point {
        let shift = |place: usize| (place as f32 - 1.0) * CANDIDATE_PITCH * self.scale;
        let (x, y) = self.centre(cell);
        (x + shift(digit.index() % 3), y - shift(digit.index() / 3))
    }

    /// Lines shrink less than the grid does, or the boxes of a small one would not stand out.
    fn pen(&self, width: f32, colour: Colour) -> Pen {
        Pen { width: width * self.scale.sqrt(), colour }
    }

    fn digit(&mut self, centre: Point, digit: Digit, font: Font) {
        self.scene.digits(
            centre,
            digit.value().into(),
            Font { size: font.size * self.scale, ..font },
        );
    }

    fn rules(&mut self) {
        for line in 1..9u8 {
            let pen = self.pen(if line % 3 == 0 { 2.0 } else { 0.5 }, Colour::BLACK);
            let at = f32::from(line);
            self.scene.0.extend([
                Shape::Line { from: self.point(at, 0.0), to: self.point(at, 9.0), pen },
                Shape::Line { from: self.point(0.0, at), to: self.point(9.0, at), pen },
            ]);
        }
        let (side, pen) = (FULL_SIDE * self.scale, self.pen(4.0, Colour::BLACK));
        self.scene.0.push(Shape::Square { corner: self.corner, side, pen });
    }

    fn mark(&mut self, mark: Mark) {
        match mark {
            Mark::Detail(from, to) => self.edge(from, to, YELLOW),
            Mark::Edge(from, to, Edge::Strong) => self.edge(from, to, RED),
            Mark::Edge(from, to, Edge::Nand) => self.edge(from, to, GREEN),
            Mark::Edge(from, to, Edge::Or | Edge::Arrow) => self.edge(from, to, BLUE),
            Mark::Loss(cell, digit) => {
                self.frame(cell, VIOLET);
                self.circle(cell, digit, VIOLET);
            }
            Mark::Backdoor(cell, digit) => self.circle(cell, digit, PURPLE),
            Mark::Pair(cell) => self.frame(cell, CYAN),
            Mark::Position(cell) => {
                let font = Font { size: 20.0 * self.scale, ..CANDIDATE };
                self.scene.digits(self.centre(cell), 10 * cell.row() + cell.column() + 11, font);
            }
        }
    }

    fn edge(&mut self, from: Cell, to: Cell, colour: Colour) {
        let (from, to, pen) = (self.centre(from), self.centre(to), self.pen(4.0, colour));
        self.scene.0.push(Shape::Line { from, to, pen });
    }

    fn frame(&mut self, cell: Cell, colour: Colour) {
        let ((x, y), side) = (self.centre(cell), (CELL - 6.0) * self.scale);
        let (corner, pen) = ((x - side / 2.0, y - side / 2.0), self.pen(2.0, colour));
        self.scene.0.push(Shape::Square { corner, side, pen });
    }

    fn circle(&mut self, cell: Cell, digit: Digit, colour: Colour) {
        let (centre, pen) = (self.spot(cell, digit), self.pen(1.2, colour));
        self.scene.0.push(Shape::Circle { centre, radius: 7.5 * self.scale, pen });
    }
}

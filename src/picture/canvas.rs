//! The geometry of a grid in a scene: where its cells, candidates and lines are.

use super::scene::{Colour, Font, Pen, Point, Scene, Shape};
use crate::grid::{Cell, Digit};

/// The side of a cell at full size. The other lengths of a grid are given for that size too.
pub const CELL: f32 = 54.0;
pub const FULL_SIDE: f32 = 9.0 * CELL;

/// The place of one grid in a scene. Whatever is drawn on a grid finds its position and its size
/// through this, so it can be drawn anywhere and at any size.
pub struct Canvas<'a> {
    pub scene: &'a mut Scene,
    /// The lower left one.
    corner: Point,
    pub scale: f32,
    /// From one candidate of a cell to the next.
    pitch: f32,
}

impl Canvas<'_> {
    pub fn new(scene: &mut Scene, corner: Point, side: f32) -> Canvas<'_> {
        Canvas { scene, corner, scale: side / FULL_SIDE, pitch: 14.0 }
    }

    /// Moves the candidates apart, to make room for discs and arrows.
    pub fn spread(self) -> Self {
        Canvas { pitch: 16.3, ..self }
    }

    /// The point so many cells from the left and from the top.
    pub fn point(&self, across: f32, down: f32) -> Point {
        let cell = CELL * self.scale;
        (self.corner.0 + across * cell, self.corner.1 + (9.0 - down) * cell)
    }

    pub fn centre(&self, cell: Cell) -> Point {
        self.point(cell.column() as f32 + 0.5, cell.row() as f32 + 0.5)
    }

    /// The middle of a candidate.
    pub fn spot(&self, cell: Cell, digit: Digit) -> Point {
        let shift = |place: usize| (place as f32 - 1.0) * self.pitch * self.scale;
        let (x, y) = self.centre(cell);
        (x + shift(digit.index() % 3), y - shift(digit.index() / 3))
    }

    /// Lines shrink less than the grid does, or the boxes of a small one would not stand out.
    pub fn pen(&self, width: f32, colour: Colour) -> Pen {
        Pen { width: width * self.scale.sqrt(), colour }
    }

    pub fn text(&mut self, centre: Point, text: impl ToString, font: Font) {
        self.scene.centred(centre, text, Font { size: font.size * self.scale, ..font });
    }

    pub fn shade(&mut self, cell: Cell, colour: Colour) {
        let (across, down) = (cell.column() as f32, cell.row() as f32);
        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
        let corners = corners.map(|(x, y)| self.point(across + x, down + y)).into();
        self.scene.0.push(Shape::Polygon { corners, colour });
    }

    pub fn rules(&mut self) {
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
}

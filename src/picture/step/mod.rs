//! The picture of one step: the candidates before it, its pattern or proof, and what it changes.

mod arrow;
mod diagram;
mod style;

use super::board::{ANSWER, CLUE};
use super::canvas::Canvas;
use super::scene::{Colour, Font, Point, Scene, Sheet};
use super::typeface::Weight;
use crate::grid::{Cell, Grid};
use crate::solver::step::{Candidate, Pencilmarks, Step};
use arrow::{Arc, Obstacles};
use diagram::Diagram;
use style::DISC_RADIUS;

/// The grid leaves room for the names of its rows and columns on the page of a puzzle.
const CORNER: Point = (76.0, 260.0);
const SIDE: f32 = 472.0;
const LOWEST_LINE: f32 = 20.0;

const CANDIDATE: Font = Font { size: 12.0, weight: Weight::Regular, colour: Colour::GREY };
const MARKED: Font = Font { weight: Weight::Bold, colour: Colour::BLACK, ..CANDIDATE };
const FILLED_SIZE: f32 = 30.0;
const HEADLINE: Font = Font { size: 14.0, ..MARKED };
const TEXT: Font = Font { size: 10.5, weight: Weight::Regular, ..MARKED };

/// The words under the grid of a step. Their lines are wrapped, and cut where the page ends.
#[derive(Clone, Debug)]
pub struct Caption {
    pub headline: String,
    pub text: String,
}

/// A step with the grid as it stands before it.
#[derive(Clone, Debug)]
pub struct StepPage {
    pub clues: Grid,
    /// The clues, and what earlier steps have placed.
    pub filled: Grid,
    pub marks: Pencilmarks,
    pub step: Step,
    /// Without one, the key is left out too.
    pub caption: Option<Caption>,
}

impl StepPage {
    pub(super) fn sheet(&self) -> Sheet {
        let (mut scene, diagram) = (Scene::default(), Diagram::new(&self.step, &self.marks));
        let mut canvas = Canvas::new(&mut scene, CORNER, SIDE).spread();
        for &(cells, shade) in &diagram.shades {
            cells.iter().for_each(|cell| canvas.shade(cell, style::shade_colour(shade)));
        }
        canvas.rules();
        name_lines(&mut canvas);
        if !diagram.links.is_empty() {
            self.draw_links(&mut canvas, &diagram);
        }
        for (&Candidate { cell, digit }, &role) in &diagram.roles {
            let centre = canvas.spot(cell, digit);
            style::disc(canvas.scene, centre, role);
        }
        for &Candidate { cell, digit } in &diagram.assumptions {
            let centre = canvas.spot(cell, digit);
            style::ring(canvas.scene, centre);
        }
        self.draw_digits(&mut canvas, &diagram);

        let (left, bottom) = CORNER;
        let mut y = bottom - 12.0;
        if let Some(Caption { headline, text }) = &self.caption {
            y = style::key(&mut scene, &diagram, (left, bottom - 20.0), SIDE);
            y = scene.paragraphs((left, y - 26.0), headline, HEADLINE, SIDE, bottom / 2.0);
            y = scene.paragraphs((left, y), text, TEXT, SIDE, LOWEST_LINE);
        }
        Sheet { scene, lower_left: (left - 26.0, y), upper_right: (left + SIDE + 12.0, 758.0) }
    }

    fn candidates(&self) -> impl Iterator<Item = Candidate> {
        let of = |cell| self.marks.of(cell).iter().map(move |digit| Candidate { cell, digit });
        Cell::all().flat_map(of)
    }

    fn draw_digits(&self, canvas: &mut Canvas, diagram: &Diagram) {
        for cell in Cell::all() {
            if let Some(digit) = self.filled.get(cell) {
                let font = if self.clues.get(cell).is_some() { CLUE } else { ANSWER };
                canvas.text(canvas.centre(cell), digit.value(), Font { size: FILLED_SIZE, ..font });
            }
        }
        for candidate @ Candidate { cell, digit } in self.candidates() {
            let font = if diagram.roles.contains_key(&candidate) { MARKED } else { CANDIDATE };
            canvas.text(canvas.spot(cell, digit), digit.value(), font);
        }
    }

    /// An arrow through a disc would seem to end there, so discs are avoided most.
    fn draw_links(&self, canvas: &mut Canvas, diagram: &Diagram) {
        let spot = |canvas: &Canvas, Candidate { cell, digit }| canvas.spot(cell, digit);
        let mut obstacles = Obstacles::default();
        for candidate in self.candidates() {
            let is_marked = diagram.roles.contains_key(&candidate);
            let (radius, cost) = if is_marked { (DISC_RADIUS + 2.0, 20.0) } else { (5.0, 2.0) };
            obstacles.add_circle(spot(canvas, candidate), radius, cost);
        }
        for cell in self.filled.pattern().iter() {
            obstacles.add_circle(canvas.centre(cell), 10.0, 0.5);
        }
        for at in [0.0, 3.0, 6.0, 9.0] {
            obstacles.add_line(Arc::straight(canvas.point(at, 0.0), canvas.point(at, 9.0)));
            obstacles.add_line(Arc::straight(canvas.point(0.0, at), canvas.point(9.0, at)));
        }
        for link in &diagram.links {
            let arc = Arc::route(spot(canvas, link.from), spot(canvas, link.to), &mut obstacles);
            style::arrow(canvas.scene, arc, DISC_RADIUS, link.kind, link.branch);
        }
    }
}

/// The names that the words of a step use: `r1` to `r9`, and `c1` to `c9`.
fn name_lines(canvas: &mut Canvas) {
    for line in 1..=9u8 {
        let middle = f32::from(line) - 0.5;
        canvas.text(canvas.point(-0.24, middle), format!("r{line}"), CANDIDATE);
        canvas.text(canvas.point(middle, -0.21), format!("c{line}"), CANDIDATE);
    }
}

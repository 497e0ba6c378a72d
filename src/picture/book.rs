//! A book: numbered and graded puzzles, and their answers at the back.

use super::board::Board;
use super::pdf;
use super::scene::{Colour, Font, Point, Scene};
use crate::grid::Grid;

const MARGIN: f32 = 48.0;
/// The room for the heading at the top of a page.
const HEAD: f32 = 24.0;
/// Between two grids, besides the room for their labels.
const GUTTER: f32 = 24.0;
const HEADING: Font = Font { size: 16.0, bold: true, colour: Colour::BLACK };
const FOLIO: Font = Font { size: 10.0, bold: false, colour: Colour::GREY };
const ANSWERS: PerPage = PerPage { columns: 3, rows: 4 };

#[derive(Clone, Copy, Debug, Default)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

impl Paper {
    pub fn named(name: &[u8]) -> Option<Paper> {
        match &name.to_ascii_lowercase()[..] {
            b"a4" => Some(Paper::A4),
            b"letter" => Some(Paper::Letter),
            _ => None,
        }
    }

    fn size(self) -> Point {
        match self {
            Paper::A4 => (595.28, 841.89),
            Paper::Letter => (612.0, 792.0),
        }
    }
}

/// How the grids of a page are arranged.
#[derive(Clone, Copy, Debug)]
pub struct PerPage {
    columns: usize,
    rows: usize,
}

impl Default for PerPage {
    fn default() -> PerPage {
        PerPage { columns: 2, rows: 2 }
    }
}

impl PerPage {
    pub fn named(count: &[u8]) -> Option<PerPage> {
        let (columns, rows) = match count {
            b"1" => (1, 1),
            b"2" => (1, 2),
            b"4" => (2, 2),
            b"6" => (2, 3),
            _ => return None,
        };
        Some(PerPage { columns, rows })
    }

    fn count(self) -> usize {
        self.columns * self.rows
    }
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub board: Board,
    pub solution: Option<Grid>,
    pub grade: &'static str,
    pub title: String,
}

pub struct Book {
    /// Heads the pages of puzzles.
    pub title: String,
    pub paper: Paper,
    pub per_page: PerPage,
    pub entries: Vec<Entry>,
}

/// The place of one grid, with its label above it.
struct Slot {
    corner: Point,
    side: f32,
    label: Font,
}

impl Book {
    pub fn pdf(&self) -> Vec<u8> {
        let puzzles = self.section(&self.title, self.per_page, draw_puzzle);
        let answers = self.section("Answers", ANSWERS, draw_answer);
        // A file without pages would not open.
        let notice = self.entries.is_empty().then(|| self.sheet("No puzzles"));
        let pages = puzzles.chain(answers).chain(notice).zip(1..).map(|(mut scene, number)| {
            scene.digits((self.paper.size().0 / 2.0, MARGIN * 0.65), number, FOLIO);
            scene
        });
        pdf::document(&self.title, self.paper.size(), pages)
    }

    fn section(
        &self,
        heading: &str,
        per_page: PerPage,
        draw: fn(&mut Scene, &Slot, usize, &Entry),
    ) -> impl Iterator<Item = Scene> {
        self.entries.chunks(per_page.count()).enumerate().map(move |(page, entries)| {
            let mut scene = self.sheet(heading);
            for (place, entry) in entries.iter().enumerate() {
                let number = page * per_page.count() + place + 1;
                draw(&mut scene, &self.slot(per_page, place), number, entry);
            }
            scene
        })
    }

    fn sheet(&self, heading: &str) -> Scene {
        let (mut scene, (width, height)) = (Scene::default(), self.paper.size());
        scene.label((MARGIN, height - MARGIN - 8.0), heading, HEADING, width - 2.0 * MARGIN);
        scene
    }

    /// The grids are as large as the page allows, and in the middle of their shares of it.
    fn slot(&self, PerPage { columns, rows }: PerPage, place: usize) -> Slot {
        let (width, height) = self.paper.size();
        let (size, gap) = if columns > 2 { (9.0, GUTTER / 3.0) } else { (12.0, GUTTER / 2.0) };
        let label_room = 1.8 * size;
        let share_x = (width - 2.0 * MARGIN + GUTTER) / columns as f32;
        let share_y = (height - 2.0 * MARGIN - HEAD) / rows as f32;
        let side = (share_x - GUTTER).min(share_y - label_room - gap);
        let (column, row) = ((place % columns) as f32, (place / columns) as f32);
        let x = MARGIN + column * share_x + (share_x - GUTTER - side) / 2.0;
        let y = height - MARGIN - HEAD - (row + 0.5) * share_y - (side + label_room) / 2.0;
        Slot { corner: (x, y), side, label: Font { size, ..HEADING } }
    }
}

impl Slot {
    /// Writes the number, and after it a lighter text.
    fn label(&self, scene: &mut Scene, number: usize, text: &str) {
        let (x, y) = (self.corner.0, self.corner.1 + self.side + 0.6 * self.label.size);
        let number = number.to_string();
        let indent = self.label.width(&number) + 0.7 * self.label.size;
        scene.label((x, y), &number, self.label, self.side);
        scene.label((x + indent, y), text, Font { bold: false, ..self.label }, self.side - indent);
    }
}

fn draw_puzzle(scene: &mut Scene, slot: &Slot, number: usize, entry: &Entry) {
    let dot = if entry.title.is_empty() { "" } else { " · " };
    slot.label(scene, number, &format!("{}{dot}{}", entry.grade, entry.title));
    entry.board.draw(scene, slot.corner, slot.side);
}

fn draw_answer(scene: &mut Scene, slot: &Slot, number: usize, entry: &Entry) {
    slot.label(scene, number, entry.grade);
    Board { answer: entry.solution, ..entry.board.clues.into() }.draw(
        scene,
        slot.corner,
        slot.side,
    );
}

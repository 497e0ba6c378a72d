//! A book: numbered and graded puzzles, and their answers at the back.

use std::io::{self, Write};

use super::Picture;
use super::board::Board;
use super::page::Page;
use super::paper::{Answers, Paper, PerPage};
use super::pdf::{Document, Drawing, Transform};
use super::scene::{Colour, Font, Point, Scene};
use super::typeface::Weight;
use crate::grid::Grid;

const MARGIN: f32 = 48.0;
/// The room for the heading at the top of a page.
const HEAD: f32 = 24.0;
/// Between two grids, besides the room for their labels.
const GUTTER: f32 = 24.0;
const HEADING: Font = Font { size: 16.0, weight: Weight::Bold, colour: Colour::BLACK };
const PAGE_NUMBER: Font = Font { size: 10.0, weight: Weight::Regular, colour: Colour::GREY };

/// One puzzle of a book.
#[derive(Clone, Debug)]
pub struct Entry {
    pub board: Board,
    pub solution: Option<Grid>,
    pub grade: &'static str,
    pub title: String,
}

/// What the options say about a book.
pub struct Layout {
    /// Heads the pages of puzzles.
    pub title: String,
    pub paper: Paper,
    pub per_page: PerPage,
    pub answers: Answers,
    pub first_number: i64,
}

/// A book that is being written to `W`. Each page goes out when it is full, those of the answers
/// too; they are put in order and numbered at the end.
pub struct Book<W> {
    layout: Layout,
    pdf: Document<W>,
    /// The width and height that pages are laid out in, before they are scaled to the paper.
    size: Point,
    puzzles: Section,
    answers: Option<Section>,
    entries: u64,
}

impl<W: Write> Book<W> {
    pub fn new(layout: Layout, out: W) -> io::Result<Self> {
        let (Paper((width, height)), scale) = (layout.paper, layout.paper.scale());
        let size = (width / scale, height / scale);
        let puzzles = Section::new(&layout.title, size, layout.per_page);
        let answers = match layout.answers {
            Answers::Omitted => None,
            Answers::Shown(per_page) => Some(Section::new("Answers", size, per_page)),
        };
        Ok(Book { layout, pdf: Document::new(out, scale)?, size, puzzles, answers, entries: 0 })
    }

    pub fn entries(&self) -> u64 {
        self.entries
    }

    /// Adds the entry of a puzzle, or else the page of a step.
    pub fn push(&mut self, picture: &Picture) -> io::Result<()> {
        match (&picture.entry, &picture.page) {
            (Some(entry), _) => self.push_entry(entry),
            (None, page) => page.iter().try_for_each(|page| self.push_page(page)),
        }
    }

    fn push_entry(&mut self, Entry { board, solution, grade, title }: &Entry) -> io::Result<()> {
        let number = self.layout.first_number.wrapping_add_unsigned(self.entries);
        self.entries += 1;
        let dot = if title.is_empty() { "" } else { " · " };
        self.puzzles.push(board, number, &format!("{grade}{dot}{title}"), &mut self.pdf)?;
        let Some(answers) = &mut self.answers else { return Ok(()) };
        let solved = Board { answer: *solution, ..board.clues.into() };
        answers.push(&solved, number, grade, &mut self.pdf)
    }

    /// Gives `page` a page of the book, under the heading and as large as fits.
    fn push_page(&mut self, page: &Page) -> io::Result<()> {
        self.entries += 1;
        let (picture, (width, height)) = (page.sheet(), self.size);
        let (room_x, room_y) = (width - 2.0 * MARGIN, height - 2.0 * MARGIN - HEAD);
        // Every grid has the same size, however many lines stand under it.
        let (picture_width, top) = (picture.size().0, picture.upper_right.1);
        let scale = (room_x / picture_width).min(room_y / top);
        let x = (width - scale * picture_width) / 2.0 - scale * picture.lower_left.0;
        let transform = Transform { scale, shift: (x, MARGIN + room_y - scale * top) };
        let drawing = self.pdf.draw_transformed(&picture.scene, transform)?;
        self.puzzles.pages.push(vec![self.pdf.draw(&self.puzzles.blank)?, drawing]);
        Ok(())
    }

    /// Gives the output back, with a warning if the font lacks some character.
    pub fn finish(self) -> io::Result<(W, Option<String>)> {
        let Book { layout, mut pdf, size, puzzles, answers, .. } = self;
        let mut pages = Vec::new();
        for mut section in [puzzles].into_iter().chain(answers) {
            section.end_page(&mut pdf)?;
            pages.extend(section.pages);
        }
        // A file without pages would not open.
        if pages.is_empty() {
            pages.push(vec![pdf.draw(&headed("No puzzles", size))?]);
        }
        for (mut drawings, number) in pages.into_iter().zip(1..) {
            let mut page_number = Scene::default();
            page_number.centred((size.0 / 2.0, MARGIN * 0.65), number, PAGE_NUMBER);
            drawings.push(pdf.draw(&page_number)?);
            pdf.page(&drawings)?;
        }
        let warning = pdf.missing.warning();
        Ok((pdf.finish(&layout.title, layout.paper.0)?, warning))
    }
}

/// The pages of the puzzles, or those of the answers.
struct Section {
    /// A page with only its heading.
    blank: Scene,
    slots: Vec<Slot>,
    /// The page that is being filled, and how many grids it has.
    scene: Scene,
    filled: usize,
    pages: Vec<Vec<Drawing>>,
}

impl Section {
    /// Of all numbers of columns, takes the one that gives the largest grids.
    fn new(heading: &str, size: Point, PerPage(count): PerPage) -> Section {
        let side = |columns: &usize| Slot::new(size, count, *columns, 0).side;
        let columns = (1..=count).rev().max_by(|a, b| side(a).total_cmp(&side(b))).unwrap_or(1);
        let slots = (0..count).map(|place| Slot::new(size, count, columns, place)).collect();
        let blank = headed(heading, size);
        Section { scene: blank.clone(), blank, slots, filled: 0, pages: Vec::new() }
    }

    fn push(
        &mut self,
        board: &Board,
        number: i64,
        label: &str,
        pdf: &mut Document<impl Write>,
    ) -> io::Result<()> {
        let slot = &self.slots[self.filled];
        slot.label(&mut self.scene, number, label);
        board.draw(&mut self.scene, slot.corner, slot.side);
        self.filled += 1;
        if self.filled == self.slots.len() { self.end_page(pdf) } else { Ok(()) }
    }

    fn end_page(&mut self, pdf: &mut Document<impl Write>) -> io::Result<()> {
        if std::mem::take(&mut self.filled) > 0 {
            self.pages.push(vec![pdf.draw(&self.scene)?]);
            self.scene.0.clone_from(&self.blank.0);
        }
        Ok(())
    }
}

fn headed(heading: &str, (width, height): Point) -> Scene {
    let mut scene = Scene::default();
    scene.label((MARGIN, height - MARGIN - 8.0), heading, HEADING, width - 2.0 * MARGIN);
    scene
}

/// The place of one grid, with its label above it.
struct Slot {
    corner: Point,
    side: f32,
    label: Font,
}

impl Slot {
    /// The grids are as large as the page allows, and in the middle of their shares of it.
    fn new((width, height): Point, count: usize, columns: usize, place: usize) -> Slot {
        let (size, gap) = if count > 6 { (9.0, GUTTER / 3.0) } else { (12.0, GUTTER / 2.0) };
        let label_room = 1.8 * size;
        let share_x = (width - 2.0 * MARGIN + GUTTER) / columns as f32;
        let share_y = (height - 2.0 * MARGIN - HEAD) / count.div_ceil(columns) as f32;
        let side = (share_x - GUTTER).min(share_y - label_room - gap);
        let (column, row) = ((place % columns) as f32, (place / columns) as f32);
        let x = MARGIN + column * share_x + (share_x - GUTTER - side) / 2.0;
        let y = height - MARGIN - HEAD - (row + 0.5) * share_y - (side + label_room) / 2.0;
        Slot { corner: (x, y), side, label: Font { size, ..HEADING } }
    }

    /// Writes the number, and after it a lighter text.
    fn label(&self, scene: &mut Scene, number: i64, text: &str) {
        let (x, y) = (self.corner.0, self.corner.1 + self.side + 0.6 * self.label.size);
        let number = number.to_string();
        let indent = self.label.width(&number) + 0.7 * self.label.size;
        scene.label((x, y), &number, self.label, self.side);
        let lighter = Font { weight: Weight::Regular, ..self.label };
        scene.label((x + indent, y), text, lighter, self.side - indent);
    }
}

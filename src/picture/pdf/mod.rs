//! Scenes as the pages of a PDF file, which is written as they come.

mod content;
mod fonts;
mod objects;

use std::io::{self, Write};

use pdf_writer::{Filter, Rect, Ref, TextStr};

use super::scene::{Point, Scene};
use super::typeface::MissingGlyphs;
use fonts::Fonts;
use objects::{Objects, deflated};

/// A scene that is in the file, and that a page can show.
#[derive(Clone, Copy)]
pub struct Drawing(Ref);

/// A scene is enlarged by `scale`, and then moved by `shift`.
#[derive(Clone, Copy)]
pub struct Transform {
    pub scale: f32,
    pub shift: Point,
}

/// A PDF file in the making. Drawings are written at once and put on pages later, in any order,
/// so only their places in the file are kept in memory.
pub struct Document<W> {
    objects: Objects<W>,
    /// What every scene is enlarged by.
    scale: f32,
    fonts: Fonts,
    page_tree: Ref,
    pages: Vec<Ref>,
    pub missing: MissingGlyphs,
}

impl<W: Write> Document<W> {
    pub fn new(out: W, scale: f32) -> io::Result<Self> {
        let mut objects = Objects::new(out)?;
        let page_tree = objects.reserve();
        let (fonts, pages, missing) = Default::default();
        Ok(Document { objects, scale, fonts, page_tree, pages, missing })
    }

    pub fn draw(&mut self, scene: &Scene) -> io::Result<Drawing> {
        self.draw_transformed(scene, Transform { scale: 1.0, shift: (0.0, 0.0) })
    }

    pub fn draw_transformed(&mut self, scene: &Scene, transform: Transform) -> io::Result<Drawing> {
        /// Compression has a fixed cost, and gains nothing on so little as a page number.
        const WORTH_COMPRESSING: usize = 256;
        for (text, font) in scene.texts() {
            self.fonts.note(text, font.weight);
            self.missing.note(text);
        }
        let Transform { scale, shift: (x, y) } = transform;
        let shift = (self.scale * x, self.scale * y);
        let content = content::of(scene, Transform { scale: self.scale * scale, shift });
        let id = if content.len() < WORTH_COMPRESSING {
            self.objects.add(|chunk, id| _ = chunk.stream(id, &content))
        } else {
            let packed = deflated(&content)?;
            self.objects.add(|chunk, id| _ = chunk.stream(id, &packed).filter(Filter::FlateDecode))
        };
        id.map(Drawing)
    }

    /// Adds the next page.
    pub fn page(&mut self, drawings: &[Drawing]) -> io::Result<()> {
        let contents = drawings.iter().map(|drawing| drawing.0);
        let id = self.objects.add(|chunk, id| {
            chunk.page(id).parent(self.page_tree).contents_array(contents);
        })?;
        self.pages.push(id);
        Ok(())
    }

    pub fn finish(self, title: &str, (width, height): Point) -> io::Result<W> {
        let Document { mut objects, fonts, page_tree, pages, .. } = self;
        let fonts = fonts.embed(&mut objects)?;
        objects.write(page_tree, |chunk, id| {
            // The pages inherit their size and their fonts.
            let mut tree = chunk.pages(id);
            tree.media_box(Rect::new(0.0, 0.0, width, height));
            tree.resources().fonts().pairs(fonts);
            tree.count(pages.len() as i32).kids(pages);
        })?;
        let catalog = objects.add(|chunk, id| {
            chunk.indirect(id).start::<pdf_writer::writers::Catalog>().pages(page_tree);
        })?;
        let info = objects.add(|chunk, id| {
            let mut info = chunk.indirect(id).start::<pdf_writer::writers::DocumentInfo>();
            info.title(TextStr(title)).creator(TextStr("sudoku"));
        })?;
        objects.finish(catalog, info)
    }
}

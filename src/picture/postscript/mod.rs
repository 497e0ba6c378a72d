//! Pages as one PostScript document, written as they come.

mod text;

use super::page::Page;
use super::scene::{Colour, Pen, Shape, coordinates, numbers};
use super::typeface::MissingGlyphs;

/// PostScript's Latin-1 has three characters that differ from ASCII, so these are put back.
const PROLOGUE: &str = "\
%!PS-Adobe-3.0
%%Creator: sudoku
%%LanguageLevel: 2
%%BoundingBox: 50 8 560 758
%%DocumentNeededResources: font Helvetica Helvetica-Bold
%%Pages: (atend)
%%EndComments
%%BeginProlog
/latin ISOLatin1Encoding 256 array copy def
latin 39 /quotesingle put latin 45 /hyphen put latin 96 /grave put
/recode { findfont dup length dict copy dup /FID undef dup /Encoding latin put definefont pop } bind def
/pen { setrgbcolor setlinewidth } bind def
/line { pen moveto lineto stroke } bind def
/square { pen dup rectstroke } bind def
/circle { pen newpath 0 360 arc closepath stroke } bind def
/text { setrgbcolor selectfont moveto show } bind def
%%EndProlog
%%BeginSetup
/Plain /Helvetica recode
/Bold /Helvetica-Bold recode
%%EndSetup
";

#[derive(Default)]
pub struct Document {
    pages: u64,
    missing: MissingGlyphs,
}

impl Document {
    /// The text that adds a page.
    pub fn add(&mut self, page: &Page) -> String {
        let start = if self.pages == 0 { PROLOGUE } else { "" };
        self.pages += 1;
        let scene = page.sheet().scene;
        scene.texts().for_each(|(text, _)| self.missing.note(text));
        let shapes: String = scene.0.iter().map(command).collect();
        format!("{start}%%Page: {0} {0}\nsave\n{shapes}restore showpage\n", self.pages)
    }

    /// If the font lacks some character.
    pub fn warning(&self) -> Option<String> {
        self.missing.warning()
    }

    /// The text that ends the document. Without pages there is none.
    pub fn finish(self) -> String {
        match self.pages {
            0 => String::new(),
            pages => format!("%%Trailer\n%%Pages: {pages}\n%%EOF\n"),
        }
    }
}

fn filled(path: &str, colour: Colour) -> String {
    format!("newpath {path} {} setrgbcolor fill\n", numbers(colour.fractions()))
}

fn command(shape: &Shape) -> String {
    let stroke =
        |pen: &Pen| format!("{} {}", numbers([pen.width]), numbers(pen.colour.fractions()));
    match shape {
        Shape::Line { from, to, pen } => {
            format!("{} {} line\n", coordinates([*from, *to]), stroke(pen))
        }
        Shape::Square { corner: (x, y), side, pen } => {
            format!("{} {} square\n", numbers([*x, *y, *side]), stroke(pen))
        }
        Shape::Circle { centre: (x, y), radius, pen } => {
            format!("{} {} circle\n", numbers([*x, *y, *radius]), stroke(pen))
        }
        Shape::Curve { points: [start, rest @ ..], pen, dash } => {
            let (start, rest) = (coordinates([*start]), coordinates(*rest));
            let (stroke, dashes) = (stroke(pen), numbers(dash.pattern().into_iter().flatten()));
            format!(
                "gsave {stroke} pen [{dashes}] 0 setdash {start} moveto {rest} curveto stroke grestore\n"
            )
        }
        Shape::Disc { centre: (x, y), radius, colour } => {
            filled(&format!("{} 0 360 arc", numbers([*x, *y, *radius])), *colour)
        }
        Shape::Polygon { corners, colour } => {
            let operators = std::iter::once("moveto").chain(std::iter::repeat("lineto"));
            let side = |(&(x, y), operator)| format!("{} {operator}", numbers([x, y]));
            filled(&corners.iter().zip(operators).map(side).collect::<Vec<_>>().join(" "), *colour)
        }
        Shape::Text { start, text, font } => text::command(*start, text, *font),
    }
}

//! A scene as the drawing operators of PDF.

use pdf_writer::{Buf, Content, Finish, Name, Str, TextStr};

use super::{Transform, fonts};
use crate::picture::scene::{Colour, Font, Pen, Point, Scene, Shape, rounded};
use crate::picture::typeface;

pub fn of(scene: &Scene, Transform { scale, shift: (x, y) }: Transform) -> Buf {
    let mut painter = Painter { content: Content::new(), pen: None, font: None, text_start: None };
    painter.content.save_state().transform([scale, 0.0, 0.0, scale, x, y]);
    scene.0.iter().for_each(|shape| painter.draw(shape));
    painter.end_text().restore_state();
    painter.content.finish()
}

/// Remembers what it has set, since a grid is many shapes in few styles.
struct Painter {
    content: Content,
    pen: Option<Pen>,
    font: Option<Font>,
    /// Where the last text started, while its text object is open.
    text_start: Option<Point>,
}

impl Painter {
    fn draw(&mut self, shape: &Shape) {
        match *shape {
            Shape::Line { from, to, pen } => {
                self.take_pen(pen).move_to(rounded(from.0), rounded(from.1));
                self.content.line_to(rounded(to.0), rounded(to.1)).stroke();
            }
            Shape::Square { corner, side, pen } => {
                let [x, y, side] = [corner.0, corner.1, side].map(rounded);
                self.take_pen(pen).rect(x, y, side, side).stroke();
            }
            Shape::Circle { centre, radius, pen } => {
                circle(self.take_pen(pen), centre, radius).close_and_stroke();
            }
            Shape::Curve { points, pen, dash } => {
                let [a, b, c, d] = points.map(|(x, y)| (rounded(x), rounded(y)));
                self.take_pen(pen).save_state();
                self.content.set_dash_pattern(dash.pattern().into_iter().flatten(), 0.0);
                self.content.move_to(a.0, a.1).cubic_to(b.0, b.1, c.0, c.1, d.0, d.1);
                self.content.stroke().restore_state();
            }
            Shape::Disc { centre, radius, colour } => {
                circle(self.take_paint(colour), centre, radius).fill_nonzero();
            }
            Shape::Polygon { ref corners, colour } => {
                let content = self.take_paint(colour);
                for (at, &(x, y)) in corners.iter().enumerate() {
                    let go_to = if at == 0 { Content::move_to } else { Content::line_to };
                    go_to(content, rounded(x), rounded(y));
                }
                content.fill_nonzero();
            }
            Shape::Text { start, ref text, font } => self.text(start, text, font),
        }
    }

    fn end_text(&mut self) -> &mut Content {
        if self.text_start.take().is_some() {
            self.content.end_text();
        }
        &mut self.content
    }

    fn take_pen(&mut self, pen: Pen) -> &mut Content {
        self.end_text();
        if self.pen.replace(pen) != Some(pen) {
            let [red, green, blue] = pen.colour.fractions();
            self.content.set_stroke_rgb(red, green, blue).set_line_width(rounded(pen.width));
        }
        &mut self.content
    }

    /// Text is filled too, so the colour of the last font is lost.
    fn take_paint(&mut self, colour: Colour) -> &mut Content {
        self.end_text();
        self.font = None;
        self.set_fill(colour)
    }

    fn set_fill(&mut self, colour: Colour) -> &mut Content {
        let [red, green, blue] = colour.fractions();
        self.content.set_fill_rgb(red, green, blue)
    }

    fn text(&mut self, start: Point, text: &str, font: Font) {
        let (x, y) = (rounded(start.0), rounded(start.1));
        let last = self.text_start.replace((x, y)).unwrap_or_else(|| {
            self.content.begin_text();
            (0.0, 0.0)
        });
        if self.font.replace(font) != Some(font) {
            self.set_fill(font.colour).set_font(fonts::name(font.weight), rounded(font.size));
        }
        self.content.next_line(rounded(x - last.0), rounded(y - last.1));
        let glyphs = fonts::encode(text);
        if text.chars().all(typeface::has) {
            self.content.show(Str(&glyphs));
        } else {
            // What the font lacks can still be searched for and copied.
            let mut span = self.content.begin_marked_content_with_properties(Name(b"Span"));
            span.properties().actual_text(TextStr(text));
            span.finish();
            self.content.show(Str(&glyphs)).end_marked_content();
        }
    }
}

/// PDF has no arcs, so a circle is four Bézier curves.
fn circle(content: &mut Content, (x, y): Point, radius: f32) -> &mut Content {
    const BULGE: f32 = 0.5523;
    let (mut dx, mut dy) = (radius, 0.0);
    content.move_to(x + dx, y);
    for _ in 0..4 {
        let (leaving, end) = ((x + dx - BULGE * dy, y + dy + BULGE * dx), (x - dy, y + dx));
        let arriving = (end.0 + BULGE * dx, end.1 + BULGE * dy);
        content.cubic_to(leaving.0, leaving.1, arriving.0, arriving.1, end.0, end.1);
        (dx, dy) = (-dy, dx);
    }
    content
}

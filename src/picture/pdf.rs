//! Scenes as the pages of a PDF file.

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::latin;
use super::scene::{Font, Pen, Point, Scene, Shape, rounded};

/// By weight: the name that pages use, and that of the font which every reader has built in.
const FONTS: [(Name, Name); 2] =
    [(Name(b"Plain"), Name(b"Helvetica")), (Name(b"Bold"), Name(b"Helvetica-Bold"))];

pub fn document(
    title: &str,
    (width, height): Point,
    scenes: impl Iterator<Item = Scene>,
) -> Vec<u8> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, tree, info, plain, bold] = std::array::from_fn(|_| next.bump());
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(title)).creator(TextStr("sudoku"));
    for (id, (_, font)) in [plain, bold].into_iter().zip(FONTS) {
        pdf.type1_font(id).base_font(font).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    let mut pages = Vec::new();
    for scene in scenes {
        let (id, contents) = (next.bump(), next.bump());
        let mut page = pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(contents);
        page.resources().fonts().pair(FONTS[0].0, plain).pair(FONTS[1].0, bold);
        page.finish();
        let mut content = Content::new();
        scene.0.iter().for_each(|shape| draw(shape, &mut content));
        pdf.stream(contents, &content.finish());
        pages.push(id);
    }
    pdf.pages(tree).count(pages.len() as i32).kids(pages);
    pdf.finish()
}

fn draw(shape: &Shape, content: &mut Content) {
    match *shape {
        Shape::Line { from, to, pen } => {
            take_pen(content, pen).move_to(rounded(from.0), rounded(from.1));
            content.line_to(rounded(to.0), rounded(to.1)).stroke();
        }
        Shape::Square { corner, side, pen } => {
            let [x, y, side] = [corner.0, corner.1, side].map(rounded);
            take_pen(content, pen).rect(x, y, side, side).stroke();
        }
        Shape::Circle { centre, radius, pen } => circle(take_pen(content, pen), centre, radius),
        Shape::Text { start, ref text, font } if text.is_ascii() => {
            show(content, start, text, font)
        }
        // What the font lacks can still be searched for and copied.
        Shape::Text { start, ref text, font } => {
            let mut span = content.begin_marked_content_with_properties(Name(b"Span"));
            span.properties().actual_text(TextStr(text));
            span.finish();
            show(content, start, text, font);
            content.end_marked_content();
        }
    }
}

fn take_pen(content: &mut Content, pen: Pen) -> &mut Content {
    let [red, green, blue] = pen.colour.fractions();
    content.set_stroke_rgb(red, green, blue).set_line_width(rounded(pen.width))
}

/// PDF has no arcs, so a circle is four Bézier curves.
fn circle(content: &mut Content, (x, y): Point, radius: f32) {
    const BULGE: f32 = 0.5523;
    let (mut dx, mut dy) = (radius, 0.0);
    content.move_to(x + dx, y);
    for _ in 0..4 {
        let (leaving, end) = ((x + dx - BULGE * dy, y + dy + BULGE * dx), (x - dy, y + dx));
        let arriving = (end.0 + BULGE * dx, end.1 + BULGE * dy);
        content.cubic_to(leaving.0, leaving.1, arriving.0, arriving.1, end.0, end.1);
        (dx, dy) = (-dy, dx);
    }
    content.close_and_stroke();
}

fn show(content: &mut Content, (x, y): Point, text: &str, font: Font) {
    let [red, green, blue] = font.colour.fractions();
    content.set_fill_rgb(red, green, blue).begin_text();
    content.set_font(FONTS[usize::from(font.bold)].0, rounded(font.size));
    content.next_line(rounded(x), rounded(y)).show(Str(&latin::encode(text))).end_text();
}

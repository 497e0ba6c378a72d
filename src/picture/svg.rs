//! A page as an SVG image, cropped to what is drawn.

use std::io::BufRead;

use quick_xml::events::Event;

use super::page::Page;
use super::scene::{Colour, Font, Pen, Point, Shape, coordinates, numbers, rounded};
use super::typeface::Weight;

/// Whether `source` is XML whose root is an image.
pub fn is_image(source: impl BufRead) -> bool {
    /// Enough for any prologue; without a bound, a file of puzzles would be read whole.
    const LOOKED_AT: u64 = 1 << 16;
    let (mut reader, mut buffer) =
        (quick_xml::Reader::from_reader(source.take(LOOKED_AT)), Vec::new());
    loop {
        match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(root) | Event::Empty(root)) => {
                return root.local_name().as_ref() == "svg";
            }
            Ok(Event::Text(text)) if text.trim_ascii().is_empty() => {}
            Ok(Event::Decl(_) | Event::DocType(_) | Event::Comment(_) | Event::PI(_)) => {}
            _ => return false,
        }
    }
}

pub fn image(page: &Page) -> String {
    let sheet = page.sheet();
    let (left, top) = (sheet.lower_left.0, sheet.upper_right.1);
    let [width, height] = <[f32; 2]>::from(sheet.size()).map(rounded);
    // In SVG, y runs down.
    let place = |(x, y): Point| (rounded(x - left), rounded(top - y));
    let elements: String = sheet.scene.0.iter().map(|shape| element(shape, place) + "\n").collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">
<rect width="{width}" height="{height}" fill="white"/>
{elements}</svg>
"#
    )
}

fn element(shape: &Shape, place: impl Fn(Point) -> Point) -> String {
    match *shape {
        Shape::Line { from, to, pen } => {
            let ((x1, y1), (x2, y2)) = (place(from), place(to));
            format!(r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" {}/>"#, stroke(pen))
        }
        Shape::Square { corner, side, pen } => {
            let ((x, y), side) = (place((corner.0, corner.1 + side)), rounded(side));
            let stroke = stroke(pen);
            format!(
                r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="none" {stroke}/>"#
            )
        }
        Shape::Circle { centre, radius, pen } => {
            let ((x, y), radius) = (place(centre), rounded(radius));
            format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="none" {}/>"#, stroke(pen))
        }
        Shape::Curve { points: [start, rest @ ..], pen, dash } => {
            let (start, rest) = (coordinates([place(start)]), coordinates(rest.map(place)));
            let dashes = dash.pattern().map(|it| format!(r#" stroke-dasharray="{}""#, numbers(it)));
            let (stroke, dashes) = (stroke(pen), dashes.unwrap_or_default());
            format!(r#"<path d="M {start} C {rest}" fill="none" {stroke}{dashes}/>"#)
        }
        Shape::Disc { centre, radius, colour } => {
            let ((x, y), radius) = (place(centre), rounded(radius));
            format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{}"/>"#, hex(colour))
        }
        Shape::Polygon { ref corners, colour } => {
            let points = coordinates(corners.iter().copied().map(place));
            format!(r#"<polygon points="{points}" fill="{}"/>"#, hex(colour))
        }
        Shape::Text { start, ref text, font } => {
            let (x, y) = place(start);
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            format!(r#"<text x="{x}" y="{y}" {}>{text}</text>"#, face(font))
        }
    }
}

fn stroke(Pen { width, colour }: Pen) -> String {
    format!(r#"stroke="{}" stroke-width="{}""#, hex(colour), rounded(width))
}

fn face(Font { size, weight, colour }: Font) -> String {
    let weight = if weight == Weight::Bold { r#" font-weight="bold""# } else { "" };
    format!(r#"font-size="{}"{weight} fill="{}""#, rounded(size), hex(colour))
}

fn hex(Colour([red, green, blue]): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

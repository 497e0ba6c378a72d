//! The shapes that every format can draw. Lengths are points, and y runs up the page.

use std::fmt;

use super::typeface::{self, Weight};

pub type Point = (f32, f32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const BLACK: Colour = Colour([0, 0, 0]);
    pub const GREY: Colour = Colour([102, 102, 102]);

    /// Red, green and blue, from 0 to 1.
    pub fn fractions(self) -> [f32; 3] {
        self.0.map(|part| f32::from(part) / 255.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub width: f32,
    pub colour: Colour,
}

/// Helvetica, or a typeface with its widths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    pub size: f32,
    pub weight: Weight,
    pub colour: Colour,
}

/// As a part of the font's size.
const DIGIT_HEIGHT: f32 = 0.71;

impl Font {
    pub fn width(self, text: &str) -> f32 {
        // An SVG viewer finds its own glyph for what the typeface lacks, often a square one.
        let width = |character| match typeface::has(character) {
            true => self.weight.typeface().width(character),
            false => 1000.0,
        };
        text.chars().map(width).sum::<f32>() / 1000.0 * self.size
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Line {
        from: Point,
        to: Point,
        pen: Pen,
    },
    /// `corner` is the lower left one.
    Square {
        corner: Point,
        side: f32,
        pen: Pen,
    },
    Circle {
        centre: Point,
        radius: f32,
        pen: Pen,
    },
    /// `start` is on the baseline. The text has no control characters.
    Text {
        start: Point,
        text: String,
        font: Font,
    },
}

/// Later shapes cover earlier ones.
#[derive(Clone, Debug, Default)]
pub struct Scene(pub Vec<Shape>);

impl Scene {
    pub fn texts(&self) -> impl Iterator<Item = (&str, Font)> {
        self.0.iter().filter_map(|shape| match shape {
            Shape::Text { text, font, .. } => Some((text.as_str(), *font)),
            _ => None,
        })
    }

    pub fn digits(&mut self, centre: Point, number: usize, font: Font) {
        let text = number.to_string();
        let start = (centre.0 - font.width(&text) / 2.0, centre.1 - font.size * DIGIT_HEIGHT / 2.0);
        self.0.push(Shape::Text { start, text, font });
    }

    /// Any text, made smaller if it would be wider than `room`, and cut if that is not enough.
    pub fn label(&mut self, start: Point, text: &str, mut font: Font, room: f32) {
        const SMALLEST: f32 = 6.0;
        const CUT: &str = "...";
        let is_unprintable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
        let mut text = text.replace(is_unprintable, " ").trim().to_owned();
        if text.is_empty() {
            return;
        }
        let fitting = font.size * room / font.width(&text);
        font.size = fitting.max(SMALLEST).min(font.size);
        if fitting < SMALLEST {
            let mut left = room - font.width(CUT);
            let fits = |character: &char| {
                left -= font.width(character.encode_utf8(&mut [0; 4]));
                left >= 0.0
            };
            text = text.chars().take_while(fits).chain(CUT.chars()).collect();
        }
        self.0.push(Shape::Text { start, text, font });
    }
}

/// A length in a file, where hundredths of a point are enough.
pub fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

/// Rounded numbers with spaces between them.
pub fn numbers<const N: usize>(numbers: [f32; N]) -> impl fmt::Display {
    fmt::from_fn(move |f| f.write_str(&numbers.map(|it| rounded(it).to_string()).join(" ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn label(text: &str) -> (String, Font) {
        let mut scene = Scene::default();
        scene.label(
            (0.0, 0.0),
            text,
            Font { size: 18.0, weight: Weight::Bold, colour: Colour::BLACK },
            100.0,
        );
        let Some(Shape::Text { text, font, .. }) = scene.0.pop() else { panic!("no text") };
        assert!(font.width(&text) < 100.01);
        (text, font)
    }

    #[test]
    fn a_label_shrinks_and_then_is_cut() {
        assert_eq!(label("a\tb\n").0, "a b");
        assert_eq!(label("short").1.size, 18.0);
        assert_eq!(label("a rather longer title").0, "a rather longer title");
        assert!(label(&"é".repeat(500)).0.ends_with("é..."));
    }
}

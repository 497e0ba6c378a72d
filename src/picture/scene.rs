//! The shapes that every format can draw. Lengths are points, and y runs up the page.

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dash {
    Solid,
    Dashed,
    Dotted,
}

impl Dash {
    /// The lengths of a stroke and of the gap after it.
    pub fn pattern(self) -> Option<[f32; 2]> {
        match self {
            Dash::Solid => None,
            Dash::Dashed => Some([3.5, 2.0]),
            Dash::Dotted => Some([1.0, 2.0]),
        }
    }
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
    /// A cubic Bézier curve: its start, two control points, and its end.
    Curve {
        points: [Point; 4],
        pen: Pen,
        dash: Dash,
    },
    /// A filled circle.
    Disc {
        centre: Point,
        radius: f32,
        colour: Colour,
    },
    /// It is filled.
    Polygon {
        corners: Vec<Point>,
        colour: Colour,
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

/// A scene with the frame round what is drawn, margins included.
pub struct Sheet {
    pub scene: Scene,
    pub lower_left: Point,
    pub upper_right: Point,
}

impl Sheet {
    pub fn size(&self) -> Point {
        (self.upper_right.0 - self.lower_left.0, self.upper_right.1 - self.lower_left.1)
    }
}

impl Scene {
    pub fn texts(&self) -> impl Iterator<Item = (&str, Font)> {
        self.0.iter().filter_map(|shape| match shape {
            Shape::Text { text, font, .. } => Some((text.as_str(), *font)),
            _ => None,
        })
    }

    pub fn centred(&mut self, centre: Point, text: impl ToString, font: Font) {
        let text = text.to_string();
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

    /// Wraps each line of `text` to `room`, and an indented one with a deeper indent. What would stand
    /// below `floor` is cut. Gives the baseline that a further line would have.
    pub fn paragraphs(
        &mut self,
        start: Point,
        text: &str,
        font: Font,
        room: f32,
        floor: f32,
    ) -> f32 {
        let mut lines: Vec<(f32, String)> = Vec::new();
        for paragraph in text.lines() {
            let indent = font.size / 2.0 * (paragraph.len() - paragraph.trim_start().len()) as f32;
            let first = lines.len();
            for word in paragraph.split_whitespace() {
                match lines[first..].last_mut() {
                    Some((indent, line))
                        if font.width(&format!("{line} {word}")) <= room - *indent =>
                    {
                        line.extend([" ", word]);
                    }
                    Some(_) if indent > 0.0 => lines.push((indent + font.size, word.into())),
                    _ => lines.push((indent, word.into())),
                }
            }
        }
        let leading = 1.3 * font.size;
        let most = ((start.1 - floor) / leading) as usize + 1;
        if lines.len() > most {
            lines.splice(
                most - 1..,
                [(0.0, format!("... and {} more lines", lines.len() - most + 1))],
            );
        }
        lines.iter().fold(start.1, |y, (indent, line)| {
            self.label((start.0 + indent, y), line, font, room - indent);
            y - leading
        })
    }
}

/// A length in a file, where hundredths of a point are enough.
pub fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

/// Rounded numbers with spaces between them.
pub fn numbers(numbers: impl IntoIterator<Item = f32>) -> String {
    numbers.into_iter().map(|it| rounded(it).to_string()).collect::<Vec<_>>().join(" ")
}

/// The same for the coordinates of points.
pub fn coordinates(points: impl IntoIterator<Item = Point>) -> String {
    numbers(points.into_iter().flat_map(<[f32; 2]>::from))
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

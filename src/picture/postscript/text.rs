//! Text in PostScript: in the printer's own Helvetica where that will do, or else in our typeface.

use std::collections::BTreeSet;

use ttf_parser::OutlineBuilder;

use crate::picture::scene::{Font, Point, numbers};
use crate::picture::typeface::{self, Typeface, Weight};

pub fn command((x, y): Point, text: &str, Font { size, weight, colour }: Font) -> String {
    let (start, size, colour) = (numbers([x, y]), numbers([size]), numbers(colour.fractions()));
    if let Some(string) = text.chars().map(in_latin_1).collect::<Option<String>>() {
        let face = match weight {
            Weight::Regular => "Plain",
            Weight::Bold => "Bold",
        };
        return format!("({string}) {start} /{face} {size} {colour} text\n");
    }
    let font = definition(weight.typeface(), text);
    let glyphs: String = text.chars().map(|it| format!("{} glyphshow\n", glyph_name(it))).collect();
    format!("{font}{size} scalefont setfont {colour} setrgbcolor {start} moveto\n{glyphs}")
}

/// A character as part of a string. Typographic quotes and dashes become plain ones.
fn in_latin_1(character: char) -> Option<String> {
    Some(match character {
        '‘' | '’' => "'".into(),
        '“' | '”' => "\"".into(),
        '–' | '—' => "-".into(),
        '(' | ')' | '\\' => format!("\\{character}"),
        ' '..='~' => character.into(),
        _ => format!("\\{:03o}", u8::try_from(character).ok()?),
    })
}

fn glyph_name(character: char) -> String {
    format!("/uni{:04X}", u32::from(typeface::drawn_for(character)))
}

/// Leaves a font with the glyphs of `text` on the stack. Each page has its own, so that pages can
/// be taken out of the document.
fn definition(typeface: &Typeface, text: &str) -> String {
    let procedure = |character: char| {
        let mut outline = Outline::default();
        let bounds = typeface.face.outline_glyph(typeface.glyph(character), &mut outline);
        let bounds = bounds.map_or([0; 4], |it| [it.x_min, it.y_min, it.x_max, it.y_max]);
        let bounds = numbers(bounds.map(f32::from));
        let (name, advance) = (glyph_name(character), typeface.advance(character));
        format!("{name} {{ {advance} 0 {bounds} setcachedevice\n{}fill }}\n", outline.path)
    };
    let characters: BTreeSet<char> = text.chars().map(typeface::drawn_for).collect();
    let procedures: String = characters.into_iter().map(procedure).collect();
    let unit = 1.0 / f32::from(typeface.face.units_per_em());
    format!(
        "/Label << /FontType 3 /FontMatrix [{unit} 0 0 {unit} 0 0] /FontBBox [0 0 0 0]
/Encoding StandardEncoding /BuildGlyph {{ exch /Glyphs get exch get exec }}
/Glyphs << /.notdef {{ 0 0 setcharwidth }}
{procedures}>> >> definefont "
    )
}

/// The path of a glyph.
#[derive(Default)]
struct Outline {
    path: String,
    end: Point,
}

impl Outline {
    fn extend(&mut self, controls: &str, x: f32, y: f32, operator: &str) {
        self.path += &format!("{controls}{} {operator}\n", numbers([x, y]));
        self.end = (x, y);
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.extend("", x, y, "moveto");
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.extend("", x, y, "lineto");
    }

    /// PostScript has only cubic curves.
    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let towards = |end: f32, control: f32| (end + 2.0 * control) / 3.0;
        let (x0, y0) = self.end;
        self.curve_to(towards(x0, x1), towards(y0, y1), towards(x, x1), towards(y, y1), x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.extend(&format!("{} ", numbers([x1, y1, x2, y2])), x, y, "curveto");
    }

    fn close(&mut self) {
        self.path += "closepath\n";
    }
}

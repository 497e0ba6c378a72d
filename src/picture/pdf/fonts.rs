//! Embeds the glyphs that a PDF uses. In the file, a glyph is named by the code of its character.

use std::collections::BTreeSet;
use std::io::{self, Write};

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::objects::{Objects, deflated};
use crate::picture::typeface::{self, Typeface, Weight};

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// What the pages call a font.
pub fn name(weight: Weight) -> Name<'static> {
    Name(weight.typeface().name.as_bytes())
}

/// The string that shows `text`.
pub fn encode(text: &str) -> Vec<u8> {
    text.chars().flat_map(|character| code(character).to_be_bytes()).collect()
}

fn code(character: char) -> u16 {
    typeface::drawn_for(character) as u16
}

/// The characters that are drawn, by weight.
#[derive(Default)]
pub struct Fonts([BTreeSet<char>; 2]);

impl Fonts {
    pub fn note(&mut self, text: &str, weight: Weight) {
        self.0[weight as usize].extend(text.chars().map(typeface::drawn_for));
    }

    /// Writes the fonts that are used, and gives each with its name.
    pub fn embed(
        &self,
        objects: &mut Objects<impl Write>,
    ) -> io::Result<Vec<(Name<'static>, Ref)>> {
        let used = Weight::ALL.into_iter().zip(&self.0).filter(|(_, used)| !used.is_empty());
        used.map(|(weight, used)| Ok((name(weight), embed(weight.typeface(), used, objects)?)))
            .collect()
    }
}

fn embed(
    typeface: &Typeface,
    used: &BTreeSet<char>,
    objects: &mut Objects<impl Write>,
) -> io::Result<Ref> {
    let mut subset = GlyphRemapper::new();
    let mut glyphs = vec![[0; 2]; used.last().map_or(0, |&last| usize::from(code(last)) + 1)];
    let mut characters = UnicodeCmap::new(Name(b"Characters"), IDENTITY);
    for &character in used {
        let glyph = subset.remap(typeface.glyph(character).0);
        glyphs[usize::from(code(character))] = glyph.to_be_bytes();
        characters.pair(code(character), character);
    }
    let file = subsetter::subset(typeface.file, 0, &subset).map_err(io::Error::other)?;
    let name = format!("{}+{}", subset_tag(&file), typeface.name);
    let name = Name(name.as_bytes());
    let descriptor = describe(typeface, name, &file, objects)?;

    let (glyphs, characters) = (deflated(glyphs.as_flattened())?, characters.finish());
    let glyphs =
        objects.add(|chunk, id| _ = chunk.stream(id, &glyphs).filter(Filter::FlateDecode))?;
    let characters = objects.add(|chunk, id| _ = chunk.stream(id, &characters))?;
    let descendant = objects.add(|chunk, id| {
        let mut font = chunk.cid_font(id);
        font.subtype(CidFontType::Type2).base_font(name).system_info(IDENTITY);
        font.font_descriptor(descriptor).cid_to_gid_map_stream(glyphs);
        let mut widths = font.widths();
        for &character in used {
            widths.consecutive(code(character), [typeface.width(character)]);
        }
    })?;
    objects.add(|chunk, id| {
        let mut font = chunk.type0_font(id);
        font.base_font(name).encoding_predefined(Name(b"Identity-H"));
        font.descendant_font(descendant).to_unicode(characters);
    })
}

/// Writes the font's file, and the descriptor that leads to it.
fn describe(
    typeface: &Typeface,
    name: Name,
    file: &[u8],
    objects: &mut Objects<impl Write>,
) -> io::Result<Ref> {
    /// Required, but of use only to a reader that must do without the file.
    const STEM_WIDTH: f32 = 90.0;
    let (packed, length) = (deflated(file)?, file.len() as i32);
    let file = objects.add(|chunk, id| {
        chunk.stream(id, &packed).filter(Filter::FlateDecode).pair(Name(b"Length1"), length);
    })?;
    let (face, scaled) = (&typeface.face, |length: i16| typeface.thousandths(length));
    let ttf_parser::Rect { x_min, y_min, x_max, y_max } = face.global_bounding_box();
    objects.add(|chunk, id| {
        let mut descriptor = chunk.font_descriptor(id);
        descriptor.name(name).flags(FontFlags::SYMBOLIC).font_file2(file);
        descriptor.bbox(Rect::new(scaled(x_min), scaled(y_min), scaled(x_max), scaled(y_max)));
        descriptor.ascent(scaled(face.ascender())).descent(scaled(face.descender()));
        descriptor.cap_height(scaled(face.capital_height().unwrap_or(face.ascender())));
        descriptor.italic_angle(0.0).stem_v(STEM_WIDTH);
    })
}

/// Six capitals that tell this subset from others, as when two books are joined.
fn subset_tag(file: &[u8]) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(file);
    (0..6).map(|place| char::from(b'A' + (crc.sum() / 26_u32.pow(place) % 26) as u8)).collect()
}

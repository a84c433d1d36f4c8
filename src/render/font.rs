//! The embedded font, and a board's text in it: one size, rasterised when first used.

use std::sync::OnceLock;

use resvg::tiny_skia::{Path, PathBuilder, Transform};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};

use super::frame::{AlphaMask, Frame, Ramp};

const SIZE: f32 = 24.0;
const BASELINE: f32 = 24.0;

/// The height of a line. Capitals and digits sit in the middle of it.
pub(super) const LINE: usize = 31;

struct Glyph {
    mask: AlphaMask,
    advance: usize,
}

/// Draws `text` with its top left corner at (`x`, `y`).
pub(super) fn write(frame: &mut Frame, text: &str, ramp: Ramp, mut x: usize, y: usize) {
    for glyph in text.chars().map(glyph) {
        frame.draw_mask(&glyph.mask, ramp, x, y);
        x += glyph.advance;
    }
}

pub(super) fn width(text: &str) -> usize {
    text.chars().map(|letter| glyph(letter).advance).sum()
}

/// As much of the start of `text` as fits in `room` pixels.
pub(super) fn fit(text: &str, room: usize) -> &str {
    let mut used = 0;
    let overflow = text.find(|letter| {
        used += glyph(letter).advance;
        used > room
    });
    &text[..overflow.unwrap_or(text.len())]
}

/// Latin-1 is all that a board needs; any other letter is drawn as a question mark.
fn glyph(letter: char) -> &'static Glyph {
    static GLYPHS: [OnceLock<Glyph>; 256] = [const { OnceLock::new() }; 256];
    let code = u8::try_from(letter).unwrap_or(b'?');
    GLYPHS[usize::from(code)].get_or_init(|| rasterize(char::from(code)))
}

fn rasterize(letter: char) -> Glyph {
    let shape = GlyphOutline::of(letter, &embedded(), SIZE).unwrap_or_default();
    let advance = shape.advance.round() as usize;
    let upright = Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, BASELINE);
    let path = shape.outline.and_then(|path| path.transform(upright));
    Glyph {
        mask: AlphaMask::new(path, advance + 1, LINE),
        advance,
    }
}

pub(super) fn embedded() -> FontRef<'static> {
    FontRef::new(ttf_noto_sans::BOLD).expect("the embedded font is sound")
}

/// A letter as the font draws it, with the y axis pointing up from the baseline.
#[derive(Default)]
pub(super) struct GlyphOutline {
    pub outline: Option<Path>,
    pub advance: f32,
}

impl GlyphOutline {
    pub fn of(letter: char, font: &FontRef, size: f32) -> Option<GlyphOutline> {
        let id = font.charmap().map(letter)?;
        let (size, location) = (Size::new(size), LocationRef::default());
        let mut builder = OutlineBuilder(PathBuilder::new());
        let outline = font.outline_glyphs().get(id)?;
        outline.draw((size, location), &mut builder).ok()?;
        Some(GlyphOutline {
            outline: builder.0.finish(),
            advance: font.glyph_metrics(size, location).advance_width(id)?,
        })
    }
}

struct OutlineBuilder(PathBuilder);

impl OutlinePen for OutlineBuilder {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

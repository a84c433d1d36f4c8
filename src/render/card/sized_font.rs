//! A line of text at any size: its width, its shortening and its outline.

use std::collections::HashMap;

use resvg::tiny_skia::{Path, PathBuilder, Transform};
use skrifa::{FontRef, MetadataProvider};

use super::transliterate::transliterate;
use crate::render::font::{self, GlyphOutline};

/// The height of a capital or a digit, in ems.
const CAPITAL: f32 = 0.714;

/// The font at one size, with the glyphs that it has been asked for.
pub(super) struct Font {
    font: FontRef<'static>,
    size: f32,
    glyphs: HashMap<char, GlyphOutline>,
}

impl Font {
    pub fn new(size: f32) -> Font {
        Font {
            font: font::embedded(),
            size,
            glyphs: HashMap::new(),
        }
    }

    pub fn width(&mut self, text: &str) -> f32 {
        self.advance(&self.transliterate(text))
    }

    /// What is drawn for `text` in `room` pixels.
    pub fn fit(&mut self, text: &str, room: f32) -> String {
        let mut text = self.transliterate(text);
        if self.advance(&text) > room {
            let mut left = room - self.advance("…");
            let overflow = text.find(|letter| {
                left -= self.glyph(letter).advance;
                left < 0.0
            });
            text = format!("{}…", text[..overflow.unwrap_or(0)].trim_end());
        }
        text
    }

    /// The outline of text that was fitted, from `x`, with its capitals centred on `middle`.
    pub fn outline(&mut self, fitted: &str, mut x: f32, middle: f32) -> Option<Path> {
        let baseline = (middle + self.size * CAPITAL / 2.0).round();
        let mut line = PathBuilder::new();
        for letter in fitted.chars() {
            let GlyphOutline { outline, advance } = self.glyph(letter);
            // A font's y axis points up.
            let upright = Transform::from_row(1.0, 0.0, 0.0, -1.0, x, baseline);
            if let Some(path) = outline.clone().and_then(|path| path.transform(upright)) {
                line.push_path(&path);
            }
            x += advance;
        }
        line.finish()
    }

    pub fn advance(&mut self, fitted: &str) -> f32 {
        let advances = fitted.chars().map(|letter| self.glyph(letter).advance);
        advances.sum()
    }

    fn transliterate(&self, text: &str) -> String {
        let charmap = self.font.charmap();
        transliterate(text, |letter| charmap.map(letter).is_some())
    }

    fn glyph(&mut self, letter: char) -> &GlyphOutline {
        let Font { font, size, glyphs } = self;
        (glyphs.entry(letter))
            .or_insert_with(|| GlyphOutline::of(letter, font, *size).unwrap_or_default())
    }
}

//! A line of text in any script: ordered, shaped, and shortened to fit.
//!
//! The embedded font draws all that it has. Installed fonts are looked at only when it lacks a
//! letter.

mod clean;
mod faces;
#[cfg(test)]
mod tests;

use std::ops::Range;

use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use resvg::tiny_skia::{Path, PathBuilder, Transform};
use unicode_bidi::ParagraphBidiInfo;
use unicode_segmentation::UnicodeSegmentation;

use self::faces::{EMBEDDED, Face, INSTALLED, Installed};

/// The height of a capital or a digit, in ems.
const CAPITAL: f32 = 0.714;

/// What stands for a letter that no font has.
const MISSING: char = '□';

/// A stretch of text in one font.
type Run = (Range<usize>, &'static Face);

/// Text with a font for each of its letters.
pub(super) struct Phrase {
    text: String,
    runs: Vec<Run>,
    /// Whether all of it can be drawn, and there is something to draw.
    is_legible: bool,
}

/// Glyphs from left to right. Lengths are in ems, with the y axis pointing up from the baseline.
#[derive(Default)]
pub(super) struct Shaped {
    glyphs: Vec<Glyph>,
    width: f32,
}

struct Glyph {
    face: &'static Face,
    id: u32,
    x: f32,
    y: f32,
}

/// What to call someone in a picture: their name if it can be drawn, or else their handle.
pub(super) fn legible_name(name: &str, handle: Option<&str>) -> Option<String> {
    legible_name_in(&INSTALLED, name, handle)
}

fn legible_name_in(fonts: &Installed, name: &str, handle: Option<&str>) -> Option<String> {
    let choices = [Some(name.to_owned()), handle.map(|it| format!("@{it}"))];
    (choices.into_iter().flatten()).find(|choice| Phrase::with(fonts, choice).is_legible)
}

impl Phrase {
    pub fn new(text: &str) -> Phrase {
        Phrase::with(&INSTALLED, text)
    }

    fn with(fonts: &Installed, original: &str) -> Phrase {
        let letters = clean::letters(original);
        let mut phrase = Phrase {
            text: String::new(),
            runs: Vec::new(),
            is_legible: !letters.is_empty(),
        };
        for &(letter, script) in &letters {
            // One font draws all of a script, so that its letters join and match.
            let face = script.map_or(Some(&*EMBEDDED), |_| {
                let same = letters.iter().filter(|other| other.1 == script);
                fonts.covering(same.map(|other| other.0))
            });
            match face {
                Some(face) => phrase.push(letter, face),
                None if letter.is_alphanumeric() => phrase.push(MISSING, &EMBEDDED),
                None => {}
            }
            phrase.is_legible &= face.is_some();
        }
        if phrase.text.is_empty() && !original.trim().is_empty() {
            phrase.push(MISSING, &EMBEDDED);
        }
        phrase
    }

    fn push(&mut self, letter: char, face: &'static Face) {
        let start = self.text.len();
        self.text.push(letter);
        match self.runs.last_mut() {
            Some((range, last)) if std::ptr::eq(*last, face) => range.end = self.text.len(),
            _ => self.runs.push((start..self.text.len(), face)),
        }
    }

    /// All of it, or as many whole characters as fit in `room` ems with an ellipsis.
    pub fn fit(&self, room: f32) -> Shaped {
        let whole = self.shape();
        if whole.width <= room {
            return whole;
        }
        let ends = Vec::from_iter(self.text.grapheme_indices(true).map(|(at, _)| at));
        let fitting = ends.partition_point(|&end| self.cut(end).shape().width <= room);
        let end = ends[..fitting].last();
        end.map_or_else(Shaped::default, |&end| self.cut(end).shape())
    }

    fn cut(&self, end: usize) -> Phrase {
        let text = self.text[..end].trim_end();
        let runs = (self.runs.iter().filter(|run| run.0.start < text.len()))
            .map(|(range, face)| (range.start..range.end.min(text.len()), *face));
        let mut start = Phrase {
            text: text.to_owned(),
            runs: runs.collect(),
            is_legible: self.is_legible,
        };
        start.push('…', &EMBEDDED);
        start
    }

    pub fn shape(&self) -> Shaped {
        let mut shaped = Shaped::default();
        if self.text.is_empty() {
            return shaped;
        }
        let bidi = ParagraphBidiInfo::new(&self.text, None);
        let (levels, stretches) = bidi.visual_runs(0..self.text.len());
        for stretch in stretches {
            let is_rtl = levels[stretch.start].is_rtl();
            let within = |(run, face): &Run| {
                let part = run.start.max(stretch.start)..run.end.min(stretch.end);
                (!part.is_empty()).then_some((part, *face))
            };
            let mut runs = Vec::from_iter(self.runs.iter().filter_map(within));
            if is_rtl {
                runs.reverse();
            }
            for (range, face) in runs {
                shaped.append(&self.text[range], face, is_rtl);
            }
        }
        shaped
    }
}

impl Shaped {
    fn append(&mut self, text: &str, face: &'static Face, is_rtl: bool) {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(match is_rtl {
            true => Direction::RightToLeft,
            false => Direction::LeftToRight,
        });
        buffer.guess_segment_properties();
        let font = ShaperFont::new(&face.shaper);
        if harfrust::shape(&font, &mut buffer, ShapeOptions::new()).is_err() {
            return;
        }
        let ems = |units: i32| units as f32 / f32::from(face.shaper.units_per_em().max(1));
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            self.glyphs.push(Glyph {
                face,
                id: info.glyph_id,
                x: self.width + ems(position.x_offset),
                y: ems(position.y_offset),
            });
            self.width += ems(position.x_advance);
        }
    }

    /// In pixels, with letters of `size`.
    pub fn width(&self, size: f32) -> f32 {
        self.width * size
    }

    /// The outline from `left`, with its capitals centred on the height `middle`.
    pub fn outline(&self, size: f32, left: f32, middle: f32) -> Option<Path> {
        let baseline = (middle + size * CAPITAL / 2.0).round();
        let mut line = PathBuilder::new();
        for glyph in &self.glyphs {
            // Stems that start on whole pixels are sharper, and compress better. Letters that
            // join must stay where the font put them.
            let x = match left + glyph.x * size {
                x if std::ptr::eq(glyph.face, &*EMBEDDED) => x.round(),
                x => x,
            };
            let upright = Transform::from_row(1.0, 0.0, 0.0, -1.0, x, baseline - glyph.y * size);
            let outline = glyph.face.outline(glyph.id, size);
            if let Some(path) = outline.and_then(|path| path.transform(upright)) {
                line.push_path(&path);
            }
        }
        line.finish()
    }
}

//! A board's text, rasterised when first used. Clocks, ratings and moves change on every board, so
//! they are kept letter by letter. Names and headlines are kept a whole line at a time.

use std::sync::{Arc, OnceLock};

use super::cache::Cache;
use super::frame::{AlphaMask, Frame, Ramp};
use super::layout::BAR;
use super::typeset::Phrase;

const SIZE: f32 = 24.0;
/// The sizes that words try before they are shortened.
const WORD_SIZES: [f32; 3] = [26.0, 23.0, 20.0];

/// The height of a line that [`write()`] draws. Capitals and digits sit in the middle of it.
pub(super) const LINE: usize = 31;

pub(super) struct Lettering {
    pub mask: AlphaMask,
    pub width: usize,
}

/// Draws `text` letter by letter, with its top left corner at (`x`, `y`).
pub(super) fn write(frame: &mut Frame, text: &str, ramp: Ramp, mut x: usize, y: usize) {
    for glyph in text.chars().map(glyph) {
        frame.draw_mask(&glyph.mask, ramp, x, y);
        x += glyph.width;
    }
}

pub(super) fn width(text: &str) -> usize {
    text.chars().map(|letter| glyph(letter).width).sum()
}

/// As much of the start of `text` as fits in `room` pixels.
pub(super) fn fit(text: &str, room: usize) -> &str {
    let mut used = 0;
    let overflow = text.find(|letter| {
        used += glyph(letter).width;
        used > room
    });
    &text[..overflow.unwrap_or(text.len())]
}

/// The last of the Cyrillic capitals and small letters, past which no notation goes.
pub(super) const LAST_LETTER: char = 'я';

/// A letter past [`LAST_LETTER`] is drawn as a question mark.
fn glyph(letter: char) -> &'static Lettering {
    const COUNT: usize = LAST_LETTER as usize + 1;
    static GLYPHS: [OnceLock<Lettering>; COUNT] = [const { OnceLock::new() }; COUNT];
    let letter = if letter <= LAST_LETTER { letter } else { '?' };
    GLYPHS[letter as usize].get_or_init(|| {
        let shaped = Phrase::new(&letter.to_string()).shape();
        // A space alone is trimmed to nothing.
        let width = shaped.width(SIZE).max(SIZE / 4.0).round() as usize;
        let outline = shaped.outline(SIZE, 0.0, LINE as f32 / 2.0);
        Lettering {
            mask: AlphaMask::new(outline, width + 1, LINE),
            width,
        }
    })
}

/// Text in any script, as high as a bar and no wider than `room`.
pub(super) fn words(text: &str, room: usize) -> Arc<Lettering> {
    // Most fit whole, and then need only one entry however their room varies.
    let whole = fitted(text, usize::MAX);
    match whole.width <= room {
        true => whole,
        false => fitted(text, room),
    }
}

fn fitted(text: &str, room: usize) -> Arc<Lettering> {
    static LINES: Cache<(String, usize), Arc<Lettering>> = Cache::new();
    let room = room.min(super::layout::WIDTH) as f32;
    LINES.get((text.to_owned(), room as usize), |_| {
        let phrase = Phrase::new(text);
        let whole = phrase.shape();
        let [.., smallest] = WORD_SIZES;
        let size = WORD_SIZES
            .into_iter()
            .find(|&size| whole.width(size) <= room);
        let (shaped, size) = match size {
            Some(size) => (whole, size),
            None => (phrase.fit(room / smallest), smallest),
        };
        let width = shaped.width(size).ceil().min(room) as usize;
        let outline = shaped.outline(size, 0.0, BAR as f32 / 2.0 - 1.0);
        Arc::new(Lettering {
            mask: AlphaMask::new(outline, width + 2, BAR),
            width,
        })
    })
}

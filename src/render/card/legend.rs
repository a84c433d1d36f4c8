//! The lines under a card that say what its colours and signs mean.

use serde::{Deserialize, Serialize};

use super::Align;
use super::canvas::{Canvas, CardColors, MARGIN};
use super::sized_font::Font;
use crate::render::palette::Rgb;
use crate::render::theme::rgb;

const SIZE: f32 = 21.0;
const LINE: f32 = 34.0;
/// Between the card's body and the first line.
const ABOVE: f32 = 12.0;
const SIGN_PADDING: f32 = 7.0;
const BETWEEN: f32 = 22.0;

/// A sign as it appears on the card, and what it means.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Key {
    pub sign: String,
    pub meaning: String,
    pub tint: Option<Tint>,
}

/// The colour of a cell that holds a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Tint {
    Win,
    Draw,
    Loss,
    /// Where a player meets themselves.
    Blank,
}

impl Tint {
    pub(super) fn rgb(self) -> Rgb {
        rgb(match self {
            Tint::Win => 0x8fce86,
            Tint::Draw => 0xd3d6da,
            Tint::Loss => 0xf0a097,
            Tint::Blank => 0xb68b64,
        })
    }
}

impl Key {
    pub fn new(sign: &str, meaning: &str, tint: Option<Tint>) -> Key {
        Key {
            sign: sign.into(),
            meaning: meaning.into(),
            tint,
        }
    }

    /// For a card with a rating such as "1662?".
    pub fn provisional() -> Key {
        Key::new("?", "provisional: too few recent games to be sure", None)
    }
}

/// Keys that have been arranged in lines.
pub(super) struct Legend<'a> {
    font: Font,
    /// Each with its line, its left edge and the width of its sign.
    keys: Vec<(&'a Key, usize, f32, f32)>,
    width: f32,
}

impl<'a> Legend<'a> {
    pub fn new(keys: &'a [Key], width: f32) -> Self {
        let mut font = Font::new(SIZE);
        let (mut line, mut x) = (0, 0.0);
        let place = |key: &'a Key| {
            let sign = (font.width(&key.sign) + 2.0 * SIGN_PADDING).max(LINE - 6.0);
            let whole = sign + SIGN_PADDING + font.width(&key.meaning);
            if x > 0.0 && x + whole > width {
                (line, x) = (line + 1, 0.0);
            }
            let left = x;
            x += whole + BETWEEN;
            (key, line, left, sign)
        };
        let keys = keys.iter().map(place).collect();
        Legend { font, keys, width }
    }

    /// What it adds to the card, whose lower margin it shares.
    pub fn height(&self) -> f32 {
        (self.keys.last()).map_or(0.0, |&(_, line, ..)| (line + 1) as f32 * LINE)
    }

    /// Draws it under a body that ends at `top`.
    pub fn draw(mut self, canvas: &mut Canvas, top: f32) {
        let (colors, font) = (CardColors::new(), &mut self.font);
        for (key, line, left, sign) in self.keys {
            let (x, y) = (MARGIN + left, top + ABOVE + (line as f32 + 0.5) * LINE);
            let background = key.tint.map_or(colors.background, Tint::rgb);
            let half = LINE / 2.0 - 3.0;
            canvas.rect(x..x + sign, y - half..y + half, background);
            canvas.write(font, &key.sign, x..x + sign, y, Align::Center, colors.text);
            let room = x + sign + SIGN_PADDING..MARGIN + self.width;
            canvas.write(font, &key.meaning, room, y, Align::Left, colors.muted_label);
        }
    }
}

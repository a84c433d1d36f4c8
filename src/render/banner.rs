//! The band along the top of a board: what it is, how it stands, and the last move.

use super::border::{GAP, badge};
use super::font::{self, LINE};
use super::frame::{AlphaMask, Frame, Ramp};
use super::layout::{BAND, BAR, BOARD, CAPTURED, MARGIN, WIDTH};
use super::pieces::PieceSet;
use super::ramps::Ramps;
use super::{Kind, Scene};
use crate::chess::{Color, Role};

const TOP: usize = (BAND - BAR) / 2;
const MAX_LABEL_WIDTH: usize = 220;
const MAX_MOVE_WIDTH: usize = 280;
/// A figurine's drawing has a margin, which the letters beside it may take.
const FIGURINE_MARGIN: usize = 3;

pub(super) fn draw(frame: &mut Frame, scene: &Scene, ramps: &Ramps, pieces: &PieceSet) {
    let banner = &scene.banner;
    let ramp = match banner.kind {
        Kind::Result => ramps.on_result,
        _ => ramps.on_band,
    };
    frame.fill(0..WIDTH, 0..BAND, ramp.background());

    let mut left = MARGIN;
    if !banner.label.is_empty() {
        let label = font::words(&banner.label, MAX_LABEL_WIDTH);
        if banner.kind == Kind::Game {
            frame.draw_mask(&label.mask, ramp.muted(), left, TOP);
            left += label.width + 2 * GAP;
        } else {
            badge(frame, left, TOP, label.width + 2 * GAP, ramp);
            frame.draw_mask(&label.mask, ramp.reversed(), left + GAP, TOP);
            left += label.width + 3 * GAP;
        }
    }
    let right = match &scene.written_move {
        Some(written) => last_move(frame, written, ramp, pieces) - 2 * GAP,
        None => MARGIN + BOARD,
    };
    let headline = font::words(scene.headline(), right.saturating_sub(left));
    frame.draw_mask(&headline.mask, ramp, left, TOP);
}

/// Writes the move against the right edge, and gives where it starts. No font is sure to have
/// figurines, so the board's own pieces are drawn for them.
fn last_move(frame: &mut Frame, written: &str, ramp: Ramp, pieces: &PieceSet) -> usize {
    let mut x = MARGIN + BOARD;
    for letter in font::fit(written, MAX_MOVE_WIDTH).chars().rev() {
        if let Some(role) = Role::from_figurine(letter) {
            let mask = AlphaMask::of_brightness(pieces.as_captured(role.of(Color::White)));
            x = x.saturating_sub(CAPTURED - 2 * FIGURINE_MARGIN).max(MARGIN);
            frame.draw_mask(&mask, ramp, x - FIGURINE_MARGIN, (BAND - CAPTURED) / 2 - 3);
        } else {
            let letter = &letter.to_string();
            x = x.saturating_sub(font::width(letter)).max(MARGIN);
            font::write(frame, letter, ramp, x, (BAND - LINE) / 2);
        }
    }
    x
}

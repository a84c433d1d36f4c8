//! Where everything sits in the picture, in pixels from its top left corner.

use crate::chess::{Color, File, Rank, Square};

pub(super) const SQUARE: usize = 80;
pub(super) const BOARD: usize = 8 * SQUARE;
/// The border beside and below the board, which holds the coordinates.
pub(super) const MARGIN: usize = 28;

/// The height of the band along the top.
pub(super) const BAND: usize = 48;

/// The height of a player's bar, and the space above and below it.
pub(super) const BAR: usize = 36;
const BAR_GAP: usize = 8;
/// The side of a captured piece.
pub(super) const CAPTURED: usize = 34;

pub(super) const FAR_BAR_TOP: usize = BAND + BAR_GAP;
pub(super) const BOARD_TOP: usize = FAR_BAR_TOP + BAR + BAR_GAP;
pub(super) const NEAR_BAR_TOP: usize = BOARD_TOP + BOARD + MARGIN + BAR_GAP / 2;

pub(super) const WIDTH: usize = MARGIN + BOARD + MARGIN;
pub(super) const HEIGHT: usize = NEAR_BAR_TOP + BAR + BAR_GAP;

/// The files from `viewer`'s left to right.
pub(super) fn files(viewer: Color) -> [File; 8] {
    std::array::from_fn(|column| File::ALL[viewer.pick(column, 7 - column)])
}

/// The ranks from the farthest from `viewer` to the nearest.
pub(super) fn ranks(viewer: Color) -> [Rank; 8] {
    std::array::from_fn(|row| Rank::ALL[viewer.pick(7 - row, row)])
}

/// The top left corner of a square.
pub(super) fn corner(square: Square, viewer: Color) -> (usize, usize) {
    let (file, rank) = (square.file() as usize, square.rank() as usize);
    let (column, row) = viewer.pick((file, 7 - rank), (7 - file, rank));
    (MARGIN + column * SQUARE, BOARD_TOP + row * SQUARE)
}

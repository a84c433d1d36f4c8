//! Distances and regions of the board.

use crate::chess::{Bitboard, Color, Square};

/// Ranks from `color`'s back rank: 0 to 7.
pub fn advance(square: Square, color: Color) -> i32 {
    square.rank().relative_to(color) as i32
}

/// Files from the nearer edge: 0 to 3.
pub fn inward(square: Square) -> i32 {
    let file = square.file() as i32;
    file.min(7 - file)
}

/// From 0 in a corner to 6 in the centre.
pub fn centrality(square: Square) -> i32 {
    let rank = square.rank() as i32;
    inward(square) + rank.min(7 - rank)
}

/// The files, and the ranks, from one square to the other.
pub fn gaps(a: Square, b: Square) -> (i32, i32) {
    let files = a.file() as i32 - b.file() as i32;
    let ranks = a.rank() as i32 - b.rank() as i32;
    (files.abs(), ranks.abs())
}

/// In king's moves.
pub fn distance(a: Square, b: Square) -> i32 {
    let (files, ranks) = gaps(a, b);
    files.max(ranks)
}

/// These squares, one rank further from `color`'s side.
pub fn pushed(squares: Bitboard, color: Color) -> Bitboard {
    squares.shifted(8 * color.forward())
}

/// Every square in front of one of these, seen from `color`'s side.
pub fn ahead(squares: Bitboard, color: Color) -> Bitboard {
    let step = 8 * color.forward();
    let mut filled = squares.shifted(step);
    filled |= filled.shifted(step);
    filled |= filled.shifted(2 * step);
    filled | filled.shifted(4 * step)
}

/// The squares that these pawns attack.
pub fn guarded(pawns: Bitboard, color: Color) -> Bitboard {
    pushed(pawns, color).beside()
}

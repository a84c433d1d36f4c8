//! Following a piece through the game, to tell the king's rook from the queen's.

use super::descriptive::wing_of;
use crate::chess::castling::Castling;
use crate::chess::{Bitboard, Color, Line, MoveKind, Rank, Role, Square, Variant, Wing};

/// The wing on which the piece on `square` began the game, if that is known.
pub(super) fn side_of(line: &Line, square: Square) -> Option<Wing> {
    let piece = line.position().board().piece_at(square)?;
    let start = line.start();
    if piece.role == Role::Bishop && start.variant() == Variant::Standard {
        let kings = square.is_light() == (piece.color == Color::White);
        return Some(if kings { Wing::King } else { Wing::Queen });
    }
    let [first, second] = [Rank::First, Rank::Second].map(|rank| rank.relative_to(piece.color));
    let developed = start.board().by_color(piece.color) & !(Bitboard::from(first) | second);
    if start.move_number() > 1 || developed.any() {
        return None;
    }
    let home = square_at_start(line, square);
    let pair = start.board().by_piece(piece);
    if !pair.contains(home) {
        return None;
    }
    let twin = (pair ^ home).first();
    Some(twin.map_or(wing_of(home.file()), |twin| Wing::of(twin, home)))
}

/// Where the man on `square` stood at the start of `line`.
fn square_at_start(line: &Line, square: Square) -> Square {
    line.moves()
        .iter()
        .rev()
        .fold(square, |at, played| match played.kind {
            MoveKind::Castle(rook) if Castling::new(played.from, rook).rook_to == at => rook,
            _ if played.to == at => played.from,
            _ => at,
        })
}

/// Which of `men` may be called the king's or the queen's: those that began on that `side`, and as
/// a second choice those that now stand nearest to it.
pub(super) fn pieces_of_side(line: &Line, men: Bitboard, side: Wing) -> [Bitboard; 2] {
    let original = men
        .into_iter()
        .filter(|&man| side_of(line, man) == Some(side));
    let files = men.into_iter().map(Square::file);
    let outermost = match side {
        Wing::King => files.max(),
        Wing::Queen => files.min(),
    };
    [
        original.collect(),
        outermost.map_or(Bitboard::EMPTY, |file| men & file),
    ]
}

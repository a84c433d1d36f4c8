//! Where a piece could go if nothing were in its way, which is what a premove may ask for.

use super::castling::Castling;
use super::{Bitboard, Position, Rank, Role, Square, Wing, attacks};

impl Position {
    /// Every square to which the piece on `from` could go after any reply, and some more.
    pub(crate) fn reach(&self, from: Square) -> Bitboard {
        let Some(piece) = self.board().piece_at(from) else {
            return Bitboard::EMPTY;
        };
        let others = match piece.role {
            Role::Pawn => {
                let rank = from.rank().relative_to(piece.color);
                let steps = if rank == Rank::Second { 2 } else { 1 };
                let ahead = Rank::ALL.into_iter().skip(rank as usize + 1).take(steps);
                let square = |rank: Rank| Square::new(from.file(), rank.relative_to(piece.color));
                ahead.map(square).collect()
            }
            Role::King => Wing::ALL
                .into_iter()
                .filter_map(|wing| self.castling_rook(piece.color, wing))
                .flat_map(|rook| [rook, Castling::new(from, rook).king_to])
                .filter(|&square| square != from)
                .collect(),
            _ => Bitboard::EMPTY,
        };
        attacks::of(piece, from, Bitboard::EMPTY) | others
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_reaches_past_other_men_and_a_king_reaches_both_ways_of_castling() {
        let reach = |from| {
            let squares = Position::start().reach(from).into_iter();
            Vec::from_iter(squares.map(|it| it.to_string())).join(" ")
        };
        assert_eq!(reach(Square::E7), "e5 d6 e6 f6");
        assert_eq!(reach(Square::C1), "b2 d2 a3 e3 f4 g5 h6");
        assert_eq!(reach(Square::E1), "a1 c1 d1 f1 g1 h1 d2 e2 f2");
        assert_eq!(reach(Square::E4), "");
    }
}

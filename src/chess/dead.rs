//! Proving that a side can never mate, though it has the men for it.

use std::collections::HashSet;

use super::{Bitboard, Color, Move, Position, Role, Square, attacks};

/// The most positions that are looked at for one proof.
const MOST_POSITIONS: usize = 2000;

impl Position {
    /// Whether no series of legal moves ends with `color` mating. False where that is not proved.
    pub(crate) fn can_never_mate(&self, color: Color) -> bool {
        // With a queen, a rook or a promotion to play, a mate is too likely to be worth searching.
        let is_major_move = |next: Move| {
            matches!(next.role, Role::Queen | Role::Rook) || next.promotion().is_some()
        };
        let (mut seen, mut waiting) = (HashSet::from([self.key()]), vec![*self]);
        while let Some(position) = waiting.pop() {
            if !position.can_mate(color) || position.is_locked_against(color) {
                continue;
            }
            let moves = position.legal_moves();
            let may_mate = match position.turn() == color {
                true => moves.iter().copied().any(is_major_move),
                false => position.is_checkmate(),
            };
            if may_mate || seen.len() > MOST_POSITIONS {
                return false;
            }
            let after = moves.into_iter().map(|next| position.after(next));
            waiting.extend(after.filter(|next| seen.insert(next.key())));
        }
        true
    }

    /// Whether no pawn can ever move or be taken, and no man of `color` can ever give check.
    fn is_locked_against(&self, color: Color) -> bool {
        let (board, pawns) = (self.board(), self.board().by_role(Role::Pawn));
        if self.is_check() || self.en_passant().is_some() {
            return false;
        }
        let other_king = self.reachable_and_attacked(self.king(!color)).0;
        board.pieces().all(|(square, man)| {
            let their_pawns = pawns & board.by_color(!man.color);
            let guarded = self.pawn_attacks(!man.color);
            let (squares, attacked) = self.reachable_and_attacked(square);
            match man.role {
                Role::Pawn => {
                    let ahead = square.offset(0, man.color.forward());
                    ahead.is_some_and(|it| pawns.contains(it)) && !guarded.contains(square)
                }
                Role::King => (attacked & their_pawns & !guarded).is_empty(),
                _ => {
                    let may_check = man.color == color && (attacked & other_king).any();
                    (attacked & their_pawns).is_empty()
                        && (squares & guarded).is_empty()
                        && !may_check
                }
            }
        })
    }

    fn pawn_attacks(&self, color: Color) -> Bitboard {
        let pawns = self.board().by_piece(Role::Pawn.of(color));
        pawns.shifted(8 * color.forward()).beside()
    }

    /// The squares that the piece on `start` can ever reach and ever attack, if the pawns stay
    /// where they are and nothing else is in its way.
    fn reachable_and_attacked(&self, start: Square) -> (Bitboard, Bitboard) {
        let (mut squares, mut attacked) = (Bitboard::from(start), Bitboard::EMPTY);
        let Some(man) = self
            .board()
            .piece_at(start)
            .filter(|it| it.role != Role::Pawn)
        else {
            return (squares, attacked);
        };
        let pawns = self.board().by_role(Role::Pawn);
        let barred = match man.role {
            Role::King => pawns | self.pawn_attacks(!man.color),
            _ => pawns,
        };
        let mut new = squares;
        while new.any() {
            attacked =
                (new.into_iter()).fold(attacked, |all, from| all | attacks::of(man, from, pawns));
            new = attacked & !barred & !squares;
            squares |= new;
        }
        (squares, attacked)
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::Color;
    use crate::chess::testing::position;

    #[test]
    fn the_plain_cases_are_proved_and_no_others() {
        for (fen, white, black) in [
            // The king must take the last piece.
            ("8/8/8/8/8/8/5k1K/7r w", true, true),
            ("8/8/8/8/8/6K1/4k3/6r1 w", true, false),
            // The same, but the taker has a pawn.
            ("8/8/8/8/8/8/P4k1K/7r w", false, true),
            // Locked pawns, and then with bishops that are shut in or on the wrong colour.
            ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w", true, true),
            ("2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w", true, true),
            // A spare pawn move, which opens nothing.
            ("4k3/p7/8/p1p1p1p1/P1P1P1P1/8/8/4K3 b", true, true),
            // A bishop that can take a pawn, a knight, and a gap for the kings.
            ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/2B1K3 w", false, false),
            ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/1N2K3 w", false, false),
            ("4k3/8/8/p1p1p3/P1P1P3/8/8/4K3 w", false, false),
            // Only en passant opens it.
            ("4k3/8/6p1/p1p1pPp1/P1P1P1P1/8/8/4K3 w - g6", false, false),
            (
                "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w",
                false,
                false,
            ),
        ] {
            let proved = Color::ALL.map(|color| position(fen).can_never_mate(color));
            assert_eq!(proved, [white, black], "{fen}");
        }
    }
}

//! The legal moves of a position. Checks and pins are worked out first, so no move is ever
//! played to see whether it is legal.

mod sink;

use self::sink::{Count, List, Sink};
use super::castling::Castling;
use super::{Bitboard, File, Move, MoveKind, MoveList, Position, Rank, Role, Square, attacks};

impl Position {
    /// Every legal move.
    ///
    /// ```
    /// assert_eq!(rookery::chess::Position::start().legal_moves().len(), 20);
    /// ```
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.add_legal_moves(Bitboard::FULL, &mut moves);
        // Returning `moves` would copy its whole capacity. This copies only the moves in it.
        let mut copy = MoveList::new();
        (copy.0.try_extend_from_slice(&moves)).expect("both have the same room");
        copy
    }

    /// Adds the legal moves of the men on `movers`.
    #[inline(never)]
    pub(super) fn add_legal_moves(&self, movers: Bitboard, moves: &mut MoveList) {
        let board = &self.board;
        self.generate(movers, &mut List { board, moves });
    }

    /// How many series of `depth` legal moves start here: the usual proof of a move generator.
    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_legal_moves() as u64,
            _ => self
                .legal_moves()
                .iter()
                .map(|&next| self.after(next).perft(depth - 1))
                .sum(),
        }
    }

    pub(super) fn count_legal_moves(&self) -> usize {
        let mut count = Count(0);
        self.generate(Bitboard::FULL, &mut count);
        count.0
    }

    #[inline(always)]
    fn generate(&self, movers: Bitboard, sink: &mut impl Sink) {
        let (board, us, king) = (&self.board, self.turn, self.king(self.turn));
        let (ours, occupied) = (board.by_color(us), board.occupied());

        let safe = |&to: &Square| !board.is_attacked(to, !us, occupied ^ king);
        if movers.contains(king) {
            let steps = attacks::king(king) & !ours;
            sink.piece(Role::King, king, steps.into_iter().filter(safe).collect());
        }

        let (checkers, pinned) = self.checkers_and_pinned();
        let wanted = match checkers.first() {
            None => !ours,
            Some(_) if checkers.several() => return,
            Some(checker) => attacks::between(king, checker) | checker,
        };
        let allowed = |from| {
            if pinned.contains(from) {
                wanted & attacks::line(king, from)
            } else {
                wanted
            }
        };

        let men = |role| board.by_role(role) & ours & movers;
        let pawns = men(Role::Pawn);
        self.pawn_moves(pawns & !pinned, wanted, sink);
        for from in pawns & pinned {
            self.pawn_moves(from.into(), allowed(from), sink);
        }
        for from in men(Role::Knight) & !pinned {
            sink.piece(Role::Knight, from, attacks::knight(from) & wanted);
        }
        for from in men(Role::Bishop) {
            let reached = attacks::bishop(from, occupied);
            sink.piece(Role::Bishop, from, reached & allowed(from));
        }
        for from in men(Role::Rook) {
            let reached = attacks::rook(from, occupied);
            sink.piece(Role::Rook, from, reached & allowed(from));
        }
        for from in men(Role::Queen) {
            let reached = attacks::bishop(from, occupied) | attacks::rook(from, occupied);
            sink.piece(Role::Queen, from, reached & allowed(from));
        }
        if let Some(to) = self.passed {
            for from in self.en_passant_takers(to) & movers {
                let (capture, kind) = (Some(Role::Pawn), MoveKind::EnPassant);
                sink.special(Move {
                    role: Role::Pawn,
                    from,
                    to,
                    capture,
                    kind,
                });
            }
        }
        if checkers.is_empty() && movers.contains(king) {
            for rook in self.castling & ours {
                let castling = Castling::new(king, rook);
                let safe = |square| castling.attackers(board, square, !us).is_empty();
                if castling.blockers(board).is_empty() && castling.king_path().into_iter().all(safe)
                {
                    sink.special(Move::of_castling(castling));
                }
            }
        }
    }

    #[inline(always)]
    fn pawn_moves(&self, pawns: Bitboard, allowed: Bitboard, sink: &mut impl Sink) {
        let (us, empty) = (self.turn, !self.board.occupied());
        let ahead = 8 * us.forward();
        let single = pawns.shifted(ahead) & empty;
        let double = (single & Rank::Third.relative_to(us)).shifted(ahead) & empty;
        sink.pawns(ahead, single & allowed);
        sink.pawns(2 * ahead, double & allowed);
        for (edge, steps) in [(File::A, ahead - 1), (File::H, ahead + 1)] {
            let attacked = (pawns & !Bitboard::from(edge)).shifted(steps);
            sink.pawns(steps, attacked & self.board.by_color(!us) & allowed);
        }
    }

    /// The men that give check, and those that stand alone between the king and an enemy slider.
    #[inline(always)]
    fn checkers_and_pinned(&self) -> (Bitboard, Bitboard) {
        let (board, king) = (&self.board, self.king(self.turn));
        let theirs = board.by_color(!self.turn);
        let leapers = attacks::pawn(self.turn, king) & board.by_role(Role::Pawn)
            | attacks::knight(king) & board.by_role(Role::Knight);
        let aimed = attacks::diagonals(king) & board.diagonal_sliders()
            | attacks::straights(king) & board.straight_sliders();
        let (mut checkers, mut pinned) = (leapers & theirs, Bitboard::EMPTY);
        for slider in aimed & theirs {
            let shield = attacks::between(king, slider) & board.occupied();
            if shield.is_empty() {
                checkers |= slider;
            } else if !shield.several() {
                pinned |= shield;
            }
        }
        (checkers, pinned)
    }

    /// The pawns that can legally take en passant on `to`. Two men leave one rank at once, which
    /// no pin describes, so the king's safety is looked at afresh.
    pub(super) fn en_passant_takers(&self, to: Square) -> Bitboard {
        let (board, us) = (&self.board, self.turn);
        let victim = Bitboard::from(to).shifted(-8 * us.forward());
        let safe = |&from: &Square| {
            let occupied = board.occupied() ^ from ^ to ^ victim;
            (board.attackers_through(self.king(us), !us, occupied) & !victim).is_empty()
        };
        let beside = attacks::pawn(!us, to) & board.by_piece(Role::Pawn.of(us));
        beside.into_iter().filter(safe).collect()
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::testing::diagram;

    #[test]
    fn en_passant_may_not_bare_the_king_along_the_rank() {
        let position = diagram(
            ". . . . k . . .
             . . . . . . . .
             . . . . . . . .
             K . . p P . . r
             . . . . . . . .
             . . . . . . . .
             . . . . . . . .
             . . . . . . . .   w - d6",
        );
        assert_eq!(position.parse_uci("e5d6"), None);
        assert!(position.parse_uci("e5e6").is_some());
    }

    #[test]
    fn only_the_kings_path_must_be_safe_in_castling() {
        let position = diagram(
            ". r . . k r . .
             . . . . . . . .
             . . . . . . . .
             . . . . . . . .
             . . . . . . . .
             . . . . . . . .
             . . . . . . . .
             R . . . K . . R   w KQ",
        );
        assert!(position.parse_uci("e1c1").is_some());
        assert_eq!(position.parse_uci("e1g1"), None);
    }

    #[test]
    fn the_most_moves_that_a_game_can_offer_fit_the_list() {
        let position = diagram(
            "R . . . . . . R
             . . . Q . . . .
             . Q . . . . Q .
             . . . . Q . . .
             . . Q . . . . Q
             Q . . . . Q . .
             p p . Q . . . .
             k B N N . K B .   w",
        );
        assert_eq!(position.legal_moves().len(), 218);
    }

    #[test]
    fn a_pawn_becomes_any_piece_but_the_king() {
        let position = diagram(
            ". . . . . . . k
             P . . . . . . .
             . . . . . . . .
             . . . . . . . .
             . . . . . . . .
             . . . . . . . .
             . . . . . . . .
             K . . . . . . .   w",
        );
        let legal = ["a7a8q", "a7a8r", "a7a8b", "a7a8n", "a7a8k", "a7a8p", "a7a8"]
            .map(|text| position.parse_uci(text).is_some());
        assert_eq!(legal, [true, true, true, true, false, false, false]);
    }
}

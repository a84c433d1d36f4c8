//! What becomes of legal moves as they are found: a count, or a list.

use crate::chess::{Bitboard, Board, Move, MoveKind, MoveList, Rank, Role, Square};

/// Receives legal moves a set at a time, so that counting them need not list them.
pub trait Sink {
    /// The man on `from` can go to each of `targets`.
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard);
    /// Pawns can go to each of `targets`, from `steps` squares before it.
    fn pawns(&mut self, steps: i8, targets: Bitboard);
    /// Castling or en passant.
    fn special(&mut self, special: Move);
}

pub struct Count(pub usize);

impl Sink for Count {
    #[inline]
    fn piece(&mut self, _: Role, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline]
    fn pawns(&mut self, _: i8, targets: Bitboard) {
        self.0 += targets.len();
        let promotions = targets & Bitboard::BACK_RANKS;
        if promotions.any() {
            self.0 += promotions.len() * (Role::PROMOTIONS.len() - 1);
        }
    }

    #[inline]
    fn special(&mut self, _: Move) {
        self.0 += 1;
    }
}

pub struct List<'a> {
    pub board: &'a Board,
    pub moves: &'a mut MoveList,
}

impl List<'_> {
    /// A plain move to each of `targets`. Most sets hold no capture, and need no look at the board.
    #[inline(always)]
    fn plain(&mut self, role: Role, from: impl Fn(Square) -> Square, targets: Bitboard) {
        let plain = |to, capture| Move {
            role,
            from: from(to),
            to,
            capture,
            kind: MoveKind::Normal,
        };
        if (targets & self.board.occupied()).is_empty() {
            for to in targets {
                self.moves.push(plain(to, None));
            }
        } else {
            for to in targets {
                self.moves.push(plain(to, self.board.role_at(to)));
            }
        }
    }

    #[inline(always)]
    fn promotions(&mut self, from: impl Fn(Square) -> Square, targets: Bitboard) {
        for to in targets {
            for role in Role::PROMOTIONS {
                self.moves.push(Move {
                    role: Role::Pawn,
                    from: from(to),
                    to,
                    capture: self.board.role_at(to),
                    kind: MoveKind::Promotion(role),
                });
            }
        }
    }
}

impl Sink for List<'_> {
    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) {
        self.plain(role, |_| from, targets);
    }

    #[inline(always)]
    fn pawns(&mut self, steps: i8, targets: Bitboard) {
        let from = move |to| Square::ALL[(to as i8 - steps) as usize % 64];
        if (targets & Rank::First).any() {
            self.promotions(from, targets & Rank::First);
        }
        self.plain(Role::Pawn, from, targets & !Bitboard::BACK_RANKS);
        if (targets & Rank::Eighth).any() {
            self.promotions(from, targets & Rank::Eighth);
        }
    }

    #[inline]
    fn special(&mut self, special: Move) {
        self.moves.push(special);
    }
}

//! Setting up a position: the start positions, and what makes any other one playable.

use std::fmt;

use thiserror::Error;

use super::{Bitboard, Board, Color, File, Position, Rank, Role, Square, Variant, Wing};

/// Why a board cannot be played from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum SetupError {
    /// This side has no king.
    #[error("{0} has no king")]
    NoKing(Color),
    /// This side has two kings or more.
    #[error("{0} has more than one king")]
    ExtraKing(Color),
    /// This side has nine pawns or more.
    #[error("{0} has more than eight pawns")]
    TooManyPawns(Color),
    /// This side has seventeen men or more.
    #[error("{0} has more than sixteen pieces")]
    TooManyPieces(Color),
    /// A pawn stands on this square of the first or last rank.
    #[error("the pawn on {0} stands on a back rank")]
    PawnOnBackRank(Square),
    /// The side to move could take a king.
    #[error("{color} is in check from {by}, but it is {}'s move", !*color)]
    #[non_exhaustive]
    WaitingSideInCheck {
        /// The side that is in check.
        color: Color,
        /// A man that gives it.
        by: Square,
    },
}

/// A right that a FEN claimed and its board contradicts. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dropped {
    /// The castling right with this letter.
    Castling(char),
    /// En passant on this square.
    EnPassant(Square),
}

impl fmt::Display for Dropped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Castling(letter) => {
                write!(f, "{}'s right to castle ", Color::of_letter(letter))?;
                match letter.to_ascii_lowercase() {
                    'k' => f.write_str("kingside")?,
                    'q' => f.write_str("queenside")?,
                    file => write!(f, "on the {file}-file")?,
                }
                f.write_str(" was dropped: the king or that rook is not on its starting square.")
            }
            Self::EnPassant(square) => write!(
                f,
                "The en passant square {square} was dropped: no pawn can just have passed it."
            ),
        }
    }
}

impl Position {
    /// The number of the usual arrangement among those of Chess960.
    const USUAL: u16 = 518;

    /// The start of a standard game.
    pub fn start() -> Self {
        Self {
            variant: Variant::Standard,
            ..Self::chess960(Self::USUAL)
        }
    }

    /// The Chess960 start with this number in Scharnagl's order, modulo 960.
    pub fn chess960(number: u16) -> Self {
        let number = usize::from(number % 960);
        let mut row = [None; 8];
        row[number % 4 * 2 + 1] = Some(Role::Bishop);
        row[number / 4 % 4 * 2] = Some(Role::Bishop);
        let mut place = |role, nth_free| {
            if let Some(slot) = row.iter_mut().filter(|slot| slot.is_none()).nth(nth_free) {
                *slot = Some(role);
            }
        };
        place(Role::Queen, number / 16 % 6);
        let mut pairs = (0..5).flat_map(|left| (left + 1..5).map(move |right| (left, right)));
        if let Some((left, right)) = pairs.nth(number / 96) {
            place(Role::Knight, right);
            place(Role::Knight, left);
        }
        for role in [Role::Rook, Role::King, Role::Rook] {
            place(role, 0);
        }

        let mut board = Board::default();
        for (file, role) in File::ALL.into_iter().zip(row.into_iter().flatten()) {
            for color in Color::ALL {
                board.toggle(
                    Square::new(file, Rank::First.relative_to(color)),
                    role.of(color),
                );
                board.toggle(
                    Square::new(file, Rank::Second.relative_to(color)),
                    Role::Pawn.of(color),
                );
            }
        }
        Self {
            castling: board.by_role(Role::Rook),
            ..Self::bare(board, Color::White, Variant::Chess960)
        }
    }

    /// This position with `color` giving odds of its `role` nearest the a-file, as custom has it.
    /// `None` if there is no such piece, or the rest would not be playable.
    pub(crate) fn with_odds(mut self, color: Color, role: Role) -> Option<Self> {
        let men = self.board.by_piece(role.of(color));
        let square = men.into_iter().min_by_key(|square| square.file())?;
        self.board.toggle(square, role.of(color));
        self.castling &= !Bitboard::from(square);
        Self::playable(self.board, self.turn, self.variant)
            .is_ok()
            .then_some(self)
    }

    fn bare(board: Board, turn: Color, variant: Variant) -> Self {
        Self {
            board,
            turn,
            castling: Bitboard::EMPTY,
            passed: None,
            quiet_plies: 0,
            move_number: 1,
            variant,
        }
    }

    /// A position with no right to castle or to take en passant.
    pub(super) fn playable(
        board: Board,
        turn: Color,
        variant: Variant,
    ) -> Result<Self, SetupError> {
        for color in Color::ALL {
            match board.by_piece(Role::King.of(color)).len() {
                0 => return Err(SetupError::NoKing(color)),
                1 => {}
                _ => return Err(SetupError::ExtraKing(color)),
            }
        }
        if let Some(square) = (board.by_role(Role::Pawn) & Bitboard::BACK_RANKS).first() {
            return Err(SetupError::PawnOnBackRank(square));
        }
        for color in Color::ALL {
            if board.by_piece(Role::Pawn.of(color)).len() > 8 {
                return Err(SetupError::TooManyPawns(color));
            }
            if board.by_color(color).len() > 16 {
                return Err(SetupError::TooManyPieces(color));
            }
        }
        let position = Self::bare(board, turn, variant);
        match board.attackers(position.king(!turn), turn).first() {
            Some(by) => Err(SetupError::WaitingSideInCheck { color: !turn, by }),
            None => Ok(position),
        }
    }

    /// The rook on `color`'s back rank that is farthest from the king on `wing`.
    pub(super) fn outermost_rook(&self, color: Color, wing: Wing) -> Option<Square> {
        let rooks = self.board.by_piece(Role::Rook.of(color)) & Rank::First.relative_to(color);
        let rook = if wing == Wing::King {
            rooks.last()
        } else {
            rooks.first()
        };
        rook.filter(|&rook| Wing::of(self.king(color), rook) == wing)
    }

    /// Lets `color` castle with `rook`, unless the board contradicts it.
    pub(super) fn grant_castling(&mut self, color: Color, rook: Square) -> bool {
        let king = self.king(color);
        let at_home = match self.variant {
            Variant::Standard => king.file() == File::E && matches!(rook.file(), File::A | File::H),
            Variant::Chess960 => true,
        };
        let possible = at_home
            && king.rank() == Rank::First.relative_to(color)
            && self.board.piece_at(rook) == Some(Role::Rook.of(color))
            && self
                .castling_rook(color, Wing::of(king, rook))
                .is_none_or(|other| other == rook);
        if possible {
            self.castling |= rook;
        }
        possible
    }

    /// Records that a pawn has just passed `square`, unless the board contradicts it.
    pub(super) fn grant_en_passant(&mut self, square: Square) -> bool {
        let at = |rank: Rank| Square::new(square.file(), rank.relative_to(self.turn));
        let possible = square == at(Rank::Sixth)
            && self.board.piece_at(at(Rank::Fifth)) == Some(Role::Pawn.of(!self.turn))
            && (self.board.occupied() & (Bitboard::from(square) | at(Rank::Seventh))).is_empty();
        self.passed = possible.then_some(square);
        possible
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_usual_start() {
        let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
        assert_eq!(Position::start().fen(), fen);
    }

    #[test]
    fn chess960_has_960_starts_in_scharnagls_order() {
        let starts: HashSet<_> = (0..960).map(Position::chess960).collect();
        assert_eq!(starts.len(), 960);
        assert!(Position::chess960(0).fen().starts_with("bbqnnrkr/"));
        assert!(Position::chess960(959).fen().starts_with("rkrnnqbb/"));
    }

    #[test]
    fn rook_odds_give_up_the_queens_rook_and_its_castling() {
        let odds = Position::start()
            .with_odds(Color::Black, Role::Rook)
            .unwrap();
        assert_eq!(
            odds.fen(),
            "1nbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQk - 0 1"
        );
        assert_eq!(Position::start().with_odds(Color::White, Role::King), None);
    }
}

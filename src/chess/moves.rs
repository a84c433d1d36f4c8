//! A move as a value.

use arrayvec::ArrayVec;

use super::{Role, Square, Wing};

/// The most for any placing of the men, however illegal, as proved by Tobs40 in "There is no
/// reachable chess position with more than 218 moves" (lichess.org).
const MOST_MOVES: usize = 288;

/// The legal moves of one position.
pub type MoveList = ArrayVec<Move, MOST_MOVES>;

/// A legal move of some position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// What moves. In castling, the king.
    pub role: Role,
    /// Where it stood.
    pub from: Square,
    /// Where it lands. In castling, the king's square on the c-file or the g-file.
    pub to: Square,
    /// What it takes.
    pub capture: Option<Role>,
    /// What else happens.
    pub kind: MoveKind,
}

/// What sets a move apart from carrying one man to another square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoveKind {
    /// Nothing.
    Normal,
    /// The pawn becomes this.
    Promotion(Role),
    /// The pawn takes one that has just passed it.
    EnPassant,
    /// The king castles with the rook on this square.
    Castle(Square),
}

impl Move {
    /// What the pawn becomes, if this is a promotion.
    pub fn promotion(self) -> Option<Role> {
        match self.kind {
            MoveKind::Promotion(role) => Some(role),
            _ => None,
        }
    }

    /// The same step with the new piece left open, as in `e7e8`. It is for writing, not playing.
    pub(crate) fn without_promotion(self) -> Self {
        if self.promotion().is_some() {
            Self {
                kind: MoveKind::Normal,
                ..self
            }
        } else {
            self
        }
    }

    /// The side of the board, if this is castling.
    pub fn castling(self) -> Option<Wing> {
        match self.kind {
            MoveKind::Castle(rook) => Some(Wing::of(self.from, rook)),
            _ => None,
        }
    }

    /// Where a captured man stood, which en passant is beside the pawn.
    pub(super) fn victim_square(self) -> Square {
        match self.kind {
            MoveKind::EnPassant => Square::new(self.to.file(), self.from.rank()),
            _ => self.to,
        }
    }
}

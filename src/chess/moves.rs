//! A move as a value, and a list of them.

use std::ops::Deref;

use arrayvec::ArrayVec;

use super::castling::Castling;
use super::{Role, Square, Wing};

/// The most for any placing of the men, however illegal, as proved by Tobs40 in "There is no
/// reachable chess position with more than 218 moves" (lichess.org).
const MOST_MOVES: usize = 288;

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

/// What sets a move apart from moving one man to another square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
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
    pub(super) fn of_castling(castling: Castling) -> Self {
        Self {
            role: Role::King,
            from: castling.king,
            to: castling.king_to,
            capture: None,
            kind: MoveKind::Castle(castling.rook),
        }
    }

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

/// The legal moves of one position, in no promised order. It allocates nothing, and reads as a
/// slice.
#[derive(Clone, Debug)]
pub struct MoveList(pub(super) ArrayVec<Move, MOST_MOVES>);

impl MoveList {
    #[inline]
    pub(super) fn new() -> Self {
        Self(ArrayVec::new())
    }

    #[inline(always)]
    pub(super) fn push(&mut self, legal: Move) {
        self.0.push(legal);
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = Moves;

    #[inline]
    fn into_iter(self) -> Moves {
        Moves(self.0.into_iter())
    }
}

/// The moves of a [`MoveList`], by value.
#[derive(Clone, Debug)]
pub struct Moves(arrayvec::IntoIter<Move, MOST_MOVES>);

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.0.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

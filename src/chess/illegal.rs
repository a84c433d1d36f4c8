//! Why a move cannot be made: the reason as a value, which can be put in words or drawn.

mod advice;
mod castling;
mod explain;
mod marks;
mod phrases;
mod step;
#[cfg(test)]
#[rustfmt::skip] // Its tables keep one row to a line.
mod tests;

pub(super) use step::Attempt;

use super::{Bitboard, Role, Square, Wing};

/// The reason against a move, in the position in which it was tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Illegal {
    /// The mover has no such man on any of these squares.
    NoSuchMan {
        role: Role,
        among: Bitboard,
    },
    EmptyOrigin {
        square: Square,
    },
    OpponentsMan {
        square: Square,
    },
    /// The mover's man on `square` is not of the role `named`.
    WrongMan {
        square: Square,
        named: Role,
    },
    /// The opponent has no such man on any of these squares.
    NoSuchVictim {
        victim: Role,
        among: Bitboard,
    },
    TakesKing,
    /// None of `men` would get to any of `targets` even on an empty board.
    OutOfReach {
        men: Bitboard,
        targets: Bitboard,
    },
    /// No man of this role attacks such a victim.
    NoCapture {
        role: Option<Role>,
        victim: Option<Role>,
    },
    /// No man of this role can give check, or mate.
    NoCheck {
        role: Option<Role>,
        mate: bool,
    },
    /// No pawn stands beside one that has just passed it.
    NoEnPassant,
    /// The man and its target square are known, and `fault` says what is wrong with the move.
    Step {
        from: Square,
        to: Square,
        fault: StepFault,
    },
    Castling {
        wing: Wing,
        fault: CastlingFault,
    },
}

/// What is wrong with moving one man to one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StepFault {
    AlreadyThere,
    Blocked {
        by: Square,
    },
    OwnMan,
    NothingToCapture,
    /// Backwards or sideways.
    PawnDirection,
    PawnTooFar,
    /// The pawn has left its starting square.
    LateDoubleStep,
    PawnCapturesAhead,
    /// A diagonal step onto an empty square.
    PawnNeedsCapture,
    /// En passant is legal, but was aimed at the victim and not at the square behind it.
    EnPassantOntoVictim,
    EnPassantTooLate,
    /// The pawn alongside came one square, not two.
    EnPassantAfterOneStep,
    /// Both pawns leave the line between the king and the man on `by`.
    EnPassantExposesKing {
        by: Square,
    },
    Pinned {
        by: Square,
    },
    StillInCheck {
        by: Bitboard,
    },
    IntoCheck {
        by: Bitboard,
    },
    /// To a king or a pawn.
    PromotionTo(Role),
    PromotionTooEarly,
    PromotionOfPiece,
}

/// Which condition of castling is not met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CastlingFault {
    AlreadyCastled,
    KingHasMoved,
    RookHasMoved {
        rook: Square,
    },
    RookWasTaken {
        rook: Square,
    },
    NoRook,
    /// The game began from a position without the right, so nobody knows who moved.
    NoRight,
    InCheck {
        by: Bitboard,
    },
    Blocked {
        by: Bitboard,
    },
    ThroughCheck {
        square: Square,
        by: Bitboard,
    },
    IntoCheck {
        square: Square,
        by: Bitboard,
    },
}

impl Illegal {
    /// The reason against the move that comes nearest to being legal; the first, among equals.
    pub(super) fn closest(reasons: impl IntoIterator<Item = Self>) -> Option<Self> {
        reasons.into_iter().min_by_key(Self::distance)
    }

    /// Whether the man could get there, but for a pin or a check.
    pub(super) fn is_only_unsafe(&self) -> bool {
        use StepFault::{EnPassantExposesKing, IntoCheck, Pinned, StillInCheck};
        matches!(
            self,
            Self::Step {
                fault: EnPassantExposesKing { .. }
                    | Pinned { .. }
                    | StillInCheck { .. }
                    | IntoCheck { .. },
                ..
            }
        )
    }

    /// Whether it fails only on the king's safety, en passant or promotion.
    pub(super) fn is_near_miss(&self) -> bool {
        self.distance() <= StepFault::EnPassantTooLate.distance()
    }

    /// How far the move is from being legal: 0 is the nearest.
    fn distance(&self) -> u8 {
        match self {
            Self::Step { fault, .. } => fault.distance(),
            Self::Castling { fault, .. } => fault.distance(),
            _ => u8::MAX,
        }
    }
}

impl StepFault {
    fn distance(self) -> u8 {
        match self {
            Self::PromotionTo(_) | Self::PromotionTooEarly => 0,
            Self::Pinned { .. } | Self::StillInCheck { .. } | Self::IntoCheck { .. } => 1,
            Self::EnPassantExposesKing { .. } => 1,
            Self::EnPassantTooLate | Self::EnPassantAfterOneStep | Self::EnPassantOntoVictim => 2,
            Self::NothingToCapture | Self::PawnCapturesAhead | Self::PromotionOfPiece => 3,
            Self::OwnMan | Self::PawnNeedsCapture => 4,
            Self::Blocked { .. } | Self::LateDoubleStep => 5,
            Self::AlreadyThere | Self::PawnTooFar => 6,
            Self::PawnDirection => 7,
        }
    }
}

impl CastlingFault {
    fn distance(self) -> u8 {
        match self {
            Self::InCheck { .. } | Self::ThroughCheck { .. } | Self::IntoCheck { .. } => 0,
            Self::Blocked { by } => by.len() as u8,
            Self::RookHasMoved { .. } | Self::KingHasMoved | Self::AlreadyCastled => 6,
            Self::NoRight | Self::RookWasTaken { .. } => 7,
            Self::NoRook => 8,
        }
    }
}

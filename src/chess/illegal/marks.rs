//! Showing why a move is illegal with marks on the board.

use super::{CastlingFault, Illegal, StepFault};
use crate::chess::{Bitboard, Position, Square};

/// What to draw over the position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct BoardMarks {
    /// From each attacker to the square on which it would give check.
    pub arrows: Vec<(Square, Square)>,
    /// The men that are in the way.
    pub marks: Bitboard,
    /// Where the man that was meant can legally go.
    pub dots: Bitboard,
}

impl Illegal {
    /// The picture of this reason in `position`, where one would help.
    pub(crate) fn board_marks(&self, position: &Position) -> Option<BoardMarks> {
        let king = position.king(position.turn());
        let (cause, men) = match *self {
            Self::Step { from, to, fault } => (step(from, to, king, fault)?, from.into()),
            Self::Castling { fault, .. } => (castling(king, fault)?, king.into()),
            Self::OutOfReach { men, .. } if men.len() <= 2 => (BoardMarks::default(), men),
            _ => return None,
        };
        let moves = position.legal_moves();
        let dots = moves
            .iter()
            .filter(|m| men.contains(m.from))
            .map(|m| m.to)
            .collect();
        Some(BoardMarks { dots, ..cause }).filter(|all| *all != BoardMarks::default())
    }
}

fn step(from: Square, to: Square, king: Square, fault: StepFault) -> Option<BoardMarks> {
    Some(match fault {
        StepFault::Blocked { by } => marks(by.into()),
        StepFault::OwnMan | StepFault::PawnCapturesAhead => marks(to.into()),
        StepFault::EnPassantTooLate
        | StepFault::EnPassantAfterOneStep
        | StepFault::EnPassantOntoVictim => marks(Square::new(to.file(), from.rank()).into()),
        StepFault::Pinned { by } | StepFault::EnPassantExposesKing { by } => BoardMarks {
            marks: from.into(),
            ..arrows(by.into(), king)
        },
        StepFault::StillInCheck { by } => arrows(by, king),
        StepFault::IntoCheck { by } => arrows(by, to),
        StepFault::PawnDirection | StepFault::PawnTooFar | StepFault::LateDoubleStep => {
            BoardMarks::default()
        }
        StepFault::PawnNeedsCapture | StepFault::AlreadyThere => BoardMarks::default(),
        StepFault::NothingToCapture | StepFault::PromotionTo(_) => return None,
        StepFault::PromotionTooEarly | StepFault::PromotionOfPiece => return None,
    })
}

fn castling(king: Square, fault: CastlingFault) -> Option<BoardMarks> {
    match fault {
        CastlingFault::InCheck { by } => Some(arrows(by, king)),
        CastlingFault::Blocked { by } => Some(marks(by)),
        CastlingFault::ThroughCheck { square, by } | CastlingFault::IntoCheck { square, by } => {
            Some(arrows(by, square))
        }
        _ => None,
    }
}

fn arrows(attackers: Bitboard, target: Square) -> BoardMarks {
    let arrows = attackers.into_iter().map(|from| (from, target)).collect();
    BoardMarks {
        arrows,
        ..BoardMarks::default()
    }
}

fn marks(marks: Bitboard) -> BoardMarks {
    BoardMarks {
        marks,
        ..BoardMarks::default()
    }
}

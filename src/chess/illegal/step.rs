//! Finding the first rule that one man's step to one square breaks.

use super::{Illegal, StepFault};
use crate::chess::{Bitboard, Line, Move, MoveKind, Position, Rank, Role, Square, attacks};

/// An attempt to move the mover's man on `from` to `to`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attempt {
    pub from: Square,
    pub to: Square,
    /// Whether it was written as a capture.
    pub takes: bool,
    pub promotion: Option<Role>,
}

impl Attempt {
    /// The reason against it. There is none if it is legal, or is not how that man moves at all.
    pub fn refusal(self, line: &Line) -> Option<Illegal> {
        let Self { from, to, .. } = self;
        let position = line.position();
        let man = position.board().piece_at(from)?;
        if let Some(to) = self
            .behind_victim(position)
            .filter(|_| man.role == Role::Pawn)
        {
            let fault = StepFault::EnPassantOntoVictim;
            let passing = Self { to, ..self }.refusal(line);
            return passing.or(Some(Illegal::Step { from, to, fault }));
        }
        let path = if from == to {
            Err(StepFault::AlreadyThere)
        } else if man.role == Role::Pawn {
            self.pawn_path(line)?
        } else if attacks::of(man, from, Bitboard::EMPTY).contains(to) {
            self.clear_path(position).map(|()| MoveKind::Normal)
        } else {
            return None;
        };
        let fault = path
            .and_then(|kind| self.check_target(position, man.role, kind))
            .err()?;
        Some(Illegal::Step { from, to, fault })
    }

    /// The square of the capture, if this is a step sideways onto a pawn that has just passed.
    fn behind_victim(self, position: &Position) -> Option<Square> {
        let sideways = [-1, 1].map(|files| self.from.offset(files, 0));
        let behind = self.to.offset(0, position.turn().forward());
        behind.filter(|_| behind == position.passed && sideways.contains(&Some(self.to)))
    }

    fn clear_path(self, position: &Position) -> Result<(), StepFault> {
        let board = position.board();
        let blockers = attacks::between(self.from, self.to) & board.occupied();
        let nearest = if self.from < self.to {
            blockers.first()
        } else {
            blockers.last()
        };
        match nearest {
            Some(by) => Err(StepFault::Blocked { by }),
            None if board.by_color(position.turn()).contains(self.to) => Err(StepFault::OwnMan),
            None => Ok(()),
        }
    }

    fn pawn_path(self, line: &Line) -> Option<Result<MoveKind, StepFault>> {
        let (Self { from, to, .. }, position) = (self, line.position());
        let us = position.turn();
        let ahead = (to.rank() as i8 - from.rank() as i8) * us.forward();
        let aside = (to.file() as u8).abs_diff(from.file() as u8);
        let meets_enemy = position.board().by_color(!us).contains(to);
        Some(match (aside, ahead) {
            (0, ..0) | (1, -1..=0) => Err(StepFault::PawnDirection),
            (0, 3..) => Err(StepFault::PawnTooFar),
            (0, 2) if from.rank() != Rank::Second.relative_to(us) => Err(StepFault::LateDoubleStep),
            (0, _) => self.clear_path(position).and(if meets_enemy {
                Err(StepFault::PawnCapturesAhead)
            } else {
                Ok(MoveKind::Normal)
            }),
            (1, 1) if meets_enemy => Ok(MoveKind::Normal),
            (1, 1) => self
                .clear_path(position)
                .and_then(|()| self.en_passant(line)),
            _ => return None,
        })
    }

    /// A pawn's diagonal step onto an empty square.
    fn en_passant(self, line: &Line) -> Result<MoveKind, StepFault> {
        let position = line.position();
        let us = position.turn();
        let beside = Square::new(self.to.file(), self.from.rank());
        if position.passed == Some(self.to) {
            return Ok(MoveKind::EnPassant);
        }
        if beside.rank() != Rank::Fifth.relative_to(us)
            || position.board().piece_at(beside) != Some(Role::Pawn.of(!us))
        {
            return Err(StepFault::PawnNeedsCapture);
        }
        let arrival = line.moves().iter().rfind(|played| played.to == beside);
        let kind = MoveKind::EnPassant;
        match arrival {
            Some(played) if played.from.rank() == self.to.rank() => {
                Err(StepFault::EnPassantAfterOneStep)
            }
            // A FEN leaves out an en passant square that the king's safety makes useless.
            None if line.moves().is_empty() => (self.check_target(position, Role::Pawn, kind))
                .and(Err(StepFault::EnPassantTooLate)),
            _ => Err(StepFault::EnPassantTooLate),
        }
    }

    /// What can still be wrong once the man can get there.
    fn check_target(
        self,
        position: &Position,
        role: Role,
        kind: MoveKind,
    ) -> Result<(), StepFault> {
        let Self { from, to, .. } = self;
        let capture = match kind {
            MoveKind::EnPassant => Some(Role::Pawn),
            _ => position.board().role_at(to),
        };
        if self.takes && capture.is_none() {
            return Err(StepFault::NothingToCapture);
        }
        let by = position.checkers_after(Move {
            role,
            from,
            to,
            capture,
            kind,
        });
        if let Some(first) = by.first() {
            return Err(if role == Role::King {
                StepFault::IntoCheck { by }
            } else if (by & position.checkers()).any() {
                StepFault::StillInCheck { by }
            } else if kind == MoveKind::EnPassant && !is_sole_shield(position, from, first) {
                StepFault::EnPassantExposesKing { by: first }
            } else {
                StepFault::Pinned { by: first }
            });
        }
        match self.promotion {
            Some(_) if role != Role::Pawn => Err(StepFault::PromotionOfPiece),
            Some(_) if to.rank() != Rank::Eighth.relative_to(position.turn()) => {
                Err(StepFault::PromotionTooEarly)
            }
            Some(new @ (Role::King | Role::Pawn)) => Err(StepFault::PromotionTo(new)),
            _ => Ok(()),
        }
    }
}

fn is_sole_shield(position: &Position, man: Square, attacker: Square) -> bool {
    let king = position.king(position.turn());
    attacks::between(king, attacker) & position.board().occupied() == man.into()
}

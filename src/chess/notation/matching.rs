//! Which legal moves a pattern fits.

use super::pattern::{Action, Check, Pattern, Selector};
use super::piece_side::pieces_of_side;
use crate::chess::{Bitboard, Color, Line, Move, MoveKind, Position, Role, Square, Variant};

impl Pattern {
    /// The moves among `legal` that the writer may have meant.
    pub(super) fn candidates(&self, line: &Line, legal: &[Move]) -> Vec<Move> {
        let position = line.position();
        let mut moves: Vec<_> = (legal.iter().copied())
            .filter(|&candidate| self.fits(position, candidate))
            .collect();
        keep_side(&mut moves, line, self.mover, position.turn(), |m| m.from);
        keep_side(&mut moves, line, self.target, !position.turn(), |m| m.to);

        if self.en_passant {
            prefer(&mut moves, |m| m.kind == MoveKind::EnPassant);
        }
        if let Some(check) = self.check {
            prefer_checks(&mut moves, position, Check::Plain);
            prefer_checks(&mut moves, position, check);
        }
        if self.action == Action::Goes {
            prefer(&mut moves, |m| m.castling().is_none());
            prefer(&mut moves, |m| m.capture.is_none());
        }
        moves
    }

    fn fits(&self, position: &Position, candidate: Move) -> bool {
        let Self { mover, target, .. } = *self;
        if mover.role.is_some_and(|role| role != candidate.role)
            || !mover.squares.contains(candidate.from)
            || self
                .promotion
                .is_some_and(|role| Some(role) != candidate.promotion())
        {
            return false;
        }
        if let MoveKind::Castle(rook) = candidate.kind {
            return match self.action {
                Action::Castles(wing) => wing.is_none_or(|wing| Some(wing) == candidate.castling()),
                Action::Goes if target.square() == Some(candidate.to) => true,
                _ => self.takes_own_rook(position, rook),
            };
        }
        let passing = candidate.kind == MoveKind::EnPassant;
        // "Takes the pawn on d5" and `exd5 e.p.` name the victim's square, not the taker's.
        let names_victim = target.role.is_some() || self.en_passant;
        let arrives = target.squares.contains(candidate.to)
            || passing && names_victim && target.squares.contains(candidate.victim_square());
        // With no square to go by, "e.p." is what tells this capture from any other.
        let lacks_passing = self.en_passant
            && !passing
            && (target.square().is_none() || candidate.capture.is_none());
        let acts = match self.action {
            Action::Goes => !self.may_be_blocked_push(position, candidate),
            Action::Takes => candidate
                .capture
                .is_some_and(|taken| target.role.is_none_or(|role| role == taken)),
            Action::Advances(ranks) => {
                candidate.from.offset(0, ranks * position.turn().forward()) == Some(candidate.to)
            }
            Action::Checks => self
                .check
                .is_some_and(|check| gives(position, candidate, check)),
            Action::Castles(_) => false,
        };
        arrives && acts && !lacks_passing
    }

    /// Whether this is castling written as the king's move onto his rook. A bare `Kh1` is not:
    /// it is more likely a typo.
    pub(super) fn takes_own_rook(&self, position: &Position, rook: Square) -> bool {
        let deliberate = self.mover.square().is_some()
            || self.action == Action::Takes && position.variant() == Variant::Chess960;
        deliberate && self.target.square() == Some(rook)
    }

    /// Whether `candidate` is a pawn's capture, where the text could as well be the push of a
    /// pawn that stands right in front of the victim.
    fn may_be_blocked_push(&self, position: &Position, candidate: Move) -> bool {
        let turn = position.turn();
        let pawns = position.board().by_piece(Role::Pawn.of(turn)) & self.mover.squares;
        candidate.role == Role::Pawn
            && candidate.capture.is_some()
            && !self.en_passant
            && (candidate.to.offset(0, -turn.forward()))
                .is_some_and(|behind| pawns.contains(behind))
    }
}

impl Selector {
    /// The men of `color` that match the role and the squares. `side` is not checked.
    pub(super) fn men(self, position: &Position, color: Color) -> Bitboard {
        let board = position.board();
        let of_role = self.role.map_or(Bitboard::FULL, |role| board.by_role(role));
        board.by_color(color) & of_role & self.squares
    }
}

/// Keeps the moves that concern the king's or the queen's piece, if `selector` names one.
fn keep_side(
    moves: &mut Vec<Move>,
    line: &Line,
    selector: Selector,
    color: Color,
    square: fn(Move) -> Square,
) {
    if let Some(side) = selector.side {
        let [original, nearest] = pieces_of_side(line, selector.men(line.position(), color), side);
        moves.retain(|&m| (original | nearest).contains(square(m)));
        prefer(moves, |m| original.contains(square(m)));
    }
}

/// Keeps the moves that pass `test`, unless none does.
fn prefer(moves: &mut Vec<Move>, test: impl Fn(Move) -> bool) {
    if moves.iter().any(|&m| test(m)) {
        moves.retain(|&m| test(m));
    }
}

/// A check sign picks the squares of a move, but never the piece that a pawn becomes.
fn prefer_checks(moves: &mut Vec<Move>, position: &Position, check: Check) {
    let checking: Vec<_> = (moves.iter().copied())
        .filter(|&m| gives(position, m, check))
        .collect();
    prefer(moves, |m| {
        checking
            .iter()
            .any(|&other| same_but_for_promotion(m, other))
    });
}

pub(super) fn same_but_for_promotion(a: Move, b: Move) -> bool {
    a == b || a.promotion().is_some() && (a.from, a.to) == (b.from, b.to)
}

fn gives(position: &Position, played: Move, check: Check) -> bool {
    let after = position.after(played);
    let checkers = after.checkers();
    match check {
        Check::Plain => checkers.any(),
        Check::Discovered => (checkers & !Bitboard::from(played.to)).any(),
        // `++` is a double check to some and mate to others.
        Check::Double => checkers.several() || after.is_checkmate(),
        Check::Mate => after.is_checkmate(),
    }
}

//! Finding the first condition of castling that is not met.

use super::{CastlingFault, Illegal};
use crate::chess::castling::Castling;
use crate::chess::{File, Line, Position, Rank, Role, Square, Variant, Wing};

impl Illegal {
    /// The reason against castling on `wing` at the end of `line`, if there is one.
    pub(crate) fn of_castling(line: &Line, wing: Wing) -> Option<Self> {
        let position = line.position();
        let fault = match position.castling_rook(position.turn(), wing) {
            Some(rook) => obstacle(position, rook)?,
            None => lost_right(line, wing),
        };
        Some(Self::Castling { wing, fault })
    }
}

/// What prevents castling in this position, though the right remains.
fn obstacle(position: &Position, rook: Square) -> Option<CastlingFault> {
    let (board, us) = (position.board(), position.turn());
    let castling = Castling::new(position.king(us), rook);
    if position.is_check() {
        let by = position.checkers();
        return Some(CastlingFault::InCheck { by });
    }
    let by = castling.blockers(board);
    if by.any() {
        return Some(CastlingFault::Blocked { by });
    }
    let (square, by) = (castling.king_path().into_iter())
        .map(|square| (square, castling.attackers(board, square, !us)))
        .filter(|(_, by)| by.any())
        .min_by_key(|&(square, _)| (square as u8).abs_diff(castling.king as u8))?;
    Some(if square == castling.king_to {
        CastlingFault::IntoCheck { square, by }
    } else {
        CastlingFault::ThroughCheck { square, by }
    })
}

/// How the right to castle was lost. A king's move is reported first, since it rules out both
/// wings.
fn lost_right(line: &Line, wing: Wing) -> CastlingFault {
    let position = line.position();
    let (us, king) = (position.turn(), position.king(position.turn()));
    let kings_moves = || {
        (line.steps()).filter(|(before, played)| before.turn() == us && played.role == Role::King)
    };
    if kings_moves().any(|(_, played)| played.castling().is_some()) {
        return CastlingFault::AlreadyCastled;
    }
    let at_home = king.rank() == Rank::First.relative_to(us)
        && (king.file() == File::E || position.variant() == Variant::Chess960);
    if !at_home || kings_moves().next().is_some() {
        return CastlingFault::KingHasMoved;
    }
    match line.start().castling_rook(us, wing) {
        Some(rook) => match line
            .moves()
            .iter()
            .find(|played| played.from == rook || played.to == rook)
        {
            Some(played) if played.to == rook => CastlingFault::RookWasTaken { rook },
            _ => CastlingFault::RookHasMoved { rook },
        },
        None if position.outermost_rook(us, wing).is_none() => CastlingFault::NoRook,
        None => CastlingFault::NoRight,
    }
}

//! Why a pattern fits no legal move. The reason given is for the move nearest to being legal.

use super::pattern::{Action, Check, Fit, Meaning, Pattern, Selector};
use super::piece_side::pieces_of_side;
use crate::chess::castling::Castling;
use crate::chess::illegal::{Attempt, StepFault};
use crate::chess::{
    Bitboard, Color, File, Illegal, Line, Position, Rank, Role, Square, Variant, Wing, attacks,
};

/// The one reason to give for a text with these meanings, if it has any.
pub(super) fn of_all(meanings: &[Meaning], line: &Line) -> Option<Illegal> {
    let by_pawn = |meaning: &Meaning| meaning.pattern.mover.role == Some(Role::Pawn);
    let names_piece = !meanings.iter().all(by_pawn);
    let mut meanings = meanings.to_vec();
    meanings.sort_by_key(|meaning| meaning.fit);
    Illegal::closest(meanings.iter().filter_map(|meaning| {
        let illegal = of(&meaning.pattern, line);
        // Whoever writes `Bc3` is not asking about the b-pawn, unless its move is nearly legal.
        let is_unlikely = names_piece && by_pawn(meaning) && meaning.fit != Fit::Exact;
        (!is_unlikely || illegal.is_near_miss()).then_some(illegal)
    }))
}

pub(super) fn of(pattern: &Pattern, line: &Line) -> Illegal {
    let position = line.position();
    let (us, Pattern { mover, target, .. }) = (position.turn(), *pattern);
    if let Some(illegal) = castling(pattern, line) {
        return illegal;
    }
    let men = named(mover, line, us);
    if men.is_empty() {
        return missing_mover(mover, position);
    }
    let role = mover.role;
    if pattern.action == Action::Checks {
        let mate = pattern.check == Some(Check::Mate);
        return Illegal::NoCheck { role, mate };
    }
    let targets = match target.role {
        Some(Role::King) => return Illegal::TakesKing,
        _ if pattern.en_passant
            && target
                .square()
                .is_none_or(|to| to.rank() == Rank::Fifth.relative_to(us)) =>
        {
            return en_passant(pattern, line, men);
        }
        Some(victim) => match named(target, line, !us) {
            Bitboard::EMPTY => {
                return Illegal::NoSuchVictim {
                    victim,
                    among: target.squares,
                };
            }
            victims => victims,
        },
        None if target == Selector::ANY && pattern.action == Action::Takes => {
            position.board().by_color(!us)
        }
        None => target.squares,
    };

    let steps = men
        .into_iter()
        .flat_map(|from| targets.into_iter().map(move |to| (from, to)));
    let mut steps: Vec<_> = steps
        .filter(|&(from, to)| may_mean(pattern, position, from, to))
        .collect();
    steps.sort_by_key(|&(from, to)| {
        (from.rank() as u8).abs_diff(to.rank() as u8)
            + (from.file() as u8).abs_diff(to.file() as u8)
    });
    let refusals = steps
        .into_iter()
        .filter_map(|(from, to)| attempt(pattern, from, to).refusal(line));
    // Plain `PxP` may be meant as en passant.
    let passing = (role == Some(Role::Pawn) && target.role == role)
        .then(|| en_passant(pattern, line, men & targets.beside()))
        .filter(|&illegal| illegal != Illegal::NoEnPassant);
    Illegal::closest(refusals.chain(passing)).unwrap_or(match pattern.action {
        Action::Takes if targets.several() => Illegal::NoCapture {
            role,
            victim: target.role,
        },
        _ => Illegal::OutOfReach { men, targets },
    })
}

fn attempt(pattern: &Pattern, from: Square, to: Square) -> Attempt {
    Attempt {
        from,
        to,
        takes: pattern.action == Action::Takes || pattern.en_passant,
        promotion: pattern.promotion,
    }
}

/// Whether the writer may have meant this move. For a pawn, that is mostly a move forwards.
fn may_mean(pattern: &Pattern, position: &Position, from: Square, to: Square) -> bool {
    let (board, us) = (position.board(), position.turn());
    let ahead = (to.rank() as i8 - from.rank() as i8) * us.forward();
    let straight = from.file() == to.file();
    let elsewhere = (pattern.mover.squares & to.file()).is_empty();
    match pattern.action {
        Action::Advances(ranks) => straight && ahead == ranks,
        _ if board.role_at(from) != Some(Role::Pawn) => true,
        _ if pattern.mover.square().is_some() && pattern.target.square().is_some() => true,
        _ if pattern.target.squares.len() > 2 => ahead == 1,
        Action::Goes => straight || elsewhere || ahead == 1 && board.by_color(!us).contains(to),
        _ => true,
    }
}

/// The men of `color` that `selector` names.
fn named(selector: Selector, line: &Line, color: Color) -> Bitboard {
    let men = selector.men(line.position(), color);
    match selector.side.map(|side| pieces_of_side(line, men, side)) {
        Some([Bitboard::EMPTY, nearest]) => nearest,
        Some([original, _]) => original,
        None => men,
    }
}

fn missing_mover(mover: Selector, position: &Position) -> Illegal {
    let Some(square) = mover.square() else {
        let (role, among) = (mover.role.unwrap_or(Role::Pawn), mover.squares);
        return Illegal::NoSuchMan { role, among };
    };
    match (position.board().piece_at(square), mover.role) {
        (Some(man), _) if man.color != position.turn() => Illegal::OpponentsMan { square },
        (Some(_), Some(named)) => Illegal::WrongMan { square, named },
        _ => Illegal::EmptyOrigin { square },
    }
}

/// `PxP e.p.`, for which each of `pawns` beside an enemy pawn may have its own reason.
fn en_passant(pattern: &Pattern, line: &Line, pawns: Bitboard) -> Illegal {
    let us = line.position().turn();
    let refusals = (pawns & Rank::Fifth.relative_to(us))
        .into_iter()
        .flat_map(|from| [-1, 1].map(|files| Some((from, from.offset(files, us.forward())?))))
        .flatten()
        .filter_map(|(from, to)| attempt(pattern, from, to).refusal(line))
        .filter(|illegal| {
            illegal.is_only_unsafe()
                || matches!(
                    illegal,
                    Illegal::Step {
                        fault: StepFault::EnPassantTooLate | StepFault::EnPassantAfterOneStep,
                        ..
                    }
                )
        });
    Illegal::closest(refusals).unwrap_or(Illegal::NoEnPassant)
}

/// Whether `pattern` is castling on `wing`, by name or as the king's move.
fn asks_to_castle(pattern: &Pattern, line: &Line, wing: Wing) -> bool {
    if let Action::Castles(named) = pattern.action {
        return named.is_none_or(|named| named == wing);
    }
    let position = line.position();
    let (us, king) = (position.turn(), position.king(position.turn()));
    let rook = match position.variant() {
        Variant::Chess960 => position.castling_rook(us, wing),
        // The corner, even if the right is lost, since that is then the reason to give.
        Variant::Standard => {
            let corner = if wing == Wing::King { File::H } else { File::A };
            let home = Square::new(File::E, Rank::First.relative_to(us));
            (king == home).then_some(Square::new(corner, home.rank()))
        }
    };
    let Some(rook) = rook.filter(|_| pattern.mover.men(position, us) == king.into()) else {
        return false;
    };
    let king_to = Castling::new(king, rook).king_to;
    let leaps = pattern.action == Action::Goes
        && pattern.target.square() == Some(king_to)
        && !attacks::king(king).contains(king_to);
    leaps || pattern.takes_own_rook(position, rook)
}

fn castling(pattern: &Pattern, line: &Line) -> Option<Illegal> {
    let wings = Wing::ALL
        .into_iter()
        .filter(|&wing| asks_to_castle(pattern, line, wing));
    Illegal::closest(wings.filter_map(|wing| Illegal::of_castling(line, wing)))
}

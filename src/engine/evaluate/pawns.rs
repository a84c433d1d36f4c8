//! What one side's pawns are worth: their structure, passed pawns, and the king's shelter.

use super::geometry::{advance, ahead, distance, guarded, inward, pushed};
use super::{Tapered, piece_material};
use crate::chess::{Bitboard, Color, Position, Rank, Role, Square};

const PAWN: Tapered = Tapered(85, 110);
const DOUBLED: Tapered = Tapered(-10, -22);
const ISOLATED: Tapered = Tapered(-11, -10);
const CONNECTED: Tapered = Tapered(5, 5);
/// For each enemy piece that a pawn attacks.
const THREAT: Tapered = Tapered(40, 30);
/// For a passed pawn that the king cannot catch and no piece can stop.
const UNSTOPPABLE: Tapered = Tapered(0, 350);

pub fn evaluate(position: &Position, us: Color) -> Tapered {
    let board = position.board();
    let ours = board.by_piece(Role::Pawn.of(us));
    let theirs = board.by_piece(Role::Pawn.of(!us));
    let (in_front, behind) = (ahead(ours, us), ahead(ours, !us));
    let opposed = ahead(theirs, !us);
    let their_pieces = board.by_color(!us) ^ theirs ^ position.king(!us);
    let each = |squares: Bitboard, weight: Tapered| weight * squares.len() as i32;

    let mut total = each(ours, PAWN)
        + each(ours & in_front, DOUBLED)
        + each(ours & !(ours | in_front | behind).beside(), ISOLATED)
        + each(ours & (guarded(ours, us) | ours.beside()), CONNECTED)
        + each(guarded(ours, us) & their_pieces, THREAT)
        + shelter(position.king(us), ours, us);
    for pawn in ours {
        total += space(pawn, us);
    }
    for pawn in ours & !(opposed | opposed.beside() | behind) {
        total += passed(position, pawn, us);
    }
    total
}

/// Centre pawns belong on the fourth rank, and the others can wait.
fn space(pawn: Square, us: Color) -> Tapered {
    let steps = advance(pawn, us) - 1;
    let for_each_step = [0, 0, 4, 10][inward(pawn) as usize];
    Tapered(for_each_step * [0, 1, 3][steps.min(2) as usize], 2 * steps)
}

fn passed(position: &Position, pawn: Square, us: Color) -> Tapered {
    let board = position.board();
    let steps = advance(pawn, us) - 1;
    let path = ahead(pawn.into(), us);
    let next = pawn.offset(0, us.forward()).unwrap_or(pawn);
    let away = |color, square| distance(position.king(color), square);

    let mut weight = steps * steps;
    if board.occupied().contains(next) {
        weight = weight * 2 / 3;
    }
    let king_support = (2 * away(!us, next) - away(us, next) - 3) * weight / 2;
    let mut total = Tapered(3 * weight, 8 + 5 * weight + king_support);

    let goal = Square::new(pawn.file(), Rank::Eighth.relative_to(us));
    let head_start = i32::from(position.turn() != us);
    let outruns = distance(pawn, goal) < away(!us, goal) - head_start;
    if outruns && (path & board.occupied()).is_empty() && piece_material(board, !us) == 0 {
        total += UNSTOPPABLE;
    }
    total
}

/// The king wants a pawn close in front of it on its own file and on each one beside. A centre
/// pawn may go ahead, since the king should be leaving anyway.
fn shelter(king: Square, pawns: Bitboard, us: Color) -> Tapered {
    let cost = |square: Square| {
        let near = pushed(square.into(), us) | square;
        let on_file = (ahead(near, us) & pawns).any();
        if (near & pawns).any() || on_file && inward(square) == 3 {
            0
        } else if (pushed(near, us) & pawns).any() {
            8
        } else if on_file {
            18
        } else {
            28
        }
    };
    let row = Bitboard::from(king).beside() | king;
    Tapered(-row.into_iter().map(cost).sum::<i32>(), 0)
}

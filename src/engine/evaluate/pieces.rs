//! What one side's pieces are worth: where they stand, where they can go, and what they aim at.

use super::geometry::{advance, ahead, centrality, guarded, inward, pushed};
use super::{Tapered, count};
use crate::chess::{Bitboard, Board, Color, Position, Rank, Role, Square, Wing, attacks};

struct Weights {
    role: Role,
    worth: Tapered,
    /// For each step from a corner towards the centre, beyond three.
    central: Tapered,
    /// For each safe square within its reach, beyond `usual_reach`.
    mobile: Tapered,
    usual_reach: i32,
    /// For each square that it attacks round the enemy king.
    king_attack: i32,
}

#[rustfmt::skip]
const WEIGHTS: [Weights; 4] = [
    Weights { role: Role::Knight, worth: Tapered(330, 325), central: Tapered(5, 6), mobile: Tapered(4, 4), usual_reach: 4,  king_attack: 3 },
    Weights { role: Role::Bishop, worth: Tapered(340, 340), central: Tapered(2, 3), mobile: Tapered(4, 4), usual_reach: 6,  king_attack: 2 },
    Weights { role: Role::Rook,   worth: Tapered(470, 570), central: Tapered(1, 0), mobile: Tapered(2, 4), usual_reach: 6,  king_attack: 2 },
    Weights { role: Role::Queen,  worth: Tapered(1000, 1050), central: Tapered(0, 5), mobile: Tapered(1, 3), usual_reach: 12, king_attack: 3 },
];

const BISHOP_PAIR: Tapered = Tapered(28, 50);
const UNDEVELOPED: Tapered = Tapered(-14, 0);
/// For each minor piece still at home once the queen is out.
const EARLY_QUEEN: Tapered = Tapered(-7, 0);
const OUTPOST: Tapered = Tapered(20, 12);
/// For a rook with no pawn of its own in front, and again if there is no enemy pawn either.
const OPEN_FILE: Tapered = Tapered(15, 5);
const SEVENTH_RANK: Tapered = Tapered(12, 18);
/// For a minor piece that attacks a rook or queen, or a rook that attacks a queen.
const THREAT: Tapered = Tapered(25, 20);
const CASTLING_RIGHT: Tapered = Tapered(12, 0);
const GREATEST_ATTACK: i32 = 400;

pub fn evaluate(position: &Position, us: Color) -> Tapered {
    let board = position.board();
    let safe = !(board.by_color(us) | guarded(board.by_piece(Role::Pawn.of(!us)), !us));
    let ring = attacks::king(position.king(!us));
    let target = ring | pushed(ring, !us);
    let queens = board.by_piece(Role::Queen.of(!us));
    let majors = queens | board.by_piece(Role::Rook.of(!us));

    let mut total = king(position, us);
    let (mut attackers, mut king_attack) = (0, 0);
    for weights in &WEIGHTS {
        let piece = weights.role.of(us);
        let victims = match weights.role {
            Role::Queen => Bitboard::EMPTY,
            Role::Rook => queens,
            _ => majors,
        };
        for square in board.by_piece(piece) {
            let reach = attacks::of(piece, square, board.occupied());
            total += weights.worth
                + weights.central * (centrality(square) - 3)
                + weights.mobile * ((reach & safe).len() as i32 - weights.usual_reach)
                + placement(board, weights.role, square, us);
            if (reach & victims).any() {
                total += THREAT;
            }
            if (reach & target).any() {
                attackers += 1;
                king_attack += weights.king_attack * (reach & target).len() as i32;
            }
        }
    }
    if count(board, Role::Bishop, us) > 1 {
        total += BISHOP_PAIR;
    }
    // One piece is no attack, and few succeed without the queen.
    let attack = (king_attack * king_attack.min(30) * (attackers - 1) / 12).min(GREATEST_ATTACK);
    let has_queen = count(board, Role::Queen, us) > 0;
    total + Tapered(if has_queen { attack } else { attack / 4 }, 0)
}

/// What is special about this square for this kind of piece.
fn placement(board: &Board, role: Role, square: Square, us: Color) -> Tapered {
    let pawns = |color| board.by_piece(Role::Pawn.of(color));
    let in_front = ahead(square.into(), us);
    let when = |holds: bool, weight: Tapered| weight * i32::from(holds);
    match (role, advance(square, us)) {
        (Role::Knight | Role::Bishop, 0) => UNDEVELOPED,
        (Role::Knight, 3..=5) => {
            let secure = (in_front.beside() & pawns(!us)).is_empty();
            when(secure && guarded(pawns(us), us).contains(square), OUTPOST)
        }
        (Role::Rook, 6) => SEVENTH_RANK,
        (Role::Rook, _) if (in_front & pawns(us)).is_empty() => {
            OPEN_FILE + when((in_front & pawns(!us)).is_empty(), OPEN_FILE)
        }
        (Role::Queen, 2..) => {
            let minors = board.by_role(Role::Knight) | board.by_role(Role::Bishop);
            let home = minors & board.by_color(us) & Rank::First.relative_to(us);
            EARLY_QUEEN * home.len() as i32
        }
        _ => Tapered::default(),
    }
}

/// The king hides on a wing while there are pieces about, and then heads for the centre.
fn king(position: &Position, us: Color) -> Tapered {
    let king = position.king(us);
    let hidden = [20, 35, 10, -15][inward(king) as usize] - 25 * advance(king, us).min(4);
    let may_castle = |wing| position.castling_rook(us, wing).is_some();
    Tapered(hidden, 11 * centrality(king))
        + CASTLING_RIGHT * i32::from(may_castle(Wing::King) || may_castle(Wing::Queen))
}

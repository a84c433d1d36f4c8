//! How good a quiet position looks, from the rules of thumb that a club player knows.

mod endgame;
mod geometry;
mod pawns;
mod pieces;

use std::ops::{Add, AddAssign, Mul, Sub};

use crate::chess::{Board, Color, Position, Role};

/// No evaluation goes beyond this, which keeps them clear of the scores for mate.
const LIMIT: i32 = 20_000;

/// The points of both sides' pieces at the start, pawns aside.
const FULL_BOARD: i32 = 62;
/// With no more than these left, it is wholly an endgame.
const ENDGAME: i32 = 10;

/// For having the move.
const TEMPO: i32 = 12;

/// Centipawns in the middlegame, and in the endgame.
#[derive(Clone, Copy, Debug, Default)]
struct Tapered(i32, i32);

/// In centipawns, for the side to move.
pub fn evaluate(position: &Position) -> i32 {
    let (board, us) = (position.board(), position.turn());
    if let Some(score) = endgame::mop_up(position) {
        return score;
    }
    let side = |color| pawns::evaluate(position, color) + pieces::evaluate(position, color);
    let Tapered(middle, end) = side(us) - side(!us);

    let span = FULL_BOARD - ENDGAME;
    let phase = (piece_material(board, us) + piece_material(board, !us) - ENDGAME).clamp(0, span);
    let score = (middle * phase + end * (span - phase)) / span + TEMPO;
    let leader = if score > 0 { us } else { !us };
    (score * endgame::winning_chances(position, leader) / 100).clamp(-LIMIT, LIMIT)
}

/// The points of `color`'s pieces, pawns aside.
pub fn piece_material(board: &Board, color: Color) -> i32 {
    let points = |role: Role| count(board, role, color) * i32::from(role.points());
    points(Role::Knight) + points(Role::Bishop) + points(Role::Rook) + points(Role::Queen)
}

fn count(board: &Board, role: Role, color: Color) -> i32 {
    board.by_piece(role.of(color)).len() as i32
}

impl Add for Tapered {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl AddAssign for Tapered {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Tapered {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<i32> for Tapered {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self(self.0 * times, self.1 * times)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::position;

    #[test]
    fn neither_colour_is_favoured() {
        for placement in [
            "r1bq1rk1/pp3ppp/2n1pn2/3p4/1bPP4/2N2N2/PP2BPPP/R1BQK2R",
            "8/1p3k2/p5p1/3P4/2r4P/5K2/P3R3/8",
            "8/8/2k5/8/8/8/8/1NB1K3",
        ] {
            let swap = |c: char| match c.is_uppercase() {
                true => c.to_ascii_lowercase(),
                false => c.to_ascii_uppercase(),
            };
            let rows: Vec<_> = placement.rsplit('/').collect();
            let mirrored: String = rows.join("/").chars().map(swap).collect();
            assert_eq!(
                evaluate(&position(&format!("{placement} w"))),
                evaluate(&position(&format!("{mirrored} b"))),
            );
        }
    }

    #[test]
    fn it_knows_the_rules_of_thumb() {
        for (rule, better, worse) in [
            (
                "a knight on the rim",
                "4k3/p7/8/8/3N4/8/P7/4K3",
                "4k3/p7/8/8/7N/8/P7/4K3",
            ),
            (
                "a passed pawn",
                "4k3/7p/8/1P6/8/8/8/4K3",
                "4k3/1p6/8/1P6/8/8/8/4K3",
            ),
            (
                "an active king",
                "4k3/p7/8/8/4K3/8/P7/8",
                "4k3/p7/8/8/8/8/P7/7K",
            ),
            (
                "a pawn can win",
                "4k3/8/8/8/8/8/3P4/4K3",
                "4k3/8/8/8/8/8/3N4/3NK3",
            ),
            (
                "a sheltered king",
                "rnbq1rk1/ppp2ppp/8/8/8/8/PPP2PPP/RNBQ1RK1",
                "rnbq1rk1/ppp2ppp/8/8/5PPP/8/PPP5/RNBQ1RK1",
            ),
        ] {
            assert!(
                evaluate(&position(better)) > evaluate(&position(worse)),
                "{rule}"
            );
        }
    }
}

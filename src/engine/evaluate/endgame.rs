//! Endings where counting material misleads: those that are drawn, and mating a bare king.

use super::geometry::{centrality, distance, gaps};
use super::{count, piece_material};
use crate::chess::{Bitboard, Color, Position, Role, Square, attacks};

/// Added to a forced win, so that the leader is glad to trade down to one.
const WON: i32 = 500;

/// How much of `leader`'s advantage counts, in per cent.
pub fn winning_chances(position: &Position, leader: Color) -> i32 {
    let board = position.board();
    let (ours, theirs) = (
        piece_material(board, leader),
        piece_material(board, !leader),
    );
    let only_knights = ours == 3 * count(board, Role::Knight, leader);
    let opposite_bishops =
        (ours, theirs) == (3, 3) && board.by_role(Role::Bishop).has_both_shades();
    let pawnless = count(board, Role::Pawn, leader) == 0;
    let chances = if pawnless && (ours - theirs < 4 || only_knights && ours == 6) {
        10
    } else if opposite_bishops {
        55
    } else {
        100
    };
    // A lead that makes no progress is on its way to a draw by the fifty-move rule.
    let stale = position.quiet_plies().clamp(20, 100) as i32 - 20;
    chances * (160 - stale) / 160
}

/// The score for the side to move, if one side has a bare king and the other the pieces to mate
/// it. Mate is far beyond the horizon, so this rewards the steps towards it.
pub fn mop_up(position: &Position) -> Option<i32> {
    let board = position.board();
    let loser = Color::ALL
        .into_iter()
        .find(|&color| !board.by_color(color).several())?;
    let winner = !loser;
    let (king, bare_king) = (position.king(winner), position.king(loser));

    let bishops = board.by_role(Role::Bishop);
    let majors = board.by_role(Role::Rook) | board.by_role(Role::Queen);
    let cornered = if majors.any() || bishops.has_both_shades() {
        20 * (6 - centrality(bare_king))
    } else if bishops.any() && board.by_role(Role::Knight).any() {
        // Bishop and knight mate only in a corner of the bishop's colour.
        let is_light = (bishops & Bitboard::LIGHT).any();
        let (files, ranks) = gaps(bare_king, if is_light { Square::A1 } else { Square::H1 });
        40 * (files - ranks).abs()
    } else {
        return None;
    };

    let (files, ranks) = gaps(king, bare_king);
    let score =
        WON + 110 * (piece_material(board, winner) + count(board, Role::Pawn, winner)) + cornered
            - 8 * (files + ranks + distance(king, bare_king))
            - 4 * king_space(position, loser);
    Some(if position.turn() == winner {
        score
    } else {
        -score
    })
}

/// How many squares the bare king could walk to if nothing else moved.
fn king_space(position: &Position, loser: Color) -> i32 {
    let (board, king) = (position.board(), position.king(loser));
    let occupied = board.occupied() ^ king;
    let attacked = board
        .pieces()
        .filter(|(_, piece)| piece.color != loser)
        .fold(Bitboard::EMPTY, |attacked, (square, piece)| {
            attacked | attacks::of(piece, square, occupied)
        });
    let mut reached = Bitboard::from(king);
    loop {
        let row = reached | reached.beside();
        let grown = reached | (row | row.shifted(8) | row.shifted(-8)) & !attacked;
        if grown == reached {
            return reached.len() as i32;
        }
        reached = grown;
    }
}

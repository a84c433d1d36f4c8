//! Men, squares and lists as they are named in a sentence to the mover.

use crate::chess::{Bitboard, File, Position, Rank, Role, Square};

/// Gives "your knight on c3", or "the bishop on b4" if it is the opponent's.
pub(super) fn man(position: &Position, square: Square) -> String {
    match position.board().piece_at(square) {
        Some(man) if man.color == position.turn() => format!("your {} on {square}", man.role),
        Some(man) => format!("the {} on {square}", man.role),
        None => square.to_string(),
    }
}

/// Gives "the rook on e8 and the bishop on b4".
pub(super) fn men(position: &Position, squares: Bitboard) -> String {
    list(
        squares.into_iter().map(|square| man(position, square)),
        "and",
    )
}

/// Gives "a3, c3 or d2".
pub(super) fn squares(squares: Bitboard, conjunction: &str) -> String {
    let mut squares: Vec<_> = squares.into_iter().collect();
    squares.sort_by_key(|square| square.file());
    list(squares.iter().map(Square::to_string), conjunction)
}

/// Gives "e4", "the e-file", "the c-file or the f-file" or "rank 8".
pub(super) fn region(among: Bitboard) -> String {
    let whole = |line: Bitboard| among & line == line;
    let files = File::ALL.into_iter().filter(|&file| whole(file.into()));
    let ranks = Rank::ALL.into_iter().filter(|&rank| whole(rank.into()));
    match among.len() {
        0 => "such a square".to_owned(),
        1..8 => squares(among, "or"),
        64 => "the board".to_owned(),
        _ => {
            let files = files.map(|file| format!("the {file}-file"));
            list(files.chain(ranks.map(|rank| format!("rank {rank}"))), "or")
        }
    }
}

pub(super) fn list(items: impl Iterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<_> = items.collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} {conjunction} {last}", items.join(", "))
    }
}

pub(super) fn kind(role: Option<Role>) -> &'static str {
    role.map_or("piece", Role::name)
}

/// `clause` with its capital and its full stop.
pub(super) fn sentence(mut clause: String) -> String {
    if let Some(first) = clause.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    clause + "."
}

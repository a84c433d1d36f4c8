//! Short ways for a test to set up a position.

use super::{Line, Position, Variant};

/// The standard position with this FEN.
pub fn position(fen: &str) -> Position {
    Position::from_fen(fen, Variant::Standard).unwrap().0
}

/// A position drawn as eight rows of letters and dots, followed by the rest of its FEN.
pub fn diagram(drawing: &str) -> Position {
    let words: Vec<_> = drawing.split_whitespace().collect();
    let (squares, rest) = words.split_at(64);
    let rows: Vec<_> = squares
        .chunks(8)
        .map(|row| row.concat().replace('.', "1"))
        .collect();
    position(&format!("{} {}", rows.join("/"), rest.join(" ")))
}

/// These UCI moves from the usual start.
pub fn line(moves: &str) -> Line {
    line_from(&Position::start().fen(), moves)
}

/// These UCI moves from `fen`.
pub fn line_from(fen: &str, moves: &str) -> Line {
    let line = Line::new(position(fen)).followed_by(moves);
    line.unwrap_or_else(|| panic!("a move of {moves} is illegal"))
}

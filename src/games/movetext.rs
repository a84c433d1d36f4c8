//! Moves as they are stored: in UCI, with spaces between.

use anyhow::Context as _;

use crate::chess::{Line, Position, Variant};

/// The moves of `line` after its first `skipped`, as they are stored.
pub fn write_moves(line: &Line, skipped: usize) -> String {
    let steps = line.steps().skip(skipped);
    Vec::from_iter(steps.map(|(position, played)| position.uci(played))).join(" ")
}

pub fn read_line(variant: Variant, start: &str, moves: &str) -> anyhow::Result<Line> {
    let line = Line::new(Position::from_fen(start, variant)?.0);
    line.followed_by(moves)
        .context("a stored move is not legal")
}

//! Legal games of any length.

use rookery::chess::{Line, Move, Position, Role};

/// `line` played on until it has `plies`, with no capture and as few pawn moves as the rules allow.
pub fn extended(mut line: Line, plies: usize) -> Line {
    use rand::seq::SliceRandom;
    let mut random = <rand::rngs::StdRng as rand::SeedableRng>::seed_from_u64(plies as u64);
    let mut quiet = 0;
    while line.moves().len() < plies {
        let position: Position = *line.position();
        let mut moves: Vec<Move> = position.legal_moves().iter().copied().collect();
        moves.shuffle(&mut random);
        let is_progress = |it: &Move| it.role == Role::Pawn || it.capture.is_some();
        moves.sort_by_key(|it| (is_progress(it) != (quiet > 135), it.capture.is_some()));
        let goes_on = |&played: &Move| {
            line.push(played);
            let goes_on = line.verdict().is_none();
            line.truncate(line.moves().len() - usize::from(!goes_on));
            goes_on
        };
        let played = moves.into_iter().find(goes_on).expect("the game can go on");
        quiet = if is_progress(&played) { 0 } else { quiet + 1 };
    }
    line
}

/// The moves of `line` after its first `skipped`, in SAN.
pub fn san(line: &Line, skipped: usize) -> Vec<String> {
    let steps = line.steps().skip(skipped);
    steps
        .map(|(position, played)| position.san(played))
        .collect()
}

//! A start position and the moves played from it: all that the rules need to judge a game.

use super::{Color, Move, Position};

/// A series of legal moves, with the position before and after each.
///
/// ```
/// use rookery::chess::{Claim, Line, Position};
///
/// let twice = "g1f3 g8f6 f3g1 f6g8 ".repeat(2);
/// let line = Line::new(Position::start()).followed_by(&twice).unwrap();
/// assert_eq!(line.claim(), Some(Claim::ThreefoldRepetition));
/// assert_eq!(line.verdict(), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// One more than there are moves.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

/// An ending that the rules impose without a claim by either player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The side to move is in check and has no move.
    Checkmate {
        /// The side that gave it.
        winner: Color,
    },
    /// The side to move is not in check and has no move.
    Stalemate,
    /// Neither side has the men to mate.
    InsufficientMaterial,
    /// The position has stood five times.
    FivefoldRepetition,
    /// Each side has made 75 moves with no capture and no pawn move.
    SeventyFiveMoves,
}

/// A ground on which a player may claim a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// The position has stood three times.
    ThreefoldRepetition,
    /// Each side has made 50 moves with no capture and no pawn move.
    FiftyMoves,
}

impl Line {
    /// A line with no moves yet.
    pub fn new(start: Position) -> Self {
        Self {
            positions: vec![start],
            moves: Vec::new(),
        }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The position after `plies` moves, or after the last if there are fewer.
    pub(crate) fn position_after(&self, plies: usize) -> &Position {
        &self.positions[plies.min(self.moves.len())]
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move with the position in which it was played.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = (&Position, Move)> + ExactSizeIterator {
        self.positions.iter().zip(self.moves.iter().copied())
    }

    /// Plays `next`, which must be legal in [`Self::position`], as for [`Position::after`].
    pub fn push(&mut self, next: Move) {
        self.positions.push(self.position().after(next));
        self.moves.push(next);
    }

    /// This line and then the UCI `moves`, if each of them is legal in its turn.
    pub fn followed_by(mut self, moves: &str) -> Option<Self> {
        for text in moves.split_whitespace() {
            self.push(self.position().parse_uci(text)?);
        }
        Some(self)
    }

    /// Keeps only the first `plies` moves.
    pub fn truncate(&mut self, plies: usize) {
        self.moves.truncate(plies);
        self.positions.truncate(self.moves.len() + 1);
    }

    /// A copy of its first `plies` moves.
    pub(crate) fn up_to(&self, plies: usize) -> Self {
        let plies = plies.min(self.moves.len());
        Self {
            positions: self.positions[..=plies].into(),
            moves: self.moves[..plies].into(),
        }
    }

    /// How the rules end the game here, if they do. Checkmate outranks every draw.
    pub fn verdict(&self) -> Option<Verdict> {
        let position = self.position();
        if position.count_legal_moves() == 0 {
            let winner = !position.turn();
            Some(if position.is_check() {
                Verdict::Checkmate { winner }
            } else {
                Verdict::Stalemate
            })
        } else if !Color::ALL.into_iter().any(|color| position.can_mate(color)) {
            Some(Verdict::InsufficientMaterial)
        } else if self.repetitions() >= 5 {
            Some(Verdict::FivefoldRepetition)
        } else {
            (position.quiet_plies() >= 150).then_some(Verdict::SeventyFiveMoves)
        }
    }

    /// The ground on which a draw can be claimed in the position on the board.
    pub fn claim(&self) -> Option<Claim> {
        if self.repetitions() >= 3 {
            Some(Claim::ThreefoldRepetition)
        } else {
            (self.position().quiet_plies() >= 100).then_some(Claim::FiftyMoves)
        }
    }

    /// How often the present position has stood, this time included.
    fn repetitions(&self) -> usize {
        let now = self.position();
        let repeatable = (now.quiet_plies() as usize).saturating_add(1);
        (self.positions.iter().rev().take(repeatable))
            .filter(|earlier| earlier.repeats(now))
            .count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::testing::{line, line_from};

    const THERE_AND_BACK: &str = "g1f3 g8f6 f3g1 f6g8 ";

    #[test]
    fn three_times_is_a_claim_and_five_times_a_draw() {
        let judged = [1, 2, 3, 4].map(|times| {
            let line = line(&THERE_AND_BACK.repeat(times));
            (line.claim().is_some(), line.verdict())
        });
        let fivefold = Some(Verdict::FivefoldRepetition);
        assert_eq!(
            judged,
            [(false, None), (true, None), (true, None), (true, fivefold)]
        );
    }

    #[test]
    fn a_lost_chance_to_take_en_passant_makes_a_new_position() {
        let moves = format!("e2e4 a7a6 e4e5 d7d5 {}", THERE_AND_BACK.repeat(2));
        assert_eq!(line(&moves).claim(), None);
    }

    #[test]
    fn checkmate_outranks_the_move_count() {
        let line = line_from("4k3/8/4K3/8/8/8/8/R7 w - - 149 100", "a1a8");
        assert_eq!(
            line.verdict(),
            Some(Verdict::Checkmate {
                winner: Color::White
            })
        );
    }
}

//! Games with no tags, numbers or results, one to a line, as lists of UCI moves come.

use crate::chess::notation::{self, Family, Letters};
use crate::chess::pgn::{MOST_PLIES, words};
use crate::chess::{Line, Position};

/// Follows such a game, since only the moves can tell a new game from a wrapped line.
pub(super) struct Rows {
    /// The game so far, unless some row could not be played.
    line: Option<Line>,
    /// Whether the last row held more than a move for each side.
    long: bool,
}

impl Default for Rows {
    fn default() -> Self {
        Self {
            line: Some(Line::new(Position::start())),
            long: false,
        }
    }
}

impl Rows {
    /// Whether `row` is a new game: it plays from the start, and does not go on from the last row.
    pub fn restart(&mut self, row: &str, after_blank: bool, letters: Letters) -> bool {
        let moves = || {
            row.split_whitespace()
                .take_while(|word| words::result(word).is_none())
        };
        let plays = |line: &mut Line| {
            moves().all(|word| {
                let found = notation::read_in_file(word, line, Family::Algebraic, letters);
                line.moves().len() < MOST_PLIES
                    && found.map(|found| line.push(found.played)).is_ok()
            })
        };
        let count = moves().count();
        // A few moves from the middle of a game are often legal from the start as well.
        let is_conclusive = match self.line {
            Some(_) => self.long || count > 2,
            None => after_blank || count > 5,
        };
        let mut fresh = Line::new(Position::start());
        let opens = is_conclusive && count > 0 && plays(&mut fresh);
        let goes_on = !(opens && after_blank) && self.line.as_mut().is_some_and(plays);
        self.long = count > 2;
        if !goes_on {
            self.line = opens.then_some(fresh);
        }
        opens && !goes_on
    }
}

//! Whose turn it is to have White.

use std::cmp::Ordering;

use super::{Pair, Pairing, Seed};
use crate::chess::{ByColor, Color};

/// A player's colour preference, and its strength.
#[derive(Clone, Copy)]
pub struct Preference {
    seed: Seed,
    color: Option<Color>,
    strength: Strength,
    /// How many more games they have had with one colour than with the other.
    imbalance: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// They have not played yet.
    None,
    /// It would alternate their colours.
    Mild,
    /// It would even their colours out.
    Strong,
    /// The other would be their third in a row, or put it three ahead.
    Absolute,
}

impl Preference {
    pub fn after(seed: Seed, history: &[Pairing]) -> Self {
        let games = history
            .iter()
            .filter(|meeting| meeting.pair.black.is_some());
        let had: Vec<_> = games.filter_map(|game| game.pair.side_of(seed)).collect();
        let whites = had.iter().filter(|&&color| color == Color::White).count();
        let blacks = had.len() - whites;
        let rarer = match whites.cmp(&blacks) {
            Ordering::Less => Some(Color::White),
            Ordering::Equal => None,
            Ordering::Greater => Some(Color::Black),
        };
        let imbalance = whites.abs_diff(blacks);
        let (color, strength) = match had[..] {
            [] => (None, Strength::None),
            _ if imbalance > 1 => (rarer, Strength::Absolute),
            [.., before, last] if before == last => (Some(!last), Strength::Absolute),
            _ if imbalance == 1 => (rarer, Strength::Strong),
            [.., last] => (Some(!last), Strength::Mild),
        };
        Self {
            seed,
            color,
            strength,
            imbalance,
        }
    }

    /// The strength of the preference that would go unmet if these two played.
    pub fn conflict(self, other: Self) -> Strength {
        if self.color == other.color {
            self.strength.min(other.strength)
        } else {
            Strength::None
        }
    }

    /// Seats this player against a `lower` one. The stronger preference is met, or else the higher
    /// player's. Where there is none, the higher players have White on every other board.
    pub fn seat(self, lower: Self, board: usize) -> Pair {
        let (first, second) = if (lower.strength, lower.imbalance) > (self.strength, self.imbalance)
        {
            (lower, self)
        } else {
            (self, lower)
        };
        let color = first.color.unwrap_or(Color::ALL[board % 2]);
        let seed = |side| {
            if side == color {
                first.seed
            } else {
                second.seed
            }
        };
        Pair::game(ByColor::from_fn(seed))
    }
}

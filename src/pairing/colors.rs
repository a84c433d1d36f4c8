//! Whose turn it is to have White, by FIDE's rules for a Swiss.

use std::cmp::Ordering;

use super::{Pair, Pairing, Seed};
use crate::chess::{ByColor, Color};

/// A player's colours so far, and the one that they are due.
pub struct Preference {
    seed: Seed,
    /// In the games that were played.
    had: Vec<Color>,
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
        let games = history.iter().filter(|pairing| pairing.is_played());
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
            had,
            color,
            strength,
            imbalance,
        }
    }

    /// The strength of the preference that would go unmet if these two played.
    pub fn conflict(&self, other: &Self) -> Strength {
        if self.color == other.color {
            self.strength.min(other.strength)
        } else {
            Strength::None
        }
    }

    pub fn would_lead_by_three(&self, side: Color) -> bool {
        let lead = if self.color == Some(side) {
            self.imbalance.abs_diff(1)
        } else {
            self.imbalance + 1
        };
        lead > 2
    }

    pub fn would_be_third_in_a_row(&self, side: Color) -> bool {
        self.had.ends_with(&[side; 2])
    }

    /// Seats this player against a `lower` one. If neither has played, this one has `at_first`.
    pub fn seat(&self, lower: &Self, at_first: Color) -> Pair {
        let urgency = |it: &Self| (it.strength, it.imbalance.max(1));
        let latest = self.had.iter().rev().zip(lower.had.iter().rev());
        let own = match urgency(self).cmp(&urgency(lower)) {
            Ordering::Less => lower.color.map(|color| !color),
            Ordering::Equal if self.color == lower.color => {
                let mut differences = latest.filter(|(mine, theirs)| mine != theirs);
                differences.next().map(|(_, &theirs)| theirs).or(self.color)
            }
            Ordering::Equal | Ordering::Greater => self.color,
        };
        let seed = |side| match side == own.unwrap_or(at_first) {
            true => self.seed,
            false => lower.seed,
        };
        Pair::game(ByColor::from_fn(seed))
    }
}

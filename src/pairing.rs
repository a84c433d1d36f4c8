//! The arithmetic of tournaments: who plays whom, with which colour, and who is ahead.

pub mod berger;
mod colors;
pub mod knockout;
pub mod standings;
pub mod swiss;
#[cfg(test)]
mod tests;
pub mod trf;

use std::fmt;
use std::iter::Sum;
use std::ops::Add;

use crate::chess::{ByColor, Color};

/// A player, by rank at the start. The top seed is 0.
pub type Seed = usize;

/// Who has White, and who has Black. With nobody for Black it is a bye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub white: Seed,
    pub black: Option<Seed>,
}

/// A pair in its place in an event, with what came of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// From 1.
    pub round: usize,
    /// From 0. The games of one knockout tie share it.
    pub board: usize,
    pub pair: Pair,
    pub result: PairingResult,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PairingResult {
    Running,
    Win(Color),
    /// A win with no game played, as a bye is.
    Forfeit(Color),
    /// With nobody for Black, a half-point bye that the player asked for.
    Draw,
    /// It is over, and neither side scores.
    Void,
}

/// Counted in quarters, the smallest step of Sonneborn-Berger.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(u32);

impl Pair {
    pub fn game(ByColor { white, black }: ByColor<Seed>) -> Self {
        let black = Some(black);
        Self { white, black }
    }

    pub fn bye(white: Seed) -> Self {
        Self { white, black: None }
    }

    /// Both players, unless it is a bye.
    pub fn sides(self) -> Option<ByColor<Seed>> {
        let white = self.white;
        self.black.map(|black| ByColor { white, black })
    }

    pub fn side_of(self, seed: Seed) -> Option<Color> {
        let seat = |side: Color| side.pick(Some(self.white), self.black);
        Color::ALL
            .into_iter()
            .find(|&side| seat(side) == Some(seed))
    }

    pub fn includes(self, seed: Seed) -> bool {
        self.side_of(seed).is_some()
    }

    pub fn opponent_of(self, seed: Seed) -> Option<Seed> {
        Some(self.sides()?[!self.side_of(seed)?])
    }

    pub fn reversed(self) -> Self {
        self.sides().map_or(self, |sides| {
            Self::game(ByColor::from_fn(|side| sides[!side]))
        })
    }
}

impl Pairing {
    /// Whether it is a game with a result, and not a bye or a forfeit.
    pub fn is_played(&self) -> bool {
        let has_result = matches!(self.result, PairingResult::Win(_) | PairingResult::Draw);
        has_result && self.pair.black.is_some()
    }

    pub fn winner(&self) -> Option<Seed> {
        let (PairingResult::Win(side) | PairingResult::Forfeit(side)) = self.result else {
            return None;
        };
        side.pick(Some(self.pair.white), self.pair.black)
    }

    /// What it gives to `seed`: nothing, if they are not in it.
    pub fn points_for(&self, seed: Seed) -> Points {
        if self.winner() == Some(seed) {
            Points::ONE
        } else if self.result == PairingResult::Draw && self.pair.includes(seed) {
            Points::HALF
        } else {
            Points::default()
        }
    }
}

impl Points {
    const HALF: Self = Self(2);
    const ONE: Self = Self(4);

    /// What so many draws are worth.
    fn draws(count: usize) -> Self {
        Self(Self::HALF.0 * count as u32)
    }

    /// What `seed` has scored in these pairings.
    pub fn of<'a>(seed: Seed, pairings: impl IntoIterator<Item = &'a Pairing>) -> Self {
        let each = pairings.into_iter().map(|pairing| pairing.points_for(seed));
        each.sum()
    }

    pub fn as_f64(self) -> f64 {
        f64::from(self.0) / 4.0
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        Self(points.map(|points| points.0).sum())
    }
}

impl fmt::Display for Points {
    /// "0", "½" or "2¼".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fraction = ["", "¼", "½", "¾"][self.0 as usize % 4];
        match self.0 {
            1..4 => f.write_str(fraction),
            quarters => write!(f, "{}{fraction}", quarters / 4),
        }
    }
}

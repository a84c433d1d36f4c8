//! All that the Dutch system asks about one player, worked out from the rounds so far.

use super::SwissEvent;
use crate::chess::Color;
use crate::pairing::colors::Preference;
use crate::pairing::{Pair, Points, Seed};

pub struct Player {
    pub seed: Seed,
    /// Their starting number, from 1.
    pub number: usize,
    pub score: Points,
    pub color: Preference,
    /// Those whom they have played. A forfeit does not count.
    pub opponents: Vec<Seed>,
    /// They have not yet had a full point without playing.
    pub may_have_bye: bool,
    /// It is the last round, and they have more than half of the possible points.
    pub is_topscorer: bool,
    /// In the last round, and in the one before.
    pub floats: [Option<Float>; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Float {
    Down,
    Up,
}

impl Player {
    pub fn new(event: &SwissEvent, seed: Seed, number: usize) -> Self {
        let history = &event.history;
        let own = || (history.iter()).filter(|it| it.pair.includes(seed));
        let score_before =
            |seed, round| Points::of(seed, history.iter().filter(|it| it.round < round));
        let float = |ago: usize| {
            let pairing = own().find(|it| it.round + ago == event.round)?;
            let Some(opponent) = pairing
                .pair
                .opponent_of(seed)
                .filter(|_| pairing.is_played())
            else {
                return (pairing.points_for(seed) > Points::default()).then_some(Float::Down);
            };
            let [mine, theirs] = [seed, opponent].map(|it| score_before(it, pairing.round));
            (mine != theirs).then_some(if mine > theirs {
                Float::Down
            } else {
                Float::Up
            })
        };
        let (score, played) = (Points::of(seed, own()), own().filter(|it| it.is_played()));
        Self {
            seed,
            number,
            score,
            color: Preference::after(seed, history),
            opponents: played.filter_map(|it| it.pair.opponent_of(seed)).collect(),
            may_have_bye: own().all(|it| it.is_played() || it.winner() != Some(seed)),
            is_topscorer: event.round == event.rounds && score > Points::draws(event.round - 1),
            floats: [1, 2].map(float),
        }
    }

    /// Seats them against a player of `lower` rank.
    pub fn seat(&self, lower: &Self) -> Pair {
        self.color
            .seat(&lower.color, Color::ALL[(self.number + 1) % 2])
    }
}

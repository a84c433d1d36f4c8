//! Swiss pairing by FIDE's Dutch system, as in force since February 2026 (Handbook C.04.3).

mod bracket;
mod matching;
mod player;

use std::cmp::Reverse;

use self::bracket::Field;
use self::player::Player;
use super::{Pair, Pairing, Seed};

/// What the next round is paired from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SwissEvent {
    /// Everyone who has entered, in the order of their starting numbers.
    pub entrants: Vec<Seed>,
    /// Those of them who sit this round out.
    pub absent: Vec<Seed>,
    pub history: Vec<Pairing>,
    /// The round to pair, from 1, and how many there are.
    pub round: usize,
    pub rounds: usize,
}

#[derive(Debug, PartialEq, Eq)]
pub struct SwissRound {
    /// From the top board down, with any bye last.
    pub pairs: Vec<Pair>,
    /// The Dutch rules allow no pairing, so some who must have the same colour meet.
    pub relaxes_colors: bool,
}

/// The most rounds that so many players can have with no repeat.
pub fn most_rounds(players: usize) -> usize {
    players.next_multiple_of(2).saturating_sub(1)
}

/// Enough rounds to leave one perfect score, and three where there is room for them.
pub fn usual_rounds(players: usize) -> usize {
    super::knockout::rounds(players)
        .max(3)
        .min(most_rounds(players))
}

impl SwissEvent {
    /// `None` if every way to pair the round repeats a game or a bye.
    pub fn pair(&self) -> Option<SwissRound> {
        let players = self.ranked();
        [false, true].into_iter().find_map(|relaxes_colors| {
            let field = Field {
                players: &players,
                relaxes_colors,
            };
            let (mut games, bye) = field.pair()?;
            games.sort_by_key(|&(higher, lower)| {
                let scores = (higher.score, higher.score + lower.score);
                (Reverse(scores), higher.number)
            });
            let games = games.into_iter().map(|(higher, lower)| higher.seat(lower));
            Some(SwissRound {
                pairs: games.chain(bye.map(|it| Pair::bye(it.seed))).collect(),
                relaxes_colors,
            })
        })
    }

    /// Those who play this round, by score and then by starting number.
    fn ranked(&self) -> Vec<Player> {
        let is_present = |seed: &Seed| !self.absent.contains(seed);
        // Nobody has a number until the first round in which they are paired.
        let was_paired = |&seed: &Seed| {
            let mut own = self.history.iter().filter(|it| it.pair.includes(seed));
            own.any(|it| it.pair.black.is_some() || it.winner().is_some())
        };
        let numbered = (self.entrants.iter()).filter(|seed| is_present(seed) || was_paired(seed));
        let present = (1..).zip(numbered).filter(|(_, seed)| is_present(seed));
        let mut players =
            Vec::from_iter(present.map(|(number, &seed)| Player::new(self, seed, number)));
        players.sort_by_key(|player| (Reverse(player.score), player.number));
        players
    }
}

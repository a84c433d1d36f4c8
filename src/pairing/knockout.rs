//! Seeded brackets, and what decides a tie.

use super::colors::Preference;
use super::{Pair, Pairing, PairingResult, Seed};
use crate::chess::Color;

/// The most games in one tie.
const GAMES: usize = 2;

/// Where a tie stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    Running,
    /// It is level, and this game must be played.
    Replay(Pair),
    Won(Seed),
}

pub fn rounds(players: usize) -> usize {
    players.next_power_of_two().ilog2() as usize
}

/// The first round from the top of the bracket down. The top two seeds can meet only in the
/// final, the top four only in the semi-finals, and so on; any byes go to the top seeds.
pub fn first_round(players: usize) -> Vec<Pair> {
    let mut slots = vec![0];
    while slots.len() < players {
        let last = 2 * slots.len() - 1;
        slots = slots.iter().flat_map(|&seed| [seed, last - seed]).collect();
    }
    let pair = |(board, tie): (usize, &[Seed])| match *tie {
        [one, other] if other < players => seat(one, other, board, &[]),
        _ => Pair::bye(tie[0]),
    };
    slots.chunks(2).enumerate().map(pair).collect()
}

/// The round that follows one with these `winners`, given from the top of the bracket down.
pub fn next_round(winners: &[Seed], history: &[Pairing]) -> Vec<Pair> {
    let pair = |(board, &[one, other]): (usize, &[Seed; 2])| seat(one, other, board, history);
    winners.as_chunks().0.iter().enumerate().map(pair).collect()
}

fn seat(one: Seed, other: Seed, board: usize, history: &[Pairing]) -> Pair {
    Preference::after(one.min(other), history).seat(
        &Preference::after(one.max(other), history),
        Color::ALL[board % 2],
    )
}

/// Decides a tie from its `first` game and any `later` ones. A win ends it. Any other result is
/// replayed once with colours reversed, if `may_replay`, and then the higher seed goes through.
/// A level tie is never given to somebody who is `gone` while the other is still there.
pub fn decide(
    first: &Pairing,
    later: &[Pairing],
    may_replay: bool,
    gone: impl Fn(Seed) -> bool,
) -> Tie {
    let games = || std::iter::once(first).chain(later);
    if games().any(|game| game.result == PairingResult::Running) {
        return Tie::Running;
    }
    if let Some(winner) = games().find_map(Pairing::winner) {
        return Tie::Won(winner);
    }
    let Pair { white, black } = first.pair;
    let black = black.unwrap_or(white);
    if may_replay && games().count() < GAMES && !gone(white) && !gone(black) {
        return Tie::Replay(first.pair.reversed());
    }
    Tie::Won((gone(white), white).min((gone(black), black)).1)
}

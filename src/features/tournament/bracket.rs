//! A knockout as a bracket.

use super::crosstable::mark;
use super::event::Event;
use crate::pairing::{Pairing, PairingResult, Points, Seed};
use crate::render::{Card, Side, Tie};

pub fn card(event: &Event) -> Card {
    Card::Bracket {
        title: event.name.clone(),
        rounds: rounds(event),
    }
}

/// The ties of each round of a knockout.
pub fn rounds(event: &Event) -> Vec<Vec<Tie>> {
    let mut rounds: Vec<Vec<Tie>> = Vec::new();
    // Who fills each slot of the next round, as far as that is known.
    let mut slots: Vec<Option<Seed>> = Vec::new();
    for round in 1..=event.rounds() {
        let (ties, mut drawn, mut winners) = (event.ties(round), Vec::new(), Vec::new());
        for board in 0..1 << (event.rounds() - round) {
            let games = ties.get(board).map_or(&[][..], Vec::as_slice);
            let seeds = match (slots.get(2 * board..2 * board + 2), games) {
                (Some(&[upper, lower]), _) => [upper, lower],
                (_, [first, ..]) => [Some(first.pair.white), first.pair.black],
                _ => [None; 2],
            };
            let winner = ties.get(board).and_then(|games| event.winner_of(games));
            let is_bye = games.iter().any(|game| game.pair.black.is_none());
            let side = |seed: Option<Seed>| match seed {
                Some(seed) => Side {
                    name: event.player(seed).name.clone(),
                    handle: event.player(seed).handle(),
                    score: tie_score(games, seed),
                    won: winner == Some(seed),
                },
                None => Side {
                    name: if is_bye { "bye" } else { "" }.into(),
                    ..Side::default()
                },
            };
            let sides = seeds.map(side);
            drawn.push(Tie { sides });
            winners.push(winner);
        }
        rounds.push(drawn);
        slots = winners;
    }
    rounds
}

fn tie_score(games: &[Pairing], seed: Seed) -> String {
    match games {
        [] => String::new(),
        [only] if only.result == PairingResult::Running => String::new(),
        [bye] if bye.pair.black.is_none() => String::new(),
        [only] => mark(only, seed).into(),
        _ => Points::of(seed, games).to_string(),
    }
}

//! The rules of each format, for every size of field.

mod berger;
mod gacrux;
mod knockout;
mod standings;
mod swiss;

use std::ops::RangeInclusive;

use super::*;
use crate::chess::Color::{Black, White};

const SIZES: RangeInclusive<usize> = 2..=65;

fn game(white: Seed, black: Seed) -> Pair {
    Pair::game(ByColor { white, black })
}

fn pairing(pair: Pair, result: PairingResult) -> Pairing {
    Pairing {
        round: 1,
        board: 0,
        pair,
        result,
    }
}

fn seeds_in(round: &[Pair]) -> Vec<Seed> {
    let both = |pair: &Pair| [Some(pair.white), pair.black];
    let mut seeds: Vec<_> = round.iter().flat_map(both).flatten().collect();
    seeds.sort_unstable();
    seeds
}

/// By how many one colour leads in `seed`'s games, and their longest run of one colour.
fn color_record(seed: Seed, pairs: impl Iterator<Item = Pair>) -> (usize, usize) {
    let games = pairs.filter(|pair| pair.black.is_some());
    let had: Vec<_> = games.filter_map(|pair| pair.side_of(seed)).collect();
    let whites = had.iter().filter(|&&color| color == White).count();
    let runs = had.chunk_by(|one, other| one == other).map(<[_]>::len);
    (whites.abs_diff(had.len() - whites), runs.max().unwrap_or(0))
}

#[test]
fn points_are_written_with_fractions() {
    let written = [0, 1, 2, 4, 10, 15].map(|quarters| Points(quarters).to_string());
    assert_eq!(written, ["0", "¼", "½", "1", "2½", "3¾"]);
}

//! Swiss rounds, with brute force as the judge of the matching.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::*;
use crate::pairing::swiss::{Edge, cheapest_matching, most_rounds, pair, usual_rounds};

/// The least cost at which all of `free` can be matched, by trying every way.
fn brute_force(free: &[usize], cost: &dyn Fn(usize, usize) -> Option<usize>) -> Option<usize> {
    let Some((&first, rest)) = free.split_first() else {
        return Some(0);
    };
    let with = |&mate: &usize| {
        let others: Vec<_> = rest.iter().copied().filter(|&v| v != mate).collect();
        Some(cost(first, mate)? + brute_force(&others, cost)?)
    };
    rest.iter().filter_map(with).min()
}

#[test]
fn the_matching_is_as_cheap_as_brute_force_finds() {
    let (mut rng, mut impossible) = (StdRng::seed_from_u64(1), 0);
    for _ in 0..1500 {
        let vertices = 2 * rng.random_range(1..=5);
        let density = rng.random_range(0.2..1.0);
        let dearest = [3, 100, 1 << 22][rng.random_range(0..3)];
        let mut edges: Vec<Edge> = Vec::new();
        for (a, b) in (0..vertices).flat_map(|b| (0..b).map(move |a| (a, b))) {
            if rng.random_bool(density) {
                edges.push((a, b, rng.random_range(0..dearest)));
            }
        }
        let cost = |a, b| Some(edges.iter().find(|edge| (edge.0, edge.1) == (a, b))?.2);
        let found = cheapest_matching(vertices, &edges).map(|mates| {
            let pairs = (0..).zip(mates).filter(|(a, b)| a < b);
            pairs.map(|(a, b)| cost(a, b).unwrap()).sum()
        });
        let all: Vec<_> = (0..vertices).collect();
        assert_eq!(found, brute_force(&all, &cost), "{edges:?}");
        impossible += usize::from(found.is_none());
    }
    assert!((100..1400).contains(&impossible));
}

/// Checks the rules that no round may break, and plays it with random results.
fn play(round: &[Pair], seeds: &[Seed], history: &mut Vec<Pairing>, rng: &mut StdRng) {
    assert_eq!(seeds_in(round), seeds);
    assert_eq!(round.len(), seeds.len().div_ceil(2));
    for &pair in round {
        assert!(!has_been(pair, history), "{pair:?} again");
        let score = match pair.black {
            Some(_) => [
                PairingResult::Win(White),
                PairingResult::Win(Black),
                PairingResult::Draw,
            ][rng.random_range(0..3)],
            None => PairingResult::Forfeit(White),
        };
        history.push(meeting(pair, score));
    }
}

fn has_been(pair: Pair, history: &[Pairing]) -> bool {
    (history.iter()).any(|past| past.pair == pair || past.pair == pair.reversed())
}

#[test]
fn no_field_gets_a_repeat_a_second_bye_or_lopsided_colours() {
    for size in SIZES.chain([128]) {
        let (mut rng, mut history) = (StdRng::seed_from_u64(size as u64), Vec::new());
        let mut seeds: Vec<_> = (0..size).collect();
        for _ in 0..usual_rounds(size).max(size / 4).min(9) {
            play(
                &pair(&seeds, &history).unwrap(),
                &seeds,
                &mut history,
                &mut rng,
            );
            for &seed in &seeds {
                let (lead, run) = color_record(seed, history.iter().map(|past| past.pair));
                assert!(lead <= 2 && run <= 2, "seed {seed} of {size}");
            }
            if size > 12 && rng.random_bool(0.3) {
                seeds.remove(rng.random_range(0..seeds.len()));
            }
        }
    }
}

#[test]
fn a_round_is_refused_only_when_brute_force_finds_none() {
    let mut dead_ends = 0;
    for (size, run) in (2..=10).flat_map(|size| (0..25).map(move |run| (size, run))) {
        let (mut rng, mut history) = (StdRng::seed_from_u64(run), Vec::new());
        let (seeds, mut rounds): (Vec<_>, _) = ((0..size).collect(), 0);
        while let Some(round) = pair(&seeds, &history) {
            play(&round, &seeds, &mut history, &mut rng);
            rounds += 1;
        }
        let allowed = |white, black| {
            let black = (black < size).then_some(black);
            (!has_been(Pair { white, black }, &history)).then_some(0)
        };
        let with_bye: Vec<_> = (0..size.next_multiple_of(2)).collect();
        assert_eq!(brute_force(&with_bye, &allowed), None);
        assert!((usual_rounds(size)..=most_rounds(size)).contains(&rounds));
        dead_ends += usize::from(rounds < most_rounds(size));
    }
    assert!(dead_ends > 0);
}

#[test]
fn the_top_half_meets_the_bottom_half_and_the_last_seed_has_the_bye() {
    for size in SIZES {
        let (seeds, half): (Vec<_>, _) = ((0..size).collect(), size / 2);
        let board = |top: usize| match top % 2 {
            0 => game(top, top + half),
            _ => game(top + half, top),
        };
        let bye = (size % 2 == 1).then(|| Pair::bye(size - 1));
        let expected: Vec<_> = (0..half).map(board).chain(bye).collect();
        assert_eq!(pair(&seeds, &[]), Some(expected));
    }
}

#[test]
fn winners_meet_winners_with_colours_swapped() {
    let history = [
        meeting(game(0, 4), PairingResult::Win(White)),
        meeting(game(5, 1), PairingResult::Win(Black)),
        meeting(game(2, 6), PairingResult::Win(White)),
        meeting(game(7, 3), PairingResult::Win(Black)),
    ];
    let round = pair(&[0, 1, 2, 3, 4, 5, 6, 7], &history).unwrap();
    assert!(round[..2].iter().all(|&pair| seeds_in(&[pair])[1] < 4));
    let mut whites: Vec<_> = round.iter().map(|pair| pair.white).collect();
    whites.sort_unstable();
    assert_eq!(whites, [1, 3, 4, 6]);
}

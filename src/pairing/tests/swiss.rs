//! The rules that no Swiss round may break. `gacrux` compares whole tournaments with FIDE's system.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::*;
use crate::pairing::swiss::{SwissEvent, most_rounds, usual_rounds};

fn event(size: usize, rounds: usize) -> SwissEvent {
    SwissEvent {
        entrants: (0..size).collect(),
        absent: Vec::new(),
        history: Vec::new(),
        round: 1,
        rounds,
    }
}

/// Whether all of `free` can be matched, by trying every way.
fn can_match(free: &[Seed], may_meet: &dyn Fn(Seed, Seed) -> bool) -> bool {
    let Some((&first, rest)) = free.split_first() else {
        return true;
    };
    rest.iter().any(|&mate| {
        let others = Vec::from_iter(rest.iter().copied().filter(|&it| it != mate));
        may_meet(first, mate) && can_match(&others, may_meet)
    })
}

/// Checks that a round has everyone and no repeat, and plays it with random results.
fn play(event: &mut SwissEvent, pairs: &[Pair], rng: &mut StdRng) {
    let present = event
        .entrants
        .iter()
        .filter(|it| !event.absent.contains(it));
    assert_eq!(seeds_in(pairs), Vec::from_iter(present.copied()));
    assert!(pairs.iter().filter(|pair| pair.black.is_none()).count() <= 1);
    for &pair in pairs {
        assert!(!has_been(pair, &event.history), "{pair:?} again");
        let results = [
            PairingResult::Win(White),
            PairingResult::Win(Black),
            PairingResult::Draw,
        ];
        let score = match pair.black {
            Some(_) => results[rng.random_range(0..3)],
            None => PairingResult::Forfeit(White),
        };
        event.history.push(Pairing {
            round: event.round,
            ..pairing(pair, score)
        });
    }
    event.round += 1;
}

fn has_been(pair: Pair, history: &[Pairing]) -> bool {
    (history.iter()).any(|past| past.pair == pair || past.pair == pair.reversed())
}

#[test]
fn no_field_gets_a_repeat_a_second_bye_or_lopsided_colours() {
    for size in (2..=21).chain([32, 33]) {
        let (mut rng, mut event) = (
            StdRng::seed_from_u64(size as u64),
            event(size, usual_rounds(size)),
        );
        while event.round <= event.rounds {
            let round = event.pair().unwrap();
            play(&mut event, &round.pairs, &mut rng);
            // In the last round the leaders may be given any colour.
            for seed in (0..size).filter(|_| event.round <= event.rounds) {
                let (lead, run) = color_record(seed, event.history.iter().map(|past| past.pair));
                assert!(lead <= 2 && run <= 2, "seed {seed} of {size}");
            }
            if size > 12 && rng.random_bool(0.3) {
                event.absent.push(rng.random_range(0..size));
            }
        }
    }
}

#[test]
fn the_colour_rule_is_relaxed_and_a_round_refused_only_when_brute_force_finds_none() {
    let (mut dead_ends, mut relaxed) = (0, 0);
    for (size, run) in (2..=8).flat_map(|size| (0..25).map(move |run| (size, run))) {
        let (mut rng, mut event) = (StdRng::seed_from_u64(run), event(size, size + 1));
        while let Some(round) = event.pair() {
            relaxed += usize::from(round.relaxes_colors);
            play(&mut event, &round.pairs, &mut rng);
        }
        let may_meet = |white, black| {
            let black = (black < size).then_some(black);
            !has_been(Pair { white, black }, &event.history)
        };
        assert!(!can_match(
            &Vec::from_iter(0..size.next_multiple_of(2)),
            &may_meet
        ));
        assert!((usual_rounds(size)..=most_rounds(size)).contains(&(event.round - 1)));
        dead_ends += usize::from(event.round <= most_rounds(size));
    }
    assert!(dead_ends > 0 && relaxed > 0);
}

#[test]
fn the_top_half_meets_the_bottom_half_and_the_last_seed_has_the_bye() {
    for size in (2..=17).chain([64, 65]) {
        let half = size / 2;
        let board = |top: usize| match top % 2 {
            0 => game(top, top + half),
            _ => game(top + half, top),
        };
        let bye = (size % 2 == 1).then(|| Pair::bye(size - 1));
        let expected: Vec<_> = (0..half).map(board).chain(bye).collect();
        assert_eq!(event(size, 5).pair().unwrap().pairs, expected);
    }
}

#[test]
fn the_only_two_leaders_of_six_meet_even_if_both_are_due_black() {
    let history = vec![
        pairing(game(0, 3), PairingResult::Win(White)),
        pairing(game(4, 1), PairingResult::Draw),
        pairing(game(2, 5), PairingResult::Win(White)),
    ];
    let second = SwissEvent {
        history,
        round: 2,
        ..event(6, 3)
    };
    assert_eq!(second.pair().unwrap().pairs[0], game(2, 0));
}

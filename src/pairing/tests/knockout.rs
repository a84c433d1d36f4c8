//! Brackets, and the deciding of a tie.

use super::*;
use crate::pairing::knockout::{Tie, decide, first_round, next_round, rounds};

#[test]
fn while_favourites_win_each_round_holds_the_top_seeds_best_against_worst() {
    for size in SIZES {
        let (mut round, mut left) = (first_round(size), size);
        let byes: Vec<_> = (round.iter().copied())
            .filter(|pair| pair.black.is_none())
            .collect();
        let spare = size.next_power_of_two() - size;
        assert!(seeds_in(&byes).into_iter().eq(0..spare));
        for _ in 0..rounds(size) {
            assert!(seeds_in(&round).into_iter().eq(0..left), "{size} players");
            let mut games = round.iter().filter_map(|pair| pair.sides());
            assert!(games.all(|sides| sides.white + sides.black == 2 * round.len() - 1));
            let winners: Vec<_> = round.iter().map(|&pair| seeds_in(&[pair])[0]).collect();
            (round, left) = (next_round(&winners, &[]), winners.len());
        }
        assert_eq!(left, 1);
    }
}

#[test]
fn white_goes_to_whoever_had_black() {
    let history = [
        pairing(game(0, 3), PairingResult::Win(White)),
        pairing(game(2, 1), PairingResult::Win(Black)),
    ];
    assert_eq!(next_round(&[0, 1], &history), [game(1, 0)]);
}

#[test]
fn a_level_tie_is_replayed_once_and_then_goes_to_the_higher_seed() {
    let nobody = |_| false;
    for level in [PairingResult::Draw, PairingResult::Void] {
        let first = pairing(game(5, 2), level);
        let after = |score| decide(&first, &[pairing(game(2, 5), score)], true, nobody);
        assert_eq!(decide(&first, &[], true, nobody), Tie::Replay(game(2, 5)));
        assert_eq!(after(PairingResult::Running), Tie::Running);
        assert_eq!(after(PairingResult::Win(Black)), Tie::Won(5));
        assert_eq!(after(level), Tie::Won(2));
        assert_eq!(decide(&first, &[], false, nobody), Tie::Won(2));
        assert_eq!(decide(&first, &[], true, |seed| seed == 2), Tie::Won(5));
    }
}

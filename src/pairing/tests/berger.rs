//! Round robins and their groups.

use std::collections::HashSet;

use super::*;
use crate::pairing::berger::{groups, rounds};

#[test]
fn six_players_get_the_berger_table() {
    let written = |round: &Vec<Pair>| {
        let boards = round.iter().filter_map(|pair| pair.sides());
        let boards = boards.map(|sides| format!("{}-{}", sides.white + 1, sides.black + 1));
        boards.collect::<Vec<_>>().join(" ")
    };
    let table: Vec<_> = rounds(0..6, false).iter().map(written).collect();
    let expected = [
        "1-6 2-5 3-4",
        "6-4 5-3 1-2",
        "2-6 3-1 4-5",
        "6-5 1-4 2-3",
        "3-6 4-2 5-1",
    ];
    assert_eq!(table, expected);
}

#[test]
fn everybody_meets_everybody_with_colours_as_even_as_can_be() {
    for (size, cycles) in SIZES.flat_map(|size| [(size, 1), (size, 2)]) {
        let players = 7..7 + size;
        let rounds = rounds(players.clone(), cycles == 2);
        assert_eq!(rounds.len(), cycles * (size - 1 + size % 2));
        for round in &rounds {
            let busy: HashSet<_> = seeds_in(round).into_iter().collect();
            assert_eq!((round.len(), busy.len()), (size / 2, size / 2 * 2));
            assert!(busy.iter().all(|seed| players.contains(seed)));
        }
        let pairs = || rounds.iter().flatten().copied();
        let seated: HashSet<_> = pairs().filter_map(Pair::sides).collect();
        let met = seeds_of(pairs());
        assert_eq!(met.len(), size * (size - 1) / 2);
        assert_eq!(seated.len(), cycles * met.len());
        for seed in players {
            let (lead, run) = color_record(seed, pairs());
            assert_eq!(lead, cycles * (size - 1) % 2, "{size} players");
            // No double round robin of four on these tables avoids a run of three.
            let longest = if (size, cycles) == (4, 2) { 3 } else { 2 };
            assert!(run <= longest, "{size} players, {cycles} cycles");
        }
    }
}

fn seeds_of(pairs: impl Iterator<Item = Pair>) -> HashSet<Vec<Seed>> {
    pairs.map(|pair| seeds_in(&[pair])).collect()
}

#[test]
fn groups_are_even_and_leave_nobody_out_or_alone() {
    for (players, size) in SIZES.flat_map(|players| (2..=20).map(move |size| (players, size))) {
        let groups = groups(players, size);
        assert!(groups.iter().cloned().flatten().eq(0..players));
        let (largest, smallest) = (groups[0].len(), groups[groups.len() - 1].len());
        assert!(smallest >= 2 && largest - smallest <= 1 && largest <= size.max(3));
    }
    assert_eq!(groups(11, 4), [0..4, 4..8, 8..11]);
}

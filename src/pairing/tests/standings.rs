//! Points, tie-breaks and ranks.

use super::*;
use crate::pairing::standings::{TieBreaks, table};

/// Reads `a>b a=c`, where the players are letters, and `a+` is a bye.
fn pairings(results: &str) -> Vec<Pairing> {
    let seed = |letter: u8| usize::from(letter - b'a');
    let read = |result: &str| match *result.as_bytes() {
        [white, b'+'] => pairing(Pair::bye(seed(white)), PairingResult::Forfeit(White)),
        [white, b'>', black] => pairing(game(seed(white), seed(black)), PairingResult::Win(White)),
        [white, b'=', black] => pairing(game(seed(white), seed(black)), PairingResult::Draw),
        _ => panic!("what is {result}?"),
    };
    results.split(' ').map(read).collect()
}

/// Rank and player, then points, Buchholz and Sonneborn-Berger.
fn rows(players: usize, results: &str, breaks: TieBreaks) -> Vec<String> {
    let table = table(0..players, &pairings(results), breaks).into_iter();
    let written = table.map(|row| {
        let (rank, name) = (row.rank, &"abcdefgh"[row.seed..=row.seed]);
        let (points, buchholz, berger) = (row.points, row.buchholz, row.sonneborn_berger);
        format!("{rank}{name} {points} {buchholz} {berger}")
    });
    written.collect()
}

#[test]
fn sonneborn_berger_favours_results_against_the_strong() {
    assert_eq!(
        rows(4, "b>a a>c a>d b=c b=d c>d", TieBreaks::RoundRobin),
        ["1b 2 4 3", "2a 2 4 2", "3c 1½ 4½ 1½", "4d ½ 5½ 1"]
    );
}

#[test]
fn in_a_swiss_from_an_earlier_release_a_bye_counts_as_ones_own_score() {
    assert_eq!(
        rows(5, "a>c d>b e+ a>d e=c b+", TieBreaks::LegacySwiss),
        [
            "1a 2 1½ 1½",
            "2e 1½ 2 1¾",
            "3d 1 3 1",
            "4b 1 2 1",
            "5c ½ 3½ ¾"
        ]
    );
}

#[test]
fn direct_encounter_separates_those_level_on_all_else() {
    let results = "b>a a=c a>d a>e b>c d>b b=e d>c c=e e>d";
    let table = rows(5, results, TieBreaks::RoundRobin);
    assert_eq!(table[..2], ["1b 2½ 7½ 4½", "2a 2½ 7½ 4½"]);
}

#[test]
fn a_rank_is_shared_when_nothing_separates() {
    assert_eq!(
        rows(3, "a>b b>c c>a", TieBreaks::RoundRobin),
        ["1a 1 2 1", "1b 1 2 1", "1c 1 2 1"]
    );
}

//! Whole tournaments through the dispatcher, with the rules checked from what the players saw.
//!
//! `ROOKERY_ALL_SIZES=1` plays every kind with every number of players from 2 to 65.

mod club;

use std::collections::HashSet;
use std::time::Duration;

use serde_json::Value;

use self::club::{Club, Game};
use crate::db::{Sql, value};
use crate::testing::Bot;
use crate::time::DAY;

/// Plays a tournament to its end, and gives its games and its final table.
fn run(rules: &str, players: usize) -> (Vec<Game>, Vec<Value>) {
    println!("{rules} with {players} players");
    let mut club = Club::start(rules, players);
    club.play_to_the_end();
    let table = club.standings();
    assert_eq!(table.len(), players);
    let begun = club.games.iter().filter(|game| game.begun).count();
    assert_eq!(club.rated_games(), begun, "forfeits alone are unrated");
    let pgn = club.export("pgn");
    assert_eq!(pgn.matches("[Event \"Cup\"]").count(), club.games.len());
    assert!(!pgn.contains("[Result \"*\"]"));
    let csv = club.export("csv");
    assert!(csv.starts_with('\u{feff}'));
    assert_eq!(csv.lines().count(), players + 1);
    (club.games, table)
}

fn name(row: &Value) -> &str {
    row["name"].as_str().unwrap()
}

fn stayed(row: &&Value) -> bool {
    row["withdrawn"] == false && row["away"] == false
}

fn games_of<'a>(games: &'a [Game], row: &Value) -> Vec<&'a Game> {
    games.iter().filter(|game| game.has(name(row))).collect()
}

/// Checks that `row` has what its games gave it, and a point for each of its `rounds` with none.
fn check_points(games: &[Game], row: &Value, rounds: usize) {
    let own = games_of(games, row);
    let won: f64 = own.iter().map(|game| game.points_for(name(row))).sum();
    assert_eq!(row["points"], won + (rounds - own.len()) as f64, "{row}");
}

fn check_order(table: &[Value], keys: &[&str]) {
    let key = |row: &Value| Vec::from_iter(keys.iter().map(|&key| row[key].as_f64().unwrap()));
    assert!(table.is_sorted_by(|upper, lower| key(upper) >= key(lower)));
}

fn swiss(rules: &str, players: usize) {
    let (games, table) = run(rules, players);
    // A forfeit is not a meeting, and has no colour.
    let played = || games.iter().filter(|game| game.begun);
    let pairs: HashSet<_> = played().map(Game::pair).collect();
    assert_eq!(pairs.len(), played().count(), "a pairing was repeated");
    let rounds = games.iter().map(|game| game.round).max().unwrap();
    for row in table.iter().filter(stayed) {
        let own = games_of(&games, row);
        assert!(rounds - own.len() <= 1, "a second bye for {row}");
        let whites = played().filter(|game| game.white == name(row)).count();
        let blacks = played().filter(|game| game.black == name(row)).count();
        assert!(whites.abs_diff(blacks) <= 3, "{row}");
        check_points(&games, row, rounds);
    }
    check_order(&table, &["points", "buchholz", "sonneborn_berger"]);
}

fn round_robin(rules: &str, players: usize) {
    let (games, table) = run(rules, players);
    let cycles = 1 + usize::from(rules.contains("double"));
    let seatings: HashSet<_> = games.iter().map(|it| (&it.white, &it.black)).collect();
    assert_eq!(seatings.len(), games.len());
    for group in table.chunk_by(|one, other| one["group"] == other["group"]) {
        let stayed = || group.iter().filter(stayed);
        for row in stayed() {
            let own = games_of(&games, row);
            for other in stayed().filter(|&other| other != row) {
                assert_eq!(own.iter().filter(|it| it.has(name(other))).count(), cycles);
            }
            let whites = own.iter().filter(|game| game.white == name(row)).count();
            let unplayed = cycles * (group.len() - 1) - own.len();
            assert!(whites.abs_diff(own.len() - whites) <= unplayed + cycles % 2);
            check_points(&games, row, cycles * (group.len() - 1));
        }
        check_order(group, &["points", "sonneborn_berger"]);
    }
}

fn knockout(rules: &str, players: usize) {
    let (games, table) = run(rules, players);
    for row in &table {
        let own = games_of(&games, row);
        let lost = own
            .iter()
            .position(|game| game.points_for(name(row)) == 0.0);
        assert!(
            lost.is_none_or(|lost| lost + 1 == own.len()),
            "{row} played on"
        );
        assert!(lost.is_none() || row["rank"] != 1);
        for tie in own.chunk_by(|one, other| one.pair() == other.pair()) {
            match tie {
                [_] => {}
                [first, replay] => assert!(first.score == 0.5 && first.white == replay.black),
                _ => panic!("a tie of {} games", tie.len()),
            }
        }
    }
    let ties: HashSet<_> = games.iter().map(Game::pair).collect();
    let withdrawn = table.iter().filter(|row| row["withdrawn"] == true).count();
    assert!((ties.len()..=ties.len() + withdrawn).contains(&(players - 1)));
    assert_eq!([&table[0]["rank"], &table[1]["rank"]], [1, 2]);
}

/// From 2 to 65 if all sizes are asked for, or else the `usual` ones.
fn sizes(usual: impl IntoIterator<Item = usize>) -> Vec<usize> {
    match std::env::var_os("ROOKERY_ALL_SIZES") {
        Some(_) => (2..=65).collect(),
        None => usual.into_iter().collect(),
    }
}

/// Live and by correspondence in turn, so that each has fields both odd and even.
fn time(players: usize) -> &'static str {
    ["time:3d", "time:10+5"][players / 2 % 2]
}

#[test]
fn swiss_events_run_to_the_end() {
    for players in sizes((2..=17).chain([32, 33, 64, 65])) {
        swiss(&format!("swiss {}", time(players)), players);
    }
}

#[test]
fn knockouts_run_to_the_end() {
    for players in sizes((2..=17).chain([31, 32, 33, 63, 64, 65])) {
        knockout(&format!("knockout {}", time(players)), players);
    }
}

#[test]
fn round_robins_run_to_the_end() {
    for players in sizes((2..=12).chain([25])) {
        round_robin(&format!("round robin {}", time(players)), players);
    }
}

#[test]
fn round_robins_in_groups_run_to_the_end() {
    for players in sizes([2, 3, 5, 7, 11, 22, 65]) {
        let rules = format!("round robin {} group:{}", time(players), 2 + players % 5);
        round_robin(&rules, players);
    }
}

#[test]
fn double_round_robins_run_to_the_end() {
    for players in sizes(2..=9) {
        let rules = format!("double round robin {} group:16", time(players));
        round_robin(&rules, players);
    }
}

#[test]
fn a_large_round_robin_opens_and_ends_in_slices_through_restarts() {
    let count = |bot: &Bot, condition: &str| -> usize {
        let sql = format!("SELECT count(*) FROM games WHERE {condition}");
        bot.commit(|cx| cx.db.one(&sql, [], value).unwrap())
    };
    for (how, ended) in [
        ("tournament cancel confirm:yes", "cancelled"),
        ("tournament show", "finished"),
    ] {
        let mut bot = Bot::new();
        bot.ok("host", "tournament create round robin time:60d ends:10d");
        (0..10).for_each(|player| drop(bot.ok(&format!("p{player}"), "tournament join")));
        bot.ok("host", "tournament start");
        assert_eq!(count(&bot, "true"), 3);
        assert!(
            bot.posts()
                .iter()
                .any(|post| post.contains("45 games under way"))
        );
        // Whoever leaves now forfeits the games that have yet to be opened as well.
        bot.ok("p9", "tournament withdraw");
        bot.restart(Duration::ZERO);
        bot.wait(Duration::ZERO);
        assert_eq!(count(&bot, "reason IS NULL"), 36);

        bot.ok("host", how);
        assert!(count(&bot, "reason IS NULL") >= 33);
        bot.restart(Duration::ZERO);
        bot.wait(10 * DAY);
        assert_eq!(count(&bot, "reason IS NULL"), 0);
        assert_eq!(bot.ok("host", "tournament list").1[0]["state"], ended);
    }
}

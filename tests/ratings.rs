//! Ratings through the console, at sizes that a transcript could not show.

use std::cmp::Reverse;

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, index};
use rand::{Rng, SeedableRng};
use serde_json::{Value, json};

use crate::support::console::{Console, list, text_of};
use crate::support::rows::ratings;

/// Starts a game in `channel` with `white` to move, and gives its number.
fn start(console: &mut Console, channel: &str, white: &str, black: &str, time: &str) -> Value {
    console.ok(&format!(
        "{white}@{channel}: challenge {black} color:white time:{time}"
    ));
    console.ok(&format!("{black}@{channel}: accept {white}"))["game"]["id"].clone()
}

fn beat_in(console: &mut Console, channel: &str, winner: &str, loser: &str) -> Value {
    let game = start(console, channel, winner, loser, "none");
    console.ok(&format!(
        "{loser}@{channel}: resign game:{game} confirm:yes"
    ))
}

fn beat(console: &mut Console, winner: &str, loser: &str) -> Value {
    beat_in(console, "console/lobby", winner, loser)
}

fn rows(console: &mut Console, line: &str) -> Vec<Value> {
    list(&console.ok(line)["rows"]).cloned().collect()
}

fn names(console: &mut Console, line: &str) -> Vec<String> {
    let name = |row: &Value| row["name"].as_str().unwrap().to_owned();
    rows(console, line).iter().map(name).collect()
}

#[test]
fn a_rebuild_gives_what_the_games_gave_one_by_one_through_restarts() {
    let (mut console, mut random) = (Console::new(), StdRng::seed_from_u64(6));
    for round in 0..8 {
        // They end in the reverse of their order, and all in one millisecond.
        let mut games = Vec::new();
        for _ in 0..5 {
            let pair = index::sample(&mut random, 4, 2);
            let [white, black] = [0, 1].map(|seat| format!("p{}", pair.index(seat)));
            let time = ["none", "none", "10+5"].choose(&mut random).unwrap();
            let game = start(&mut console, "console/lobby", &white, &black, time);
            games.push((game, white, black));
        }
        for (game, white, black) in games.into_iter().rev() {
            if random.random_ratio(1, 5) {
                console.ok(&format!("{white}: e4 game:{game}"));
                console.ok(&format!("{black}: e5 game:{game}"));
                console.ok(&format!("{white}: draw game:{game}"));
                console.ok(&format!("{black}: draw game:{game}"));
            } else {
                console.ok(&format!(
                    "{}: resign game:{game} confirm:yes",
                    white.max(black)
                ));
            }
        }
        console.restart("2d");
        console.ok("/admin boss");
        if round == 3 {
            console.ok("boss: season close confirm:yes");
        }
    }
    let incremental = ratings(&console.database());
    assert!(incremental.len() > 2 * 40);

    let damage = "UPDATE standings SET rating = 1
                  WHERE sheet IN (SELECT id FROM sheets WHERE season != 1);
                  DELETE FROM ledger WHERE position % 2";
    console.database().execute_batch(damage).unwrap();
    assert_ne!(ratings(&console.database()), incremental);
    console.ok("boss: ratings rebuild");
    assert_eq!(ratings(&console.database()), incremental);
}

#[test]
fn voiding_a_game_recomputes_later_ratings_but_not_a_closed_season() {
    let games = [
        ("al", "bo"),
        ("bo", "cy"),
        ("al", "cy"),
        ("cy", "bo"),
        ("al", "bo"),
    ];
    let (mut voided, mut never_played) = (Console::new(), Console::new());
    beat(&mut voided, "cy", "al");
    for (winner, loser) in games {
        beat(&mut voided, winner, loser);
        beat(&mut never_played, winner, loser);
    }
    voided.ok("/admin boss");
    voided.ok("boss: season close confirm:yes");
    let announced = rows(&mut voided, "al: season 1");
    let expected = rows(&mut never_played, "al: leaderboard");
    assert_eq!((announced.len(), expected.len()), (3, 3));
    assert_ne!(announced, expected);

    for deed in ["admin void 1", "ratings rebuild"] {
        voided.ok(&format!("boss: {deed}"));
        assert_eq!(rows(&mut voided, "al: leaderboard"), expected, "{deed}");
        assert_eq!(rows(&mut voided, "al: season 1"), announced, "{deed}");
    }
}

#[test]
fn pages_and_own_rows_agree_with_a_plain_sort_in_every_view() {
    let (mut console, mut random) = (Console::new(), StdRng::seed_from_u64(12));
    // Six pairs with the same story make ties that run across the end of a page.
    for pair in 0..18 {
        beat(
            &mut console,
            &format!("w{}", pair % 6),
            &format!("l{}", pair % 6),
        );
    }
    for game in 0..33 {
        let other = (game + random.random_range(1..11)) % 11;
        beat(
            &mut console,
            &format!("p{}", game % 11),
            &format!("p{other}"),
        );
    }
    for view in ["rating", "wins", "streak"] {
        let page = |page| {
            rows(
                &mut console,
                &format!("guest: leaderboard {view} page:{page}"),
            )
        };
        let all = [1, 2, 3].map(page).concat();
        let ranks: Vec<_> = all
            .iter()
            .map(|row| row["rank"].as_u64().unwrap())
            .collect();
        assert_eq!(ranks, Vec::from_iter(1..=23), "{view}");
        let key = |row: &Value| Reverse([row[view].as_i64(), row["rating"].as_i64()]);
        assert!(all.is_sorted_by_key(key), "{view}");

        for (index, row) in all.iter().enumerate().step_by(3) {
            let name = row["name"].as_str().unwrap();
            let mut expected = all[10..20].to_vec();
            match index {
                ..10 => expected.insert(0, row.clone()),
                20.. => expected.push(row.clone()),
                _ => {}
            }
            let line = format!("{name}: leaderboard {view} page:2");
            assert_eq!(rows(&mut console, &line), expected, "{line}");
        }
    }
}

#[test]
fn beating_one_opponent_again_and_again_tops_no_view() {
    let mut console = Console::new();
    for _ in 0..12 {
        beat(&mut console, "farmer", "friend");
        console.ok("/wait 10d");
    }
    for opponent in ["al", "bo", "cy"] {
        beat(&mut console, "honest", opponent);
    }
    for view in ["rating", "season", "wins", "streak"] {
        let names = names(&mut console, &format!("al: leaderboard {view}"));
        assert_eq!(names, ["honest", "farmer", "friend"], "{view}");
    }
}

#[test]
fn idle_time_makes_the_next_game_count_for_more() {
    let after = |idle: &str| {
        let mut console = Console::new();
        for _ in 0..2 {
            beat(&mut console, "al", "bo");
            beat(&mut console, "bo", "al");
        }
        console.ok(&format!("/wait {idle}"));
        beat(&mut console, "bo", "al");
        rows(&mut console, "al: leaderboard")[0]["rating"]
            .as_i64()
            .unwrap()
    };
    assert!(after("700d") > after("1m") + 5);
}

#[test]
fn a_private_game_is_counted_for_all_but_listed_only_to_its_players() {
    let mut console = Console::new();
    beat_in(&mut console, "club/hall", "al", "bo");
    beat_in(&mut console, "club/vault", "al", "cy");
    let close = "UPDATE places SET open = 0 WHERE channel = 'club/vault'";
    console.database().execute_batch(close).unwrap();
    for (asker, sees_it) in [("bo", false), ("cy", true), ("al", true)] {
        let profile = text_of(&console.ok(&format!("{asker}@club/hall: profile al")));
        assert!(profile.contains("As White: won 2") && profile.contains("Game 1"));
        assert_eq!(profile.contains("Game 2"), sees_it, "{profile}");
    }
}

#[test]
fn linked_accounts_have_one_rating_and_their_games_with_each_other_stop_counting() {
    let (mut linked, mut alone) = (Console::new(), Console::new());
    beat(&mut linked, "al", "ally");
    for account in ["al", "ally", "al"] {
        beat(&mut linked, account, "bo");
        beat(&mut alone, "al", "bo");
    }
    let apart = rows(&mut linked, "bo: leaderboard");
    assert_eq!(linked.link("al", "ally")["ok"], true);
    for view in ["rating", "season"] {
        let line = format!("bo: leaderboard {view}");
        assert_eq!(rows(&mut linked, &line), rows(&mut alone, &line));
    }
    linked.ok("ally@dm: unlink");
    assert_eq!(rows(&mut linked, "bo: leaderboard"), apart);
}

#[test]
fn names_of_any_kind_come_back_whole_and_ping_nobody() {
    let mut console = Console::new();
    let odd = ["**bold**_`x`_", "<b>&amp;</b>", "棋士", "שחמט", "Łukasz♞"];
    for (index, name) in odd.iter().enumerate().cycle().take(10) {
        beat(&mut console, name, odd[(index + 1) % odd.len()]);
    }
    let reply = console.ok("guest: leaderboard");
    let message = &reply["messages"][0];
    assert_eq!(
        (&message["pings"], list(&message["files"]).count()),
        (&json!([]), 1)
    );
    for name in odd {
        assert!(
            list(&reply["rows"]).any(|row| row["name"] == name),
            "{name}"
        );
        assert!(text_of(&reply).contains(name), "{name}");
        assert!(text_of(&console.ok(&format!("{name}: profile"))).starts_with(name));
    }
}

//! Puzzles through the console's JSON, as a script would solve them.

mod import;
mod starters;

use std::collections::BTreeSet;

use rookery::chess::{Line, Position, Variant};
use serde_json::Value;

use crate::support::console::{Console, list};

pub const STARTERS: &str = include_str!("../assets/puzzles.csv");

/// A row of a puzzle file: its id, and its line, of which the first move is the opponent's.
pub fn read(row: &str) -> (&str, Line) {
    let fields: Vec<_> = row.split(',').collect();
    let (start, _) = Position::from_fen(fields[1], Variant::Standard).unwrap();
    (fields[0], Line::new(start).followed_by(fields[2]).unwrap())
}

/// The solver's moves, in SAN, of the puzzle in `file` whose id is among `words`.
pub fn solution(file: &str, words: &str) -> Vec<String> {
    let is_named = |row: &&str| words.contains(row.split(',').next().unwrap());
    let (_, line) = read(file.lines().skip(1).find(is_named).expect(words));
    let own = line.steps().skip(1).step_by(2);
    own.map(|(position, played)| position.san(played)).collect()
}

/// Solves the puzzle that `posed` shows, and gives the last row.
fn solve(console: &mut Console, who: &str, file: &str, posed: &Value) -> Value {
    let moves = solution(file, posed["rows"][0]["id"].as_str().unwrap());
    let say = |san| console.ok(&format!("{who}: puzzle {san}"))["rows"][0].take();
    let mut rows: Vec<_> = moves.iter().map(say).collect();
    let last = rows.pop().unwrap();
    assert!(rows.iter().all(|row| row["status"] == "correct"), "{posed}");
    assert_eq!(last["status"], "solved", "{posed}");
    last
}

fn solve_next(console: &mut Console, who: &str) -> Value {
    let posed = console.ok(&format!("{who}: puzzle"));
    solve(console, who, STARTERS, &posed)
}

fn rating(console: &mut Console, who: &str) -> Value {
    console.ok(&format!("{who}: puzzle rating"))["rows"][0].take()
}

fn ranked(console: &mut Console, line: &str) -> Vec<String> {
    let name = |row: &Value| row["name"].as_str().unwrap().to_owned();
    list(&console.ok(line)["rows"]).map(name).collect()
}

#[test]
fn every_starter_is_posed_once_before_any_comes_again_unrated() {
    let (mut console, count) = (Console::new(), STARTERS.lines().count() - 1);
    let mut next = || console.ok("ann: puzzle next")["rows"][0].take();
    let rows: Vec<_> = (0..count).map(|_| next()).collect();
    assert!(rows.iter().all(|row| row["rated"] == true));
    let ids: BTreeSet<_> = rows.iter().map(|row| row["id"].to_string()).collect();
    assert_eq!(ids.len(), count);
    assert_eq!(next()["rated"], false);
}

#[test]
fn puzzles_follow_the_rating_up_and_down() {
    let mut console = Console::new();
    for _ in 0..4 {
        solve_next(&mut console, "ann");
        console.ok("bob: puzzle next");
    }
    let mut posed = |line| console.ok(line)["rows"][0]["rating"].as_i64().unwrap();
    let (ann, bob) = (posed("ann: puzzle"), posed("bob: puzzle"));
    assert!(ann > 1400 && bob < 600, "{ann} and {bob}");
}

#[test]
fn a_hint_is_worth_less_than_none_and_more_than_a_miss() {
    let after = |lines: &[&str]| {
        let mut console = Console::new();
        let posed = console.ok("ann: puzzle");
        for line in lines {
            console.ok(line);
        }
        solve(&mut console, "ann", STARTERS, &posed)["player_rating"].as_i64()
    };
    let hint = "ann: puzzle hint";
    assert!(after(&[]) > after(&[hint]) && after(&[hint]) > after(&[hint, hint]));
}

#[test]
fn a_second_press_of_one_button_costs_nothing() {
    let mut console = Console::new();
    let posed = console.ok("ann: puzzle");
    let press = |label| {
        let mut buttons = list(&posed["messages"][0]["buttons"]);
        let button = buttons.find(|button| button["label"] == label).unwrap();
        format!("ann: [{}]", button["id"].as_str().unwrap())
    };
    console.ok(&press("Hint"));
    assert_eq!(console.say(&press("Hint"))["error"], "stale");
    assert_eq!(console.say(&press("Give up"))["error"], "stale");
    let again = console.ok(&press("Skip"));
    assert_eq!(again["rows"][0]["id"], posed["rows"][0]["id"]);
    assert_eq!(rating(&mut console, "ann")["games"], 0);
}

#[test]
fn choosing_ones_own_open_puzzle_by_id_is_no_free_look() {
    let mut console = Console::new();
    let id = console.ok("ann: puzzle")["rows"][0]["id"].take();
    console.ok("ann: puzzle daily");
    console.ok(&format!("ann: puzzle solution id:{}", id.as_str().unwrap()));
    let after = rating(&mut console, "ann");
    assert_eq!((&after["games"], &after["solved"]), (&1.into(), &0.into()));
}

#[test]
fn a_leaderboard_has_its_own_communitys_listed_solvers_in_pages() {
    let mut console = Console::new();
    for _ in 0..3 {
        solve_next(&mut console, "ann");
        solve_next(&mut console, "eve@dm");
    }
    for skipper in (0..11).flat_map(|number| [number; 4]) {
        console.ok(&format!("p{skipper}: puzzle next"));
    }
    let first = ranked(&mut console, "ann: leaderboard puzzles");
    assert_eq!((first.len(), first[0].as_str()), (10, "ann"));
    let second = ranked(&mut console, "ann: [More]");
    assert_eq!((second.len(), second[0].as_str()), (3, "ann"));
    assert!(ranked(&mut console, "ann@other/hall: puzzle leaderboard").is_empty());

    console.ok("eve: puzzle");
    let top = |console: &mut Console| ranked(console, "cy: puzzle leaderboard")[..2].join(" ");
    assert!(top(&mut console).contains("eve"));
    console.ok("eve: leaderboard listed:no");
    console.ok("/admin cy");
    console.ok("cy: admin bar ann");
    let left = top(&mut console);
    assert!(!left.contains("eve") && !left.contains("ann"), "{left}");
    assert_eq!(console.say("ann: puzzle")["error"], "not_allowed");
    console.ok("cy: admin unbar ann");
    assert!(top(&mut console).starts_with("ann"));
}

#[test]
fn linking_pools_attempts_and_unlinking_gives_them_back() {
    let mut console = Console::new();
    solve_next(&mut console, "ann");
    solve_next(&mut console, "ann");
    console.ok("ann: puzzle");
    console.ok("twin: puzzle daily");
    console.ok("twin: puzzle solution");
    let before = [rating(&mut console, "ann"), rating(&mut console, "twin")];

    assert_eq!(console.link("twin", "ann")["ok"], true);
    assert_eq!(rating(&mut console, "twin"), before[0]);

    console.ok("ann@dm: unlink");
    let after = [rating(&mut console, "ann"), rating(&mut console, "twin")];
    assert_eq!(after, before);
}

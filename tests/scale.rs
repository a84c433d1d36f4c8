//! Other people's games cost nothing. Work is counted in bytes read from a cold start, which a
//! scan of any table or index would raise, and never in time.

use crate::support::console::{Console, START, list, text_of};
use crate::support::crowd::{bytes_read, crowd};

/// Room for every tree to be deeper. An index on 100,000 games has about a megabyte at least.
const SLACK: u64 = 300_000;

/// What each line reads in a freshly started console, the start included, among so many games.
fn reading(games: usize, lines: &[&str]) -> Vec<u64> {
    let mut console = crowd(games, Some(START.parse().unwrap()));
    let counts = lines.iter().map(|line| {
        console.restart("5m");
        console.ok(line);
        bytes_read(&console)
    });
    let counts = counts.collect();
    // The crowd is real: the last of them has games to play.
    let inbox = console.ok(&format!("player{}: games", games - 8));
    assert_eq!(list(&inbox["rows"]).count(), 9);
    counts
}

#[test]
fn a_hundred_thousand_open_games_are_not_read_while_nothing_is_due() {
    let lines = [
        "/wait 1h",
        "alice: games",
        "alice: next",
        "alice: Nf3",
        "bob: moretime",
        "bob: vacation 1d",
        "bob: Nc6",
        "alice: settings reminders:digest",
        "/wait 2d",
        "alice: resign confirm:yes",
        "alice: challenge bob",
        "bob: accept",
    ];
    let (few, many) = (reading(100, &lines), reading(100_000, &lines));
    for ((line, few), many) in lines.iter().zip(few).zip(many) {
        println!("{line}: {few} bytes among few games, and {many} among many");
        assert!(many < few + SLACK, "{line}");
    }
}

#[test]
fn an_inbox_of_two_hundred_games_is_sorted_without_replaying_them() {
    let mut console = crowd(200, Some(START.parse().unwrap()));
    // Every game becomes alice's, and all but the first page's are made impossible to replay.
    let sql = "UPDATE seats SET player = 1, account = 1 WHERE color = 'white';
               UPDATE games SET moves = 'damaged' WHERE id > 10";
    edit(&console, sql);
    console.restart("5m");
    let inbox = console.ok("alice: games");
    assert!(text_of(&inbox).contains("200 running, 200 waiting for you"));
    assert_eq!(console.ok("alice: next")["game"]["id"], 1);
}

fn edit(console: &Console, sql: &str) {
    console.database().execute_batch(sql).unwrap();
}

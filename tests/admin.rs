//! What a transcript cannot show of an admin's rulings: private channels, and exact ratings.

use crate::support::console::{Console, list, text_of};

fn console(lines: &[&str]) -> Console {
    let mut console = Console::new();
    for line in ["/admin olga"].iter().chain(lines) {
        console.ok(line);
    }
    console
}

/// Everyone's rating and deviation for all time, by name.
fn ratings(console: &Console) -> Vec<(String, f64, f64)> {
    let db = console.database();
    let sql = "SELECT name, rating, deviation FROM standings JOIN sheets ON sheets.id = sheet
               JOIN players ON players.id = player WHERE season = 0 ORDER BY name";
    let mut statement = db.prepare(sql).unwrap();
    let rows = statement.query_map([], |row| row.try_into()).unwrap();
    rows.map(Result::unwrap).collect()
}

#[test]
fn after_a_ruling_ratings_are_as_if_it_had_always_been_so() {
    let later = [
        "olga: admin record bob cat 1-0",
        "olga: admin record cat ann draw",
    ];
    let club = |first: &[&str]| console(&[first, &later].concat());
    let won = "olga: admin record ann bob 1-0";
    let mut ruled = club(&[won]);
    let at_first = ratings(&ruled);

    ruled.ok("olga: admin adjudicate 1 0-1");
    assert_ne!(ratings(&ruled), at_first);
    assert_eq!(
        ratings(&ruled),
        ratings(&club(&["olga: admin record ann bob 0-1"]))
    );
    ruled.ok("olga: admin void 1");
    assert_eq!(ratings(&ruled), ratings(&club(&[])));
    ruled.ok("olga: admin adjudicate 1 1-0");
    assert_eq!(ratings(&ruled), at_first);
}

#[test]
fn a_private_game_is_ruled_on_where_it_is_played_or_voided_by_number_if_rated() {
    let mut console = console(&[
        "ann@club/den: challenge bob rated:no",
        "bob@club/den: accept",
        "ann@club/den: challenge bob",
        "bob@club/den: accept",
    ]);
    // The console has no private channels of its own.
    assert!(console.finish().success());
    console
        .database()
        .execute("UPDATE places SET open = 0", [])
        .unwrap();
    console.restart("0s");
    console.ok("/admin olga");

    assert_eq!(console.say("olga@club: admin void 1")["error"], "no_game");
    assert_eq!(
        console.say("olga@club: admin adjudicate 2 1-0")["error"],
        "not_allowed"
    );
    let voided = console.ok("olga@club: admin void 2");
    let in_lobby = list(&voided["messages"]).filter(|message| message["channel"] == "club/lobby");
    assert_eq!(
        Vec::from_iter(in_lobby.map(|message| &message["text"])),
        ["olga voided game 2."]
    );
    assert!(text_of(&voided).contains("was aborted") && voided["game"].is_null());

    console.ok("olga@club/den: admin adjudicate 1 ann");
    let log = text_of(&console.ok("olga@club: admin log"));
    assert!(
        log.contains("olga adjudicated game 1.") && !log.contains("bob"),
        "{log}"
    );
}

#[test]
fn a_bar_follows_a_link_and_survives_an_unlink() {
    let mut console = console(&["olga: admin bar bob"]);
    assert_eq!(console.link("alias", "bob")["ok"], true);
    assert_eq!(console.say("alias: challenge ann")["error"], "not_allowed");
    console.ok("bob: unlink");
    assert_eq!(console.say("bob: challenge ann")["error"], "not_allowed");
}

#[test]
fn the_log_is_paged() {
    let mut console = console(&["olga: admin rated:no"; 11]);
    assert_eq!(list(&console.ok("olga: admin log")["rows"]).count(), 10);
    for line in [
        "olga: [Older]",
        "olga: admin log 2",
        "olga: Admin Log Page 2",
    ] {
        assert_eq!(list(&console.ok(line)["rows"]).count(), 1, "{line}");
    }
}

#[test]
fn a_record_of_thousands_of_words_is_refused_unread() {
    let mut console = Console::new();
    console.ok("/admin olga");
    let reply = console.say(&format!("olga: admin record {}", "a ".repeat(8000)));
    assert_eq!(reply["error"], "limit");
}

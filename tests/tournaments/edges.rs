//! Where tournaments meet ratings, linked accounts and the limits.

use serde_json::Value;

use super::{column, entered};
use crate::support::console::{Console, list, text_of};

/// The ratings by which a new tournament would seed these players, and so their order.
fn seeding(console: &mut Console, players: &[&str]) -> Value {
    console.ok("host@console/next: tournament create name:Next");
    for player in players {
        console.ok(&format!("{player}@console/next: tournament join"));
    }
    console.ok("host@console/next: tournament start");
    let shown = console.ok("host: tournament show next");
    Value::from([column(&shown, "name"), column(&shown, "rating")])
}

#[test]
fn a_played_game_is_rated_and_a_forfeit_is_not() {
    let mut console = entered("swiss rounds:1", &["a", "b", "c", "d"]);
    for line in [
        "host: [Start]",
        "a: e4",
        "c: e5",
        "a: resign confirm:yes",
        "/wait 3d",
    ] {
        console.ok(line);
    }
    assert_eq!(
        seeding(&mut console, &["a", "b", "c", "d"]).to_string(),
        r#"[["c","b","d","a"],[1662,1500,1500,1338]]"#
    );
}

#[test]
fn an_organiser_can_neither_win_nor_shed_a_begun_game_by_decree() {
    for decree in ["withdraw player:b", "cancel confirm:yes"] {
        let mut console = entered("knockout", &["host", "b"]);
        for line in ["host: [Start]", "host: e4", "b: e5"] {
            console.ok(line);
        }
        console.ok(&format!("host: tournament {decree}"));
        assert_eq!(console.ok("host: Nf3")["game"]["result"], "*");
    }
}

#[test]
fn an_event_in_which_nobody_moves_ends_by_itself() {
    for rules in ["swiss rounds:6", "knockout", "rr 10+5", "swiss time:none"] {
        let mut console = entered(rules, &["a", "b", "c", "d", "e"]);
        console.ok("host: [Start]");
        console.ok("/wait 200d");
        assert_eq!(
            console.ok("a: tournament list")["rows"][0]["state"],
            "finished"
        );
    }
}

#[test]
fn an_admins_rulings_reach_the_table_and_stall_nothing() {
    let mut console = entered("swiss", &["a", "b", "c", "d"]);
    for line in [
        "/admin host",
        "host: [Start]",
        "host: admin adjudicate game:1 1-0",
        "host: admin bar d",
    ] {
        console.ok(line);
    }
    assert_eq!(console.say("d: tournament create")["error"], "not_allowed");
    let next = text_of(&console.ok("host: admin void game:2"));
    assert!(next.contains("d is barred here") && next.contains("round 2 of 3"));

    console.ok("host: admin adjudicate game:1 0-1");
    let shown = console.ok("host: tournament");
    let points = |name| {
        let row = list(&shown["rows"]).find(|row| row["name"] == name);
        row.unwrap()["points"].as_f64().unwrap()
    };
    // c has the second round's bye as well.
    assert_eq!(["a", "b", "c", "d"].map(points), [0.0, 0.0, 2.0, 0.0]);
}

#[test]
fn a_player_who_deletes_their_data_withdraws_and_leaves_no_name() {
    let mut console = Console::new();
    for line in [
        "zenobia: tournament create rr 10+5 name:Zenobia's Cup",
        "a: [Join]",
        "b: [Join]",
        "zenobia: [Join]",
        "zenobia: [Start]",
        "zenobia: privacy delete confirm:yes",
        "a: resign confirm:yes",
    ] {
        console.ok(line);
    }
    let shown = text_of(&console.ok("a: tournament"));
    assert!(shown.contains("It is over. b wins."), "{shown}");
    assert!(!shown.to_lowercase().contains("zenobia"), "{shown}");
}

#[test]
fn nobody_holds_two_places_by_linking_accounts() {
    let mut console = entered("swiss", &["a", "b", "c", "d", "twin"]);
    assert_eq!(console.link("a", "twin")["ok"], true);
    let names = column(&console.ok("host: tournament"), "name");
    assert_eq!(names.to_string(), r#"["a","b","c","d"]"#);

    console.ok("host: [Start]");
    let refused = console.link("b", "c");
    assert!(text_of(&refused).contains("Both accounts are playing in tournament 1"));
    console.ok("c: tournament withdraw");
    assert_eq!(console.say("b@dm: link confirm")["ok"], true);
    assert!(text_of(&console.ok("c: resign confirm:yes")).contains("round 2 of 3"));
}

#[test]
fn the_limits_hold() {
    let names: Vec<_> = (0..128).map(|number| format!("p{number}")).collect();
    let mut console = entered("rr", &Vec::from_iter(names.iter().map(String::as_str)));
    let long = format!("host: tournament create name:{}", "x".repeat(61));
    for line in ["late: tournament join", "host: tournament start", &long] {
        assert_eq!(console.say(line)["error"], "limit", "{line}");
    }
    let mut create = |by: &str| console.say(&format!("{by}: tournament create"))["ok"] == true;
    assert_eq!(["host"; 3].map(&mut create), [true, true, false]);
    assert_eq!(names[..30].iter().filter(|name| create(name)).count(), 22);
}

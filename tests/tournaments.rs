//! Tournaments through the real binary. The sweep over every size is beside the feature's code.

mod edges;
mod sheets;

use serde_json::Value;

use crate::support::console::{Console, list, strings, text_of};

fn entered(rules: &str, players: &[&str]) -> Console {
    let mut console = Console::new();
    console.ok(&format!("host: tournament create {rules}"));
    for player in players {
        console.ok(&format!("{player}: tournament join"));
    }
    console
}

fn export(console: &mut Console, kind: &str) -> String {
    let reply = console.ok(&format!("host: tournament export {kind}"));
    let file = strings(&reply["messages"][0]["files"])[0];
    std::fs::read_to_string(console.folder.path().join(file)).unwrap()
}

fn column(reply: &Value, key: &str) -> Value {
    list(&reply["rows"]).map(|row| row[key].clone()).collect()
}

/// Has an admin decide each game in turn, doing `between` after each, and gives the last table.
fn decided(rules: &str, between: fn(&mut Console)) -> String {
    let mut console = entered(rules, &["a", "b", "c", "d", "e"]);
    console.ok("host: tournament start");
    for (game, result) in (1..).zip(["1-0", "draw", "0-1"].iter().cycle()) {
        between(&mut console);
        console.ok("/admin host");
        let news = console.ok(&format!("host: admin adjudicate {game} {result}"));
        if text_of(&news).contains(" is over.") {
            break;
        }
    }
    export(&mut console, "csv")
}

#[test]
fn a_kill_after_every_game_changes_no_pairing_and_no_place() {
    for rules in [
        "swiss",
        "knockout",
        "round robin 10+5",
        "double round robin",
    ] {
        let killed = decided(rules, |console| console.restart("1m"));
        assert_eq!(killed, decided(rules, |_| {}), "{rules}");
    }
}

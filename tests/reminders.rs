//! Reminders where a place refuses our posts, which nothing in the console does by itself.

use crate::support::console::{Console, list, text_of};

/// A game that waits for alice, after the places of `kind` have turned a post down.
fn refused_by(kind: &str, reminders: &str) -> Console {
    let mut console = Console::new();
    console.ok(&format!("alice: settings reminders:{reminders}"));
    console.ok("alice: challenge bob color:white");
    console.ok("bob: accept");
    assert!(console.finish().success());
    let db = console.database();
    let sql = "UPDATE places SET parked_at = 1, parked_for = 'no entry' WHERE kind = ?";
    assert_eq!(db.execute(sql, [kind]), Ok(1));
    drop(db);
    console.restart("0s");
    console
}

#[test]
fn refused_direct_messages_fall_back_to_the_game_until_chosen_again() {
    for reminders in ["dm", "digest"] {
        let mut console = refused_by("person", reminders);
        let reply = console.ok("/wait 60h");
        let [reminder] = list(&reply["messages"]).collect::<Vec<_>>()[..] else {
            panic!("not one reminder: {reply}");
        };
        assert_eq!(reminder["channel"], "console/lobby");
        assert!(text_of(&reply).contains("I can't send you direct messages"));

        console.ok(&format!("alice: settings reminders:{reminders}"));
        console.ok("alice: e4");
        console.ok("bob: e5");
        assert_eq!(console.ok("/wait 60h")["messages"][0]["to"], "alice");
    }
}

#[test]
fn a_reminder_does_not_wait_in_a_closed_channel_to_go_stale() {
    let mut console = refused_by("ours", "channel");
    console.ok("/wait 60h");
    assert!(!text_of(&console.ok("alice: e4")).contains("Reminder"));
}

#[test]
fn two_hundred_games_make_one_ping() {
    let mut console = Console::new();
    console.ok("alice: settings reminders:dm");
    for rival in 0..200 {
        let place = format!("club{}/games", rival % 3);
        console.ok(&format!(
            "alice@{place}: challenge rival{rival} color:white"
        ));
        console.ok(&format!("rival{rival}@{place}: accept"));
    }
    let reply = console.ok("/wait 71h");
    assert_eq!(list(&reply["messages"]).count(), 1);
    assert!(text_of(&reply).ends_with("And 192 more: `games`"));
}

//! Plans and notes: what the opponent sees of them, and their limits.

use serde_json::Value;

use crate::support::console::{Console, list, strings, text_of};

/// alice has played 1. e4 against bob.
fn game() -> Console {
    let mut console = Console::new();
    for line in [
        "alice: challenge bob color:white",
        "bob: accept",
        "alice: e4",
    ] {
        console.ok(line);
    }
    console
}

/// Each message of `reply`, with the contents of its files for their names.
fn seen(console: &Console, reply: &Value) -> Vec<(Value, Vec<Vec<u8>>)> {
    let read = |file: &str| std::fs::read(console.folder.path().join(file)).unwrap();
    let seen = |mut message: Value| {
        let files = strings(&message["files"].take())
            .into_iter()
            .map(read)
            .collect();
        (message, files)
    };
    list(&reply["messages"]).cloned().map(seen).collect()
}

#[test]
fn a_planned_move_looks_exactly_like_a_typed_one() {
    let (mut planned, mut typed) = (game(), game());
    planned.ok("alice: plan e5 Nf3 Nc6 Bb5");
    for (his, hers) in [("bob: e5", Some("alice: Nf3")), ("bob: d6", None)] {
        let mut expected = Vec::new();
        for line in [his].into_iter().chain(hers) {
            let reply = typed.ok(line);
            expected.extend(seen(&typed, &reply));
        }
        let reply = planned.ok(his);
        assert!(seen(&planned, &reply) == expected, "{reply}");
    }
}

/// Thirty plies after 1. e4 in which no position stands twice.
const LONG: &str = "a6 a3 b6 b3 c6 c3 d6 d3 e6 f3 f6 g3 g6 h3 h6 a4 a5 b4 b5 c4 c5 d4 d5 f4 f5 \
                    g4 g5 h4 h5 Ra2";

#[test]
fn two_of_the_longest_plans_run_to_their_end() {
    let mut console = game();
    assert_eq!(
        console.say(&format!("alice: plan {LONG} Ra7 Rb2"))["error"],
        "limit"
    );
    console.ok(&format!("alice: plan {LONG}"));
    console.ok(&format!("bob: plan {}", LONG.trim_end_matches(" Ra2")));
    let reply = console.ok("bob: a6");
    assert_eq!(list(&reply["game"]["moves"]).count(), 31);
}

#[test]
fn thirty_lines_fit_and_a_long_list_is_attached() {
    let mut console = game();
    let mut lines = Vec::new();
    for first in ["a6", "a5", "b6", "b5", "c6", "c5", "h6", "h5"] {
        for second in ["d6", "d5", "g6", "g5"] {
            lines.push(format!("{first} Nf3 {second} Nc3 Nf6 Be2 Rg8 O-O"));
        }
    }
    console.ok(&format!("alice: plan {}", lines[..30].join("; ")));
    assert_eq!(
        console.say(&format!("alice: plan {}", lines[30]))["error"],
        "limit"
    );
    console.ok(&format!("alice: plan {} Rh8 Re1", lines[0]));

    let reply = console.ok("alice: plan");
    assert_eq!(list(&reply["rows"]).count(), 30);
    assert!(text_of(&reply).len() < 2000);
    let attached = String::from_utf8(seen(&console, &reply)[0].1.concat()).unwrap();
    assert_eq!(attached.lines().count(), 30);
}

#[test]
fn words_for_dropping_and_keeping_work_in_any_case_and_are_never_noted() {
    let mut console = game();
    let mut rows_after = |line: &str, listing: &str| {
        console.say(&format!("alice: {line}"));
        list(&console.ok(&format!("alice: {listing}"))["rows"]).count()
    };
    assert_eq!(rows_after("plan e5 Nf3; c5 c3; d5 exd5", "plan"), 3);
    assert_eq!(rows_after("plan Remove Line 2", "plan"), 2);
    assert_eq!(rows_after("plan Delete ALL", "plan"), 0);
    assert_eq!(rows_after("explore e5 Nf3", "plan"), 0);
    assert_eq!(rows_after("explore Keep As Plan", "plan"), 1);
    for wipe in ["note Clear All", "note delete all"] {
        assert_eq!(rows_after("note watch f7", "note"), 1);
        assert_eq!(rows_after("note remove", "note"), 1);
        assert_eq!(rows_after(wipe, "note"), 0);
    }
}

#[test]
fn a_note_that_seems_to_name_a_game_survives_the_question_of_which() {
    let mut console = game();
    console.ok("alice: challenge cy");
    console.ok("cy: accept");
    let asked = console.say("alice: note \"This game: a draw?\"");
    assert_eq!(asked["error"], "which_game");
    console.ok("alice: [Game 2 vs cy]");
    let notes = console.ok("alice: note game:2");
    assert_eq!(notes["rows"][0]["text"], "This game: a draw?");
}

#[test]
fn notes_have_the_limits_that_their_help_states() {
    let mut console = game();
    assert!(text_of(&console.ok("alice: help note")).contains("50 of 500 characters"));
    let mut note =
        |length| console.say(&format!("alice: note {}", "♞".repeat(length)))["error"].take();
    assert_eq!(note(501), "limit");
    for _ in 0..50 {
        assert_eq!(note(500), Value::Null);
    }
    assert_eq!(note(1), "limit");
    let reply = console.ok("alice: note");
    assert_eq!(list(&reply["rows"]).count(), 50);
    assert!(text_of(&reply).len() < 2000);
}

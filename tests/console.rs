//! The console's contract with programs, and what survives a crash.

use rand::{Rng, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use rookery::chess::{Color, Line, Position};
use rookery::render::{Renderer, Scene};
use serde_json::{Value, json};

use crate::support::console::{Console, list, strings, text_of};

fn game() -> Console {
    let mut console = Console::new();
    console.ok("alice: challenge bob color:white time:none");
    console.ok("bob: accept");
    console
}

fn picture(console: &Console, message: &Value) -> Vec<u8> {
    std::fs::read(
        console
            .folder
            .path()
            .join(message["files"][0].as_str().unwrap()),
    )
    .unwrap()
}

#[test]
fn a_move_is_answered_with_the_documented_json() {
    let mut reply = game().ok("alice: e4");
    let alt = reply["messages"][0]["alt"].take();
    assert!(alt.as_str().unwrap().starts_with("Black to move. "));
    let picture = reply["messages"][0]["picture"].take();
    assert_eq!(picture["board"]["last_move"], json!(["e2", "e4"]));
    let expected = json!({
        "ok": true, "error": null, "choices": [], "rows": [],
        "game": {
            "id": 1, "white": "alice", "black": "bob", "moves": ["e2e4"], "result": "*", "reason": null,
            "fen": "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1",
        },
        "messages": [{
            "channel": "console/lobby", "to": null, "text": "alice played 1. e4. bob to move.\nGame 1",
            "pings": ["bob"], "files": ["data/files/2.png"], "alt": null, "picture": null,
            "buttons": [{"label": "Move", "id": "tap game:1 at:1"}],
        }],
    });
    assert_eq!(reply, expected);
}

#[test]
fn every_line_that_is_not_blank_gets_one_line_back() {
    let mut console = game();
    let long = format!("alice: move {}", "e4 ".repeat(100_000));
    for (line, error) in [
        ("no colon here", "bad_argument"),
        (": e4", "bad_argument"),
        ("alice: [No such button]", "bad_argument"),
        ("alice: [tap game:1 nonsense]", "stale"),
        ("alice: tap", "unknown_command"),
        ("alice: move e4 < missing.pgn", "bad_argument"),
        ("alice: board game:99999999999999999999", "bad_argument"),
        ("/wait soon", "bad_argument"),
        ("/dance", "unknown_command"),
        (&long, "limit"),
    ] {
        console.send(" \r");
        assert_eq!(console.say(line)["error"], error, "{:.40}", line);
    }
    assert_eq!(console.ok("\u{feff}ALICE : E4\r")["game"]["white"], "alice");
    console.send("bob: e5\ralice: Nf3");
    assert_eq!(console.receive()["game"]["moves"], json!(["e2e4", "e7e5"]));
    assert_eq!(console.receive()["game"]["moves"][2], "g1f3");
    assert!(console.finish().success());
}

#[test]
fn a_button_can_be_pressed_by_its_id_and_the_inbox_has_rows() {
    let mut console = game();
    let challenge = console.ok("carol: challenge alice color:white time:none");
    console.ok(&format!(
        "alice: [{}]",
        challenge["messages"][0]["buttons"][0]["id"]
            .as_str()
            .unwrap()
    ));
    let rows = json!([{"id": 1, "opponent": "bob", "your_turn": true}, {"id": 2, "opponent": "carol", "your_turn": false}]);
    assert_eq!(console.ok("alice: games")["rows"], rows);
}

#[test]
fn each_place_sees_the_board_from_its_own_side_and_in_its_own_theme() {
    let mut console = game();
    console.ok("alice: settings theme:green");
    console.ok("bob: settings theme:blue");
    let shows = |console: &Console, message: &Value, orientation, theme: &str| {
        let scene: Scene = serde_json::from_value(message["picture"]["board"].clone()).unwrap();
        assert_eq!(
            (scene.orientation, scene.theme.name()),
            (orientation, theme)
        );
        assert!(picture(console, message) == Renderer::new().png(&scene).unwrap());
    };
    let shared = console.ok("alice: e4");
    shows(&console, &shared["messages"][0], Color::Black, "blue");

    console.ok("bob@dm: board here:yes");
    let apart = console.ok("bob@dm: e5");
    shows(&console, &apart["messages"][0], Color::White, "green");
    shows(&console, &apart["messages"][1], Color::Black, "blue");
}

#[test]
fn a_chess960_game_starts_shuffled_and_castles_as_king_takes_rook() {
    let mut console = Console::new();
    let starts: std::collections::HashSet<_> = (0..5)
        .map(|_| {
            console.ok("carol: challenge dave variant:chess960");
            console.ok("dave: accept")["game"]["fen"].to_string()
        })
        .collect();
    assert!(starts.len() > 1);

    console.ok("alice: challenge bob color:white variant:chess960 fen:\"1rk4r/8/8/8/8/8/8/R4KR1 w GAhb - 0 1\"");
    console.ok("bob: accept");
    console.ok("alice: O-O");
    console.restart("0s");
    let game = &console.ok("bob: castle long")["game"];
    assert_eq!(strings(&game["moves"]), ["f1g1", "c8b8"]);
    assert_eq!(game["fen"], "2kr3r/8/8/8/8/8/8/R4RK1 w - - 2 2");
}

#[test]
fn the_limits_in_the_config_are_enforced() {
    let mut console = Console::with("[limits]\ngames = 1\nchallenges = 2", None);
    console.ok("alice: challenge bob");
    console.ok("alice: challenge carol");
    assert_eq!(console.say("alice: challenge dave")["error"], "limit");
    console.ok("bob: accept");
    assert_eq!(console.say("carol: accept")["error"], "limit");
    assert_eq!(console.say("/wait 1d")["error"], "not_allowed");

    let config = "[limits]\ncommands_per_minute = 2\nthrottle_console = true";
    let mut console = Console::with(config, Some(jiff::Timestamp::UNIX_EPOCH));
    let lines = [
        "alice: help",
        "alice: help",
        "alice: help",
        "bob: help",
        "/wait 30s",
        "alice: help",
    ];
    assert_eq!(
        lines.map(|line| console.say(line)["ok"] == true),
        [true, true, false, true, true, true]
    );
}

#[test]
fn kill_9_at_any_moment_loses_no_acknowledged_move_and_no_board() {
    let (mut console, mut rng) = (game(), StdRng::seed_from_u64(9));
    let mut line = Line::new(Position::start());
    let mut next = |line: &Line| {
        let position = line.position();
        let mut moves = position.legal_moves().to_vec();
        moves.retain(|&next| !position.after(next).legal_moves().is_empty());
        let next = *moves.choose(&mut rng).unwrap();
        (
            next,
            format!(
                "{}: {}",
                position.turn().pick("alice", "bob"),
                position.uci(next)
            ),
            rng.random_range(0..20_000),
        )
    };
    for _ in 0..30 {
        let (acknowledged, typed, _) = next(&line);
        console.ok(&typed);
        line.push(acknowledged);
        let (in_flight, typed, micros) = next(&line);
        console.send(&typed);
        std::thread::sleep(std::time::Duration::from_micros(micros));
        console.restart("0s");

        let reply = console.ok("carol: board");
        let posts = list(&reply["messages"])
            .filter(|message| message["to"].is_null())
            .count();
        if list(&reply["game"]["moves"]).count() > line.moves().len() {
            line.push(in_flight);
            assert!(posts <= 1);
        } else {
            assert_eq!(posts, 0);
        }
        assert_eq!(reply["game"]["fen"], line.position().fen());
    }
}

#[test]
fn a_post_that_was_committed_but_not_delivered_goes_out_after_a_restart_and_only_once() {
    let mut console = game();
    assert!(console.finish().success());
    let db = console.database();
    let sql = r#"INSERT INTO outbox (place, key, message, created)
                 VALUES (1, 'k', '{"text": [{"plain": "Left over."}]}', 0)"#;
    db.execute(sql, []).unwrap();
    drop(db);
    let mut heard = || {
        console.restart("0s");
        text_of(&console.ok("alice: games")).contains("Left over.")
    };
    assert_eq!([heard(), heard()], [true, false]);
}

#[cfg(unix)]
#[test]
fn sigterm_ends_it_cleanly() {
    let mut console = game();
    let pid = console.child.id().to_string();
    assert!(
        std::process::Command::new("sh")
            .args(["-c", "kill -TERM $0", &pid])
            .status()
            .unwrap()
            .success()
    );
    let _input_stays_open = console.child.stdin.take();
    assert!(console.child.wait().unwrap().success());
    assert!(!console.folder.path().join("data/rookery.db-wal").exists());
}

#[test]
fn help_names_every_command_in_the_reference_and_explains_each() {
    let mut console = Console::new();
    let overview = text_of(&console.ok("alice: help"));
    let headings = include_str!("../docs/commands.md").lines();
    for name in headings.filter_map(|line| line.strip_prefix("### ")) {
        assert!(overview.contains(&format!("`{name}`")), "{name}");
        assert!(
            text_of(&console.ok(&format!("alice: help {name}"))).starts_with(&format!("`{name}"))
        );
    }
}

#[cfg(unix)]
#[test]
fn a_short_freeze_is_an_outage() {
    let mut console = Console::with("", None);
    console.ok("alice: help");
    let freeze = "kill -STOP $0; sleep 7; kill -CONT $0";
    let pid = console.child.id().to_string();
    let frozen = std::process::Command::new("sh")
        .args(["-c", freeze, &pid])
        .status();
    assert!(frozen.unwrap().success());
    console.ok("alice: help");
    assert!(console.finish().success());
    let db = console.database();
    let credited: i64 = db
        .query_row("SELECT sum(ended - began) FROM outages", [], |row| {
            row.get(0)
        })
        .unwrap();
    assert!(credited >= 7000);
}

//! What the transcripts cannot show of `pgn` and `import`: limits, long lists and round trips.

use serde_json::Value;

use crate::support::console::{Console, START, list, strings, text_of};

const GAME: &str = "[White \"Ann\"]\n[Black \"Ben\"]\n\n1. e4 e5 2. Nf3 1-0\n\n";

fn import(console: &mut Console, content: impl AsRef<[u8]>) -> Value {
    std::fs::write(console.folder.path().join("in.pgn"), content).unwrap();
    console.say("alice: import < in.pgn")
}

/// The name and the content of the last file in a reply.
fn attachment(console: &Console, reply: &Value) -> (String, String) {
    let path = *strings(&reply["messages"][0]["files"]).last().unwrap();
    let content = std::fs::read_to_string(console.folder.path().join(path)).unwrap();
    (path.to_owned(), content)
}

#[test]
fn a_file_past_a_limit_imports_nothing() {
    let mut console = Console::new();
    let long_comment = format!("1. e4 {{{}}}", "x ".repeat(70_000));
    for content in [GAME.repeat(101), long_comment] {
        let reply = import(&mut console, content);
        assert_eq!(reply["error"], "limit");
        assert!(text_of(&reply).contains("100 games and 128 KB"));
    }
    assert_eq!(list(&console.ok("alice: import")["rows"]).count(), 0);
    let full = import(&mut console, GAME.repeat(100));
    assert_eq!(list(&full["rows"]).count(), 100);
}

#[test]
fn the_daily_allowance_counts_games_and_failed_reading() {
    let config = "[limits]\nimports_per_day = 6";
    let mut console = Console::with(config, Some(START.parse().unwrap()));
    assert_eq!(import(&mut console, GAME.repeat(3))["ok"], true);
    assert_eq!(import(&mut console, GAME.repeat(4))["error"], "limit");
    let two_games_worth = "no moves here\n".repeat(400);
    let unreadable = import(&mut console, two_games_worth);
    assert_eq!(unreadable["error"], "bad_argument");
    assert_eq!(import(&mut console, GAME)["error"], "limit");
    console.ok("bob: import 1. e4");
    console.ok("/wait 24h");
    assert_eq!(import(&mut console, GAME.repeat(6))["ok"], true);
}

#[test]
fn a_long_report_fits_a_message_and_is_attached_in_full() {
    let mut console = Console::new();
    let name = "N".repeat(300);
    let good = format!("[White \"{name}\"]\n[Black \"{name}\"]\n\n1. Nxf3 1-0\n\n");
    let reply = import(&mut console, (good + "1. e4 e5 2. Ke3 *\n\n").repeat(50));
    assert!(text_of(&reply).chars().count() < 2000);
    assert_eq!(list(&reply["rows"]).count(), 50);
    let (_, whole) = attachment(&console, &reply);
    for each in [" vs ", "2. Ke3 is illegal", "captures nothing"] {
        assert_eq!(whole.matches(each).count(), 50, "{each}");
    }
}

#[test]
fn an_exported_game_comes_back_the_same_whatever_its_players_are_called() {
    let mut console = Console::new();
    let odd = r#"../"x]\"#;
    let setting = r#"variant:chess960 fen:"1r2k3/8/8/8/8/8/8/RK5R w HAb - 0 9""#;
    console.ok(&format!("{odd}: challenge bob color:white {setting}"));
    console.ok("bob: accept");
    console.ok(&format!("{odd}: Kc2"));
    console.ok("bob: O-O-O");
    let exported = console.ok("bob: pgn");
    let (path, pgn) = attachment(&console, &exported);
    assert!(path.ends_with("game-1.pgn"));

    let imported = import(&mut console, &pgn);
    for field in ["white", "black", "fen", "moves", "result"] {
        assert_eq!(imported["game"][field], exported["game"][field], "{field}");
    }
    let again = console.ok("alice: pgn game:2");
    assert_eq!(attachment(&console, &again).1, pgn);
}

#[test]
fn all_of_a_players_games_come_once_each_over_several_files() {
    let mut console = Console::new();
    console.ok("alice: challenge bob time:none");
    console.ok("bob: accept");
    console.ok("alice: abort");
    // Copies of that game, since playing each would draw a thousand boards.
    let copies = "CREATE TEMP TABLE copy AS SELECT * FROM games;
                  CREATE TEMP TABLE pair AS SELECT * FROM seats;"
        .to_owned()
        + "UPDATE copy SET id = id + 1; INSERT INTO games SELECT * FROM copy;
            UPDATE pair SET game = game + 1; INSERT INTO seats SELECT * FROM pair;"
            .repeat(501)
            .as_str();
    console.finish();
    let db = console.database();
    db.execute_batch(&format!("BEGIN; {copies} COMMIT"))
        .unwrap();
    drop(db);
    console.restart("0s");

    let mut numbers = |line| -> Vec<u32> {
        let reply = console.ok(line);
        let (_, pgn) = attachment(&console, &reply);
        let tags = pgn.lines().filter_map(|tag| tag.strip_prefix("[GameId \""));
        tags.map(|id| id.trim_end_matches("\"]").parse().unwrap())
            .collect()
    };
    assert_eq!(numbers("alice: pgn all"), Vec::from_iter(3..=502));
    assert_eq!(numbers("alice: [Earlier games]"), [1, 2]);
    let answer = console.ok("alice: pgn all").to_string();
    assert!(answer.contains("split the file"), "{answer}");
}

mod corpus {
    use super::*;

    #[test]
    #[ignore = "needs ROOKERY_CORPUS"]
    fn real_files_import_with_the_moves_given_beside_them() {
        let folder = crate::support::corpus("pgn");
        let mut files = 0;
        for entry in folder.read_dir().unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_none_or(|ending| ending != "uci") {
                continue;
            }
            let mut console = Console::new();
            import(
                &mut console,
                std::fs::read(path.with_extension("pgn")).unwrap(),
            );
            let reply = console.ok("alice: import");
            let expected = std::fs::read_to_string(&path).unwrap();
            assert_eq!(
                list(&reply["rows"]).count(),
                expected.lines().count(),
                "{path:?}"
            );
            for (id, moves) in (1..).zip(expected.lines()) {
                let shown = console.ok(&format!("alice: pgn game:{id}"));
                assert_eq!(
                    strings(&shown["game"]["moves"]).join(" "),
                    moves,
                    "{path:?}"
                );
            }
            files += 1;
        }
        assert!(files > 0);
    }
}

#[test]
fn whatever_pgn_exports_import_takes() {
    use rookery::chess::{Line, Position};

    use crate::support::long_game::{extended, san};

    let mut console = Console::new();
    let longest = extended(Line::new(Position::start()), 6000);
    std::fs::write(
        console.folder.path().join("long.pgn"),
        san(&longest, 0).join(" "),
    )
    .unwrap();
    console.ok("ann: import <long.pgn");
    assert_eq!(console.say("ann: challenge bob from:1")["error"], "limit");
    let fen = r#"fen:"4k3/8/8/8/8/8/4P3/4K3 b - - 3 40""#;
    for terms in [
        "from:1 ply:5000",
        "variant:chess960",
        "odds:rook",
        fen,
        "time:10+5",
    ] {
        console.ok(&format!("ann: challenge b\"o\\b color:white {terms}"));
        console.ok("b\"o\\b: accept");
    }
    console.ok("ann: abort game:6");
    // Playing its last thousand plies one by one would draw as many boards.
    let moves = Vec::from_iter(
        longest
            .steps()
            .map(|(position, played)| position.uci(played)),
    );
    let sql = "UPDATE games SET moves = ? WHERE id = 2";
    console
        .database()
        .execute(sql, [moves[..5999].join(" ")])
        .unwrap();
    let last = console.ok(&format!("b\"o\\b: move {} game:2", moves[5999]));
    assert_eq!(last["game"]["result"], "1/2-1/2");
    assert!(text_of(&last).contains("3000 moves long"), "{last}");

    for game in 2..=6 {
        let exported = console.ok(&format!("ann: pgn game:{game}"));
        let file = exported["messages"][0]["files"][0].as_str().unwrap();
        let imported = console.ok(&format!("ann: import <{file}"));
        for field in ["fen", "moves", "result", "white", "black"] {
            assert_eq!(
                imported["game"][field], exported["game"][field],
                "game {game}"
            );
        }
    }
}

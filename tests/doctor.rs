//! `rookery doctor`, short of the platforms.

use std::fs;
use std::path::Path;

use crate::support::console::Console;
use crate::support::operator::{contents, operate};

/// Also checks that it changed nothing, and gave no cause twice.
#[track_caller]
fn diagnose(folder: &Path, status: i32, words: &str) {
    let before = contents(folder);
    let said = operate(folder, &["doctor"]).ends(status, words).out;
    for cause in ["is damaged", "malformed", "not a database"] {
        assert!(said.matches(cause).count() <= 1, "{said}");
    }
    assert!(contents(folder) == before, "it changed something");
}

#[test]
fn a_fresh_a_running_and_a_stopped_bot_are_all_healthy() {
    diagnose(tempfile::tempdir().unwrap().path(), 0, "will create");
    let mut console = Console::new();
    console.ok("alice: challenge bob color:white");
    console.ok("bob: accept");
    let running = operate(console.folder.path(), &["doctor"]);
    running.ends(0, "in use by a running").ends(0, "1 game");
    console.ok("alice: e4");
    console.finish();
    diagnose(console.folder.path(), 0, "Nothing needs fixing");
}

#[test]
fn each_fault_in_the_settings_is_named_with_its_fix() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let [taken, web_taken] = ["monitor", "web"].map(|table| format!("[{table}]\nport = {port}"));
    for (config, words) in [
        ("[limits]\ngmaes = 3", "line 2 (`gmaes`)"),
        ("[backup]\nevery = 24", "such as \"6h\""),
        ("[backup]\nkeep = 0", "line 2 (`keep`)"),
        ("[board]\npieces = 'nowhere'", "board.pieces"),
        ("data = 'config.toml'", "--data"),
        ("data = 'config.toml/data'", "is not a folder"),
        ("[backup]\nevery = '1d'\nfolder = 'config.toml'", "[backup]"),
        ("[engine]\nuci = './nowhere'", "`uci` in [engine]"),
        (&taken, "another `port`"),
        (&web_taken, "another `port` or `address` in [web]"),
        ("[web]\nport = 8080\naddress = '0.0.0.0'", "need its `url`"),
        ("[web]\nurl = 'chess.example.org'", "line 2 (`url`)"),
        (
            "[web]\nport = 0\nurl = 'https://localhost'",
            "choose a `port`",
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("config.toml"), config).unwrap();
        diagnose(folder.path(), 1, words);
    }
}

#[test]
fn a_web_board_that_players_could_not_reach_safely_gets_a_note() {
    for (url, words) in [
        ("", "open only on this machine"),
        ("url = 'http://localhost'", "has no TLS"),
        (
            "url = 'https://localhost'",
            "for a proxy at https://localhost",
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let config = format!("[web]\nport = {}\n{url}", crate::support::web::free_port());
        fs::write(folder.path().join("config.toml"), config).unwrap();
        diagnose(folder.path(), 0, words);
    }
}

#[test]
fn a_database_is_judged_and_never_touched() {
    let mut console = Console::new();
    console.finish();
    let (folder, path) = (
        console.folder.path(),
        console.folder.path().join("data/rookery.db"),
    );
    let good = fs::read(&path).unwrap();
    let altered = |at: usize, bytes: &[u8]| {
        let mut file = good.clone();
        file[at..][..bytes.len()].copy_from_slice(bytes);
        file
    };
    const SCHEMA: usize = 60;
    for (file, status, words) in [
        (b"rubbish ".repeat(200), 1, "rookery restore"),
        (good[..good.len() / 2].to_vec(), 1, "rookery restore"),
        (altered(8192, &[0xff; 4096]), 1, "rookery restore"),
        (altered(SCHEMA, &999_u32.to_be_bytes()), 1, "schema 999"),
        (altered(SCHEMA, &[0; 4]), 1, "another program's"),
        (altered(SCHEMA, &3_u32.to_be_bytes()), 0, "upgrade it"),
        (Vec::new(), 1, "is empty or gone"),
    ] {
        fs::write(&path, file).unwrap();
        diagnose(folder, status, words);
    }
    fs::remove_file(folder.join("data/rookery.used")).unwrap();
    diagnose(folder, 0, "is blank");
}

#[test]
fn a_running_game_whose_moves_have_been_altered_is_named() {
    let mut console = Console::new();
    for line in ["ann: challenge bob color:white", "bob: accept", "ann: e4"] {
        console.ok(line);
    }
    console.finish();
    diagnose(console.folder.path(), 0, "is sound: 1 game");
    let sql = "UPDATE games SET moves = 'e2e5'";
    console.database().execute(sql, []).unwrap();
    diagnose(
        console.folder.path(),
        1,
        "game 1: a stored move is not legal",
    );
}

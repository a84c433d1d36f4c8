//! A database that is damaged, or not ours, is reported and keeps every byte.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Output, Stdio};

use rusqlite::Connection;

use super::{count, database_in};
use crate::support::console::{Console, START, rookery};

const PAGE: usize = 4096;
const ADVICE: &str = "rookery.db is damaged and was left untouched; `rookery restore`";

/// A stopped bot with one game. After a crash, its last commit is still in the log.
fn stopped(crashed: bool, sql: &str) -> Console {
    let mut console = Console::new();
    for line in ["alice: challenge bob color:white", "bob: accept"] {
        console.ok(line);
    }
    assert!(console.finish().success());
    let db = Connection::open(database_in(console.folder.path())).unwrap();
    db.execute_batch(sql).unwrap();
    drop(db);
    if crashed {
        console.restart("0s");
        console.ok("carol: settings theme:green");
        console.child.kill().unwrap();
        console.child.wait().unwrap();
    }
    console
}

fn edit(folder: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(database_in(folder)).unwrap();
    change(&mut bytes);
    fs::write(database_in(folder), bytes).unwrap();
}

/// Overwrites the page that holds the games.
fn corrupt_games(folder: &Path) {
    let sql = "SELECT rootpage FROM sqlite_schema WHERE name = 'games'";
    let page = count(&super::open_read_only(folder), sql);
    edit(folder, |bytes| bytes[(page - 1) * PAGE..][..PAGE].fill(7));
}

fn run(folder: &Path, input: &str) -> Output {
    let mut command = rookery(folder);
    command.args(["console", "--json", "--start-time", START]);
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let child = command.stderr(Stdio::piped()).spawn().unwrap();
    // It may have ended already.
    let _ = child.stdin.as_ref().unwrap().write_all(input.as_bytes());
    child.wait_with_output().unwrap()
}

fn assert_refused(folder: &Path, case: &str, advice: &str) {
    let files = || {
        ["db", "db-wal"]
            .map(|kind| fs::read(database_in(folder).with_extension(kind)).unwrap_or_default())
    };
    let (before, output) = (files(), run(folder, "alice: e4\n"));
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(errors.contains(advice), "{case}: {errors}");
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(files() == before, "{case}: it was written to");
}

#[test]
fn damage_is_reported_at_the_start_with_or_without_a_log() {
    type Damage = fn(&Path);
    let cases: [(&str, Damage); 4] = [
        ("rubbish", |it| edit(it, |bytes| bytes.fill(b'x'))),
        ("a byte left", |it| edit(it, |bytes| bytes.truncate(1))),
        ("cut short", |it| edit(it, |bytes| bytes.truncate(9 * PAGE))),
        ("a bad page", corrupt_games),
    ];
    for crashed in [false, true] {
        for (case, damage) in cases {
            let console = stopped(crashed, "");
            damage(console.folder.path());
            assert_refused(console.folder.path(), case, ADVICE);
        }
    }
}

#[test]
fn a_bad_header_or_a_truncated_last_page_is_reported() {
    let console = stopped(false, "");
    let folder = console.folder.path();
    edit(folder, |bytes| bytes.truncate(bytes.len() - 10));
    assert_refused(folder, "cut short", ADVICE);

    let console = stopped(false, "");
    let folder = console.folder.path();
    edit(folder, |bytes| bytes[..100].fill(0));
    assert_refused(folder, "no header", ADVICE);
}

#[test]
fn a_log_whose_database_is_empty_or_gone_is_not_thrown_away() {
    let console = stopped(true, "");
    let folder = console.folder.path();
    edit(folder, Vec::clear);
    assert_refused(folder, "empty", ADVICE);
    fs::remove_file(database_in(folder)).unwrap();
    assert_refused(folder, "gone", ADVICE);
}

#[test]
fn a_folder_that_has_lost_its_database_starts_afresh_only_when_told_to() {
    let console = stopped(false, "");
    let folder = console.folder.path();
    edit(folder, Vec::clear);
    assert_refused(folder, "empty", "is empty or gone");
    fs::remove_file(database_in(folder)).unwrap();
    assert_refused(folder, "gone", "is empty or gone");
    fs::remove_file(folder.join("data/rookery.used")).unwrap();
    assert!(run(folder, "alice: games\n").status.success());
}

#[test]
fn another_programs_database_is_not_taken_over() {
    for version in [0, 3, 999, -1] {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("data")).unwrap();
        let sql = format!("CREATE TABLE recipes (name); PRAGMA user_version = {version}");
        let db = Connection::open(database_in(folder.path())).unwrap();
        db.execute_batch(&sql).unwrap();
        assert_refused(folder.path(), &sql, "another program's database");
    }
}

#[test]
fn in_a_file_too_large_to_check_at_the_start_damage_stops_all_writing_once_it_is_found() {
    let console = stopped(false, "CREATE TABLE ballast AS SELECT zeroblob(17 << 20)");
    let folder = console.folder.path();
    corrupt_games(folder);
    let before = fs::read(database_in(folder)).unwrap();

    let output = run(folder, "alice: e4\ncarol: settings theme:green\n");
    let [answers, errors] = [output.stdout, output.stderr].map(String::from_utf8);
    let (answers, errors) = (answers.unwrap(), errors.unwrap());
    assert!(errors.contains(ADVICE), "{errors}");
    assert_eq!(answers.matches(r#""error":"internal""#).count(), 2);
    assert!(fs::read(database_in(folder)).unwrap() == before);
}

#[test]
fn a_game_with_damaged_moves_says_so_and_breaks_nothing_else() {
    let mut console = stopped(false, "UPDATE games SET moves = 'e2e4 e2e4'");
    console.restart("0s");
    console.ok("carol: challenge alice color:black");
    console.ok("alice: accept");
    assert_eq!(console.ok("alice: games")["rows"][1]["id"], 2);
    assert_eq!(console.ok("alice: next")["game"]["id"], 2);
    let board = console.say("alice: board game:1").to_string();
    assert!(board.contains("Game 1 is damaged"), "{board}");
    let export = console.ok("alice: pgn all").to_string();
    assert!(export.contains("For 1 damaged game,"), "{export}");
    for line in [
        "games all",
        "vacation 1d",
        "vacation end",
        "settings quiet:22-8",
        "privacy export",
        "privacy delete confirm:yes",
    ] {
        console.ok(&format!("alice: {line}"));
    }
    assert_eq!(console.ok("carol: board")["game"]["reason"], "aborted");
    assert_eq!(console.ok("bob: games")["rows"][0]["id"], 1);
}

//! A database of each released schema opens whole. `scripts/schema-fixture.py` makes them.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use serde::Deserialize;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::{assert_sound, count, database_in, open_read_only};
use crate::support::console::{Console, list, text_of};
use crate::support::rows::{query_for, select, table_of};

/// What the release that made a fixture had to say.
#[derive(Deserialize)]
struct Record {
    /// The SHA-256 of each of its migrations.
    migrations: Vec<String>,
    stopped_at: jiff::Timestamp,
    /// Lines, each with the `game` and `rows` of its answer.
    answers: Vec<(String, Value)>,
}

/// What is kept of the two tables that schema 19 replaced: a query before, and the same after.
const REPLACED: [(&str, &str); 2] = [
    (
        "SELECT account || ' ' || community FROM visits",
        "SELECT account || ' ' || community FROM members",
    ),
    (
        "SELECT game || ' ' || key FROM guarded_positions AS it
          WHERE ply = (SELECT max(ply) FROM guarded_positions WHERE game = it.game)",
        "SELECT game || ' ' || key FROM present_positions",
    ),
];

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(folder)
        .read_dir();
    let mut paths: Vec<_> = entries.unwrap().map(|it| it.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|it| it == extension));
    paths.sort();
    assert!(!paths.is_empty());
    paths
}

/// Each record, and the SQL that makes its database.
fn fixtures() -> impl Iterator<Item = (Record, String)> {
    files_in("tests/fixtures", "sql").into_iter().map(|path| {
        let record = fs::read(path.with_extension("json")).unwrap();
        let sql = fs::read_to_string(path).unwrap();
        (serde_json::from_slice(&record).unwrap(), sql)
    })
}

/// Whether `new` says all that `old` does. Fields may have been added since.
fn covers(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (_, Value::Object(old)) => old.iter().all(|(key, old)| covers(&new[key], old)),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| covers(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn the_newest_schema_has_a_fixture() {
    let newest = files_in("migrations", "sql").len();
    assert!(
        fixtures().any(|(record, _)| record.migrations.len() == newest),
        "run scripts/schema-fixture.py to make the one for schema {newest}"
    );
}

#[test]
fn no_released_migration_has_been_edited() {
    let migrations = files_in("migrations", "sql");
    for (record, _) in fixtures() {
        assert!(record.migrations.len() <= migrations.len());
        for (path, released) in migrations.iter().zip(record.migrations) {
            let found = Sha256::digest(fs::read_to_string(path).unwrap().replace('\r', ""));
            assert_eq!(
                format!("{found:x}"),
                released,
                "add a migration instead: {path:?}"
            );
        }
    }
}

#[test]
fn each_fixture_opens_with_every_row_gives_the_same_answers_and_plays_on() {
    for (record, sql) in fixtures() {
        println!("schema {}", record.migrations.len());
        let mut console = Console::with("", Some(record.stopped_at));
        assert!(console.finish().success());
        let folder = console.folder.path().to_owned();
        fs::remove_file(database_in(&folder)).unwrap();
        let db = Connection::open(database_in(&folder)).unwrap();
        db.execute_batch(&sql).unwrap();
        let replaced = REPLACED.map(|(old, _)| db.prepare(old).is_ok().then(|| select(&db, old)));
        db.execute_batch(
            "BEGIN; DROP TABLE IF EXISTS visits; DROP TABLE IF EXISTS guarded_positions",
        )
        .unwrap();
        let old_columns = query_for(&db);
        let old_rows = select(&db, &old_columns);
        db.execute_batch("ROLLBACK").unwrap();
        drop(db);

        // With no input, it upgrades the database and stops.
        console.restart("0s");
        assert!(console.finish().success());
        let db = open_read_only(&folder);
        assert_eq!(
            count(&db, "PRAGMA user_version"),
            files_in("migrations", "sql").len()
        );
        assert_sound(&db);
        let new_rows = select(&db, &old_columns);
        let mut lost: Vec<_> = old_rows.difference(&new_rows).collect();
        lost.retain(|row| table_of(row) != "platforms");
        assert!(lost.is_empty(), "{lost:#?}");
        for ((_, new), old) in REPLACED.into_iter().zip(replaced) {
            assert!(old.is_none_or(|old| old == select(&db, new)), "{new}");
        }
        let waiting = count(&db, "SELECT count(*) FROM outbox");

        console.restart("0s");
        let late = console.ok("/admin olga");
        let posts: Vec<_> = list(&late["messages"]).collect();
        assert!(waiting >= 3 && posts.len() == waiting, "{late}");
        assert!(posts.iter().any(|post| post["files"][0].is_string()));
        for (line, old) in &record.answers {
            let new = console.ok(line);
            assert!(covers(&new, old), "{line}: {new}");
        }
        play_on(&mut console);
        assert_sound(&db);
    }
}

/// Takes up what `tests/fixtures/session.txt` left unfinished.
fn play_on(console: &mut Console) {
    let planned = console.ok("bob: Nc6 game:1");
    assert_eq!(planned["game"]["moves"][4], "f1b5");
    assert!(text_of(&console.ok("alice: note game:1")).contains("l'idée"));
    let offered = console.ok("carol: accept game:2");
    assert_eq!(offered["game"]["reason"], "agreement");
    assert!(console.ok("erin: accept dave")["game"]["id"].is_number());

    let db = open_read_only(console.folder.path());
    let round = || count(&db, "SELECT round FROM tournaments WHERE id = 1");
    assert_eq!(round(), 1);
    console.ok("/wait 4d");
    assert_eq!(round(), 2);
    assert_eq!(
        console.ok("alice: board game:1")["game"]["reason"],
        "timeout"
    );
}

//! SQLite's own way of testing: fail the first write of a command, then the second, and so on.

use std::collections::BTreeSet;

use super::world::World;
use super::{guesses, request};
use crate::db::{Sql, value};
use crate::protocol::Request;

/// Notes the table of every row that is written, and fails the write whose number is in `fuse`.
fn add_write_triggers(world: &World) {
    let db = world.db();
    let sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'";
    let tables: Vec<String> = db.all(sql, [], value).unwrap();
    let sql = "CREATE TEMP TABLE written (name); CREATE TEMP TABLE fuse (at)";
    db.execute_batch(sql).unwrap();
    for table in tables {
        for verb in ["INSERT", "UPDATE", "DELETE"] {
            // FAIL keeps the note, so the writes after it succeed, as on a disk that falters once.
            let sql = format!(
                "CREATE TEMP TRIGGER {verb}_{table} BEFORE {verb} ON main.{table} BEGIN
                     INSERT INTO written VALUES ('{verb} {table}');
                     SELECT RAISE(FAIL, 'the fuse blew') FROM fuse
                     WHERE at = (SELECT count(*) FROM written);
                 END"
            );
            db.execute_batch(&sql).unwrap();
        }
    }
}

#[test]
fn whichever_write_of_a_command_fails_none_of_the_others_is_kept() {
    let world = World::new();
    add_write_triggers(&world);
    let (db, before) = (world.db(), world.rows());
    let (mut kinds, mut failures) = (BTreeSet::new(), 0);
    for guess in guesses::all() {
        let request = Request {
            admin: true,
            ..request("alice", "club/lobby", guess.input())
        };
        let sql = "SELECT name FROM written";
        let so_far = || db.all(sql, [], value::<String>).unwrap();
        let (ran, written) =
            world.with_rollback(|| (world.dispatch(request.clone()).unwrap().is_ok(), so_far()));
        // One of each kind: a command, with the tables that it writes to.
        if !kinds.insert((guess.spec.name, BTreeSet::from_iter(written.clone()))) {
            continue;
        }
        for at in 1..=written.len() {
            world.with_rollback(|| {
                db.run("INSERT INTO fuse VALUES (?)", [at]).unwrap();
                match world.dispatch(request.clone()) {
                    Err(fault) => {
                        assert!(format!("{fault:#}").contains("the fuse blew"), "{fault:#}");
                        assert!(world.rows() == before, "{guess} after write {at} failed");
                        failures += 1;
                    }
                    // A colour drawn by lot can make for fewer writes than the last time.
                    Ok(handled) => assert!(
                        so_far().len() < at && handled.is_ok() == ran,
                        "{guess} ignored the failure of write {at}"
                    ),
                }
            });
        }
    }
    println!(
        "{failures} failed writes in {} kinds of command",
        kinds.len()
    );
    assert!(failures > 500);
}

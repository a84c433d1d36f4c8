//! Exporting and deleting one person who has used every feature.

use std::collections::BTreeSet;
use std::path::Path;

use rusqlite::types::ValueRef;
use rusqlite::{Connection, OpenFlags};
use serde_json::Value;

use crate::support::console::{Console, START, list, strings, text_of};
use crate::support::web::{Visitor, free_port};

/// A table that refers to players or accounts fails the tests below until a line here fills it.
const LIFE: &str = "tests/privacy/life.txt";

/// What stays with the nameless player, because other people's results rest on it.
const KEPT: &[&str] = &[
    "entrants",
    "ledger",
    "match_players",
    "placings",
    "seasons",
    "seats",
    "standings",
    "starting_ratings",
    "tournaments",
    "unlisted",
];

fn lived() -> Console {
    let web = format!("[web]\nport = {}", free_port());
    let mut console = Console::with(&web, Some(START.parse().unwrap()));
    let members = "Name,Rating\nZenobia of Palmyra,1800";
    std::fs::write(console.folder.path().join("members.csv"), members).unwrap();
    let result = "[White \"Zenobia\"]\n[Black \"Marcus Aurelian\"]\n\n1-0";
    std::fs::write(console.folder.path().join("results.pgn"), result).unwrap();
    let mut code = String::new();
    let life = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(LIFE)).unwrap();
    for line in life
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        if let Some(outage) = line.strip_prefix("~ restart after ") {
            console.restart(outage);
            continue;
        }
        let reply = console.say(&line.replace("$CODE", &code));
        assert_eq!(reply["ok"], !line.contains("AAAA"), "{line}: {reply}");
        if line.ends_with(": web login") {
            Visitor::signed_in_by(reply["rows"][0]["url"].as_str().unwrap());
        }
        let text = text_of(&reply);
        let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        if let Some(new) = words.find(|word| word.split('-').map(str::len).eq([4, 4, 4])) {
            code = new.to_owned();
        }
    }
    // Only Discord has nicknames and roles.
    let sql =
        "INSERT INTO nicknames SELECT id, 1, 'Queen Zenobia' FROM accounts WHERE key = 'zenobia';
         INSERT INTO role_rules VALUES (1, 1, '5', '6', 'Champion', '{\"tournament\":9}');
         INSERT INTO role_holders SELECT id, 1 FROM accounts WHERE key = 'zenobia'";
    console.database().execute_batch(sql).unwrap();
    console
}

fn open(console: &Console, flags: OpenFlags) -> Connection {
    Connection::open_with_flags(console.folder.path().join("data/rookery.db"), flags).unwrap()
}

fn column(db: &Connection, sql: &str) -> Vec<String> {
    let mut statement = db.prepare(sql).unwrap();
    let rows = statement.query_map([], |row| row.get(0)).unwrap();
    rows.map(Result::unwrap).collect()
}

fn tables(db: &Connection) -> Vec<String> {
    column(db, "SELECT name FROM sqlite_schema WHERE type = 'table'")
}

/// Each table that can refer to a person, and whether it does refer to one of these ids.
fn references(db: &Connection, player: &str, accounts: &str) -> Vec<(String, bool)> {
    let check = |table: String| {
        let sql = format!(
            "SELECT \"from\" || ' IN (' || iif(\"table\" = 'players', '{player}', '{accounts}') || ')'
             FROM pragma_foreign_key_list('{table}') WHERE \"table\" IN ('players', 'accounts')
             UNION SELECT '(game, color) IN (SELECT game, color FROM seats WHERE player = {player})'
             WHERE 2 = (SELECT count(*) FROM pragma_table_info('{table}')
                        WHERE name IN ('game', 'color'))"
        );
        let tests = column(db, &sql).join(" OR ");
        let sql = format!("SELECT 'yes' FROM {table} WHERE {tests}");
        (!tests.is_empty()).then(|| (table, !column(db, &sql).is_empty()))
    };
    tables(db).into_iter().filter_map(check).collect()
}

/// The tables in which any column holds `word`, in any letter case.
fn tables_with(db: &Connection, word: &str) -> BTreeSet<String> {
    let holds = |table: &String| {
        let mut statement = db.prepare(&format!("SELECT * FROM {table}")).unwrap();
        let width = statement.column_count();
        let rows = statement.query_map([], |row| {
            Ok((0..width).any(|index| match row.get_ref_unwrap(index) {
                ValueRef::Text(bytes) | ValueRef::Blob(bytes) => has(bytes, word),
                _ => false,
            }))
        });
        rows.unwrap().any(Result::unwrap)
    };
    tables(db).into_iter().filter(holds).collect()
}

fn has(bytes: &[u8], word: &str) -> bool {
    (bytes.windows(word.len())).any(|window| window.eq_ignore_ascii_case(word.as_bytes()))
}

fn export(console: &mut Console, who: &str) -> Value {
    let reply = console.ok(&format!("{who}: privacy export"));
    assert_eq!(reply["messages"][0]["to"], who);
    let file = strings(&reply["messages"][0]["files"])[0];
    serde_json::from_slice(&std::fs::read(console.folder.path().join(file)).unwrap()).unwrap()
}

#[test]
fn deletion_leaves_no_name_no_id_and_only_the_rows_that_others_need() {
    let mut console = lived();
    let db = open(&console, OpenFlags::SQLITE_OPEN_READ_ONLY);
    let ids = |what| {
        column(
            &db,
            &format!("SELECT {what} || '' FROM accounts WHERE key LIKE 'zen%'"),
        )
    };
    let (player, accounts) = (ids("player").remove(0), ids("id").join(","));
    let unfilled = references(&db, &player, &accounts)
        .into_iter()
        .filter(|table| !table.1);
    assert_eq!(
        Vec::from_iter(unfilled),
        [],
        "add to {LIFE} what fills these"
    );

    assert!(tables_with(&db, "zenobia").contains("memos"));
    let reply = console.ok("Zenobia: privacy delete confirm:yes");
    assert!(!text_of(&reply).contains("Zenobia"), "{reply}");

    // Their id waits there until Discord has taken their role back.
    let writer = console.database();
    writer.pragma_update(None, "secure_delete", true).unwrap();
    assert_eq!(
        writer.execute("DELETE FROM role_changes WHERE NOT is_given", []),
        Ok(1)
    );
    drop(writer);
    for word in ["zenobia", "aurelian"] {
        assert_eq!(tables_with(&db, word), BTreeSet::new(), "{word}");
    }
    let left = references(&db, &player, &accounts)
        .into_iter()
        .filter(|table| table.1);
    let left = left.filter(|table| !KEPT.contains(&table.0.as_str()));
    assert_eq!(
        Vec::from_iter(left),
        [],
        "a feature's `erase` must clear these"
    );

    drop(db);
    assert!(console.finish().success());
    for file in ["rookery.db", "rookery.db-wal"] {
        let bytes = std::fs::read(console.folder.path().join("data").join(file));
        assert!(!bytes.is_ok_and(|bytes| has(&bytes, "zenobia")), "{file}");
    }
}

#[test]
fn deletion_drops_the_waiting_posts_that_name_them_and_no_others() {
    let mut console = Console::new();
    console.ok("/admin boss");
    console.ok("boss: leaderboard weekly:yes");
    console.ok("cat@dm: help");
    let db = open(&console, OpenFlags::SQLITE_OPEN_READ_WRITE);
    // The console refuses no post, so its places are made to look parked.
    let park = "UPDATE places SET parked_at = 1, parked_for = 'no access'";
    db.execute(park, []).unwrap();
    for line in [
        "ann: challenge cat color:white",
        "cat: accept",
        "cat: resign confirm:yes",
        "ann: challenge dan",
        "dan: decline",
        "boss: admin record ann vs dan 1-0",
        "boss: admin record ann vs dan 1-0",
        "boss: tournament create swiss name:Ann Memorial",
        "cat: challenge dan",
        "boss: admin bar eve reason:rude to ann",
        "/wait 7d",
    ] {
        console.ok(line);
    }
    let waiting = || column(&db, "SELECT message FROM outbox ORDER BY id");
    let (others, theirs): (Vec<_>, Vec<_>) = waiting().into_iter().partition(|post| {
        !has(post.as_bytes(), "ann") || post.contains("Ann Memorial") || post.contains("rude to")
    });
    assert!(
        theirs.len() >= 6 && others.len() >= 4,
        "{theirs:#?} {others:#?}"
    );
    console.ok("ann: privacy delete confirm:yes");
    assert_eq!(waiting(), others);
}

#[test]
fn each_reference_to_a_row_that_can_be_deleted_has_an_index() {
    let mut console = Console::new();
    console.ok("ann: help");
    let sql = r#"SELECT t.name || '.' || "from" FROM sqlite_schema AS t, pragma_foreign_key_list(t.name)
        WHERE "table" IN ('players', 'accounts', 'games')
          AND "from" NOT IN (SELECT name FROM pragma_table_info(t.name) WHERE pk = 1)
          AND "from" NOT IN (SELECT i.name FROM pragma_index_list(t.name) AS list,
                             pragma_index_info(list.name) AS i WHERE seqno = 0)"#;
    assert_eq!(column(&console.database(), sql), [""; 0]);
}

#[test]
fn more_games_and_imports_than_one_slice_takes_all_go() {
    let mut console = Console::new();
    for rival in 0..25 {
        console.ok(&format!("ann: challenge rival{rival} color:white"));
        console.ok(&format!("rival{rival}: accept"));
    }
    std::fs::write(
        console.folder.path().join("a.pgn"),
        "[White \"Aurelian\"]\n\n1. e4 *\n\n".repeat(45),
    )
    .unwrap();
    console.ok("ann: import <a.pgn");
    let deleted = console.ok("ann: privacy delete confirm:yes");
    assert_eq!(text_of(&deleted).matches("A player has left.").count(), 25);
    let db = console.database();
    assert_eq!(
        column(&db, "SELECT DISTINCT reason FROM games"),
        ["aborted"]
    );
    assert_eq!(
        column(&db, "SELECT key FROM accounts WHERE key NOT LIKE 'rival%'"),
        [""; 0]
    );
    assert_eq!(tables_with(&db, "aurelian"), BTreeSet::new());
}

#[test]
fn an_opponents_games_and_ratings_stay_whole() {
    let mut console = lived();
    console.ok("ann: resign game:4 confirm:yes");
    let before = export(&mut console, "ann");
    console.ok("Zenobia: privacy delete confirm:yes");
    console.ok("/admin ann");
    console.ok("ann: ratings rebuild");
    let after = export(&mut console, "ann");
    for section in ["ratings", "rating_changes", "notes"] {
        let rows = |data: &Value| BTreeSet::from_iter(list(&data[section]).map(Value::to_string));
        assert!(!rows(&before).is_empty(), "{section}");
        assert_eq!(rows(&after), rows(&before), "{section}");
    }
    let renamed = before["games"]
        .to_string()
        .replace("Zenobia_Too", "Zenobia");
    assert_eq!(
        after["games"].to_string(),
        renamed.replace("Zenobia", "Deleted player")
    );
}

#[test]
fn an_export_has_every_section_and_nobody_elses_secrets() {
    let data = export(&mut lived(), "Zenobia");
    for (section, rows) in data.as_object().unwrap() {
        assert!(
            rows.as_array().is_none_or(|rows| !rows.is_empty()),
            "{section}"
        );
    }
    assert_eq!(data["notes"][0]["text"], "Zenobia's secret idea");
    assert_eq!(
        data["games"][3]["moves"],
        "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4"
    );
    assert_eq!(data["games"][3]["started_at"], "2026-01-05T12:00:00Z");
    let text = data.to_string();
    assert!(
        !text.contains("watch f7") && !text.contains("gil"),
        "{text}"
    );
}

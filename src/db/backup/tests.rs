//! What a restore refuses, what a backup survives, and what is pruned.

use std::sync::atomic::{AtomicBool, Ordering};

use rusqlite::Connection;
use tar::{Builder, EntryType, Header};
use tempfile::TempDir;

use super::*;
use crate::db::{Database, Sql, value};
use crate::time::DAY;

const NOW: Moment = Moment(1_800_000_000_000);

/// A folder with `data` and its backup, `good`.
fn backed_up() -> TempDir {
    let root = tempfile::Builder::new().prefix("a ?#%é").tempdir().unwrap();
    let data = root.path().join("data");
    drop(Database::open(&data).unwrap());
    make(&data, &root.path().join("good"), NOW).unwrap();
    root
}

fn names(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

/// Why `bytes` cannot be restored, having checked that the attempt left no trace.
fn refusal(bytes: &[u8]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("backup");
    fs::write(&file, bytes).unwrap();
    let error = restore(&file, &folder.path().join("data"), NOW, |_| Ok(())).err();
    assert_eq!(names(folder.path()), ["backup"]);
    format!("{:#}", error.expect("it should be refused"))
}

/// An archive whose manifest lists whatever it is given.
fn forged(format: u32, entries: &[(&str, EntryType, &[u8])]) -> Vec<u8> {
    let sizes = entries.iter().map(|(name, _, bytes)| (name, bytes.len()));
    let files: std::collections::BTreeMap<_, _> = sizes.collect();
    let manifest = serde_json::json!({
        "format": format, "rookery": "0.1.0", "made": "2026-01-01T00:00:00Z", "files": files,
    });
    let manifest = manifest.to_string();
    let first = (
        "rookery-backup.json",
        EntryType::Regular,
        manifest.as_bytes(),
    );
    let mut tar = Builder::new(Vec::new());
    for (name, kind, bytes) in [&first].into_iter().chain(entries) {
        let mut header = Header::new_old();
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_entry_type(*kind);
        header.set_size(bytes.len() as u64);
        header.set_cksum();
        tar.append(&header, *bytes).unwrap();
    }
    zstd::encode_all(&tar.into_inner().unwrap()[..], 0).unwrap()
}

#[test]
fn a_backup_that_is_cut_short_or_altered_is_refused() {
    let good = fs::read(backed_up().path().join("good")).unwrap();
    for length in [0, 3, 100, good.len() / 2, good.len() - 5, good.len() - 1] {
        let cause = refusal(&good[..length]);
        assert!(cause.contains("cut short") || cause.contains("not the whole"));
    }
    for at in (50..good.len()).step_by(good.len() / 20) {
        let mut altered = good.clone();
        altered[at] ^= 0x55;
        refusal(&altered);
    }
}

#[test]
fn an_entry_that_could_lead_out_of_the_folder_is_refused() {
    let database = fs::read(backed_up().path().join("data/rookery.db")).unwrap();
    let database = (DATABASE, EntryType::Regular, &database[..]);
    for (name, kind) in [
        ("../stray", EntryType::Regular),
        ("matrix/../../stray", EntryType::Regular),
        ("matrix/..", EntryType::Regular),
        ("matrix/..\\stray", EntryType::Regular),
        ("rookery.db-wal", EntryType::Regular),
        ("matrix/link", EntryType::Symlink),
        ("matrix/link", EntryType::Link),
    ] {
        let cause = refusal(&forged(1, &[database, (name, kind, b"")]));
        assert!(cause.contains("has no place"), "{name}: {cause}");
    }
    assert!(!folder::is_backed_up("/matrix/stray"));
    assert!(refusal(&forged(1, &[database, database])).contains("damaged"));
    assert!(refusal(&forged(2, &[database])).contains("newer Rookery"));
}

#[test]
fn a_database_that_is_foreign_newer_or_damaged_is_refused() {
    let root = backed_up();
    let path = root.path().join("data/rookery.db");
    let holding = |bytes: &[u8]| refusal(&forged(1, &[(DATABASE, EntryType::Regular, bytes)]));
    let mut damaged = fs::read(&path).unwrap();
    damaged[8192..12288].fill(0xff);
    assert!(holding(&damaged).contains("rookery.db is damaged"));
    assert!(holding(b"").contains("blank"));
    assert!(refusal(b"1. e4 e5 *").contains("not a Rookery backup"));

    for (sql, cause) in [
        ("PRAGMA user_version = 999", "schema 999"),
        ("PRAGMA user_version = 0", "another program's"),
    ] {
        Connection::open(&path).unwrap().execute_batch(sql).unwrap();
        assert!(holding(&fs::read(&path).unwrap()).contains(cause));
    }
}

#[test]
fn a_damaged_database_never_replaces_a_good_backup() {
    let root = backed_up();
    let (data, good) = (root.path().join("data"), root.path().join("good"));
    let mut bytes = fs::read(data.join(DATABASE)).unwrap();
    bytes[8192..12288].fill(0xff);
    fs::write(data.join(DATABASE), bytes).unwrap();
    assert!(make(&data, &good, NOW).is_err());
    assert!(verify(&good).is_ok());
    assert_eq!(names(root.path()), ["data", "good"]);
}

#[test]
fn a_backup_under_constant_writes_is_of_one_moment() {
    let root = backed_up();
    let (data, other) = (root.path().join("data"), root.path().join("other"));
    let database = Database::open(&data).unwrap();
    let sql = "PRAGMA synchronous = OFF; CREATE TABLE a (n); CREATE TABLE padding (bytes);
               INSERT INTO padding VALUES (zeroblob(4000000)); CREATE TABLE b (n)";
    database.connection.execute_batch(sql).unwrap();
    let done = &AtomicBool::new(false);
    let made = std::thread::scope(|scope| {
        scope.spawn(move || {
            let sql = "BEGIN; INSERT INTO a VALUES (1); INSERT INTO b VALUES (1); COMMIT";
            let database = database;
            while !done.load(Ordering::Relaxed) {
                database.connection.execute_batch(sql).unwrap();
            }
        });
        let made = ["1", "2", "3"].map(|name| make(&data, &root.path().join(name), NOW));
        done.store(true, Ordering::Relaxed);
        made
    });
    assert!(made.iter().all(Result::is_ok));
    restore(&root.path().join("3"), &other, NOW, |_| Ok(())).unwrap();
    let db = Connection::open(other.join(DATABASE)).unwrap();
    let count = |sql| db.one(sql, [], value::<i64>).unwrap();
    let rows = count("SELECT count(*) FROM a");
    assert!(rows > 0 && rows == count("SELECT count(*) FROM b"));
}

#[test]
fn a_restore_that_was_cut_off_keeps_the_bot_out_until_it_is_repeated() {
    let root = backed_up();
    let data = root.path().join("data");
    fs::write(data.join(folder::RESTORING), "").unwrap();
    assert!(Database::open(&data).is_err());
    restore(&root.path().join("good"), &data, NOW, |_| Ok(())).unwrap();
    assert!(Database::open(&data).is_ok());
}

#[test]
fn only_our_own_scheduled_backups_are_pruned() {
    let root = backed_up();
    let data = root.path().join("data");
    let backups = BackupFolder(root.path().join("backups"));
    let manual = backups.new_name(NOW - 9 * DAY);
    make(&data, &manual, NOW).unwrap();
    let lookalike = backups.0.join("rookery-auto-20200101T000000Z.tar.zst");
    fs::write(&lookalike, "someone else's").unwrap();
    let ahead = backups.add(&data, NOW + 900 * DAY).unwrap();
    let made = [3, 2, 1].map(|days| backups.add(&data, NOW - days * DAY).unwrap());

    assert_eq!(backups.prune(2, NOW).unwrap(), 1);
    assert_eq!(made.map(|path| path.exists()), [false, true, true]);
    assert!(manual.exists() && lookalike.exists() && ahead.exists());
    assert_eq!(backups.newest(NOW), Some(NOW - DAY));
}

#[cfg(unix)]
#[test]
fn a_scratch_folder_is_removed_once_nobody_uses_it() {
    let folder = TempDir::new().unwrap();
    let abandoned = folder.path().join(".rookery-scratch-killed");
    fs::create_dir_all(abandoned.join("copies")).unwrap();
    let in_use = Scratch::new(folder.path()).unwrap();
    assert!(!abandoned.exists());
    scratch::remove_abandoned(folder.path());
    assert!(in_use.path().exists());
    scratch::remove_own(folder.path());
    assert!(!in_use.path().exists());
}

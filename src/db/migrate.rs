//! Bringing a database up to today's schema. A released migration is never edited.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rusqlite::{Connection, MAIN_DB};

use super::{folder, value};

/// A database's `user_version` counts how many of these it has had.
const MIGRATIONS: &[&str] = &[
    include_str!("../../migrations/0001_identity.sql"),
    include_str!("../../migrations/0002_runtime.sql"),
    include_str!("../../migrations/0003_games.sql"),
    include_str!("../../migrations/0004_links.sql"),
    include_str!("../../migrations/0005_correspondence.sql"),
    include_str!("../../migrations/0006_ratings.sql"),
    include_str!("../../migrations/0007_admin.sql"),
    include_str!("../../migrations/0008_tournaments.sql"),
    include_str!("../../migrations/0009_computer.sql"),
    include_str!("../../migrations/0010_reviews.sql"),
    include_str!("../../migrations/0011_openings.sql"),
    include_str!("../../migrations/0012_puzzles.sql"),
    include_str!("../../migrations/0013_votes.sql"),
    include_str!("../../migrations/0014_club.sql"),
    include_str!("../../migrations/0015_chat.sql"),
    include_str!("../../migrations/0016_long_work.sql"),
    include_str!("../../migrations/0017_web.sql"),
    include_str!("../../migrations/0018_season.sql"),
    include_str!("../../migrations/0019_study.sql"),
];

pub const LATEST: usize = MIGRATIONS.len();

pub fn version(db: &Connection) -> Result<usize> {
    Ok(db.query_row("PRAGMA user_version", [], value)?)
}

/// Refuses a database that this build does not understand, before anything is written to it.
pub fn check(db: &Connection) -> Result<()> {
    let (found, known) = (version(db)?, LATEST);
    ensure!(
        found <= known,
        "it has schema {found}, from a newer Rookery; this one ({}) knows schemas up to {known}, \
         so upgrade it",
        env!("CARGO_PKG_VERSION"),
    );
    Ok(())
}

pub fn run(db: &mut Connection, path: &Path) -> Result<()> {
    apply(db, path, MIGRATIONS)
}

fn apply(db: &mut Connection, path: &Path, migrations: &[&str]) -> Result<()> {
    let found = version(db)?;
    if found == migrations.len() {
        return Ok(());
    }
    if found > 0 {
        let copy = path.with_extension(format!("schema-{found}.db"));
        // Create it first, as SQLite would make it world-readable. An earlier copy is overwritten.
        let _ = folder::create_file(&copy);
        (db.backup(MAIN_DB, &copy, None))
            .with_context(|| format!("cannot copy it to {} before upgrading it", copy.display()))?;
        tracing::info!(
            "upgrading the database; the old one is kept as {}",
            copy.display()
        );
    }
    let transaction = db.transaction()?;
    for (done, migration) in migrations.iter().enumerate().skip(found) {
        (transaction.execute_batch(migration))
            .with_context(|| format!("migration {} failed, and nothing was changed", done + 1))?;
    }
    transaction.pragma_update(None, "user_version", migrations.len())?;
    Ok(transaction.commit()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str = "CREATE TABLE t (a); INSERT INTO t VALUES (7)";
    const SECOND: &str = "ALTER TABLE t ADD b";

    #[test]
    fn an_upgrade_keeps_a_copy_and_is_all_or_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("rookery.db");
        let mut db = Connection::open(&path).unwrap();
        apply(&mut db, &path, &[FIRST]).unwrap();

        assert!(apply(&mut db, &path, &[FIRST, SECOND, "nonsense"]).is_err());
        assert!(db.prepare("SELECT b FROM t").is_err());

        apply(&mut db, &path, &[FIRST, SECOND]).unwrap();
        let kept = db.query_row("SELECT a FROM t WHERE b IS NULL", [], value);
        assert_eq!(kept, Ok(7));
        let copy = folder.path().join("rookery.schema-1.db");
        assert_eq!(version(&Connection::open(&copy).unwrap()).unwrap(), 1);
        #[cfg(unix)]
        assert_eq!(
            std::os::unix::fs::MetadataExt::mode(&copy.metadata().unwrap()) & 0o077,
            0
        );
    }
}

//! The one SQLite file: opening it safely, and short ways to query it.

pub mod backup;
mod damage;
pub mod folder;
pub mod inspect;
mod lock;
mod migrate;
mod open;
mod readers;
mod values;

pub use open::{DISK_FULL_ADVICE, Database, explain, is_disk_full};
pub use readers::Readers;
use rusqlite::config::DbConfig;
use rusqlite::types::FromSql;
use rusqlite::{Connection, OptionalExtension, Params, Result, Row};
pub use values::Json;

/// Queries through the connection's cache of prepared statements.
pub trait Sql {
    /// Runs a statement, and says how many rows it changed.
    fn run(&self, sql: &str, params: impl Params) -> Result<usize>;

    /// The first row, which must exist.
    fn one<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> Result<T>,
    ) -> Result<T>;

    /// Every row.
    fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<Vec<T>>;

    /// The first row, if there is one.
    fn maybe<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> Result<T>,
    ) -> Result<Option<T>> {
        self.one(sql, params, read).optional()
    }
}

impl Sql for Connection {
    fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        self.prepare_cached(sql)?.execute(params)
    }

    fn one<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> Result<T>,
    ) -> Result<T> {
        self.prepare_cached(sql)?.query_row(params, read)
    }

    fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.prepare_cached(sql)?.query_map(params, read)?.collect()
    }
}

/// Caches up to `most` prepared statements. Without the query planner stability guarantee (QPSG),
/// SQLite would recompile one that has a `LIMIT ?` on every use.
fn cache_statements(db: &Connection, most: usize) -> Result<()> {
    db.set_prepared_statement_cache_capacity(most);
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)
        .map(drop)
}

/// Repeats `sql`, which deletes one row that is out of date, a few times or until there is none.
/// Deleting several at once would make a temporary table, even when there is nothing to delete.
pub fn sweep(db: &Connection, sql: &str, params: impl Params + Copy) -> Result<()> {
    for _ in 0..4 {
        if db.run(sql, params)? == 0 {
            break;
        }
    }
    Ok(())
}

/// Reads a row's only column.
pub fn value<T: FromSql>(row: &Row) -> Result<T> {
    row.get(0)
}

/// Reads a row as a tuple.
pub fn tuple<T>(row: &Row) -> Result<T>
where
    T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>,
{
    row.try_into()
}

/// Reads a row's columns in order. Looking each up by name can take longer than the query.
pub struct Columns<'a> {
    row: &'a Row<'a>,
    taken: usize,
}

impl<'a> Columns<'a> {
    pub fn of(row: &'a Row<'a>) -> Self {
        Self { row, taken: 0 }
    }

    pub fn next<T: FromSql>(&mut self) -> Result<T> {
        self.taken += 1;
        self.row.get(self.taken - 1)
    }
}

/// Runs `work` so that an error or a panic undoes all that it wrote, and only that.
pub fn atomically<T, E: From<anyhow::Error>>(
    db: &Connection,
    work: impl FnOnce() -> Result<T, E>,
) -> Result<T, E> {
    let run = |sql| db.run(sql, []).map_err(anyhow::Error::from);
    run("SAVEPOINT work")?;
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(anyhow::anyhow!("a handler panicked").into()));
    // After a full disk or an I/O error SQLite may already have undone the whole transaction.
    if result.is_err() && db.is_autocommit() {
        return result;
    }
    if result.is_err() {
        run("ROLLBACK TO work")?;
    }
    run("RELEASE work")?;
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_takes_a_few_old_rows_and_no_others() {
        let db = Connection::open_in_memory().unwrap();
        let rows = "CREATE TABLE t (n); INSERT INTO t VALUES (1), (2), (3), (4), (5), (6), (7)";
        db.execute_batch(rows).unwrap();
        let sql = "DELETE FROM t WHERE n = (SELECT n FROM t WHERE n < ?)";
        for left in [&[5, 6, 7][..], &[6, 7], &[6, 7]] {
            sweep(&db, sql, [6]).unwrap();
            assert_eq!(db.all("SELECT n FROM t", [], value::<i64>).unwrap(), left);
        }
    }

    #[test]
    fn a_failure_or_a_panic_undoes_its_own_writes_only() {
        let db = Connection::open_in_memory().unwrap();
        db.execute_batch("CREATE TABLE t (n); BEGIN").unwrap();
        let attempt = |n: i64, end: fn() -> anyhow::Result<()>| {
            atomically(&db, || {
                db.run("INSERT INTO t VALUES (?)", [n])
                    .map_err(Into::into)
                    .and(end())
            })
            .is_ok()
        };
        let succeeded = [
            attempt(1, || Ok(())),
            attempt(2, || anyhow::bail!("no")),
            attempt(3, || panic!("no")),
        ];
        assert_eq!(succeeded, [true, false, false]);
        assert_eq!(db.all("SELECT n FROM t", [], value::<i64>).unwrap(), [1]);
    }
}

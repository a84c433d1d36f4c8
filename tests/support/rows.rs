//! All that a database holds, in a form that can be compared and read in a failure.

use std::collections::BTreeSet;

use rusqlite::Connection;

/// Each row as `table: column=value column=value `, with values as SQL writes them.
pub type Rows = BTreeSet<String>;

pub fn rows(db: &Connection) -> Rows {
    select(db, &query_for(db))
}

/// A query for the rows of the tables and columns that `db` has.
pub fn query_for(db: &Connection) -> String {
    let sql = r#"
        SELECT group_concat(query, ' UNION ALL ') FROM (
            SELECT format('SELECT ''%s: '' || %s FROM "%w"', t.name,
                group_concat(format('''%s='' || quote("%w") || '' ''', c.name, c.name), ' || '),
                t.name) AS query
            FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
            WHERE t.type = 'table' GROUP BY t.name)"#;
    db.query_row(sql, [], |row| row.get(0)).unwrap()
}

pub fn select(db: &Connection, query: &str) -> Rows {
    let mut statement = db.prepare_cached(query).unwrap();
    let rows = statement.query_map([], |row| row.get(0)).unwrap();
    rows.map(Result::unwrap).collect()
}

pub fn table_of(row: &str) -> &str {
    row.split_once(':').unwrap().0
}

/// Every row that is derived from the games, down to the last bit of each rating. A rebuild makes
/// new lists, so each goes by its season and its pool, and not by its id.
pub fn ratings(db: &Connection) -> Vec<Vec<rusqlite::types::Value>> {
    let table = |name| {
        let sql = format!(
            "SELECT {name}.*, season, live, sheets.games FROM {name} JOIN sheets ON id = sheet
             ORDER BY season, live, 2, 3, 4"
        );
        let mut statement = db.prepare(&sql).unwrap();
        let columns = statement.column_count();
        let rows = statement.query_map([], |row| (1..columns).map(|at| row.get(at)).collect());
        rows.unwrap().map(Result::unwrap).collect::<Vec<_>>()
    };
    ["ledger", "standings", "ranks", "rank_counts", "placings"]
        .map(table)
        .concat()
}

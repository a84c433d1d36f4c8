//! Everything that is held on one player, as a JSON document.

use rusqlite::Row;
use rusqlite::types::ValueRef;
use serde_json::{Map, Value, json};

use crate::club::{self, ratings};
use crate::db::Sql;
use crate::games::personal;
use crate::identity::{self, Player};
use crate::protocol::{Document, Message, Outcome, Result, text};
use crate::runtime::{Context, Registry};
use crate::time::Moment;

pub fn send(cx: &Context, player: &Player) -> Result<Outcome> {
    let mut all = Map::new();
    all.insert("name".into(), json!(player.name));
    all.insert("exported_at".into(), json!(cx.now.timestamp()));
    for &(name, sql) in sections(cx.registry) {
        all.insert(name.into(), cx.db.all(sql, [player.id], object)?.into());
    }
    let text = text!(
        "Here is all that I keep about you. Moves are in UCI; `/pgn all` has your games as PGN."
    );
    Ok(Outcome::answer(
        Message::from(text)
            .document(Document {
                name: "rookery-data.json".into(),
                media_type: "application/json".into(),
                content: serde_json::to_string_pretty(&all)? + "\n",
            })
            .secret_if(true),
    ))
}

fn sections(registry: &Registry) -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    let shared = [
        identity::EXPORT,
        club::EXPORT,
        ratings::EXPORT,
        personal::EXPORT,
    ];
    let own = registry.features().map(|feature| feature.export);
    shared.into_iter().chain(own).flatten()
}

/// A row by its columns' names. One whose name ends in `_at` is a moment.
fn object(row: &Row) -> rusqlite::Result<Value> {
    let mut object = Map::new();
    for (index, name) in row.as_ref().column_names().into_iter().enumerate() {
        let value = match row.get_ref(index)? {
            ValueRef::Integer(at) if name.ends_with("_at") => json!(Moment(at).timestamp()),
            ValueRef::Integer(number) => json!(number),
            ValueRef::Real(number) => json!(number),
            ValueRef::Text(text) | ValueRef::Blob(text) => json!(String::from_utf8_lossy(text)),
            ValueRef::Null => Value::Null,
        };
        object.insert(name.into(), value);
    }
    Ok(object.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::db::{Database, value};
    use crate::features::REGISTRY;

    #[test]
    fn every_table_that_refers_to_a_person_is_exported() {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::open(folder.path()).unwrap();
        let queries = sections(&REGISTRY).map(|&(_, sql)| sql);
        let words: Vec<_> = queries.flat_map(str::split_whitespace).collect();

        // A game and a colour are a seat, and so the person in it.
        let sql = "SELECT name FROM sqlite_schema AS t WHERE type = 'table' AND (
                       EXISTS (SELECT * FROM pragma_foreign_key_list(t.name)
                               WHERE \"table\" IN ('players', 'accounts'))
                       OR 2 = (SELECT count(*) FROM pragma_table_info(t.name) AS c
                               WHERE c.name IN ('game', 'color')))";
        let mut tables = database.connection.all(sql, [], value::<String>).unwrap();
        assert!(tables.iter().any(|table| table == "notes"));
        tables.retain(|table| {
            let reads = |pair: &[&str]| ["FROM", "JOIN"].contains(&pair[0]) && pair[1] == table;
            !words.windows(2).any(reads)
        });
        assert!(tables.is_empty(), "no feature's `export` reads {tables:?}");
    }
}

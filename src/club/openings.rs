//! The names of openings. They belong to positions, so the order of the moves does not matter.

mod file;
mod import;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::LazyLock;

use rusqlite::Connection;

use crate::chess::pgn::Record;
use crate::chess::{Line, Position};
use crate::db::{Sql, tuple};
use crate::protocol::{Result, Text, text};

pub use import::import;

/// No position later in a game than this is looked up.
const MOST_PLIES: usize = 60;

static BUILT_IN: LazyLock<HashMap<String, Opening>> = LazyLock::new(|| {
    let rows = file::read(include_bytes!("../../assets/openings.tsv"));
    HashMap::from_iter(rows.expect("a test reads the built-in table"))
});

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    /// Its code in the Encyclopaedia of Chess Openings, from A00 to E99.
    eco: String,
    name: String,
}

impl From<Opening> for Text {
    fn from(opening: Opening) -> Self {
        text!("{} ({})", opening.name, opening.eco)
    }
}

/// The name of the latest position in `line` that has one.
pub fn of(db: &Connection, line: &Line) -> Result<Option<Opening>> {
    after(db, line, line.moves().len())
}

/// The name that the last move has given `line`, if it is a new one. Nothing is reported for a
/// first move.
pub fn just_reached(db: &Connection, line: &Line) -> Result<Option<Text>> {
    let plies = line.moves().len();
    if !(2..=MOST_PLIES).contains(&plies) || !is_standard(line) {
        return Ok(None);
    }
    let Some(Opening { name, .. }) = at(db, line.position())? else {
        return Ok(None);
    };
    let is_new = after(db, line, plies - 1)?.is_none_or(|earlier| earlier.name != name);
    Ok(is_new.then(|| name.into()))
}

pub fn is_named(db: &Connection, position: &Position) -> Result<bool> {
    Ok(at(db, position)?.is_some())
}

/// Adds the `ECO` and `Opening` tags, unless the record has either of its own.
pub fn tagged(db: &Connection, mut record: Record) -> Result<Record> {
    const TAGS: [&str; 2] = ["ECO", "Opening"];
    if TAGS.iter().all(|tag| record.tag(tag).is_none())
        && let Some(Opening { eco, name }) = of(db, &record.line)?
    {
        let tags = TAGS.map(String::from).into_iter().zip([eco, name]);
        record.tags.extend(tags);
    }
    Ok(record)
}

fn after(db: &Connection, line: &Line, plies: usize) -> Result<Option<Opening>> {
    if !is_standard(line) {
        return Ok(None);
    }
    let latest_first = line.steps().take(plies.min(MOST_PLIES)).rev();
    latest_first
        .map(|(before, played)| at(db, &before.after(played)))
        .find_map(Result::transpose)
        .transpose()
}

fn at(db: &Connection, position: &Position) -> Result<Option<Opening>> {
    let sql = "SELECT eco, name FROM openings WHERE position = ?";
    let key = key(position);
    let imported = db.maybe(sql, [&key], tuple)?;
    let imported = imported.map(|(eco, name)| Opening { eco, name });
    Ok(imported.or_else(|| BUILT_IN.get(&key).cloned()))
}

fn is_standard(line: &Line) -> bool {
    *line.start() == Position::start()
}

/// Its FEN without the two counts of moves.
fn key(position: &Position) -> String {
    let fen = position.fen();
    fen.rsplitn(3, ' ').last().unwrap_or_default().to_owned()
}

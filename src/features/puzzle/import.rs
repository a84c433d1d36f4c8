//! Loading a file of puzzles, in batches, so that it can be stopped and run again.

use std::fmt;
use std::io::{ErrorKind, Read};

use anyhow::{Result, bail, ensure};
use rusqlite::Connection;

use super::file::{PuzzleRow, Reader};
use crate::db::{Sql, tuple};
use crate::protocol::counted;

/// Rows in a transaction, which bounds the write-ahead log.
const BATCH: u64 = 50_000;
/// A file that opens with this many bad rows is something else.
const MOST_BAD_FIRST_ROWS: u64 = 20;
const EXPECTED: &str = "it should be the Lichess puzzle file, a CSV whose columns begin \
                        PuzzleId,FEN,Moves,Rating";

#[derive(Debug, Default)]
pub struct ImportCounts {
    pub added: u64,
    /// Their ratings and themes have been brought up to date.
    pub known: u64,
    pub rejected: u64,
}

impl ImportCounts {
    fn loaded(&self) -> u64 {
        self.added + self.known
    }
}

impl fmt::Display for ImportCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Added {}", counted(self.added, "puzzle"))?;
        if self.known > 0 {
            write!(f, "; {} already here", self.known)?;
        }
        if self.rejected > 0 {
            write!(f, "; {} left out", counted(self.rejected, "row"))?;
        }
        f.write_str(".")
    }
}

/// Loads every valid row, and gives `report` the line and the cause of each other. If the file
/// breaks off, what came before is kept.
pub fn import(
    db: &Connection,
    source: impl Read,
    mut report: impl FnMut(u64, &str),
) -> Result<ImportCounts> {
    let (mut reader, mut counts) = (Reader::new(source)?, ImportCounts::default());
    // 32 MB holds the pages of the rating index that are being added to, one for each rating.
    db.execute_batch("PRAGMA cache_size = -32768")?;
    let mut batch = db.unchecked_transaction()?;
    let read_error = loop {
        let (line, puzzle) = match reader.next_row() {
            Ok(Some(row)) => row,
            other => break other.err(),
        };
        let fault = match puzzle {
            Ok(puzzle) => store(db, &puzzle, &mut counts)?.err(),
            Err(cause) => {
                ensure!(
                    counts.loaded() > 0 || counts.rejected < MOST_BAD_FIRST_ROWS,
                    "its first {MOST_BAD_FIRST_ROWS} rows are not puzzles; {EXPECTED}"
                );
                Some(cause)
            }
        };
        if let Some(cause) = fault {
            counts.rejected += 1;
            report(line, &cause);
        } else if counts.loaded().is_multiple_of(BATCH) {
            batch.commit()?;
            batch = db.unchecked_transaction()?;
        }
    };
    batch.commit()?;
    match read_error {
        Some(error) if error.kind() == ErrorKind::UnexpectedEof => {
            bail!("it is cut short, so download it again and repeat this command. {counts}")
        }
        Some(error) if counts.loaded() == 0 => Err(error.into()),
        Some(error) => bail!("the rest of it cannot be read ({error}). {counts}"),
        None if counts.loaded() + counts.rejected == 0 => bail!("it has no puzzles; {EXPECTED}"),
        None => Ok(counts),
    }
}

/// A known puzzle keeps its position and moves, since somebody may be half-way through them.
pub(super) fn store(
    db: &Connection,
    puzzle: &PuzzleRow,
    counts: &mut ImportCounts,
) -> rusqlite::Result<Result<(), String>> {
    let name = &puzzle.name;
    let row = (
        name,
        &puzzle.fen,
        &puzzle.moves,
        puzzle.rating,
        puzzle.deviation,
        &puzzle.themes,
        &puzzle.game_url,
    );
    let sql = "INSERT OR IGNORE INTO puzzles VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)";
    if db.run(sql, row)? == 1 {
        counts.added += 1;
        return Ok(Ok(()));
    }
    let sql = "SELECT (fen, moves) = (?2, ?3),
                      (rating, deviation, themes, game_url) = (?4, ?5, ?6, ?7)
               FROM puzzles WHERE name = ?1";
    let (is_same_puzzle, is_up_to_date): (bool, bool) = db.one(sql, row, tuple)?;
    if !is_same_puzzle {
        let cause = format!("{name} is already here with another position or solution");
        return Ok(Err(cause));
    }
    if !is_up_to_date {
        let sql = "UPDATE puzzles SET (rating, deviation, themes, game_url) = (?4, ?5, ?6, ?7)
                   WHERE name = ?1";
        db.run(sql, row)?;
    }
    counts.known += 1;
    Ok(Ok(()))
}

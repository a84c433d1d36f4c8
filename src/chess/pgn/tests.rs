//! Tests of whole files, by the kind of file.

mod books;
mod errors;
mod export;
mod files;
mod marks;
mod peers;
mod properties;

use super::{Parsed, ReadError, Reader};
use crate::chess::Line;
use crate::chess::notation::Letters;

fn read(file: impl AsRef<[u8]>) -> Vec<Result<Parsed, ReadError>> {
    Reader::new(file.as_ref(), Letters::English).collect()
}

/// The one game in `file`.
fn only(file: impl AsRef<[u8]>) -> Parsed {
    let mut games = read(file);
    assert_eq!(games.len(), 1, "{games:?}");
    games.remove(0).unwrap_or_else(|error| panic!("{error}"))
}

fn san(line: &Line) -> String {
    let moves: Vec<_> = line
        .steps()
        .map(|(position, played)| position.san(played))
        .collect();
    moves.join(" ")
}

/// Each game of `file` as its moves in SAN or as its error, with a bar between games.
fn outcome(file: impl AsRef<[u8]>) -> String {
    let games: Vec<_> = (read(file).into_iter())
        .map(|game| game.map_or_else(|error| error.to_string(), |game| san(&game.record.line)))
        .collect();
    games.join(" | ")
}

/// Checks the [`outcome`] of each file, and reports all that differ.
#[track_caller]
fn check<'a>(table: impl IntoIterator<Item = (&'a str, &'a str)>) {
    let wrong: Vec<_> = (table.into_iter())
        .map(|(file, expected)| (file, expected, outcome(file)))
        .filter(|(_, expected, found)| expected != found)
        .map(|(file, expected, found)| {
            format!("{file:?}\n  expected {expected}\n  found    {found}")
        })
        .collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

/// Checks that each file holds just these moves.
#[track_caller]
fn check_all(expected: &str, files: &[&str]) {
    check(files.iter().map(|&file| (file, expected)));
}

//! Tests of the reader and the writers as a whole.

// Their tables keep one row to a line.
#[rustfmt::skip]
mod algebraic;
mod cases;
#[rustfmt::skip]
mod descriptive;
mod properties;
mod suggestions;
mod writing;

use super::{Letters, Unplayable, read};
use crate::chess::{Line, Move};

/// Moves in UCI, in the order given.
fn listed(line: &Line, moves: &[Move]) -> String {
    let names: Vec<_> = moves.iter().map(|&m| line.position().uci(m)).collect();
    names.join(" ")
}

/// The move in UCI, `ask` and the choices, `promote`, `illegal` or `unreadable`.
fn outcome(line: &Line, result: Result<Move, Unplayable>) -> String {
    match result {
        Ok(played) => listed(line, &[played]),
        Err(Unplayable::Ambiguous(moves)) => format!("ask {}", listed(line, &moves)),
        Err(Unplayable::PromotionNeeded(_)) => "promote".to_owned(),
        Err(Unplayable::Illegal(_)) => "illegal".to_owned(),
        Err(Unplayable::Unreadable) => "unreadable".to_owned(),
    }
}

/// Checks that each of the texts, which `|` divides, has the [`outcome`] beside them.
#[track_caller]
fn reads_in(letters: Letters, line: &Line, table: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for (texts, expected) in table {
        for text in texts.split('|') {
            let found = outcome(line, read(text, line, letters));
            if found != *expected {
                wrong.push(format!("{text:?} is {found}, not {expected}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[track_caller]
fn reads(line: &Line, table: &[(&str, &str)]) {
    reads_in(Letters::English, line, table);
}

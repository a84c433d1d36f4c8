//! Playing the words of a movetext as moves.

mod search;

use std::ops::Range;

use self::search::Search;
use super::error::{GameError, excerpt};
use super::raw::Movetext;
use super::spans::Spans;
use super::{MOST_PLIES, words};
use crate::chess::notation::{self, Family, Letters};
use crate::chess::{Line, Move, Position};

/// A movetext that has been played through.
pub(super) struct Replayed {
    pub line: Line,
    /// One for each move.
    pub steps: Vec<Step>,
    pub family: Family,
}

#[derive(Clone)]
pub(super) struct Step {
    pub words: Range<usize>,
    pub played: Move,
    /// It is written as a capture, and is none.
    pub captures_nothing: bool,
    /// Its text fits another move too.
    pub ambiguous: bool,
    /// How badly the moves up to this one fit what is written about check and capture.
    penalty: usize,
}

/// Plays `movetext` from `start`, in the one family of notations that fits it.
pub(super) fn replay(
    movetext: &Movetext,
    start: Position,
    letters: Letters,
) -> Result<Replayed, GameError> {
    // `P-B4` is also a pawn's move to b4, but whoever means that writes some square in lower case.
    let families = if words::names_square(movetext.written()) {
        if let Some(replayed) = word_by_word(movetext, start, letters) {
            return Ok(replayed);
        }
        [Family::Algebraic, Family::Descriptive]
    } else {
        [Family::Descriptive, Family::Algebraic]
    };
    let mut furthest: Option<(usize, GameError)> = None;
    for family in families {
        let spans = Spans::of(movetext, family, is_paired(movetext, start, letters));
        match Search::new(movetext, &spans, start, family, letters).run() {
            Ok(replayed) => return Ok(replayed),
            Err((_, error)) if spans.complete => return Err(error),
            Err((reach, _)) if furthest.as_ref().is_some_and(|(best, _)| reach <= *best) => {}
            Err(failure) => furthest = Some(failure),
        }
    }
    Err(furthest.expect("both families failed").1)
}

/// The usual case, which needs no search: every word is one legal move in algebraic notation.
fn word_by_word(movetext: &Movetext, start: Position, letters: Letters) -> Option<Replayed> {
    if movetext.words.len() > MOST_PLIES {
        return None;
    }
    let family = Family::Algebraic;
    let mut line = Line::new(start);
    let mut steps = Vec::with_capacity(movetext.words.len());
    for at in 0..movetext.words.len() {
        let found = notation::read_in_file(movetext.word(at), &line, family, letters).ok()?;
        line.push(found.played);
        steps.push(Step {
            words: at..at + 1,
            played: found.played,
            captures_nothing: found.captures_nothing,
            ambiguous: false,
            penalty: 0,
        });
    }
    Some(Replayed {
        line,
        steps,
        family,
    })
}

/// Whether the first move is written as two squares with a space between.
fn is_paired(movetext: &Movetext, start: Position, letters: Letters) -> bool {
    let line = Line::new(start);
    let legal = |to| {
        notation::read_in_file(movetext.text(0..to), &line, Family::Algebraic, letters).is_ok()
    };
    !movetext.breaks_at(1) && !legal(1) && legal(2)
}

/// A move as the file has it, after the number that it has in `position`.
pub(super) fn quote(position: &Position, text: &str) -> String {
    position.numbered(&excerpt(text))
}

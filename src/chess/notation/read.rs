//! From a text to the one move that it means, or to the reason that it means none.

use super::interpret::interpret;
use super::matching::same_but_for_promotion;
use super::pattern::{Action, Fit, Pattern};
use super::{Family, Letters, fast_path, refusal};
use crate::chess::{Illegal, Line, Move};

/// Why a text gave no move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Unplayable {
    /// It is not a move in any notation.
    Unreadable,
    /// It is a move, but not one that can be made here.
    Illegal(Illegal),
    /// It fits all of these.
    Ambiguous(Vec<Move>),
    /// It fits all of these, which differ only in the new piece.
    PromotionNeeded(Vec<Move>),
}

/// A move read from a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FileMove {
    pub played: Move,
    /// It was written with a capture sign, which deserves a warning.
    pub captures_nothing: bool,
}

/// The move that a player's `text` means at the end of `line`, in whatever notation.
pub(crate) fn read(text: &str, line: &Line, letters: Letters) -> Result<Move, Unplayable> {
    let read = |text: &str| read_as_written(text, line, letters);
    king_or_knight(text, letters, read, |&played| played)
}

/// Calls `read` for each meaning of a Latin `K`, which on a Latin keyboard stands for the Cyrillic
/// knight as well as for the English king.
fn king_or_knight<T>(
    text: &str,
    letters: Letters,
    read: impl Fn(&str) -> Result<T, Unplayable>,
    played: impl Fn(&T) -> Move,
) -> Result<T, Unplayable> {
    let Some(rest) = (text.trim_start().strip_prefix('K')).filter(|_| letters.is_cyrillic()) else {
        return read(text);
    };
    if let Some(rest) = rest.strip_prefix(['p', 'р']) {
        return read(&format!("K{rest}"));
    }
    match [read(text), read(&format!("N{rest}"))] {
        [Ok(king), Ok(knight)] if played(&king) != played(&knight) => {
            Err(Unplayable::Ambiguous(vec![played(&king), played(&knight)]))
        }
        [Err(_), knight @ (Ok(_) | Err(Unplayable::Ambiguous(_)))] => knight,
        [king, _] => king,
    }
}

fn read_as_written(text: &str, line: &Line, letters: Letters) -> Result<Move, Unplayable> {
    match fast_path::san(text, line.position(), letters) {
        Some(played) => Ok(played),
        None => read_in_full(text, line, None, letters).map(|found| found.played),
    }
}

/// The same for a file, which uses one `family` and may have a capture sign on a quiet move.
pub(crate) fn read_in_file(
    text: &str,
    line: &Line,
    family: Family,
    letters: Letters,
) -> Result<FileMove, Unplayable> {
    if family == Family::Descriptive {
        return read_in_full(text, line, Some(family), letters);
    }
    let read = |text: &str| match fast_path::san(text, line.position(), letters) {
        Some(played) => Ok(FileMove {
            played,
            captures_nothing: false,
        }),
        None => read_in_full(text, line, Some(family), letters),
    };
    king_or_knight(text, letters, read, |found| found.played)
}

/// Tries the exact meanings and then the others. `file` is the family of the file, if any.
pub(super) fn read_in_full(
    text: &str,
    line: &Line,
    file: Option<Family>,
    letters: Letters,
) -> Result<FileMove, Unplayable> {
    let meanings = interpret(text, line.position().turn(), file, letters);
    let patterns = |exact| {
        let tier = meanings
            .iter()
            .filter(move |meaning| (meaning.fit == Fit::Exact) == exact);
        tier.map(|meaning| meaning.pattern)
    };
    let found = |captures_nothing| {
        move |played| FileMove {
            played,
            captures_nothing,
        }
    };
    for exact in [true, false] {
        if let Some(outcome) = choose(patterns(exact), line) {
            return outcome.map(found(false));
        }
        if file.is_some()
            && let Some(outcome) = choose(patterns(exact).filter_map(without_capture), line)
        {
            return outcome.map(found(true));
        }
        // A pinned bishop's `Bxc4` must not become the pawn's `bxc4`.
        let refusals = patterns(exact).map(|pattern| refusal::of(&pattern, line));
        if let Some(illegal) = Illegal::closest(refusals.filter(Illegal::is_only_unsafe)) {
            return Err(Unplayable::Illegal(illegal));
        }
    }
    Err(refusal::of_all(&meanings, line).map_or(Unplayable::Unreadable, Unplayable::Illegal))
}

/// The one move that `patterns` match, or the choice among several. `None` if they match none.
fn choose(
    patterns: impl Iterator<Item = Pattern>,
    line: &Line,
) -> Option<Result<Move, Unplayable>> {
    let mut moves = Vec::new();
    for pattern in patterns {
        for candidate in pattern.candidates(line, &line.position().legal_moves()) {
            if !moves.contains(&candidate) {
                moves.push(candidate);
            }
        }
    }
    // Stable, so that the queen stays first among promotions.
    moves.sort_by_key(|m| (m.from.file(), m.from.rank(), m.to));
    let first = *moves.first()?;
    Some(if moves.len() == 1 {
        Ok(first)
    } else if moves.iter().all(|&m| same_but_for_promotion(first, m)) {
        Err(Unplayable::PromotionNeeded(moves))
    } else {
        Err(Unplayable::Ambiguous(moves))
    })
}

/// `Nxf3` as `Nf3`. A capture that names its victim has no such meaning.
fn without_capture(pattern: Pattern) -> Option<Pattern> {
    let Pattern { action, target, .. } = pattern;
    (action == Action::Takes && target.role.is_none() && target.square().is_some()).then_some(
        Pattern {
            action: Action::Goes,
            ..pattern
        },
    )
}

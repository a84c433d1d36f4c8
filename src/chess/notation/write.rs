//! Writing a move as a player likes to see it.

use super::{Letters, Notation, read, spellings};
use crate::chess::{Line, Move, MoveKind, Role};

/// `played`, a legal move at the end of `line_before`. Only SAN uses `letters` for its pieces.
pub(crate) fn write(
    line_before: &Line,
    played: Move,
    notation: Notation,
    letters: Letters,
) -> String {
    let position = line_before.position();
    match notation {
        Notation::San => with_pieces(&position.san(played), |role| {
            letters.letter(role).map(String::from)
        }),
        Notation::Figurine => with_pieces(&position.san(played), |role| {
            Some(role.of(position.turn()).figurine().to_string())
        }),
        Notation::Descriptive => descriptive(line_before, played, letters),
    }
}

/// The same after its number: `12. Nf3` or `12... Nf6`.
pub(crate) fn numbered(
    line_before: &Line,
    played: Move,
    notation: Notation,
    letters: Letters,
) -> String {
    let written = write(line_before, played, notation, letters);
    line_before.position().numbered(&written)
}

/// `text` with the letters of a language in place of the figurines of pieces.
pub(crate) fn figurines_as_letters(text: &str, letters: Letters) -> String {
    let letter = |c| letters.letter(Role::from_figurine(c)?).map(String::from);
    text.chars()
        .map(|c| letter(c).unwrap_or_else(|| c.into()))
        .collect()
}

fn with_pieces(san: &str, symbol: impl Fn(Role) -> Option<String>) -> String {
    let piece = |c: char| Role::from_char(c).filter(|_| c.is_ascii_uppercase());
    san.chars()
        .map(|c| piece(c).and_then(&symbol).unwrap_or_else(|| c.into()))
        .collect()
}

/// The shortest spelling that the reader takes for this move and no other.
fn descriptive(line: &Line, played: Move, letters: Letters) -> String {
    let after = line.position().after(played);
    let mut tail = match played.kind {
        MoveKind::Promotion(role) => format!("({})", role.char()),
        MoveKind::EnPassant => " e.p.".to_owned(),
        MoveKind::Normal | MoveKind::Castle(_) => String::new(),
    };
    if after.is_check() {
        tail.push_str(if after.is_checkmate() { " mate" } else { " ch" });
    }
    let san = || line.position().san(played);
    if played.castling().is_some() {
        return san().trim_end_matches(['+', '#']).to_owned() + tail.as_str();
    }
    (spellings::descriptive(line, played).into_iter())
        .map(|spelling| spelling + tail.as_str())
        .find(|text| read(text, line, letters) == Ok(played))
        .unwrap_or_else(san)
}

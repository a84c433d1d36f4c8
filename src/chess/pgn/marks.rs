//! Marks among the moves that look like parts of them: `N` for a novelty, `D` for a diagram, a dash
//! between White's move and Black's, and the time that a move took.

use super::raw::{Annotation, Movetext};
use super::words;
use crate::chess::notation::{self, Family, Letters};
use crate::chess::{Line, Position};

/// The number of `N` in PGN.
pub(super) const NOVELTY: u8 = 146;
/// The number of `RR`.
pub(super) const EDITORS_REMARK: u8 = 145;

/// Takes out the words that the rest of the movetext shows to be such marks.
pub(super) fn remove(movetext: &mut Movetext, start: &Position, letters: Letters) {
    let count = movetext.words.len();
    if !(1..count).any(|at| matches!(movetext.word(at), "N" | "TN" | "D" | "-" | "/")) {
        return;
    }
    let dashed = is_dashed(movetext, start, letters);
    // Whoever writes `Bc4` does not write `N f3`.
    let unspaced = (0..count).any(|at| is_piece_move(movetext.word(at)));
    let mut marks = vec![false; count];
    for at in (1..count).rev() {
        let (before, ends_move) = (movetext.word(at - 1), movetext.breaks_at(at + 1));
        let novelty = matches!(movetext.word(at), "N" | "TN")
            && is_complete(before)
            && (unspaced || ends_move);
        let separator = dashed && is_separator(movetext.word(at)) && !ends_move;
        let may_be_queen = letters.written().contains(&"D") && !unspaced && !ends_move;
        let ends_in_rank = before.ends_with(char::is_numeric);
        let is_after_move = is_complete(before)
            || (movetext.breaks_at(at) || ends_in_rank) && !awaits_piece(before);
        let diagram = movetext.word(at) == "D"
            && movetext.words[at].number.is_none()
            && is_after_move
            && !may_be_queen;
        marks[at] = diagram || !movetext.breaks_at(at) && (novelty || separator);
        if marks[at] {
            if !ends_move && !separator {
                movetext.words[at + 1].after_mark = movetext.word(at).parse().ok();
            }
            let annotations = std::mem::take(&mut movetext.words[at].annotations);
            let glyph = novelty.then_some(Annotation::Glyph(NOVELTY));
            (movetext.words[at - 1].annotations).extend(glyph.into_iter().chain(annotations));
        }
    }
    let mut marks = marks.into_iter();
    movetext.words.retain(|_| marks.next() == Some(false));
}

fn is_separator(word: &str) -> bool {
    matches!(word, "-" | "/")
}

/// Whether the movetext begins as `1. e4 - e5` does, and not as `1. e2 - e4`.
fn is_dashed(movetext: &Movetext, start: &Position, letters: Letters) -> bool {
    let line = Line::new(*start);
    let legal = |family| notation::read_in_file(movetext.word(0), &line, family, letters).is_ok();
    is_separator(movetext.word(1)) && (legal(Family::Algebraic) || legal(Family::Descriptive))
}

fn is_piece_move(word: &str) -> bool {
    word.starts_with(|c: char| c.is_uppercase() && c != 'P' || ('♔'..='♞').contains(&c))
        && words::names_square(word)
}

/// Whether `word` may be a pawn's move to the last rank, so that a letter after it is a piece.
pub(super) fn awaits_piece(word: &str) -> bool {
    word.ends_with(['1', '8', '=']) && !is_piece_move(word)
}

/// Whether `word` is an algebraic move to which no piece's letter can be added.
fn is_complete(word: &str) -> bool {
    let castles = word.starts_with("O-O") || word.starts_with("0-0");
    (castles || words::names_square(word)) && !awaits_piece(word)
}

/// `word` without the `N` of `Nf3N` or `e4!N`, if it has one.
pub(super) fn without_novelty(word: &str) -> Option<&str> {
    word.strip_suffix('N').filter(|stem| {
        stem.ends_with(|c| matches!(c, '0'..='8' | 'O' | '!' | '?' | '+')) && is_complete(stem)
    })
}

/// Whether `word` is a time on a clock, such as `2.3s` or `1:02`.
pub(super) fn is_time(word: &str) -> bool {
    let figures = word.strip_suffix('s').unwrap_or(word);
    let has_seconds = || {
        (word.split_once(':'))
            .is_some_and(|(_, rest)| rest.bytes().take_while(u8::is_ascii_digit).count() == 2)
    };
    figures.starts_with(|c: char| c.is_ascii_digit())
        && (figures.bytes()).all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b':'))
        && (figures.len() < word.len() || has_seconds())
}

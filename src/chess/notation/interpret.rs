//! The possible meanings of a text, and the questions that they answer without a position.

use super::clean::clean;
use super::pattern::{Action, Fit, Meaning, Pattern};
use super::tokens::{Cursor, tokens};
use super::vocabulary::Token;
use super::{Letters, algebraic, castles, descriptive};
use crate::chess::Color;

/// The two ways of naming a square. A file keeps to one throughout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Algebraic,
    Descriptive,
}

/// The meanings of `text` as a move by `turn`, in one family or in either.
pub(super) fn interpret(
    text: &str,
    turn: Color,
    family: Option<Family>,
    letters: Letters,
) -> Vec<Meaning> {
    let Some(words) = words(text, letters) else {
        return Vec::new();
    };
    let at = Cursor { rest: &words };
    if let Some(pattern) = castles::parse(at) {
        let fit = Fit::Exact;
        return vec![Meaning { pattern, fit }];
    }
    match family {
        Some(Family::Algebraic) => algebraic::parse(at, letters),
        Some(Family::Descriptive) => descriptive::parse(at, turn),
        None => {
            let mut algebraic = algebraic::parse(at, letters);
            let mut descriptive = descriptive::parse(at, turn);
            rule_out(&mut algebraic, &mut descriptive);
            [algebraic, descriptive].concat()
        }
    }
}

fn words(text: &str, letters: Letters) -> Option<Vec<Token>> {
    let mut words = tokens(&clean(text, letters)?)?;
    words.retain(|&token| token != Token::Filler);
    Some(words)
}

/// Text that plainly belongs to one family is not tried in the other, where a typo could turn
/// into quite another move.
fn rule_out(algebraic: &mut Vec<Meaning>, descriptive: &mut Vec<Meaning>) {
    if descriptive.iter().any(|meaning| meaning.fit == Fit::Exact) {
        algebraic.retain(|meaning| meaning.fit == Fit::Exact);
    }
    if !algebraic.is_empty() {
        descriptive.retain(|meaning| meaning.fit != Fit::Unlikely);
    }
}

/// The families in which `text` has the form of a move, in any language.
pub(crate) fn families(text: &str) -> &'static [Family] {
    let other_scripts = Letters::ALL
        .into_iter()
        .filter(|it| !text.is_ascii() && it.other_script().next().is_some());
    let mut readings = [Letters::English].into_iter().chain(other_scripts);
    let Some(words) = readings.find_map(|letters| words(text, letters)) else {
        return &[];
    };
    let at = Cursor { rest: &words };
    if castles::parse(at).is_some() {
        return &[Family::Algebraic, Family::Descriptive];
    }
    let mut algebraic = (Letters::ALL.into_iter())
        .map(|letters| algebraic::parse(at, letters))
        .find(|meanings| !meanings.is_empty())
        .unwrap_or_default();
    let mut descriptive = descriptive::parse(at, Color::White);
    rule_out(&mut algebraic, &mut descriptive);
    match (algebraic.is_empty(), descriptive.is_empty()) {
        (false, false) => &[Family::Algebraic, Family::Descriptive],
        (false, true) => &[Family::Algebraic],
        (true, false) => &[Family::Descriptive],
        (true, true) => &[],
    }
}

/// Whether `text` has the form of a move, legal or not.
pub(crate) fn looks_like_move(text: &str, letters: Letters) -> bool {
    !interpret(text, Color::White, None, letters).is_empty()
}

/// Whether `text` is certainly a move and not chat: one line, with no question mark, that is `O-O`
/// or a move with its target square.
pub(crate) fn is_plain_move(text: &str, letters: Letters) -> bool {
    let Some(tokens) = clean(text, letters)
        .filter(|text| !text.contains('?'))
        .and_then(|text| tokens(&text))
    else {
        return false;
    };
    // A smiley, a quotation, a trailing off or a bare number is talk.
    let said = text.trim();
    let is_talk = said.contains(['"', '“', '”', '«', '»', '~'])
        || said.starts_with(['(', '[', '\'', '‘'])
        || said.ends_with([':', '…'])
        || said.ends_with("..")
        || said.contains(" :")
        || said.contains(';')
        || said.matches('(').count() != said.matches(')').count()
        || said.bytes().all(|byte| byte.is_ascii_digit());
    // "A one" and "the e4" are how people talk.
    let chatty = tokens.contains(&Token::Filler)
        || matches!(tokens[..], [Token::Letter(_), Token::Number(_)]);
    let has_rank = (tokens.iter()).any(|token| {
        matches!(
            token,
            Token::Digit(_) | Token::Number(_) | Token::Ordinal(_) | Token::Square
        )
    });
    let names_target = |pattern: Pattern| match pattern.action {
        Action::Castles(_) => tokens.starts_with(&[Token::Zero, Token::Dash]),
        // A descriptive square may leave out its side, and so be either of two.
        _ => has_rank && pattern.target.squares.len() <= 2,
    };
    let meanings = interpret(text, Color::White, None, letters);
    !chatty
        && !is_talk
        && !text.trim().contains('\n')
        && meanings.iter().any(|meaning| names_target(meaning.pattern))
}

//! Telling moves from the words round them: titles, notes and a book's closing words.

use std::iter;

use super::{Score, tags, words};
use crate::chess::notation::{self, Family, Letters};
use crate::chess::{Color, Line, Position};

/// The most words in one move, as in `Q. R. P. takes Q. Kt., becoming a Q. (dis. ch.)`.
pub(super) const MOST_WORDS_IN_A_MOVE: usize = 14;

/// Words that belong to moves, and so are no sign of prose.
const MOVE_WORDS: &str = "king queen rook bishop knight pawn castle kingside queenside side long \
    short take capture square first second third fourth fifth sixth seventh eighth one two his her \
    check mate dis disc discovered double pas pass passant passing become becoming promote";

const LOSING: &str = "resigns resigned resign resignation abandons abandoned surrenders \
    surrendered loses lost forfeits forfeited retired";
const WINNING: &str = "wins won win winning mates mated mate checkmate checkmates";
const DRAWING: &str = "draw drawn draws drew remis stalemate perpetual";

/// Besides those above, the words with which a closing sentence begins.
const OPENERS: &str = "and white black the game after adjourned agreed given time etc";

/// The words of `text` in lower case, without their punctuation.
fn bare_words(text: &str) -> impl Iterator<Item = String> {
    let parts = text.split(|c: char| !c.is_alphanumeric());
    parts.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

fn among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|entry| entry == word)
}

/// Whether `word` is ordinary language, which no typo in writing a move would give.
fn is_ordinary(word: &str) -> bool {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric());
    if word.len() < 3 || word.contains(|c: char| c.is_numeric()) {
        return false;
    }
    bare_words(word).next().is_some_and(|word| {
        let sayable = word
            .chars()
            .skip(1)
            .any(|c| "aeiouy".contains(c) || !c.is_ascii());
        let singular = word.strip_suffix('s').unwrap_or(&word);
        let capture = word.len() < 7 && word.contains('x') && !word.starts_with(['e', 'n', 's']);
        (sayable || word == "and")
            && !capture
            && !among(MOVE_WORDS, &word)
            && !among(MOVE_WORDS, singular)
    })
}

fn each_word(mut text: &str) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let word;
        (word, text) = words::first(text);
        (!word.is_empty()).then_some(word)
    })
}

/// Whether `text` begins as a move does, though it may be a misprint.
pub(super) fn resembles_move(text: &str) -> bool {
    let word = words::plain(words::first(text).0);
    let ends_in_square = matches!(
        word.as_bytes(),
        [_, b'a'..=b'h', b'0'..=b'9'] | [_, _, b'a'..=b'h', b'0'..=b'9']
    );
    let terse = word.len() <= 3 || word.contains(|c| matches!(c, '0'..='9' | '-' | 'x'));
    let starts_well = word.starts_with(|c| "KQRBNPOabcdefgh♔♕♖♗♘♚♛♜♝♞".contains(c));
    ends_in_square || (starts_well && terse && !is_ordinary(&word))
}

/// Whether `text` reads as a sentence or a heading.
pub(super) fn is_sentence(text: &str) -> bool {
    let first_word = words::first(text).0;
    if first_word.contains(|c: char| c.is_numeric()) || resembles_move(text) {
        return false;
    }
    match each_word(text)
        .take(8)
        .filter(|word| is_ordinary(word))
        .count()
    {
        _ if ["Mr.", "Dr.", "M."].contains(&first_word) => true,
        0 => false,
        1 => (is_ordinary(first_word) || first_word.len() > 4) && each_word(text).nth(1).is_some(),
        _ => true,
    }
}

/// Whether `text`, which follows a move, says how the game ended.
pub(super) fn is_closing(text: &str, starts_line: bool) -> bool {
    let first_word = words::first(text).0;
    if first_word.len() < 3
        || first_word
            .bytes()
            .any(|byte| byte.is_ascii_digit() || byte == b'-')
    {
        return false;
    }
    if first_word.starts_with("&c") {
        return true;
    }
    let mut following = each_word(text).take(4).flat_map(bare_words);
    let (Some(word), next) = (following.next(), following.next().unwrap_or_default()) else {
        return false;
    };
    match word.as_str() {
        "mate" | "mates" | "checkmate" => starts_line || next == "in",
        "and" if among("queens becomes makes claims promotes checks", &next) => false,
        _ => [OPENERS, LOSING, WINNING, DRAWING]
            .iter()
            .any(|list| among(list, &word)),
    }
}

/// The result that closing words give, when they leave `to_move` to move.
pub(super) fn stated_result(text: &str, to_move: Color) -> Option<Score> {
    let mut named = None;
    let mut said = bare_words(text).peekable();
    let mut passive = false;
    while let Some(word) = said.next() {
        match word.as_str() {
            "white" => named = Some(Color::White),
            "black" => named = Some(Color::Black),
            "is" | "was" => passive = true,
            "not" | "would" | "should" | "if" => return None,
            _ if among(DRAWING, &word) => return Some(Score::Draw),
            "abandoned" if said.peek().is_some_and(|next| next == "as") => {}
            "mated" if passive => return Some(Score::win(!named.unwrap_or(to_move))),
            _ if among(LOSING, &word) => return Some(Score::win(!named.unwrap_or(to_move))),
            _ if among(WINNING, &word) => {
                let later = said.find(|word| word == "white" || word == "black");
                let later = later.map(|word| {
                    if word == "white" {
                        Color::White
                    } else {
                        Color::Black
                    }
                });
                return Some(Score::win(named.or(later).unwrap_or(!to_move)));
            }
            _ => {}
        }
    }
    None
}

/// Whether closing words say only that the last move mates.
pub(super) fn announces_mate(text: &str) -> bool {
    bare_words(text).all(|word| among("and mate mates checkmate", &word))
}

/// Each way in which `text` begins with a move, as that move and the rest, the shortest first.
fn leading_moves(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut rest = text;
    let prefixes = iter::from_fn(move || {
        let (word, after) = words::first(rest);
        let written = &text[..text.len() - rest.len()];
        let next_number = !written.is_empty()
            && words::number(word, false).is_some()
            && !words::lacks_rank(&words::plain(written));
        rest = after;
        let stops = next_number
            || word.is_empty()
            || word.len() > 32
            || word.starts_with(['{', ';', '[', '$']);
        (!stops).then(|| text.split_at(text.len() - after.len()))
    });
    (prefixes.take(MOST_WORDS_IN_A_MOVE)).filter(|(written, _)| is_move(written))
}

pub(super) fn is_move(text: &str) -> bool {
    !notation::families(words::plain(text).trim()).is_empty()
}

pub(super) fn begins_with_move(text: &str) -> bool {
    leading_moves(text).next().is_some()
}

/// Whether `text` begins with a move or a result that is not just the first words of a sentence.
pub(super) fn opens_with_whole_move(text: &str) -> bool {
    let stands_alone = |(_, rest)| !is_ordinary(words::first(rest).0) || is_closing(rest, false);
    words::result(text).is_some() || leading_moves(text).last().is_some_and(stands_alone)
}

/// Whether `text` begins with a move that can open a game.
pub(super) fn begins_with_first_move(text: &str, letters: Letters) -> bool {
    let start = Line::new(Position::start());
    leading_moves(text).any(|(written, _)| {
        let read =
            |family| notation::read_in_file(words::plain(written).trim(), &start, family, letters);
        [Family::Algebraic, Family::Descriptive]
            .into_iter()
            .any(|family| {
                matches!(
                    read(family),
                    Ok(_) | Err(notation::Unplayable::Ambiguous(_))
                )
            })
    })
}

/// Whether a game's moves begin at `text`, which otherwise is its title. Misprinted moves count,
/// so that they are reported.
pub(super) fn opens_moves(text: &str, tagged: bool, letters: Letters) -> bool {
    if let Some((number, rest)) = words::number(text, false) {
        let first = words::first(rest).0;
        let is_date = first.starts_with(|c: char| c.is_ascii_digit());
        let goes_on = each_word(rest).take(6).any(|word| word.starts_with("2."));
        let misprinted = number.value == 1
            && number.dots > 0
            && !is_date
            && (goes_on || !(is_ordinary(first) || is_sentence(rest)));
        return tagged || misprinted || begins_with_move(rest);
    }
    let Some((_, rest)) = leading_moves(text).last() else {
        return tagged && !is_sentence(text);
    };
    let heading = is_ordinary(words::first(rest).0) && !is_closing(rest, false);
    tagged || (!heading && (begins_with_move(rest) || begins_with_first_move(text, letters)))
}

/// Where prose may end and moves begin again, in the middle of a line.
#[derive(Clone, Copy)]
pub(super) struct Resume {
    pub letters: Letters,
    /// At a result.
    pub at_result: bool,
    /// At a move with this number or a higher one, as well as at a first move.
    pub at_number: Option<u32>,
}

/// The prose that `text` begins with, and the rest.
pub(super) fn split(text: &str, resume: Resume) -> (&str, &str) {
    let mut depth = 0_usize;
    let mut rest = text;
    loop {
        let (word, after) = words::first(rest);
        match word {
            "(" => depth += 1,
            ")" => depth = depth.saturating_sub(1),
            _ => {}
        }
        rest = after.trim_start_matches(words::is_space);
        let marked = rest.is_empty() || rest.starts_with('{') || tags::begins(rest);
        if marked || (depth == 0 && resumes(words::unquoted(rest), resume)) {
            return (&text[..text.len() - after.len()], rest);
        }
    }
}

fn resumes(text: &str, resume: Resume) -> bool {
    if words::result(text).is_some() {
        return resume.at_result;
    }
    words::number(text, false).is_some_and(|(number, rest)| {
        if words::number(rest, false).is_some() {
            false
        } else if number.value == 1 {
            !number.is_blacks() && begins_with_first_move(rest, resume.letters)
        } else {
            resume.at_number.is_some_and(|least| number.value >= least) && begins_with_move(rest)
        }
    })
}

/// The name after `label` in a title such as `White: A. Smith. Black: B. Jones.`
pub(super) fn player<'a>(title: &'a str, label: &str) -> Option<&'a str> {
    let (_, rest) = title.split_once(&format!("{label}:"))?;
    let rest = rest.trim_start_matches([' ', '\t']);
    let ends = ["White:", "Black:", "\n", "  ", "\t", "("];
    let end = ends.iter().filter_map(|end| rest.find(end)).min();
    let name = rest[..end.unwrap_or(rest.len())].trim_end_matches([' ', '.', ',', ';']);
    (!name.is_empty()).then_some(name)
}

//! The small things between moves: spaces, move numbers, results and annotation glyphs.

use std::borrow::Cow;

use super::Score;
use crate::chess::typography;

/// Annotations as printed, with their numbers in PGN. Longer signs come before their endings.
#[rustfmt::skip]
const GLYPHS: &[(&str, u8)] = &[
    ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2), ("□", 7),
    ("=/∞", 44), ("∞/=", 44), ("=/~", 44), ("~/=", 44), ("=∞", 44), ("=~", 44), ("⯹", 44),
    ("∞", 13), ("~", 13), ("+/=", 14), ("+=", 14), ("⩲", 14), ("=/+", 15), ("=+", 15), ("⩱", 15),
    ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17), ("+--", 20), ("--+", 21), ("+-", 18),
    ("-+", 19), ("=", 10), ("⨀", 22), ("⊙", 22), ("○", 26), ("⟳", 32), ("↑", 36), ("→", 40),
    ("⇆", 132), ("⇄", 132), ("<=>", 132), ("⨁", 138), ("⊕", 138), ("∆", 140), ("Δ", 140),
    ("⌓", 142),
    // What the signs of a chess font become when they are pasted as text.
    ("™", 7), ("÷", 13), ("²", 14), ("³", 15), ("µ", 17), ("©", 44),
];

#[rustfmt::skip]
const RESULTS: [(&str, Score); 11] = [
    ("1-0", Score::WhiteWins), ("1:0", Score::WhiteWins),
    ("0-1", Score::BlackWins), ("0:1", Score::BlackWins),
    ("1/2-1/2", Score::Draw), ("1/2:1/2", Score::Draw), ("0.5-0.5", Score::Draw),
    ("0,5-0,5", Score::Draw), (".5-.5", Score::Draw), ("1/2", Score::Draw),
    ("*", Score::Unfinished),
];

/// A move number as written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Number {
    pub value: u32,
    /// Two or more mean that Black's move follows.
    pub dots: usize,
}

impl Number {
    pub fn is_blacks(self) -> bool {
        self.dots > 1
    }
}

/// Whether `c` only separates words. Backticks and bars are Markdown's, commas a printer's.
pub(super) fn is_space(c: char) -> bool {
    match c {
        '`' | ',' | '|' => true,
        '!'..='~' => false,
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => true,
        _ => c.is_whitespace() || c.is_control(),
    }
}

/// The first word of `text` as written, and what follows it. It is empty only if `text` is blank.
pub(super) fn first(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(is_space);
    let ends_word = |c| is_space(c) || matches!(c, '(' | ')' | '{' | '}' | '[' | ';' | '$');
    let mut chars = text.char_indices();
    let end = match chars.next() {
        Some((_, '(' | ')' | '{' | '}' | ';')) => Some(1),
        _ => chars.find(|&(_, c)| ends_word(c)).map(|(at, _)| at),
    };
    text.split_at(end.unwrap_or(text.len()))
}

/// `text` as it would have been typed on a plain keyboard.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut plain = String::new();
    for c in text.chars() {
        match c {
            '…' => plain.push_str("..."),
            '½' => plain.push_str("1/2"),
            '‼' => plain.push_str("!!"),
            '⁇' => plain.push_str("??"),
            '⁉' => plain.push_str("!?"),
            '⁈' => plain.push_str("?!"),
            '\u{ad}' => {}
            _ => plain.push(typography::plain(c)),
        }
    }
    plain.into()
}

/// `text` without the quotation marks and Markdown emphasis at its start.
pub(super) fn unquoted(text: &str) -> &str {
    let is_quote = |c| matches!(typography::plain(c), '"' | '\'');
    let text = text.trim_start_matches(is_quote);
    text.strip_prefix("**").unwrap_or(text)
}

/// The move number that `text` begins with (`12.`, `12 ...`, `12)`, `(12)`, `12`), and the rest.
pub(super) fn number(text: &str, in_variation: bool) -> Option<(Number, &str)> {
    let inner = text.strip_prefix('(').unwrap_or(text);
    let mut rest = inner;
    let mut value = None;
    while let Some(digit) = (rest.chars().next()).and_then(|c| typography::plain(c).to_digit(10)) {
        value = Some(value.unwrap_or(0_u32).checked_mul(10)?.checked_add(digit)?);
        rest = &rest[rest.ceil_char_boundary(1)..];
    }
    // Programs count from 0 after a FEN that does, but `0.5` and `0-0` are no numbers.
    let is_numbering = |after: &str| !after.trim_start().starts_with(|c: char| c.is_ascii_digit());
    let value =
        value.filter(|&value| value > 0 || rest.strip_prefix('.').is_some_and(is_numbering))?;
    if inner.len() < text.len() {
        rest = rest.strip_prefix(')')?;
    } else if let Some(after) = rest.strip_prefix(')').filter(|_| !in_variation) {
        rest = after;
    }
    let mut dots = 0;
    for (at, c) in rest.char_indices().chain([(rest.len(), '\n')]) {
        match c {
            '.' | '．' => dots += 1,
            '…' => dots += 3,
            ':' if at == 0 => dots += 1,
            _ if is_space(c) && at < rest.len() => {}
            // Four digits with no dot are a move in ICCF numerals, or a year.
            _ if dots == 0 && value > 999 => return None,
            _ if at == 0 && !rest.is_empty() && !c.is_alphabetic() && c.is_ascii() => return None,
            _ if at == 0 && is_ordinal_ending(first(rest).0) => return None,
            _ => return Some((Number { value, dots }, &rest[at..])),
        }
    }
    None
}

fn is_ordinal_ending(word: &str) -> bool {
    let ending = word.trim_end_matches(['.', '!', '?']);
    ["st", "nd", "rd", "d", "th", "ch"].contains(&ending)
}

/// The result that `text` begins with, spaced or not, and the rest.
pub(super) fn result(text: &str) -> Option<(Score, &str)> {
    if !text.starts_with(['0', '1', '*', '½', '.', '０', '１']) {
        return None;
    }
    let mut seen = arrayvec::ArrayString::<12>::new();
    let mut longest = None;
    for (at, c) in text
        .char_indices()
        .take(12)
        .filter(|&(_, c)| c == ',' || !is_space(c))
    {
        if seen
            .try_push_str(&plain(c.encode_utf8(&mut [0; 4])))
            .is_err()
        {
            break;
        }
        let mut fitting = RESULTS.iter().filter(|(sign, _)| sign.starts_with(&*seen));
        let Some(nearest) = fitting.next() else { break };
        let rest = &text[at + c.len_utf8()..];
        let exact = [nearest]
            .into_iter()
            .chain(fitting)
            .find(|(sign, _)| **sign == *seen);
        // The start of `½-0` or `0-1/2` is no result by itself.
        let after_sign = rest.strip_prefix(|c| "-/".contains(typography::plain(c)));
        let goes_on = after_sign.is_some_and(|it| it.starts_with(char::is_numeric));
        if !goes_on && !rest.starts_with(|c: char| c.is_alphanumeric() || c == '*') {
            longest = exact.map(|&(_, score)| (score, rest)).or(longest);
        }
    }
    longest
}

/// The result of a game that was not played, as a `Result` tag gives it. Neither side wins when
/// both forfeit.
pub(super) fn forfeit(tag: &str) -> Option<Score> {
    let signs = (plain(tag).to_lowercase()).replace([' ', ':', '/', '(', ')', '.'], "");
    let mut words = ["forfeit", "default", "def", "wo"].into_iter();
    let short = words.find_map(|word| Some(signs.strip_suffix(word)?.to_owned() + "ff"));
    match short.unwrap_or(signs).as_str() {
        "+--" | "+-" | "1f-0f" | "1-0f" | "1-0ff" => Some(Score::WhiteWins),
        "--+" | "-+" | "0f-1f" | "0f-1" | "0-1f" | "0-1ff" => Some(Score::BlackWins),
        "0-0" | "00" | "---" | "--" | "0f-0f" | "0-0f" | "0-0ff" => Some(Score::Unfinished),
        _ => None,
    }
}

/// Splits a plain word from the annotation at its end, if it has one.
pub(super) fn glyph(word: &str) -> Option<(&str, u8)> {
    if word.ends_with(|c: char| c.is_ascii_alphanumeric()) {
        return None;
    }
    (GLYPHS.iter()).find_map(|&(sign, glyph)| Some((word.strip_suffix(sign)?, glyph)))
}

/// The same for all its annotations, as in `Nf3!±`.
pub(super) fn glyphs(mut word: &str) -> (&str, Vec<u8>) {
    let mut found = Vec::new();
    while let Some((stem, glyph)) = glyph(word.trim_end_matches('.')) {
        word = stem;
        found.push(glyph);
    }
    found.reverse();
    found.dedup();
    (word, found)
}

/// Whether `text` has a square in it as algebraic notation writes one.
pub(super) fn names_square(text: &str) -> bool {
    (text.as_bytes().windows(2)).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']))
}

/// Whether a plain word is a way to write that a side passes.
pub(super) fn is_null_move(word: &str) -> bool {
    matches!(word, "--" | "-" | "Z0" | "0000" | "@@@@" | "null" | "pass")
}

/// Whether `written` stops short of a rank, so that a digit after it is not a move number.
pub(super) fn lacks_rank(written: &str) -> bool {
    const FILES: [&str; 11] = [
        "king", "queen", "rook", "bishop", "knight", "kt", "k", "q", "r", "b", "n",
    ];
    if written.ends_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let tail =
        written[written.floor_char_boundary(written.len().saturating_sub(32))..].to_lowercase();
    let tail = tail.replace("'s", "").replace([' ', '.'], "");
    let leads_to_square = |text: &str| {
        ["-", "to", "his", "her", "/"]
            .iter()
            .any(|link| text.ends_with(link))
    };
    let before_file = |text| {
        FILES
            .iter()
            .filter_map(move |file| str::strip_suffix(text, file))
    };
    tail.ends_with("his")
        || tail.ends_with("her")
        || before_file(tail.as_str())
            .any(|text| leads_to_square(text) || before_file(text).any(leads_to_square))
}

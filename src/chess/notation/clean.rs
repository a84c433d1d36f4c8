//! Undoing what keyboards, phones and word processors do to a move.

use super::{Letters, translate};
use crate::chess::typography;

/// Longer text is not a move, and is not looked at.
const MOST_CHARS: usize = 100;

/// `text` in English, with plain characters for fancy ones, and without its move number.
pub(super) fn clean(text: &str, letters: Letters) -> Option<String> {
    if text.chars().nth(MOST_CHARS).is_some() {
        return None;
    }
    let translated = (letters != Letters::English).then(|| translate::to_english(text, letters));
    let text = translated.as_deref().unwrap_or(text);
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars().filter(|&c| !is_invisible(c)).peekable();
    while let Some(c) = chars.next() {
        let before_digit = chars.peek().is_some_and(char::is_ascii_digit);
        plain.push(plain_char(c, before_digit));
    }
    let wrapping = [' ', '`', '"', '\'', '*', '_', '('];
    let bare = without_number(plain.trim_start_matches(wrapping));
    Some(bare.trim_matches(wrapping).to_owned())
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

fn plain_char(c: char, before_digit: bool) -> char {
    match c {
        _ if c.is_whitespace() => ' ',
        '─' => '-',
        '…' | '。' => '.',
        '⁇' | '⁈' | '⁉' | '❓' => '?',
        '‼' | '❗' => '!',
        '×' | '✕' | '✖' | '⨯' => 'x',
        '†' => '+',
        '‡' | '≠' => '#',
        // Cyrillic, then Greek. К and С are also the Russian knight and bishop, so the first is
        // never taken for its Latin twin, and the second only in a square.
        'а' => 'a',
        'с' => 'c',
        'е' => 'e',
        'һ' => 'h',
        'х' | 'Х' => 'x',
        'С' if before_digit => 'C',
        'А' | 'Α' => 'A',
        'В' | 'Β' => 'B',
        'Е' | 'Ε' => 'E',
        'Н' | 'Η' => 'H',
        'о' | 'О' | 'ο' | 'Ο' => 'O',
        _ => typography::plain(c),
    }
}

/// Drops `12.`, `12...` or `12 `, but not the digits of `0-0` or `52 54`.
fn without_number(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_space = rest.trim_start();
    let dotted = after_space.starts_with(['.', ')']);
    let spaced =
        rest.starts_with(' ') && !after_space.starts_with(|c| matches!(c, '1'..='9' | '-'));
    if !text.starts_with('0') && (dotted || spaced) {
        rest.trim_start_matches(['.', ')', ' '])
    } else {
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decoration_goes_and_the_move_stays() {
        for (text, expected) in [
            ("12… Nf6", "Nf6"),
            ("1. ... e5", "e5"),
            ("12 Nf3", "Nf3"),
            ("`7.0–0`", "0-0"),
            ("0 0", "0 0"),
            ("1. 5254", "5254"),
            ("52 54", "52 54"),
            ("\u{feff}“ｅ４”\r\n", "e4"),
            ("♞\u{fe0e}\u{a0}f3", "♞ f3"),
            ("ехС5", "exC5"),
            ("Сd4", "Сd4"),
        ] {
            assert_eq!(clean(text, Letters::English).unwrap(), expected);
        }
    }

    #[test]
    fn the_limit_counts_characters() {
        assert!(clean(&"♘".repeat(100), Letters::English).is_some());
        assert_eq!(clean(&" ".repeat(101), Letters::English), None);
    }
}

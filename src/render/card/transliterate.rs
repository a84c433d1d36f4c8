//! Any text, in letters that the font has and that need no shaping.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// More than the widest card has room for.
const LONGEST: usize = 300;

/// Latin, Greek and Cyrillic stay as they are, and other scripts are transliterated. Emoji and
/// other ornaments are left out, unless they are all there is.
pub(super) fn transliterate(text: &str, in_font: impl Fn(char) -> bool) -> String {
    let drawable = |letter| in_font(letter) && stands_alone(letter);
    let letters: Vec<char> = text.chars().take(LONGEST).nfc().collect();
    let wordy = letters.iter().any(|letter| letter.is_alphanumeric());

    let mut result = String::new();
    for &letter in &letters {
        if letter.is_whitespace() {
            result.push(' ');
        } else if drawable(letter) {
            result.push(letter);
        } else if letter.is_alphanumeric() {
            result.push_str(any_ascii::any_ascii_char(letter));
        } else if !wordy {
            // An emoji is spelt like `:chess_pawn:`.
            result.push_str(&any_ascii::any_ascii_char(letter).replace([':', '_'], " "));
        } else if matches!(letter, '\u{2010}' | '\u{2011}') {
            result.push('-');
        }
    }
    result.retain(|letter| !letter.is_control());
    match result.split_whitespace().collect::<Vec<_>>().join(" ") {
        nothing if nothing.is_empty() && !text.trim().is_empty() => "?".to_owned(),
        result => result,
    }
}

/// The font has glyphs for these, but they are marks to be placed on another letter, signs for
/// the invisible, or boxes.
fn stands_alone(letter: char) -> bool {
    !is_combining_mark(letter)
        && !letter.is_control()
        && !matches!(
            letter,
            '\u{ad}'
                | '\u{200b}'..='\u{200f}'
                | '\u{202a}'..='\u{202e}'
                | '\u{2060}'..='\u{206f}'
                | '□'
                | '▫'
                | '\u{feff}'
                | '\u{fffc}'..
        )
}

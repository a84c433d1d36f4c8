//! What of a user's text is drawn: no emoji, no controls and no long stacks of accents.

use harfrust::Script;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::EMBEDDED;

/// More than the widest card has room for.
const LONGEST: usize = 200;

/// The marks on one letter. After composition, a language in the embedded font needs one at most,
/// while a Burmese or Tibetan syllable may have four.
const MOST_ACCENTS: usize = 1;
const MOST_MARKS: usize = 4;

/// A character, and its script if the embedded font does not draw it.
pub(super) type Letter = (char, Option<Script>);

pub(super) fn letters(text: &str) -> Vec<Letter> {
    let mut kept: Vec<Letter> = Vec::new();
    for letter in text.chars().take(LONGEST).nfc().flat_map(plain_form) {
        let last = kept.last().copied().filter(|last| last.0 != ' ');
        let last_script = last.and_then(|last| last.1);
        let script = harfrust::unicode::script(letter.into());
        let is_shared = [Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(&script);
        let next = if is_joiner(letter) {
            last_script.map(|_| (letter, last_script))
        } else if is_invisible(letter) {
            None
        } else if is_combining_mark(letter) {
            let marks = kept.iter().rev().take_while(|it| is_combining_mark(it.0));
            let belongs = match last_script {
                Some(base) => (is_shared || script == base) && marks.count() < MOST_MARKS,
                None => EMBEDDED.has(letter) && marks.count() < MOST_ACCENTS,
            };
            last.filter(|last| belongs && last.0 != letter)
                .map(|_| (letter, last_script))
        } else if EMBEDDED.has(letter) && !letter.is_whitespace() {
            Some((letter, None))
        } else if !is_shared && !letter.is_whitespace() {
            Some((letter, Some(script)))
        } else if letter.is_alphabetic() && last_script.is_some() {
            // Such as the Japanese long vowel, which belongs to two scripts.
            Some((letter, last_script))
        } else {
            last.map(|_| (' ', None))
        };
        kept.extend(next);
    }
    kept.truncate(LONGEST);
    kept.pop_if(|last| last.0 == ' ');
    kept
}

/// The ordinary letters for a decorative one, such as `A` for `𝓐`.
fn plain_form(letter: char) -> Vec<char> {
    let plain = match letter {
        _ if EMBEDDED.has(letter) => return vec![letter],
        '\u{2010}' | '\u{2011}' => vec!['-'],
        _ => std::iter::once(letter).nfkc().collect(),
    };
    match plain.iter().all(|&it| EMBEDDED.has(it)) {
        true => plain,
        false => vec![letter],
    }
}

/// These choose between the forms of letters in Persian and in the scripts of India.
pub(super) fn is_joiner(letter: char) -> bool {
    matches!(letter, '\u{200c}' | '\u{200d}')
}

/// Controls, fillers and variation selectors. Some fonts have boxes or signs for them.
fn is_invisible(letter: char) -> bool {
    letter.is_control() && !letter.is_whitespace()
        || matches!(
            letter,
            '\u{ad}'
                | '\u{34f}'
                | '\u{61c}'
                | '\u{115f}'..='\u{1160}'
                | '\u{180b}'..='\u{180f}'
                | '\u{200b}'..='\u{200f}'
                | '\u{202a}'..='\u{202e}'
                | '\u{2060}'..='\u{206f}'
                | '\u{3164}'
                | '\u{fe00}'..='\u{fe0f}'
                | '\u{feff}'
                | '\u{ffa0}'
                | '\u{fff0}'..='\u{ffff}'
                | '\u{e0000}'..='\u{e0fff}'
        )
}

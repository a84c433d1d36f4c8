//! Finding a value among words that were typed with no key.

use std::ops::Range;

use super::Opt;
use crate::chess::Color;

/// Takes the words after a subcommand that needs none and does not mind them: `vote stop please`.
pub const REMARK: Opt<String> = Opt::text("remark", "").hidden();

pub struct Found {
    /// The words that are used up.
    pub used: Range<usize>,
    pub value: String,
}

impl Found {
    pub fn new(used: Range<usize>, value: impl Into<String>) -> Self {
        Self {
            used,
            value: value.into(),
        }
    }

    /// These of `words`, as they stand.
    pub fn at(words: &[&str], used: Range<usize>) -> Self {
        Self::new(used.clone(), words[used].join(" "))
    }

    /// The longest run of up to `most` words that passes `test`, and of those the first.
    pub fn phrase(words: &[&str], most: usize, test: impl Fn(&str) -> bool) -> Option<Self> {
        let runs = |length| (0..=words.len() - length).map(move |start| start..start + length);
        let all = (1..=words.len().min(most)).rev().flat_map(runs);
        all.map(|run| Self::at(words, run))
            .find(|it| test(&it.value))
    }
}

/// A word in lower case, without the quotes or the punctuation round it.
pub fn bare(word: &str) -> String {
    let stray = |c: char| "\"'“”‘’.,!:".contains(c);
    word.trim_matches(stray).to_lowercase()
}

/// A name without the punctuation after it, or the id in one of Discord's mentions: `<@id>`.
pub fn name_or_id(typed: &str) -> &str {
    let typed = typed.trim_end_matches([',', ':']);
    let mention = typed.strip_prefix("<@").and_then(|it| it.strip_suffix('>'));
    mention.map_or(typed, |id| id.trim_start_matches('!'))
}

/// Whether it is `12` or `#12`. Stricter than [`number`], since it decides what a word with no key
/// is for: no punctuation may follow, and it must fit a `u32`, as a Discord id does not.
pub fn is_number(word: &str) -> bool {
    word.trim_start_matches('#').parse::<u32>().is_ok()
}

/// The number that is written `12` or `#12`, perhaps at the end of a sentence.
pub fn number(word: &str) -> Option<i64> {
    let digits = word.trim_end_matches(['.', ',']).trim_start_matches('#');
    digits.parse().ok().filter(|&number| number >= 0)
}

/// A rating such as `1,850` or `1.850` as `1850`. No rating is near 1, so neither is a fraction,
/// unless it has an exponent: `1.85E+3`.
pub fn without_thousands_mark(rating: &str) -> String {
    match rating.split_once([',', '.', '\'', '’', ' ', '\u{a0}', '\u{202f}']) {
        Some((thousands, rest))
            if thousands.len() == 1 && rest.len() >= 3 && !rest.contains('+') =>
        {
            [thousands, rest].concat()
        }
        _ => rating.to_owned(),
    }
}

/// The number of a list's item, if that is all that is said: `2`, `#2`, `(2)` or `line 2`.
pub fn item_number(words: &[&str]) -> Option<Found> {
    let typed = words.join(" ").to_lowercase();
    let number = typed.strip_prefix("line").unwrap_or(&typed);
    let number: usize = number.trim_matches([' ', '#', '(', ')']).parse().ok()?;
    let number = i64::try_from(number).unwrap_or(i64::MAX);
    Some(Found::new(0..words.len(), number.to_string()))
}

/// The winner, if any, by a result as people write it.
pub fn score(typed: &str) -> Option<Option<Color>> {
    let tight = (bare(typed).replace(char::is_whitespace, ""))
        .replace(['–', '—', '−', '‐', '‑', ':'], "-")
        .replace("1/2", "½")
        .replace(',', ".")
        .replace("0.5", "½");
    match tight.as_str() {
        "1-0" | "white" | "whitewins" | "whitewon" => Some(Some(Color::White)),
        "0-1" | "black" | "blackwins" | "blackwon" => Some(Some(Color::Black)),
        "½-½" | "½" | "=" | "draw" | "drawn" | "tie" => Some(None),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_is_read_as_people_write_it() {
        for typed in ["1-0", "1 – 0", "1:0", "“1−0”", "White", "white wins."] {
            assert_eq!(score(typed), Some(Some(Color::White)), "{typed}");
        }
        for typed in ["0-1", "0—1", "BLACK"] {
            assert_eq!(score(typed), Some(Some(Color::Black)), "{typed}");
        }
        for typed in ["½-½", "1/2-1/2", "1/2", "0.5-0.5", "0,5:0,5", "=", "Draw"] {
            assert_eq!(score(typed), Some(None), "{typed}");
        }
        for typed in ["", "1", "1-1", "0-0", "1-½", "win", "*"] {
            assert_eq!(score(typed), None, "{typed}");
        }
    }
}

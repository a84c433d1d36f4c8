//! The options of `tournament`, and how each is known when it is typed with no key.

#[cfg(test)]
mod tests;

use super::format;
use crate::game::Control;
use crate::protocol::words::is_number;
use crate::protocol::{Found, Opt, OptSpec};

pub const NAME: Opt<String> = Opt::text("name", "The tournament's name");
/// Only a number alone is one: `Open 2026` is a name.
pub const NUMBER: Opt<i64> = Opt::number("number", "Which tournament, if there could be any doubt")
    .recognised_by(is_number)
    .found_by(|words| matches!(words, [word] if is_number(word)).then(|| Found::at(words, 0..1)));
pub const PAGE: Opt<i64> = Opt::number("page", "Which page");

pub const FORMAT: Opt<String> = Opt::text(
    "format",
    "swiss, round robin, double round robin or knockout",
)
.suggested()
.found_by(format::find);
pub const TIME: Opt<String> = Opt::text("time", "The time control, such as 3d or 10+5").suggested();
pub const ROUNDS: Opt<i64> = Opt::number("rounds", "How many rounds a Swiss has");
pub const GROUP: Opt<i64> = Opt::number("group", "The most players in one group of a round robin");
pub const ENDS: Opt<String> =
    Opt::text("ends", "How long a round may last, such as 14d, or a date");
pub const START: Opt<String> = Opt::text("start", "When it starts by itself: 2d, 20:00 or a date");
pub const BREAK: Opt<String> = Opt::text("break", "The rest between two rounds, such as 5m");
pub const VARIANT: Opt<String> = Opt::choice(
    "variant",
    &["standard", "chess960"],
    "Chess960 shuffles the back rank for each game",
);
pub const ROUND: Opt<i64> = Opt::number("round", "Which round").cued_by(&["round"]);
pub const RATED: Opt<bool> = Opt::yes_no("rated", "Whether its games are rated");

/// Those of `create`. What they leave of `double round robin 10+5 Winter Cup` is the name.
pub const RULES: &[OptSpec] = &[
    // These take their words first. The others are in the order in which they are shown.
    ROUNDS.found_by(find_rounds).hidden().spec,
    TIME.recognised_by(is_time_control).hidden().spec,
    RATED.found_by(find_rated_word).hidden().spec,
    FORMAT.spec,
    NAME.spec,
    TIME.spec,
    RATED.found_by(find_rated_in_name).spec,
    ROUNDS.spec,
    GROUP.spec,
    ENDS.spec,
    START.spec,
    BREAK.spec,
    VARIANT.found_by(find_chess960).spec,
];

fn is_time_control(word: &str) -> bool {
    let is_control = word.contains('+') || matches!(Control::parse(word), Ok(Some(_)));
    is_control && word.starts_with(char::is_numeric)
}

fn find_rated_word(words: &[&str]) -> Option<Found> {
    let (at, rated) = find_rated(words.iter().map(|&word| word.into()))?;
    Some(Found::new(at..at + 1, rated))
}

/// With a capital it still counts, but stays in a name such as "Casual Cup".
fn find_rated_in_name(words: &[&str]) -> Option<Found> {
    let (_, rated) = find_rated(words.iter().map(|word| word.to_lowercase()))?;
    Some(Found::new(0..usize::from(words.len() == 1), rated))
}

fn find_rated(words: impl Iterator<Item = String>) -> Option<(usize, &'static str)> {
    (0..).zip(words).find_map(|(at, word)| match word.as_str() {
        "rated" => Some((at, "yes")),
        "unrated" | "casual" => Some((at, "no")),
        _ => None,
    })
}

/// The word stays in the name, as in "Chess960 Cup".
fn find_chess960(words: &[&str]) -> Option<Found> {
    let is_there = words.iter().any(|it| it.eq_ignore_ascii_case("chess960"));
    is_there.then(|| Found::new(0..0, "chess960"))
}

/// `5 rounds` or `1 round`, but not the start of `1 round robin`.
fn find_rounds(words: &[&str]) -> Option<Found> {
    let is = |at: usize, word| matches!(words.get(at), Some(it) if it.eq_ignore_ascii_case(word));
    let at = (0..words.len()).find(|&at| {
        let is_one = is(at, "1") && is(at + 1, "round") && !is(at + 2, "robin");
        is_one || words[at].parse::<i64>().is_ok() && is(at + 1, "rounds")
    })?;
    Some(Found::new(at..at + 2, words[at]))
}

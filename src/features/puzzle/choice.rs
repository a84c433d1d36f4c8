//! Asking for a puzzle of some theme, or an easier or a harder one. These are unrated, since the
//! theme is a hint and the solver chose the difficulty.

use super::attempt::Attempt;
use super::collection::{NOT_DAILY, Puzzle, ensure_starters};
use super::rating::SolverRating;
use super::{show, solve};
use crate::chess::notation::begins_with_man;
use crate::db::{Sql, tuple, value};
use crate::protocol::{Code, Found, Opt, Outcome, Result, Text, misspelt, text, words};
use crate::runtime::{Call, Context};

/// Each as the Lichess file names it, and then what else people call it.
#[rustfmt::skip]
const THEMES: &[&[&str]] = &[
    &["fork", "doubleattack"], &["pin"], &["skewer"], &["backRankMate", "backrank"],
    &["discoveredAttack", "discovered", "discovery", "discoveredcheck"],
    &["mateIn1", "mateinone"], &["mateIn2", "mateintwo"], &["mateIn3", "mateinthree"],
    &["mateIn4", "mateinfour"], &["mateIn5", "mateinfive"], &["mate", "checkmate"],
    &["sacrifice"], &["quietMove"], &["opening"], &["middlegame"], &["endgame", "ending"],
    &["hangingPiece"], &["trappedPiece"], &["deflection"], &["attraction"], &["doubleCheck"],
    &["smotheredMate", "smothered"], &["promotion"], &["zugzwang"], &["intermezzo", "zwischenzug"],
    &["pawnEndgame"], &["rookEndgame"], &["defensiveMove", "defence", "defense"],
];

/// As in `puzzle easy fork`.
pub const THEME: Opt<String> = Opt::text("theme", "").hidden().found_by(find_theme);

/// How far `easier` and `harder` go, in rating points.
const STEP: i64 = 300;
/// How many puzzles either side of a rating are searched for a theme.
const MOST_SEARCHED: usize = 5000;

/// The theme that `typed` names.
pub fn theme(typed: &str) -> Option<&'static str> {
    let word = typed
        .to_lowercase()
        .replace(|c: char| !c.is_alphanumeric(), "");
    let word = word.trim_start_matches("theme");

    let fits = |name: &&str| name.eq_ignore_ascii_case(word.strip_suffix('s').unwrap_or(word));
    THEMES
        .iter()
        .find(|names| names.iter().any(fits))
        .map(|names| names[0])
}

/// The theme and the change of rating in words such as `fork hard`.
pub fn theme_and_change(typed: &str) -> Option<(&'static str, i64)> {
    let (start, last) = typed.rsplit_once(' ')?;
    Some((theme(start)?, change(&words::bare(last))?))
}

/// The change of rating that `word` asks for.
pub fn change(word: &str) -> Option<i64> {
    match word {
        "easy" | "easier" => Some(-STEP),
        "hard" | "harder" => Some(STEP),
        _ => None,
    }
}

/// The themes in words.
pub fn themes() -> impl Iterator<Item = String> {
    THEMES.iter().map(|names| show::in_words(names[0]))
}

/// The theme, in words, that `typed` has among other words or is a slip away from.
pub fn near_theme(typed: &str) -> Option<String> {
    let words = Vec::from_iter(typed.split_whitespace().take(8));
    let among = find_theme(&words).and_then(|found| theme(&found.value));
    // `knight f7 mate` is an attempt at a move.
    let among = among.filter(|_| !begins_with_man(typed) && !typed.contains(char::is_numeric));
    let near = || misspelt(typed, THEMES.iter().map(|names| names[0]));
    among.or_else(near).map(show::in_words)
}

fn find_theme(words: &[&str]) -> Option<Found> {
    Found::phrase(words, 3, |phrase| theme(phrase).is_some())
}

pub fn advice() -> Text {
    text!(
        "The themes are {}. Not every set has them all. You can add `easy` or `hard`: \
         `/puzzle easy fork`.",
        Text::list(themes().map(Text::from), "and")
    )
}

pub fn of_theme(cx: &Context, call: &Call, theme: &str) -> Result<Outcome> {
    let rating = SolverRating::load(cx, call.player.id)?.next_puzzle_rating();
    near_with_theme(cx, call, rating, theme)
}

fn near_with_theme(cx: &Context, call: &Call, rating: i64, theme: &str) -> Result<Outcome> {
    let Some(id) = nearest(cx, call, rating, 0..=i64::MAX, theme)? else {
        return Err(Code::NoGame.because(text!(
            "I have no {} puzzle near your level. Try `fork`, `pin`, `skewer`, `back rank`, \
             `discovered attack` or `mate in 2`.",
            show::in_words(theme)
        )));
    };
    begin(cx, call, id)
}

pub fn easier(cx: &Context, call: &Call) -> Result<Outcome> {
    shifted(cx, call, call.args.text(THEME).and_then(theme), -STEP)
}

pub fn harder(cx: &Context, call: &Call) -> Result<Outcome> {
    shifted(cx, call, call.args.text(THEME).and_then(theme), STEP)
}

/// A puzzle about `change` points from the caller's last.
pub fn shifted(cx: &Context, call: &Call, theme: Option<&str>, change: i64) -> Result<Outcome> {
    ensure_starters(cx)?;
    let sql = "SELECT rating FROM puzzle_attempts JOIN puzzles ON puzzles.id = puzzle
               WHERE player = ? ORDER BY state = 'open' DESC, shown DESC, puzzle_attempts.id DESC";
    let last = match cx.db.maybe(sql, [call.player.id], value)? {
        Some(rating) => rating,
        None => SolverRating::load(cx, call.player.id)?.next_puzzle_rating(),
    };
    // The easiest fork there is may be harder than their last puzzle, and is still wanted.
    if let Some(theme) = theme {
        return near_with_theme(cx, call, last + change, theme);
    }
    let (range, word) = match change < 0 {
        true => (0..=last - 1, "easier"),
        false => (last + 1..=i64::MAX, "harder"),
    };
    let found = nearest(cx, call, last + change, range, "")?;
    let none = text!("I have no {} puzzle. `/puzzle` picks one for you.", word);
    begin(cx, call, found.ok_or_else(|| Code::NoGame.because(none))?)
}

fn begin(cx: &Context, call: &Call, id: i64) -> Result<Outcome> {
    let attempt = Attempt::choose(cx, call, Puzzle::load(cx, id)?)?;
    solve::present(cx, call, Some(attempt))
}

/// The puzzle within `range` that is nearest to `rating` and has `theme`, unless that is empty.
/// Those that the caller has seen least come first, and recent daily puzzles never.
fn nearest(
    cx: &Context,
    call: &Call,
    rating: i64,
    range: std::ops::RangeInclusive<i64>,
    theme: &str,
) -> Result<Option<i64>> {
    let walk = |side, order| {
        let sql = format!(
            "SELECT (SELECT count(*) FROM puzzle_attempts WHERE player = ?2 AND puzzle = near.id),
                    abs(rating - ?1), id
             FROM (SELECT id, rating, themes FROM puzzles WHERE rating {side} ?1
                   ORDER BY rating {order} LIMIT {MOST_SEARCHED}) AS near
             WHERE rating BETWEEN ?3 AND ?4 AND (?5 = '' OR instr(' ' || themes || ' ', ' ' || ?5 || ' '))
               AND {NOT_DAILY}
             ORDER BY 1, 2, 3 LIMIT 1"
        );
        let params = (rating, call.player.id, range.start(), range.end(), theme);
        cx.db.maybe(&sql, params, tuple::<(i64, i64, i64)>)
    };
    let found = walk(">=", "ASC")?.into_iter().chain(walk("<", "DESC")?);
    Ok(found.min().map(|(.., id)| id))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_theme_is_found_as_people_say_it() {
        for (typed, expected) in [
            ("Forks", Some("fork")),
            ("mate in 2", Some("mateIn2")),
            ("mate in two", Some("mateIn2")),
            ("back-rank", Some("backRankMate")),
            ("theme:pin", Some("pin")),
            ("Nf3", None),
        ] {
            assert_eq!(theme(typed), expected, "{typed}");
        }
    }
}

//! `puzzle`: positions to solve move by move, with a rating of their own.

mod attempt;
mod daily;
mod file;
mod import;
mod leaderboard;
mod routing;
mod show;
mod solve;
mod standing;
mod stock;
#[cfg(test)]
mod tests;

pub use import::import;

use self::attempt::Attempt;
use self::stock::Puzzle;
use crate::games::seats;
use crate::protocol::paging::PAGE;
use crate::protocol::{Code, Kind, Opt, Outcome, Result, Spec, Text, text, words};
use crate::runtime::{Call, Command, Context, Feature, Intent, Section, Suggestion};

pub const FEATURE: Feature = Feature {
    section: Section::Learning,
    commands: &[Command { spec: SPEC, run }],
    jobs: &[(daily::JOB, daily::post)],
    suggesters: &[(ANSWER.key, suggest)],
    overhear: Some(routing::overhear),
    intercept: Some(|cx, call, intent| match intent {
        Intent::Move(written) => routing::take_move(cx, call, written),
        Intent::Hint => hint(cx, call),
        Intent::Leaderboard("puzzles") => leaderboard::show(cx, call).map(Some),
        _ => Ok(None),
    }),
    after_move: Some(routing::focus_game),
    transfer: Some(standing::transfer),
    export: &[
        (
            "puzzle_attempts",
            "SELECT name AS puzzle, rated, state, score / 2.0 AS score, scored AS scored_at,
                    shown AS shown_at
             FROM puzzle_attempts JOIN puzzles ON puzzles.id = puzzle WHERE player = ?1
             ORDER BY puzzle_attempts.id",
        ),
        (
            "puzzle_rating",
            "SELECT rating, deviation, volatility, tried, solved, played AS last_played_at
             FROM puzzle_ratings WHERE player = ?1",
        ),
        (
            "puzzle_leaderboards",
            "SELECT DISTINCT community FROM puzzle_solvers JOIN accounts ON id = account
             WHERE player = ?1",
        ),
    ],
    erase: &[
        "DELETE FROM puzzle_attempts WHERE player = ?1",
        "DELETE FROM puzzle_ratings WHERE player = ?1",
        "DELETE FROM puzzle_solvers WHERE account IN (SELECT id FROM accounts WHERE player = ?1)",
    ],
    ..Feature::NONE
};

const SPEC: Spec = Spec::new("puzzle", "Solve a puzzle that suits your puzzle rating")
    .details(
        "Answer move by move, in any notation: `/puzzle Nf3`. Only your first try is rated. With \
         a hint at the piece it counts as a draw; a wrong move, being shown a move, giving up or \
         skipping counts as a loss. The daily puzzle, and any that you choose by id, is unrated.",
    )
    .main(ANSWER)
    .options(&[
        Opt::new(ID, Kind::Text, "One particular puzzle"),
        PAGE,
        Opt::new(
            "daily",
            Kind::YesNo,
            "For admins: whether I post a puzzle in this channel every day",
        ),
        Opt::new(
            "hour",
            Kind::Number,
            "For admins: the hour of the daily puzzle, from 0 to 23 in your time zone",
        ),
        STEP,
        FROM,
    ]);

const ANSWER: Opt = Opt::new(
    "answer",
    Kind::Text,
    "Your move; or hint, solution, next, daily, rating or leaderboard",
)
.suggested();
const ID: &str = "id";
/// The [`Attempt::step`] for which a button was made.
const STEP: Opt = Opt::hidden("step", Kind::Number);
/// The square of the piece that was chosen from a menu.
const FROM: Opt = Opt::hidden("from", Kind::Text);

const VERBS: [(&str, &str); 6] = [
    ("hint", "which piece to move, and then where"),
    ("solution", "give up and see the moves"),
    ("next", "skip to another puzzle"),
    ("daily", "today's puzzle"),
    ("rating", "your puzzle rating"),
    ("leaderboard", "the best solvers here"),
];

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    stock::ensure_starters(cx)?;
    let typed = call.args.text(ANSWER.key).unwrap_or_default();
    let (verb, rest) = words::verb(typed);
    let hour = call.args.number("hour");
    if let Some(on) = call.args.yes_no("daily").or(hour.map(|_| true)) {
        return daily::switch(cx, call, on, hour);
    }
    match (verb.as_str(), rest.to_lowercase().as_str()) {
        ("leaderboard" | "top", "") => leaderboard::show(cx, call),
        ("help", "") => Ok(Outcome::answer(SPEC.explain())),
        ("rating" | "stats", "") => standing::describe(cx, call),
        ("daily", "on" | "yes") => daily::switch(cx, call, true, None),
        ("daily", "off" | "no") => daily::switch(cx, call, false, None),
        ("daily" | "today", _) => {
            let attempt = Attempt::choose(cx, call, daily::nearest(cx, call)?)?;
            act(cx, call, Some(attempt), rest)
        }
        _ => match chosen(cx, call, typed)? {
            Some((puzzle, typed)) => act(cx, call, Some(Attempt::choose(cx, call, puzzle)?), typed),
            None => act(cx, call, None, typed),
        },
    }
}

/// The puzzle that the call names, and the words that are left. An id alone needs no `id:`,
/// unless it could be a move.
fn chosen<'a>(cx: &Context, call: &'a Call, typed: &'a str) -> Result<Option<(Puzzle, &'a str)>> {
    let Some(given) = call.args.text(ID) else {
        let puzzle = Puzzle::named(cx, typed)?.filter(|_| !routing::could_be_move(typed));
        let is_verb = VERBS.iter().any(|&(verb, _)| verb == typed);
        return Ok(puzzle.filter(|_| !is_verb).map(|puzzle| (puzzle, "")));
    };
    // A text runs to the next option, so in `id:00sHx Qe6` it has the move too.
    let (name, rest) = given.split_once(char::is_whitespace).unwrap_or((given, ""));
    let puzzle = Puzzle::named(cx, name)?.ok_or_else(|| {
        Code::BadArgument.because(text!(
            "I have no puzzle `{}`; letter case counts in an id. `/puzzle` picks one for you.",
            Text::quoted(name)
        ))
    })?;
    let typed = if typed.is_empty() { rest.trim() } else { typed };
    Ok(Some((puzzle, typed)))
}

/// Does what `typed` asks to the `chosen` attempt, or else to the open one.
fn act(cx: &Context, call: &Call, chosen: Option<Attempt>, typed: &str) -> Result<Outcome> {
    let is_chosen = chosen.is_some();
    let open = match chosen {
        Some(attempt) => Some(attempt),
        None => Attempt::open(cx, call.player.id)?,
    };
    let step = call.args.number(STEP.key);
    let is_stale = step.is_some() && step != open.as_ref().map(Attempt::step);
    let asked = typed.trim_end_matches(['.', '!', '?']).to_lowercase();
    let action: fn(&Context, &Call, Attempt) -> Result<Outcome> = match asked.as_str() {
        "" | "show" | "board" => return solve::pose(cx, call, open),
        "next" | "skip" | "new" | "another" => {
            return match open {
                Some(attempt) if !is_stale => solve::skip(cx, call, attempt),
                open => solve::pose(cx, call, open),
            };
        }
        _ if is_stale => {
            return Err(Code::Stale.because(text!(
                "That button is out of date, so nothing was changed. `/puzzle` shows where you are."
            )));
        }
        "hint" => solve::hint,
        "solution" | "give up" | "giveup" | "give-up" | "resign" => solve::give_up,
        "tap" => solve::tap,
        _ => {
            return match open {
                Some(attempt) if is_chosen || call.pressed => {
                    solve::answer(cx, call, attempt, typed)
                }
                open => routing::answer(cx, call, open, typed),
            };
        }
    };
    match open {
        Some(attempt) if is_chosen || call.pressed => action(cx, call, attempt),
        Some(attempt) => {
            routing::ensure_not_for_daily(cx, call, &attempt, &asked)?;
            action(cx, call, attempt)
        }
        None => action(cx, call, daily::in_view(cx, call)?),
    }
}

/// A hint at the caller's open puzzle, unless they have none or must mean a game.
fn hint(cx: &Context, call: &Call) -> Result<Option<Outcome>> {
    match Attempt::open(cx, call.player.id)? {
        Some(attempt) if routing::has_focus(cx, call, &attempt)? => {
            act(cx, call, None, "hint").map(Some)
        }
        None if daily::untried_here(cx, call)?.is_some()
            && seats::running_of(cx, call.player.id)?.is_empty() =>
        {
            act(cx, call, None, "hint").map(Some)
        }
        _ => Ok(None),
    }
}

/// Moves are not suggested, since the sign for mate would give the answer away.
fn suggest(_: &Context, _: &Call, typed: &str) -> Result<Vec<Suggestion>> {
    let typed = typed.trim().to_lowercase();
    // One letter may be the start of a move, which a suggestion must not replace.
    let fits = |verb: &str| typed.len() != 1 && verb.starts_with(&typed);
    let fitting = VERBS.into_iter().filter(|(verb, _)| fits(verb));
    Ok(fitting
        .map(|(verb, meaning)| Suggestion {
            label: format!("{verb}: {meaning}"),
            value: verb.into(),
        })
        .collect())
}

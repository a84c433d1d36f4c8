//! `puzzle`: positions to solve move by move, with a rating of their own.

mod attempt;
mod choice;
mod collection;
mod daily;
mod file;
mod import;
mod leaderboard;
mod rating;
mod routing;
mod show;
mod solve;
#[cfg(test)]
mod tests;

pub use import::import;

use self::attempt::Attempt;
use self::collection::Puzzle;
use crate::protocol::paging::PAGE;
use crate::protocol::{Code, Extent, Opt, Outcome, Result, Text, text, words};
use crate::runtime::{Call, Command, Context, Feature, Intent, Section, Suggestion};

pub const FEATURE: Feature = Feature {
    section: Section::Learning,
    commands: &[COMMAND],
    jobs: &[(daily::JOB, daily::post)],
    suggesters: &[(ANSWER.spec.key, suggest)],
    overhear: Some(routing::overhear),
    intercept: Some(|cx, call, intent| match intent {
        Intent::Move(written) => routing::take_move(cx, call, written),
        Intent::Hint if routing::is_hint_for_puzzle(cx, call)? => hint(cx, call).map(Some),
        Intent::Leaderboard("puzzles") => leaderboard::show(cx, call).map(Some),
        _ => Ok(None),
    }),
    after_move: Some(routing::focus_game),
    club_view: Some(leaderboard::view),
    puzzle_view: Some(|cx, player| {
        let open = Attempt::open(cx, player)?;
        Ok(open.map(|attempt| (attempt.line(), show::answer_button(&attempt))))
    }),
    after_step_back: Some(daily::after_step_back),
    transfer: Some(rating::transfer),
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

const COMMAND: Command = Command::new(
    "puzzle",
    "Solve a puzzle that suits your puzzle rating",
    answer,
)
.details(
    "Answer move by move, in any notation: `/puzzle Nf3`. Only your first try is rated. With \
     a hint at the piece it counts as a draw; a wrong move, being shown a move, giving up or \
     skipping counts as a loss. The daily puzzle, and any that you choose, is unrated.",
)
.implied_by(is_request)
.fillers(FILLERS)
.main(ANSWER.spec)
.options(&[ID.spec, PAGE.spec, STEP.spec, FROM.spec])
.lead(TODAY.spec)
.ignored_punctuation(&['.', '!', '?'])
.subcommands(&[
    Command::new("puzzle show", "", show).aliases(&["", "board"]),
    Command::new("puzzle hint", "which piece to move, and then where", hint),
    Command::new("puzzle solution", "give up and see the moves", give_up)
        .aliases(&["give up", "giveup", "give-up", "resign"]),
    Command::new("puzzle next", "skip to another puzzle", next)
        .aliases(&["skip", "new", "another"]),
    Command::new("puzzle easier", "an easier one, unrated", choice::easier)
        .aliases(&["easy"])
        .fillers(&["puzzle"])
        .options(&[choice::THEME.spec]),
    Command::new("puzzle harder", "a harder one, unrated", choice::harder)
        .aliases(&["hard"])
        .fillers(&["puzzle"])
        .options(&[choice::THEME.spec]),
    Command::new("puzzle themes", "what kinds there are", |_, _| {
        Ok(Outcome::answer(choice::advice()))
    }),
    Command::new("puzzle tap", "", |cx, call| {
        act(cx, call, "tap", solve::tap)
    }),
    Command::new("puzzle rating", "your puzzle rating", rating::describe).aliases(&["stats"]),
    Command::new(
        "puzzle leaderboard",
        "the best solvers here",
        leaderboard::show,
    )
    .aliases(&["top"]),
    Command::new("puzzle daily on", "", |cx, call| {
        let on = call.args.yes_no(DAILY) != Some(false);
        daily::switch(cx, call, on, call.args.number(HOUR))
    })
    .aliases(&["daily yes"])
    .chosen_by_options()
    .options(&[DAILY.spec, HOUR.spec]),
    Command::new("puzzle daily off", "", |cx, call| {
        daily::switch(cx, call, false, None)
    })
    .aliases(&["daily no"]),
    Command::new("puzzle help", "", |_, _| COMMAND.help(1, false)),
])
.on_web();

const FILLERS: &[&str] = &["play", "a", "an", "puzzle"];

const ID: Opt<String> = Opt::text("id", "One particular puzzle").extent(Extent::Word);
/// Puts today's puzzle in place of the open one, as in `puzzle daily hint`.
const TODAY: Opt<String> = Opt::text("today", "")
    .hidden()
    .recognised_by(|word| ["daily", "today"].contains(&word));
const DAILY: Opt<bool> = Opt::yes_no(
    "daily",
    "For admins: whether I post a puzzle in this channel every day",
);
const HOUR: Opt<i64> = Opt::number(
    "hour",
    "For admins: the hour of the daily puzzle, from 0 to 23 in your time zone",
);

const ANSWER: Opt<String> = Opt::text(
    "answer",
    "Your move; a theme such as fork; or hint, solution, next, easier, harder, daily or rating",
)
.suggested();

/// The [`Attempt::step`] for which a button was made.
const STEP: Opt<i64> = Opt::number("step", "").hidden();
/// The square of the piece that was chosen from a menu.
const FROM: Opt<String> = Opt::text("from", "").hidden();

/// Whether a line that does not begin with `puzzle` asks for one, as `easier` and `play a puzzle` do.
fn is_request(line: &str) -> bool {
    let line = words::bare(line);
    let mut others = line.split_whitespace().filter(|it| !FILLERS.contains(it));
    let is_about_puzzles = line.ends_with(" puzzle") || ["easier", "harder"].contains(&&*line);
    is_about_puzzles
        && others.next().is_none_or(|it| choice::change(it).is_some())
        && others.next().is_none()
}

/// The attempt that a command is about.
struct Target {
    attempt: Option<Attempt>,
    /// The command names it, or was a button under it, so it cannot be for the daily puzzle.
    is_certain: bool,
    /// The command was a button under an earlier state of it.
    is_stale: bool,
}

fn target(cx: &Context, call: &Call) -> Result<Target> {
    collection::ensure_starters(cx)?;
    let named = match (call.args.text(TODAY), call.args.text(ID)) {
        (Some(_), _) => Some(daily::nearest(cx, call)?),
        (None, Some(id)) => Some(Puzzle::named(cx, id)?.ok_or_else(|| {
            Code::BadArgument.because(text!(
                "I have no puzzle `{}`; letter case counts in an id. `/puzzle` picks one for you.",
                Text::quoted(id)
            ))
        })?),
        (None, None) => None,
    };
    let is_certain = named.is_some() || call.pressed;
    let attempt = match named {
        Some(puzzle) => Some(Attempt::choose(cx, call, puzzle)?),
        None => Attempt::open(cx, call.player.id)?,
    };
    let step = call.args.number(STEP);
    Ok(Target {
        is_stale: step.is_some() && step != attempt.as_ref().map(Attempt::step),
        attempt,
        is_certain,
    })
}

/// The same, but a button that is out of date is refused.
fn fresh_target(cx: &Context, call: &Call) -> Result<Target> {
    let target = target(cx, call)?;
    if target.is_stale {
        return Err(Code::Stale.because(text!(
            "That button is out of date, so nothing was changed. `/puzzle` shows where you are."
        )));
    }
    Ok(target)
}

/// Words that are no subcommand: a puzzle's id, a theme, or else a move.
fn answer(cx: &Context, call: &Call) -> Result<Outcome> {
    let target = fresh_target(cx, call)?;
    let typed = call.args.text(ANSWER).unwrap_or_default();

    if !target.is_certain
        && !routing::could_be_move(typed)
        && let Some(puzzle) = Puzzle::named(cx, typed)?
    {
        return solve::present(cx, call, Some(Attempt::choose(cx, call, puzzle)?));
    }
    if !target.is_certain
        && let Some(theme) = choice::theme(typed)
    {
        return choice::of_theme(cx, call, theme);
    }
    if !target.is_certain
        && let Some((theme, change)) = choice::theme_and_change(typed)
    {
        return choice::shifted(cx, call, Some(theme), change);
    }
    if !target.is_certain
        && let Some(meant) = choice::near_theme(typed).filter(|_| !routing::could_be_move(typed))
    {
        let (typed, advice) = (Text::quoted(typed), choice::advice());
        let cause = text!(
            "I have no theme `{}`. Do you mean `/puzzle {}`?\n{}",
            typed,
            meant,
            advice
        );
        return Err(Code::BadArgument.because(cause));
    }
    match target.attempt {
        Some(attempt) if target.is_certain => solve::answer(cx, call, attempt, typed),
        open => routing::answer(cx, call, open, typed),
    }
}

fn show(cx: &Context, call: &Call) -> Result<Outcome> {
    solve::present(cx, call, target(cx, call)?.attempt)
}

fn hint(cx: &Context, call: &Call) -> Result<Outcome> {
    act(cx, call, "hint", solve::hint)
}

fn give_up(cx: &Context, call: &Call) -> Result<Outcome> {
    act(cx, call, "solution", solve::give_up)
}

fn next(cx: &Context, call: &Call) -> Result<Outcome> {
    let target = target(cx, call)?;
    match target.attempt {
        Some(attempt) if !target.is_stale => solve::skip(cx, call, attempt),
        open => solve::present(cx, call, open),
    }
}

/// Runs `action` on the attempt that is meant. If that is unclear, buttons repeat `verb`.
fn act(
    cx: &Context,
    call: &Call,
    verb: &str,
    action: fn(&Context, &Call, Attempt) -> Result<Outcome>,
) -> Result<Outcome> {
    let target = fresh_target(cx, call)?;
    let Some(attempt) = target.attempt else {
        return action(cx, call, daily::attempt_here(cx, call)?);
    };
    if !target.is_certain {
        routing::ensure_not_for_daily(cx, call, &attempt, verb)?;
    }
    action(cx, call, attempt)
}

/// Moves are not suggested, since the sign for mate would give the answer away.
fn suggest(_: &Context, _: &Call, typed: &str) -> Result<Vec<Suggestion>> {
    let typed = typed.trim().to_lowercase();
    // One letter may be the start of a move, which a suggestion must not replace.
    let fits = |verb: &str| typed.len() != 1 && verb.starts_with(&typed);
    let verbs = (COMMAND.subcommands.iter().map(|it| (it.verb(), it.summary)))
        .chain([("daily", "today's puzzle")])
        .filter(|(verb, summary)| !summary.is_empty() && fits(verb));
    let suggestion = |(verb, summary): (&str, &str)| Suggestion {
        label: format!("{verb}: {summary}"),
        value: verb.into(),
    };
    let themes = choice::themes().filter(|theme| !typed.is_empty() && fits(theme));
    let themes = themes.map(|theme| suggestion((&theme, "a puzzle with this theme")));
    Ok(verbs.map(suggestion).chain(themes).collect())
}

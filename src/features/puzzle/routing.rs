//! Which board a move is meant for: the open puzzle, the daily one, or a game. A mistake either way
//! cannot be taken back, so we ask whenever it is unclear.

use super::attempt::Attempt;
use super::{STEP, collection, daily, solve};
use crate::chess::Line;
use crate::chess::notation::{self, Letters, Unplayable};
use crate::club::preferences::Preferences;
use crate::db::Sql;
use crate::games::options::{AT, GAME};
use crate::games::{StoredGame, channel, pick, seats, shown};
use crate::identity::Place;
use crate::protocol::{Button, Code, Error, Message, Outcome, Result, Text, text};
use crate::runtime::{Call, Context, Turn};
use crate::time::HOUR;

const MOST_GAMES: usize = 5;
/// The most games that are replayed to see whether a move fits. It may fit any of the rest.
const MOST_TRIED: usize = 20;

/// What a player with an open puzzle was last busy with.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Focus {
    Puzzle,
    Game,
    /// A puzzle, but too long ago to say.
    Unknown,
}

/// Deals with a `move` that is, or may be, an answer to a puzzle. `None` leaves it to the games.
pub fn take_move(cx: &Context, call: &Call, written: &str) -> Result<Option<Outcome>> {
    let Some(attempt) = Attempt::open(cx, call.player.id)? else {
        let is_for_daily = !names_game(call) && only_fits_daily(cx, call, written)?;
        return (is_for_daily.then(|| answer(cx, call, None, written))).transpose();
    };
    if is_at_game(cx, call, &attempt)? || !is_for_puzzle(cx, call, &attempt, written)? {
        attempt.mark_focus_lost(cx)?;
        return Ok(None);
    }
    answer(cx, call, Some(attempt), written).map(Some)
}

/// Whether a plain `hint` is about a puzzle and not about a game.
pub fn is_hint_for_puzzle(cx: &Context, call: &Call) -> Result<bool> {
    let has_no_game = || seats::running_of(cx, call.player.id).map(|games| games.is_empty());
    let Some(attempt) = Attempt::open(cx, call.player.id)? else {
        return Ok(daily::untried_here(cx, call)?.is_some() && has_no_game()?);
    };
    Ok(!is_at_game(cx, call, &attempt)?
        && (focus(cx, call, &attempt)? == Focus::Puzzle || has_no_game()?))
}

/// Asks which is meant by `typed`, if a daily puzzle has been posted here since `open` was shown.
pub fn ensure_not_for_daily(cx: &Context, call: &Call, open: &Attempt, typed: &str) -> Result<()> {
    match daily::untried_here(cx, call)?.filter(|(_, posted)| *posted > open.shown) {
        Some((daily, _)) => Err(daily_or_own(&daily.name, open, typed)),
        None => Ok(()),
    }
}

fn daily_or_own(daily: &str, open: &Attempt, typed: &str) -> Error {
    let choice = |label, name| Button::new(label, format!("puzzle {typed} id:{name}"));
    let choices = vec![
        choice("The daily puzzle", daily),
        choice("My own puzzle", &open.puzzle.name),
    ];
    let boards = text!("the daily puzzle or the one that you had open");
    ask(typed, boards, choices, true)
}

fn names_game(call: &Call) -> bool {
    call.pressed || call.about.is_some() || call.args.text(GAME).is_some()
}

/// Whether the call names a game, or is in a game's thread to which the puzzle was not brought.
fn is_at_game(cx: &Context, call: &Call, attempt: &Attempt) -> Result<bool> {
    Ok(names_game(call) || pick::named(cx, call)?.is_some() && attempt.place != call.place.id)
}

fn only_fits_daily(cx: &Context, call: &Call, written: &str) -> Result<bool> {
    let Some((puzzle, _)) = daily::untried_here(cx, call)? else {
        return Ok(false);
    };
    let letters = Preferences::load(cx, call.player.id)?.letters;
    Ok(fits(written, &puzzle.up_to(1), letters) && pick::awaiting(cx, call)?.is_empty())
}

fn is_for_puzzle(cx: &Context, call: &Call, attempt: &Attempt, written: &str) -> Result<bool> {
    let letters = Preferences::load(cx, call.player.id)?.letters;
    let (focus, mut games) = (focus(cx, call, attempt)?, pick::awaiting(cx, call)?);
    if let Some(shown) = shown::here(cx, call)?.filter(|game| games.contains(game)) {
        games = vec![shown];
    }
    let fits_puzzle = fits(written, &attempt.line(), letters);
    let ask_which = |games: &[StoredGame]| Err(puzzle_or_game(cx, call, attempt, games, written)?);
    if games.is_empty() {
        // It may still be a move out of turn, or a vote.
        let other = seats::running_of(cx, call.player.id)?.into_iter().next();
        if focus == Focus::Puzzle || other.is_none() && channel::vote_advice(cx, call)?.is_none() {
            return Ok(true);
        }
        if !fits_puzzle {
            return Ok(false);
        }
        let other = other.map(|seat| StoredGame::load(cx, seat.game));
        return ask_which(other.transpose()?.as_slice());
    }
    let mut fitting = Vec::new();
    for &id in games.iter().take(MOST_TRIED) {
        let stored = StoredGame::unless_damaged(cx, id)?;
        fitting.extend(stored.filter(|stored| fits(written, &stored.game.line, letters)));
    }
    let may_fit_a_game = !fitting.is_empty() || games.len() > MOST_TRIED;
    match (focus, fits_puzzle, may_fit_a_game) {
        (Focus::Puzzle, _, false) => Ok(true),
        (Focus::Game, false, _) | (Focus::Unknown, false, false) => Ok(false),
        _ if fitting.is_empty() => ask_which(&[StoredGame::load(cx, games[0])?]),
        _ => ask_which(&fitting),
    }
}

fn focus(cx: &Context, call: &Call, attempt: &Attempt) -> Result<Focus> {
    // A direct chat is where a puzzle from a public room goes on.
    let has_left = call.place.community.is_some()
        && !Place::load(cx.db, attempt.place)?.shares_channel_with(&call.place);
    // Showing a puzzle forgets the game that was shown, so this one came after it.
    let has_turned_to_game = match shown::here(cx, call)? {
        Some(game) => pick::awaiting(cx, call)?.contains(&game),
        None => false,
    };
    Ok(if attempt.lost_focus || has_left || has_turned_to_game {
        Focus::Game
    } else if cx.now.since(attempt.shown) < HOUR {
        Focus::Puzzle
    } else {
        Focus::Unknown
    })
}

fn puzzle_or_game(
    cx: &Context,
    call: &Call,
    attempt: &Attempt,
    games: &[StoredGame],
    written: &str,
) -> Result<Error> {
    let games = &games[..games.len().min(MOST_GAMES)];
    let puzzle = Button::new("The puzzle", format!("puzzle {written}"));
    let mut choices = vec![puzzle.guard(STEP, attempt.step())];
    let mut boards = vec![text!("your puzzle")];
    for stored @ StoredGame { id, game, .. } in games {
        let button = Button::new(format!("Game {id}"), format!("move {written} game:{id}"));
        choices.push(button.guard(AT, game.revision));
        boards.push(text!("game {} ({})", *id, stored.title()));
    }
    if channel::vote_advice(cx, call)?.is_some() {
        choices.push(Button::new("The vote", format!("vote {written}")));
        boards.push(text!("the channel's vote"));
    }
    let is_secret = collection::is_daily(cx, &attempt.puzzle)?
        || games.iter().any(|stored| stored.is_secret_for(call));
    Ok(ask(written, Text::list(boards, "or"), choices, is_secret))
}

fn ask(written: &str, boards: Text, mut choices: Vec<Button>, is_secret: bool) -> Error {
    choices.retain(Button::fits);
    // Taken from the buttons, so that a platform with no buttons does not list them twice.
    let commands = choices.iter_mut().filter_map(|choice| choice.typed.take());
    let commands = Text::list(commands.map(|typed| text!("`/{}`", typed)), "or");
    let how = (!commands.is_empty()).then(|| text!(" Say {}.", commands));
    let question = text!(
        "Is `{}` for {}? Nothing has been played.{}",
        Text::quoted(written),
        boards,
        how
    );
    let message = Message::from(question).buttons(choices);
    Code::WhichGame.because(message.secret_if(is_secret))
}

/// Answers the `open` puzzle, or a daily one that has been posted here since that was shown.
pub fn answer(cx: &Context, call: &Call, open: Option<Attempt>, written: &str) -> Result<Outcome> {
    let Some(open) = open else {
        return solve::answer(cx, call, daily::attempt_here(cx, call)?, written);
    };
    let letters = Preferences::load(cx, call.player.id)?.letters;
    let newer = daily::untried_here(cx, call)?
        .filter(|(daily, posted)| *posted > open.shown && fits(written, &daily.up_to(1), letters));
    let attempt = match newer {
        None => open,
        Some((daily, _)) if fits(written, &open.line(), letters) => {
            return Err(daily_or_own(&daily.name, &open, written));
        }
        Some((daily, _)) => Attempt::choose(cx, call, daily)?,
    };
    solve::answer(cx, call, attempt, written)
}

/// Takes a plain move, said in reply to us where the puzzle was shown, as its answer.
pub fn overhear(cx: &Context, call: &Call, said: &str) -> Result<Outcome> {
    let letters = Preferences::load(cx, call.player.id)?.letters;
    if pick::named(cx, call)?.is_some() || !notation::is_plain_move(said, letters) {
        return Ok(Outcome::default());
    }
    match Attempt::open(cx, call.player.id)? {
        Some(attempt) if attempt.place == call.place.id => answer(cx, call, Some(attempt), said),
        _ => Ok(Outcome::default()),
    }
}

pub fn could_be_move(typed: &str) -> bool {
    (Letters::ALL.into_iter()).any(|letters| notation::looks_like_move(typed, letters))
}

/// Whether `written` is one or more of the legal moves after `line`.
fn fits(written: &str, line: &Line, letters: Letters) -> bool {
    !matches!(
        notation::read(written, line, letters),
        Err(Unplayable::Unreadable | Unplayable::Illegal(_))
    )
}

/// When a game begins, it takes its players' focus from any puzzle that they have open.
pub fn focus_game(cx: &Context, turn: &Turn) -> Result<Outcome> {
    if turn.game.revision == 0 {
        let sql = "UPDATE puzzle_attempts SET strayed = 1 WHERE state = 'open'
                   AND player IN (SELECT player FROM seats WHERE game = ?)";
        cx.db.run(sql, [turn.id])?;
    }
    Ok(Outcome::default())
}

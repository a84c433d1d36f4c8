//! The built-in opponent: who it is, and how a game against it starts.

use super::store::NewGame;
use super::terms::Terms;
use super::{Seat, fair_play, start};
use crate::chess::ByColor;
use crate::db::{Sql, value};
use crate::engine::Level;
use crate::game::Game;
use crate::identity::{Place, Player};
use crate::protocol::{Code, GameId, Opt, Outcome, Person, Result, text};
use crate::runtime::{Call, Context};

pub const MOVE_TASK: &str = "computer-move";

pub const LEVEL: Opt<String> = Opt::choice(
    "level",
    &["1", "2", "3", "4", "5", "6", "7", "8"],
    "Play the computer, from 1 for a beginner to 8 for a club player",
)
.aliased(named_level)
.recognised_by(|word| named_level(&word.to_lowercase()).is_some());

fn named_level(word: &str) -> Option<&'static str> {
    match word {
        "easy" | "beginner" => Some("1"),
        "medium" => Some("4"),
        "hard" => Some("8"),
        _ => None,
    }
}

const USUAL_LEVEL: &str = "3";

/// The level that was typed, or the usual one.
pub fn level(typed: Option<&str>) -> Result<Level> {
    let chosen = typed.unwrap_or(USUAL_LEVEL);
    (chosen.parse().ok().and_then(Level::new))
        .ok_or_else(|| Code::BadArgument.because(text!("`level` goes from 1 to 8.")))
}

/// Whom a command asks to play, unless that is the computer or nobody.
pub fn or_person<'a>(named: Option<&'a Person>, level: Option<&str>) -> Result<Option<&'a Person>> {
    match named.filter(|person| !person.is_computer()) {
        Some(person) if level.is_some() => Err(Code::BadArgument.because(text!(
            "`level` is for playing the computer. Leave it out to play {}, or leave them out.",
            Player::tidy(&person.name)
        ))),
        person => Ok(person),
    }
}

/// Starts the caller's game at once, in a new thread of `place` where that is possible.
pub fn start(
    cx: &Context,
    call: &Call,
    place: &Place,
    level: Level,
    terms: &Terms,
) -> Result<(GameId, Outcome)> {
    start::ensure_room(cx, &call.player, &call.player)?;
    ensure_few_games(cx, &call.player)?;
    ensure_free(cx, MOVE_TASK)?;
    fair_play::ensure_no_help_at(cx, call, &terms.line)?;

    let computer = Player::computer(cx.db, level.number())?;
    let players = ByColor::from_fn(|side| match side == terms.color {
        true => &call.player,
        false => &computer,
    });
    let names = ByColor::from_fn(|side| players[side].name.as_str());
    let place = place.branch(cx.db, &NewGame::next_title(cx, names)?)?;
    let stored = NewGame {
        game: Game::new(terms.line.clone(), terms.control, false, cx.now),
        seats: ByColor::from_fn(|side| Seat {
            player: players[side].clone(),
            account: (side == terms.color).then_some(call.account),
            place: place.clone(),
        }),
        rated_in: None,
        odds: terms.odds,
        import: None,
    }
    .insert(cx)?;
    let words = text!(
        "level {} of 8, unrated, {}. `/hint game:{}` and `/takeback game:{}` are there if you \
         want them",
        level.number().to_string(),
        terms.in_brief(),
        stored.id,
        stored.id
    );
    let started = stored
        .receipt(call, terms.color, text!("The computer accepts."))
        .then(start::warn_of_missing_permissions(call))
        .then(stored.open(cx, words)?);
    Ok((stored.id, started))
}

/// Each game puts at most one search in the queue, so this bounds one person's share of it.
fn ensure_few_games(cx: &Context, player: &Player) -> Result<()> {
    let sql = "SELECT count(*) FROM seats AS mine JOIN seats AS theirs USING (game)
               WHERE mine.player = ? AND mine.running = 1
                 AND theirs.player IN (SELECT id FROM players WHERE level IS NOT NULL)";
    let running: u32 = cx.db.one(sql, [player.id], value)?;
    if running < cx.limits.computer_games {
        return Ok(());
    }
    Err(Code::Limit.because(text!(
        "You have {} games running against the computer, which is the most allowed. Finish or \
         `/resign` one first; `/games` lists them.",
        running
    )))
}

/// Refuses to add to a full queue.
pub fn ensure_free(cx: &Context, task: &str) -> Result<()> {
    if cx.tasks_waiting(task)? < cx.limits.engine_queue {
        return Ok(());
    }
    Err(Code::Limit.because(text!(
        "The computer has more to think about than it can keep up with. Try again in a minute."
    )))
}

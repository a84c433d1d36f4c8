//! The end date of a round: warning of it, and settling the games that outlast it.

use super::event::Event;
use super::period::{JOB, RoundPeriod, WARNING, WARNING_JOB};
use super::{notices, rounds};
use crate::db::{Sql, value};
use crate::game::{Ending, Reason};
use crate::games::{StoredGame, clock, ending};
use crate::protocol::{GameId, Outcome, Result};
use crate::runtime::Context;
use crate::time::{MINUTE, Moment};

/// Ends one game whose round has reached its end date.
pub const SETTLE_JOB: &str = "settle_unfinished";

pub fn warn(cx: &Context, id: i64) -> Result<Outcome> {
    let event = Event::load(cx, id)?;
    Ok(match event.due(cx)?.filter(|&due| due > cx.now) {
        // An outage has moved the end date since this job was set.
        Some(due) if due - WARNING > cx.now => {
            Outcome::default().job(WARNING_JOB, id, Some(due - WARNING))
        }
        Some(due) => Outcome::default().post(event.place.id, notices::end_warning(cx, &event, due)),
        None => Outcome::default(),
    })
}

pub fn enforce(cx: &Context, id: i64) -> Result<Outcome> {
    let event = Event::load(cx, id)?;
    let outcome = Outcome::default();
    let Some(due) = event.due(cx)? else {
        return Ok(outcome);
    };
    if due > cx.now || cx.outage(event.place.platform)?.is_some() {
        let again = if due > cx.now { due } else { cx.now + MINUTE };
        return Ok(outcome.job(JOB, id, Some(again)));
    }
    let settled = cx.for_each(SETTLE_JOB, event.running().map(|(game, _)| game.0))?;
    let next = rounds::advance(cx, Event::load(cx, id)?)?;
    Ok(settled.then(next).about_no_game())
}

pub fn settle(cx: &Context, game: i64) -> Result<Outcome> {
    let stored = StoredGame::load(cx, GameId(game))?;
    let event = Event::of_game(cx, stored.id)?;
    // The round may have been extended since this job was set.
    match event.period.zip(event.due(cx)?) {
        Some((period, due)) if due <= cx.now && stored.game.ending.is_none() => {
            end_unfinished(cx, stored, period)
        }
        _ => Ok(Outcome::default()),
    }
}

/// An unfinished game is drawn. A first move is missed only by somebody who had half the round
/// for it, so that nobody wins by opening in the last minute.
fn end_unfinished(cx: &Context, stored: StoredGame, period: RoundPeriod) -> Result<Outcome> {
    if let Some(ending) = clock::fallen_flag(cx, &stored) {
        return ending::finish(cx, stored, ending, None);
    }
    let sql = "SELECT first_move FROM pairings WHERE game = ?";
    let first_move: Option<Moment> = cx.db.one(sql, [stored.id], value)?;
    let waited = cx.now.since(first_move.unwrap_or(stored.started));
    let (ending, cause) = if !stored.game.begun && 2 * waited >= cx.now.since(period.began) {
        (stored.game.no_show(), "The round has ended.")
    } else {
        let cause = "The round has ended, and an unfinished game is an unrated draw.";
        (Ending::without_winner(Reason::Adjudicated), cause)
    };
    ending::cut_short(cx, stored, ending, &cause.into())
}

//! One direct message a day that lists the games waiting for a player.

use std::time::Duration;

use super::{list, timing};
use crate::club::preferences::{Preferences, Reminders};
use crate::club::vacations;
use crate::db::{Sql, tuple};
use crate::games::seats;
use crate::identity::{Place, Player};
use crate::protocol::{Outcome, PlayerId, Result, text};
use crate::runtime::Context;
use crate::time::{HOUR, Moment};

pub const JOB: &str = "digest";

/// A digest that an outage has held up for longer is left to the next day.
const STALE_AFTER: Duration = HOUR.saturating_mul(6);

/// Schedules the next digest, unless one is already due. None is scheduled while no game waits.
pub fn schedule(cx: &Context, player: PlayerId, prefs: &Preferences) -> Result<Outcome> {
    if prefs.reminders != Reminders::Digest {
        return Ok(Outcome::default());
    }
    match state(cx, player)? {
        (Some(due), _) if due <= cx.now => Ok(Outcome::default()),
        (_, sent) => set_next(cx, player, prefs, sent),
    }
}

pub fn send(cx: &Context, player: i64) -> Result<Outcome> {
    let player = PlayerId(player);
    let (prefs, (due, sent)) = (Preferences::load(cx, player)?, state(cx, player)?);
    let mut waiting = seats::by_urgency(cx, player)?;
    waiting.retain(|game| game.seat.my_turn && !game.is_live());
    if waiting.is_empty() || prefs.reminders != Reminders::Digest {
        return set(cx, player, None, sent);
    }

    let reader = &Player::load(cx.db, player)?.preferring(waiting[0].seat.account);
    let stale = cx.now.since(due.unwrap_or(cx.now)) > STALE_AFTER;
    let is_away = timing::quiet_period(cx.now, prefs.quiet, &prefs.zone()).is_some()
        || vacations::current(cx, player)?.is_some();
    let chat = Place::direct_chat(cx.db, reader)?.filter(|chat| chat.parked.is_none());
    let Some(chat) = chat.filter(|_| !stale && !is_away) else {
        return set_next(cx, player, &prefs, sent);
    };
    // Retried while the platform is down, until it is stale.
    if cx.outage(chat.platform)?.is_some() {
        return Ok(Outcome::default().job(JOB, player.0, Some(cx.now + HOUR / 4)));
    }

    let count = match waiting.len() {
        1 => text!("a game waits"),
        count => text!("{} games wait", count),
    };
    let heading = text!("*Daily digest*: {}, {} for you.", reader.ping(), count);
    let message = list(cx, heading, &waiting, &prefs);
    Ok(set_next(cx, player, &prefs, Some(cx.now))?.post(chat.id, message))
}

/// Puts each digest back at its hour.
pub fn after_step_back(cx: &Context) -> Result<Outcome> {
    let sql = "UPDATE digests SET sent = min(sent, ?) RETURNING player, due, sent";
    let mut outcome = Outcome::default();
    for (player, due, sent) in cx.db.all(sql, [cx.now], tuple::<(_, Option<Moment>, _)>)? {
        if due.is_some() {
            outcome = outcome.then(set_next(cx, player, &Preferences::load(cx, player)?, sent)?);
        }
    }
    Ok(outcome)
}

fn set_next(
    cx: &Context,
    player: PlayerId,
    prefs: &Preferences,
    sent: Option<Moment>,
) -> Result<Outcome> {
    let due = timing::next_digest(cx.now, sent, prefs.quiet, &prefs.zone());
    set(cx, player, Some(due), sent)
}

/// When the next digest is due, and when the last was sent.
fn state(cx: &Context, player: PlayerId) -> Result<(Option<Moment>, Option<Moment>)> {
    let sql = "SELECT due, sent FROM digests WHERE player = ?";
    Ok(cx.db.maybe(sql, [player], tuple)?.unwrap_or_default())
}

fn set(
    cx: &Context,
    player: PlayerId,
    due: Option<Moment>,
    sent: Option<Moment>,
) -> Result<Outcome> {
    let sql = "REPLACE INTO digests (player, due, sent) VALUES (?, ?, ?)";
    cx.db.run(sql, (player, due, sent))?;
    Ok(Outcome::default().job(JOB, player.0, due))
}

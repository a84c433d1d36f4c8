//! The one reminder of a turn. Those that fall due together share a message.

use std::time::Duration;

use super::{list, timing};
use crate::club::preferences::{Preferences, Reminders};
use crate::db::{Sql, value};
use crate::games::{StoredGame, announce, buttons, shown};
use crate::identity::Place;
use crate::protocol::{GameId, Message, Outcome, Result, Topic, text};
use crate::runtime::{Context, Ended, Turn};
use crate::time::{HOUR, MINUTE, Moment, in_words, millis};

pub const JOB: &str = "reminder";

/// The least wait after a game has changed, and between checks of one whose platform is down.
const LEAST_DELAY: Duration = MINUTE.saturating_mul(5);
/// The most by which a reminder is brought forward to join another.
const MERGE_WINDOW: Duration = HOUR;
/// The most that join one reminder, since each of their games is replayed.
const MOST_JOINED: usize = 24;

pub fn forget(cx: &Context, Ended { id, .. }: Ended) -> Result<Outcome> {
    cx.db.run("DELETE FROM reminders WHERE game = ?", [id])?;
    Ok(Outcome::default()
        .job(JOB, id.0, None)
        .remove_buttons(Topic::Reminder(id)))
}

pub fn schedule(cx: &Context, turn: &Turn, prefs: &Preferences) -> Result<Outcome> {
    let scheduled = set(cx, turn.id, due(cx, turn, prefs, cx.now + LEAST_DELAY)?)?;
    let sql = "SELECT EXISTS (SELECT 1 FROM reminders WHERE game = ? AND sent < ?)";
    Ok(
        match cx.db.one(sql, (turn.id, turn.game.revision), value)? {
            true => scheduled.remove_buttons(Topic::Reminder(turn.id)),
            false => scheduled,
        },
    )
}

fn set(cx: &Context, id: GameId, due: Option<Moment>) -> Result<Outcome> {
    let sql = "INSERT INTO reminders (game, due)
               VALUES (?1, ?2) ON CONFLICT DO UPDATE SET due = ?2";
    cx.db.run(sql, (id, due))?;
    Ok(Outcome::default().job(JOB, id.0, due))
}

/// When the player to move should be reminded, if that is still to be done.
fn due(cx: &Context, turn: &Turn, prefs: &Preferences, earliest: Moment) -> Result<Option<Moment>> {
    let (Some(clock), Some(deadline)) = (&turn.game.clock, turn.deadline) else {
        return Ok(None);
    };
    let sql = "SELECT EXISTS (SELECT 1 FROM reminders WHERE game = ? AND sent = ?)";
    let sent: bool = cx.db.one(sql, (turn.id, turn.game.revision), value)?;
    if sent || deadline <= cx.now || prefs.reminders == Reminders::None {
        return Ok(None);
    }
    let back = match turn.unreachable {
        true => cx.now + LEAST_DELAY,
        false => turn.away_until.unwrap_or(earliest),
    };
    let (mark, earliest) = (deadline - clock.allotted() / 5, earliest.max(back));
    let at = timing::around_quiet(mark, earliest, prefs.quiet, &prefs.zone());
    Ok(Some(at))
}

/// It may run early, since outages move a deadline without touching its jobs.
pub fn remind(cx: &Context, id: i64) -> Result<Outcome> {
    let stored = StoredGame::load(cx, GameId(id))?;
    let seat = stored.seats[stored.game.turn()].clone();
    let prefs = Preferences::load(cx, seat.player.id)?;
    let at = due(cx, &stored.turn(), &prefs, cx.now)?;
    if at.is_none_or(|at| at > cx.now) {
        return set(cx, stored.id, at);
    }

    let direct = match prefs.reminders {
        Reminders::Direct | Reminders::Digest => Place::direct_chat(cx.db, &seat.player)?,
        Reminders::Channel | Reminders::None => None,
    };
    let refused = direct.as_ref().is_some_and(|chat| chat.parked.is_some());
    let direct = direct.filter(|_| !refused);
    let place = direct.as_ref().unwrap_or(&seat.place);
    // A parked place would hold the reminder until it was stale.
    if place.parked.is_some() || direct.is_some() && prefs.reminders == Reminders::Digest {
        return set(cx, stored.id, None);
    }

    let mut games = due_together(cx, &stored, &prefs, |other| {
        direct.is_some() || other.shares_channel_with(place) && other.is_visible_from(place)
    })?;
    games.push(stored);
    games.sort_by_key(|stored| (stored.deadline(), stored.id.0));
    let mut outcome = Outcome::default();
    for stored in &games {
        let sql = "REPLACE INTO reminders (game, sent) VALUES (?, ?)";
        cx.db.run(sql, (stored.id, stored.game.revision))?;
        shown::forget_others(cx, seat.player.id, stored.id)?;
        outcome = outcome.job(JOB, stored.id.0, None);
    }
    let mut message = compose(cx, &games, &prefs, direct.is_some());
    message.text.push(refused.then(|| {
        text!("\nI can't send you direct messages. Allow them, then choose again in `/settings`.")
    }));
    Ok(outcome.post(place.id, message))
}

/// The same player's other games whose reminders are nearly due, in the places that `may_join`.
fn due_together(
    cx: &Context,
    first: &StoredGame,
    prefs: &Preferences,
    may_join: impl Fn(&Place) -> bool,
) -> Result<Vec<StoredGame>> {
    let sql = "SELECT game FROM seats JOIN reminders USING (game) JOIN games ON id = game
               WHERE player = ? AND running = 1 AND color = turn AND game != ? AND due <= ?
               ORDER BY due LIMIT ?";
    let player = first.player(first.game.turn()).id;
    let mut games = Vec::new();
    // A vacation or an outage leaves `due` early, never late, so none is missed here.
    for id in (cx.db).all(
        sql,
        (player, first.id, cx.now + MERGE_WINDOW, MOST_JOINED),
        value,
    )? {
        let Some(stored) = StoredGame::unless_damaged(cx, id)? else {
            continue;
        };
        let allotted = stored.game.clock.as_ref().map(|clock| clock.allotted());
        let soon = cx.now + MERGE_WINDOW.min(allotted.unwrap_or_default() / 20);
        if !stored.unreachable
            && may_join(&stored.seats[stored.game.turn()].place)
            && due(cx, &stored.turn(), prefs, cx.now)?.is_some_and(|at| at <= soon)
        {
            games.push(stored);
        }
    }
    Ok(games)
}

fn compose(cx: &Context, games: &[StoredGame], prefs: &Preferences, direct: bool) -> Message {
    let stored = &games[0];
    let (turn, deadline) = (stored.game.turn(), stored.deadline().unwrap_or(cx.now));
    let ping = stored.player(turn).ping();
    if games.len() > 1 {
        let heading = text!(
            "*Reminder*: {}, time is running short in {} games.",
            ping,
            games.len()
        );
        return list(cx, heading, games, games.len(), prefs);
    }
    // Rounded, since a job runs a moment after its time.
    let minutes = (deadline.since(cx.now) + MINUTE / 2).as_secs() / 60;
    let text = text!(
        "*Reminder*: {}, you have {} left to move against {}.\nGame {} · move due {}{}",
        ping,
        in_words(Duration::from_mins(minutes.max(1))),
        stored.player(!turn),
        stored.id,
        prefs.time(deadline),
        direct.then(|| text!(" · {}", stored.seats[turn].place.link())),
    );
    Message::from(text)
        .buttons([announce::move_button(stored), buttons::type_a_move(stored)])
        .on(Topic::Reminder(stored.id))
        .about(stored.id)
}

/// Keeps each `due` in step with its job.
pub fn after_step_back(cx: &Context, from: Moment) -> Result<()> {
    cx.db.run(
        "UPDATE reminders SET due = due - ?",
        [millis(from.since(cx.now))],
    )?;
    Ok(())
}

//! The one reminder of a turn. Those that fall due together share a message.

use std::time::Duration;

use super::{list, timing};
use crate::club::preferences::{Preferences, Reminders};
use crate::db::{Sql, value};
use crate::game::Clock;
use crate::games::seats::{self, SeatWithClock};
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

pub fn forget(cx: &Context, Ended { id, .. }: Ended) -> Result<Outcome> {
    cx.db.run("DELETE FROM reminders WHERE game = ?", [id])?;
    Ok(Outcome::default()
        .job(JOB, id.0, None)
        .remove_buttons(Topic::Reminder(id)))
}

pub fn schedule(cx: &Context, turn: &Turn, prefs: &Preferences) -> Result<Outcome> {
    let at = due(cx, turn.into(), prefs, cx.now + LEAST_DELAY)?;
    let scheduled = set(cx, turn.id, at)?;
    let sql = "SELECT EXISTS (SELECT 1 FROM reminders WHERE game = ? AND sent < ?)";
    let has_old_reminder = cx.db.one(sql, (turn.id, turn.game.revision), value)?;
    Ok(match has_old_reminder {
        true => scheduled.remove_buttons(Topic::Reminder(turn.id)),
        false => scheduled,
    })
}

fn set(cx: &Context, id: GameId, due: Option<Moment>) -> Result<Outcome> {
    let sql = "INSERT INTO reminders (game, due)
               VALUES (?1, ?2) ON CONFLICT DO UPDATE SET due = ?2";
    cx.db.run(sql, (id, due))?;
    Ok(Outcome::default().job(JOB, id.0, due))
}

/// What decides when the reminder of a turn is due.
struct Timing<'a> {
    id: GameId,
    revision: i64,
    clock: Option<&'a Clock>,
    deadline: Option<Moment>,
    away_until: Option<Moment>,
    unreachable: bool,
}

impl<'a> From<&'a Turn<'a>> for Timing<'a> {
    fn from(turn: &'a Turn) -> Self {
        Self {
            id: turn.id,
            revision: turn.game.revision,
            clock: turn.game.clock.as_ref(),
            deadline: turn.deadline,
            away_until: turn.away_until,
            unreachable: turn.unreachable,
        }
    }
}

impl<'a> From<&'a SeatWithClock> for Timing<'a> {
    fn from(game: &'a SeatWithClock) -> Self {
        Self {
            id: game.seat.game,
            revision: game.seat.revision,
            clock: game.clock.as_ref(),
            deadline: game.deadline(),
            away_until: game.absence.until,
            unreachable: game.absence.unreachable,
        }
    }
}

/// When the player to move should be reminded, if that is still to be done.
fn due(
    cx: &Context,
    turn: Timing,
    prefs: &Preferences,
    earliest: Moment,
) -> Result<Option<Moment>> {
    let (Some(clock), Some(deadline)) = (turn.clock, turn.deadline) else {
        return Ok(None);
    };
    let sql = "SELECT EXISTS (SELECT 1 FROM reminders WHERE game = ? AND sent = ?)";
    let sent: bool = cx.db.one(sql, (turn.id, turn.revision), value)?;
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
    let at = due(cx, (&stored.turn()).into(), &prefs, cx.now)?;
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

    let games = due_together(cx, &stored, &prefs, |other| {
        direct.is_some() || other.shares_channel_with(place) && other.is_visible_from(place)
    })?;
    let mut outcome = Outcome::default();
    for due in &games {
        let (game, revision) = (due.seat.game, due.seat.revision);
        let sql = "REPLACE INTO reminders (game, sent) VALUES (?, ?)";
        cx.db.run(sql, (game, revision))?;
        shown::forget_others(cx, seat.player.id, game)?;
        outcome = outcome.job(JOB, game.0, None);
    }
    let mut message = match games.len() {
        ..=1 => compose(cx, &stored, &prefs, direct.is_some()),
        count => {
            let heading = text!(
                "*Reminder*: {}, time is running short in {} games.",
                seat.player.ping(),
                count
            );
            list(cx, heading, &games, &prefs)
        }
    };
    message.text.push(refused.then(|| {
        text!("\nI can't send you direct messages. Allow them, then choose again in `/settings`.")
    }));
    Ok(outcome.post(place.id, message))
}

/// `first`, and the same player's other games whose reminders are nearly due, in the places that
/// `may_join`. The most urgent comes first.
fn due_together(
    cx: &Context,
    first: &StoredGame,
    prefs: &Preferences,
    may_join: impl Fn(&Place) -> bool,
) -> Result<Vec<SeatWithClock>> {
    // A vacation or an outage leaves the stored `due` early, never late, so this misses none.
    let sql = "SELECT EXISTS (SELECT * FROM reminders WHERE game = ? AND due <= ?)";
    let mut games = Vec::new();
    for seat in seats::running_of(cx, first.player(first.game.turn()).id)? {
        if seat.game == first.id {
            games.push(SeatWithClock::of(cx, seat)?);
        } else if seat.my_turn
            && may_join(&seat.place)
            && cx.db.one(sql, (seat.game, cx.now + MERGE_WINDOW), value)?
        {
            let game = SeatWithClock::of(cx, seat)?;
            let allotted = game.clock.as_ref().map(Clock::allotted);
            let soon = cx.now + MERGE_WINDOW.min(allotted.unwrap_or_default() / 20);
            let is_due = due(cx, (&game).into(), prefs, cx.now)?.is_some_and(|at| at <= soon);
            games.extend((is_due && !game.absence.unreachable).then_some(game));
        }
    }
    games.sort_by_key(|game| (game.deadline(), game.seat.game));
    Ok(games)
}

fn compose(cx: &Context, stored: &StoredGame, prefs: &Preferences, direct: bool) -> Message {
    let (turn, deadline) = (stored.game.turn(), stored.deadline().unwrap_or(cx.now));
    let ping = stored.player(turn).ping();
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

//! After an outage: telling the players, and pausing live games.

use std::time::Duration;

use crate::chess::Color;
use crate::club::vacations;
use crate::db::{Sql, tuple, value};
use crate::game::Clock;
use crate::games::announce::View;
use crate::games::clock::pause_warning;
use crate::games::options::{AT, GAME};
use crate::games::pick::{self, Want};
use crate::games::{StoredGame, clock, vacation};
use crate::protocol::{
    Button, Code, GameId, Message, Outcome, PlaceId, Result, Style, Text, Topic, text,
};
use crate::runtime::{Call, Command, Context, Outage};
use crate::time::{DAY, HOUR, MINUTE, Moment, SECOND, in_words, millis};

pub const RESUME: Command = Command::new(
    "resume",
    "Say that you are back, in a live game that an outage paused",
    |cx, call| {
        pick::act(cx, call, Want::Any, "resume", |stored, side| {
            resume(cx, call, stored, side)
        })
    },
)
.details(
    "The clock starts again once both have said so. Either may `/abort` instead, and \
     after a day I do.",
)
.options(&[GAME.spec, AT.spec])
.on_web();

/// A longer outage pauses live games.
const PAUSE_AFTER: Duration = MINUTE.saturating_mul(10);
/// A shorter outage is credited to live games with no post.
const POST_IN_LIVE_GAME_AFTER: Duration = SECOND.saturating_mul(10);
/// A longer outage is posted in each channel that has a correspondence game. Players hear of a
/// shorter one, down to a minute, with their next command.
const POST_AFTER: Duration = HOUR;
/// A longer outage is most likely a wrong date on the host, so it uses up nobody's vacation.
const KEEP_VACATIONS_AFTER: Duration = DAY.saturating_mul(30);

/// The subject of each is a live game.
pub const PAUSE_JOB: &str = "pause_after_outage";
pub const NOTICE_JOB: &str = "tell_of_outage";

/// Pauses live games after a long outage, and tells those whose clocks were running.
pub fn after_outage(cx: &Context, outage: Outage) -> Result<Outcome> {
    let length = outage.until.since(outage.from);
    let sql = "SELECT DISTINCT game
               FROM games CROSS JOIN seats ON game = games.id JOIN places ON places.id = place
               WHERE live AND reason IS NULL AND platform = ?";
    let job = if length > PAUSE_AFTER {
        PAUSE_JOB
    } else {
        NOTICE_JOB
    };
    let mut outcome = cx.for_each(job, cx.db.all(sql, [outage.platform], value)?)?;
    if length > KEEP_VACATIONS_AFTER {
        outcome = outcome.then(reset_vacation_timers(
            cx,
            vacations::resume_after(cx, outage)?,
        ));
    }
    if length >= POST_AFTER {
        // One post for each channel, however many games it has, and not in any one's thread.
        let sql = "SELECT coalesce(
                       (SELECT min(id) FROM places AS own
                        WHERE own.platform = ?1 AND own.channel = places.channel
                          AND own.thread IS NULL AND own.kind = 'channel'),
                       min(places.id))
                   FROM places CROSS JOIN seats ON place = places.id AND running = 1
                   JOIN games ON games.id = game
                   WHERE platform = ?1 AND clock IS NOT NULL AND NOT live GROUP BY channel";
        for place in cx.db.all(sql, [outage.platform], value::<PlaceId>)? {
            outcome = outcome.post(place, outage_notice(length));
        }
    }
    Ok(outcome)
}

fn outage_notice(length: Duration) -> Text {
    text!(
        "I was out of reach for {}. That time has been credited back to the clocks that \
         were running.",
        in_words(length)
    )
}

/// The length of the latest outage that was longer than `least`, on a platform where `game` is.
fn latest_outage(cx: &Context, game: i64, least: Duration) -> Result<Duration> {
    let sql = "SELECT ended - began FROM outages WHERE ended - began > ?2 AND platform IN (
                   SELECT platform FROM seats JOIN places ON id = place WHERE game = ?1)
               ORDER BY ended DESC LIMIT 1";
    let length = cx.db.maybe(sql, (game, millis(least)), value)?;
    Ok(Duration::from_millis(length.unwrap_or(0)))
}

pub fn pause(cx: &Context, game: i64) -> Result<Outcome> {
    let mut stored = StoredGame::load(cx, GameId(game))?;
    let (Some(clock), None) = (&mut stored.game.clock, stored.game.ending) else {
        return Ok(Outcome::default());
    };
    clock.pause(cx.now);
    if let Some((computer, _)) = stored.computer {
        clock.resume(computer, cx.now);
    }
    let length = latest_outage(cx, game, PAUSE_AFTER)?;
    let posts = stored.announce(cx, |view| pause_notice(view, length))?;
    Ok(stored.save(cx)?.then(posts))
}

/// Moves the timer of a live game after a short outage, and says why if it was long enough to notice.
pub fn after_short_outage(cx: &Context, game: i64) -> Result<Outcome> {
    let stored = StoredGame::load(cx, GameId(game))?;
    if stored.game.ending.is_some() {
        return Ok(Outcome::default());
    }
    let (saved, length) = (stored.save(cx)?, latest_outage(cx, game, Duration::ZERO)?);
    if length < POST_IN_LIVE_GAME_AFTER || stored.game.is_paused() {
        return Ok(saved);
    }
    let notice = |view: &View| text!("{}\n{}", outage_notice(length), view.footer()).into();
    Ok(saved.then(stored.announce(cx, notice)?))
}

/// Every clock keeps the time that it had, and every vacation its length.
pub fn after_step_back(cx: &Context, from: Moment) -> Result<Outcome> {
    clock::after_step_back(cx, from)?;
    cx.db.run(
        "UPDATE outages_told SET ended = ?1 WHERE ended > ?1",
        [cx.now],
    )?;
    Ok(reset_vacation_timers(
        cx,
        vacations::after_step_back(cx, from)?,
    ))
}

/// Runs each player's end-of-vacation job now, which sets itself for the new end.
fn reset_vacation_timers(cx: &Context, players: Vec<i64>) -> Outcome {
    let run_now = |all: Outcome, player| all.job(vacation::END_JOB, player, Some(cx.now));
    players.into_iter().fold(Outcome::default(), run_now)
}

fn pause_notice(view: &View, outage: Duration) -> Message {
    let (id, game) = (view.stored.id, &view.stored.game);
    let [white, black] = Color::ALL.map(|side| view.ping(side));
    let awaited = match view.stored.computer {
        Some((computer, _)) => text!("{} is", computer.pick(black, white)),
        None => text!("{} and {} are both", white, black),
    };
    let paused = text!("Game {} is paused until {} back.", id, awaited);
    let sentences = [
        outage_notice(outage),
        paused,
        pause_warning(view.stored).into(),
    ];
    let button = |label, command| {
        Button::new(label, format!("{command} game:{id}")).guard(AT, game.revision)
    };
    Message::from(Text::join(sentences, " "))
        .buttons([button("Resume", "resume").style(Style::Primary)])
        .buttons(game.abort().is_ok().then(|| button("Abort", "abort")))
        .on(Topic::Turn(id))
}

/// Tells a player with a correspondence game of outages too short to have been posted.
pub fn news(cx: &Context, call: &Call) -> Result<Option<Text>> {
    let sql = "SELECT max(ended), sum(ended - began) FROM outages
               WHERE platform = ?1 AND ended - began >= ?3 AND ended - began < ?4
                 AND ended > coalesce((SELECT ended FROM outages_told WHERE player = ?2), 0)
                 AND EXISTS (SELECT 1 FROM seats JOIN games ON id = game
                             WHERE player = ?2 AND running = 1 AND clock IS NOT NULL AND NOT live
                               AND started < outages.ended)";
    let (platform, player) = (call.place.platform, call.player.id);
    let params = (platform, player, millis(MINUTE), millis(POST_AFTER));
    let untold: (Option<Moment>, Option<u64>) = cx.db.one(sql, params, tuple)?;
    let (Some(last), Some(total)) = untold else {
        return Ok(None);
    };
    let sql = "REPLACE INTO outages_told VALUES (?, ?)";
    cx.db.run(sql, (player, last))?;
    Ok(Some(outage_notice(Duration::from_millis(total))))
}

fn resume(cx: &Context, call: &Call, mut stored: StoredGame, side: Color) -> Result<Outcome> {
    let awaits_side = |clock: &&mut Clock| clock.pause.is_some_and(|pause| !pause.back[side]);
    let Some(clock) = stored.game.clock.as_mut().filter(awaits_side) else {
        let cause = match stored.game.is_paused() {
            true => text!(
                "I know that you are back. Game {} waits for {}.",
                stored.id,
                stored.player(!side)
            ),
            false => text!("Game {} is not paused.", stored.id),
        };
        return Err(Code::NotAllowed.because(cause));
    };
    clock.resume(side, cx.now);
    let posts = match stored.game.is_paused() {
        true => stored.announce(cx, |view| {
            text!(
                "{} is back. Game {} waits for {} to `/resume game:{}`.",
                view.name(side),
                stored.id,
                view.ping(!side),
                stored.id
            )
            .into()
        })?,
        false => stored.announce_turn(cx, |_| text!("Both are back, and the clock is running."))?,
    };
    let receipt = stored.receipt(call, side, text!("Welcome back."));
    Ok(receipt.then(stored.save_and_notify(cx, posts)?))
}

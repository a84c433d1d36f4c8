//! Downtime is ours: recording outages, telling the players, and pausing live games.

use std::time::Duration;

use crate::chess::Color;
use crate::db::{Sql, tuple, value};
use crate::features::play::{self, AT, GAME, Table, Want};
use crate::protocol::{
    Button, Code, GameId, Message, Outcome, PlaceId, Platform, Result, Spec, Style, Text, text,
};
use crate::runtime::{Call, Command, Context, Outage};
use crate::time::{HOUR, MINUTE, Moment, SECOND, in_words, millis};

pub const RESUME: Command = Command {
    spec: Spec::new(
        "resume",
        "Say that you are back, in a live game that an outage paused",
    )
    .details(
        "The clock starts again once both have said so. Either may `/abort` instead, and \
             after a day I do.",
    )
    .options(&[GAME, AT]),
    run: |cx, call| {
        play::act(cx, call, Want::Any, "resume", |table, side| {
            resume(cx, call, table, side)
        })
    },
};

/// A longer outage pauses live games.
const PAUSE_AFTER: Duration = MINUTE.saturating_mul(10);
/// A shorter outage is credited to live games without a word.
const WORTH_A_WORD: Duration = SECOND.saturating_mul(10);
/// A longer outage is posted in each channel that has a correspondence game. Players hear of a
/// shorter one, down to a minute, with their next command.
const WORTH_A_POST: Duration = HOUR;

/// The beginning and end of each of `platform`'s outages that ended after `since`.
pub fn outages_since(
    cx: &Context,
    platform: Platform,
    since: Moment,
) -> Result<Vec<(Moment, Moment)>> {
    Ok(cx.db.all(
        "SELECT began, ended FROM outages WHERE platform = ? AND ended > ?",
        (platform, since),
        tuple,
    )?)
}

/// Records an outage, which is all that it takes to credit it: each game catches up when it is
/// next read. Only live games are visited now.
pub fn credit(cx: &Context, outage: Outage) -> Result<Outcome> {
    let length = outage.until.since(outage.from);
    let mut outcome = Outcome::default();
    if length.is_zero() {
        return Ok(outcome);
    }
    cx.db.run(
        "INSERT OR IGNORE INTO outages VALUES (?, ?, ?)",
        (outage.platform, outage.until, outage.from),
    )?;

    let sql = "SELECT DISTINCT game
               FROM games CROSS JOIN seats ON game = games.id JOIN places ON places.id = place
               WHERE live AND reason IS NULL AND platform = ?";
    for id in cx.db.all(sql, [outage.platform], value)? {
        outcome = outcome.then(interrupt(cx, id, length)?);
    }
    if length >= WORTH_A_POST {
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
            outcome = outcome.post(place, apology(length));
        }
    }
    Ok(outcome)
}

fn apology(length: Duration) -> Text {
    text!(
        "I was out of reach for {}. That time has been credited back to the clocks that \
         were running.",
        in_words(length)
    )
}

fn interrupt(cx: &Context, id: GameId, length: Duration) -> Result<Outcome> {
    let mut table = Table::load(cx, id)?;
    let was_paused = table.game.is_paused();
    if let Some(clock) = table.game.clock.as_mut().filter(|_| length > PAUSE_AFTER) {
        clock.pause(cx.now);
        if let Some((computer, _)) = table.computer {
            clock.resume(computer, cx.now);
        }
    }
    let posts = if length > PAUSE_AFTER {
        table.announce(cx, |view| {
            let awaited = match table.computer {
                Some((computer, _)) => text!("{} is", view.ping(!computer)),
                None => text!(
                    "{} and {} are both",
                    view.ping(Color::White),
                    view.ping(Color::Black)
                ),
            };
            let text = text!(
                "{} Game {} is paused until {} back.",
                apology(length),
                id,
                awaited
            );
            let button = |label, command| {
                Button::new(label, format!("{command} game:{id}"))
                    .guard(AT.key, table.game.revision)
            };
            Message::from(Text::join([text, at_stake(&table).into()], " "))
                .buttons([button("Resume", "resume").style(Style::Primary)])
                .buttons(table.game.abort().is_ok().then(|| button("Abort", "abort")))
        })?
    } else if length >= WORTH_A_WORD && !was_paused {
        table.announce(cx, |view| {
            text!("{}\n{}", apology(length), view.footer()).into()
        })?
    } else {
        Outcome::default()
    };
    Ok(table.save(cx)?.then(posts))
}

/// What comes of a pause in a game that cannot be aborted.
fn at_stake(table: &Table) -> Option<Text> {
    table.game.strict.then(|| {
        text!(
            "After {} it is won by whoever alone is back, or else drawn.",
            in_words(Table::LONGEST_PAUSE)
        )
    })
}

/// Tells a player with a correspondence game of outages too short to have been posted.
pub fn news(cx: &Context, call: &Call) -> Result<Option<Text>> {
    let sql = "SELECT max(ended), sum(ended - began) FROM outages
               WHERE platform = ?1 AND ended - began >= ?3 AND ended - began < ?4
                 AND ended > coalesce((SELECT ended FROM outages_told WHERE player = ?2), 0)
                 AND EXISTS (SELECT 1 FROM seats JOIN games ON id = game
                             WHERE player = ?2 AND running = 1 AND clock IS NOT NULL AND NOT live
                               AND started < outages.ended)";
    let params = (
        call.place.platform,
        call.player.id,
        millis(MINUTE),
        millis(WORTH_A_POST),
    );
    let (Some(last), Some(total)) =
        cx.db
            .one(sql, params, tuple::<(Option<Moment>, Option<u64>)>)?
    else {
        return Ok(None);
    };
    cx.db.run(
        "REPLACE INTO outages_told VALUES (?, ?)",
        (call.player.id, last),
    )?;
    Ok(Some(apology(Duration::from_millis(total))))
}

fn resume(cx: &Context, call: &Call, mut table: Table, side: Color) -> Result<Outcome> {
    let Some(clock) = table
        .game
        .clock
        .as_mut()
        .filter(|clock| clock.pause.is_some_and(|pause| !pause.back[side]))
    else {
        let cause = match table.game.is_paused() {
            true => text!(
                "I know that you are back. Game {} waits for {}.",
                table.id,
                table.player(!side)
            ),
            false => text!("Game {} is not paused.", table.id),
        };
        return Err(Code::NotAllowed.because(cause));
    };
    clock.resume(side, cx.now);
    let posts = match table.game.is_paused() {
        true => table.announce(cx, |view| {
            text!(
                "{} is back. Game {} waits for {} to `/resume`.",
                view.name(side),
                table.id,
                view.ping(!side)
            )
            .into()
        })?,
        false => table.announce_turn(cx, |_| text!("Both are back, and the clock is running."))?,
    };
    Ok(table
        .receipt(call, side, text!("Welcome back."))
        .then(table.go_on(cx, posts)?))
}

/// Refuses a move in a paused game, unless the mover is the last of the two to come back.
pub fn ensure_running(cx: &Context, table: &mut Table, side: Color) -> Result<()> {
    if let Some(clock) = &mut table.game.clock {
        clock.resume(side, cx.now);
    }
    if table.game.is_paused() {
        let cause = text!(
            "Game {} is paused until you and {} have both said `/resume`. {}",
            table.id,
            table.player(!side),
            at_stake(table).unwrap_or_else(|| text!("Either of you may `/abort` it."))
        );
        return Err(Code::NotAllowed.because(cause));
    }
    Ok(())
}

//! After an outage: telling the players, and pausing live games.

use std::time::Duration;

use crate::chess::Color;
use crate::db::{Sql, tuple, value};
use crate::games::StoredGame;
use crate::games::clock::at_stake;
use crate::games::options::{AT, GAME};
use crate::games::pick::{self, Want};
use crate::protocol::{Button, Code, GameId, Message, Outcome, PlaceId, Result, Style, Text, text};
use crate::runtime::{Call, Command, Context, Outage};
use crate::time::{HOUR, MINUTE, Moment, SECOND, in_words, millis};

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
.options(&[GAME.spec, AT.spec]);

/// A longer outage pauses live games.
const PAUSE_AFTER: Duration = MINUTE.saturating_mul(10);
/// A shorter outage is credited to live games without a word.
const WORTH_A_WORD: Duration = SECOND.saturating_mul(10);
/// A longer outage is posted in each channel that has a correspondence game. Players hear of a
/// shorter one, down to a minute, with their next command.
const WORTH_A_POST: Duration = HOUR;

/// Pauses live games after a long outage, and tells those whose clocks were running.
pub fn after_outage(cx: &Context, outage: Outage) -> Result<Outcome> {
    let length = outage.until.since(outage.from);
    let mut outcome = Outcome::default();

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
    let mut stored = StoredGame::load(cx, id)?;
    let was_paused = stored.game.is_paused();
    if let Some(clock) = stored.game.clock.as_mut().filter(|_| length > PAUSE_AFTER) {
        clock.pause(cx.now);
        if let Some((computer, _)) = stored.computer {
            clock.resume(computer, cx.now);
        }
    }
    let posts = if length > PAUSE_AFTER {
        stored.announce(cx, |view| {
            let awaited = match stored.computer {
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
                Button::new(label, format!("{command} game:{id}")).guard(AT, stored.game.revision)
            };
            Message::from(Text::join([text, at_stake(&stored).into()], " "))
                .buttons([button("Resume", "resume").style(Style::Primary)])
                .buttons(
                    stored
                        .game
                        .abort()
                        .is_ok()
                        .then(|| button("Abort", "abort")),
                )
        })?
    } else if length >= WORTH_A_WORD && !was_paused {
        stored.announce(cx, |view| {
            text!("{}\n{}", apology(length), view.footer()).into()
        })?
    } else {
        Outcome::default()
    };
    Ok(stored.save(cx)?.then(posts))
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

fn resume(cx: &Context, call: &Call, mut stored: StoredGame, side: Color) -> Result<Outcome> {
    let Some(clock) = stored
        .game
        .clock
        .as_mut()
        .filter(|clock| clock.pause.is_some_and(|pause| !pause.back[side]))
    else {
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
                "{} is back. Game {} waits for {} to `/resume`.",
                view.name(side),
                stored.id,
                view.ping(!side)
            )
            .into()
        })?,
        false => stored.announce_turn(cx, |_| text!("Both are back, and the clock is running."))?,
    };
    Ok(stored
        .receipt(call, side, text!("Welcome back."))
        .then(stored.save_and_notify(cx, posts)?))
}

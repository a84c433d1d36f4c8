//! Reminders: one for each turn of a correspondence game, or a digest each day.

mod digest;
mod timing;
mod turn;

use super::play::{self, Table};
use super::settings::{Preferences, Reminders};
use crate::identity::{Place, Player};
use crate::protocol::{AccountId, Button, Message, Outcome, PlayerId, Result, Style, Text, text};
use crate::runtime::{Call, Context, Feature};

pub const FEATURE: Feature = Feature {
    title: "Time",
    jobs: &[(turn::JOB, turn::remind), (digest::JOB, digest::send)],
    after_move: Some(schedule),
    after_end: Some(turn::forget),
    transfer: Some(transfer),
    export: &[(
        "digests",
        "SELECT due AS due_at, sent AS sent_at FROM digests WHERE player = ?1",
    )],
    before_erase: Some(|_, player| Ok(Outcome::default().job(digest::JOB, player.id.0, None))),
    erase: &["DELETE FROM digests WHERE player = ?1"],
    ..Feature::NONE
};

/// As many games as fit in one Discord message, with the longest of names and links.
const MOST_LISTED: usize = 8;

fn schedule(cx: &Context, table: &Table) -> Result<Outcome> {
    if table.game.is_live() || table.game.ending.is_some() {
        return Ok(Outcome::default());
    }
    let player = table.player(table.game.turn()).id;
    let taste = Preferences::load(cx, player)?;
    Ok(turn::schedule(cx, table, &taste)?.then(digest::schedule(cx, player, &taste)?))
}

/// The games that have changed hands now follow the settings of their new player.
fn transfer(cx: &Context, _: PlayerId, to: PlayerId, _: Option<AccountId>) -> Result<Outcome> {
    let mut outcome = Outcome::default();
    for sitting in play::running_of(cx, to)? {
        outcome = outcome.then(schedule(cx, &Table::load(cx, sitting.game)?)?);
    }
    Ok(outcome)
}

/// Sends a first direct message to a player who has just asked for them, so that a refusal comes
/// to light before a reminder depends on it.
pub fn try_direct_messages(cx: &Context, call: &Call, taste: &Preferences) -> Result<Outcome> {
    let greeting = match taste.reminders {
        Reminders::Direct => text!("Your reminders will come here."),
        Reminders::Digest => text!(
            "Your digest will come here at {}, on days when a game waits for you.",
            timing::digest_hour(taste.quiet)
                .strftime("%H:%M")
                .to_string()
        ),
        Reminders::Channel | Reminders::None => return Ok(Outcome::default()),
    };
    let Some(place) = direct_chat(cx, &call.player)? else {
        return Ok(Outcome::default());
    };
    Place::unpark(cx.db, place.id)?;
    Ok(Outcome::default().post(place.id, greeting))
}

/// Where `player`'s first account gets direct messages, which may be refusing them.
fn direct_chat(cx: &Context, player: &Player) -> Result<Option<Place>> {
    let account = player.accounts.first();
    Ok(account
        .map(|account| Place::of_person(cx.db, account))
        .transpose()?)
}

/// Lists the first of `tables` under `heading`, for the player to move in them. There are `total`
/// in all.
fn list(
    cx: &Context,
    heading: Text,
    tables: &[Table],
    total: usize,
    taste: &Preferences,
) -> Message {
    let lines = tables.iter().take(MOST_LISTED).map(|table| {
        let turn = table.game.turn();
        let due = match table.deadline() {
            Some(deadline) if deadline > cx.now => text!("due {}", taste.time(deadline)),
            Some(_) => text!("out of time"),
            None => text!("no clock"),
        };
        let (opponent, link) = (table.player(!turn), table.seats[turn].place.link());
        text!("Game {} vs {}: {} · {}", table.id, opponent, due, link)
    });
    let more = (total > MOST_LISTED).then(|| text!("And {} more: `/games`", total - MOST_LISTED));
    let text = Text::join([heading].into_iter().chain(lines).chain(more), "\n");
    Message::from(text).buttons([Button::new("Next", "next").style(Style::Primary)])
}

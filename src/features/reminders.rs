//! Reminders: one for each turn of a correspondence game, or a digest each day.

mod digest;
mod timing;
mod turn;

use crate::club::preferences::Preferences;
use crate::games::seats::SeatWithClock;
use crate::protocol::{Button, Message, Outcome, Result, Style, Text, text};
use crate::runtime::{Context, Feature, Section, Turn};

pub const FEATURE: Feature = Feature {
    section: Section::Time,
    jobs: &[(turn::JOB, turn::remind), (digest::JOB, digest::send)],
    after_move: Some(schedule),
    after_end: Some(turn::forget),
    after_step_back: Some(|cx, from| {
        turn::after_step_back(cx, from)?;
        digest::after_step_back(cx)
    }),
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

/// Lists the first of `games` under `heading`, for the player to move in them.
fn list(cx: &Context, heading: Text, games: &[SeatWithClock], prefs: &Preferences) -> Message {
    let lines = games.iter().take(MOST_LISTED).map(|game| {
        let due = match game.deadline() {
            Some(deadline) if deadline > cx.now => text!("due {}", prefs.time(deadline)),
            Some(_) => text!("out of time"),
            None => text!("no clock"),
        };
        text!(
            "{}: {} · {}",
            game.seat.label(),
            due,
            game.seat.place.link()
        )
        .naming(game.seat.opponent)
    });
    let total = games.len();
    let more = (total > MOST_LISTED).then(|| text!("And {} more: `/games`", total - MOST_LISTED));
    let text = Text::join([heading].into_iter().chain(lines).chain(more), "\n");
    Message::from(text).buttons([Button::new("Next", "next").style(Style::Primary)])
}

fn schedule(cx: &Context, turn: &Turn) -> Result<Outcome> {
    if turn.game.is_live() || turn.game.ending.is_some() {
        return Ok(Outcome::default());
    }
    let prefs = Preferences::load(cx, turn.player)?;
    Ok(turn::schedule(cx, turn, &prefs)?.then(digest::schedule(cx, turn.player, &prefs)?))
}

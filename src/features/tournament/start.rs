//! Closing the entries and seeding the players.

use std::cmp::Reverse;

use super::event::Event;
use super::options::{ENDS, GROUP, NAME, NUMBER, ROUNDS};
use super::pick::{self, Purpose};
use super::{notices, rounds};
use crate::club::events::State;
use crate::protocol::{Code, Outcome, Result, Text, counted, text};
use crate::runtime::{Call, Command, Context};

pub const START: Command = Command::new(
    "tournament start",
    "Pair the first round, or end a break early",
    start,
)
.aliases(&["begin"])
.main(NAME.spec)
.options(&[NUMBER.spec, ROUNDS.spec, GROUP.spec, ENDS.spec]);

fn start(cx: &Context, call: &Call) -> Result<Outcome> {
    let mut event = pick::event(cx, call, Purpose::Start)?;
    if event.is_on_break(cx.now) && !call.pressed {
        event.ensure_organiser(call, "end a break")?;
        let news = text!("{} ended the break in {}.", &call.player, event.title());
        let done = notices::announce(call, &event, text!("Done."), news);
        return Ok(done.then(rounds::resume(cx, event.id)?));
    }
    event.ensure_state(call, &[State::Open])?;
    event.ensure_organiser(call, "start it")?;
    if event.place.shares_channel_with(&call.place) {
        call.ensure_we_can_post()?;
    }
    event.rules = event.rules.with_start_options(cx, call)?;
    event.set_all_away(cx, false)?;
    let throttled = notices::warn_if_throttled(cx, &event)?;
    launch(cx, event, |event, news| {
        notices::announce(call, event, text!("It has started."), news).then(throttled)
    })
}

/// Starts an open tournament, or refuses to. `announce` is given the news of that.
pub fn launch(
    cx: &Context,
    mut event: Event,
    announce: impl FnOnce(&Event, Text) -> Outcome,
) -> Result<Outcome> {
    let (players, asked) = (event.entrants.len(), event.rules);
    if players < 2 {
        return Err(Code::NotAllowed.because(text!(
            "{} has {}, and needs at least 2. They enter with `/tournament join {}`.",
            event.title(),
            counted(players, "player"),
            event.id
        )));
    }
    asked.ensure_playable(players)?;
    event.rules.ends = asked.ends.map(|ends| ends.as_length(cx.now)).transpose()?;
    event.rules.rounds = asked.rounds.map(|_| event.rounds());
    (event.rules.starts, event.rules.has_fide_tie_breaks) = (None, true);
    event.state = State::Running;
    event.save(cx)?;

    for seed in 0..players {
        event.entrants[seed].rating = Some(event.present_rating(cx, seed)?);
    }
    event.entrants.sort_by_key(|it| Reverse(it.rating));
    event.save_seeds(cx)?;

    let shortened = (asked.rounds != event.rules.rounds)
        .then_some(" More rounds than that would repeat a pairing.");
    let news = text!(
        "{} begins with {} players: {}{}",
        event.title(),
        players,
        event.rules.in_words(cx),
        shortened
    );
    let begun = announce(&event, news)
        .remove_buttons(event.invitation_topic())
        .then(event.set_start_timers(cx));
    Ok(begun.then(rounds::advance(cx, event)?).about_no_game())
}

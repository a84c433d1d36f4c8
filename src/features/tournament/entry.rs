//! Joining and leaving a tournament.

use super::event::{Event, State};
use super::order::Order;
use super::organise::{confirmation, ensure_organiser, ensure_state};
use super::rules::MOST_PLAYERS;
use super::{director, notices};
use crate::club::access;
use crate::game::{Ending, Reason};
use crate::games::{StoredGame, ending, start};
use crate::identity::Player;
use crate::protocol::{Code, Outcome, Result, counted, text};
use crate::runtime::{Call, Context};

pub fn join(cx: &Context, call: &Call, mut event: Event) -> Result<Outcome> {
    ensure_state(call, &event, &[State::Open])?;
    access::ensure_allowed(cx, call)?;
    if event.seed_of(call.player.id).is_some() {
        return Err(Code::NotAllowed.because(text!(
            "You are already in {}. `/tournament withdraw` takes you out.",
            event.title()
        )));
    }
    if event.entrants.len() >= MOST_PLAYERS {
        return Err(Code::Limit.because(text!(
            "{} is full, with {} players. `/tournament create` makes another.",
            event.title(),
            MOST_PLAYERS
        )));
    }
    start::ensure_room(cx, &call.player, &call.player)?;
    event.enter(cx, call)?;
    let news = text!(
        "{} joined {}, which has {}.",
        &call.player,
        event.title(),
        counted(event.entrants.len(), "player")
    );
    Ok(notices::receipt(call, &event, text!("You are in.")).post(event.place.id, news))
}

/// Whoever leaves resigns their games. Whoever is taken out plays on in those that have begun, so
/// that an organiser cannot win a rated game by decree.
pub fn withdraw(cx: &Context, call: &Call, order: &Order, mut event: Event) -> Result<Outcome> {
    ensure_state(call, &event, &[State::Open, State::Running])?;
    let meet = |person| Player::meet(cx.db, call.place.platform, person);
    let named = order.player.as_ref().map(meet).transpose()?;
    let leaver = named.as_ref().map_or(&call.player, |(player, _)| player);
    let own_choice = leaver.id == call.player.id;
    if !own_choice {
        ensure_organiser(call, &event, "withdraw somebody else")?;
    }
    let Some(seed) = event.seed_of(leaver.id) else {
        return Err(Code::NotAllowed.because(text!(
            "{} is not playing in {}. `/tournament show {}` lists those who are.",
            leaver,
            event.title(),
            event.id
        )));
    };
    let mut games = Vec::new();
    for (game, meeting) in event.running() {
        if let Some(side) = meeting.pair.side_of(seed) {
            games.push((StoredGame::load(cx, game)?, side));
        }
    }
    games.retain(|(stored, _)| own_choice || !stored.game.begun);
    let begun = games.iter().filter(|(stored, _)| stored.game.begun).count();
    let stakes = (begun > 0).then(|| {
        text!(
            "Leave {} and resign {}?",
            event.title(),
            counted(begun, "game")
        )
    });
    if let Some(question) = confirmation(call, &event, "withdraw", stakes) {
        return Ok(question);
    }

    event.withdraw(cx, seed)?;
    let news = match own_choice {
        true => text!("{} withdrew from {}.", leaver, event.title()),
        false => text!(
            "{} withdrew {} from {}.",
            &call.player,
            leaver.ping(),
            event.title()
        ),
    };
    let mut outcome = notices::receipt(call, &event, text!("Done.")).post(event.place.id, news);
    let cause = text!("{} is out of {}.", leaver, event.title());
    for (stored, side) in games {
        let ending = Ending::win(!side, Reason::Resignation);
        outcome = outcome.then(match stored.game.begun {
            true => ending::finish(cx, stored, ending, Some(side))?,
            false => ending::cut_short(cx, stored, ending, &cause)?,
        });
    }
    Ok(outcome.then(director::wake(cx, event.id)))
}

//! A tournament that starts at a set time: the reminder, the check-in of a live one, and the start.

use std::time::Duration;

use super::event::Event;
use super::start_time::START_JOB;
use super::{notices, period, start};
use crate::db::atomically;
use crate::protocol::{Code, Error, Message, Outcome, Result, Style, Text, text};
use crate::runtime::Context;
use crate::time::{MINUTE, in_words};

/// The least time that players have to check in.
const SHORTEST_CHECK_IN: Duration = MINUTE.saturating_mul(5);
/// So many pings fit in one message on Discord.
const PINGS_IN_A_POST: usize = 40;

pub fn remind(cx: &Context, id: i64) -> Result<Outcome> {
    let event = Event::without_pairings(cx, id)?;
    let Some(starts) = event.rules.starts.filter(|&at| at > cx.now) else {
        return Ok(Outcome::default());
    };
    let news = text!(
        "{} starts {}. There is still time to join, or to `/tournament withdraw number:{}`.",
        event.title(),
        period::shown(cx, starts),
        id
    );
    Ok(ping_entrants(&event, news, "Join"))
}

pub fn ask_to_check_in(cx: &Context, id: i64) -> Result<Outcome> {
    let mut event = Event::without_pairings(cx, id)?;
    let Some(planned) = event.rules.starts else {
        return Ok(Outcome::default());
    };
    if event.entrants.is_empty() {
        return Ok(Outcome::default().job(START_JOB, id, Some(planned)));
    }
    let starts = planned.max(cx.now + SHORTEST_CHECK_IN);
    event.rules.starts = Some(starts);
    event.save(cx)?;
    event.set_all_away(cx, true)?;
    let question = text!(
        "{} starts in {}. Are you there? Say `/tournament join {}`, or it starts without you.",
        event.title(),
        in_words(starts.since(cx.now)),
        id
    );
    Ok(ping_entrants(&event, question, "I'm here").job(START_JOB, id, Some(starts)))
}

/// Posts `news` with a button to join, and pings every entrant.
fn ping_entrants(event: &Event, news: Text, label: &str) -> Outcome {
    let pings = Vec::from_iter(event.entrants.iter().map(|it| it.player.ping()));
    let mut lists = (pings.chunks(PINGS_IN_A_POST)).map(|some| Text::join(some.to_vec(), ", "));
    let first = Message::from(Text::join([news, lists.next().into()], "\n"))
        .buttons([event.button(label, "join").style(Style::Yes)])
        .on(event.invitation_topic());
    let posted = Outcome::default().post(event.place.id, first);
    lists.fold(posted, |all, list| all.post(event.place.id, list))
}

pub fn start(cx: &Context, id: i64) -> Result<Outcome> {
    let mut event = Event::load(cx, id)?;
    let Some(planned) = event.rules.starts else {
        return Ok(Outcome::default());
    };
    if cx.outage(event.place.platform)?.is_some() {
        return Ok(Outcome::default().job(START_JOB, id, Some(cx.now + MINUTE)));
    }
    // After an outage, whoever was there may have gone.
    if event.rules.is_live() && cx.now.since(planned) > SHORTEST_CHECK_IN {
        event.rules.starts = Some(cx.now);
        event.save(cx)?;
        return ask_to_check_in(cx, id);
    }
    let refusal = match atomically(cx.db, || start_with_those_present(cx, id)) {
        Err(Error::Refused(refusal)) => refusal,
        started => return started,
    };
    event.rules.starts = None;
    event.save(cx)?;
    event.set_all_away(cx, false)?;
    let news = text!(
        "{} did not start. {}\n{}, it stays open: `/tournament start {}` starts it, and \
         `/tournament edit number:{} start:1d` sets a new time.",
        event.title(),
        refusal.message.text,
        event.creator.ping(),
        id,
        id
    );
    Ok(Outcome::default().post(event.place.id, news))
}

fn start_with_those_present(cx: &Context, id: i64) -> Result<Outcome> {
    let (mut event, mut missing) = (Event::load(cx, id)?, Vec::new());
    while let Some(seed) = event.entrants.iter().position(|it| it.is_away) {
        missing.push(event.player(seed).into());
        event.withdraw(cx, seed)?;
    }
    if !missing.is_empty() && event.entrants.len() < 2 {
        let cause = text!("Fewer than 2 players said that they are there.");
        return Err(Code::NotAllowed.because(cause));
    }
    let without = (!missing.is_empty()).then(|| {
        text!(
            "\nIt starts without {}, who did not answer.",
            notices::some_of(missing)
        )
    });
    let place = event.place.id;
    start::launch(cx, event, |_, news| {
        Outcome::default().post(place, news.and(without))
    })
}

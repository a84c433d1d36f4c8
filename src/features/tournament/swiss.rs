//! Pairing a round of a Swiss. A large one takes a moment, so it is done off the writer.

use super::event::Event;
use super::{notices, rounds};
use crate::club::events::State;
use crate::pairing::Seed;
use crate::pairing::swiss::{SwissEvent, SwissRound};
use crate::protocol::{Outcome, Result, text};
use crate::runtime::{BackgroundTask, Context};

/// What the next round is paired from, if it is time for one.
fn to_pair(cx: &Context, event: &Event) -> Option<SwissEvent> {
    let is_due = event.state == State::Running && event.undecided() == 0;
    if !is_due || event.round == event.rounds() || event.is_on_break(cx.now) {
        return None;
    }
    let (entrants, round) = (event.by_starting_number(), event.round + 1);
    let sits_out =
        |&seed: &Seed| !event.is_there(seed) || event.entrants[seed].byes.contains(&round);
    Some(SwissEvent {
        absent: entrants.iter().copied().filter(sits_out).collect(),
        entrants,
        history: event.history(),
        round,
        rounds: event.rounds(),
    })
}

pub fn prepare(cx: &Context, id: i64) -> Result<Option<BackgroundTask>> {
    Ok(to_pair(cx, &Event::load(cx, id)?).map(|asked| {
        let pair = move || (asked.pair(), asked);
        BackgroundTask::new(pair, move |cx, (found, asked)| {
            let event = Event::load(cx, id)?;
            // Somebody may have joined or left meanwhile, or an admin changed a result.
            match to_pair(cx, &event) == Some(asked) {
                true => begin_round(cx, event, found).map(Outcome::about_no_game),
                false => Ok(rounds::schedule_advance(cx, id)),
            }
        })
    }))
}

fn begin_round(cx: &Context, mut event: Event, found: Option<SwissRound>) -> Result<Outcome> {
    let (round, place) = (event.round + 1, event.place.id);
    let has_asked =
        |&seed: &Seed| event.is_there(seed) && event.entrants[seed].byes.contains(&round);
    let sitting_out = Vec::from_iter(event.remaining().filter(has_asked));
    let has_a_game = |it: &SwissRound| it.pairs.iter().any(|pair| pair.black.is_some());
    let Some(found) = found.filter(|it| has_a_game(it) || sitting_out.is_empty()) else {
        return cancel_byes_or_finish(cx, event, &sitting_out);
    };
    if round < event.rounds() {
        event.add_half_point_byes(cx, round, found.pairs.len(), &sitting_out)?;
    }
    let note = found.relaxes_colors.then(|| {
        text!(
            "FIDE's rules for colours allow no pairing for this round of {}, so they were \
             relaxed: somebody has a colour that they were not due.",
            event.title()
        )
    });
    let begun = rounds::begin(cx, &mut event, vec![found.pairs])?;
    let begun = note.into_iter().fold(begun, |all, it| all.post(place, it));
    Ok(match event.undecided() {
        0 => begun.then(rounds::schedule_advance(cx, event.id)),
        _ => begun,
    })
}

/// When a round has no pairing, those who asked to sit it out play after all. If nobody did, it ends.
fn cancel_byes_or_finish(cx: &Context, mut event: Event, sitting_out: &[Seed]) -> Result<Outcome> {
    if sitting_out.is_empty() {
        let why = text!("It ends early, since another round would repeat a pairing or a bye.");
        return rounds::finish(cx, event, why);
    }
    let round = event.round + 1;
    for &seed in sitting_out {
        event.entrants[seed].byes.retain(|&it| it != round);
        event.save_entrant(cx, seed)?;
    }
    let names = sitting_out.iter().map(|&seed| event.player(seed).ping());
    let news = text!(
        "Round {} of {} can't be paired without {}, so nobody can sit it out.",
        round,
        event.title(),
        notices::some_of(names.collect())
    );
    Ok(rounds::schedule_advance(cx, event.id).post(event.place.id, news))
}

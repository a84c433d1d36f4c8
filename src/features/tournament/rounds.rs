//! Pairing each round and opening its games, once the round before it is over.

use super::event::Event;
use super::format::Format;
use super::period::{self, RoundPeriod};
use super::{notices, standings, store, winners};
use crate::chess::ByColor;
use crate::club::bars;
use crate::club::events::State;
use crate::games::Seat;
use crate::games::arranged::ArrangedGame;
use crate::pairing::knockout::{self, Tie};
use crate::pairing::{Pair, Pairing, Seed, berger};
use crate::protocol::{Outcome, Result, Text, text};
use crate::runtime::Context;

pub const JOB: &str = "tournament";
/// Starts the game of one pairing.
pub const OPEN_JOB: &str = "open_pairing";
/// Pairs the next round of a Swiss.
pub const SWISS_TASK: &str = "pair_swiss";
/// Ends the break between two rounds.
pub const RESUME_JOB: &str = "tournament_resumes";
/// Whoever misses this many first moves is not paired again.
pub const NO_SHOWS: usize = 2;

/// Advancing is a job, so that it runs once however many games end together, and so that no
/// fault in it can keep a game from ending.
pub fn schedule_advance(cx: &Context, event: i64) -> Outcome {
    Outcome::default().job(JOB, event, Some(cx.now))
}

pub fn run_job(cx: &Context, id: i64) -> Result<Outcome> {
    advance(cx, Event::load(cx, id)?).map(Outcome::about_no_game)
}

/// Goes as far as the results allow.
pub fn advance(cx: &Context, mut event: Event) -> Result<Outcome> {
    let mut outcome = Outcome::default();
    if event.state != State::Running {
        return Ok(outcome);
    }
    // Past its end date, a round has no time for a tie's second game.
    if event.is_knockout() && event.due(cx)?.is_none_or(|due| due > cx.now) {
        outcome = replay_level_ties(cx, &mut event)?;
    }

    // A round that is all byes and forfeits is over as soon as it is paired.
    while event.undecided() == 0 {
        if event.round == event.rounds() {
            return Ok(outcome.then(finish(cx, event, Text::default())?));
        }
        outcome = outcome.then(take_break(cx, &mut event)?);
        if event.is_on_break(cx.now) {
            break;
        }
        let everyone = event.remaining().collect();
        outcome = outcome.then(drop_absentees(cx, &mut event, everyone)?);
        let rounds = match event.rules.format {
            Format::Swiss if event.remaining().filter(|&it| event.is_there(it)).count() < 2 => {
                let why = text!("It ends early, since fewer than two players are left.");
                return Ok(outcome.then(finish(cx, event, why)?));
            }
            Format::Swiss => return Ok(outcome.task(SWISS_TASK, event.id)),
            Format::Knockout => vec![knockout_round(&event)],
            Format::RoundRobin | Format::DoubleRoundRobin => round_robin_rounds(&event),
        };
        outcome = outcome.then(begin(cx, &mut event, rounds)?);
    }
    Ok(outcome)
}

/// Starts the break after a round, if there is to be one and it has not been taken.
fn take_break(cx: &Context, event: &mut Event) -> Result<Outcome> {
    let is_due = event.resumes.is_none() && event.has_had_games();
    let Some(rest) = event.rules.rest.filter(|_| is_due) else {
        return Ok(Outcome::default());
    };
    let table = table_so_far(event);
    (event.resumes, event.period) = (Some(cx.now + rest), None);
    event.save(cx)?;
    let news = text!(
        "{} has a break before {}, which starts {}.",
        event.title(),
        event.round_name(event.round + 1),
        period::shown(cx, cx.now + rest)
    );
    Ok((table.post(event.place.id, news))
        .then(event.set_end_timers(cx)?)
        .job(RESUME_JOB, event.id, event.resumes))
}

pub fn resume(cx: &Context, id: i64) -> Result<Outcome> {
    let mut event = Event::load(cx, id)?;
    event.resumes = event.resumes.map(|_| cx.now);
    event.save(cx)?;
    Ok((advance(cx, event)?.about_no_game()).job(RESUME_JOB, id, None))
}

/// The table after a round, unless it was posted at the start of a break.
fn table_so_far(event: &Event) -> Outcome {
    match event.has_had_games() && event.resumes.is_none() && !event.is_knockout() {
        true => Outcome::default().post(event.place.id, standings::interim(event)),
        false => Outcome::default(),
    }
}

fn replay_level_ties(cx: &Context, event: &mut Event) -> Result<Outcome> {
    let mut outcome = Outcome::default();
    for games in event.ties(event.round) {
        if let Tie::Replay(Pair { white, black }) = event.tie_state(&games, true) {
            let both = [white].into_iter().chain(black).collect();
            outcome = outcome.then(drop_absentees(cx, event, both)?);
        }
        // Asked again, since a withdrawal settles the tie.
        if let Tie::Replay(pair) = event.tie_state(&games, true) {
            let id = event.add_pairing(cx, games[0].board, pair)?;
            let opened = open(cx, event, id, event.round, pair)?;
            outcome = (outcome.post(event.place.id, notices::replay(event, pair))).then(opened);
        }
    }
    event.load_pairings(cx)?;
    Ok(outcome)
}

/// Withdraws those who may not play, or would only keep their next opponent waiting.
fn drop_absentees(cx: &Context, event: &mut Event, among: Vec<Seed>) -> Result<Outcome> {
    let mut outcome = Outcome::default();
    for seed in among {
        let player = event.player(seed);
        let news = if bars::is_barred(cx, event.community, player)? {
            text!(
                "{} is barred here, and is withdrawn from {}.",
                player,
                event.title()
            )
        } else if event.no_shows(seed) >= NO_SHOWS {
            text!(
                "{} made no first move in {} games, and is withdrawn from {}.",
                player.ping(),
                NO_SHOWS,
                event.title()
            )
        } else {
            continue;
        };
        event.withdraw(cx, seed)?;
        outcome = outcome.post(event.place.id, news);
    }
    Ok(outcome)
}

fn knockout_round(event: &Event) -> Vec<Pair> {
    if event.round == 0 {
        return knockout::first_round(event.entrants.len());
    }
    let winner = |games: &Vec<Pairing>| match event.tie_state(games, false) {
        Tie::Won(seed) => Some(seed),
        Tie::Running | Tie::Replay(_) => None,
    };
    let winners: Vec<_> = event.ties(event.round).iter().filter_map(winner).collect();
    knockout::next_round(&winners, &event.history())
}

/// The next round, or all of them if they start at once.
fn round_robin_rounds(event: &Event) -> Vec<Vec<Pair>> {
    let tables: Vec<_> = (event.groups().into_iter())
        .map(|group| berger::rounds(group, event.rules.cycles() == 2))
        .collect();
    let round = |index: usize| {
        let groups = tables.iter().filter_map(|table| table.get(index));
        groups.flatten().copied().collect()
    };
    let until = match event.rules.is_all_at_once() {
        true => event.rounds(),
        false => event.round + 1,
    };
    (event.round..until).map(round).collect()
}

pub fn begin(cx: &Context, event: &mut Event, rounds: Vec<Vec<Pair>>) -> Result<Outcome> {
    let (table, mut games, mut later) = (table_so_far(event), Outcome::default(), Vec::new());
    event.resumes = None;
    for round in rounds {
        event.round += 1;
        for (board, pair) in round.into_iter().enumerate() {
            let id = event.add_pairing(cx, board, pair)?;
            // A round's post lists its games by number, but that of a whole round robin does not.
            match event.rules.is_all_at_once() && pair.black.is_some() {
                true => later.push(id),
                false => games = games.then(open(cx, event, id, event.round, pair)?),
            }
        }
    }
    event.period = event.rules.ends.map(|ends| RoundPeriod::new(ends, cx.now));
    event.save(cx)?;
    games = games.then(cx.for_each(OPEN_JOB, later)?);
    event.load_pairings(cx)?;
    let mut outcome = table.then(event.set_end_timers(cx)?);
    if event.undecided() > 0 {
        outcome = outcome.post(event.place.id, notices::pairings(cx, event)?);
    }
    Ok(outcome.then(games))
}

pub fn open_waiting(cx: &Context, pairing: i64) -> Result<Outcome> {
    let Some((id, round, pair)) = store::waiting_pairing(cx, pairing)? else {
        return Ok(Outcome::default());
    };
    let event = Event::without_pairings(cx, id)?;
    if event.state != State::Running {
        return store::fill_pairing(cx, pairing, None, None).map(|()| Outcome::default());
    }
    let opened = open(cx, &event, pairing, round, pair)?;
    // With a forfeit in place of a game, the tournament may be over.
    Ok(match opened.game {
        Some(_) => opened,
        None => schedule_advance(cx, id),
    })
}

/// Opens the game of a waiting pairing, if both are there to play it.
fn open(cx: &Context, event: &Event, id: i64, round: usize, pair: Pair) -> Result<Outcome> {
    let present = ByColor {
        white: event.is_there(pair.white),
        black: pair.black.is_some_and(|black| event.is_there(black)),
    };
    let Some(sides) = pair.sides().filter(|_| present.white && present.black) else {
        store::fill_pairing(cx, id, None, present.find(|&is_there| is_there))?;
        return Ok(Outcome::default());
    };
    let seat = |seed: Seed| Seat {
        player: event.player(seed).clone(),
        account: event.entrants[seed].account,
        place: event.place.clone(),
    };
    let arranged = ArrangedGame {
        seats: ByColor::from_fn(|side| seat(sides[side])),
        variant: event.rules.variant,
        control: event.rules.control,
        rated_in: event.rules.rated.then_some(event.community),
    };
    let round = (!event.rules.is_all_at_once()).then(|| text!(", {}", event.round_name(round)));
    let (game, opened) = arranged.open(cx, text!("{}{}", &event.name, round))?;
    store::fill_pairing(cx, id, Some(game), None).map(|()| opened)
}

pub fn finish(cx: &Context, mut event: Event, why: Text) -> Result<Outcome> {
    (event.state, event.period) = (State::Finished, None);
    event.save(cx)?;
    winners::give_roles(cx, &event)?;
    let tables = standings::final_tables(cx, &event, &why)?.into_iter();
    let timers = event.set_end_timers(cx)?;
    Ok(tables.fold(timers, |all, table| all.post(event.place.id, table)))
}

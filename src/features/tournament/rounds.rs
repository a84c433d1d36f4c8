//! Pairing each round and opening its games, once the round before it is over.

use super::event::{Event, State};
use super::format::Format;
use super::period::RoundPeriod;
use super::{notices, standings, store};
use crate::chess::{ByColor, Color, Line, Position};
use crate::club::bars;
use crate::game::Game;
use crate::games::Seat;
use crate::games::store::NewGame;
use crate::pairing::knockout::{self, Tie};
use crate::pairing::{Pair, Pairing, Seed, berger, swiss};
use crate::protocol::{Outcome, Result, Text, text};
use crate::runtime::Context;

pub const JOB: &str = "tournament";
/// Starts the game of one pairing.
pub const OPEN_JOB: &str = "open_pairing";
/// Whoever misses this many first moves is not paired again.
const NO_SHOWS: usize = 2;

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
    let mut table_is_new = event.round > 0 && !event.is_knockout();
    // A round that is all byes and forfeits is over as soon as it is paired.
    while event.undecided() == 0 {
        if event.round == event.rounds() {
            return Ok(outcome.then(finish(cx, event, Text::default())?));
        }
        let everyone = event.remaining().collect();
        outcome = outcome.then(drop_absentees(cx, &mut event, everyone)?);
        let rounds = match next_rounds(&event) {
            Ok(rounds) => rounds,
            Err(why) => return Ok(outcome.then(finish(cx, event, why)?)),
        };
        if std::mem::take(&mut table_is_new) {
            outcome = outcome.post(event.place.id, standings::interim(&event));
        }
        outcome = outcome.then(begin(cx, &mut event, rounds)?);
    }
    Ok(outcome)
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
        let no_shows = (event.pairings.iter())
            .filter(|stored| stored.no_show)
            .filter_map(|it| it.pairing.pair.opponent_of(it.pairing.winner()?));
        let player = event.player(seed);
        let news = if bars::is_barred(cx, event.community, player)? {
            text!(
                "{} is barred here, and is withdrawn from {}.",
                player,
                event.title()
            )
        } else if no_shows.filter(|&absent| absent == seed).count() >= NO_SHOWS {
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

/// The round or rounds that start now, or why the tournament must end early.
fn next_rounds(event: &Event) -> Result<Vec<Vec<Pair>>, Text> {
    let (rules, history) = (&event.rules, event.history());
    match rules.format {
        Format::Swiss => {
            let remaining: Vec<_> = event.remaining().collect();
            if remaining.len() < 2 {
                let why = text!("It ends early, since fewer than two players are left.");
                return Err(why);
            }
            let round = swiss::pair(&remaining, &history).ok_or_else(|| {
                text!("It ends early, since another round would repeat a pairing or a bye.")
            })?;
            Ok(vec![round])
        }
        Format::Knockout if event.round == 0 => {
            Ok(vec![knockout::first_round(event.entrants.len())])
        }
        Format::Knockout => {
            let winner = |games: &Vec<Pairing>| match event.tie_state(games, false) {
                Tie::Won(seed) => Some(seed),
                Tie::Running | Tie::Replay(_) => None,
            };
            let winners: Vec<_> = event.ties(event.round).iter().filter_map(winner).collect();
            Ok(vec![knockout::next_round(&winners, &history)])
        }
        Format::RoundRobin | Format::DoubleRoundRobin => {
            let tables: Vec<_> = (event.groups().into_iter())
                .map(|group| berger::rounds(group, rules.cycles() == 2))
                .collect();
            let round = |index: usize| {
                let groups = tables.iter().filter_map(|table| table.get(index));
                groups.flatten().copied().collect()
            };
            let until = match rules.is_all_at_once() {
                true => event.rounds(),
                false => event.round + 1,
            };
            Ok((event.round..until).map(round).collect())
        }
    }
}

fn begin(cx: &Context, event: &mut Event, rounds: Vec<Vec<Pair>>) -> Result<Outcome> {
    let (mut games, mut later) = (Outcome::default(), Vec::new());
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
    let mut outcome = event.set_timers(cx)?;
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
    Ok(if opened.game.is_some() {
        opened
    } else {
        schedule_advance(cx, id)
    })
}

/// Opens the game of a waiting pairing, if both are there to play it.
fn open(cx: &Context, event: &Event, id: i64, round: usize, pair: Pair) -> Result<Outcome> {
    let here = ByColor {
        white: !event.has_withdrawn(pair.white),
        black: pair.black.is_some_and(|black| !event.has_withdrawn(black)),
    };
    let Some(sides) = pair.sides().filter(|_| here.white && here.black) else {
        store::fill_pairing(cx, id, None, here.find(|&here| here))?;
        return Ok(Outcome::default());
    };
    let stored = new_game(cx, event, sides)?.insert(cx)?;
    store::fill_pairing(cx, id, Some(stored.id), None)?;
    let round = (!event.rules.is_all_at_once()).then(|| text!(", {}", event.round_name(round)));
    let terms = text!("{}{}; {}", &event.name, round, event.rules.time_in_words());
    stored.open(cx, terms)
}

fn new_game(cx: &Context, event: &Event, sides: ByColor<Seed>) -> Result<NewGame> {
    let entrant = |side: Color| &event.entrants[sides[side]];
    let names = ByColor::from_fn(|side| entrant(side).player.name.as_str());
    let title = NewGame::next_title(cx, names)?;
    let thread = event.place.branch(cx.db, &title)?;
    let start = Line::new(Position::start());
    Ok(NewGame {
        game: Game::with_tournament_rules(start, event.rules.control, cx.now),
        seats: ByColor::from_fn(|side| Seat {
            player: entrant(side).player.clone(),
            account: entrant(side).account,
            place: thread.clone(),
        }),
        rated_in: event.rules.rated.then_some(event.community),
        odds: false,
        import: None,
    })
}

fn finish(cx: &Context, mut event: Event, why: Text) -> Result<Outcome> {
    (event.state, event.period) = (State::Finished, None);
    event.save(cx)?;
    let tables = standings::final_tables(&event, &why).into_iter();
    let timers = event.set_timers(cx)?;
    Ok(tables.fold(timers, |all, table| all.post(event.place.id, table)))
}

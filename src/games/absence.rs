//! Time that a player is not charged for: outages, vacations and boards that could not be posted.
//! It is credited when a clock is read, so that none of these has to rewrite a game.

use std::time::Duration;

use crate::chess::Color;
use crate::club::vacations;
use crate::db::{Json, Sql};
use crate::game::{Clock, Notice};
use crate::identity::Place;
use crate::protocol::{GameId, Platform, PlayerId, Result};
use crate::runtime::{Context, outbox};
use crate::time::{HOUR, MINUTE, Moment};

/// How long a live clock waits for a board that is merely late.
const LONGEST_DELAY: Duration = HOUR;
/// How long a player has to come back once their place takes posts again.
const TIME_TO_RETURN: Duration = MINUTE;

/// Whose clock is running.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    pub game: GameId,
    pub side: Color,
    pub player: PlayerId,
    pub place: &'a Place,
}

/// What is stopping a clock now.
#[derive(Default)]
pub struct Absence {
    /// The end of a vacation.
    pub until: Option<Moment>,
    /// The platform is out of reach.
    pub unreachable: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    /// An outage or a vacation.
    Away,
    LateBoard,
    RefusedBoard,
}

type Stretch = (Moment, Moment, Cause);

/// Credits `clock` with all the absences of `mover` up to now.
pub fn credit_absences(cx: &Context, clock: &mut Clock, mover: Mover) -> Result<Absence> {
    let platform = mover.place.platform;
    let mut away = cx.outages_since(platform, clock.charged_until())?;
    let mut until = None;
    if !clock.control.is_live() {
        let vacations = vacations::taken_since(cx, mover.player, clock.charged_until())?;
        until = vacations.iter().map(|&(_, until)| until).max();
        away.extend(vacations);
    }
    let current = cx.outage(platform)?;
    away.extend(current.map(|outage| (outage.from, outage.until)));

    let mut stretches = undelivered(cx, clock, mover)?;
    stretches.extend(
        away.into_iter()
            .map(|(from, until)| (from, until, Cause::Away)),
    );
    stretches.sort();
    for &(from, until, cause) in stretches.iter().filter(|(from, ..)| *from <= cx.now) {
        let until = until.min(cx.now);
        match cause {
            Cause::LateBoard if clock.has_run_out(from) => {}
            Cause::Away | Cause::LateBoard => clock.credit(from, until),
            Cause::RefusedBoard => clock.credit_refusal(mover.side, from, until),
        }
    }
    Ok(Absence {
        // A vacation does not stop a clock that had already run out.
        until: until.filter(|&until| until > cx.now && !clock.has_run_out(cx.now)),
        unreachable: current.is_some(),
    })
}

/// The clock of a running game, if it has one, credited up to now. The game is not replayed.
pub fn clock_of(cx: &Context, game: GameId) -> Result<Option<(Clock, Absence)>> {
    let sql = "SELECT places.*, clock, turn, player
               FROM games JOIN seats ON game = games.id AND color = turn
               JOIN places ON places.id = place WHERE games.id = ? AND clock IS NOT NULL";
    let found = cx.db.maybe(sql, [game], |row| {
        let (place, mut row) = Place::from_first_columns(row)?;
        Ok((place, row.next()?, row.next()?, row.next()?))
    })?;
    let Some((ref place, Json(mut clock), side, player)) = found else {
        return Ok(None);
    };
    let mover = Mover {
        game,
        side,
        player,
        place,
    };
    let absence = credit_absences(cx, &mut clock, mover)?;
    Ok(Some((clock, absence)))
}

/// The times at which `mover` could not be shown that it is their move.
fn undelivered(cx: &Context, clock: &Clock, mover: Mover) -> Result<Vec<Stretch>> {
    let Mover { game, place, .. } = mover;
    if place.platform == Platform::Console || clock.notice() == Notice::PageShown {
        return Ok(Vec::new());
    }
    let board = match clock.control.is_live() {
        true => outbox::tracked::clock_board(cx.db, game, place.id)?,
        false => None,
    };
    let since = board
        .map_or(cx.now, |(queued, _)| queued)
        .min(clock.charged_until());
    let parkings = place.parkings(cx.db, since - TIME_TO_RETURN)?;
    let refused = |&(from, until): &(Moment, Option<Moment>)| {
        (
            from,
            until.map_or(cx.now, |until| until + TIME_TO_RETURN),
            Cause::RefusedBoard,
        )
    };
    let late = board.map(|(queued, delivered)| {
        // Once it has been refused, the smaller allowance for that applies.
        let mut held = parkings
            .iter()
            .filter(|(_, until)| until.is_none_or(|until| until > queued));
        let refused_at = held.next().map_or(cx.now, |&(from, _)| from);
        let until = delivered.unwrap_or(cx.now).min(refused_at);
        (queued, until.min(queued + LONGEST_DELAY), Cause::LateBoard)
    });
    let late = late.filter(|(from, until, _)| from < until);
    Ok(parkings.iter().map(refused).chain(late).collect())
}

//! Time that is not a player's own. It is credited when a clock is read, so that neither an
//! outage nor a vacation has to rewrite every game.

use super::downtime;
use crate::db::{Json, Sql, tuple};
use crate::features::play::{self, Sitting};
use crate::features::vacation;
use crate::game::Clock;
use crate::protocol::{Platform, PlayerId, Result};
use crate::runtime::Context;
use crate::time::Moment;

/// What is stopping a clock now.
pub struct Absence {
    /// The end of a vacation.
    pub until: Option<Moment>,
    /// The platform is out of reach.
    pub unreachable: bool,
}

/// Credits `clock`, which runs for `player` on `platform`, with all their absences up to now.
pub fn credit_absences(
    cx: &Context,
    clock: &mut Clock,
    player: PlayerId,
    platform: Platform,
) -> Result<Absence> {
    let mut absences = downtime::outages_since(cx, platform, clock.settled())?;
    let mut until = None;
    if !clock.control.is_live() {
        let vacations = vacation::taken_since(cx, player, clock.settled())?;
        until = vacations.iter().map(|&(_, until)| until).max();
        absences.extend(vacations);
    }
    let current = cx.outage(platform)?;
    absences.extend(current.map(|outage| (outage.from, outage.until)));
    absences.sort();
    for &(from, until) in absences.iter().filter(|(from, _)| *from <= cx.now) {
        clock.excuse(from, until.min(cx.now));
    }
    Ok(Absence {
        // A vacation does not shelter a clock that had already run out.
        until: until.filter(|&until| until > cx.now && !clock.has_run_out(cx.now)),
        unreachable: current.is_some(),
    })
}

/// A running game, and how it stands for time.
pub struct Timed {
    pub sitting: Sitting,
    deadline: Option<Moment>,
    pub live: bool,
}

/// A player's running games: those that wait for them first, and then by their deadlines as they
/// stand. The stored ones can be out of order, having missed an outage. No game is replayed.
pub fn by_urgency(cx: &Context, player: PlayerId) -> Result<Vec<Timed>> {
    let sql = "SELECT clock, live, player, platform
               FROM games JOIN seats ON game = games.id AND color = turn
               JOIN places ON places.id = place WHERE games.id = ?";
    let mut games = Vec::new();
    for sitting in play::running_of(cx, player)? {
        let (clock, live, mover, platform) = cx.db.one(sql, [sitting.game], tuple)?;
        let mut deadline = None;
        if let Some(Json::<Clock>(mut clock)) = clock {
            let absence = credit_absences(cx, &mut clock, mover, platform)?;
            deadline = clock.deadline_after(absence.until);
        }
        games.push(Timed {
            sitting,
            deadline,
            live,
        });
    }
    games.sort_by_key(|game| game.sitting.urgency(game.deadline));
    Ok(games)
}

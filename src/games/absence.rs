//! Time that is not a player's own. It is credited when a clock is read, so that neither an
//! outage nor a vacation has to rewrite every game.

use crate::club::vacations;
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
    let mut absences = cx.outages_since(platform, clock.charged_until())?;
    let mut until = None;
    if !clock.control.is_live() {
        let vacations = vacations::taken_since(cx, player, clock.charged_until())?;
        until = vacations.iter().map(|&(_, until)| until).max();
        absences.extend(vacations);
    }
    let current = cx.outage(platform)?;
    absences.extend(current.map(|outage| (outage.from, outage.until)));
    absences.sort();
    for &(from, until) in absences.iter().filter(|(from, _)| *from <= cx.now) {
        clock.credit(from, until.min(cx.now));
    }
    Ok(Absence {
        // A vacation does not shelter a clock that had already run out.
        until: until.filter(|&until| until > cx.now && !clock.has_run_out(cx.now)),
        unreachable: current.is_some(),
    })
}

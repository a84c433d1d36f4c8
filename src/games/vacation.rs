//! What the beginning and the end of a vacation mean for a player's games.

use super::{progress, seats};
use crate::club::preferences::Preferences;
use crate::club::vacations;
use crate::identity::{Place, Player};
use crate::protocol::{GameId, Outcome, Result, Text, text};
use crate::runtime::Context;

pub const END_JOB: &str = "vacation_end";

/// Ends `player`'s vacation, if they are on one. The game `moving_in` is left to its caller.
pub fn end(cx: &Context, player: &Player, moving_in: Option<GameId>) -> Result<Outcome> {
    if !vacations::end(cx, player.id)? {
        return Ok(Outcome::default());
    }
    let answer = text!(
        "Your vacation has ended and your clocks are running. {}",
        vacations::balance(cx, player.id)?
    );
    let told = tell(cx, player, moving_in, |_| is_back(player))?;
    Ok(Outcome::answer(answer)
        .then(told)
        .job(END_JOB, player.id.0, None))
}

pub fn is_back(player: &Player) -> Text {
    text!(
        "{} is back from vacation, and their clock runs again.",
        player
    )
}

/// Tells the opponents, once for each place, and moves the timers.
pub fn tell(
    cx: &Context,
    player: &Player,
    except: Option<GameId>,
    news: impl Fn(&Preferences) -> Text,
) -> Result<Outcome> {
    let (mut outcome, mut told) = (Outcome::default(), Vec::<Place>::new());
    for game in seats::by_urgency(cx, player.id)? {
        let seat = &game.seat;
        let place = Place::load(cx.db, seat.their_place)?;

        let too_late = seat.my_turn && game.deadline() <= Some(cx.now);
        if Some(seat.game) != except
            && game.clock.is_some()
            && !too_late
            && !game.is_live()
            && !told.iter().any(|told| told.is_same_as(&place))
        {
            outcome = outcome.post(place.id, news(&Preferences::load(cx, seat.opponent)?));
            told.push(place);
        }
    }
    Ok(outcome.then(progress::reset_timers(cx, player.id, except)?))
}

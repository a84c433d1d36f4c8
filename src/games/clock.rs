//! When a flag falls, and when a paused game may go on.

use super::{StoredGame, absence, seats};
use crate::chess::Color;
use crate::db::{Json, Sql, value};
use crate::game::Ending;
use crate::protocol::{Code, GameId, PlayerId, Result, Text, text};
use crate::runtime::Context;
use crate::time::{Moment, in_words};

/// The ending that the clock gives, with no claim needed.
pub fn fallen_flag(cx: &Context, stored: &StoredGame) -> Option<Ending> {
    let must_be_claimed = stored.game.begun && stored.game.clock.as_ref()?.claim;
    out_of_time(cx, stored).filter(|_| !must_be_claimed)
}

/// The ending if the side to move is certain to have run out of time. While their platform is out
/// of reach, a move of theirs may be on its way. A connection can also die unnoticed, so we must
/// have heard from it since the deadline.
pub fn out_of_time(cx: &Context, stored: &StoredGame) -> Option<Ending> {
    let platform = stored.seats[stored.game.turn()].place.platform;
    let last_seen = cx.last_seen.last(platform);
    let certain = last_seen.map_or(cx.now, |at| at.min(cx.now));
    let can_fall = !stored.unreachable && stored.is_person(stored.game.turn());
    stored.game.flag(certain).filter(|_| can_fall)
}

/// Refuses a move in a paused game, unless the mover is the last of the two to come back.
pub fn ensure_running(cx: &Context, stored: &mut StoredGame, side: Color) -> Result<()> {
    if let Some(clock) = &mut stored.game.clock {
        clock.resume(side, cx.now);
    }
    if stored.game.is_paused() {
        let cause = text!(
            "Game {} is paused until you and {} have both said `/resume game:{}`. {}",
            stored.id,
            stored.player(!side),
            stored.id,
            pause_warning(stored)
                .unwrap_or_else(|| text!("Either of you may `/abort game:{}`.", stored.id))
        );
        return Err(Code::NotAllowed.because(cause));
    }
    Ok(())
}

/// What comes of a pause in a game that cannot be aborted.
pub fn pause_warning(stored: &StoredGame) -> Option<Text> {
    stored.game.tournament_rules.then(|| {
        text!(
            "After {} it is won by whoever alone is back, or else drawn.",
            in_words(StoredGame::LONGEST_PAUSE)
        )
    })
}

/// Charges the clocks that run for `player` up to now, so that no absence from before counts later.
pub fn settle_all_of(cx: &Context, player: PlayerId) -> Result<()> {
    let mut waiting = seats::running_of(cx, player)?
        .into_iter()
        .filter(|seat| seat.my_turn);
    waiting.try_for_each(|seat| settle(cx, seat.game, cx.now))
}

/// After the host's clock has stepped back from `from`, has every running clock go on from now with
/// the time that it had then.
pub fn after_step_back(cx: &Context, from: Moment) -> Result<()> {
    let sql = "SELECT DISTINCT game FROM places INDEXED BY busy_places
               CROSS JOIN seats ON place = places.id AND running = 1 WHERE running_seats > 0";
    for game in cx.db.all(sql, [], value)? {
        settle(cx, game, from)?;
        let sql = "UPDATE seats SET warned = ?2 WHERE game = ?1 AND warned > ?2";
        cx.db.run(sql, (game, cx.now))?;
    }
    Ok(())
}

/// Charges a game's clock up to `until`, and has it count from now.
fn settle(cx: &Context, game: GameId, until: Moment) -> Result<()> {
    if let Some((mut clock, _)) = absence::clock_of(&Context { now: until, ..*cx }, game)? {
        clock.carry_over(until, cx.now);
        let sql = "UPDATE games SET clock = ?, deadline = ? WHERE id = ?";
        cx.db.run(sql, (Json(&clock), clock.deadline(), game))?;
    }
    Ok(())
}

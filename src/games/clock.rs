//! When a flag falls, and when a paused game may go on.

use super::StoredGame;
use crate::chess::Color;
use crate::game::Ending;
use crate::protocol::{Code, Result, Text, text};
use crate::runtime::Context;
use crate::time::in_words;

/// The ending that the clock gives, with no claim needed.
pub fn fallen_flag(cx: &Context, stored: &StoredGame) -> Option<Ending> {
    let must_be_claimed = stored.game.begun && stored.game.clock.as_ref()?.claim;
    out_of_time(cx, stored).filter(|_| !must_be_claimed)
}

/// While a player's platform is out of reach, a move of theirs may be on its way. A connection can
/// also die unnoticed, so we must have heard from it since the deadline.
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
            at_stake(stored)
                .unwrap_or_else(|| text!("Either of you may `/abort game:{}`.", stored.id))
        );
        return Err(Code::NotAllowed.because(cause));
    }
    Ok(())
}

/// What comes of a pause in a game that cannot be aborted.
pub fn at_stake(stored: &StoredGame) -> Option<Text> {
    stored.game.tournament_rules.then(|| {
        text!(
            "After {} it is won by whoever alone is back, or else drawn.",
            in_words(StoredGame::LONGEST_PAUSE)
        )
    })
}

//! Telling players that their boards are not getting through.

use crate::games::seats;
use crate::identity::Place;
use crate::protocol::{Result, Text, text};
use crate::runtime::{Call, Context};

/// Said once for each time that a place is parked.
pub fn news(cx: &Context, call: &Call) -> Result<Option<Text>> {
    let held = seats::newly_parked(cx, call.player.id)?;
    let Some(&(game, place)) = held.first() else {
        return Ok(None);
    };
    let reason = Place::load(cx.db, place)?.parked;
    let others = (held.len() > 1).then(|| text!(" and {} more", held.len() - 1));
    Ok(Some(text!(
        "I can't post game {}{} in its channel: {}. Nothing is lost. Once that is mended, any \
         command there sends the boards on; or bring the game here with `/board game:{} here:yes`.",
        game,
        others,
        reason.as_deref().map(|reason| reason.trim_end_matches('.')),
        game,
    )))
}

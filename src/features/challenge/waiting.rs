//! Telling a player of the challenges that are waiting.

use crate::games::challenge::{self, Challenge};
use crate::protocol::{Result, Text, text};
use crate::runtime::{Call, Context};

/// A challenge from a direct chat has nowhere to be posted, so its opponent hears of it this way,
/// a few at a time and only in private.
pub fn news(cx: &Context, call: &Call) -> Result<Option<Text>> {
    if !call.is_private() {
        return Ok(None);
    }
    let untold = challenge::take_untold(cx, call.player.id)?;
    let line = |challenge: &Challenge| {
        let (challenger, terms) = (&challenge.challenger.player, challenge.in_brief());
        text!(
            "{} has challenged you ({}): `/accept challenge:{}`",
            challenger,
            terms,
            challenge.id
        )
    };
    Ok((!untold.is_empty()).then(|| Text::join(untold.iter().map(line), "\n")))
}

//! Who may start a game where, and who may manage a community.

use super::{bars, channels};
use crate::identity::{Place, Player};
use crate::protocol::{Code, CommunityId, Result, text};
use crate::runtime::{Call, Context};

/// Refuses to start anything for a caller who is barred here, or in a channel that is closed.
/// What is already running is not held to this.
pub fn ensure_allowed(cx: &Context, call: &Call) -> Result<()> {
    ensure_may_meet(cx, &call.player, None, [&call.place])
}

/// Refuses `asker` a game with `other` that would be played in `places`, if one of those is closed
/// or has barred either of them.
pub fn ensure_may_meet<'a>(
    cx: &Context,
    asker: &Player,
    other: Option<&Player>,
    places: impl IntoIterator<Item = &'a Place>,
) -> Result<()> {
    places.into_iter().try_for_each(|place| {
        bars::ensure_neither(cx, place, asker, other)?;
        channels::ensure_open(cx, place)
    })
}

/// The community in which the caller spoke.
pub fn community_of(call: &Call) -> Result<CommunityId> {
    call.place.community.ok_or_else(|| {
        Code::NotAllowed.because(text!(
            "Each server or room has its own ratings, and a direct chat has none. \
             Ask me again where you play."
        ))
    })
}

/// The community in which the caller spoke, if they manage it.
/// `action` completes "Only those who manage it can".
pub fn managed_by(call: &Call, action: &str) -> Result<CommunityId> {
    let community = community_of(call)?;
    if !call.admin {
        return Err(Code::NotAllowed.because(text!(
            "Only those who manage this server or room can {}. Ask one of them.",
            action
        )));
    }
    call.ensure_we_can_post()?;
    Ok(community)
}

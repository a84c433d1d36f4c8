//! The ratings from which admins let players start, in both pools. Seasons start level all the same.

use std::ops::RangeInclusive;

use crate::db::{Sql, value};
use crate::protocol::{CommunityId, PlayerId, Result};
use crate::rating::Rating;
use crate::runtime::Context;

pub const RANGE: RangeInclusive<i64> = 100..=3500;
/// A given rating is more certain than a newcomer's, but it was earned elsewhere.
const DEVIATION: f64 = 150.0;

pub fn points(cx: &Context, community: CommunityId, player: PlayerId) -> Result<Option<i64>> {
    let sql = "SELECT rating FROM starting_ratings WHERE player = ? AND community = ?";
    Ok(cx.db.maybe(sql, (player, community), value)?)
}

/// The rating from which `player` starts: the one that an admin gave them, or a newcomer's.
pub fn rating(cx: &Context, community: CommunityId, player: PlayerId) -> Result<Rating> {
    let given = |points| Rating {
        value: points as f64,
        deviation: DEVIATION,
        ..Rating::NEW
    };
    Ok(points(cx, community, player)?.map_or(Rating::NEW, given))
}

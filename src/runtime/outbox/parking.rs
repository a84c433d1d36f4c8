//! Places that refuse our posts. Their posts are held, and the first is tried again now and then.

use std::time::Duration;

use rusqlite::Result;

use crate::identity::{Place, PlaceKind};
use crate::protocol::{Job, PlaceId};
use crate::runtime::{Context, jobs};
use crate::time::{DAY, HOUR, SECOND};

/// Runs for a place that has just been parked.
pub const PARKED_JOB: &str = "parked";

/// Between these, the wait for the next probe is a tenth of the time since the place was parked.
const SHORTEST_WAIT: Duration = SECOND.saturating_mul(5);
const LONGEST_WAIT: Duration = HOUR;
/// After this, only a request from the place has it tried again.
const PROBE_FOR: Duration = DAY.saturating_mul(60);

/// Records a refusal, which may be the first or the answer to a probe.
pub fn park(cx: &Context, id: PlaceId, reason: &str) -> Result<()> {
    let place = Place::load(cx.db, id)?;
    let since = place.parked.as_ref().map_or(cx.now, |parked| parked.since);
    let length = cx.now.since(since);
    let wait = (length / 10).clamp(SHORTEST_WAIT, LONGEST_WAIT);
    // Someone who refuses direct messages is left alone until they ask for them.
    let is_probed = place.kind != PlaceKind::Person && length < PROBE_FOR;
    Place::park(cx.db, id, reason, since, is_probed.then(|| cx.now + wait))?;
    if place.parked.is_none() {
        let channel = &place.address.channel;
        tracing::warn!(
            channel,
            "posts are held until they can be sent there: {reason}"
        );
        jobs::set(
            cx.db,
            &Job {
                kind: PARKED_JOB,
                subject: id.0,
                due: Some(cx.now),
            },
        )?;
    }
    Ok(())
}

/// The other threads of its channel are likely to take posts again too.
pub fn unpark(cx: &Context, place: &Place) -> Result<()> {
    Place::unpark(cx.db, place.id, cx.now)?;
    Place::probe_soon(cx.db, place.platform, &place.address.channel)
}

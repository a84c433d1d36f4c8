//! Comparing each rating band with its leaderboard. That may be long, so it is read off the writer.

use crate::club::ratings::{self, ALL_TIME, Measure, Pool, RatingList};
use crate::club::roles::{BANDS_JOB, Holders, RoleRule};
use crate::protocol::{AccountId, CommunityId, Outcome, Result};
use crate::runtime::{BackgroundTask, Context};

const CHANGES_IN_A_SLICE: usize = 200;

/// The changes for the first band that needs any. A rebuild asks for this again as it ends.
pub fn prepare(cx: &Context, subject: i64) -> Result<Option<BackgroundTask>> {
    let community = CommunityId(subject);
    if ratings::is_rebuilding(cx, community)? {
        return Ok(None);
    }
    for rule in RoleRule::all_in(cx, community)? {
        let Holders::Band { from, to, live } = rule.holders else {
            continue;
        };
        let players = match RatingList::find(cx, community, ALL_TIME, Some(Pool::new(live)))? {
            Some(list) => list.ranking(cx, Measure::Rating)?.rated(cx, from..=to)?,
            None => Vec::new(),
        };
        let changes = rule.changes_for(cx, &players)?;
        if changes.iter().any(|accounts| !accounts.is_empty()) {
            let finish = move |cx: &Context, ()| apply(cx, community, &rule, changes);
            return Ok(Some(BackgroundTask::new(|| (), finish)));
        }
    }
    Ok(None)
}

fn apply(
    cx: &Context,
    community: CommunityId,
    rule: &RoleRule,
    [gained, lost]: [Vec<AccountId>; 2],
) -> Result<Outcome> {
    // An admin may have changed or removed the rule meanwhile.
    let rules = RoleRule::all_in(cx, community)?;
    if rules
        .iter()
        .any(|it| (it.id, it.holders) == (rule.id, rule.holders))
    {
        for (mut accounts, is_given) in [(gained, true), (lost, false)] {
            accounts.truncate(CHANGES_IN_A_SLICE);
            rule.change(cx, &accounts, is_given)?;
        }
    }
    Ok(Outcome::default().job(BANDS_JOB, community.0, Some(cx.now)))
}

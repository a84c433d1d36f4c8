//! The weekly summary, for communities whose admins ask for it.

use std::time::Duration;

use super::page::{Page, View};
use crate::club::access;
use crate::club::ratings::{ALL_TIME, Measure, Pool, RatingList};
use crate::db::{Sql, tuple, value};
use crate::identity::Player;
use crate::protocol::{CommunityId, Message, Outcome, PlaceId, Result, Text, counted, text};
use crate::runtime::{BackgroundTask, Call, Context};
use crate::time::{Moment, millis};

pub const JOB: &str = "weekly summary";
const WEEK: Duration = Duration::from_hours(7 * 24);

pub fn switch(cx: &Context, call: &Call, on: bool) -> Result<Outcome> {
    let community = access::managed_by(call, "turn its weekly summary on or off")?;
    if on {
        let news = text!(
            "{} turned on the weekly summary. I will post it here at this time each week, unless \
             no rated game has ended.",
            &call.player
        );
        let next = schedule(
            cx,
            community,
            call.place.id,
            cx.now + WEEK,
            last_position(cx)?,
        )?;
        return Ok(next.post(call.place.id, news));
    }
    let sql = "DELETE FROM weekly_summaries WHERE community = ?";
    if cx.db.run(sql, [community])? == 0 {
        return Ok(Outcome::answer(text!(
            "There is no weekly summary here. `/leaderboard weekly:yes` starts one."
        )));
    }
    let news = text!("{} turned off the weekly summary.", &call.player);
    let stopped = Outcome::default().job(JOB, community.0, None);
    Ok(stopped.post(call.place.id, news))
}

fn last_position(cx: &Context) -> Result<i64> {
    Ok(cx
        .db
        .one("SELECT coalesce(max(position), 0) FROM endings", [], value)?)
}

/// Sets the next summary, to cover the games after the position `covered`.
fn schedule(
    cx: &Context,
    community: CommunityId,
    place: PlaceId,
    due: Moment,
    covered: i64,
) -> Result<Outcome> {
    let sql = "REPLACE INTO weekly_summaries VALUES (?, ?, ?, ?)";
    cx.db.run(sql, (community, place, due, covered))?;
    Ok(Outcome::default().job(JOB, community.0, Some(due)))
}

/// Each summary keeps its weekday and its hour.
pub fn after_step_back(cx: &Context) -> Result<Outcome> {
    let sql = "UPDATE weekly_summaries SET due = due - max(0, (due - ?1 - 1) / ?2) * ?2
               RETURNING community, due";
    let summaries = cx.db.all(sql, (cx.now, millis(WEEK)), tuple)?.into_iter();
    Ok(summaries.fold(Outcome::default(), |all, (community, due)| {
        all.job(JOB, community, due)
    }))
}

/// Adds up the week's games, which is done off the writer since they may be many.
pub fn prepare(cx: &Context, community: i64) -> Result<Option<BackgroundTask>> {
    let community = CommunityId(community);
    let sql = "SELECT covered FROM weekly_summaries WHERE community = ?";
    let Some(covered) = cx.db.maybe(sql, [community], value)? else {
        return Ok(None);
    };
    let mut all = Vec::new();
    for list in RatingList::all(cx, community, ALL_TIME)? {
        all.extend(news(cx, &list, covered)?.map(|news| (list.pool, news)));
    }
    let covered = last_position(cx)?;
    let finish = move |cx: &Context, ()| post(cx, community, all, covered);
    Ok(Some(BackgroundTask::new(|| (), finish)))
}

fn post(
    cx: &Context,
    community: CommunityId,
    all: Vec<(Pool, Text)>,
    covered: i64,
) -> Result<Outcome> {
    let sql = "SELECT place, due FROM weekly_summaries WHERE community = ?";
    let Some((place, mut due)) = cx.db.maybe(sql, [community], tuple)? else {
        return Ok(Outcome::default());
    };
    // An outage neither shifts the weekday nor brings a summary for each week that it lasted.
    while due <= cx.now {
        due = due + WEEK;
    }
    let mut outcome = schedule(cx, community, place, due, covered)?;
    for (pool, news) in all {
        if let Some(list) = RatingList::find(cx, community, ALL_TIME, Some(pool))? {
            let table = Page::load(cx, &list, View::AllTime(Measure::Rating), 1, None)?.message();
            let text = text!("{}\n{}", news, table.text);
            outcome = outcome.post(place, Message { text, ..table });
        }
    }
    Ok(outcome)
}

fn news(cx: &Context, list: &RatingList, covered: i64) -> Result<Option<Text>> {
    let sql = "SELECT count(DISTINCT position) FROM ledger WHERE sheet = ? AND position > ?";
    let games: usize = cx.db.one(sql, (list.id, covered), value)?;
    if games == 0 {
        return Ok(None);
    }
    let best_at = |total: &str| {
        let sql = format!(
            "SELECT player, {total} AS total FROM ledger
             WHERE sheet = ? AND position > ? AND player NOT IN (SELECT player FROM unlisted)
             AND player NOT IN (SELECT player FROM bars JOIN accounts ON id = account
                                WHERE community = ?)
             GROUP BY +player HAVING total > 0 ORDER BY total DESC, player LIMIT 1"
        );
        cx.db
            .maybe(&sql, (list.id, covered, list.community), |row| {
                let player =
                    Player::load(cx.db, row.get(0)?)?.known_in(cx.db, Some(list.community))?;
                Ok((player, row.get::<_, i64>(1)?))
            })
    };
    let climber = best_at("sum(change)")?
        .map(|(player, gain)| text!("{} gained the most (+{}).", &player, gain));
    let busiest = best_at("count(*)")?
        .map(|(player, games)| text!("{} played the most ({}).", &player, games));
    let games = counted(games, &format!("rated {} game", list.pool.name()));
    let lead = text!("*This week*: {}.", games);
    Ok(Some(Text::join(
        [lead, climber.into(), busiest.into()],
        " ",
    )))
}

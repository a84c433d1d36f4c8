//! The weekly summary, for communities whose admins ask for it.

use std::time::Duration;

use super::page::{Page, View};
use crate::club::access;
use crate::club::ratings::{ALL_TIME, Measure, RatingList};
use crate::db::{Sql, tuple, value};
use crate::protocol::{CommunityId, Message, Outcome, PlaceId, Result, Text, counted, text};
use crate::runtime::{Call, Context};
use crate::time::Moment;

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
        let next = schedule(cx, community, call.place.id, cx.now + WEEK)?;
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

/// Sets the next summary, to cover the games that end from now on.
fn schedule(cx: &Context, community: CommunityId, place: PlaceId, due: Moment) -> Result<Outcome> {
    let sql = "REPLACE INTO weekly_summaries
               VALUES (?, ?, ?, (SELECT coalesce(max(position), 0) FROM endings))";
    cx.db.run(sql, (community, place, due))?;
    Ok(Outcome::default().job(JOB, community.0, Some(due)))
}

pub fn post(cx: &Context, community: i64) -> Result<Outcome> {
    let community = CommunityId(community);
    let sql = "SELECT place, due, covered FROM weekly_summaries WHERE community = ?";
    let Some((place, mut due, covered)) = cx.db.maybe(sql, [community], tuple)? else {
        return Ok(Outcome::default());
    };
    // An outage neither shifts the weekday nor brings a summary for each week that it lasted.
    while due <= cx.now {
        due = due + WEEK;
    }
    let mut outcome = schedule(cx, community, place, due)?;
    for list in RatingList::all(cx, community, ALL_TIME)? {
        if let Some(summary) = summary(cx, &list, covered)? {
            outcome = outcome.post(place, summary);
        }
    }
    Ok(outcome)
}

fn summary(cx: &Context, list: &RatingList, covered: i64) -> Result<Option<Message>> {
    let week = (list.id, covered);
    let sql = "SELECT count(DISTINCT position) FROM ledger WHERE sheet = ? AND position > ?";
    let games: usize = cx.db.one(sql, week, value)?;
    if games == 0 {
        return Ok(None);
    }
    let best_at = |total: &str| {
        let sql = format!(
            "SELECT name, {total} AS total FROM ledger JOIN players ON players.id = player
             WHERE sheet = ? AND position > ? AND player NOT IN (SELECT player FROM unlisted)
             GROUP BY +player HAVING total > 0 ORDER BY total DESC, player LIMIT 1"
        );
        cx.db.maybe(&sql, week, tuple::<(String, i64)>)
    };
    let climber =
        best_at("sum(change)")?.map(|(name, gain)| text!("{} gained the most (+{}).", name, gain));
    let busiest =
        best_at("count(*)")?.map(|(name, games)| text!("{} played the most ({}).", name, games));
    let games = counted(games, &format!("rated {} game", list.pool.name()));
    let lead = text!("*This week*: {}.", games);
    let news = Text::join([lead, climber.into(), busiest.into()], " ");

    let table = Page::load(cx, list, View::AllTime(Measure::Rating), 1, None)?.message();
    Ok(Some(Message {
        text: text!("{}\n{}", news, table.text),
        ..table
    }))
}

//! The vacations that players have taken, and what is left of their allowance.

use std::time::Duration;

use jiff::tz::TimeZone;

use crate::db::{Sql, tuple, value};
use crate::protocol::{PlayerId, Result, Text, text};
use crate::runtime::{Context, Outage};
use crate::time::{DAY, HOUR, Moment, in_words, millis};

pub const EXPORT: (&str, &str) = (
    "vacations",
    "SELECT began AS began_at, ends AS ends_at FROM vacations WHERE player = ?1",
);
pub const ERASE: &str = "DELETE FROM vacations WHERE player = ?1";

pub fn begin(cx: &Context, player: PlayerId, until: Moment) -> Result<()> {
    let sql = "REPLACE INTO vacations VALUES (?, ?, ?)";
    cx.db.run(sql, (player, cx.now, until))?;
    Ok(())
}

/// Says whether they were on one.
pub fn end(cx: &Context, player: PlayerId) -> Result<bool> {
    let sql = "UPDATE vacations SET ends = max(began, ?2) WHERE player = ?1 AND ends > ?2";
    Ok(cx.db.run(sql, (player, cx.now))? > 0)
}

/// When the vacation that `player` is on will end.
pub fn current(cx: &Context, player: PlayerId) -> Result<Option<Moment>> {
    let sql = "SELECT max(ends) FROM vacations WHERE player = ? AND ends > ?";
    Ok(cx.db.one(sql, (player, cx.now), value)?)
}

/// The beginning and end of each of `player`'s vacations that end after `since`.
pub fn taken_since(cx: &Context, player: PlayerId, since: Moment) -> Result<Vec<(Moment, Moment)>> {
    let sql = "SELECT began, ends FROM vacations WHERE player = ? AND ends > ?";
    Ok(cx.db.all(sql, (player, since), tuple)?)
}

/// What is left of this year's allowance. A vacation counts in the year in which it begins.
pub fn left(cx: &Context, player: PlayerId) -> Result<Duration> {
    let today = cx.now.timestamp().to_zoned(TimeZone::UTC);
    let new_year = Moment::from(today.first_of_year()?.start_of_day()?.timestamp());
    let sql = "SELECT coalesce(sum(ends - began), 0) FROM vacations WHERE player = ?
               AND began >= ?";
    let used = cx.db.one(sql, (player, new_year), value)?;
    Ok((DAY * cx.limits.vacation_days.into()).saturating_sub(Duration::from_millis(used)))
}

pub fn balance(cx: &Context, player: PlayerId) -> Result<Text> {
    Ok(match left(cx, player)? {
        left if left < HOUR => text!("You have no vacation left this year."),
        left => text!("You have {} of vacation left this year.", in_words(left)),
    })
}

/// After the host's clock has stepped back from `from`, moves back the vacations that now begin in
/// the future. Gives each player who is on one.
pub fn after_step_back(cx: &Context, from: Moment) -> Result<Vec<i64>> {
    let sql = "UPDATE OR REPLACE vacations
               SET began = min(began - ?2, ?1), ends = min(began - ?2, ?1) + ends - began
               WHERE began > ?1";
    cx.db.run(sql, (cx.now, millis(from.since(cx.now))))?;
    let sql = "SELECT DISTINCT player FROM vacations WHERE ends > ?";
    Ok(cx.db.all(sql, [cx.now], value)?)
}

/// Cuts each vacation on the outage's platform where the outage began, and lets the rest of it
/// follow the outage. Gives each player who was on one.
pub fn resume_after(cx: &Context, outage: Outage) -> Result<Vec<i64>> {
    let interrupted = "began <= ?1 AND ends > ?1
                       AND player IN (SELECT player FROM accounts WHERE platform = ?2)";
    let sql = format!(
        "REPLACE INTO vacations SELECT player, ?3, ?3 + ends - ?1 FROM vacations WHERE {interrupted}"
    );
    cx.db
        .run(&sql, (outage.from, outage.platform, outage.until))?;
    let sql = format!("UPDATE vacations SET ends = ?1 WHERE {interrupted} RETURNING player");
    Ok(cx.db.all(&sql, (outage.from, outage.platform), value)?)
}

/// Vacations are copied, so that neither linking nor unlinking renews the allowance.
pub fn transfer(cx: &Context, from: PlayerId, to: PlayerId) -> Result<()> {
    let sql = "INSERT OR IGNORE INTO vacations SELECT ?2, began, ends FROM vacations
               WHERE player = ?1";
    cx.db.run(sql, (from, to))?;
    Ok(())
}

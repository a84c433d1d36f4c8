//! A list's players in order. A place or a page is found from the counts that triggers keep in
//! `rank_counts`, so neither gets slower with the number of players above it.

use std::ops::RangeInclusive;

use super::{ALL_TIME, RatingList, RatingStanding};
use crate::club::roles;
use crate::db::{Json, Sql, tuple, value};
use crate::protocol::{PlayerId, Result};
use crate::runtime::{Context, Subject};
use crate::time::Moment;

/// The low bits of a key, which hold the rating.
const RATING_BITS: u32 = 12;
/// The coarseness of each level of `rank_counts`, as its triggers have them.
const SHIFTS: [u32; 3] = [12, 6, 0];

/// Takes the next slice of idle players off a list.
pub const EXPIRY_JOB: &str = "expire_ranks";
const RANKS_IN_A_SLICE: usize = 500;

/// What players are put in order by. Ties go by rating, then by who was here first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Rating = 0,
    Wins = 1,
    Streak = 2,
}

impl Measure {
    fn key(self, standing: &RatingStanding) -> i64 {
        let count = match self {
            Self::Rating => 0,
            Self::Wins => standing.wins.counted,
            Self::Streak => standing.streak.counted,
        };
        let rating = standing.rating.points().clamp(0, (1 << RATING_BITS) - 1);
        i64::from(count) << RATING_BITS | rating
    }
}

impl RatingList {
    /// Puts players where they now belong, which may be nowhere.
    ///
    /// It takes two statements for any number of them. After each statement that fires a trigger,
    /// SQLite walks the journal of all that the request has changed, which a rebuild makes long.
    pub(super) fn rank(&self, cx: &Context, standings: &[&RatingStanding]) -> Result<()> {
        let players = Vec::from_iter(standings.iter().map(|standing| standing.player));
        self.unrank(cx, &players)?;
        // A season's table has one order, and keeps everyone who qualified.
        let is_all_time = self.season == ALL_TIME;
        let measures: &[_] = match is_all_time {
            true => &[Measure::Rating, Measure::Wins, Measure::Streak],
            false => &[Measure::Rating],
        };
        let mut rows = Vec::new();
        for standing in standings.iter().filter(|it| it.games_to_rank() == 0) {
            let until = is_all_time.then(|| standing.played + self.pool.longest_idle());
            for &measure in measures {
                let key = measure.key(standing);
                rows.push((standing.player, measure as i64, key, until));
            }
        }
        let sql = "INSERT INTO ranks SELECT ?, value ->> 0, value ->> 1, value ->> 2, value ->> 3
                   FROM json_each(?) WHERE value ->> 0 NOT IN (SELECT player FROM unlisted)
                   AND NOT EXISTS (SELECT * FROM accounts CROSS JOIN bars ON account = accounts.id
                                   WHERE player = value ->> 0 AND +community = ?)";
        cx.db.run(sql, (self.id, Json(rows), self.community))?;
        roles::after_ranking(cx, self.community)
    }

    pub(super) fn unrank(&self, cx: &Context, players: &[PlayerId]) -> Result<()> {
        let sql =
            "DELETE FROM ranks WHERE sheet = ? AND player IN (SELECT value FROM json_each(?))";
        cx.db.run(sql, (self.id, Json(players)))?;
        Ok(())
    }

    /// The order as of now. Whoever has been idle too long drops off here, when somebody looks.
    pub fn ranking(&self, cx: &Context, measure: Measure) -> Result<Ranking> {
        if cx.db.is_readonly(rusqlite::MAIN_DB)? {
            return Ranking::without_writing(cx, self.id, measure as i64);
        }
        let is_current = expire(cx, self.id)?;
        let sql = "SELECT coalesce(sum(players), 0) FROM rank_counts
                   WHERE sheet = ? AND measure = ? AND shift = ?";
        let (list, measure) = (self.id, measure as i64);
        Ok(Ranking {
            list,
            measure,
            is_current,
            idle_at: None,
            players: cx.db.one(sql, (list, measure, SHIFTS[0]), value)?,
        })
    }
}

/// Takes idle players off a list, and says whether that was all of them.
pub fn expire(cx: &Context, list: i64) -> Result<bool> {
    let sql = "DELETE FROM ranks WHERE (sheet, player, measure) IN (
                   SELECT sheet, player, measure FROM ranks INDEXED BY ranks_by_expiry
                   WHERE sheet = ? AND until <= ? LIMIT ?)";
    let is_done = cx.db.run(sql, (list, cx.now, RANKS_IN_A_SLICE))? < RANKS_IN_A_SLICE;
    if !is_done {
        cx.continue_later(EXPIRY_JOB, list)?;
    }
    Ok(is_done)
}

pub struct Ranking {
    list: i64,
    measure: i64,
    /// Nobody is left on it who should have dropped off.
    pub is_current: bool,
    pub players: usize,
    /// Set on a read-only connection, which cannot remove idle players. Queries then skip those who
    /// are idle at this time, and so must count rows instead of using `rank_counts`.
    idle_at: Option<Moment>,
}

impl Ranking {
    fn without_writing(cx: &Context, list: i64, measure: i64) -> Result<Self> {
        let sql = "SELECT count(*) FROM ranks
                   WHERE sheet = ? AND measure = ? AND (until <= ?) IS NOT 1";
        Ok(Self {
            list,
            measure,
            is_current: true,
            players: cx.db.one(sql, (list, measure, cx.now), value)?,
            idle_at: Some(cx.now),
        })
    }

    fn active(&self, cx: &Context, skipped: usize, most: usize) -> Result<Vec<PlayerId>> {
        let sql = "SELECT player FROM ranks INDEXED BY ranks_in_order
                   WHERE sheet = ? AND measure = ? AND (until <= ?) IS NOT 1
                   ORDER BY key DESC, player LIMIT ? OFFSET ?";
        let params = (self.list, self.measure, self.idle_at, most, skipped);
        Ok(cx.db.all(sql, params, value)?)
    }

    /// Everyone on it whose rating is among `points`, if its measure is the rating.
    pub fn rated(&self, cx: &Context, points: RangeInclusive<i64>) -> Result<Vec<PlayerId>> {
        let sql = "SELECT player FROM ranks INDEXED BY ranks_in_order
                   WHERE sheet = ? AND measure = ? AND key BETWEEN ? AND ? AND (until <= ?) IS NOT 1";
        let params = (
            self.list,
            self.measure,
            points.start(),
            points.end(),
            self.idle_at,
        );
        Ok(cx.db.all(sql, params, value)?)
    }

    /// A player's place, counting from 1.
    pub fn place_of(&self, cx: &Context, player: PlayerId) -> Result<Option<usize>> {
        if self.idle_at.is_some() {
            let all = self.active(cx, 0, self.players)?;
            return Ok(all.iter().position(|&it| it == player).map(|it| it + 1));
        }
        let Self { list, measure, .. } = self;
        let sql = "SELECT key FROM ranks WHERE sheet = ? AND player = ? AND measure = ?";
        let Some(key) = cx.db.maybe(sql, (list, player, measure), value::<i64>)? else {
            return Ok(None);
        };
        let sql = "SELECT count(*) FROM ranks INDEXED BY ranks_in_order
                   WHERE sheet = ? AND measure = ? AND key = ? AND player < ?";
        let mut ahead: usize = cx.db.one(sql, (list, measure, key, player), value)?;
        let mut ceiling = i64::MAX;
        for shift in SHIFTS {
            let sql = "SELECT coalesce(sum(players), 0) FROM rank_counts
                       WHERE sheet = ? AND measure = ? AND shift = ?
                         AND bucket > ? AND bucket <= ?";
            let between = (list, measure, shift, key >> shift, ceiling >> shift);
            ahead += cx.db.one(sql, between, value::<usize>)?;
            ceiling = top_of(key >> shift, shift);
        }
        Ok(Some(ahead + 1))
    }

    /// Up to `most` players, after the first `skipped`.
    pub fn page(&self, cx: &Context, mut skipped: usize, most: usize) -> Result<Vec<PlayerId>> {
        if self.idle_at.is_some() {
            return self.active(cx, skipped, most);
        }
        let Self { list, measure, .. } = self;
        // Each level passes over whole buckets, and leaves the next to look inside one.
        let mut ceiling = i64::MAX;
        for shift in SHIFTS {
            let sql = "SELECT bucket, players FROM rank_counts
                       WHERE sheet = ? AND measure = ? AND shift = ? AND bucket <= ?
                       ORDER BY bucket DESC";
            let mut statement = cx.db.prepare_cached(sql)?;
            for row in statement.query_map((list, measure, shift, ceiling >> shift), tuple)? {
                let (bucket, players): (i64, usize) = row?;
                if skipped < players {
                    ceiling = top_of(bucket, shift);
                    break;
                }
                skipped -= players;
                ceiling = (bucket << shift) - 1;
            }
        }
        let sql = "SELECT player FROM ranks INDEXED BY ranks_in_order
                   WHERE sheet = ? AND measure = ? AND key <= ?
                   ORDER BY key DESC, player LIMIT ? OFFSET ?";
        let rest = (list, measure, ceiling, most, skipped);
        Ok(cx.db.all(sql, rest, value)?)
    }
}

/// The greatest key in a bucket.
fn top_of(bucket: i64, shift: u32) -> i64 {
    ((bucket + 1) << shift) - 1
}

/// Whether a player lets themselves be shown on leaderboards.
pub fn is_listed(cx: &Context, player: PlayerId) -> Result<bool> {
    let sql = "SELECT NOT EXISTS (SELECT * FROM unlisted WHERE player = ?)";
    Ok(cx.db.one(sql, [player], value)?)
}

/// Takes a player off every leaderboard, or puts them back. A closed season keeps their place, and
/// hides their name.
pub fn set_listed(cx: &Context, player: PlayerId, listed: bool) -> Result<()> {
    let sql = match listed {
        true => "DELETE FROM unlisted WHERE player = ?",
        false => "INSERT OR IGNORE INTO unlisted VALUES (?)",
    };
    cx.db.run(sql, [player])?;
    cx.web.changed(Subject::Visibility);
    rerank(cx, player)
}

/// Puts a player where they now belong on each list, as after a bar.
pub fn rerank(cx: &Context, player: PlayerId) -> Result<()> {
    for list in RatingList::of_player(cx, player)? {
        list.rank(cx, &[&list.standing(cx, player)?])?;
    }
    Ok(())
}

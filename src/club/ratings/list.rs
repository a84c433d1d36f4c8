//! One set of ratings: a community's pool, for all time or for one season. In SQL it is a row of
//! `sheets`.

use std::time::Duration;

use rusqlite::Row;

use super::{RatingStanding, starting};
use crate::db::{Json, Sql, value};
use crate::protocol::{CommunityId, PlayerId, Result};
use crate::rating::Rating;
use crate::runtime::Context;
use crate::time::{DAY, Moment};

/// Stands in place of a season's number. Seasons count from 1.
pub const ALL_TIME: i64 = 0;

/// Games of one pace, which are rated apart from the other's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pool {
    Correspondence,
    Live,
}

impl Pool {
    pub const ALL: [Self; 2] = [Self::Correspondence, Self::Live];

    pub const fn new(live: bool) -> Self {
        if live {
            Self::Live
        } else {
            Self::Correspondence
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Correspondence => "correspondence",
            Self::Live => "live",
        }
    }

    /// Its name at the start of a line.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Correspondence => "Correspondence",
            Self::Live => "Live",
        }
    }

    /// How long a player stays ranked after their last game. One by correspondence may itself
    /// take months.
    pub fn longest_idle(self) -> Duration {
        match self {
            Self::Correspondence => 180 * DAY,
            Self::Live => 90 * DAY,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct RatingList {
    pub id: i64,
    pub community: CommunityId,
    pub pool: Pool,
    pub season: i64,
    pub games: usize,
    /// Its season has been closed, but its final table is still being written.
    pub is_closing: bool,
}

impl RatingList {
    /// The lists on which a game has been played, the busier pool first.
    pub fn all(cx: &Context, community: CommunityId, season: i64) -> Result<Vec<Self>> {
        let sql = "SELECT * FROM sheets WHERE community = ? AND season = ? AND games > 0
                   ORDER BY games DESC, live";
        Ok(cx.db.all(sql, (community, season), Self::from_row)?)
    }

    /// The list of `pool`, or of the busier one, if a game has been played on it.
    pub fn find(
        cx: &Context,
        community: CommunityId,
        season: i64,
        pool: Option<Pool>,
    ) -> Result<Option<Self>> {
        let mut lists = Self::all(cx, community, season)?.into_iter();
        Ok(lists.find(|list| pool.is_none_or(|pool| pool == list.pool)))
    }

    /// Every list on which `player` has a standing, drafts included.
    pub fn of_player(cx: &Context, player: PlayerId) -> Result<Vec<Self>> {
        let sql = "SELECT sheets.* FROM standings JOIN sheets ON id = sheet WHERE player = ?";
        Ok(cx.db.all(sql, [player], Self::from_row)?)
    }

    pub(super) fn open(
        cx: &Context,
        community: CommunityId,
        season: i64,
        pool: Pool,
    ) -> Result<Self> {
        let key = (community, season, pool == Pool::Live);
        let sql = "INSERT OR IGNORE INTO sheets (community, season, live) VALUES (?, ?, ?)";
        cx.db.run(sql, key)?;
        let sql = "SELECT * FROM sheets WHERE community = ? AND season = ? AND live = ?";
        Ok(cx.db.one(sql, key, Self::from_row)?)
    }

    /// The draft that a rebuild makes of a list. Its season is stored as `-1 - season`.
    pub(super) fn open_draft(
        cx: &Context,
        community: CommunityId,
        season: i64,
        pool: Pool,
    ) -> Result<Self> {
        Self::open(cx, community, -1 - season, pool)
    }

    pub(super) fn drafts(cx: &Context, community: CommunityId) -> Result<Vec<Self>> {
        let sql = "SELECT * FROM sheets WHERE community = ? AND season < 0 ORDER BY id";
        Ok(cx.db.all(sql, [community], Self::from_row)?)
    }

    /// Makes this draft the list that people see, and `old` a draft.
    pub(super) fn replace(&self, cx: &Context, old: &Self) -> Result<()> {
        // The swap goes through a spare season number, since the column must stay unique.
        for (season, id) in [
            (i64::MIN, old.id),
            (self.season, self.id),
            (-1 - self.season, old.id),
        ] {
            cx.db
                .run("UPDATE sheets SET season = ? WHERE id = ?", (season, id))?;
        }
        Ok(())
    }

    /// The standing of `player`, which is a newcomer's if they have not played here.
    pub fn standing(&self, cx: &Context, player: PlayerId) -> Result<RatingStanding> {
        let sql = "SELECT * FROM standings WHERE player = ? AND sheet = ?";
        let found = cx.db.maybe(sql, (player, self.id), read_standing)?;
        found.map_or_else(|| self.first_standing(cx, player), Ok)
    }

    /// How `player` stands before their first game.
    pub(super) fn first_standing(&self, cx: &Context, player: PlayerId) -> Result<RatingStanding> {
        let mut standing = RatingStanding::new(player);
        if self.season == ALL_TIME {
            standing.rating = starting::rating(cx, self.community, player)?;
        }
        Ok(standing)
    }

    pub(super) fn save(&self, cx: &Context, standings: &[&RatingStanding]) -> Result<()> {
        self.save_unranked(cx, standings)?;
        self.rank(cx, standings)
    }

    pub(super) fn save_unranked(&self, cx: &Context, standings: &[&RatingStanding]) -> Result<()> {
        for standing in standings {
            let row = (
                self.id,
                standing.player,
                standing.rating.value,
                standing.rating.deviation,
                standing.rating.volatility,
                standing.played,
                standing.games,
                Json(&standing.wins),
                Json(&standing.streak),
                standing.best_streak,
            );
            // `REPLACE` would cost what a trigger does: see `rank`.
            let sql = "INSERT INTO standings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
                       ON CONFLICT DO UPDATE
                       SET rating = ?3, deviation = ?4, volatility = ?5, played = ?6, games = ?7,
                           wins = ?8, streak = ?9, best_streak = ?10";
            cx.db.run(sql, row)?;
        }
        Ok(())
    }

    pub(super) fn remove(&self, cx: &Context, player: PlayerId) -> Result<()> {
        let sql = "DELETE FROM standings WHERE player = ? AND sheet = ?";
        cx.db.run(sql, (player, self.id))?;
        self.unrank(cx, &[player])
    }

    /// Makes `from`'s standing `to`'s, unless they have one from more games.
    pub(super) fn hand_over(&self, cx: &Context, from: PlayerId, to: PlayerId) -> Result<()> {
        let standing = RatingStanding {
            player: to,
            ..self.standing(cx, from)?
        };
        if standing.games > self.standing(cx, to)?.games {
            self.save(cx, &[&standing])?;
        }
        self.remove(cx, from)
    }

    /// Deletes up to `most` of its rows, and says how many went. If that is fewer, it is gone.
    pub(super) fn delete(&self, cx: &Context, most: usize) -> Result<usize> {
        let mut deleted = self.delete_ledger(cx, most)?;
        for sql in [
            "DELETE FROM standings WHERE rowid IN (SELECT rowid FROM standings WHERE sheet = ?1 LIMIT ?2)",
            "DELETE FROM ranks WHERE (sheet, player, measure)
             IN (SELECT sheet, player, measure FROM ranks WHERE sheet = ?1 LIMIT ?2)",
        ] {
            deleted += cx.db.run(sql, (self.id, most - deleted))?;
        }
        if deleted < most {
            cx.db.run("DELETE FROM sheets WHERE id = ?", [self.id])?;
        }
        Ok(deleted)
    }

    pub(super) fn delete_ledger(&self, cx: &Context, most: usize) -> Result<usize> {
        let sql = "DELETE FROM ledger WHERE (sheet, position, player)
                   IN (SELECT sheet, position, player FROM ledger WHERE sheet = ? LIMIT ?)";
        Ok(cx.db.run(sql, (self.id, most))?)
    }

    pub(super) fn load(cx: &Context, id: i64) -> Result<Option<Self>> {
        Ok(cx
            .db
            .maybe("SELECT * FROM sheets WHERE id = ?", [id], Self::from_row)?)
    }

    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        let season: i64 = row.get("season")?;
        Ok(Self {
            id: row.get("id")?,
            community: row.get("community")?,
            pool: Pool::new(row.get("live")?),
            season: season.max(-1 - season),
            games: row.get("games")?,
            is_closing: row.get("is_closing")?,
        })
    }
}

/// The number of the season that is running.
pub fn current_season(cx: &Context, community: CommunityId) -> Result<i64> {
    let sql = "SELECT coalesce(max(number), 0) + 1 FROM seasons WHERE community = ?";
    Ok(cx.db.one(sql, [community], value)?)
}

/// When a season was closed, if it has been.
pub fn closing_of(cx: &Context, community: CommunityId, season: i64) -> Result<Option<Moment>> {
    let sql = "SELECT closed FROM seasons WHERE community = ? AND number = ?";
    Ok(cx.db.maybe(sql, (community, season), value)?)
}

pub(super) fn read_rating(row: &Row) -> rusqlite::Result<Rating> {
    Ok(Rating {
        value: row.get("rating")?,
        deviation: row.get("deviation")?,
        volatility: row.get("volatility")?,
    })
}

pub(super) fn read_standing(row: &Row) -> rusqlite::Result<RatingStanding> {
    Ok(RatingStanding {
        player: row.get("player")?,
        rating: read_rating(row)?,
        played: row.get("played")?,
        games: row.get("games")?,
        wins: row.get::<_, Json<_>>("wins")?.0,
        streak: row.get::<_, Json<_>>("streak")?.0,
        best_streak: row.get("best_streak")?,
    })
}

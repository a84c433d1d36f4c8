//! The record of what each community's admins have done. Nobody can edit it.

use rusqlite::Row;
use serde::{Deserialize, Serialize};

use super::access;
use super::channels::Rule;
use crate::db::{Json, Sql, value};
use crate::game::Control;
use crate::protocol::{AccountId, CommunityId, GameId, PlaceId, Result};
use crate::runtime::{Call, Context};
use crate::time::Moment;

pub const EXPORT: (&str, &str) = (
    "admin_acts",
    "WITH mine AS (SELECT id FROM accounts WHERE player = ?1)
     SELECT community, at AS done_at, act, game, reason,
            iif(admin IN mine, 'by you', 'about you') AS role
     FROM admin_acts
     WHERE admin IN mine OR subject IN mine OR game IN (SELECT game FROM seats WHERE player = ?1)
     ORDER BY id",
);
/// A reason is free text, which may say anything about those whom it concerns.
pub const ERASE: &str = "
    WITH mine AS (SELECT id FROM accounts WHERE player = ?1)
    UPDATE admin_acts SET reason = NULL, admin = iif(admin IN mine, NULL, admin),
                          subject = iif(subject IN mine, NULL, subject)
    WHERE admin IN mine OR subject IN mine OR game IN (SELECT game FROM seats WHERE player = ?1)";

/// Stored as JSON, so a variant is never renamed.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AdminAction {
    Time(Option<Control>),
    Rated(bool),
    Claim(bool),
    KeepBoards(bool),
    Language(String),
    Channel(PlaceId, Rule),
    /// Results are as PGN writes them. `was` is `None` for a game that was running.
    Adjudicate {
        result: String,
        was: Option<String>,
    },
    Void {
        was: Option<String>,
        rated: bool,
    },
    Record {
        result: String,
        /// In words, if it was not the day on which it was recorded.
        date: Option<String>,
    },
    /// Each of the games gets an entry of its own as well.
    VoidAll {
        games: usize,
    },
    StartingRating(Option<i64>),
    Import {
        ratings: usize,
        results: usize,
    },
    Assign,
    Bar,
    Unbar,
    Watching(bool),
    ClubPage(bool),
    /// Places count from 1.
    LadderMove {
        from: usize,
        to: usize,
    },
    LadderSort,
    LadderClose,
    /// One side's part in a ruling on a match's game, which needs both.
    MatchRuling {
        result: String,
        is_agreement: bool,
    },
}

pub struct LogEntry {
    pub at: Moment,
    /// Like `subject`, it is `None` once its owner has had their data deleted.
    pub admin: Option<AccountId>,
    pub action: AdminAction,
    pub game: Option<GameId>,
    pub subject: Option<AccountId>,
    pub reason: Option<String>,
}

impl LogEntry {
    /// Logs the caller's `action`. Refuses if it could not be announced here.
    pub fn record(
        cx: &Context,
        call: &Call,
        action: AdminAction,
        game: Option<GameId>,
        subject: Option<AccountId>,
        reason: Option<String>,
    ) -> Result<Self> {
        let community = access::community_of(call)?;
        call.ensure_we_can_post()?;
        let sql = "INSERT INTO admin_acts (community, at, admin, act, game, subject, reason)
                   VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING *";
        let (admin, action) = (call.account, Json(action));
        let row = (community, cx.now, admin, action, game, subject, reason);
        Ok(cx.db.one(sql, row, Self::from_row)?)
    }

    /// Logs the `action` on one `game` of those that an admin has just voided together.
    pub fn record_as_part(
        cx: &Context,
        community: CommunityId,
        action: AdminAction,
        game: GameId,
    ) -> Result<()> {
        let sql = "INSERT INTO admin_acts (community, at, admin, act, game, reason)
                   SELECT community, ?2, admin, ?3, ?4, reason FROM admin_acts
                   WHERE community = ?1 AND act -> 'voidall' IS NOT NULL ORDER BY id DESC LIMIT 1";
        cx.db.run(sql, (community, cx.now, Json(action), game))?;
        Ok(())
    }

    /// The latest about `game`.
    pub fn last_on(cx: &Context, game: GameId) -> Result<Option<Self>> {
        let sql = "SELECT * FROM admin_acts WHERE game = ? ORDER BY id DESC LIMIT 1";
        Ok(cx.db.maybe(sql, [game], Self::from_row)?)
    }

    pub fn count(cx: &Context, community: CommunityId) -> Result<usize> {
        let sql = "SELECT count(*) FROM admin_acts WHERE community = ?";
        Ok(cx.db.one(sql, [community], value)?)
    }

    /// At most `most` of them, latest first, after skipping `skipped`.
    pub fn latest(
        cx: &Context,
        community: CommunityId,
        skipped: usize,
        most: usize,
    ) -> Result<Vec<Self>> {
        let sql = "SELECT * FROM admin_acts WHERE community = ? ORDER BY id DESC LIMIT ? OFFSET ?";
        Ok(cx.db.all(sql, (community, most, skipped), Self::from_row)?)
    }

    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            at: row.get("at")?,
            admin: row.get("admin")?,
            action: row.get::<_, Json<_>>("act")?.0,
            game: row.get("game")?,
            subject: row.get("subject")?,
            reason: row.get("reason")?,
        })
    }
}

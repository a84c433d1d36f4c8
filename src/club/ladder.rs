//! A community's ladder: who stands where, and what a challenge does to that.

mod challenge;

use std::time::Duration;

pub use challenge::{LadderChallenge, REPEAT_WAIT, close_challenge, note_game};

use super::defaults::{setting, store};
use crate::db::{Sql, tuple};
use crate::protocol::{AccountId, CommunityId, PlayerId, Result};
use crate::runtime::Context;
use crate::time::{DAY, Moment};

/// With no ladder game for this long, a player no longer stands in a challenger's way.
pub const IDLE_AFTER: Duration = DAY.saturating_mul(60);

pub const EXPORT: (&str, &str) = (
    "ladders",
    "SELECT community, active AS active_at, ignored,
            (SELECT count(*) FROM ladder_places AS above
             WHERE community = own.community AND position <= own.position) AS rank
     FROM ladder_places AS own WHERE player = ?1",
);
pub const EXPORT_CHALLENGES: (&str, &str) = (
    "ladder_challenges",
    "SELECT community, iif(challenger = ?1, 'by you', 'to you') AS role, made AS made_at, game
     FROM ladder_challenges WHERE challenger = ?1 OR defender = ?1",
);
pub const ERASE: &str = "DELETE FROM ladder_places WHERE player = ?1";
pub const ERASE_CHALLENGES: &str =
    "DELETE FROM ladder_challenges WHERE challenger = ?1 OR defender = ?1";

pub struct Ladder {
    pub community: CommunityId,
    /// How many places above themselves a player may challenge.
    pub reach: usize,
    /// From the top, each with when they were last active on it.
    pub players: Vec<(PlayerId, Moment)>,
}

impl Ladder {
    pub fn of(cx: &Context, community: CommunityId) -> Result<Option<Self>> {
        let Some(Some(reach)) = setting(cx, Some(community), "ladder")? else {
            return Ok(None);
        };
        let sql = "SELECT player, active FROM ladder_places WHERE community = ? ORDER BY position";
        Ok(Some(Self {
            community,
            reach,
            players: cx.db.all(sql, [community], tuple)?,
        }))
    }

    /// Opens a ladder, or changes the reach of the one that there is.
    pub fn open(cx: &Context, community: CommunityId, reach: usize) -> Result<()> {
        store(cx, community, "ladder", reach)
    }

    /// Its open challenges and running games go on as ordinary ones.
    pub fn close(self, cx: &Context) -> Result<()> {
        for sql in [
            "DELETE FROM ladder_places WHERE community = ?",
            "DELETE FROM ladder_challenges WHERE community = ?",
        ] {
            cx.db.run(sql, [self.community])?;
        }
        store(cx, self.community, "ladder", None::<usize>)
    }

    /// From 0.
    pub fn index_of(&self, player: PlayerId) -> Option<usize> {
        self.players.iter().position(|&(other, _)| other == player)
    }

    /// Puts `player` at the bottom.
    pub fn add(&mut self, cx: &Context, player: PlayerId) -> Result<()> {
        let sql = "INSERT INTO ladder_places (player, community, position, active)
                   SELECT ?1, ?2, coalesce(max(position), 0) + 1, ?3 FROM ladder_places
                   WHERE community = ?2";
        cx.db.run(sql, (player, self.community, cx.now))?;
        self.players.push((player, cx.now));
        Ok(())
    }

    /// Moves the player at `from` to `to`, and each of those between by one place.
    pub fn shift(&mut self, cx: &Context, from: usize, to: usize) -> Result<()> {
        let moved = self.players.remove(from);
        self.players.insert(to, moved);
        self.save_order(cx)
    }

    pub fn save_order(&self, cx: &Context) -> Result<()> {
        for (position, (player, _)) in self.players.iter().enumerate() {
            let sql = "UPDATE ladder_places SET position = ?3
                       WHERE player = ?1 AND community = ?2 AND position != ?3";
            cx.db.run(sql, (player, self.community, position))?;
        }
        Ok(())
    }
}

/// Takes `player` off a ladder. A challenge or game of theirs goes on as an ordinary one.
pub fn remove(cx: &Context, community: CommunityId, player: PlayerId) -> Result<()> {
    for sql in [
        "DELETE FROM ladder_places WHERE player = ?1 AND community = ?2",
        "DELETE FROM ladder_challenges WHERE community = ?2 AND ?1 IN (challenger, defender)",
    ] {
        cx.db.run(sql, (player, community))?;
    }
    Ok(())
}

/// Linked accounts keep the higher of their places. An account that is unlinked takes none along.
pub fn transfer(cx: &Context, from: PlayerId, to: PlayerId, only: Option<AccountId>) -> Result<()> {
    if only.is_some() {
        return Ok(());
    }
    for sql in [
        "DELETE FROM ladder_places AS lower WHERE player IN (?1, ?2) AND EXISTS (
             SELECT * FROM ladder_places WHERE player IN (?1, ?2)
             AND community = lower.community AND position < lower.position)",
        "UPDATE ladder_places SET player = ?2 WHERE player = ?1",
        "UPDATE ladder_challenges SET challenger = ?2 WHERE challenger = ?1",
        "UPDATE ladder_challenges SET defender = ?2 WHERE defender = ?1",
    ] {
        cx.db.run(sql, (from, to))?;
    }
    Ok(())
}

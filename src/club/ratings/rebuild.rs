//! Working out a community's ratings afresh from its games, a slice at a time.
//!
//! The work is done on drafts, while the lists that people see go on taking in new results. Once
//! the drafts have caught up, the two change places in one step. Closed seasons stay as they were
//! announced.

use serde::{Deserialize, Serialize};

use super::ledger::{ADD_ENDINGS, RatedGame, enter};
use super::list::{ALL_TIME, Pool, RatingList, current_season, read_standing};
use crate::db::{Json, Sql, tuple, value};
use crate::protocol::{CommunityId, Outcome, Result};
use crate::runtime::Context;

/// Does the next slice of a community's rebuild.
pub const REBUILD_JOB: &str = "ratings_slice";

/// The size of a slice: rows that are only read or deleted, games that are rated, and players who
/// are ranked.
const ROWS: usize = 500;
const GAMES: usize = 50;
const PLAYERS: usize = 100;

/// Stored as JSON.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Stage {
    /// Deleting the drafts, which after a rebuild are the lists that it replaced.
    Clearing,
    /// Giving a position to each game that lacks one, after the game with this id.
    Listing(i64),
    /// Rating the games after this position.
    Entering(i64),
    /// Ranking the players after a row of a draft, and rating the games that end meanwhile.
    Ranking { entered: i64, draft: i64, row: i64 },
}

/// Asks for a rebuild. One that is under way is finished first, so that none is put off for ever.
pub fn request_rebuild(cx: &Context, community: CommunityId) -> Result<()> {
    let sql = "INSERT INTO rebuilds VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET is_wanted = 1";
    cx.db.run(sql, (community, Json(Stage::Clearing)))?;
    cx.continue_later(REBUILD_JOB, community.0)
}

/// Whether the lists that people see still lack a correction.
pub fn is_rebuilding(cx: &Context, community: CommunityId) -> Result<bool> {
    Ok(match load(cx, community)? {
        None | Some((Stage::Clearing, false)) => false,
        Some(_) => true,
    })
}

fn load(cx: &Context, community: CommunityId) -> Result<Option<(Stage, bool)>> {
    let sql = "SELECT stage, is_wanted FROM rebuilds WHERE community = ?";
    let found = cx.db.maybe(sql, [community], tuple)?;
    Ok(found.map(|(Json(stage), is_wanted)| (stage, is_wanted)))
}

/// Goes on until a stage has used up its slice, so a small community is done in one run.
pub fn continue_rebuild(cx: &Context, subject: i64) -> Result<Outcome> {
    let community = CommunityId(subject);
    let Some((mut stage, mut is_wanted)) = load(cx, community)? else {
        return Ok(Outcome::default());
    };
    loop {
        let is_done = match &mut stage {
            Stage::Clearing => clear_drafts(cx, community)?,
            Stage::Listing(after) => list_games(cx, community, after)?,
            Stage::Entering(after) => enter_games(cx, community, after, false)?,
            Stage::Ranking {
                entered,
                draft,
                row,
            } => enter_games(cx, community, entered, true)? && rank(cx, community, draft, row)?,
        };
        if !is_done {
            let sql = "UPDATE rebuilds SET stage = ?, is_wanted = ? WHERE community = ?";
            cx.db.run(sql, (Json(stage), is_wanted, community))?;
            return Ok(Outcome::default().job(REBUILD_JOB, subject, Some(cx.now)));
        }
        stage = match stage {
            Stage::Clearing if std::mem::take(&mut is_wanted) => Stage::Listing(0),
            Stage::Clearing => {
                cx.db
                    .run("DELETE FROM rebuilds WHERE community = ?", [community])?;
                return Ok(Outcome::default().job(REBUILD_JOB, subject, None));
            }
            Stage::Listing(_) => Stage::Entering(0),
            Stage::Entering(entered) => Stage::Ranking {
                entered,
                draft: 0,
                row: 0,
            },
            Stage::Ranking { .. } => {
                publish(cx, community)?;
                Stage::Clearing
            }
        };
    }
}

// Each of these does one slice, moves its cursor on, and says whether its stage is done.

fn clear_drafts(cx: &Context, community: CommunityId) -> Result<bool> {
    let mut room = ROWS;
    for draft in RatingList::drafts(cx, community)? {
        room -= draft.delete(cx, room)?;
        if room == 0 {
            return Ok(false);
        }
    }
    Ok(true)
}

fn list_games(cx: &Context, community: CommunityId, after: &mut i64) -> Result<bool> {
    let sql = "SELECT id FROM games WHERE rated_in = ? AND id > ? ORDER BY id LIMIT ?";
    let games: Vec<i64> = cx.db.all(sql, (community, *after, ROWS), value)?;
    let sql =
        format!("{ADD_ENDINGS} AND id IN (SELECT value FROM json_each(?)) ORDER BY ended, id");
    cx.db.run(&sql, [Json(&games)])?;
    *after = games.last().copied().unwrap_or(*after);
    Ok(games.len() < ROWS)
}

fn enter_games(cx: &Context, community: CommunityId, after: &mut i64, ranks: bool) -> Result<bool> {
    let last: i64 = cx
        .db
        .one("SELECT coalesce(max(position), 0) FROM endings", [], value)?;
    let until = last.min(*after + 4 * ROWS as i64);
    let games = RatedGame::between(cx, community, *after, until, GAMES)?;
    *after = games.get(GAMES - 1).map_or(until, |game| game.position);
    let open = |season, pool| RatingList::open_draft(cx, community, season, pool);
    for update in enter(cx, community, &games, open)? {
        update.save_unranked(cx)?;
        if ranks {
            update.rank(cx)?;
        }
    }
    Ok(*after == last)
}

fn rank(cx: &Context, community: CommunityId, draft: &mut i64, row: &mut i64) -> Result<bool> {
    let first = *draft;
    for list in RatingList::drafts(cx, community)?
        .iter()
        .filter(|list| list.id >= first)
    {
        if list.id != *draft {
            (*draft, *row) = (list.id, 0);
        }
        let sql =
            "SELECT rowid, * FROM standings WHERE sheet = ? AND rowid > ? ORDER BY rowid LIMIT ?";
        let standings = cx.db.all(sql, (list.id, *row, PLAYERS), |found| {
            *row = found.get(0)?;
            read_standing(found)
        })?;
        list.rank(cx, &Vec::from_iter(&standings))?;
        if standings.len() == PLAYERS {
            return Ok(false);
        }
    }
    Ok(true)
}

fn publish(cx: &Context, community: CommunityId) -> Result<()> {
    for season in [ALL_TIME, current_season(cx, community)?] {
        for pool in Pool::ALL {
            let draft = RatingList::open_draft(cx, community, season, pool)?;
            draft.replace(cx, &RatingList::open(cx, community, season, pool)?)?;
        }
    }
    Ok(())
}

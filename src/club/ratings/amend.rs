//! Correcting ratings after a ruling or a link. A change affects its own players, then whoever
//! plays one of them later, and so on. Only those games are rated again.

use std::collections::{BTreeMap, BTreeSet};

use super::ledger::{ADD_ENDINGS, ListUpdate, RatedGame};
use super::list::read_rating;
use super::{ALL_TIME, Pool, RatingList, RatingStanding, current_season};
use crate::db::{Sql, tuple, value};
use crate::protocol::{CommunityId, GameId, PlayerId, Result};
use crate::rating::Score;
use crate::runtime::Context;

/// Corrects the ratings after a new result for a finished game that is rated in `community`, or was
/// until now.
pub fn after_ruling(cx: &Context, community: CommunityId, game: GameId) -> Result<()> {
    cx.db.run(&format!("{ADD_ENDINGS} AND id = ?"), [game])?;
    let sql = "SELECT position, season, live FROM endings JOIN games ON id = game WHERE game = ?";
    let Some((position, season, live)) = cx.db.maybe(sql, [game], tuple::<(i64, i64, _)>)? else {
        return Ok(());
    };
    let sql = "SELECT DISTINCT player FROM seats WHERE game = ?";
    let players = cx.db.all(sql, [game], value)?;
    let running = (season == current_season(cx, community)?).then_some(season);
    for season in [ALL_TIME].into_iter().chain(running) {
        let list = RatingList::open(cx, community, season, Pool::new(live))?;
        replay(cx, list, &players, position)?;
    }
    Ok(())
}

/// Corrects the ratings after seats have moved from one player to another.
pub fn after_transfer(cx: &Context, from: PlayerId, to: PlayerId) -> Result<()> {
    let sql = "SELECT DISTINCT rated_in, live FROM seats JOIN games ON id = game
               WHERE player = ? AND running = 0 AND rated_in IS NOT NULL";
    for (community, live) in cx.db.all(sql, [to], tuple)? {
        for season in [ALL_TIME, current_season(cx, community)?] {
            let list = RatingList::open(cx, community, season, Pool::new(live))?;
            let giver = Positions::of(cx, &list, from)?;
            let taker = Positions::of(cx, &list, to)?;
            let Some(&since) = giver.changes().chain(taker.changes()).min() else {
                continue;
            };
            if giver.entered == taker.due && giver.due.is_empty() && taker.entered.is_empty() {
                rename(cx, &list, from, to)?;
            } else {
                replay(cx, list, &[from, to], since)?;
            }
        }
    }
    Ok(())
}

/// The positions of a player's games on a list: as its ledger has them, and as it should.
struct Positions {
    entered: BTreeSet<i64>,
    due: BTreeSet<i64>,
}

impl Positions {
    fn of(cx: &Context, list: &RatingList, player: PlayerId) -> Result<Self> {
        let sql = "SELECT position FROM ledger INDEXED BY ledger_by_player
                   WHERE sheet = ? AND player = ?";
        let games = RatedGame::by(cx, list, player)?;
        Ok(Self {
            entered: BTreeSet::from_iter(cx.db.all(sql, (list.id, player), value)?),
            due: games.iter().map(|game| game.position).collect(),
        })
    }

    fn changes(&self) -> impl Iterator<Item = &i64> {
        self.entered.symmetric_difference(&self.due)
    }
}

/// Gives a whole record to somebody who has none, as when a new account is linked to an old one.
/// That changes no figure.
fn rename(cx: &Context, list: &RatingList, from: PlayerId, to: PlayerId) -> Result<()> {
    let sql = "UPDATE ledger INDEXED BY ledger_by_player SET player = ?3
               WHERE sheet = ?1 AND player = ?2";
    cx.db.run(sql, (list.id, from, to))?;
    list.hand_over(cx, from, to)?;
    let games = RatedGame::by(cx, list, to)?;
    for opponent in BTreeSet::from_iter(games.iter().map(|game| game.opponent_of(to))) {
        let mut standing = list.standing(cx, opponent)?;
        standing.wins.rename(from, to);
        standing.streak.rename(from, to);
        list.save(cx, &[&standing])?;
    }
    Ok(())
}

/// Rates again all that follows from the games of `players` at position `since` and after.
fn replay(cx: &Context, list: RatingList, players: &[PlayerId], since: i64) -> Result<()> {
    let (mut update, mut ahead, mut removed) =
        (ListUpdate::of(list), BTreeMap::new(), BTreeSet::new());
    // Only these players can have gained or lost a game. Others' rows are just overwritten.
    for &player in players {
        let sql = "DELETE FROM ledger INDEXED BY ledger_by_player
                   WHERE sheet = ? AND player = ? AND position >= ? RETURNING position";
        removed.extend(cx.db.all(sql, (list.id, player, since), value::<i64>)?);
        ahead.extend(rewind(cx, &mut update, player, since)?);
    }
    update.list.games = (list.games + ahead.len()).saturating_sub(removed.len());
    while let Some((position, game)) = ahead.pop_first() {
        for player in game.players {
            if !update.standings.contains_key(&player) {
                let theirs = rewind(cx, &mut update, player, position)?;
                ahead.extend(theirs.filter(|&(later, _)| later > position));
            }
        }
        update.enter(cx, &game)?;
    }
    update.save(cx)
}

/// Puts `player` in `update` as they stood before `position`, and gives their games from there.
fn rewind(
    cx: &Context,
    update: &mut ListUpdate,
    player: PlayerId,
    position: i64,
) -> Result<impl Iterator<Item = (i64, RatedGame)> + use<>> {
    let mut games = RatedGame::by(cx, &update.list, player)?;
    let later = games.split_off(games.partition_point(|game| game.position < position));
    let mut standing = RatingStanding::new(player);
    for game in &games {
        let score = Score::of(player, game.winner);
        standing.count(game.opponent_of(player), score, game.ended);
    }
    if let Some(last) = games.last() {
        let sql = "SELECT * FROM ledger WHERE sheet = ? AND position = ? AND player = ?";
        let row = (update.list.id, last.position, player);
        standing.rating = cx.db.one(sql, row, read_rating)?;
    }
    update.standings.insert(player, standing);
    Ok(later.into_iter().map(|game| (game.position, game)))
}

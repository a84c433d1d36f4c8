//! Correcting ratings after a ruling or a link. A change affects its own players, then whoever
//! plays one of them later, and so on. Only those games are rated again. Where that is too much work
//! for one request, a rebuild is asked for instead.

use std::collections::{BTreeMap, BTreeSet};

use super::ledger::{ADD_ENDINGS, ListUpdate, RatedGame};
use super::list::read_rating;
use super::{
    ALL_TIME, Pool, RatingList, RatingStanding, current_season, is_rebuilding, request_rebuild,
};
use crate::db::{Sql, tuple, value};
use crate::protocol::{CommunityId, GameId, PlayerId, Result};
use crate::rating::Score;
use crate::runtime::Context;

/// The work that one request may spend on corrections, counted in games that are read.
struct Budget(usize);

impl Budget {
    /// What it costs to rate a game again, or to rewrite a standing.
    const WRITE: usize = 20;

    fn new() -> Self {
        Self(1200)
    }

    fn spend(&mut self, cost: usize) -> bool {
        self.0 = self.0.saturating_sub(cost);
        self.0 > 0
    }

    /// The games of `player` that belong on `list`, or `None` if they exceed the budget.
    fn games_of(
        &mut self,
        cx: &Context,
        list: &RatingList,
        player: PlayerId,
    ) -> Result<Option<Vec<RatedGame>>> {
        let sql =
            "SELECT count(*) FROM (SELECT 1 FROM seats WHERE player = ? AND running = 0 LIMIT ?)";
        let is_affordable = self.spend(cx.db.one(sql, (player, self.0), value)?);
        is_affordable
            .then(|| RatedGame::by(cx, list, player))
            .transpose()
    }
}

/// Runs `correct` on each of `seasons`, and asks for a rebuild if it gives up. While a rebuild
/// is pending the ledger is out of date, so nothing is corrected from it.
fn correct_or_rebuild(
    cx: &Context,
    community: CommunityId,
    pool: Pool,
    seasons: impl IntoIterator<Item = i64>,
    mut correct: impl FnMut(RatingList) -> Result<bool>,
) -> Result<()> {
    for season in seasons {
        if is_rebuilding(cx, community)?
            || !correct(RatingList::open(cx, community, season, pool)?)?
        {
            return request_rebuild(cx, community);
        }
    }
    Ok(())
}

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
    let (seasons, mut budget) = ([ALL_TIME].into_iter().chain(running), Budget::new());
    correct_or_rebuild(cx, community, Pool::new(live), seasons, |list| {
        replay(cx, list, &players, position, &mut budget)
    })
}

/// Corrects the ratings after seats have moved from one player to another.
pub fn after_transfer(cx: &Context, from: PlayerId, to: PlayerId) -> Result<()> {
    let sql = "SELECT DISTINCT rated_in, live FROM seats JOIN games ON id = game
               WHERE player = ? AND running = 0 AND rated_in IS NOT NULL";
    let mut budget = Budget::new();
    for (community, live) in cx.db.all(sql, [to], tuple)? {
        let seasons = [ALL_TIME, current_season(cx, community)?];
        correct_or_rebuild(cx, community, Pool::new(live), seasons, |list| {
            transfer_on(cx, list, from, to, &mut budget)
        })?;
    }
    Ok(())
}

// The corrections below say whether the budget was enough. If not, they have written nothing.

fn transfer_on(
    cx: &Context,
    list: RatingList,
    from: PlayerId,
    to: PlayerId,
    budget: &mut Budget,
) -> Result<bool> {
    let (Some(kept), Some(taken)) = (
        budget.games_of(cx, &list, from)?,
        budget.games_of(cx, &list, to)?,
    ) else {
        return Ok(false);
    };
    let giver = Positions::of(cx, &list, from, &kept)?;
    let taker = Positions::of(cx, &list, to, &taken)?;
    let is_whole_record =
        giver.entered == taker.expected && giver.expected.is_empty() && taker.entered.is_empty();
    match giver.changes().chain(taker.changes()).min() {
        None => Ok(true),
        Some(_) if is_whole_record => rename(cx, &list, from, to, &taken, budget),
        Some(&since) => replay(cx, list, &[from, to], since, budget),
    }
}

/// The positions of a player's games on a list: as its ledger has them, and as it should.
struct Positions {
    entered: BTreeSet<i64>,
    expected: BTreeSet<i64>,
}

impl Positions {
    fn of(cx: &Context, list: &RatingList, player: PlayerId, games: &[RatedGame]) -> Result<Self> {
        let sql = "SELECT position FROM ledger INDEXED BY ledger_by_player
                   WHERE sheet = ? AND player = ?";
        Ok(Self {
            entered: BTreeSet::from_iter(cx.db.all(sql, (list.id, player), value)?),
            expected: games.iter().map(|game| game.position).collect(),
        })
    }

    fn changes(&self) -> impl Iterator<Item = &i64> {
        self.entered.symmetric_difference(&self.expected)
    }
}

/// Gives a whole record to somebody who has none, as when a new account is linked to an old one.
/// That changes no figure.
fn rename(
    cx: &Context,
    list: &RatingList,
    from: PlayerId,
    to: PlayerId,
    games: &[RatedGame],
    budget: &mut Budget,
) -> Result<bool> {
    let opponents = BTreeSet::from_iter(games.iter().map(|game| game.opponent_of(to)));
    if !budget.spend(opponents.len() * Budget::WRITE) {
        return Ok(false);
    }
    let sql = "UPDATE ledger INDEXED BY ledger_by_player SET player = ?3
               WHERE sheet = ?1 AND player = ?2";
    cx.db.run(sql, (list.id, from, to))?;
    list.hand_over(cx, from, to)?;
    for opponent in opponents {
        let mut standing = list.standing(cx, opponent)?;
        standing.wins.rename(from, to);
        standing.streak.rename(from, to);
        list.save_unranked(cx, &[&standing])?;
    }
    Ok(true)
}

/// Rates again all that follows from the games of `players` at position `since` and after.
fn replay(
    cx: &Context,
    list: RatingList,
    players: &[PlayerId],
    since: i64,
    budget: &mut Budget,
) -> Result<bool> {
    let mut update = ListUpdate::of(list);
    let Some(games) = affected_games(cx, &mut update, players, since, budget)? else {
        return Ok(false);
    };
    // Only `players` can have gained or lost a game. Others' rows are just overwritten.
    let mut removed = BTreeSet::new();
    for &player in players {
        let sql = "DELETE FROM ledger INDEXED BY ledger_by_player
                   WHERE sheet = ? AND player = ? AND position >= ? RETURNING position";
        removed.extend(cx.db.all(sql, (list.id, player, since), value::<i64>)?);
    }
    let own = games
        .iter()
        .filter(|game| game.players.iter().any(|it| players.contains(it)));
    update.list.games = (list.games + own.count()).saturating_sub(removed.len());
    games.iter().try_for_each(|game| update.enter(cx, game))?;
    update.save(cx).map(|()| true)
}

/// The games that [`replay`] must rate again, in order, or `None` if they exceed the budget. Each
/// of their players is put in `update` as they stood before the first one that affects them.
fn affected_games(
    cx: &Context,
    update: &mut ListUpdate,
    players: &[PlayerId],
    since: i64,
    budget: &mut Budget,
) -> Result<Option<Vec<RatedGame>>> {
    let (mut games, mut queue) = (Vec::new(), BTreeMap::new());
    let (mut reached, mut position) = (players.to_vec(), since);
    loop {
        for player in reached {
            if update.standings.contains_key(&player) {
                continue;
            }
            let Some(theirs) = budget.games_of(cx, &update.list, player)? else {
                return Ok(None);
            };
            let (standing, mut later) = rewind(cx, &update.list, player, theirs, position)?;
            update.standings.insert(player, standing);
            // The game at `position` has just been taken from the queue, unless none has yet.
            later.retain(|game| games.is_empty() || game.position > position);
            queue.extend(later.into_iter().map(|game| (game.position, game)));
        }
        let Some((_, game)) = queue.pop_first() else {
            return Ok(Some(games));
        };
        if !budget.spend(Budget::WRITE) {
            return Ok(None);
        }
        (reached, position) = (game.players.into(), game.position);
        games.push(game);
    }
}

/// How `player` stood before `position`, and those of their `games` that are from there on.
fn rewind(
    cx: &Context,
    list: &RatingList,
    player: PlayerId,
    mut games: Vec<RatedGame>,
    position: i64,
) -> Result<(RatingStanding, Vec<RatedGame>)> {
    let later = games.split_off(games.partition_point(|game| game.position < position));
    let mut standing = list.first_standing(cx, player)?;
    for game in &games {
        let score = Score::of(player, game.winner);
        standing.count(game.opponent_of(player), score, game.ended);
    }
    if let Some(last) = games.last() {
        let sql = "SELECT * FROM ledger WHERE sheet = ? AND position = ? AND player = ?";
        let row = (list.id, last.position, player);
        standing.rating = cx.db.one(sql, row, read_rating)?;
    }
    Ok((standing, later))
}

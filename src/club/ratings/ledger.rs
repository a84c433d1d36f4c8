//! From finished games to ratings. The end of a game, a correction and a rebuild all use this code,
//! so the three agree.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use rusqlite::Row;

use super::{ALL_TIME, Pool, RatingList, RatingStanding, current_season};
use crate::chess::Color;
use crate::db::{Sql, tuple, value};
use crate::protocol::{CommunityId, GameId, PlayerId, Result, Text, text};
use crate::runtime::Context;
use crate::time::Moment;

/// The games that count, to be narrowed with `AND`.
const COUNTED: &str = "
    SELECT position, season, live, ended, winner, white.player AS white, black.player AS black
    FROM games JOIN endings ON endings.game = games.id
    JOIN seats AS white ON white.game = games.id AND white.color = ?1
    JOIN seats AS black ON black.game = games.id AND black.color = ?2
    WHERE reason NOT IN ('aborted', 'unfinished') AND white.player != black.player";

/// Appends to `endings` the finished rated games that are missing from it. To be narrowed with
/// `AND`.
pub(super) const ADD_ENDINGS: &str = "
    INSERT INTO endings (game, season)
    SELECT id, 1 + (SELECT count(*) FROM seasons WHERE community = rated_in AND closed < ended)
    FROM games WHERE rated_in IS NOT NULL AND reason IS NOT NULL
      AND NOT EXISTS (SELECT * FROM endings WHERE game = games.id)";

/// Rates a game that has just ended or been entered.
pub fn record(cx: &Context, community: CommunityId, game: GameId) -> Result<()> {
    // One that was backdated has its season already.
    let sql = "INSERT OR IGNORE INTO endings (game, season) VALUES (?, ?)";
    cx.db.run(sql, (game, current_season(cx, community)?))?;
    let sql = format!("{COUNTED} AND games.id = ?3");
    let games = cx.db.all(
        &sql,
        (Color::White, Color::Black, game),
        RatedGame::from_row,
    )?;
    let open = |season, pool| RatingList::open(cx, community, season, pool);
    let updates = enter(cx, community, &games, open)?;
    updates.iter().try_for_each(|update| update.save(cx))
}

/// Ahead of [`record`], puts a game from an earlier day in the season that was running when that
/// day ended at `midnight`, and says what comes of that.
pub fn backdate(
    cx: &Context,
    community: CommunityId,
    game: GameId,
    midnight: Moment,
) -> Result<Text> {
    let sql = "INSERT INTO endings (game, season)
               SELECT ?, 1 + count(*) FROM seasons WHERE community = ? AND closed < ?
               RETURNING season";
    let season: i64 = cx.db.one(sql, (game, community, midnight), value)?;
    let too_old = (season != current_season(cx, community)?)
        .then_some(" It is from before this season, so it counts for the lasting ratings only.");
    Ok(text!(
        "It is rated as of now, after the games entered before it.{}",
        too_old
    ))
}

/// Enters `games` on the lists that `open` gives by season and pool.
pub(super) fn enter(
    cx: &Context,
    community: CommunityId,
    games: &[RatedGame],
    open: impl Fn(i64, Pool) -> Result<RatingList>,
) -> Result<Vec<ListUpdate>> {
    let season = current_season(cx, community)?;
    let mut updates = BTreeMap::new();
    for game in games {
        let running = (game.season == season).then_some(season);
        for season in [ALL_TIME].into_iter().chain(running) {
            let update = match updates.entry((season, game.pool)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(ListUpdate::of(open(season, game.pool)?)),
            };
            update.list.games += 1;
            update.enter(cx, game)?;
        }
    }
    Ok(updates.into_values().collect())
}

/// A game that counts.
pub(super) struct RatedGame {
    pub position: i64,
    season: i64,
    pool: Pool,
    pub ended: Moment,
    pub players: [PlayerId; 2],
    pub winner: Option<PlayerId>,
}

impl RatedGame {
    /// Those of `player` that belong on `list`, in order, whatever its ledger says.
    pub fn by(cx: &Context, list: &RatingList, player: PlayerId) -> Result<Vec<Self>> {
        // The plus keeps SQLite from going through all the community's games.
        let sql = format!(
            "{COUNTED} AND games.id IN (SELECT game FROM seats WHERE player = ?3 AND running = 0)
             AND +rated_in = ?4 ORDER BY position"
        );
        let whose = (Color::White, Color::Black, player, list.community);
        let mut games = cx.db.all(&sql, whose, Self::from_row)?;
        games.retain(|it| it.pool == list.pool && [ALL_TIME, it.season].contains(&list.season));
        Ok(games)
    }

    /// Up to `most` of a community's games, with positions above `after` and up to `until`.
    pub fn between(
        cx: &Context,
        community: CommunityId,
        after: i64,
        until: i64,
        most: usize,
    ) -> Result<Vec<Self>> {
        let sql = format!(
            "{COUNTED} AND position > ?3 AND position <= ?4 AND +rated_in = ?5 ORDER BY position LIMIT ?6"
        );
        let wanted = (Color::White, Color::Black, after, until, community, most);
        Ok(cx.db.all(&sql, wanted, Self::from_row)?)
    }

    pub fn opponent_of(&self, player: PlayerId) -> PlayerId {
        let [white, black] = self.players;
        if player == white { black } else { white }
    }

    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        let (position, season, live, ended, winner, white, black) = tuple(row)?;
        Ok(Self {
            position,
            season,
            pool: Pool::new(live),
            ended,
            players: [white, black],
            winner: Option::map(winner, |side: Color| side.pick(white, black)),
        })
    }
}

/// A list's changed standings, held back so that each is written only once.
pub(super) struct ListUpdate {
    pub list: RatingList,
    pub standings: BTreeMap<PlayerId, RatingStanding>,
}

impl ListUpdate {
    pub fn of(list: RatingList) -> Self {
        let standings = BTreeMap::new();
        Self { list, standings }
    }

    pub fn enter(&mut self, cx: &Context, game: &RatedGame) -> Result<()> {
        let [white, black] = game.players;
        let mut both = [self.take(cx, white)?, self.take(cx, black)?];
        let changes = RatingStanding::play(both.each_mut(), game.winner, game.ended);
        for (standing, change) in both.into_iter().zip(changes) {
            let row = (
                self.list.id,
                game.position,
                standing.player,
                standing.played,
                standing.rating.value,
                standing.rating.deviation,
                standing.rating.volatility,
                change,
            );
            let sql = "INSERT INTO ledger VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
                       ON CONFLICT DO UPDATE
                       SET ended = ?4, rating = ?5, deviation = ?6, volatility = ?7, change = ?8";
            cx.db.run(sql, row)?;
            self.standings.insert(standing.player, standing);
        }
        Ok(())
    }

    fn take(&mut self, cx: &Context, player: PlayerId) -> Result<RatingStanding> {
        let changed = self.standings.remove(&player);
        changed.map_or_else(|| self.list.standing(cx, player), Ok)
    }

    pub fn save(&self, cx: &Context) -> Result<()> {
        self.save_unranked(cx)?;
        self.rank(cx)
    }

    pub fn rank(&self, cx: &Context) -> Result<()> {
        self.list.rank(cx, &Vec::from_iter(self.standings.values()))
    }

    pub fn save_unranked(&self, cx: &Context) -> Result<()> {
        let sql = "UPDATE sheets SET games = ? WHERE id = ?";
        cx.db.run(sql, (self.list.games, self.list.id))?;
        let (playing, gone): (Vec<&RatingStanding>, _) =
            (self.standings.values()).partition(|standing| standing.games > 0);
        for standing in gone {
            self.list.remove(cx, standing.player)?;
        }
        self.list.save_unranked(cx, &playing)
    }
}

//! Reviews in the database.

use std::ops::Range;

use anyhow::Context as _;

use crate::chess::Line;
use crate::db::{Json, Sql, tuple, value};
use crate::engine::Evaluation;
use crate::games::{StoredGame, movetext};
use crate::protocol::{AccountId, GameId, PlaceId, PlayerId, Result};
use crate::runtime::{Context, Subject};

pub const EXPORT: (&str, &str) = (
    "reviews_asked_for",
    "SELECT game, places.platform, community, channel, thread
     FROM review_requests JOIN accounts ON accounts.id = account JOIN places ON places.id = place
     WHERE player = ?1 ORDER BY game",
);

pub const ERASE: &str =
    "DELETE FROM review_requests WHERE account IN (SELECT id FROM accounts WHERE player = ?1)";

/// The plies of one game that are reviewed. The rest are left as they are.
const MOST_PLIES: usize = 400;
/// The plies of the engine's line that are kept. It is less sure of each than of the one before.
const LONGEST_LINE: usize = 8;

/// The plies to review, counted from 0. Those that a game inherited are not its players' own, but
/// an imported game is all inherited.
pub fn plies(stored: &StoredGame) -> Range<usize> {
    let first = match stored.import {
        Some(_) => 0,
        None => stored.game.inherited,
    };
    first..stored.game.line.moves().len().min(first + MOST_PLIES)
}

/// How many positions there are to evaluate: the one before each ply, and the one after the last.
pub fn positions(stored: &StoredGame) -> usize {
    plies(stored).len() + 1
}

pub struct Review {
    pub game: GameId,
    pub engine: Option<String>,
    pub fell_back: bool,
    pub finished: bool,
    /// How many positions have been evaluated.
    pub done: usize,
}

impl Review {
    pub fn find(cx: &Context, game: GameId) -> Result<Option<Self>> {
        let sql = "SELECT engine, fell_back, finished,
                          (SELECT count(*) FROM evaluations WHERE game = ?1)
                   FROM reviews WHERE game = ?1";
        let row = cx.db.maybe(sql, [game], tuple)?;
        Ok(row.map(|(engine, fell_back, finished, done)| Self {
            game,
            engine,
            fell_back,
            finished,
            done,
        }))
    }

    pub fn create(cx: &Context, game: GameId) -> Result<Self> {
        cx.db.run("INSERT INTO reviews (game) VALUES (?)", [game])?;
        cx.web.changed(Subject::Game(game));
        Ok(Self::find(cx, game)?.context("a new review is missing")?)
    }

    pub fn save(&self, cx: &Context) -> Result<()> {
        let sql = "UPDATE reviews SET engine = ?, fell_back = ?, finished = ? WHERE game = ?";
        let row = (&self.engine, self.fell_back, self.finished, self.game);
        cx.db.run(sql, row)?;
        cx.web.changed(Subject::Game(self.game));
        Ok(())
    }

    /// Forgets every evaluation, and leaves the game to the built-in engine.
    pub fn fall_back(&mut self, cx: &Context) -> Result<()> {
        (cx.db).run("DELETE FROM evaluations WHERE game = ?", [self.game])?;
        (self.engine, self.done, self.fell_back) = (None, 0, true);
        Ok(())
    }

    /// Stores the evaluation of the next position.
    pub fn add(
        &mut self,
        cx: &Context,
        stored: &StoredGame,
        evaluation: &Evaluation,
    ) -> Result<()> {
        let ply = plies(stored).start + self.done;
        let mut best = Line::new(*stored.game.line.position_after(ply));
        (evaluation.best.iter().take(LONGEST_LINE)).for_each(|&next| best.push(next));
        let (score, best) = (Json(evaluation.score), movetext::write_moves(&best, 0));
        let sql = "INSERT INTO evaluations VALUES (?, ?, ?, ?)";
        cx.db.run(sql, (self.game, ply, score, best))?;
        self.done += 1;
        Ok(())
    }

    pub fn evaluations(&self, cx: &Context, line: &Line) -> Result<Vec<Evaluation>> {
        let sql = "SELECT ply, score, best FROM evaluations WHERE game = ? ORDER BY ply";
        let read = |(ply, Json(score), best): (usize, _, String)| {
            let best = Line::new(*line.position_after(ply)).followed_by(&best);
            let best = best.context("a stored line is not legal")?.moves().to_vec();
            Ok(Evaluation { score, best })
        };
        let rows = cx.db.all(sql, [self.game], tuple)?;
        rows.into_iter().map(read).collect()
    }

    /// Has it sent to `place` when it is finished, and says whether that is new.
    pub fn subscribe(&self, cx: &Context, place: PlaceId, account: AccountId) -> Result<bool> {
        let sql = "INSERT OR IGNORE INTO review_requests VALUES (?, ?, ?)";
        Ok(cx.db.run(sql, (self.game, place, account))? > 0)
    }

    /// Each place that it is to be sent to, and who asked there.
    pub fn readers(&self, cx: &Context) -> Result<Vec<(PlaceId, PlayerId)>> {
        let sql = "SELECT place, player FROM review_requests JOIN accounts ON id = account
                   WHERE game = ? ORDER BY place";
        Ok(cx.db.all(sql, [self.game], tuple)?)
    }
}

/// How many reviews `player` is waiting for.
pub fn awaited_by(cx: &Context, player: PlayerId) -> Result<usize> {
    let sql = "SELECT count(DISTINCT game)
               FROM accounts JOIN review_requests ON account = accounts.id
               JOIN reviews USING (game) WHERE player = ? AND NOT finished";
    Ok(cx.db.one(sql, [player], value)?)
}

//! Plans in the database.

use anyhow::Context as _;

use super::lines::{self, Lines};
use crate::chess::Color;
use crate::db::{Json, Sql, tuple, value};
use crate::games::{StoredGame, movetext};
use crate::protocol::{GameId, Outcome, Result, Text};
use crate::runtime::{Context, Ended};

pub struct Plan {
    pub side: Color,
    /// The length of the game where the lines begin.
    pub plies: usize,
    pub lines: Lines,
}

/// Whether a stored plan is up to date with its game.
pub enum PlanState {
    Current(Plan),
    /// Moves have been played since.
    Behind(Plan),
    TakenBack,
}

impl Plan {
    /// The plan for the game as it stands, which may have no lines.
    pub fn load(cx: &Context, stored: &StoredGame, side: Color) -> Result<Self> {
        Ok(match Self::find(cx, stored, side)? {
            Some(PlanState::Current(plan)) => plan,
            _ => Self::empty(stored, side),
        })
    }

    pub fn empty(stored: &StoredGame, side: Color) -> Self {
        Self {
            side,
            plies: stored.game.line.moves().len(),
            lines: Lines::default(),
        }
    }

    pub fn find(cx: &Context, stored: &StoredGame, side: Color) -> Result<Option<PlanState>> {
        let sql = "SELECT revision, plies, lines FROM plans WHERE game = ? AND color = ?";
        let row: Option<(i64, usize, String)> = cx.db.maybe(sql, (stored.id, side), tuple)?;
        let Some((revision, plies, saved)) = row else {
            return Ok(None);
        };
        // A move adds one to both the revision and the length. A takeback makes them differ.
        let changes = usize::try_from(stored.game.revision - revision)?;
        if plies + changes != stored.game.line.moves().len() {
            return Ok(Some(PlanState::TakenBack));
        }
        let start = stored.game.line.up_to(plies);
        let mut lines = Lines::default();
        for moves in saved.lines() {
            let line = (start.clone().followed_by(moves)).context("a planned move is not legal")?;
            lines.insert(line.moves()[plies..].to_vec());
        }
        let plan = Self { side, plies, lines };
        Ok(Some(match changes {
            0 => PlanState::Current(plan),
            _ => PlanState::Behind(plan),
        }))
    }

    /// Stores the lines, which must begin where the game stands.
    pub fn save(&self, cx: &Context, stored: &StoredGame) -> Result<()> {
        let (id, game) = (stored.id, &stored.game);
        if self.lines.is_empty() {
            let sql = "DELETE FROM plans WHERE game = ? AND color = ?";
            cx.db.run(sql, (id, self.side))?;
            return Ok(());
        }
        let plies = game.line.moves().len();
        let write = |moves| movetext::write_moves(&lines::after(&game.line, moves), plies);
        let lines = self.lines.iter().map(write).collect::<Vec<_>>().join("\n");
        let row = (id, self.side, game.revision, plies, lines);
        cx.db
            .run("REPLACE INTO plans VALUES (?, ?, ?, ?, ?)", row)?;
        Ok(())
    }
}

pub fn exist(cx: &Context, game: GameId) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT 1 FROM plans WHERE game = ?)";
    Ok(cx.db.one(sql, [game], value)?)
}

pub fn write_news(cx: &Context, game: GameId, side: Color, news: Text) -> Result<()> {
    let sql = "REPLACE INTO plan_news VALUES (?, ?, ?)";
    cx.db.run(sql, (game, side, Json(news)))?;
    Ok(())
}

/// What last became of `side`'s plan, if they have not been told. It is told once.
pub fn read_news(cx: &Context, game: GameId, side: Color) -> Result<Option<Text>> {
    let sql = "DELETE FROM plan_news WHERE game = ? AND color = ? RETURNING news";
    let news = cx.db.maybe(sql, (game, side), value)?;
    Ok(news.map(|Json(news)| news))
}

pub fn forget(cx: &Context, Ended { id, .. }: Ended) -> Result<Outcome> {
    cx.db.run("DELETE FROM explorations WHERE game = ?", [id])?;
    cx.db.run("DELETE FROM plans WHERE game = ?", [id])?;
    cx.db.run("DELETE FROM plan_news WHERE game = ?", [id])?;
    Ok(Outcome::default())
}

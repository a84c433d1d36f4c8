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

/// How a stored plan stands to its game.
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
        // A move adds one to both the revision and the length. A takeback parts them.
        let changes = usize::try_from(stored.game.revision - revision)?;
        if plies + changes != stored.game.line.moves().len() {
            return Ok(Some(PlanState::TakenBack));
        }
        let mut start = stored.game.line.clone();
        start.truncate(plies);
        let mut lines = Lines::default();
        for moves in saved.lines() {
            let line = start
                .clone()
                .followed_by(moves)
                .context("a planned move is not legal")?;
            lines.insert(line.moves()[plies..].to_vec());
        }
        let standing = if changes == 0 {
            PlanState::Current
        } else {
            PlanState::Behind
        };
        Ok(Some(standing(Self { side, plies, lines })))
    }

    /// Stores the lines, which must begin where the game stands.
    pub fn save(&self, cx: &Context, stored: &StoredGame) -> Result<()> {
        let (id, game) = (stored.id, &stored.game);
        if self.lines.is_empty() {
            cx.db.run(
                "DELETE FROM plans WHERE game = ? AND color = ?",
                (id, self.side),
            )?;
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
    Ok(cx.db.one(
        "SELECT EXISTS (SELECT 1 FROM plans WHERE game = ?)",
        [game],
        value,
    )?)
}

pub fn write_news(cx: &Context, game: GameId, side: Color, news: Text) -> Result<()> {
    cx.db.run(
        "REPLACE INTO plan_news VALUES (?, ?, ?)",
        (game, side, Json(news)),
    )?;
    Ok(())
}

/// What last became of `side`'s plan, if they have not been told. It is told once.
pub fn read_news(cx: &Context, game: GameId, side: Color) -> Result<Option<Text>> {
    let sql = "DELETE FROM plan_news WHERE game = ? AND color = ? RETURNING news";
    Ok(cx
        .db
        .maybe(sql, (game, side), value)?
        .map(|Json(news)| news))
}

pub fn forget(cx: &Context, Ended { id: game, .. }: Ended) -> Result<Outcome> {
    cx.db
        .run("DELETE FROM explorations WHERE game = ?", [game])?;
    cx.db.run("DELETE FROM plans WHERE game = ?", [game])?;
    cx.db.run("DELETE FROM plan_news WHERE game = ?", [game])?;
    Ok(Outcome::default())
}

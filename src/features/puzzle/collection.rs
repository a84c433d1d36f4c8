//! The stored puzzles, and picking one of about the right difficulty.

use anyhow::anyhow;

use super::file::Reader;
use super::import::{ImportCounts, store};
use crate::chess::{Color, Line, Variant};
use crate::db::{Sql, tuple, value};
use crate::games::movetext;
use crate::protocol::{PlayerId, Result};
use crate::rating::Rating;
use crate::runtime::Context;
use crate::time::{DAY, Moment, millis};

/// In the format of the Lichess file. `examples/mine_puzzles.rs` makes it.
pub(super) const STARTERS: &str = include_str!("../../../assets/puzzles.csv");

/// A condition on `id` that leaves out the last two daily puzzles.
pub const NOT_DAILY: &str =
    "id NOT IN (SELECT puzzle FROM daily_puzzles ORDER BY day DESC LIMIT 2)";

pub struct Puzzle {
    pub id: i64,
    pub name: String,
    /// The opponent's move, and then the solution.
    pub line: Line,
    pub rating: Rating,
    pub themes: String,
    pub game_url: String,
}

impl Puzzle {
    pub fn load(cx: &Context, id: i64) -> Result<Self> {
        let sql = "SELECT name, fen, moves, rating, deviation, themes, game_url FROM puzzles
                   WHERE id = ?";
        let (name, fen, moves, value, deviation, themes, game_url) =
            (cx.db).one(sql, [id], tuple::<(_, String, String, _, _, _, _)>)?;
        Ok(Self {
            id,
            name,
            line: movetext::read_line(Variant::Standard, &fen, &moves)?,
            rating: Rating {
                value,
                deviation,
                ..Rating::NEW
            },
            themes,
            game_url,
        })
    }

    pub fn named(cx: &Context, name: &str) -> Result<Option<Self>> {
        let sql = "SELECT id FROM puzzles WHERE name = ?";
        let id = cx.db.maybe(sql, [name], value)?;
        id.map(|id| Self::load(cx, id)).transpose()
    }

    pub fn solver(&self) -> Color {
        !self.line.start().turn()
    }

    /// Its first `plies` moves.
    pub fn up_to(&self, plies: usize) -> Line {
        self.line.up_to(plies)
    }

    pub fn is_starter(&self) -> bool {
        self.name.starts_with("rk-")
    }
}

/// Loads the starter set, unless its last puzzle is stored with the themes that it has now.
pub fn ensure_starters(cx: &Context) -> Result<()> {
    let last = STARTERS.lines().next_back().unwrap_or_default();
    let stored = Puzzle::named(cx, last.split(',').next().unwrap_or_default())?;
    if stored.is_some_and(|it| last.rsplit(',').next() == Some(&it.themes)) {
        return Ok(());
    }
    let mut reader = Reader::new(STARTERS.as_bytes())?;
    while let Some((line, entry)) = reader.next_row()? {
        let entry = entry.map_err(|cause| anyhow!("line {line} of the starter set: {cause}"))?;
        // An operator's own puzzle that has the same id stays.
        let _clash = store(cx.db, &entry, &mut ImportCounts::default())?;
    }
    Ok(())
}

/// The puzzle nearest to a rating a little either side of `rating` that `player` has not seen, or
/// with no player, that has not been a daily puzzle. Once all have been seen, one of the least
/// seen. The same `seed` gives the same puzzle.
///
/// It is never one of the last two daily puzzles, whose answers may be known.
pub fn pick(cx: &Context, player: Option<PlayerId>, rating: i64, seed: i64) -> Result<Puzzle> {
    const SPREAD: i64 = 100;

    // Fibonacci hashing: neighbouring seeds land far apart.
    let noise = ((seed as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as i64;
    let target = rating - SPREAD + noise % (2 * SPREAD + 1);
    // Thousands of puzzles may share a rating, and not everyone should get the first of them.
    let count: i64 = cx.db.one("SELECT max(id) FROM puzzles", [], value)?;
    let seen = match player {
        Some(_) => "puzzle_attempts WHERE player = ?3",
        None => "daily_puzzles WHERE ?3 IS NULL",
    };
    let around = (target, noise % count, player);

    let walk = |side, order| {
        let sql = format!(
            "SELECT abs(rating - ?1), id FROM puzzles WHERE (rating, id) {side} (?1, ?2)
             AND NOT EXISTS (SELECT * FROM {seen} AND puzzle = puzzles.id) AND {NOT_DAILY}
             ORDER BY rating {order}, id {order} LIMIT 1"
        );
        cx.db.maybe(&sql, around, tuple::<(i64, i64)>)
    };
    let nearest = walk(">=", "ASC")?.into_iter().chain(walk("<", "DESC")?);
    let id = match nearest.min_by_key(|&(distance, _)| distance) {
        Some((_, id)) => id,
        None => {
            let sql = format!(
                "SELECT id FROM puzzles WHERE {NOT_DAILY}
                 ORDER BY (SELECT count(*) FROM {seen} AND puzzle = puzzles.id), abs(rating - ?1)"
            );
            cx.db.one(&sql, around, value)?
        }
    };
    Puzzle::load(cx, id)
}

pub fn day(at: Moment) -> i64 {
    at.0.div_euclid(millis(DAY))
}

/// Whether it is some channel's daily puzzle now, or is about to be.
pub fn is_daily(cx: &Context, puzzle: &Puzzle) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT * FROM daily_puzzles WHERE puzzle = ? AND day >= ?)";
    Ok(cx.db.one(sql, (puzzle.id, day(cx.now) - 1), value)?)
}

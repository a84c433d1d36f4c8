//! A player's puzzle rating, in which each puzzle is an opponent whose own rating never moves.

use serde_json::json;

use crate::club::bars;
use crate::db::{Sql, tuple};
use crate::protocol::{AccountId, Button, Message, Outcome, PlayerId, Result, Text, counted, text};
use crate::rating::{Rating, Score};
use crate::runtime::{Call, Context};
use crate::time::Moment;

/// In the order of their half points.
const SCORES: [Score; 3] = [Score::Loss, Score::Draw, Score::Win];

pub struct SolverRating {
    pub rating: Rating,
    /// When the last rated puzzle was scored.
    played: Moment,
    pub tried: u32,
    /// At the first try, with at most a hint at the piece.
    pub solved: u32,
}

impl SolverRating {
    const NEW: Self = Self {
        rating: Rating::NEW,
        played: Moment(0),
        tried: 0,
        solved: 0,
    };

    pub fn load(cx: &Context, player: PlayerId) -> Result<Self> {
        let sql = "SELECT rating, deviation, volatility, played, tried, solved FROM puzzle_ratings
                   WHERE player = ?";
        let stored = cx.db.maybe(sql, [player], |row| {
            let (value, deviation, volatility, played, tried, solved) = tuple(row)?;
            Ok(Self {
                rating: Rating {
                    value,
                    deviation,
                    volatility,
                },
                played,
                tried,
                solved,
            })
        })?;
        Ok(stored.unwrap_or(Self::NEW))
    }

    /// The rating that their next puzzle should have. The first are easy, and each one solved
    /// raises the limit.
    pub fn next_puzzle_rating(&self) -> i64 {
        const FIRST: i64 = 600;
        const RISE: i64 = 250;
        self.rating
            .points()
            .min(FIRST + RISE * i64::from(self.solved))
    }

    /// With the deviation that inactivity has added.
    pub fn rating_at(&self, now: Moment) -> Rating {
        self.rating.after_idling(now.since(self.played))
    }

    fn after(&self, puzzle: Rating, score: Score, at: Moment) -> Self {
        Self {
            rating: self.rating_at(at).after(&[(puzzle, score)]),
            played: at,
            tried: self.tried + 1,
            solved: self.solved + u32::from(score != Score::Loss),
        }
    }

    fn save(&self, cx: &Context, player: PlayerId) -> Result<()> {
        let (rating, played, tried, solved) = (self.rating, self.played, self.tried, self.solved);
        let (value, deviation, volatility) = (rating.value, rating.deviation, rating.volatility);
        let row = (player, value, deviation, volatility, played, tried, solved);
        let sql = "REPLACE INTO puzzle_ratings VALUES (?, ?, ?, ?, ?, ?, ?)";
        cx.db.run(sql, row)?;
        Ok(())
    }
}

pub fn half_points(score: Score) -> Option<usize> {
    SCORES.iter().position(|&known| known == score)
}

/// Rates one result, and tells the player what that changed.
pub fn record(cx: &Context, player: PlayerId, puzzle: Rating, score: Score) -> Result<Text> {
    let before = SolverRating::load(cx, player)?;
    let after = before.after(puzzle, score, cx.now);
    after.save(cx, player)?;
    let change = match after.rating.points() - before.rating.points() {
        0 => "±0".into(),
        points => format!("{points:+}"),
    };
    let now = after.rating.to_string();
    Ok(text!("Your puzzle rating is now *{}* ({}).", now, change))
}

/// Puts the caller among the solvers of the community in which they spoke.
pub fn register_solver(cx: &Context, call: &Call) -> Result<()> {
    if let Some(community) = call.place.community
        && !bars::is_barred(cx, community, &call.player)?
    {
        let sql = "INSERT OR IGNORE INTO puzzle_solvers VALUES (?, ?)";
        cx.db.run(sql, (community, call.account))?;
    }
    Ok(())
}

pub fn describe(cx: &Context, call: &Call) -> Result<Outcome> {
    let solver = SolverRating::load(cx, call.player.id)?;
    let rating = solver.rating_at(cx.now);
    let text = match solver.tried {
        0 => text!("You have tried no rated puzzle yet. Everyone starts at 1500."),
        tried => text!(
            "Your puzzle rating is *{}*, and you have solved {} of {}.",
            rating.to_string(),
            solver.solved,
            counted(tried, "rated puzzle")
        ),
    };
    let row = json!({
        "rating": rating.points(),
        "games": solver.tried,
        "solved": solver.solved,
    });
    Ok(
        Outcome::answer(Message::from(text).buttons([Button::new("Solve one", "puzzle")]))
            .rows([row]),
    )
}

/// Attempts go with the account that made them, and both ratings are worked out afresh.
pub fn transfer(
    cx: &Context,
    from: PlayerId,
    to: PlayerId,
    only: Option<AccountId>,
) -> Result<Outcome> {
    let sql = "UPDATE puzzle_attempts
               SET player = ?2, state = iif(state = 'closed' OR NOT rated, 'closed', 'aside')
               WHERE player = ?1 AND account = coalesce(?3, account)";
    cx.db.run(sql, (from, to, only))?;
    // Of two accounts' first tries at one puzzle, only one was the person's first.
    let sql = "UPDATE puzzle_attempts AS later SET rated = 0, state = 'closed'
               WHERE player = ?1 AND rated AND EXISTS (SELECT * FROM puzzle_attempts
                   WHERE player = ?1 AND puzzle = later.puzzle AND id < later.id)";
    cx.db.run(sql, [to])?;
    rebuild(cx, from)?;
    rebuild(cx, to)?;
    Ok(Outcome::default())
}

fn rebuild(cx: &Context, player: PlayerId) -> Result<()> {
    let sql = "SELECT rating, deviation, score, scored
               FROM puzzle_attempts JOIN puzzles ON puzzles.id = puzzle
               WHERE player = ? AND rated AND score IS NOT NULL
               ORDER BY scored, puzzle_attempts.id";
    let results = cx.db.all(sql, [player], tuple::<(_, _, usize, _)>)?;
    let mut solver = SolverRating::NEW;
    for (value, deviation, half_points, at) in results {
        let puzzle = Rating {
            value,
            deviation,
            ..Rating::NEW
        };
        solver = solver.after(puzzle, SCORES[half_points], at);
    }
    if solver.tried > 0 {
        return solver.save(cx, player);
    }
    (cx.db).run("DELETE FROM puzzle_ratings WHERE player = ?", [player])?;
    Ok(())
}

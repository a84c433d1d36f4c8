//! One player's attempt at one puzzle. A player has at most one open; others are set aside.

use super::collection::{self, Puzzle};
use super::rating::{self, SolverRating};
use crate::chess::{Line, Move};
use crate::club::bars;
use crate::db::{Sql, tuple, value};
use crate::games::shown;
use crate::protocol::{Code, PlaceId, PlayerId, Result, Text, text};
use crate::rating::Score;
use crate::runtime::{Call, Context};
use crate::time::Moment;

pub struct Attempt {
    id: i64,
    player: PlayerId,
    pub puzzle: Puzzle,
    pub rated: bool,
    /// How many of the puzzle's moves are on the board.
    pub plies: usize,
    /// What `plies` was at the last hint.
    pub hinted: Option<usize>,
    /// Its result is known, whatever happens next.
    pub is_scored: bool,
    pub place: PlaceId,
    pub shown: Moment,
    /// Its player has begun a game or moved in one since it was shown. The column is `strayed`.
    pub lost_focus: bool,
}

impl Attempt {
    pub fn open(cx: &Context, player: PlayerId) -> Result<Option<Self>> {
        // SQLite uses a partial index only for a query that repeats its condition.
        let sql = "SELECT id FROM puzzle_attempts INDEXED BY unfinished_puzzles
                   WHERE player = ? AND state != 'closed' AND state = 'open'";
        let id = cx.db.maybe(sql, [player], value)?;
        id.map(|id| Self::load(cx, id)).transpose()
    }

    /// For a caller with none open: the one that they set aside, or else a new one.
    pub fn next(cx: &Context, call: &Call) -> Result<Self> {
        let player = call.player.id;
        let sql = "SELECT id FROM puzzle_attempts INDEXED BY unfinished_puzzles
                   WHERE player = ? AND state != 'closed'";
        if let Some(aside) = cx.db.maybe(sql, [player], value)? {
            return Self::load(cx, aside);
        }
        let sql = "SELECT coalesce(max(id), 0) + 1 FROM puzzle_attempts";
        let seed = cx.db.one(sql, [], value)?;
        let rating = SolverRating::load(cx, player)?.next_puzzle_rating();
        let puzzle = collection::pick(cx, Some(player), rating, seed)?;
        let rated = !has_tried(cx, player, &puzzle)?;
        Self::begin(cx, call, &puzzle, rated)
    }

    /// The caller's unfinished attempt at `puzzle`, or else a new one, which is unrated because
    /// they may have chosen it for knowing the answer. A rated one that was open is kept for later.
    pub fn choose(cx: &Context, call: &Call, puzzle: Puzzle) -> Result<Self> {
        let mine = (call.player.id, puzzle.id);
        let sql = "UPDATE puzzle_attempts INDEXED BY unfinished_puzzles
                   SET state = iif(rated, 'aside', 'closed')
                   WHERE player = ? AND state != 'closed' AND puzzle != ?";
        cx.db.run(sql, mine)?;
        let sql = "SELECT id FROM puzzle_attempts
                   WHERE player = ? AND puzzle = ? AND state != 'closed'";
        match cx.db.maybe(sql, mine, value)? {
            Some(id) => Self::load(cx, id),
            None => Self::begin(cx, call, &puzzle, false),
        }
    }

    fn begin(cx: &Context, call: &Call, puzzle: &Puzzle, rated: bool) -> Result<Self> {
        if let Some(community) = call.place.community
            && bars::is_barred(cx, community, &call.player)?
        {
            return Err(Code::NotAllowed.because(text!(
                "An admin has barred you from new games and puzzles here. You can still solve \
                 puzzles in a direct chat with me."
            )));
        }
        let sql =
            "INSERT INTO puzzle_attempts (player, account, puzzle, rated, state, place, shown)
                   VALUES (?, ?, ?, ?, 'open', ?, ?) RETURNING id";
        let (player, place) = (call.player.id, call.place.id);
        let row = (player, call.account, puzzle.id, rated, place, cx.now);
        Self::load(cx, cx.db.one(sql, row, value)?)
    }

    fn load(cx: &Context, id: i64) -> Result<Self> {
        let sql = "SELECT player, puzzle, rated, plies, hinted, score IS NOT NULL, place, shown,
                          strayed
                   FROM puzzle_attempts WHERE id = ?";
        let (player, puzzle, rated, plies, hinted, is_scored, place, shown, lost_focus) =
            cx.db.one(sql, [id], tuple)?;
        Ok(Self {
            id,
            player,
            puzzle: Puzzle::load(cx, puzzle)?,
            rated,
            plies,
            hinted,
            is_scored,
            place,
            shown,
            lost_focus,
        })
    }

    /// Saves it as the open one, which the caller has just been shown.
    pub fn save_open(&self, cx: &Context, call: &Call) -> Result<()> {
        self.save(cx, call, "open")
    }

    pub fn close(&self, cx: &Context, call: &Call) -> Result<()> {
        self.save(cx, call, "closed")
    }

    fn save(&self, cx: &Context, call: &Call, state: &str) -> Result<()> {
        let sql = "UPDATE puzzle_attempts
                   SET (state, plies, hinted, place, shown, strayed) = (?, ?, ?, ?, ?, 0)
                   WHERE id = ?";
        let (plies, hinted, place) = (self.plies, self.hinted, call.place.id);
        (cx.db).run(sql, (state, plies, hinted, place, cx.now, self.id))?;
        shown::forget_all(cx, self.player)?;
        rating::register_solver(cx, call)
    }

    pub fn mark_focus_lost(&self, cx: &Context) -> Result<()> {
        let sql = "UPDATE puzzle_attempts SET strayed = 1 WHERE id = ?";
        cx.db.run(sql, [self.id])?;
        Ok(())
    }

    /// Sets its result, unless it has one, and says what that did to the player's rating.
    pub fn score(&mut self, cx: &Context, score: Score) -> Result<Option<Text>> {
        if std::mem::replace(&mut self.is_scored, true) {
            return Ok(None);
        }
        let sql = "UPDATE puzzle_attempts SET score = ?, scored = ? WHERE id = ?";
        (cx.db).run(sql, (rating::half_points(score), cx.now, self.id))?;
        let record = || rating::record(cx, self.player, self.puzzle.rating, score);
        self.rated.then(record).transpose()
    }

    /// Whether the player's rating is still at stake.
    pub fn counts(&self) -> bool {
        self.rated && !self.is_scored
    }

    /// The moves that are on the board.
    pub fn line(&self) -> Line {
        self.puzzle.up_to(self.plies)
    }

    /// The move to find.
    pub fn wanted(&self) -> Move {
        self.puzzle.line.moves()[self.plies]
    }

    /// Whether the player has been told which piece makes it.
    pub fn knows_piece(&self) -> bool {
        self.hinted == Some(self.plies)
    }

    /// A number that every move and every first hint changes, so that a second press of one button
    /// costs nothing more. It assumes that there are fewer than 500 plies.
    pub fn step(&self) -> i64 {
        self.id * 1000 + self.plies as i64 * 2 + i64::from(self.knows_piece())
    }
}

pub fn has_tried(cx: &Context, player: PlayerId, puzzle: &Puzzle) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT * FROM puzzle_attempts WHERE player = ? AND puzzle = ?)";
    Ok(cx.db.one(sql, (player, puzzle.id), value)?)
}

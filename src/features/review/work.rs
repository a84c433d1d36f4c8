//! The engine's part of a review. It goes in short slices, each of which is stored, so that
//! reviews take turns and a restart loses at most one slice.

use std::time::{Duration, Instant};

use super::report::{self, ReviewReport};
use super::store::{self, Review};
use crate::chess::{Line, Verdict};
use crate::engine::{Analysis, Analyst, Evaluation, Score};
use crate::games::StoredGame;
use crate::protocol::{GameId, Outcome, Result};
use crate::runtime::{BackgroundTask, Context};

pub const TASK: &str = "review";

/// A slice starts on no further position after this long.
const SLICE: Duration = Duration::from_millis(1500);

/// Some positions in a row, with all that it takes to evaluate them away from the database.
struct Slice {
    line: Line,
    /// Each position, as the number of plies before it.
    plies: std::ops::Range<usize>,
    /// The game stopped as a draw where one could be claimed.
    claimed: bool,
    analyst: Analyst,
    built_in: bool,
    /// The engine that made the earlier evaluations.
    engine: Option<String>,
}

struct SliceResult {
    /// `None` while the rules have decided every position.
    engine: Option<String>,
    evaluations: Vec<Evaluation>,
}

pub fn prepare(cx: &Context, game: i64) -> Result<Option<BackgroundTask>> {
    let game = GameId(game);
    let Some(review) = Review::find(cx, game)?.filter(|review| !review.finished) else {
        return Ok(None);
    };
    let stored = StoredGame::load(cx, game)?;
    let (first, positions) = (store::plies(&stored).start, store::positions(&stored));
    let milestone = (review.done + 1).next_multiple_of(stride(positions));
    let drawn = (stored.game.ending).is_some_and(|ending| ending.winner.is_none());
    let slice = Slice {
        plies: first + review.done..first + milestone.min(positions),
        claimed: drawn && stored.game.line.claim().is_some(),
        line: stored.game.line,
        analyst: cx.analyst.clone(),
        built_in: review.fell_back,
        engine: review.engine,
    };
    let evaluate = move || slice.evaluate();
    let task = BackgroundTask::new(evaluate, move |cx, found| record(cx, game, found));
    Ok(Some(task))
}

/// Progress is shown after every so many positions: at most three times in a review.
fn stride(positions: usize) -> usize {
    positions.div_ceil(4).max(20)
}

impl Slice {
    fn evaluate(self) -> anyhow::Result<SliceResult> {
        let started = Instant::now();
        let mut found = SliceResult {
            engine: self.engine.clone(),
            evaluations: Vec::new(),
        };
        for ply in self.plies.clone() {
            let line = self.line.up_to(ply);
            if let Some(score) = self.by_the_rules(&line) {
                let best = Vec::new();
                found.evaluations.push(Evaluation { score, best });
            } else {
                let Analysis { engine, evaluation } = match self.built_in {
                    true => self.analyst.analyse_built_in(&line),
                    false => self.analyst.analyse(&line)?,
                };
                // Two engines' scores cannot be compared.
                if let Some(earlier) = found.engine.filter(|earlier| *earlier != engine) {
                    anyhow::bail!("{engine} would have followed {earlier}");
                }
                found.engine = Some(engine);
                found.evaluations.push(evaluation);
            }
            if started.elapsed() >= SLICE {
                break;
            }
        }
        Ok(found)
    }

    /// The score where the game is over, which an engine does not always know.
    fn by_the_rules(&self, line: &Line) -> Option<Score> {
        let claimed = self.claimed && line.moves().len() == self.line.moves().len();
        match line.verdict() {
            Some(Verdict::Checkmate { .. }) => Some(Score::Mate(0)),
            Some(_) => Some(Score::Centipawns(0)),
            None => claimed.then_some(Score::Centipawns(0)),
        }
    }
}

fn record(cx: &Context, game: GameId, found: anyhow::Result<SliceResult>) -> Result<Outcome> {
    // An imported game may have been deleted meanwhile.
    let Some(mut review) = Review::find(cx, game)? else {
        return Ok(Outcome::default());
    };
    let stored = StoredGame::load(cx, game)?;
    match found {
        Ok(found) => {
            review.engine = found.engine;
            for evaluation in &found.evaluations {
                review.add(cx, &stored, evaluation)?;
            }
        }
        Err(cause) => {
            tracing::warn!(%game, "the built-in engine starts a review afresh: {cause:#}");
            review.fall_back(cx)?;
        }
    }
    let positions = store::positions(&stored);
    review.finished = review.done >= positions;
    review.save(cx)?;

    let (mut outcome, readers) = (Outcome::default().about(game), review.readers(cx)?);
    if review.finished || review.done > 0 && review.done % stride(positions) == 0 {
        for &(place, _) in &readers {
            outcome = outcome.post(place, report::progress(&stored, &review));
        }
    }
    if !review.finished {
        return Ok(outcome.task(TASK, game.0));
    }
    for (place, reader) in readers {
        let report = ReviewReport::for_chat(cx, &stored, &review, place, reader)?;
        outcome = outcome.then(report.post(cx, place, reader)?);
    }
    Ok(outcome)
}

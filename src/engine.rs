//! Finding good moves: the built-in engine with its levels of play, and a client for UCI engines.
//!
//! Every call here blocks, for a bounded time.

mod analyst;
mod evaluate;
mod exchange;
mod level;
mod search;
pub mod uci;

use std::time::Duration;

pub use analyst::{Analysis, Analyst, Program, Settings, USUAL_NODES};
pub use level::{Level, choose};
pub use search::search;
use serde::{Deserialize, Serialize};

use crate::chess::Move;

/// How good a position is for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Score {
    /// Hundredths of a pawn.
    Centipawns(i32),
    /// It mates in this many moves or, at zero and below, is mated in as many.
    Mate(i32),
}

/// What a search makes of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evaluation {
    pub score: Score,
    /// The best play for both sides, all of it legal. It is empty when the game is over.
    pub best: Vec<Move>,
}

/// A search stops at whichever of these it reaches first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// In plies, before captures and checks are followed further.
    pub depth: u8,
    pub nodes: u64,
    pub time: Duration,
}

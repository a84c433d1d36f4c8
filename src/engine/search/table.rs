//! The transposition table: what is known of positions already searched.

use super::is_mate;
use crate::chess::Move;

/// Twelve megabytes.
const MOST_ENTRIES: u64 = 1 << 19;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub key: u64,
    pub best: Option<Move>,
    pub score: i32,
    pub bound: Bound,
    pub depth: i32,
}

impl Entry {
    /// Whether it makes a search to `depth` between `alpha` and `beta` needless.
    pub fn settles(&self, depth: i32, alpha: i32, beta: i32) -> bool {
        self.depth >= depth
            && match self.bound {
                Bound::Exact => true,
                Bound::AtLeast => self.score >= beta,
                Bound::AtMost => self.score <= alpha,
            }
    }

    /// A mate is stored as counted from its own position, which may be met again at another ply.
    fn with_mate_sooner_by(mut self, plies: i32) -> Self {
        if is_mate(self.score) {
            self.score += self.score.signum() * plies;
        }
        self
    }
}

pub struct TranspositionTable(Vec<Option<Entry>>);

impl TranspositionTable {
    /// A table in proportion to a search of so many nodes.
    pub fn new(nodes: u64) -> Self {
        let entries = nodes.min(MOST_ENTRIES).next_power_of_two();
        Self(vec![None; entries as usize])
    }

    pub fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let entry = self.0[self.slot(key)].filter(|entry| entry.key == key)?;
        Some(entry.with_mate_sooner_by(-(ply as i32)))
    }

    pub fn put(&mut self, entry: Entry, ply: usize) {
        let slot = self.slot(entry.key);
        self.0[slot] = Some(entry.with_mate_sooner_by(ply as i32));
    }

    fn slot(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }
}

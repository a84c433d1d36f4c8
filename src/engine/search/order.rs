//! Which move to try first. Alpha-beta cuts the most when the best one leads.

use super::DEEPEST;
use crate::chess::{Color, Move, Position, Role};
use crate::engine::exchange::{booty, loses_material};

/// A move's record stays within this, either side of zero.
const BEST_RECORD: i32 = 1 << 14;
const KILLER: i32 = 2 * BEST_RECORD;
const SOUND_CAPTURE: i32 = 3 * BEST_RECORD;

/// What the search has learnt of quiet moves.
pub struct Order {
    /// By ply: the last two that refuted a move there.
    killers: [[Option<Move>; 2]; DEEPEST],
    /// By piece and destination: how well such moves have done.
    records: [[[i32; 64]; 6]; 2],
}

/// Moves, the most promising first. They are picked out one by one, since most are never wanted.
pub struct Ranked(Vec<(i32, Move)>);

impl Order {
    pub fn new() -> Self {
        Self {
            killers: [[None; 2]; DEEPEST],
            records: [[[0; 64]; 6]; 2],
        }
    }

    /// Every legal move: `hint`, sound captures, killers, other quiet moves, and losing captures.
    pub fn all(&self, position: &Position, hint: Option<Move>, ply: usize) -> Ranked {
        let records = &self.records[position.turn() as usize];
        let rank = |next: Move| {
            if Some(next) == hint {
                i32::MAX
            } else if is_quiet(next) {
                match self.killers[ply] {
                    [newer, _] if newer == Some(next) => KILLER + 1,
                    [_, older] if older == Some(next) => KILLER,
                    _ => records[next.role as usize][next.to as usize],
                }
            } else if loses_material(position, next) {
                greed(next) - SOUND_CAPTURE
            } else {
                greed(next) + SOUND_CAPTURE
            }
        };
        let moves = position.legal_moves();
        Ranked(moves.iter().map(|&next| (rank(next), next)).collect())
    }

    /// Notes that the quiet move `cut` refuted the last move, after those in `failed` did not.
    pub fn learn(&mut self, us: Color, cut: Move, failed: &[Move], depth: i32, ply: usize) {
        let [newer, _] = self.killers[ply];
        if newer != Some(cut) {
            self.killers[ply] = [Some(cut), newer];
        }
        let weight = (16 * depth * depth).min(BEST_RECORD / 8);
        let mut adjust = |next: Move, change: i32| {
            let record = &mut self.records[us as usize][next.role as usize][next.to as usize];
            *record += change - *record * weight / BEST_RECORD;
        };
        adjust(cut, weight);
        for &next in failed {
            adjust(next, -weight);
        }
    }
}

/// The captures and promotions, or `None` if there is no legal move of any kind.
pub fn captures(position: &Position) -> Option<Ranked> {
    let moves = position.legal_moves();
    let captures = moves.iter().filter(|&&next| !is_quiet(next));
    let ranked = captures.map(|&next| (greed(next), next)).collect();
    (!moves.is_empty()).then_some(Ranked(ranked))
}

/// Whether it neither takes a man nor makes a queen.
pub fn is_quiet(next: Move) -> bool {
    next.capture.is_none() && next.promotion() != Some(Role::Queen)
}

/// The biggest prize first, and for the same prize the smallest taker.
fn greed(next: Move) -> i32 {
    booty(next) - next.role as i32
}

impl Ranked {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Iterator for Ranked {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        let best = (0..self.0.len()).max_by_key(|&index| self.0[index].0)?;
        Some(self.0.swap_remove(best).1)
    }
}

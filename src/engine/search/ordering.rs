//! Which move to try first. Alpha-beta cuts the most when the best one leads.

use super::MAX_PLY;
use crate::chess::{Color, Move, Position, Role};
use crate::engine::exchange::{loses_material, material_gain};

/// A move's history score stays within this, either side of zero.
const MAX_HISTORY: i32 = 1 << 14;
const KILLER: i32 = 2 * MAX_HISTORY;
const SOUND_CAPTURE: i32 = 3 * MAX_HISTORY;

/// What the search has learnt of quiet moves.
pub struct MoveOrdering {
    /// By ply: the last two that refuted a move there.
    killers: [[Option<Move>; 2]; MAX_PLY],
    /// By piece and destination: how well such moves have done.
    history: [[[i32; 64]; 6]; 2],
}

/// Moves, the most promising first. They are picked out one by one, since most are never wanted.
pub struct RankedMoves(Vec<(i32, Move)>);

impl MoveOrdering {
    pub fn new() -> Self {
        Self {
            killers: [[None; 2]; MAX_PLY],
            history: [[[0; 64]; 6]; 2],
        }
    }

    /// Every legal move: `hint`, sound captures, killers, other quiet moves, and losing captures.
    pub fn all(&self, position: &Position, hint: Option<Move>, ply: usize) -> RankedMoves {
        let history = &self.history[position.turn() as usize];
        let rank = |next: Move| {
            if Some(next) == hint {
                i32::MAX
            } else if is_quiet(next) {
                match self.killers[ply] {
                    [newer, _] if newer == Some(next) => KILLER + 1,
                    [_, older] if older == Some(next) => KILLER,
                    _ => history[next.role as usize][next.to as usize],
                }
            } else if loses_material(position, next) {
                capture_rank(next) - SOUND_CAPTURE
            } else {
                capture_rank(next) + SOUND_CAPTURE
            }
        };
        let moves = position.legal_moves();
        RankedMoves(moves.iter().map(|&next| (rank(next), next)).collect())
    }

    /// Notes that the quiet move `cut` refuted the last move, after those in `failed` did not.
    pub fn learn(&mut self, us: Color, cut: Move, failed: &[Move], depth: i32, ply: usize) {
        let [newer, _] = self.killers[ply];
        if newer != Some(cut) {
            self.killers[ply] = [Some(cut), newer];
        }
        let weight = (16 * depth * depth).min(MAX_HISTORY / 8);
        let mut adjust = |next: Move, change: i32| {
            let entry = &mut self.history[us as usize][next.role as usize][next.to as usize];
            *entry += change - *entry * weight / MAX_HISTORY;
        };
        adjust(cut, weight);
        for &next in failed {
            adjust(next, -weight);
        }
    }
}

/// The captures and promotions, or `None` if there is no legal move of any kind.
pub fn captures(position: &Position) -> Option<RankedMoves> {
    let moves = position.legal_moves();
    let captures = moves.iter().filter(|&&next| !is_quiet(next));
    let ranked = captures.map(|&next| (capture_rank(next), next)).collect();
    (!moves.is_empty()).then_some(RankedMoves(ranked))
}

/// Whether it neither takes a man nor makes a queen.
pub fn is_quiet(next: Move) -> bool {
    next.capture.is_none() && next.promotion() != Some(Role::Queen)
}

/// The most valuable victim first, and then the least valuable attacker.
fn capture_rank(next: Move) -> i32 {
    material_gain(next) - next.role as i32
}

impl RankedMoves {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Iterator for RankedMoves {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        let best = (0..self.0.len()).max_by_key(|&index| self.0[index].0)?;
        Some(self.0.swap_remove(best).1)
    }
}

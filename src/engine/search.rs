//! The built-in search at its root: each move is tried a ply deeper until the budget runs out.

mod ordering;
mod table;
#[cfg(test)]
mod tests;
mod tree;

use std::cmp::Reverse;

use tree::{OutOfBudget, Tree};

use super::evaluate::evaluate;
use super::exchange::{loses_material, worth};
use super::{Budget, Evaluation, Score};
use crate::chess::{Bitboard, Line, Move, Position, Role, Verdict};

/// The score for giving mate on the board. Each ply on the way takes one off.
const MATE: i32 = 30_000;
/// No line is followed further, which bounds the stack.
const MAX_PLY: usize = 96;

/// The clock never stops a search within this many nodes, so one that small always gives the same
/// answer, however slow the host.
pub const UNTIMED_NODES: u64 = 5_000;

/// A move to try at the root.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub first: Move,
    /// Centipawns added to its score, unless that is a mate.
    pub bonus: i32,
}

/// The best play at the end of `line` that begins with none of `excluding`. If that leaves no
/// move, the score is the worst there is, `Mate(0)`.
pub fn search(line: &Line, budget: Budget, excluding: &[Move]) -> Evaluation {
    let candidates = (line.position().legal_moves().iter())
        .filter(|first| !excluding.contains(first))
        .map(|&first| Candidate { first, bonus: 0 })
        .collect();
    ended(line).unwrap_or_else(|| deepen(line, budget, candidates, Bitboard::EMPTY))
}

/// The evaluation of a game that the rules have ended.
pub fn ended(line: &Line) -> Option<Evaluation> {
    let score = match line.verdict()? {
        Verdict::Checkmate { .. } => Score::Mate(0),
        _ => Score::Centipawns(0),
    };
    let best = Vec::new();
    Some(Evaluation { score, best })
}

/// The best of `candidates`, as if the opponent's men on the `overlooked` squares could not move.
pub fn deepen(
    line: &Line,
    budget: Budget,
    mut candidates: Vec<Candidate>,
    overlooked: Bitboard,
) -> Evaluation {
    let position = line.position();
    // Sorted first, so that even the smallest budget gives a fair move and finds a mate in one.
    candidates.sort_by_cached_key(|candidate| Reverse(static_score(position, candidate.first)));
    let mut found = match candidates.first() {
        Some(candidate) => evaluation(
            static_score(position, candidate.first),
            vec![candidate.first],
        ),
        None => return evaluation(-MATE, Vec::new()),
    };
    let mut tree = Tree::new(line, budget, overlooked);
    for depth in 1..=i32::from(budget.depth).min(MAX_PLY as i32) {
        // Pruning can hide a shorter mate, so the search goes on a little past the one it has.
        let settled = match found.score {
            Score::Mate(moves) => moves == 1 || depth > 2 * moves.abs() + 4,
            Score::Centipawns(_) => false,
        };
        if settled || search_root(&mut tree, position, depth, &mut candidates, &mut found).is_err()
        {
            break;
        }
    }
    found
}

/// Searches each candidate to `depth`. Each new best goes to the front and into `found` at once, so
/// an iteration that is cut short still counts.
fn search_root(
    tree: &mut Tree,
    position: &Position,
    depth: i32,
    candidates: &mut [Candidate],
    found: &mut Evaluation,
) -> Result<(), OutOfBudget> {
    let mut best = -MATE;
    for index in 0..candidates.len() {
        let Candidate { first, bonus } = candidates[index];
        let shifted = |score, by| if is_mate(score) { score } else { score + by };
        let (after, alpha) = (position.after(first), shifted(best, -bonus));
        if index > 0 && -tree.score(&after, depth - 1, 1, -alpha - 1, -alpha)? <= alpha {
            continue;
        }
        let score = -tree.score(&after, depth - 1, 1, -MATE, -alpha)?;
        if score > alpha {
            best = shifted(score, bonus);
            *found = evaluation(score, [&[first][..], tree.best_from(1)].concat());
            candidates[..=index].rotate_right(1);
        }
    }
    Ok(())
}

/// The score of a move with no search at all.
fn static_score(position: &Position, first: Move) -> i32 {
    let after = position.after(first);
    if after.is_checkmate() {
        MATE - 1
    } else if loses_material(position, first) {
        -evaluate(&after) - worth(first.role).min(worth(Role::Queen))
    } else {
        -evaluate(&after)
    }
}

/// The margin is for a mate from the table, which may lie beyond the deepest ply.
fn is_mate(score: i32) -> bool {
    score.abs() >= MATE - 1_000
}

fn evaluation(score: i32, best: Vec<Move>) -> Evaluation {
    let score = if is_mate(score) {
        Score::Mate(score.signum() * (MATE - score.abs() + 1) / 2)
    } else {
        Score::Centipawns(score)
    };
    Evaluation { score, best }
}

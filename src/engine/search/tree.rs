//! The search below the root: alpha-beta with a principal variation, pruning and quiescence.

use std::time::Instant;

use super::ordering::{MoveOrdering, captures, is_quiet};
use super::table::{Bound, Entry, TranspositionTable};
use super::{MATE, MAX_PLY, UNTIMED_NODES, is_mate};
use crate::chess::{Bitboard, Color, Line, Move, Position};
use crate::engine::Budget;
use crate::engine::evaluate::{evaluate, piece_material};
use crate::engine::exchange::{loses_material, material_gain};

const DRAW: i32 = 0;
/// The most that one quiet ply is expected to change the evaluation.
const FUTILITY_MARGIN: i32 = 100;
const NODES_BETWEEN_CLOCK_READINGS: u64 = 256;

/// The budget ran out.
pub struct OutOfBudget;

pub struct Tree {
    budget: Budget,
    started: Instant,
    nodes: u64,
    table: TranspositionTable,
    ordering: MoveOrdering,
    /// The keys of the game's positions up to the root, then of those on the way to this node.
    path: Vec<u64>,
    /// The root's place in `path`.
    root: usize,
    /// By ply: the best play found from there.
    best: Vec<Vec<Move>>,
    /// The opponent's men that a weak level has not noticed.
    overlooked: Bitboard,
}

impl Tree {
    pub fn new(line: &Line, budget: Budget, overlooked: Bitboard) -> Self {
        let earlier = line.steps().map(|(position, _)| position);
        let path: Vec<_> = earlier
            .chain([line.position()])
            .map(Position::key)
            .collect();
        Self {
            budget,
            started: Instant::now(),
            nodes: 0,
            table: TranspositionTable::new(budget.nodes),
            ordering: MoveOrdering::new(),
            root: path.len() - 1,
            path,
            best: vec![Vec::new(); MAX_PLY + 1],
            overlooked,
        }
    }

    /// The best play from the position last scored at `ply`.
    pub fn best_from(&self, ply: usize) -> &[Move] {
        &self.best[ply]
    }

    /// The score for the side to move: exact if between `alpha` and `beta`, and otherwise a bound.
    pub fn score(
        &mut self,
        position: &Position,
        depth: i32,
        ply: usize,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, OutOfBudget> {
        let key = position.key();
        self.best[ply].clear();
        if self.repeats(position, key) || is_drawn(position) {
            return self.count_node().map(|()| DRAW);
        }
        let depth = depth.max(0) + i32::from(position.is_check());
        if depth == 0 || ply == MAX_PLY {
            return self.quiesce(position, ply, alpha, beta);
        }
        self.count_node()?;
        // No mate from here is quicker than one already found.
        let (alpha, beta) = (alpha.max(ply as i32 - MATE), beta.min(MATE - ply as i32));
        if alpha >= beta {
            return Ok(alpha);
        }
        self.path.push(key);
        let score = self.expand(position, key, depth, ply, alpha, beta);
        self.path.pop();
        score
    }

    /// Tries the moves of a position that is not drawn and has depth left.
    fn expand(
        &mut self,
        position: &Position,
        key: u64,
        depth: i32,
        ply: usize,
        mut alpha: i32,
        beta: i32,
    ) -> Result<i32, OutOfBudget> {
        let (principal, in_check) = (beta - alpha > 1, position.is_check());
        let known = self.table.get(key, ply);
        if let Some(entry) = known.filter(|entry| !principal && entry.settles(depth, alpha, beta)) {
            return Ok(entry.score);
        }
        // With only pawns left, zugzwang is likely, so nothing is pruned.
        let may_prune =
            !principal && !in_check && piece_material(position.board(), position.turn()) > 0;
        let eval = (may_prune && !is_mate(beta)).then(|| evaluate(position));
        if let Some(eval) = eval
            && self.fails_high(position, eval - beta, depth, ply, beta)?
        {
            return Ok(beta);
        }
        let futile =
            eval.is_some_and(|score| depth <= 3 && score + FUTILITY_MARGIN * depth <= alpha);

        let mut entry = Entry {
            key,
            best: known.and_then(|entry| entry.best),
            score: -MATE,
            bound: Bound::AtMost,
            depth,
        };
        let moves = self.ordering.all(position, entry.best, ply);
        if moves.is_empty() {
            return Ok(if in_check { ply as i32 - MATE } else { DRAW });
        }
        let (mut tried, mut failed) = (0, Vec::new());
        for next in moves {
            if !in_check && self.overlooks(next, ply) {
                continue;
            }
            let after = position.after(next);
            let quiet = is_quiet(next) && !in_check && !after.is_check();
            let late = may_prune && tried > 4 + 3 * depth * depth;
            if quiet && (futile || late) && !is_mate(entry.score) {
                continue;
            }
            // A move after the first only has to be shown no better than the best, which a null
            // window does cheaply. If it proves better, it is searched again in full.
            let mut score = alpha + 1;
            if tried > 0 {
                let reduced_by = if quiet { reduction(depth, tried) } else { 0 };
                score = -self.score(&after, depth - 1 - reduced_by, ply + 1, -alpha - 1, -alpha)?;
                if score > alpha && reduced_by > 0 && !principal {
                    score = -self.score(&after, depth - 1, ply + 1, -alpha - 1, -alpha)?;
                }
            }
            if tried == 0 || principal && score > alpha {
                score = -self.score(&after, depth - 1, ply + 1, -beta, -alpha)?;
            }
            tried += 1;
            entry.score = entry.score.max(score);
            if score >= beta {
                (entry.best, entry.bound) = (Some(next), Bound::AtLeast);
                if is_quiet(next) {
                    self.ordering
                        .learn(position.turn(), next, &failed, depth, ply);
                }
                break;
            }
            if score > alpha {
                (alpha, entry.best, entry.bound) = (score, Some(next), Bound::Exact);
                self.note_best(next, ply);
            }
            if is_quiet(next) {
                failed.push(next);
            }
        }
        if tried == 0 {
            // Every move was overlooked.
            return Ok(evaluate(position));
        }
        self.table.put(entry, ply);
        Ok(entry.score)
    }

    /// Whether the side to move, `lead` above `beta` as things stand, will surely stay above it:
    /// the lead is too great to lose in the plies left, or it survives a null move.
    fn fails_high(
        &mut self,
        position: &Position,
        lead: i32,
        depth: i32,
        ply: usize,
        beta: i32,
    ) -> Result<bool, OutOfBudget> {
        if depth <= 3 && lead >= FUTILITY_MARGIN * depth {
            return Ok(true);
        }
        if depth < 3 || lead < 0 {
            return Ok(false);
        }
        let depth = depth - 3 - depth / 5;
        Ok(-self.score(&position.after_pass(), depth, ply + 1, -beta, 1 - beta)? >= beta)
    }

    /// Plays out the captures, since a position in mid-exchange cannot be judged.
    fn quiesce(
        &mut self,
        position: &Position,
        ply: usize,
        mut alpha: i32,
        beta: i32,
    ) -> Result<i32, OutOfBudget> {
        self.count_node()?;
        self.best[ply].clear();
        if is_drawn(position) {
            return Ok(DRAW);
        } else if ply == MAX_PLY {
            return Ok(evaluate(position));
        }
        let in_check = position.is_check();
        let eval = if in_check {
            ply as i32 - MATE
        } else {
            evaluate(position)
        };
        if eval >= beta {
            return Ok(eval);
        }
        let moves = match in_check {
            true => Some(self.ordering.all(position, None, ply)),
            false => captures(position),
        };
        let Some(moves) = moves else {
            return Ok(DRAW);
        };
        let mut best = eval;
        for next in moves {
            alpha = alpha.max(best);
            if !in_check {
                let at_most = eval + material_gain(next) + 3 * FUTILITY_MARGIN;
                if at_most <= alpha {
                    return Ok(best.max(at_most));
                } else if self.overlooks(next, ply) || loses_material(position, next) {
                    continue;
                }
            }
            let score = -self.quiesce(&position.after(next), ply + 1, -beta, -alpha)?;
            best = best.max(score);
            if score >= beta {
                break;
            } else if score > alpha {
                self.note_best(next, ply);
            }
        }
        Ok(best)
    }

    fn count_node(&mut self) -> Result<(), OutOfBudget> {
        self.nodes += 1;
        let late = self.nodes > UNTIMED_NODES
            && self.nodes.is_multiple_of(NODES_BETWEEN_CLOCK_READINGS)
            && self.started.elapsed() >= self.budget.time;
        if late || self.nodes > self.budget.nodes {
            return Err(OutOfBudget);
        }
        Ok(())
    }

    /// A position that recurs within the search can be made to recur again, so that is a draw. One
    /// from the game itself must be standing for the third time.
    fn repeats(&self, position: &Position, key: u64) -> bool {
        let recent = self.path.iter().enumerate().rev();
        let mut same = recent
            .take(position.quiet_plies() as usize)
            .filter(|&(_, &earlier)| earlier == key);
        same.next()
            .is_some_and(|(index, _)| index > self.root || same.next().is_some())
    }

    /// The opponent moves at the odd plies.
    fn overlooks(&self, next: Move, ply: usize) -> bool {
        ply % 2 == 1 && self.overlooked.contains(next.from)
    }

    fn note_best(&mut self, next: Move, ply: usize) {
        if let [here, below, ..] = &mut self.best[ply..] {
            here.clear();
            here.push(next);
            here.extend_from_slice(below);
        }
    }
}

/// By the fifty-move rule, or for want of men to mate with.
fn is_drawn(position: &Position) -> bool {
    position.quiet_plies() >= 100 && !position.is_checkmate()
        || !position.can_mate(Color::White) && !position.can_mate(Color::Black)
}

/// How many plies shallower to search a quiet move that comes after `tried` others.
fn reduction(depth: i32, tried: i32) -> i32 {
    if depth < 3 || tried < 3 {
        return 0;
    }
    (1 + (depth.ilog2() * tried.ilog2()) as i32 / 5).min(depth - 2)
}

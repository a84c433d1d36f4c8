//! What a game's evaluations say about its moves.

use super::measures::{self, Grade};
use crate::chess::{Color, Line, Move, Position};
use crate::engine::{Evaluation, Score};
use crate::protocol::Result;

const MOST_TURNING_POINTS: usize = 3;

pub struct Judgement<'a> {
    pub line: &'a Line,
    pub moves: Vec<JudgedMove>,
}

/// The evaluation of the position after `ply` plies, in which it is `turn`'s move.
#[derive(Clone, Copy)]
pub struct PositionScore {
    pub ply: usize,
    pub turn: Color,
    pub score: Score,
}

pub struct JudgedMove {
    /// The position in which it was played.
    pub position: Position,
    pub played: Move,
    pub before: PositionScore,
    pub after: PositionScore,
    /// The winning chances that it cost.
    pub drop: f64,
    /// The engine's line in its place.
    pub best: Vec<Move>,
    grade: Option<Grade>,
    /// It leads to or from a position on which the reader may have no help.
    pub is_left_out: bool,
}

/// A move that cost enough to be marked.
#[derive(Clone, Copy)]
pub struct MarkedMove<'a> {
    pub judged: &'a JudgedMove,
    pub grade: Grade,
    pub better: Move,
}

impl PositionScore {
    /// As `side` sees it. A mate that they have given counts as one move off.
    fn for_side(self, side: Color) -> Score {
        match self.score {
            own if side == self.turn => own,
            Score::Centipawns(cp) => Score::Centipawns(cp.saturating_neg()),
            Score::Mate(0) => Score::Mate(1),
            Score::Mate(moves) => Score::Mate(moves.saturating_neg()),
        }
    }

    pub fn chances(self, side: Color) -> f64 {
        match measures::chances(self.score) {
            own if side == self.turn => own,
            theirs => 100.0 - theirs,
        }
    }
}

impl JudgedMove {
    pub fn side(&self) -> Color {
        self.before.turn
    }

    pub fn as_marked(&self) -> Option<MarkedMove<'_>> {
        Some(MarkedMove {
            judged: self,
            grade: self.grade?,
            better: *self.best.first()?,
        })
    }
}

/// Where the game continued with the engine's own choices, the score at the end of that run comes
/// from a deeper search. A move is blamed for no more than that score confirms.
fn grade_with_hindsight(moves: &mut [JudgedMove]) {
    let mut further = None;
    for judged in moves.iter_mut().rev() {
        let (side, end) = (judged.side(), further.unwrap_or(judged.after));
        let confirmed = judged.before.chances(side) - end.chances(side);
        judged.drop = judged.drop.min(confirmed.max(0.0));
        let is_best = judged.best.first() == Some(&judged.played);
        let by_mate =
            |after: PositionScore| Grade::of_mate(judged.before.score, after.for_side(side));
        judged.grade = match by_mate(judged.after) {
            Some(grade) if !is_best && by_mate(end).is_some() => Some(grade),
            _ => Grade::of(judged.drop),
        };
        further = is_best.then_some(end);
    }
}

impl<'a> Judgement<'a> {
    /// `evaluations` are of one position after another, from the one after `first` plies.
    pub fn new(line: &'a Line, first: usize, evaluations: Vec<Evaluation>) -> Self {
        let opener = line.start().turn();
        let score = |(ply, evaluation): (usize, &Evaluation)| PositionScore {
            ply,
            turn: if ply % 2 == 0 { opener } else { !opener },
            score: evaluation.score,
        };
        let scores: Vec<_> = (first..).zip(&evaluations).map(score).collect();

        let steps = line.steps().skip(first).zip(evaluations);
        let mut moves: Vec<_> = (steps.zip(scores.windows(2)))
            .map(|(((position, played), Evaluation { best, .. }), pair)| {
                let (before, after, side) = (pair[0], pair[1], position.turn());
                // The next search sees further, but may not blame the move that this one chose,
                // which the only legal move always is.
                let blameless = best.first().is_none_or(|&choice| choice == played);
                let lost = (before.chances(side) - after.chances(side)).max(0.0);
                JudgedMove {
                    position: *position,
                    played,
                    before,
                    after,
                    drop: if blameless { 0.0 } else { lost },
                    best,
                    grade: None,
                    is_left_out: false,
                }
            })
            .collect();
        grade_with_hindsight(&mut moves);
        Self { line, moves }
    }

    /// Says nothing of the positions that `is_guarded`: not their scores, and no move from them.
    pub fn leave_out(&mut self, is_guarded: impl Fn(&Position) -> Result<bool>) -> Result<()> {
        let first = self.moves.first().map(|first| is_guarded(&first.position));
        let mut is_guarded_before = first.transpose()?.unwrap_or(false);
        for judged in &mut self.moves {
            let mut position = judged.position;
            let is_guarded_after = is_guarded(&position.after(judged.played))?;
            if std::mem::replace(&mut is_guarded_before, is_guarded_after) || is_guarded_after {
                (judged.is_left_out, judged.grade) = (true, None);
            }
            // Only a marked move's line is shown.
            for index in 0..judged.grade.map_or(0, |_| judged.best.len()) {
                position = position.after(judged.best[index]);
                if is_guarded(&position)? {
                    judged.best.truncate(index + 1);
                    break;
                }
            }
        }
        Ok(())
    }

    /// The moves that are not left out.
    pub fn shown_moves(&self) -> impl Iterator<Item = &JudgedMove> {
        self.moves.iter().filter(|judged| !judged.is_left_out)
    }

    /// `None` for a side that made no move.
    pub fn accuracy(&self, side: Color) -> Option<f64> {
        let own = self.shown_moves().filter(|judged| judged.side() == side);
        measures::game_accuracy(&own.map(|judged| judged.drop).collect::<Vec<_>>())
    }

    pub fn marked_moves(&self) -> impl Iterator<Item = MarkedMove<'_>> {
        self.moves.iter().filter_map(JudgedMove::as_marked)
    }

    pub fn count(&self, side: Color, grade: Grade) -> usize {
        let fits = |marked: &MarkedMove| marked.judged.side() == side && marked.grade == grade;
        self.marked_moves().filter(fits).count()
    }

    /// The costliest mistakes and blunders, in the order in which they were played.
    pub fn turning_points(&self) -> Vec<MarkedMove<'_>> {
        let mut worst = Vec::from_iter(self.marked_moves().filter(|it| it.grade >= Grade::Mistake));
        worst.sort_by(|a, b| b.judged.drop.total_cmp(&a.judged.drop));
        worst.truncate(MOST_TURNING_POINTS);
        worst.sort_by_key(|it| it.judged.before.ply);
        worst
    }

    /// The game up to the move, which it leaves out.
    pub fn line_before(&self, judged: &JudgedMove) -> Line {
        self.line.up_to(judged.before.ply)
    }
}

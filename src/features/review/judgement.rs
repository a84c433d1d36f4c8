//! What a game's evaluations say about its moves.

use super::measures::{self, Grade};
use crate::chess::{Color, Line, Move};
use crate::engine::{Evaluation, Score};

const MOST_TURNING_POINTS: usize = 3;

pub struct Judgement<'a> {
    pub line: &'a Line,
    /// The position before the first move that was judged, and then the one after each.
    pub readings: Vec<Reading>,
    pub moves: Vec<Judged>,
}

/// The evaluation of the position after `ply` plies, in which it is `turn`'s move.
#[derive(Clone, Copy)]
pub struct Reading {
    pub ply: usize,
    pub turn: Color,
    pub score: Score,
}

pub struct Judged {
    pub played: Move,
    pub before: Reading,
    pub after: Reading,
    /// The winning chances that it cost.
    pub drop: f64,
    /// The engine's line in its place.
    pub best: Vec<Move>,
}

/// A move that cost enough to be marked.
#[derive(Clone, Copy)]
pub struct Slip<'a> {
    pub judged: &'a Judged,
    pub grade: Grade,
    pub better: Move,
}

impl Reading {
    pub fn chances(self, side: Color) -> f64 {
        match measures::chances(self.score) {
            own if side == self.turn => own,
            theirs => 100.0 - theirs,
        }
    }
}

impl Judged {
    pub fn side(&self) -> Color {
        self.before.turn
    }

    pub fn slip(&self) -> Option<Slip<'_>> {
        Some(Slip {
            judged: self,
            grade: Grade::of(self.drop)?,
            better: *self.best.first()?,
        })
    }
}

/// Where the game went on by the engine's own choices, the score at the end of that run has seen
/// further. A move is blamed for no more than that score bears out.
fn forgive_with_hindsight(moves: &mut [Judged]) {
    let mut further = None;
    for judged in moves.iter_mut().rev() {
        let (side, end) = (judged.side(), further.unwrap_or(judged.after));
        let borne_out = judged.before.chances(side) - end.chances(side);
        judged.drop = judged.drop.min(borne_out.max(0.0));
        further = (judged.best.first() == Some(&judged.played)).then_some(end);
    }
}

impl<'a> Judgement<'a> {
    /// `evaluations` are of one position after another, from the one after `first` plies.
    pub fn new(line: &'a Line, first: usize, evaluations: Vec<Evaluation>) -> Self {
        let opener = line.start().turn();
        let reading = |(ply, evaluation): (usize, &Evaluation)| Reading {
            ply,
            turn: if ply % 2 == 0 { opener } else { !opener },
            score: evaluation.score,
        };
        let readings: Vec<_> = (first..).zip(&evaluations).map(reading).collect();

        let steps = line.steps().skip(first).zip(evaluations);
        let mut moves: Vec<_> = (steps.zip(readings.windows(2)))
            .map(|(((position, played), Evaluation { best, .. }), pair)| {
                let (before, after, side) = (pair[0], pair[1], position.turn());
                // The next search sees further, but may not blame the move that this one chose,
                // which the only legal move always is.
                let blameless = best.first().is_none_or(|&choice| choice == played);
                let drop = match blameless {
                    true => 0.0,
                    false => (before.chances(side) - after.chances(side)).max(0.0),
                };
                Judged {
                    played,
                    before,
                    after,
                    drop,
                    best,
                }
            })
            .collect();
        forgive_with_hindsight(&mut moves);
        Self {
            line,
            readings,
            moves,
        }
    }

    /// `None` for a side that made no move.
    pub fn accuracy(&self, side: Color) -> Option<f64> {
        let own = self.moves.iter().filter(|judged| judged.side() == side);
        measures::game_accuracy(&own.map(|judged| judged.drop).collect::<Vec<_>>())
    }

    pub fn slips(&self) -> impl Iterator<Item = Slip<'_>> {
        self.moves.iter().filter_map(Judged::slip)
    }

    pub fn count(&self, side: Color, grade: Grade) -> usize {
        let fits = |slip: &Slip| slip.judged.side() == side && slip.grade == grade;
        self.slips().filter(fits).count()
    }

    /// The costliest mistakes and blunders, in the order in which they were played.
    pub fn turning_points(&self) -> Vec<Slip<'_>> {
        let mut slips = Vec::from_iter(self.slips().filter(|slip| slip.grade >= Grade::Mistake));
        slips.sort_by(|a, b| b.judged.drop.total_cmp(&a.judged.drop));
        slips.truncate(MOST_TURNING_POINTS);
        slips.sort_by_key(|slip| slip.judged.before.ply);
        slips
    }

    /// The game as far as `reading`.
    pub fn line_to(&self, reading: Reading) -> Line {
        let mut line = self.line.clone();
        line.truncate(reading.ply);
        line
    }
}

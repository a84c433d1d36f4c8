//! The arithmetic of a review. Winning chances, a move's accuracy and the three grades of error are
//! Lichess's published measures.

use crate::engine::Score;

/// The winning chances of the side whose score it is, from 0 to 100.
pub fn chances(score: Score) -> f64 {
    match score {
        Score::Centipawns(cp) => {
            50.0 + 50.0 * (2.0 / (1.0 + (-0.003_682_08 * f64::from(cp)).exp()) - 1.0)
        }
        Score::Mate(1..) => 100.0,
        Score::Mate(_) => 0.0,
    }
}

/// The accuracy of a move that cost `drop` points of winning chances, from 0 to 100.
pub fn move_accuracy(drop: f64) -> f64 {
    (103.1668 * (-0.04354 * drop).exp() - 3.1669).clamp(0.0, 100.0)
}

/// A side's accuracy, given the drop of each of its moves: halfway between the arithmetic and the
/// harmonic mean. By the first alone, forty quiet moves would hide the one that lost the game.
pub fn game_accuracy(drops: &[f64]) -> Option<f64> {
    let (count, each) = (drops.len() as f64, drops.iter().copied().map(move_accuracy));
    let arithmetic = each.clone().sum::<f64>() / count;
    // A single zero would make the harmonic mean zero, whatever the other moves were.
    let harmonic = count / each.map(|one| one.max(1.0).recip()).sum::<f64>();
    (!drops.is_empty()).then(|| arithmetic.midpoint(harmonic))
}

/// How bad a marked move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    pub fn of(drop: f64) -> Option<Self> {
        match drop {
            15.0.. => Some(Self::Blunder),
            10.0.. => Some(Self::Mistake),
            5.0.. => Some(Self::Inaccuracy),
            _ => None,
        }
    }

    /// The grade of a move that allows a forced mate or lets one slip, by the mover's scores. It
    /// counts for less where the game was, or stays, decided anyway.
    pub fn of_mate(before: Score, after: Score) -> Option<Self> {
        let margin = match (before, after) {
            (Score::Centipawns(cp), Score::Mate(..=0)) => cp.saturating_neg(),
            (Score::Mate(1..), Score::Centipawns(cp)) => cp,
            (Score::Mate(1..), Score::Mate(..=0)) => 0,
            _ => return None,
        };
        Some(match margin {
            1000.. => Self::Inaccuracy,
            701.. => Self::Mistake,
            _ => Self::Blunder,
        })
    }

    /// Its name when there are `count` of them.
    pub fn noun(self, count: usize) -> &'static str {
        let (one, several) = match self {
            Self::Inaccuracy => ("inaccuracy", "inaccuracies"),
            Self::Mistake => ("mistake", "mistakes"),
            Self::Blunder => ("blunder", "blunders"),
        };
        if count == 1 { one } else { several }
    }

    /// What follows the move in print.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }

    /// The same sign as PGN numbers it.
    pub fn glyph(self) -> u8 {
        match self {
            Self::Inaccuracy => 6,
            Self::Mistake => 2,
            Self::Blunder => 4,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hundredths(value: f64) -> f64 {
        (value * 100.0).round() / 100.0
    }

    #[test]
    fn chances_follow_the_published_curve() {
        let found = [0, 100, -100, 300, 1000, i32::MAX, i32::MIN]
            .map(|cp| hundredths(chances(Score::Centipawns(cp))));
        assert_eq!(found, [50.0, 59.1, 40.9, 75.11, 97.54, 100.0, 0.0]);
    }

    #[test]
    fn a_mate_is_certain_however_far_off_it_is() {
        let found = [1, 30, 0, -30].map(|moves| chances(Score::Mate(moves)));
        assert_eq!(found, [100.0, 100.0, 0.0, 0.0]);
    }

    #[test]
    fn a_moves_accuracy_follows_the_published_curve_down_to_zero() {
        let found = [0.0, 5.0, 10.0, 15.0, 50.0, 100.0].map(|drop| hundredths(move_accuracy(drop)));
        assert_eq!(found, [100.0, 79.82, 63.58, 50.52, 8.53, 0.0]);
    }

    #[test]
    fn a_games_accuracy_is_halfway_between_two_means() {
        let of = |drops: &[f64]| game_accuracy(drops).map(hundredths);
        assert_eq!(of(&[0.0, 0.0, 5.0, 50.0]), Some(49.4));
        assert_eq!(of(&[0.0, 100.0]), Some(25.99));
        assert_eq!(of(&[]), None);
    }

    #[test]
    fn a_mate_allowed_or_let_slip_is_graded_by_the_lead_without_it() {
        let sign = |before, after| Grade::of_mate(before, after).map_or("", Grade::sign);
        let leads = [-50, 700, 701, 999, 1000];
        let allowed = leads.map(|cp| sign(Score::Centipawns(-cp), Score::Mate(-1)));
        let slipped = leads.map(|cp| sign(Score::Mate(2), Score::Centipawns(cp)));
        assert_eq!([allowed, slipped], [["??", "??", "?", "?", "?!"]; 2]);
        assert_eq!(sign(Score::Mate(1), Score::Mate(-1)), "??");
        assert_eq!(sign(Score::Mate(1), Score::Mate(5)), "");
        assert_eq!(sign(Score::Mate(-5), Score::Mate(-1)), "");
    }

    #[test]
    fn each_grade_begins_at_its_threshold() {
        let signs = [4.99, 5.0, 9.99, 10.0, 14.99, 15.0]
            .map(|drop| Grade::of(drop).map_or("", Grade::sign));
        assert_eq!(signs, ["", "?!", "?!", "?", "?", "??"]);
    }
}

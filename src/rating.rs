//! Glicko-2, with a deviation that grows while a player is idle.

use std::fmt;
use std::time::Duration;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

/// The idle time that adds as much deviation as one of Glickman's rating periods.
const PERIOD: Duration = Duration::from_hours(7 * 24);
/// Rating points to one unit of the scale on which volatility is measured.
const SCALE: f64 = 173.7178;
/// A rating with a greater deviation than this is shown with a question mark.
const MAX_CERTAIN_DEVIATION: f64 = 110.0;
const CONFIG: Glicko2Config = Glicko2Config {
    tau: 0.5,
    convergence_tolerance: 0.000_001,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub value: f64,
    pub deviation: f64,
    pub volatility: f64,
}

/// How a game went for one of its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Win,
    Draw,
    Loss,
}

impl Score {
    /// The score of `side` in a game that `winner` won, or nobody did.
    pub fn of<T: PartialEq>(side: T, winner: Option<T>) -> Self {
        match winner {
            None => Self::Draw,
            Some(winner) if winner == side => Self::Win,
            Some(_) => Self::Loss,
        }
    }
}

impl Rating {
    pub const NEW: Self = Self {
        value: 1500.0,
        deviation: 350.0,
        volatility: 0.06,
    };

    /// After one rating period with these games, each given by the opponent's rating before it.
    pub fn after(self, games: &[(Self, Score)]) -> Self {
        let result = |&(opponent, score): &(Self, Score)| {
            let outcome = match score {
                Score::Win => Outcomes::WIN,
                Score::Draw => Outcomes::DRAW,
                Score::Loss => Outcomes::LOSS,
            };
            (opponent.glicko(), outcome)
        };
        let results: Vec<_> = games.iter().map(result).collect();
        let new = glicko2_rating_period(&self.glicko(), &results, &CONFIG);
        Self {
            value: new.rating,
            deviation: new.deviation.min(Self::NEW.deviation),
            volatility: new.volatility,
        }
    }

    /// After `idle` with no game. The deviation never exceeds a newcomer's.
    pub fn after_idling(self, idle: Duration) -> Self {
        let drift = self.volatility * SCALE * idle.div_duration_f64(PERIOD).sqrt();
        Self {
            deviation: self.deviation.hypot(drift).min(Self::NEW.deviation),
            ..self
        }
    }

    /// The whole number that people see.
    pub fn points(self) -> i64 {
        self.value.round() as i64
    }

    pub fn is_uncertain(self) -> bool {
        self.deviation > MAX_CERTAIN_DEVIATION
    }

    fn glicko(self) -> Glicko2Rating {
        (self.value, self.deviation, self.volatility).into()
    }
}

impl fmt::Display for Rating {
    /// "1662", or "1662?" while it is uncertain.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = if self.is_uncertain() { "?" } else { "" };
        write!(f, "{}{mark}", self.points())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rated(value: f64, deviation: f64) -> Rating {
        Rating {
            value,
            deviation,
            ..Rating::NEW
        }
    }

    /// From "Example of the Glicko-2 system". The paper rounds at each step, which moves its last
    /// digit.
    #[test]
    fn glickmans_worked_example_comes_out() {
        let new = rated(1500.0, 200.0).after(&[
            (rated(1400.0, 30.0), Score::Win),
            (rated(1550.0, 100.0), Score::Loss),
            (rated(1700.0, 300.0), Score::Loss),
        ]);
        assert!((new.value - 1464.06).abs() < 0.01, "{new:?}");
        assert!((new.deviation - 151.52).abs() < 0.01, "{new:?}");
        assert!((new.volatility - 0.05999).abs() < 0.00001, "{new:?}");
    }

    #[test]
    fn two_newcomers_part_at_1662_and_1338() {
        let after = |score| Rating::NEW.after(&[(Rating::NEW, score)]).to_string();
        assert_eq!(
            [Score::Win, Score::Draw, Score::Loss].map(after),
            ["1662?", "1500?", "1338?"]
        );
    }

    #[test]
    fn an_idle_week_is_an_empty_rating_period() {
        let settled = rated(1800.0, 60.0);
        let by_periods = (0..52).fold(settled, |rating, _| rating.after(&[]));
        let by_time = settled.after_idling(52 * PERIOD);
        assert!((by_time.deviation - by_periods.deviation).abs() < 1e-9);
        assert_eq!(settled.after_idling(Duration::ZERO), settled);
    }

    #[test]
    fn a_long_absence_brings_back_the_question_mark_and_no_more() {
        let after_weeks = |weeks: u32| rated(1800.0, 60.0).after_idling(weeks * PERIOD);
        assert_eq!(after_weeks(52).to_string(), "1800");
        assert_eq!(after_weeks(104).to_string(), "1800?");
        assert_eq!(after_weeks(5000), rated(1800.0, 350.0));
    }
}

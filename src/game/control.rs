//! Time controls, and the ways in which people type them.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::time::{DAY, HOUR, MINUTE, SECOND, in_words, parse_length};

/// The largest bank that is played at one sitting.
const LONGEST_LIVE: Duration = HOUR.saturating_mul(6);

#[rustfmt::skip]
const UNTIMED: [&str; 9] =
    ["-", "none", "no", "off", "unlimited", "untimed", "no limit", "no clock", "∞"];

/// Stored as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    /// This long for each move.
    PerMove(Duration),
    /// This long for the game, and more after each move.
    Bank {
        initial: Duration,
        increment: Duration,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ControlError {
    Unreadable,
    /// A number alone could be minutes or days.
    NoUnit(u32),
    /// Holds the range that applies, in words.
    OutOfRange(&'static str),
}

impl Control {
    pub const USUAL: Self = Self::PerMove(DAY.saturating_mul(3));

    /// Reads `3d`, `12 hours`, `10d+1d`, `10|5` or `15 min`. `none` is no control at all.
    pub fn parse(text: &str) -> Result<Option<Self>, ControlError> {
        let text = text.trim().trim_end_matches('.').to_lowercase();
        if UNTIMED.contains(&text.as_str()) {
            return Ok(None);
        }
        if let Ok(number) = text.parse() {
            return Err(ControlError::NoUnit(number));
        }
        let text = text.replace(" plus ", "+");
        let control = Self::from_pgn(&text).or_else(|| Self::read(&text));
        (control.ok_or(ControlError::Unreadable)?.within_range()).map(Some)
    }

    /// PGN's `1/259200` or `600+5`, which count seconds. People write the same forms for minutes
    /// and an increment, so this takes only numbers that are too large for a live game.
    fn from_pgn(text: &str) -> Option<Self> {
        let seconds = |part: &str| Some(part.trim().parse::<u32>().ok()? * SECOND);
        if let Some(each) = text.strip_prefix("1/").and_then(seconds) {
            return (each >= HOUR).then_some(Self::PerMove(each));
        }
        let (first, second) = text.split_once('+')?;
        let (initial, increment) = (seconds(first)?, seconds(second)?);
        (initial * 60 > LONGEST_LIVE).then_some(Self::Bank { initial, increment })
    }

    fn read(text: &str) -> Option<Self> {
        let text = &text.replace("1/2+", "½+");
        let per_move = without(
            text,
            &["per move", "a move", "each move", "/move", "/ move"],
        );
        let text = per_move.unwrap_or(text);
        let (first, increment) = text
            .split_once(['+', '|', '/'])
            .map_or((text, None), |(first, second)| (first, Some(second)));
        let per_game = without(first, &["each", "a side", "per side", "per game"]);
        let first = per_game.unwrap_or(first);

        let Some(increment) = increment else {
            let (initial, increment) = (parse_length(first, None)?, Duration::ZERO);
            // Unless it says otherwise, minutes are for the game and anything longer for a move.
            let mut words = first.split(|c: char| !c.is_alphabetic());
            let long = words.any(|unit| unit.starts_with(['h', 'd', 'w']));
            return Some(match per_move.is_some() || long && per_game.is_none() {
                true => Self::PerMove(initial),
                false => Self::Bank { initial, increment },
            });
        };
        // In `10+1d` and `10d+1` the one unit serves both numbers.
        let in_days = |part| parse_length(part, None).is_some_and(|length| length >= DAY);
        let (major, minor) = match in_days(first) || in_days(increment) {
            true => (DAY, DAY),
            false => (MINUTE, SECOND),
        };
        Some(Self::Bank {
            initial: clock_face(first).or_else(|| parse_length(first, Some(major)))?,
            increment: parse_length(increment, Some(minor))?,
        })
    }

    fn within_range(self) -> Result<Self, ControlError> {
        let (fits, range) = match self {
            Self::PerMove(each) => (
                (HOUR..=60 * DAY).contains(&each),
                "from 1 hour to 60 days a move",
            ),
            Self::Bank { initial, increment } if self.is_live() => (
                initial >= 30 * SECOND && increment <= 10 * MINUTE,
                "from 30 seconds to 6 hours, plus at most 10 minutes a move",
            ),
            Self::Bank { initial, increment } => (
                initial <= 365 * DAY && increment <= 30 * DAY,
                "up to 365 days, plus at most 30 days a move",
            ),
        };
        if fits {
            Ok(self)
        } else {
            Err(ControlError::OutOfRange(range))
        }
    }

    /// Whether it is played at one sitting, and not by correspondence.
    pub fn is_live(self) -> bool {
        matches!(self, Self::Bank { initial, .. } if initial <= LONGEST_LIVE)
    }

    pub fn in_words(control: Option<Self>) -> String {
        control.map_or("no clock".into(), |control| control.to_string())
    }

    /// What each side starts with.
    pub fn initial(self) -> Duration {
        match self {
            Self::PerMove(initial) | Self::Bank { initial, .. } => initial,
        }
    }
}

/// `1:30` or `1:30:00`, which ends in seconds.
fn clock_face(text: &str) -> Option<Duration> {
    let number = |part: &str| part.parse::<u8>().ok().map(u32::from);
    let sixtieths = |part: &str| number(part).filter(|&it| it < 60 && part.len() == 2);
    match Vec::from_iter(text.trim().split(':'))[..] {
        [minutes, seconds] => Some(number(minutes)? * MINUTE + sixtieths(seconds)? * SECOND),
        [hours, minutes, seconds] => Some(
            number(hours)? * HOUR + sixtieths(minutes)? * MINUTE + sixtieths(seconds)? * SECOND,
        ),
        _ => None,
    }
}

/// `text` before whichever of `endings` it has.
fn without<'a>(text: &'a str, endings: &[&str]) -> Option<&'a str> {
    endings
        .iter()
        .find_map(|ending| text.trim_end().strip_suffix(ending))
}

impl fmt::Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::PerMove(each) => write!(f, "{} a move", in_words(each)),
            Self::Bank {
                initial,
                increment: Duration::ZERO,
            } => write!(f, "{} each", in_words(initial)),
            Self::Bank { initial, increment } => {
                write!(
                    f,
                    "{} each plus {} a move",
                    in_words(initial),
                    in_words(increment)
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_read_as_people_type_them() {
        for (text, meaning, live) in [
            ("3d", "3 days a move", false),
            ("3 Days", "3 days a move", false),
            ("2 days per move", "2 days a move", false),
            ("1d/move", "1 day a move", false),
            ("12h", "12 hours a move", false),
            ("1,5 days", "1 day 12 hours a move", false),
            ("1 day, 12 hours", "1 day 12 hours a move", false),
            ("10d+1d", "10 days each plus 1 day a move", false),
            ("10d + 1", "10 days each plus 1 day a move", false),
            (
                "7 days + 12 hours",
                "7 days each plus 12 hours a move",
                false,
            ),
            ("10+5", "10 minutes each plus 5 seconds a move", true),
            ("10 | 5", "10 minutes each plus 5 seconds a move", true),
            (
                "10 min. + 5 sec.",
                "10 minutes each plus 5 seconds a move",
                true,
            ),
            ("½+0", "30 seconds each", true),
            ("1/2+0", "30 seconds each", true),
            (
                "1½+1",
                "1 minute 30 seconds each plus 1 second a move",
                true,
            ),
            (
                "1:30+1",
                "1 minute 30 seconds each plus 1 second a move",
                true,
            ),
            (
                "1:30:00+30",
                "1 hour 30 minutes each plus 30 seconds a move",
                true,
            ),
            ("1/259200", "3 days a move", false),
            ("600+5", "10 minutes each plus 5 seconds a move", true),
            ("864000+86400", "10 days each plus 1 day a move", false),
            ("360+0", "6 hours each", true),
            ("0,5+0", "30 seconds each", true),
            ("0.5+0", "30 seconds each", true),
            ("15 min", "15 minutes each", true),
            ("90 seconds", "1 minute 30 seconds each", true),
            ("5 minutes and 30 s", "5 minutes 30 seconds each", true),
            ("2 hours each", "2 hours each", true),
            ("14 days per side", "14 days each", false),
            ("2h+30s", "2 hours each plus 30 seconds a move", true),
        ] {
            let control = Control::parse(text).unwrap().unwrap();
            assert_eq!(
                (control.to_string().as_str(), control.is_live()),
                (meaning, live),
                "{text}"
            );
            assert_eq!(Control::parse(meaning), Ok(Some(control)), "{meaning}");
        }
        assert_eq!(Control::parse(" None "), Ok(None));
    }

    #[test]
    fn a_doubtful_or_absurd_control_is_refused() {
        assert_eq!(Control::parse("10"), Err(ControlError::NoUnit(10)));
        for text in ["soon", "10+", "+5s", "-3d", "1+2+3", "1,440 min"] {
            assert_eq!(
                Control::parse(text),
                Err(ControlError::Unreadable),
                "{text}"
            );
        }
        for text in ["0d", "0+0", "999d", "5+9999", "5 min a move"] {
            assert!(
                matches!(Control::parse(text), Err(ControlError::OutOfRange(_))),
                "{text}"
            );
        }
    }
}

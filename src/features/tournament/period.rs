//! How long a round may last, and the break after it.

use std::ops::RangeInclusive;
use std::time::Duration;

use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use crate::club::preferences::Preferences;
use crate::protocol::{Code, Found, Result, Text, text};
use crate::runtime::{Call, Context};
use crate::time::{DAY, MINUTE, Moment, in_words, parse_date, parse_length};

pub const JOB: &str = "round_ends";
pub const WARNING_JOB: &str = "round_ends_soon";
/// How long before its end the players are warned.
pub const WARNING: Duration = DAY;

const LENGTHS: RangeInclusive<Duration> = MINUTE.saturating_mul(10)..=DAY.saturating_mul(730);
const BREAKS: RangeInclusive<Duration> = MINUTE..=DAY.saturating_mul(60);

/// When a round ends, as its organiser said it. Stored as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ends {
    After(Duration),
    /// The first round's date. Each later one gets as long as that had.
    On(Moment),
}

/// The time that the present round has, before any outage is added.
#[derive(Clone, Copy)]
pub struct RoundPeriod {
    pub began: Moment,
    pub ends: Moment,
}

impl Ends {
    pub fn read(cx: &Context, call: &Call, typed: &str) -> Result<Self> {
        let zone = Preferences::load(cx, call.player.id)?.zone();
        let ends = Self::parse(typed, zone).ok_or_else(|| {
            Code::BadArgument.because(text!(
                "I can't read `{}` as a length or a date. Try `ends:14d` or `ends:{}`.",
                Text::quoted(typed),
                (cx.now + 14 * DAY).timestamp().strftime("%F").to_string()
            ))
        })?;
        ends.as_length(cx.now).map(|_| ends)
    }

    /// A length or a date among words with no key.
    pub fn find(words: &[&str]) -> Option<Found> {
        let mut found = Found::phrase(words, 4, |it| Self::parse(it, TimeZone::UTC).is_some())?;
        if let [.., "by" | "to" | "until"] = words[..found.used.start] {
            found.used.start -= 1;
        }
        Some(found)
    }

    /// A date with no time of day lasts until its last minute in `zone`.
    fn parse(typed: &str, zone: TimeZone) -> Option<Self> {
        if let Some(length) = parse_length(typed, None) {
            return Some(Self::After(length));
        }
        let time = match parse_date(typed) {
            Some(date) => date.at(23, 59, 0, 0),
            None => typed.trim().replace(',', "").parse::<DateTime>().ok()?,
        };
        Some(Self::On(time.to_zoned(zone).ok()?.timestamp().into()))
    }

    /// How far it lies beyond `moment`, if it does.
    pub fn beyond(self, moment: Moment) -> Option<Duration> {
        match self {
            Self::After(length) => Some(length),
            Self::On(date) => (date > moment).then(|| date.since(moment)),
        }
    }

    /// The same for a round that begins `now`.
    pub fn as_length(self, now: Moment) -> Result<Self> {
        let length = self.beyond(now).filter(|length| LENGTHS.contains(length));
        length.map(Self::After).ok_or_else(|| {
            Code::BadArgument.because(text!(
                "A round's end must be from {} to {} away. Give another, such as `ends:14d`.",
                in_words(*LENGTHS.start()),
                in_words(*LENGTHS.end())
            ))
        })
    }

    /// What it means for `span`, which is "a round" or "play".
    pub fn in_words(self, cx: &Context, span: &str) -> Text {
        match self {
            Self::After(length) => text!("{} lasts at most {}", span, in_words(length)),
            Self::On(date) => text!("the first games end by {}", shown(cx, date)),
        }
    }
}

impl RoundPeriod {
    pub fn new(ends: Ends, began: Moment) -> Self {
        let ends = began + ends.beyond(began).unwrap_or_default();
        Self { began, ends }
    }

    pub fn extended(self, extra: Duration) -> Self {
        let ends = self.ends + extra;
        Self { ends, ..self }
    }
}

pub fn read_break(typed: &str) -> Result<Option<Duration>> {
    match parse_length(typed, None) {
        _ if typed.eq_ignore_ascii_case("none") => Ok(None),
        Some(length) if BREAKS.contains(&length) => Ok(Some(length)),
        _ => Err(Code::BadArgument.because(text!(
            "A break is a length from {} to {}, or `none`. Try `break:5m` or `break:2d`.",
            in_words(*BREAKS.start()),
            in_words(*BREAKS.end())
        ))),
    }
}

pub fn shown(cx: &Context, moment: Moment) -> Text {
    Preferences::usual(cx).time(moment)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_end_is_a_length_or_a_date_in_the_organisers_zone() {
        let read = |typed| Ends::parse(typed, TimeZone::get("Europe/Berlin").unwrap());
        let on = |utc: &str| Some(Ends::On(utc.parse::<jiff::Timestamp>().unwrap().into()));
        assert_eq!(read("2 weeks"), Some(Ends::After(14 * DAY)));
        for typed in ["2026-03-01", "1 March 2026", "mar 1, 2026"] {
            assert_eq!(read(typed), on("2026-03-01T22:59Z"), "{typed}");
        }
        assert_eq!(read("2026-03-01 18:00"), on("2026-03-01T17:00Z"));
        for typed in ["14", "1/3/2026", "2026-02-30", "soon"] {
            assert_eq!(read(typed), None, "{typed}");
        }
    }
}

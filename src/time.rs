//! Moments and lengths of time as plain values. Nothing here reads a clock.

use std::ops::{Add, Sub};
use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

pub const SECOND: Duration = Duration::from_secs(1);
pub const MINUTE: Duration = Duration::from_mins(1);
pub const HOUR: Duration = Duration::from_hours(1);
pub const DAY: Duration = Duration::from_hours(24);

/// Milliseconds since 1970, in UTC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment(pub i64);

impl Moment {
    pub fn timestamp(self) -> Timestamp {
        Timestamp::from_millisecond(self.0).unwrap_or(Timestamp::MAX)
    }

    pub fn utc_date(self) -> Date {
        self.timestamp().to_zoned(TimeZone::UTC).date()
    }

    /// The time that has passed since `earlier`: none, if that is in fact later.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0).try_into().unwrap_or(0))
    }

    /// As a wall clock in `zone` shows it: "Mon 28 Dec 14:30 CET". The year is added if it is
    /// more than half a year from `now`.
    pub fn shown_in(self, zone: &TimeZone, now: Self) -> String {
        let layout = match self.since(now).max(now.since(self)) > 182 * DAY {
            true => "%a %-d %b %Y %H:%M %Z",
            false => "%a %-d %b %H:%M %Z",
        };
        self.timestamp()
            .to_zoned(zone.clone())
            .strftime(layout)
            .to_string()
    }
}

impl From<Timestamp> for Moment {
    fn from(timestamp: Timestamp) -> Self {
        Self(timestamp.as_millisecond())
    }
}

impl Add<Duration> for Moment {
    type Output = Self;

    fn add(self, length: Duration) -> Self {
        Self(self.0.saturating_add(millis(length)))
    }
}

impl Sub<Duration> for Moment {
    type Output = Self;

    fn sub(self, length: Duration) -> Self {
        Self(self.0.saturating_sub(millis(length)))
    }
}

/// "1 Mar 2026".
pub fn short_date(date: Date) -> String {
    date.strftime("%-d %b %Y").to_string()
}

/// Reads a date that nobody could take two ways: `2026-03-01`, `1 March 2026` or `Mar 1, 2026`.
pub fn parse_date(typed: &str) -> Option<Date> {
    // With dots, nobody puts the month first.
    const LAYOUTS: [&str; 8] = [
        "%F", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y",
    ];
    let typed = typed.to_lowercase().replace(',', " ");
    let words = typed.split_whitespace().filter(|&word| word != "of");
    let typed = Vec::from_iter(words.map(without_ordinal)).join(" ");
    let date = (LAYOUTS.iter()).find_map(|layout| Date::strptime(layout, &typed).ok());
    // Otherwise `1/3/26` would be read as a date in the year 1.
    date.filter(|date| date.year() >= 1000)
}

/// The 3 of "3rd", and any other word as it is.
fn without_ordinal(word: &str) -> &str {
    let mut suffixes = ["st", "nd", "rd", "th"].into_iter();
    let number = suffixes.find_map(|suffix| word.strip_suffix(suffix));
    (number.filter(|number| number.parse::<u8>().is_ok())).unwrap_or(word)
}

pub fn millis(length: Duration) -> i64 {
    length.as_millis().try_into().unwrap_or(i64::MAX)
}

/// Reads a length as people type it: `3d`, `3 days`, `1d 12h`, `1.5 hours`, `a week`. A number
/// with no unit counts in `bare`, where that is given.
pub fn parse_length(text: &str, bare: Option<Duration>) -> Option<Duration> {
    let text = with_decimal_points(&text.trim().to_lowercase());
    let text = (text.replace('½', ".5").replace('¼', ".25")).replace('¾', ".75");
    let text = match text.split_once(' ') {
        Some(("a" | "an" | "one", unit)) => format!("1 {unit}"),
        _ => text,
    };
    let is_numeral = |c: char| c.is_ascii_digit() || c == '.';
    let (mut rest, mut total) = (text.as_str(), None::<Duration>);
    while !rest.is_empty() {
        let (number, tail) = rest.split_at(rest.find(|c| !is_numeral(c)).unwrap_or(rest.len()));
        let (word, tail) = tail.split_at(tail.find(is_numeral).unwrap_or(tail.len()));
        let word = word.trim_end().trim_end_matches(" and");
        let unit = match word.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == '-') {
            "" if total.is_none() && word.is_empty() && tail.is_empty() => bare?,
            "s" | "sec" | "secs" | "second" | "seconds" => SECOND,
            "m" | "min" | "mins" | "minute" | "minutes" => MINUTE,
            "h" | "hr" | "hrs" | "hour" | "hours" => HOUR,
            "d" | "day" | "days" => DAY,
            "w" | "wk" | "week" | "weeks" => 7 * DAY,
            _ => return None,
        };
        let seconds = number.parse::<f64>().ok()? * unit.as_secs_f64();
        let part = Duration::try_from_secs_f64((seconds * 1000.0).round() / 1000.0).ok()?;
        total = Some(total.unwrap_or_default().checked_add(part)?);
        rest = tail;
    }
    total
}

/// `text` with a point for each decimal comma, and none after an abbreviation. A comma before
/// three digits may mark thousands, so it is left to be refused.
fn with_decimal_points(text: &str) -> String {
    let plain = |(at, c): (usize, char)| {
        let before = text[..at].chars().next_back().unwrap_or(' ');
        let decimals = || {
            text[at + 1..]
                .bytes()
                .take_while(u8::is_ascii_digit)
                .count()
        };
        match c {
            ',' if before.is_ascii_digit() && matches!(decimals(), 1 | 2) => '.',
            '.' if before.is_alphabetic() => ' ',
            _ => c,
        }
    };
    text.char_indices().map(plain).collect()
}

/// A length in its two largest units: "2 days 3 hours", "45 seconds".
pub fn in_words(length: Duration) -> String {
    let units = [
        (DAY, "day"),
        (HOUR, "hour"),
        (MINUTE, "minute"),
        (SECOND, "second"),
    ];
    let mut left = length.as_secs();
    let counts = units.map(|(unit, name)| {
        let count = left / unit.as_secs();
        left %= unit.as_secs();
        (count, name)
    });
    let from_largest = counts.into_iter().skip_while(|&(count, _)| count == 0);
    let parts: Vec<_> = (from_largest.take(2))
        .filter(|&(count, _)| count > 0)
        .map(|(count, name)| format!("{count} {name}{}", if count == 1 { "" } else { "s" }))
        .collect();
    if parts.is_empty() {
        "0 seconds".into()
    } else {
        parts.join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_read_as_people_type_them() {
        for (text, length) in [
            ("3d", 3 * DAY),
            (" 3 Days ", 3 * DAY),
            ("3-day", 3 * DAY),
            ("1d12h", 36 * HOUR),
            ("1 day and 12 hours", 36 * HOUR),
            ("1.5 h", 90 * MINUTE),
            ("1,5 h", 90 * MINUTE),
            ("1 day, 12 hours", 36 * HOUR),
            ("1 hr. 30 min.", 90 * MINUTE),
            ("1hr.30min", 90 * MINUTE),
            ("a week", 7 * DAY),
            ("15", 15 * MINUTE),
        ] {
            assert_eq!(parse_length(text, Some(MINUTE)), Some(length), "{text}");
        }
    }

    #[test]
    fn what_is_not_a_length_is_refused() {
        let huge = format!("{}d", "9".repeat(40));
        for text in [
            "",
            "d",
            "-3d",
            "3 parsecs",
            "1h 30",
            "1.2.3d",
            "3 4d",
            "5-",
            "a 3 day",
            "one 5 min",
            "1,440 min",
            &huge,
        ] {
            assert_eq!(parse_length(text, Some(MINUTE)), None, "{text}");
        }
        assert_eq!(parse_length("15", None), None);
    }

    #[test]
    fn a_date_is_read_unless_it_could_be_taken_two_ways() {
        for text in [
            "2026-03-01",
            "2026/3/1",
            "2026.03.01",
            "1.3.2026",
            "1 March 2026",
            "Mar 1, 2026",
            "1ST MARCH 2026",
            " 1st of March\u{a0}2026\r\n",
        ] {
            assert_eq!(parse_date(text), Date::new(2026, 3, 1).ok(), "{text}");
        }
        for text in [
            "1/3/26",
            "14.03.26",
            "1/3/2026",
            "March 2026",
            "30 February 2026",
        ] {
            assert_eq!(parse_date(text), None, "{text}");
        }
    }

    #[test]
    fn a_length_is_told_in_its_two_largest_units() {
        assert_eq!(in_words(2 * DAY + 3 * HOUR + 5 * MINUTE), "2 days 3 hours");
        assert_eq!(in_words(DAY + MINUTE), "1 day");
        assert_eq!(in_words(Duration::ZERO), "0 seconds");
    }
}

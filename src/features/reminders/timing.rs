//! Fitting reminders to a player's local time, across changes of summer time too.

use std::ops::Range;
use std::time::Duration;

use jiff::ToSpan;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::club::preferences::{Quiet, digest_hour};
use crate::time::{DAY, MINUTE, Moment};

/// How long before quiet hours a reminder goes out that would have fallen in them.
const LEAD: Duration = MINUTE.saturating_mul(5);

/// When to send a reminder meant for `mark` that cannot go before `earliest`. Quiet hours move it
/// to just before them, or to their end if it is too late for that.
pub fn around_quiet(
    mark: Moment,
    earliest: Moment,
    quiet: Option<Quiet>,
    zone: &TimeZone,
) -> Moment {
    let at = mark.max(earliest);
    match quiet_period(at, quiet, zone) {
        None => at,
        Some(period) if earliest < period.start => earliest.max(period.start - LEAD),
        Some(period) => period.end,
    }
}

/// The quiet hours that `at` falls in. Where the clocks skip or repeat one of their ends, the
/// longer period is taken.
pub fn quiet_period(at: Moment, quiet: Option<Quiet>, zone: &TimeZone) -> Option<Range<Moment>> {
    let Quiet { start, end } = quiet?;
    let period = |first: Date| {
        let last = first.checked_add(i32::from(end < start).days()).ok()?;
        let start = zone.to_ambiguous_timestamp(first.to_datetime(start));
        let end = zone.to_ambiguous_timestamp(last.to_datetime(end));
        Some(Moment::from(start.earlier().ok()?)..Moment::from(end.later().ok()?))
    };
    let days = date_of(at - 2 * DAY, zone).series(1.day()).take(4);
    days.filter_map(period).find(|period| period.contains(&at))
}

/// The first digest hour after `now`, on a later day than the digest that was last `sent`.
pub fn next_digest(
    now: Moment,
    sent: Option<Moment>,
    quiet: Option<Quiet>,
    zone: &TimeZone,
) -> Moment {
    let (hour, served) = (digest_hour(quiet), sent.map(|sent| date_of(sent, zone)));
    let on = |day: Date| zone.to_ambiguous_timestamp(day.to_datetime(hour)).later();
    let days = (date_of(now, zone).series(1.day())).filter(|&day| Some(day) > served);
    let mut times = days.flat_map(on).map(Moment::from);
    times.find(|&at| at > now).unwrap_or(now + DAY)
}

fn date_of(at: Moment, zone: &TimeZone) -> Date {
    zone.to_datetime(at.timestamp()).date()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn berlin() -> TimeZone {
        TimeZone::get("Europe/Berlin").unwrap()
    }

    /// A moment of 2026, in which Berlin's clocks change on 29 March and 25 October.
    fn at(text: &str) -> Moment {
        let timestamp: jiff::Timestamp = format!("2026-{text}").parse().unwrap();
        timestamp.into()
    }

    fn quiet(hours: &str) -> Option<Quiet> {
        let (start, end) = hours.split_once('-')?;
        let (start, end) = (start.parse().unwrap(), end.parse().unwrap());
        Some(Quiet { start, end })
    }

    #[test]
    fn quiet_hours_move_a_reminder_to_just_before_them() {
        for (hours, mark, sent) in [
            ("22:00-08:00", "01-07T21:59+01", "01-07T21:59+01"),
            ("22:00-08:00", "01-07T22:00+01", "01-07T21:55+01"),
            ("22:00-08:00", "01-08T07:59+01", "01-07T21:55+01"),
            ("22:00-08:00", "01-08T08:00+01", "01-08T08:00+01"),
            ("09:00-17:00", "01-08T12:00+01", "01-08T08:55+01"),
            ("22:00-08:00", "03-29T07:30+02", "03-28T21:55+01"),
            ("22:00-08:00", "03-29T08:30+02", "03-29T08:30+02"),
            ("22:00-08:00", "10-25T07:30+01", "10-24T21:55+02"),
            // Half past two is skipped in March, and comes twice in October.
            ("02:30-08:00", "03-29T03:10+02", "03-29T01:25+01"),
            ("22:00-02:30", "10-25T02:10+01", "10-24T21:55+02"),
        ] {
            let found = around_quiet(at(mark), at("01-01T12:00Z"), quiet(hours), &berlin());
            assert_eq!(found, at(sent), "{hours}, {mark}");
        }
    }

    #[test]
    fn a_turn_that_begins_in_quiet_hours_is_reminded_of_at_their_end() {
        let (mark, began) = (at("03-29T07:30+02"), at("03-28T23:00+01"));
        let found = around_quiet(mark, began, quiet("22:00-08:00"), &berlin());
        assert_eq!(found, at("03-29T08:00+02"));
    }

    #[test]
    fn a_digest_comes_once_a_day_and_outside_quiet_hours() {
        for (hours, now, sent, next) in [
            ("none", "01-07T08:00+01", None, "01-07T09:00+01"),
            ("none", "03-28T09:00+01", None, "03-29T09:00+02"),
            ("22:00-08:00", "01-07T12:00+01", None, "01-08T09:00+01"),
            ("23:00-10:30", "01-07T09:30+01", None, "01-07T10:30+01"),
            ("09:00-17:00", "01-07T08:00+01", None, "01-07T17:00+01"),
            (
                "09:00-17:00",
                "01-07T09:30+01",
                Some("01-07T09:00+01"),
                "01-08T17:00+01",
            ),
        ] {
            let found = next_digest(at(now), sent.map(at), quiet(hours), &berlin());
            assert_eq!(found, at(next), "{hours}, {now}");
        }
    }
}

//! When a tournament starts by itself: reading that time, and setting its timers.

use std::time::Duration;

use jiff::ToSpan;
use jiff::civil::{Date, DateTime, Time};
use jiff::tz::TimeZone;

use crate::club::preferences::Preferences;
use crate::protocol::{Code, Outcome, Result, Text, text};
use crate::runtime::{Call, Context};
use crate::time::{DAY, HOUR, MINUTE, Moment, in_words, parse_date, parse_length};

pub const REMINDER_JOB: &str = "tournament_reminder";
pub const CHECK_IN_JOB: &str = "tournament_check_in";
pub const START_JOB: &str = "tournament_start";

/// How long before a live event its players are asked whether they are there.
const CHECK_IN: Duration = MINUTE.saturating_mul(10);
const FURTHEST_START: Duration = DAY.saturating_mul(365);

/// `None` for `none`.
pub fn read(cx: &Context, call: &Call, typed: &str) -> Result<Option<Moment>> {
    if typed.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    let zone = Preferences::load(cx, call.player.id)?.zone();
    let cause = match parse(typed, cx.now, zone) {
        Some(at) if at > cx.now && at.since(cx.now) <= FURTHEST_START => return Ok(Some(at)),
        Some(_) => text!(
            "A start must be within the next {}.",
            in_words(FURTHEST_START)
        ),
        None => text!("I can't read `{}` as a start.", Text::quoted(typed)),
    };
    Err(Code::BadArgument.because(text!(
        "{} Try `start:2d`, `start:20:00` or `start:{} 20:00`.",
        cause,
        (cx.now + 7 * DAY).timestamp().strftime("%F").to_string()
    )))
}

/// What is left out is taken to be the next that fits, and a day alone is its noon.
fn parse(typed: &str, now: Moment, zone: TimeZone) -> Option<Moment> {
    let typed = typed.trim();
    let lower = typed.to_lowercase();
    if let Some(length) = parse_length(lower.trim_start_matches("in "), None) {
        return Some(now + length);
    }
    let (day, time) = match DateTime::strptime("%FT%H:%M", typed) {
        Ok(exact) => (exact.date().to_string(), exact.time()),
        Err(_) => day_and_time(&lower),
    };
    let present = now.timestamp().to_zoned(zone.clone()).datetime();
    let today = present.date();
    let is_ahead = |date: &Date| date.to_datetime(time) > present;
    let is_named = |date: &Date| {
        let name = date.strftime("%A").to_string().to_lowercase();
        day.is_empty() && typed.contains(char::is_numeric)
            || day.len() >= 3 && name.starts_with(&day)
    };
    let in_year = |year: i16| parse_date(&format!("{day} {year}")).filter(is_ahead);
    let date = match &*day {
        "today" => today,
        "tomorrow" => today.tomorrow().ok()?,
        _ => (today
            .series(1.day())
            .take(8)
            .filter(is_ahead)
            .find(is_named))
        .or_else(|| parse_date(&day))
        .or_else(|| in_year(today.year()))
        .or_else(|| in_year(today.year() + 1))?,
    };
    Some(
        date.to_datetime(time)
            .to_zoned(zone)
            .ok()?
            .timestamp()
            .into(),
    )
}

/// Splits off a last `19:30`, `7:30 pm` or `7pm`.
fn day_and_time(typed: &str) -> (String, Time) {
    let typed = typed.replace(" pm", "pm").replace(" am", "am");
    let (day, last) = typed.rsplit_once(' ').unwrap_or(("", &typed));
    let layouts = ["%H:%M", "%I:%M%p", "%I%p"];
    let time = layouts.iter().find_map(|it| Time::strptime(it, last).ok());
    let (day, time) = time.map_or((&*typed, Time::constant(12, 0, 0, 0)), |time| (day, time));
    let words = day
        .split([' ', ','])
        .filter(|it| !["", "at", "on"].contains(it));
    (Vec::from_iter(words).join(" "), time)
}

/// A live event's start is set only once its players have been asked.
pub fn set_timers(cx: &Context, id: i64, starts: Option<Moment>, is_live: bool) -> Outcome {
    let notice = if is_live { HOUR } else { DAY };
    let reminder = starts.filter(|at| at.since(cx.now) > notice + CHECK_IN);
    let check_in = starts.filter(|_| is_live).map(|at| at - CHECK_IN);
    Outcome::default()
        .job(REMINDER_JOB, id, reminder.map(|at| at - notice))
        .job(CHECK_IN_JOB, id, check_in)
        .job(START_JOB, id, starts.filter(|_| !is_live))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_start_is_a_length_a_time_or_a_date_in_the_organisers_zone() {
        let at = |utc: &str| Moment::from(utc.parse::<jiff::Timestamp>().unwrap());
        let zone = TimeZone::get("Europe/Berlin").unwrap();
        let read = |typed| parse(typed, at("2026-03-01T17:00Z"), zone.clone());
        for (typed, utc) in [
            ("2d", "2026-03-03T17:00Z"),
            ("20:00", "2026-03-01T19:00Z"),
            ("9:30", "2026-03-02T08:30Z"),
            ("Tomorrow at 20:00", "2026-03-02T19:00Z"),
            ("Tomorrow", "2026-03-02T11:00Z"),
            ("2026-04-05", "2026-04-05T10:00Z"),
            ("2026-04-05T20:00", "2026-04-05T18:00Z"),
            ("5 April 2026, 20:00", "2026-04-05T18:00Z"),
            ("in 2 days", "2026-03-03T17:00Z"),
            ("7pm", "2026-03-01T18:00Z"),
            ("12 AM", "2026-03-01T23:00Z"),
            ("tomorrow 7:30 pm", "2026-03-02T18:30Z"),
            ("on Saturday at 19:00", "2026-03-07T18:00Z"),
            ("Sun 19:00", "2026-03-01T18:00Z"),
            ("Sunday 17:00", "2026-03-08T16:00Z"),
            ("10 March 19:00", "2026-03-10T18:00Z"),
            ("10 Jan 19:00", "2027-01-10T18:00Z"),
        ] {
            assert_eq!(read(typed), Some(at(utc)), "{typed}");
        }
        for typed in [
            "20",
            "5/4/2026",
            "25:00",
            "soon",
            "13pm",
            "tonight",
            "2026-04-05T20:00+09:00",
            "5/4",
            "at",
            "",
        ] {
            assert_eq!(read(typed), None, "{typed}");
        }
    }
}

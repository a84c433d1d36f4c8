//! The hours of the day in which a player wants no reminder.

use std::fmt;

use jiff::civil::{Time, time};

use crate::protocol::{Result, Text, text};

/// From `start` up to `end` on the player's own clock, perhaps across midnight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quiet {
    pub start: Time,
    pub end: Time,
}

impl Quiet {
    /// Reads `22-8`, `22:30 to 07:00`, `10pm-8am` or `none`.
    pub(super) fn read(typed: &str) -> Result<Option<Self>, Text> {
        let text = typed
            .to_lowercase()
            .replace("to", "-")
            .replace(['–', '—', '−'], "-")
            .replace(' ', "");
        if ["none", "no", "off"].contains(&text.as_str()) {
            return Ok(None);
        }
        let ends = text.split_once('-');
        match ends.map(|(start, end)| (read_time(start), read_time(end))) {
            Some((Some(start), Some(end))) if start != end => Ok(Some(Self { start, end })),
            _ => Err(text!(
                "I can't read `{}` as quiet hours. Give two different times, such as `22-8` or \
                 `10pm-7:30am`, or `none`.",
                Text::quoted(typed)
            )),
        }
    }
}

fn read_time(text: &str) -> Option<Time> {
    let half_day = [("am", 0), ("pm", 12)]
        .into_iter()
        .find_map(|(suffix, hours)| Some((text.strip_suffix(suffix)?, hours)));
    let digits = half_day
        .map_or(text, |(digits, _)| digits)
        .trim_end_matches('h');
    let (hour, minute) = digits.split_once([':', '.', 'h']).unwrap_or((digits, "0"));
    let hour = match (hour.parse::<i8>().ok()?, half_day) {
        (hour @ 1..=12, Some((_, later))) => hour % 12 + later,
        (hour @ 0..=24, None) => hour % 24,
        _ => return None,
    };
    Time::new(hour, minute.parse().ok()?, 0, 0).ok()
}

impl fmt::Display for Quiet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [start, end] = [self.start, self.end].map(|time| time.strftime("%H:%M"));
        write!(f, "{start}-{end}")
    }
}

const MORNING: Time = time(9, 0, 0, 0);

/// Nine in the morning, or the end of quiet hours that cover it.
pub fn digest_hour(quiet: Option<Quiet>) -> Time {
    let covers = |&Quiet { start, end }: &Quiet| match start < end {
        true => (start..end).contains(&MORNING),
        false => !(end..start).contains(&MORNING),
    };
    quiet.filter(covers).map_or(MORNING, |quiet| quiet.end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quiet_hours_are_read_as_people_type_them() {
        for (typed, meaning) in [
            ("22-8", "22:00-08:00"),
            ("10 PM to 7:30am", "22:00-07:30"),
            ("12am–24h30", "00:00-00:30"),
        ] {
            assert_eq!(Quiet::read(typed).unwrap().unwrap().to_string(), meaning);
        }
        assert_eq!(Quiet::read("Off"), Ok(None));
        for typed in ["night", "8-8", "25-3", "13pm-2", "22:61-8"] {
            assert!(Quiet::read(typed).is_err(), "{typed}");
        }
    }
}

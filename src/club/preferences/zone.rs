//! Time zones as people name them.

use jiff::tz::{Offset, TimeZone};

use crate::protocol::{Result, Text, text};

/// Reads a zone's name, a city in one, or an offset from UTC.
pub fn read(typed: &str) -> Result<TimeZone, Text> {
    let name = typed.trim().to_lowercase().replace(['−', '–'], "-");
    let offset = name
        .trim_start_matches("utc")
        .trim_start_matches("gmt")
        .replace(' ', "");
    let found = if offset.starts_with(['+', '-']) {
        read_offset(&offset).map(TimeZone::fixed)
    } else {
        read_name(&name.replace(' ', "_"))
    };
    found.ok_or_else(|| {
        text!(
            "I don't know the time zone `{}`. Give one such as `Europe/Berlin`, `New York` or \
             `UTC+2`.",
            Text::quoted(typed)
        )
    })
}

fn read_name(name: &str) -> Option<TimeZone> {
    let (zones, suffix) = (jiff::tz::db(), format!("/{name}"));
    let city = || (zones.available()).find(|zone| zone.as_str().to_lowercase().ends_with(&suffix));
    let exact = zones.get(name).ok().filter(|zone| !zone.is_unknown());
    exact.or_else(|| zones.get(city()?.as_str()).ok())
}

fn read_offset(offset: &str) -> Option<Offset> {
    let (sign, size) = offset.split_at(1);
    let compact = size.split_at_checked(2).filter(|_| size.len() == 4);
    let (hours, minutes) = size
        .split_once([':', '.'])
        .or(compact)
        .unwrap_or((size, "00"));
    let (hours @ 0..=14, minutes @ (0 | 30 | 45)) =
        (hours.parse::<i32>().ok()?, minutes.parse::<i32>().ok()?)
    else {
        return None;
    };
    Offset::from_seconds((hours * 3600 + minutes * 60) * if sign == "-" { -1 } else { 1 }).ok()
}

pub fn name(zone: &TimeZone) -> String {
    let fixed = || format!("UTC{}", zone.to_offset(jiff::Timestamp::UNIX_EPOCH));
    zone.iana_name().map_or_else(fixed, str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zone_is_read_as_people_name_it_and_reads_back_as_stored() {
        for (typed, stored) in [
            ("europe/berlin", "Europe/Berlin"),
            ("New York", "America/New_York"),
            ("utc", "UTC"),
            ("GMT+2", "UTC+02"),
            ("UTC − 3:30", "UTC-03:30"),
            ("+0545", "UTC+05:45"),
        ] {
            assert_eq!(name(&read(typed).unwrap()), stored);
            assert_eq!(name(&read(stored).unwrap()), stored);
        }
        for typed in ["Mars/Olympus", "+25", "+5.5", "", "../etc"] {
            assert!(read(typed).is_err(), "{typed}");
        }
    }
}

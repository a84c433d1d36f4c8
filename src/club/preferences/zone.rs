//! Time zones as people name them.

use jiff::tz::{Offset, TimeZone};

use crate::protocol::{Result, Text, text};

/// People use these all year round for a place's time, so each stands for a zone that keeps summer
/// time where that place does. Then come cities that the zones know by another name, or by
/// a neighbour's.
#[rustfmt::skip]
const OTHER_NAMES: &[(&str, &str)] = &[
    ("est edt et eastern", "America/New_York"), ("cst cdt ct central", "America/Chicago"),
    ("mst mdt mt mountain", "America/Denver"), ("pst pdt pt pacific", "America/Los_Angeles"),
    ("akst akdt", "America/Anchorage"), ("hst", "Pacific/Honolulu"), ("brt", "America/Sao_Paulo"),
    ("bst uk", "Europe/London"), ("wet west", "Europe/Lisbon"), ("cet cest mez mesz", "Europe/Brussels"),
    ("eet eest", "Europe/Athens"), ("msk", "Europe/Moscow"), ("jst", "Asia/Tokyo"),
    ("kst", "Asia/Seoul"), ("aest aedt", "Australia/Sydney"), ("awst", "Australia/Perth"),
    ("nzst nzdt", "Pacific/Auckland"), ("trt ankara", "Europe/Istanbul"),
    ("acst acdt", "Australia/Adelaide"), ("nst ndt", "America/St_Johns"), ("sgt", "Asia/Singapore"),
    ("sast cape_town pretoria", "Africa/Johannesburg"), ("hkt", "Asia/Hong_Kong"),
    ("wien", "Europe/Vienna"), ("warszawa", "Europe/Warsaw"), ("lisboa", "Europe/Lisbon"),
    ("kobenhavn", "Europe/Copenhagen"), ("moskva", "Europe/Moscow"), ("roma", "Europe/Rome"),
    ("praha", "Europe/Prague"), ("bruxelles brussel", "Europe/Brussels"),
    ("bucuresti", "Europe/Bucharest"), ("beograd", "Europe/Belgrade"),
    ("ciudad_de_mexico cdmx", "America/Mexico_City"), ("zuerich bern geneva geneve", "Europe/Zurich"),
    ("kiyiv", "Europe/Kyiv"), ("munchen munich hamburg koln frankfurt", "Europe/Berlin"),
    ("barcelona", "Europe/Madrid"), ("milano milan", "Europe/Rome"), ("krakow", "Europe/Warsaw"),
    ("india delhi new_delhi mumbai chennai", "Asia/Kolkata"), ("china beijing", "Asia/Shanghai"),
    ("brasilia rio_de_janeiro", "America/Sao_Paulo"), ("ottawa", "America/Toronto"),
    ("new_york_city nyc washington_dc boston", "America/New_York"),
    ("san_francisco seattle", "America/Los_Angeles"), ("wellington", "Pacific/Auckland"),
];

/// Reads a zone's name or abbreviation, a city in one, or an offset from UTC.
pub fn read(typed: &str) -> Result<TimeZone, Text> {
    let name = deunicode::deunicode(typed.trim()).to_lowercase();
    if name == "ist" {
        return Err(text!(
            "Is that `Asia/Kolkata`, `Europe/Dublin` or `Asia/Jerusalem`? Each is called IST."
        ));
    }
    let offset = name
        .trim_start_matches("utc")
        .trim_start_matches("gmt")
        .replace(' ', "");
    let found = if offset.starts_with(['+', '-']) {
        read_offset(&offset).map(TimeZone::fixed)
    } else {
        read_name(&name.replace(['.', '\''], "").replace(' ', "_"))
    };
    found.ok_or_else(|| {
        text!(
            "I don't know the time zone `{}`. Zones are named after one large city, so try \
             another near you, or give one such as `Europe/Berlin`, `New York` or `UTC+2`.",
            Text::quoted(typed)
        )
    })
}

fn read_name(name: &str) -> Option<TimeZone> {
    let is_named = |(short, _): &&(&str, &str)| {
        short
            .split(' ')
            .any(|it| it == name.trim_end_matches("_time"))
    };
    let name = OTHER_NAMES
        .iter()
        .find(is_named)
        .map_or(name, |&(_, zone)| zone);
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
            ("São Paulo", "America/Sao_Paulo"),
            ("Zürich", "Europe/Zurich"),
            ("EST", "America/New_York"),
            ("pst", "America/Los_Angeles"),
            ("Москва", "Europe/Moscow"),
            ("København", "Europe/Copenhagen"),
            ("Eastern Time", "America/New_York"),
            ("CEST", "Europe/Brussels"),
            ("MESZ", "Europe/Brussels"),
            ("St. John’s", "America/St_Johns"),
            ("Київ", "Europe/Kyiv"),
            ("München", "Europe/Berlin"),
            ("New Delhi", "Asia/Kolkata"),
            ("Brasília", "America/Sao_Paulo"),
            ("Washington D.C.", "America/New_York"),
            ("SAST", "Africa/Johannesburg"),
            ("utc", "UTC"),
            ("GMT+2", "UTC+02"),
            ("UTC − 3:30", "UTC-03:30"),
            ("+0545", "UTC+05:45"),
        ] {
            assert_eq!(name(&read(typed).unwrap()), stored);
            assert_eq!(name(&read(stored).unwrap()), stored);
        }
        for &(names, zone) in OTHER_NAMES {
            for typed in names.split(' ') {
                assert_eq!(name(&read(typed).unwrap()), zone);
            }
        }
        for typed in ["Mars/Olympus", "IST", "+25", "+5.5", "", "../etc"] {
            assert!(read(typed).is_err(), "{typed}");
        }
    }
}

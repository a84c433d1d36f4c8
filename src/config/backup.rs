//! The `[backup]` table.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::time::{SECOND, parse_length};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Backup {
    /// `None` means manual backups only.
    #[serde(deserialize_with = "interval")]
    pub every: Option<Duration>,
    /// How many scheduled backups are kept.
    pub keep: NonZeroUsize,
    pub(super) folder: Option<PathBuf>,
}

impl Backup {
    /// Where backups of the data folder `data` go.
    pub fn folder(&self, data: &Path) -> PathBuf {
        self.folder.clone().unwrap_or_else(|| data.join("backups"))
    }
}

impl Default for Backup {
    fn default() -> Self {
        Self {
            every: None,
            keep: const { NonZeroUsize::new(7).unwrap() },
            folder: None,
        }
    }
}

fn interval<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Duration>, D::Error> {
    let wrong = || D::Error::custom("expected a length of time, such as \"6h\" or \"1d\"");
    let text = String::deserialize(deserializer).map_err(|_| wrong())?;
    let text = text.trim().to_lowercase();
    let length = match text.as_str() {
        "never" | "none" | "off" => return Ok(None),
        "hour" | "hourly" => "1h",
        "day" | "daily" => "1d",
        "week" | "weekly" => "1w",
        length => length,
    };
    let length = parse_length(length, None).filter(|&length| length >= SECOND);
    length.map(Some).ok_or_else(wrong)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::DAY;

    #[test]
    fn an_interval_is_read_as_people_write_it_but_needs_a_unit() {
        let every = |value| toml::from_str(&format!("every = {value}")).map(|it: Backup| it.every);
        for value in ["'1d'", "' 24 Hours'", "'Daily'"] {
            assert_eq!(every(value), Ok(Some(DAY)));
        }
        assert_eq!(every("'never'"), Ok(None));
        for value in ["24", "'24'", "'0h'", "'often'"] {
            assert!(every(value).is_err(), "{value}");
        }
    }
}

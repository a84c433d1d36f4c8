//! The `[limits]` table: caps that sit well above real use.

use std::num::NonZeroU32;

use serde::Deserialize;

use crate::protocol::Platform;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    commands_per_minute: NonZeroU32,
    /// Whether that rate also applies to the console, where scripts type fast.
    throttle_console: bool,
    /// The challenges that one person may have open.
    pub challenges: u32,
    /// The games that one person may have running.
    pub games: u32,
    /// How many of those may be against the computer.
    pub computer_games: u32,
    /// The searches of one kind that may wait for the engine before new games and hints are refused.
    pub engine_queue: usize,
    /// Each player's allowance for a calendar year.
    pub vacation_days: u16,
    /// The games that one person may import in 24 hours.
    pub imports_per_day: usize,
}

impl Limits {
    /// The commands that one person may send in a minute, where there is a limit.
    pub fn rate_on(&self, platform: Platform) -> Option<u32> {
        (platform != Platform::Console || self.throttle_console)
            .then_some(self.commands_per_minute.get())
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            commands_per_minute: const { NonZeroU32::new(180).unwrap() },
            throttle_console: false,
            challenges: 50,
            games: 500,
            computer_games: 25,
            engine_queue: 200,
            vacation_days: 30,
            imports_per_day: 300,
        }
    }
}

//! What the kernel says that a running console has used.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::support::console::Console;

/// Its processor time, user and system, to a hundredth of a second.
pub fn time(console: &Console) -> Result<Duration> {
    let stat = fs::read_to_string(format!("/proc/{}/stat", console.child.id()))?;
    let (_, fields) = stat.rsplit_once(") ").context("`stat` has no name")?;
    let ticks = fields.split(' ').skip(11).take(2).map(str::parse::<u64>);
    Ok(Duration::from_millis(10 * ticks.sum::<Result<u64, _>>()?))
}

/// The same to the nanosecond, but without the threads that have ended.
pub fn time_of_living_threads(console: &Console) -> Result<Duration> {
    let threads = fs::read_dir(format!("/proc/{}/task", console.child.id()))?;
    let counts = threads.filter_map(|thread| {
        let counts = fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?;
        counts.split(' ').next()?.parse::<u64>().ok()
    });
    Ok(Duration::from_nanos(counts.sum()))
}

/// The bytes in a `field` of its status, such as `VmHWM`, the most that has been resident.
pub fn memory(console: &Console, field: &str) -> Result<u64> {
    let status = fs::read_to_string(format!("/proc/{}/status", console.child.id()))?;
    let line = status.lines().find(|line| line.starts_with(field));
    let kib = line.and_then(|line| line.split_whitespace().nth(1));
    Ok(1024 * kib.context("`status` lacks it")?.parse::<u64>()?)
}

//! What the kernel says that a running process has used.

use std::fs;
use std::path::Path;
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
    let times = threads.filter_map(|thread| time_of_thread(&thread.ok()?.path()));
    Ok(times.sum())
}

/// The processor time of this process's own thread of that `name`.
pub fn time_of_own_thread(name: &str) -> Result<Duration> {
    let is_named = |thread: &Path| {
        fs::read_to_string(thread.join("comm")).is_ok_and(|comm| comm.trim_end() == name)
    };
    let mut threads = fs::read_dir("/proc/self/task")?.flatten();
    let thread = threads.find(|thread| is_named(&thread.path()));
    let time = thread.and_then(|thread| time_of_thread(&thread.path()));
    time.with_context(|| format!("no thread is called {name}"))
}

fn time_of_thread(thread: &Path) -> Option<Duration> {
    let counts = fs::read_to_string(thread.join("schedstat")).ok()?;
    Some(Duration::from_nanos(
        counts.split(' ').next()?.parse().ok()?,
    ))
}

/// The bytes in a `field` of its status, such as `VmHWM`, the most that has been resident.
pub fn memory(console: &Console, field: &str) -> Result<u64> {
    let status = fs::read_to_string(format!("/proc/{}/status", console.child.id()))?;
    let line = status.lines().find(|line| line.starts_with(field));
    let kib = line.and_then(|line| line.split_whitespace().nth(1));
    Ok(1024 * kib.context("`status` lacks it")?.parse::<u64>()?)
}

//! Whether every shard is connected, and if not, since when. serenity announces most reconnections
//! only once they are over, so this is inferred from events and heartbeats.

use std::collections::HashMap;
use std::time::Duration;

use crate::time::{MINUTE, Moment, SECOND};

/// Discord asks for a heartbeat about every 41 seconds.
const LONGEST_SILENCE: Duration = MINUTE;
/// How long serenity may try to reconnect, which it does every five seconds for ever.
const RECONNECT_TIMEOUT: Duration = Duration::from_secs(30);
/// The logins that a session may make after the first of each shard.
const MOST_RELOGINS: usize = 10;

#[derive(Clone, Copy)]
pub enum Activity {
    LoggedIn,
    Resumed,
    /// An event that is not a replay of an old one.
    Event,
}

/// The round trip of each connected shard's last heartbeat. It changes with every new one.
pub type Latencies = HashMap<u32, Option<Duration>>;

pub struct Health {
    shards: Vec<Shard>,
    logins: usize,
    started: Moment,
    /// The last moment at which every shard was known to be connected.
    last_all_up: Option<Moment>,
    /// The start of an outage that has not been recorded yet.
    pub outage_start: Option<Moment>,
}

#[derive(Clone)]
struct Shard {
    is_up: bool,
    last_seen: Moment,
    latency: Option<Duration>,
}

impl Health {
    pub fn new(shards: u32, now: Moment) -> Self {
        let shard = Shard {
            is_up: false,
            last_seen: now,
            latency: None,
        };
        Self {
            shards: vec![shard; shards as usize],
            logins: 0,
            started: now,
            last_all_up: None,
            outage_start: None,
        }
    }

    pub fn record(&mut self, id: u32, activity: Activity, at: Moment) {
        let is_reconnection = !matches!(activity, Activity::Event);
        if is_reconnection {
            self.mark_down(id);
        }
        self.logins += usize::from(matches!(activity, Activity::LoggedIn));
        if let Some(shard) = self.shards.get_mut(id as usize) {
            shard.is_up |= is_reconnection;
            shard.last_seen = at;
        }
    }

    pub fn check(&mut self, latencies: &Latencies, now: Moment) {
        for (id, index) in (0..).zip(0..self.shards.len()) {
            let shard = &mut self.shards[index];
            match latencies.get(&id) {
                Some(&latency @ Some(_)) if latency != shard.latency => {
                    *shard = Shard {
                        is_up: true,
                        last_seen: now,
                        latency,
                    };
                }
                Some(_) if now.since(shard.last_seen) <= LONGEST_SILENCE => {}
                _ => self.mark_down(id),
            }
        }
        if self.is_all_up() {
            self.last_all_up = Some(now);
        }
    }

    fn mark_down(&mut self, id: u32) {
        if let Some(shard) = self.shards.get_mut(id as usize).filter(|shard| shard.is_up) {
            shard.is_up = false;
            let start = self.outage_start.get_or_insert(shard.last_seen);
            *start = shard.last_seen.min(*start);
        }
    }

    pub fn is_all_up(&self) -> bool {
        self.shards.iter().all(|shard| shard.is_up)
    }

    pub fn was_ever_all_up(&self) -> bool {
        self.last_all_up.is_some()
    }

    /// When we last heard from the shard that has been quiet for longest.
    pub fn last_seen(&self) -> Moment {
        let times = self.shards.iter().map(|shard| shard.last_seen);
        times.min().unwrap_or(self.started)
    }

    /// Whether to end the session and start again, from asking Discord for the gateway.
    pub fn needs_restart(&self, now: Moment) -> bool {
        let logging_in: Duration = self.shards.iter().map(|_| 6 * SECOND).sum();
        let broken_for = now.since(self.last_all_up.unwrap_or(self.started));
        self.logins > self.shards.len() + MOST_RELOGINS
            || !self.is_all_up() && broken_for > RECONNECT_TIMEOUT + logging_in
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(seconds: i64) -> Moment {
        Moment(seconds * 1000)
    }

    fn connected(shards: u32) -> Health {
        let mut health = Health::new(shards, at(0));
        (0..shards).for_each(|id| health.record(id, Activity::LoggedIn, at(1)));
        health
    }

    #[test]
    fn one_missing_shard_is_an_outage_from_when_it_was_last_seen() {
        let mut health = connected(2);
        assert_eq!((health.is_all_up(), health.outage_start), (true, None));
        health.record(1, Activity::Event, at(5));
        health.check(&[(0, None)].into(), at(9));
        assert!(!health.is_all_up());
        assert_eq!(health.outage_start, Some(at(5)));
    }

    #[test]
    fn an_outage_that_is_only_seen_once_it_is_over_still_counts() {
        let mut health = connected(1);
        health.record(0, Activity::Resumed, at(20));
        assert!(health.is_all_up());
        assert_eq!(health.outage_start, Some(at(1)));
    }

    #[test]
    fn heartbeats_keep_a_quiet_shard_alive_until_they_stop() {
        let (mut health, latencies) = (connected(1), [(0, Some(SECOND))].into());
        health.check(&latencies, at(42));
        health.check(&latencies, at(100));
        assert!(health.is_all_up());
        health.check(&latencies, at(103));
        assert_eq!(health.outage_start, Some(at(42)));
    }

    #[test]
    fn a_session_is_restarted_if_it_stays_down_or_keeps_logging_in() {
        let never_up = Health::new(1, at(0));
        assert!(!never_up.needs_restart(at(30)) && never_up.needs_restart(at(40)));

        let mut flapping = connected(1);
        assert!(!flapping.needs_restart(at(1000)));
        (0..=MOST_RELOGINS).for_each(|_| flapping.record(0, Activity::LoggedIn, at(2)));
        assert!(flapping.needs_restart(at(2)));
    }
}

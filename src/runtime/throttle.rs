//! The limits on how fast one sender may send requests, and on how much work those may be.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Weak};
use std::time::Duration;

use crate::time::{MINUTE, Moment, SECOND};

/// A command may take this much of the writer's time without being charged.
const FREE_TIME: Duration = Duration::from_millis(50);
/// Time beyond that is charged at this multiple, which allows two seconds in a minute.
const CHARGE_FACTOR: u32 = 30;
/// The longest that anyone is refused for slow commands, since they may have a clock running.
const LONGEST_WAIT: Duration = SECOND.saturating_mul(5);

/// `K` tells senders apart.
pub struct Throttle<K>(HashMap<K, Usage>);

impl<K> Default for Throttle<K> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

struct Usage {
    /// When their commands so far stop counting against the rate limit.
    commands_until: Moment,
    /// Until this time they are not told again to slow down.
    warned_until: Moment,
    /// When the time that their slow commands took stops counting against them.
    work_until: Moment,
    /// Alive while one of their requests waits for deferred work.
    deferred: Weak<()>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Fine,
    TooFast,
    /// And they have been told so within the last minute.
    StillTooFast,
}

impl<K: Eq + Hash> Throttle<K> {
    /// Counts one more command against `per_minute`. A minute's worth may come at once.
    pub fn admit(&mut self, sender: K, per_minute: u32, now: Moment) -> Pace {
        let usage = self.usage_of(sender, now);
        let next = now.max(usage.commands_until) + MINUTE / per_minute.max(1);
        if next <= now + MINUTE {
            usage.commands_until = next;
            Pace::Fine
        } else if usage.warned_until <= now {
            usage.warned_until = now + MINUTE;
            Pace::TooFast
        } else {
            Pace::StillTooFast
        }
    }

    /// Notes that one of their commands `took` so long on the writer.
    pub fn charge(&mut self, sender: K, took: Duration, now: Moment) {
        let usage = self.usage_of(sender, now);
        let until = now.max(usage.work_until) + took.saturating_sub(FREE_TIME) * CHARGE_FACTOR;
        usage.work_until = until.min(now + MINUTE + LONGEST_WAIT);
    }

    /// Whether they have had more than a minute's share of the writer.
    pub fn is_over_share(&mut self, sender: K, now: Moment) -> bool {
        self.usage_of(sender, now).work_until > now + MINUTE
    }

    /// A permit to hold while deferred work runs, unless they hold one already.
    pub fn begin_deferred(&mut self, sender: K, now: Moment) -> Option<Arc<()>> {
        let usage = self.usage_of(sender, now);
        (usage.deferred.strong_count() == 0).then(|| {
            let permit = Arc::default();
            usage.deferred = Arc::downgrade(&permit);
            permit
        })
    }

    fn usage_of(&mut self, sender: K, now: Moment) -> &mut Usage {
        // Idle senders are dropped whenever the map would otherwise grow.
        if self.0.len() == self.0.capacity() {
            self.0.retain(|_, usage| {
                usage.commands_until.max(usage.work_until) > now
                    || usage.deferred.strong_count() > 0
            });
        }
        let usage = self.0.entry(sender).or_insert(Usage {
            commands_until: now,
            warned_until: now,
            work_until: now,
            deferred: Weak::new(),
        });
        // Only a step back of the host's clock can put these further ahead.
        let Usage {
            commands_until,
            warned_until,
            work_until,
            ..
        } = usage;
        for until in [commands_until, warned_until, work_until] {
            if *until > now + 2 * MINUTE {
                *until = now;
            }
        }
        usage
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_cut_off_for_its_sender_alone_and_only_for_a_while() {
        let (mut throttle, start) = (Throttle::default(), Moment(0));
        let mut admit = |sender, now| throttle.admit(sender, 6, now);
        let flood: Vec<_> = (0..8).map(|_| admit("flood", start)).collect();
        assert_eq!(flood[5..], [Pace::Fine, Pace::TooFast, Pace::StillTooFast]);
        assert_eq!(admit("calm", start), Pace::Fine);
        assert_eq!(admit("flood", start + 9 * SECOND), Pace::StillTooFast);
        assert_eq!(admit("flood", start + 10 * SECOND), Pace::Fine);
    }
}

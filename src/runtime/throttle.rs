//! The limits on how fast one person may send commands, and on how much work those may be.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use crate::protocol::Platform;
use crate::time::{MINUTE, Moment, SECOND};

/// So much of the writer's time goes with any command.
const ORDINARY: Duration = Duration::from_millis(50);
/// Time beyond that takes this many times as long to pay for: two seconds in a minute.
const PRICE: u32 = 30;
/// The longest that anyone is turned away for it, since they may have a clock running.
const LONGEST_WAIT: Duration = SECOND.saturating_mul(5);

#[derive(Default)]
pub struct Throttle(HashMap<(Platform, String), Usage>);

struct Usage {
    /// The time by which their commands so far will have been paid for.
    paid: Moment,
    /// Until when they are taken to remember being told to slow down.
    warned: Moment,
    /// The time by which the work of their slow commands will have been paid for.
    worked: Moment,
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

impl Throttle {
    /// Counts one more command against `per_minute`. A minute's worth may come at once.
    pub fn admit(
        &mut self,
        platform: Platform,
        sender: &str,
        per_minute: u32,
        now: Moment,
    ) -> Pace {
        let sender = self.sender(platform, sender, now);
        let next = now.max(sender.paid) + MINUTE / per_minute.max(1);
        if next <= now + MINUTE {
            sender.paid = next;
            Pace::Fine
        } else if sender.warned <= now {
            sender.warned = now + MINUTE;
            Pace::TooFast
        } else {
            Pace::StillTooFast
        }
    }

    /// Notes that one of their commands `took` so long on the writer.
    pub fn charge(&mut self, platform: Platform, sender: &str, took: Duration, now: Moment) {
        let sender = self.sender(platform, sender, now);
        let paid = now.max(sender.worked) + took.saturating_sub(ORDINARY) * PRICE;
        sender.worked = paid.min(now + MINUTE + LONGEST_WAIT);
    }

    /// Whether they have had more than a minute's share of the writer.
    pub fn is_overdrawn(&mut self, platform: Platform, sender: &str, now: Moment) -> bool {
        self.sender(platform, sender, now).worked > now + MINUTE
    }

    /// A pass to hold while deferred work runs, unless they hold one already.
    pub fn begin_deferred(
        &mut self,
        platform: Platform,
        sender: &str,
        now: Moment,
    ) -> Option<Arc<()>> {
        let sender = self.sender(platform, sender, now);
        (sender.deferred.strong_count() == 0).then(|| {
            let pass = Arc::default();
            sender.deferred = Arc::downgrade(&pass);
            pass
        })
    }

    fn sender(&mut self, platform: Platform, id: &str, now: Moment) -> &mut Usage {
        if self.0.len() == self.0.capacity() {
            self.0.retain(|_, sender| {
                sender.paid.max(sender.worked) > now || sender.deferred.strong_count() > 0
            });
        }
        self.0.entry((platform, id.to_owned())).or_insert(Usage {
            paid: now,
            warned: now,
            worked: now,
            deferred: Weak::new(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_cut_off_for_its_sender_alone_and_only_for_a_while() {
        let (mut throttle, start) = (Throttle::default(), Moment(0));
        let mut admit = |sender, now| throttle.admit(Platform::Discord, sender, 6, now);
        let flood: Vec<_> = (0..8).map(|_| admit("flood", start)).collect();
        assert_eq!(flood[5..], [Pace::Fine, Pace::TooFast, Pace::StillTooFast]);
        assert_eq!(admit("calm", start), Pace::Fine);
        assert_eq!(admit("flood", start + 9 * SECOND), Pace::StillTooFast);
        assert_eq!(admit("flood", start + 10 * SECOND), Pace::Fine);
    }
}

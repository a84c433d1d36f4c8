//! Whether every shard is connected, and if not, since when.

use std::num::NonZeroU32;

use crate::time::Moment;

pub struct Health {
    shards: Vec<ShardHealth>,

    pub was_ever_all_up: bool,
    /// The start of an outage that has not been recorded yet.
    pub outage_start: Option<Moment>,
}

#[derive(Clone)]
struct ShardHealth {
    is_up: bool,
    last_seen: Moment,
}

impl Health {
    pub fn new(shards: NonZeroU32, now: Moment) -> Self {
        let shard = ShardHealth {
            is_up: false,
            last_seen: now,
        };
        Self {
            shards: vec![shard; shards.get() as usize],

            was_ever_all_up: false,
            outage_start: None,
        }
    }

    pub fn mark_alive(&mut self, id: u32, at: Moment) {
        if let Some(shard) = self.shards.get_mut(id as usize) {
            (shard.is_up, shard.last_seen) = (true, at);
        }
        self.was_ever_all_up |= self.is_all_up();
    }

    pub fn mark_down(&mut self, id: u32) {
        if let Some(shard) = self.shards.get_mut(id as usize).filter(|shard| shard.is_up) {
            shard.is_up = false;
            let start = self.outage_start.get_or_insert(shard.last_seen);
            *start = shard.last_seen.min(*start);
        }
    }

    pub fn is_all_up(&self) -> bool {
        self.shards.iter().all(|shard| shard.is_up)
    }

    /// When we last heard from the shard that has been quiet for longest.
    pub fn last_seen(&self) -> Moment {
        let times = self.shards.iter().map(|shard| shard.last_seen);
        times.min().expect("there is at least one shard")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn connected(shards: u32) -> Health {
        let mut health = Health::new(shards.try_into().unwrap(), Moment(0));
        (0..shards).for_each(|id| health.mark_alive(id, Moment(1)));
        health
    }

    #[test]
    fn one_missing_shard_is_an_outage_from_when_it_was_last_seen() {
        let mut health = connected(2);
        assert_eq!((health.is_all_up(), health.outage_start), (true, None));
        health.mark_alive(1, Moment(5));
        health.mark_down(1);
        assert!(!health.is_all_up());
        assert_eq!(health.outage_start, Some(Moment(5)));
    }

    #[test]
    fn an_outage_that_is_over_before_it_is_recorded_still_counts() {
        let mut health = connected(1);
        health.mark_down(0);
        health.mark_alive(0, Moment(20));
        assert!(health.is_all_up());
        assert_eq!(health.outage_start, Some(Moment(1)));
    }
}

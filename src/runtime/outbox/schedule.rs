//! Which of the work that waits may start now. It never reads the time.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use tokio::time::Instant;

use crate::protocol::PlaceId;
use crate::runtime::Backoff;
use crate::time::{MINUTE, SECOND};

const MOST_AT_ONCE: usize = 32;
/// Edits start only while fewer tries than this are under way, so that posts always find room.
const MOST_BEFORE_AN_EDIT: usize = 8;
/// Short enough that a retry still falls within the time for which Discord remembers a nonce.
pub const LONGEST_WAIT: Duration = MINUTE;
const BACKOFF: Backoff = Backoff::between(Duration::from_millis(500), LONGEST_WAIT);
/// Discord bans an address that is refused too often, so probes are spread out.
const PROBE_SPACING: Duration = SECOND;
/// For this long after a rate limit, tries go one at a time, so that their order holds.
const ONE_AT_A_TIME_FOR: Duration = MINUTE;
/// How long one of those tries keeps the next waiting, in case it hangs.
const LONGEST_TURN: Duration = SECOND.saturating_mul(2);

/// One try at something in one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Work {
    pub place: PlaceId,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The first post of a parked place.
    Probe,
    Post,
    Edit,
}

struct Retry {
    backoff: Backoff,
    at: Instant,
    failures: u32,
}

#[derive(Default)]
pub struct Schedule {
    /// With the time at which each began.
    busy: HashMap<Work, Instant>,
    /// Kept until the place has no more such work.
    retries: HashMap<Work, Retry>,
    throttled_until: Option<Instant>,
    next_probe: Option<Instant>,
}

impl Schedule {
    /// Chooses from `waiting`, in which the most urgent comes first, and counts those as begun.
    pub fn start(&mut self, waiting: &[Work], now: Instant) -> Vec<Work> {
        if !self.retries.is_empty() {
            let waiting: HashSet<_> = waiting.iter().collect();
            self.retries.retain(|work, _| waiting.contains(work));
        }
        let mut started = Vec::new();
        for &work in waiting {
            if self.busy.len() >= MOST_AT_ONCE || self.held_until(now) > Some(now) {
                break;
            }
            if self.may_start(work, now) {
                if work.kind == Kind::Probe {
                    self.next_probe = Some(now + PROBE_SPACING);
                }
                self.busy.insert(work, now);
                started.push(work);
            }
        }
        started
    }

    fn may_start(&self, work: Work, now: Instant) -> bool {
        let is_busy = |kind| self.busy.contains_key(&Work { kind, ..work });
        // A place can be parked or unparked while a post of it is on its way.
        let is_posting = is_busy(Kind::Post) || is_busy(Kind::Probe);
        let has_room = match work.kind {
            Kind::Probe => !is_posting && self.next_probe <= Some(now),
            Kind::Post => !is_posting,
            Kind::Edit => !is_busy(Kind::Edit) && self.busy.len() < MOST_BEFORE_AN_EDIT,
        };
        has_room && self.retries.get(&work).is_none_or(|retry| retry.at <= now)
    }

    /// Until when a rate limit keeps anything from starting.
    fn held_until(&self, now: Instant) -> Option<Instant> {
        let turn = self.busy.values().max().map(|&began| began + LONGEST_TURN);
        turn.max(self.throttled_until)
            .filter(|_| self.is_throttled(now))
    }

    pub fn is_throttled(&self, now: Instant) -> bool {
        self.throttled_until
            .is_some_and(|until| now < until + ONE_AT_A_TIME_FOR)
    }

    /// How often in a row `work` has failed. `None` if it has not since its place last had no such
    /// work waiting.
    pub fn failures(&self, work: Work) -> Option<u32> {
        self.retries.get(&work).map(|retry| retry.failures)
    }

    pub fn done(&mut self, work: Work) {
        self.busy.remove(&work);
        if let Some(retry) = self.retries.get_mut(&work) {
            (retry.backoff, retry.failures) = (BACKOFF, 0);
        }
    }

    /// Gives the wait before the next try: the one that was `asked` for, or else our own.
    pub fn failed(&mut self, work: Work, asked: Option<Duration>, now: Instant) -> Duration {
        self.busy.remove(&work);
        let first = Retry {
            backoff: BACKOFF,
            at: now,
            failures: 0,
        };
        let retry = self.retries.entry(work).or_insert(first);
        let wait = asked.unwrap_or(retry.backoff.next());
        (retry.at, retry.failures) = (now + wait, retry.failures + 1);
        wait
    }

    pub fn throttled(&mut self, work: Work, until: Instant) {
        self.busy.remove(&work);
        self.throttled_until = self.throttled_until.max(Some(until));
    }

    /// The next time at which something may start that may not `now`.
    pub fn next_change(&self, now: Instant) -> Option<Instant> {
        let retries = self.retries.values().map(|retry| retry.at);
        let times = retries.chain(self.held_until(now)).chain(self.next_probe);
        times.filter(|&at| at > now).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn work(kind: Kind, places: impl IntoIterator<Item = i64>) -> Vec<Work> {
        let work = |id| Work {
            place: PlaceId(id),
            kind,
        };
        places.into_iter().map(work).collect()
    }

    #[test]
    fn after_a_rate_limit_nothing_starts_and_then_one_at_a_time_in_order() {
        let (mut schedule, now) = (Schedule::default(), Instant::now());
        let posts = work(Kind::Post, 1..=3);
        assert_eq!(schedule.start(&posts, now), posts);
        let later = now + 5 * SECOND;
        posts
            .iter()
            .for_each(|&post| schedule.throttled(post, later));
        assert_eq!(schedule.start(&posts, now), []);
        assert_eq!(schedule.next_change(now), Some(later));

        assert_eq!(schedule.start(&posts, later), posts[..1]);
        schedule.done(posts[0]);
        assert_eq!(schedule.start(&posts[1..], later), posts[1..2]);
        // The second hangs.
        assert_eq!(schedule.start(&posts[1..], later + SECOND), []);
        assert_eq!(
            schedule.start(&posts[1..], later + LONGEST_TURN),
            posts[2..]
        );
    }

    #[test]
    fn parked_places_are_probed_one_in_a_second() {
        let (mut schedule, now) = (Schedule::default(), Instant::now());
        let probes = work(Kind::Probe, 1..=100);
        assert_eq!(schedule.start(&probes, now), probes[..1]);
        schedule.done(probes[0]);
        assert_eq!(schedule.start(&probes[1..], now), []);
        assert_eq!(schedule.start(&probes[1..], now + SECOND), probes[1..2]);
    }

    #[test]
    fn edits_that_hang_or_fail_leave_room_for_posts() {
        let (mut schedule, now) = (Schedule::default(), Instant::now());
        let (edits, posts) = (work(Kind::Edit, 1..=100), work(Kind::Post, 1..=20));
        assert_eq!(schedule.start(&edits, now).len(), MOST_BEFORE_AN_EDIT);
        schedule.failed(edits[0], Some(MINUTE), now);
        assert_eq!(schedule.start(&[posts.clone(), edits].concat(), now), posts);
    }
}

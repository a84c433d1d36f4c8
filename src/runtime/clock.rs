//! The one place that knows what time it is.

use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use crate::time::Moment;

/// After a step back of up to this much, time stands still until the host's clock has caught up.
const LONGEST_STANDSTILL: Duration = Duration::from_secs(30);

#[derive(Debug)]
pub enum Clock {
    Real,
    /// Stands still until it is moved.
    Simulated(AtomicI64),
}

impl Clock {
    pub fn simulated(start: Moment) -> Self {
        Self::Simulated(AtomicI64::new(start.0))
    }

    pub fn now(&self) -> Moment {
        match self {
            Self::Real => {
                static LATEST: AtomicI64 = AtomicI64::new(0);
                steadied(&LATEST, jiff::Timestamp::now().into())
            }
            Self::Simulated(now) => Moment(now.load(Ordering::SeqCst)),
        }
    }

    pub fn is_real(&self) -> bool {
        matches!(self, Self::Real)
    }

    /// Sets a simulated clock, even to an earlier time.
    pub(super) fn set(&self, to: Moment) {
        if let Self::Simulated(now) = self {
            now.store(to.0, Ordering::SeqCst);
        }
    }

    /// Moves a simulated clock on, never back.
    pub(super) fn advance_to(&self, later: Moment) {
        if let Self::Simulated(now) = self {
            now.fetch_max(later.0, Ordering::SeqCst);
        }
    }
}

/// The host's reading, or the `latest` one so far if that is only a little later.
fn steadied(latest: &AtomicI64, reading: Moment) -> Moment {
    let before = Moment(latest.fetch_max(reading.0, Ordering::SeqCst));
    if before.since(reading) <= LONGEST_STANDSTILL {
        return before.max(reading);
    }
    latest.store(reading.0, Ordering::SeqCst);
    reading
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_step_back_stops_time_and_a_large_one_is_followed() {
        let latest = AtomicI64::new(0);
        let read = |seconds: i64| steadied(&latest, Moment(seconds * 1000)).0 / 1000;
        assert_eq!(
            [100, 98, 99, 101, 50, 51].map(read),
            [100, 100, 100, 101, 50, 51]
        );
    }
}

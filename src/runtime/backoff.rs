//! How long to wait before trying again.

use std::time::Duration;

use crate::time::MINUTE;

/// The wait before retrying a job or a background task that has failed `failures` times before.
pub fn retry_delay(failures: u32) -> Duration {
    MINUTE * 2u32.pow(failures.min(8))
}

/// Waits that double from the first to the longest.
#[derive(Clone, Copy, Debug)]
pub struct Backoff {
    wait: Duration,
    longest: Duration,
}

impl Backoff {
    pub const fn between(first: Duration, longest: Duration) -> Self {
        Self {
            wait: first,
            longest,
        }
    }

    pub fn next(&mut self) -> Duration {
        let wait = self.wait;
        self.wait = self.longest.min(wait.saturating_mul(2));
        wait
    }

    pub async fn wait(&mut self) {
        tokio::time::sleep(self.next()).await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_double_until_they_are_the_longest() {
        let mut backoff = Backoff::between(Duration::from_secs(2), Duration::from_secs(15));
        let waits = [(); 5].map(|()| backoff.next().as_secs());
        assert_eq!(waits, [2, 4, 8, 15, 15]);
    }
}

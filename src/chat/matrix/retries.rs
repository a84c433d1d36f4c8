//! When to try an answer again. Answers share the homeserver's rate limit with the outbox.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::bot::Bot;
use super::errors::BACKOFF;
use crate::protocol::Platform;
use crate::runtime::{Backoff, Failure};
use crate::time::SECOND;

/// After this long, whoever asked has stopped waiting.
const GIVE_UP_AFTER: Duration = Duration::from_mins(5);
/// How long an answer gives way to the boards of live games.
const GIVE_WAY_FOR: Duration = Duration::from_secs(30);

pub struct Retries<'a> {
    bot: &'a Bot,
    /// A clock may be running while its reader waits, as for the refusal of a move.
    is_urgent: bool,
    started: Instant,
    backoff: Backoff,
}

impl<'a> Retries<'a> {
    pub fn new(bot: &'a Bot, is_urgent: bool) -> Self {
        Self {
            bot,
            is_urgent,
            started: Instant::now(),
            backoff: BACKOFF,
        }
    }

    /// Waits until the next try, or says that there is none.
    pub async fn wait_after(&mut self, failure: &Failure) -> bool {
        match *failure {
            _ if self.started.elapsed() >= GIVE_UP_AFTER => return false,
            Failure::Refused(_) | Failure::Rejected(_) => return false,
            Failure::Later { wait, .. } => sleep(wait.unwrap_or(self.backoff.next())).await,
            Failure::Throttled { wait } => {
                tokio::join!(sleep(wait), self.bot.hub.note_throttled(Platform::Matrix));
                while self.should_give_way().await {
                    sleep(SECOND).await;
                }
            }
        }
        true
    }

    async fn should_give_way(&self) -> bool {
        !self.is_urgent
            && self.started.elapsed() < GIVE_WAY_FOR
            && matches!(
                self.bot.hub.has_urgent_posts(Platform::Matrix).await,
                Ok(true)
            )
    }
}

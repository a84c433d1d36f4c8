//! Queues requests for the writer, with the limits that keep one person from holding up the rest.

use std::sync::{Arc, MutexGuard};
use std::time::Instant;

use anyhow::Result;

use super::deferred::Resume;
use super::dispatch::{self, Dispatched};
use super::hub::Shared;
use super::throttle::{Pace, Throttle};
use super::{Context, Deferred, Hub, locked};
use crate::protocol::{Code, Outcome, Platform, Refusal, Request, text};
use crate::time::Moment;

impl Shared {
    fn throttle(&self) -> MutexGuard<'_, Throttle<(Platform, String)>> {
        locked(&self.throttle)
    }

    /// The commands that its sender may send in a minute, where there is a limit.
    fn rate_for(&self, request: &Request) -> Option<u32> {
        let rate = self.limits.rate_on(request.platform);
        rate.filter(|_| !request.backlog)
    }
}

impl Hub {
    pub(super) fn pace(&self, request: &Request) -> Pace {
        let Some(per_minute) = self.shared.rate_for(request) else {
            return Pace::Fine;
        };
        (self.shared.throttle()).admit(sender_of(request), per_minute, request.received)
    }

    /// Counts a line that an adapter answers by itself as one of `sender`'s commands, and says
    /// whether they are within their limit.
    pub fn may_answer(&self, platform: Platform, sender: &str, received: Moment) -> bool {
        self.shared.limits.rate_on(platform).is_none_or(|rate| {
            (self.shared.throttle()).admit((platform, sender.into()), rate, received) == Pace::Fine
        })
    }

    /// Queues `request` at once. A request with deferred work loses its place in the queue. A
    /// repeated event gives `None`.
    pub(super) fn handle(
        &self,
        request: Request,
    ) -> impl Future<Output = Result<Option<Result<Outcome, Refusal>>>> + use<> {
        let (first, hub) = (self.queue(request.clone(), None), self.clone());
        async move {
            let mut dispatched = first.await?;
            loop {
                dispatched = match dispatched {
                    Dispatched::Repeated => return Ok(None),
                    Dispatched::Handled(handled) => return Ok(Some(handled)),
                    Dispatched::Deferred(work) => hub.resume_after(work, request.clone()).await?,
                };
            }
        }
    }

    async fn resume_after(&self, deferred: Deferred, request: Request) -> Result<Dispatched> {
        // One at a time for each sender, so that each is checked against what the last one was
        // charged.
        let permit = (self.shared.throttle()).begin_deferred(sender_of(&request), request.received);
        let Some(_permit) = permit else {
            let cause =
                text!("I am still working on your last one. Send this again once I have answered.");
            return Ok(Dispatched::Handled(Err(Refusal::new(Code::Limit, cause))));
        };
        let shared = Arc::clone(&self.shared);
        let work = move || {
            shared
                .readers
                .read(|db| Ok(deferred.work(&shared.context(db))))
        };
        let resume = tokio::task::spawn_blocking(work).await??;
        self.queue(request, Some(resume)).await
    }

    fn queue(
        &self,
        mut request: Request,
        resume: Option<Resume>,
    ) -> impl Future<Output = Result<Dispatched>> + use<> {
        let shared = Arc::clone(&self.shared);
        self.writer.write(move |cx| {
            // The host's clock may have stepped back while it waited.
            if shared.clock.is_real() {
                request.received = request.received.min(shared.clock.now());
            }
            let now = request.received;
            let limited = (shared.rate_for(&request)).map(|_| sender_of(&request));
            // Asked here and not on arrival, since a burst arrives before any of it has been timed.
            if let Some(sender) = &limited
                && resume.is_none()
                && shared.throttle().is_over_share(sender.clone(), now)
            {
                let cause = text!(
                    "Your last commands were a lot of work, and others are waiting. Give me a few \
                     seconds, then send it again."
                );
                return Ok(Dispatched::Handled(Err(Refusal::new(Code::Limit, cause))));
            }
            let began = Instant::now();
            let handled = dispatch::handle(&Context { now, ..*cx }, request, resume);
            if let Some(sender) = limited {
                (shared.throttle()).charge(sender, began.elapsed(), now);
            }
            handled
        })
    }
}

fn sender_of(request: &Request) -> (Platform, String) {
    (request.platform, request.sender.id.clone())
}

//! Answers an interaction privately, within Discord's three seconds.

use std::pin::pin;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout};

use super::api::{Api, ApiCall, Error, Route, code};
use super::follow_ups::Webhook;
use super::id::Id;
use super::page::{EPHEMERAL, FileMode, Page, pages};
use crate::config::Secret;
use crate::runtime::{Backoff, RenderedMessage, Reply};

/// How long a reply may take before it is deferred. This leaves two seconds for the network.
const DEFER_AFTER: Duration = Duration::from_secs(1);
const FIRST_DEADLINE: Duration = Duration::from_secs(3);
/// How long a deferred answer is retried. Nobody is likely to be waiting for it after that.
const LATER_DEADLINE: Duration = Duration::from_secs(30);
const BACKOFF: Backoff = Backoff::between(Duration::from_millis(200), LATER_DEADLINE);
/// More bytes than this may not upload in time for a first response.
const LARGE_UPLOAD: usize = 100 * 1024;

/// Discord's numbers for the kinds of first response.
mod response {
    pub const MESSAGE: u8 = 4;
    pub const DEFERRED_MESSAGE: u8 = 5;
    pub const DEFERRED_UPDATE: u8 = 6;
    pub const UPDATE: u8 = 7;
    pub const SUGGESTIONS: u8 = 8;
    pub const MODAL: u8 = 9;
}

/// The ids and the token needed to answer one interaction. It is never stored.
pub struct ResponseTarget {
    pub id: Id,
    pub application_id: Id,
    pub token: Secret,
    pub origin: Origin,
    pub is_from_modal: bool,
    pub may_attach: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Command,
    /// A press on a post, which must stay as it is.
    PublicMessage,
    /// A press on an earlier answer, which the new one replaces.
    PrivateMessage,
}

pub struct Responder<'a> {
    api: &'a Api,
    target: ResponseTarget,
    start: Instant,
    next: Step,
    follow_ups_sent: usize,
}

/// How the next page gets to the sender.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Step {
    Respond,
    /// In place of a "thinking…" or of the answer that was pressed.
    Replace,
    FollowUp,
}

impl<'a> Responder<'a> {
    pub fn new(api: &'a Api, target: ResponseTarget) -> Self {
        Self {
            api,
            target,
            start: Instant::now(),
            next: Step::Respond,
            follow_ups_sent: 0,
        }
    }

    /// What further follow-ups need. They can only come after a first response.
    pub fn into_webhook(self) -> Option<Webhook> {
        (self.next != Step::Respond).then_some(Webhook {
            application_id: self.target.application_id,
            token: self.target.token,
            follow_ups_sent: self.follow_ups_sent,
        })
    }

    pub async fn ask(self, modal: Value) -> Result<(), Error> {
        let body = json!({ "type": response::MODAL, "data": modal });
        self.send(ApiCall::post(self.callback(), body)).await
    }

    /// Suggestions cannot be deferred, so slow ones are given up.
    pub async fn suggest(self, choices: impl Future<Output = Vec<Value>>) -> Result<(), Error> {
        let choices = timeout(2 * DEFER_AFTER, choices).await.unwrap_or_default();
        let body = json!({ "type": response::SUGGESTIONS, "data": { "choices": choices } });
        self.api.send(ApiCall::post(self.callback(), body)).await
    }

    pub async fn answer(&mut self, reply: impl Future<Output = Reply>) -> Result<(), Error> {
        let mut reply = pin!(reply);
        let reply = match timeout(DEFER_AFTER, &mut reply).await {
            Ok(reply) if reply.repeated => return Ok(()),
            Ok(reply) => reply,
            Err(_slow) => {
                let (deferred, reply) = tokio::join!(self.defer(), reply);
                deferred?;
                reply
            }
        };
        if reply.answers.is_empty() {
            return self.acknowledge_only().await;
        }
        // A refusal goes in a new message, so that the board and its buttons stay for another try.
        if self.target.is_from_modal && reply.error.is_some() {
            self.target.origin = Origin::PublicMessage;
            if self.next == Step::Replace {
                self.next = Step::FollowUp;
            }
        }
        for rendered in &reply.answers {
            self.show(rendered).await?;
        }
        Ok(())
    }

    async fn show(&mut self, rendered: &RenderedMessage) -> Result<(), Error> {
        let ids = &self.api.command_ids;
        // A document sent as text may be truncated, so try attaching it even without permission.
        if self.target.may_attach || rendered.message.document.is_some() {
            match self
                .show_pages(&pages(rendered, FileMode::Attached, ids))
                .await
            {
                Err(error) if error.forbids_files() => {}
                shown => return shown,
            }
        }
        self.show_pages(&pages(rendered, FileMode::AsText, ids))
            .await
    }

    async fn show_pages(&mut self, pages: &[Page<'_>]) -> Result<(), Error> {
        for page in pages {
            if page.uploads.iter().any(|it| it.bytes.len() > LARGE_UPLOAD) {
                self.defer().await?;
            }
            match self.show_page(page).await {
                Err(error) if self.next != Step::FollowUp && needs_a_new_message(&error) => {
                    self.next = Step::FollowUp;
                    self.show_page(page).await?;
                }
                shown => shown?,
            }
            self.follow_ups_sent += usize::from(self.next == Step::FollowUp);
            self.next = Step::FollowUp;
        }
        Ok(())
    }

    async fn show_page(&self, page: &Page<'_>) -> Result<(), Error> {
        let respond =
            |kind, data| ApiCall::post(self.callback(), json!({ "type": kind, "data": data }));
        let call = match (self.next, self.target.origin) {
            (Step::Respond, Origin::PrivateMessage) => {
                respond(response::UPDATE, page.replacement())
            }
            (Step::Respond, _) => respond(response::MESSAGE, page.private()),
            (Step::Replace, _) => ApiCall::patch(self.original(), page.replacement()),
            (Step::FollowUp, _) => ApiCall::post(self.follow_ups(), page.private()),
        };
        self.send(call.with_files_of(page)).await
    }

    /// Discord requires a response even when there is no answer, so defer and then delete it.
    async fn acknowledge_only(&mut self) -> Result<(), Error> {
        self.defer().await?;
        if self.next != Step::Replace {
            return Ok(());
        }
        match self.send(ApiCall::delete(self.original())).await {
            Err(error) if error.code() == Some(code::UNKNOWN_MESSAGE) => Ok(()),
            deleted => deleted,
        }
    }

    /// Acknowledges the interaction, unless that has been done.
    async fn defer(&mut self) -> Result<(), Error> {
        if self.next != Step::Respond {
            return Ok(());
        }
        let thinking =
            json!({ "type": response::DEFERRED_MESSAGE, "data": { "flags": EPHEMERAL } });
        let silent = json!({ "type": response::DEFERRED_UPDATE });
        let (body, next) = match self.target.origin {
            Origin::Command => (thinking, Step::Replace),
            Origin::PrivateMessage => (silent, Step::Replace),
            Origin::PublicMessage => (silent, Step::FollowUp),
        };
        self.next = match self.send(ApiCall::post(self.callback(), body)).await {
            Err(error) if error.code() == Some(code::ALREADY_ACKNOWLEDGED) => Step::FollowUp,
            deferred => deferred.map(|()| next)?,
        };
        Ok(())
    }

    /// Makes a call, and retries it until the deadline for this response.
    async fn send(&self, call: ApiCall<'_>) -> Result<(), Error> {
        let allowed = match self.next {
            Step::Respond => FIRST_DEADLINE,
            Step::Replace | Step::FollowUp => LATER_DEADLINE,
        };
        let (mut result, mut backoff) = (self.api.send(call.clone()).await, BACKOFF);
        while let Err(error) = &result {
            let wait = error.retry_after().unwrap_or(backoff.next());
            if !error.is_transient() || self.start.elapsed() + wait >= allowed {
                break;
            }
            sleep(wait).await;
            result = match self.api.send(call.clone()).await {
                // The earlier attempt did reach Discord.
                Err(error) if error.code() == Some(code::ALREADY_ACKNOWLEDGED) => Ok(()),
                result => result,
            };
        }
        result
    }

    fn callback(&self) -> Route {
        Route::first_response(self.target.id, &self.target.token)
    }

    fn original(&self) -> Route {
        Route::original(self.target.application_id, &self.target.token)
    }

    fn follow_ups(&self) -> Route {
        Route::follow_ups(self.target.application_id, &self.target.token)
    }
}

fn needs_a_new_message(error: &Error) -> bool {
    use code::{ALREADY_ACKNOWLEDGED, THREAD_ARCHIVED, TOO_MANY_EDITS, UNKNOWN_MESSAGE};
    matches!(
        error.code(),
        Some(ALREADY_ACKNOWLEDGED | UNKNOWN_MESSAGE | THREAD_ARCHIVED | TOO_MANY_EDITS)
    )
}

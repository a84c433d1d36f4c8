//! Answers an interaction: privately, within Discord's three seconds, and leaving no clutter.

use std::pin::pin;
use std::time::Duration;

use serde_json::{Value, json};
use serenity::http::Route;
use serenity::model::channel::MessageFlags;
use serenity::model::id::{ApplicationId, InteractionId};
use tokio::time::{Instant, sleep, timeout};

use super::api::{Api, Call, Error, code};
use super::page::{Files, Page, pages};
use crate::config::Secret;
use crate::runtime::{Backoff, RenderedMessage, Reply};

/// How long a reply may take before it is deferred. The rest of the time is the network's.
const PATIENCE: Duration = Duration::from_secs(1);
const FIRST_RESPONSE: Duration = Duration::from_secs(3);
/// How long a deferred answer is tried for. After that its reader has given up.
const LATER_RESPONSES: Duration = Duration::from_secs(30);
const BACKOFF: Backoff = Backoff::between(Duration::from_millis(200), LATER_RESPONSES);
/// More bytes than this may not upload in time for a first response.
const BULKY: usize = 100 * 1024;

/// Discord's numbers for the kinds of first response.
mod response {
    pub const MESSAGE: u8 = 4;
    pub const DEFERRED_MESSAGE: u8 = 5;
    pub const DEFERRED_UPDATE: u8 = 6;
    pub const UPDATE: u8 = 7;
    pub const SUGGESTIONS: u8 = 8;
}

/// What it takes to answer one interaction. It is never stored.
pub struct Ticket {
    pub id: InteractionId,
    pub application_id: ApplicationId,
    pub token: Secret,
    pub origin: Origin,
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
    ticket: Ticket,
    start: Instant,
    next: Step,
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
    pub fn new(api: &'a Api, ticket: Ticket) -> Self {
        Self {
            api,
            ticket,
            start: Instant::now(),
            next: Step::Respond,
        }
    }

    /// Suggestions cannot be deferred, so slow ones are given up.
    pub async fn suggest(self, choices: impl Future<Output = Vec<Value>>) -> Result<(), Error> {
        let choices = timeout(2 * PATIENCE, choices).await.unwrap_or_default();
        let body = json!({ "type": response::SUGGESTIONS, "data": { "choices": choices } });
        self.api.send(Call::post(self.callback(), body)).await
    }

    pub async fn answer(mut self, reply: impl Future<Output = Reply>) -> Result<(), Error> {
        let mut reply = pin!(reply);
        let reply = match timeout(PATIENCE, &mut reply).await {
            Ok(reply) if reply.repeated => return Ok(()),
            Ok(reply) => reply,
            Err(_slow) => {
                let (deferred, reply) = tokio::join!(self.defer(), reply);
                deferred?;
                reply
            }
        };
        match &reply.answer {
            Some(rendered) => self.show(rendered).await,
            None => self.withdraw().await,
        }
    }

    async fn show(&mut self, rendered: &RenderedMessage) -> Result<(), Error> {
        // As text a document may be cut short, so it is worth a try whatever the permissions say.
        if self.ticket.may_attach || rendered.message.document.is_some() {
            match self.show_pages(&pages(rendered, Files::Attached)).await {
                Err(error) if error.code() == Some(code::MISSING_PERMISSIONS) => {}
                shown => return shown,
            }
        }
        self.show_pages(&pages(rendered, Files::AsText)).await
    }

    async fn show_pages(&mut self, pages: &[Page<'_>]) -> Result<(), Error> {
        for page in pages {
            if page.uploads.iter().any(|upload| upload.bytes.len() > BULKY) {
                self.defer().await?;
            }
            match self.show_page(page).await {
                Err(error) if self.next != Step::FollowUp && calls_for_a_new_message(&error) => {
                    self.next = Step::FollowUp;
                    self.show_page(page).await?;
                }
                shown => shown?,
            }
            self.next = Step::FollowUp;
        }
        Ok(())
    }

    async fn show_page(&self, page: &Page<'_>) -> Result<(), Error> {
        let respond =
            |kind, data| Call::post(self.callback(), json!({ "type": kind, "data": data }));
        let call = match (self.next, self.ticket.origin) {
            (Step::Respond, Origin::PrivateMessage) => {
                respond(response::UPDATE, page.replacement())
            }
            (Step::Respond, _) => respond(response::MESSAGE, page.private()),
            (Step::Replace, _) => Call::patch(self.original(), page.replacement()),
            (Step::FollowUp, _) => Call::post(self.follow_ups(), page.private()),
        };
        self.send(call.with_files_of(page)).await
    }

    /// Discord demands a response even when the posts say it all, so we make one and take it away.
    async fn withdraw(&mut self) -> Result<(), Error> {
        self.defer().await?;
        if self.next != Step::Replace {
            return Ok(());
        }
        match self.send(Call::delete(self.original())).await {
            Err(error) if error.code() == Some(code::UNKNOWN_MESSAGE) => Ok(()),
            deleted => deleted,
        }
    }

    /// Acknowledges the interaction, unless that has been done.
    async fn defer(&mut self) -> Result<(), Error> {
        if self.next != Step::Respond {
            return Ok(());
        }
        let thinking = json!({ "type": response::DEFERRED_MESSAGE, "data": { "flags": MessageFlags::EPHEMERAL } });
        let silent = json!({ "type": response::DEFERRED_UPDATE });
        let (body, next) = match self.ticket.origin {
            Origin::Command => (thinking, Step::Replace),
            Origin::PrivateMessage => (silent, Step::Replace),
            Origin::PublicMessage => (silent, Step::FollowUp),
        };
        self.next = match self.send(Call::post(self.callback(), body)).await {
            Err(error) if error.code() == Some(code::ALREADY_ACKNOWLEDGED) => Step::FollowUp,
            deferred => deferred.map(|()| next)?,
        };
        Ok(())
    }

    /// Tries a call for as long as it is of any use.
    async fn send(&self, call: Call<'_>) -> Result<(), Error> {
        let allowed = if self.next == Step::Respond {
            FIRST_RESPONSE
        } else {
            LATER_RESPONSES
        };
        let (mut result, mut backoff) = (self.api.send(call.clone()).await, BACKOFF);
        while let Err(error) = &result {
            let wait = error.wait().unwrap_or(backoff.next());
            if !error.is_passing() || self.start.elapsed() + wait >= allowed {
                break;
            }
            sleep(wait).await;
            result = match self.api.send(call.clone()).await {
                // The try that seemed to fail had arrived.
                Err(error) if error.code() == Some(code::ALREADY_ACKNOWLEDGED) => Ok(()),
                result => result,
            };
        }
        result
    }

    fn callback(&self) -> Route<'_> {
        Route::InteractionResponse {
            interaction_id: self.ticket.id,
            token: self.ticket.token.expose(),
        }
    }

    fn original(&self) -> Route<'_> {
        Route::WebhookOriginalInteractionResponse {
            application_id: self.ticket.application_id,
            token: self.ticket.token.expose(),
        }
    }

    fn follow_ups(&self) -> Route<'_> {
        Route::WebhookFollowupMessages {
            application_id: self.ticket.application_id,
            token: self.ticket.token.expose(),
        }
    }
}

fn calls_for_a_new_message(error: &Error) -> bool {
    use code::{ALREADY_ACKNOWLEDGED, THREAD_ARCHIVED, TOO_MANY_EDITS, UNKNOWN_MESSAGE};
    matches!(
        error.code(),
        Some(ALREADY_ACKNOWLEDGED | UNKNOWN_MESSAGE | THREAD_ARCHIVED | TOO_MANY_EDITS)
    )
}

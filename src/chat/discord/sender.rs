//! Delivers the outbox's posts to channels, threads and direct chats.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use reqwest::StatusCode;
use serde::Deserialize;
use serde_json::json;

use super::api::{Api, ApiCall, Error, Route, code};
use super::follow_ups::FollowUps;
use super::id::Id;
use super::markdown::shorten;
use super::page::{FileMode, Page, pages};
use super::permissions::Permissions;
use super::{edit, permissions};
use crate::runtime::outbox::EditDelivery;
use crate::runtime::{Delivery, Destination, Failure, Hub, Receipt, Sender, locked};

/// A week, the longest that Discord lets a quiet thread stay in the channel list.
const ARCHIVE_AFTER_MINUTES: u32 = 7 * 24 * 60;
/// A game does without a thread rather than wait longer than this for one.
const LONGEST_THREAD_WAIT: Duration = Duration::from_secs(30);

pub struct DiscordSender {
    api: Arc<Api>,
    /// Channels where we last lacked a thread permission. We start no thread there, since we might
    /// be able to create it but not post in it.
    threadless: Mutex<HashSet<Id>>,
    /// The direct chat of each user whom we have written to.
    direct_chats: Mutex<HashMap<Id, Id>>,
    pub follow_ups: FollowUps,
}

#[derive(Deserialize)]
struct Created {
    id: Id,
}

impl Sender for DiscordSender {
    async fn send(&self, delivery: Delivery) -> Result<Receipt, Failure> {
        if self.follow_ups.try_deliver(&delivery).await? {
            return Ok(Receipt::default());
        }
        let channel = self.channel_of(&delivery.to).await?;
        let attached = pages(
            &delivery.rendered,
            FileMode::Attached,
            &self.api.command_ids,
        );
        if let (Some(earlier), [page]) = (&delivery.replaces, &attached[..])
            && self.replace(channel, id(earlier)?, page).await?
        {
            return Ok(Receipt {
                message: delivery.replaces,
                ..Receipt::default()
            });
        }
        let message = self.post(channel, &delivery, &attached).await?;
        let thread = match (&delivery.to, message) {
            (Destination::NewThread { title, .. }, Some(message)) => {
                self.start_thread(channel, message, title).await?
            }
            _ => None,
        };
        // A post of several pages cannot be edited later, since only its last page would change.
        let editable = message.filter(|_| attached.len() == 1);
        Ok(Receipt {
            thread,
            message: editable.map(|id| id.to_string()),
            ..Receipt::default()
        })
    }

    async fn edit(&self, delivery: EditDelivery) -> Result<(), Failure> {
        let channel = self.channel_of(&delivery.to).await?;
        let archive = delivery.archive.as_deref().map(id).transpose()?;
        let edited = edit::apply(&self.api, channel, id(&delivery.message)?, delivery.edit).await;
        // The thread is archived even if someone has deleted the post that began it.
        if let (Some(thread), Ok(()) | Err(Error::Refused { .. })) = (archive, &edited) {
            edit::archive(&self.api, thread).await?;
        }
        Ok(edited?)
    }
}

impl DiscordSender {
    pub fn new(api: Arc<Api>, hub: Hub) -> Self {
        Self {
            follow_ups: FollowUps::new(Arc::clone(&api), hub),
            api,
            threadless: Mutex::default(),
            direct_chats: Mutex::default(),
        }
    }

    /// Records our permissions in a channel, as an interaction there reports them.
    pub fn record_permissions(&self, channel: Id, granted: Permissions) {
        if granted.contains(permissions::THREADS) {
            locked(&self.threadless).remove(&channel);
        } else {
            locked(&self.threadless).insert(channel);
        }
    }

    async fn channel_of(&self, to: &Destination) -> Result<Id, Failure> {
        match to {
            Destination::Place(address) => id(address.thread.as_ref().unwrap_or(&address.channel)),
            Destination::NewThread { address, .. } => id(&address.channel),
            Destination::Person(user) => Ok(self.direct_chat(id(user)?).await?),
        }
    }

    async fn direct_chat(&self, user: Id) -> Result<Id, Error> {
        if let Some(&known) = locked(&self.direct_chats).get(&user) {
            return Ok(known);
        }
        let open = ApiCall::post(Route::direct_chats(), json!({ "recipient_id": user }));
        let chat = self.api.fetch::<Created>(open).await?.id;
        locked(&self.direct_chats).insert(user, chat);
        Ok(chat)
    }

    /// False if Discord refuses the edit, as when the message is gone or its thread is archived.
    async fn replace(
        &self,
        channel_id: Id,
        message_id: Id,
        page: &Page<'_>,
    ) -> Result<bool, Error> {
        let route = Route::message(channel_id, message_id);
        let edit = ApiCall::patch(route, page.replacement());
        match self.api.send(edit).await {
            Err(Error::Refused { .. }) => Ok(false),
            edited => edited.map(|()| true),
        }
    }

    /// Files are tried every time, since a permission may be granted at any moment.
    async fn post(
        &self,
        channel: Id,
        Delivery { key, rendered, .. }: &Delivery,
        attached: &[Page<'_>],
    ) -> Result<Option<Id>, Error> {
        let has_files = attached.iter().any(|page| !page.uploads.is_empty());
        match self.post_pages(channel, key, attached).await {
            Err(error) if has_files && error.forbids_files() => {
                let as_text = pages(rendered, FileMode::AsText, &self.api.command_ids);
                self.post_pages(channel, key, &as_text).await
            }
            posted => posted,
        }
    }

    /// Gives the id of the last page.
    async fn post_pages(
        &self,
        channel_id: Id,
        key: &str,
        pages: &[Page<'_>],
    ) -> Result<Option<Id>, Error> {
        let mut last = None;
        for (index, page) in pages.iter().enumerate() {
            // Counted from the end, so that the last page has the same nonce whether its files are
            // attached or sent as text.
            let nonce = format!("{key}{}", pages.len() - index);
            let call =
                ApiCall::post(Route::messages(channel_id), page.public(&nonce)).with_files_of(page);
            let created: Created = match self.api.fetch(call.clone()).await {
                Err(error) if error.code() == Some(code::THREAD_ARCHIVED) => {
                    let reopen =
                        ApiCall::patch(Route::channel(channel_id), json!({ "archived": false }));
                    self.api.send(reopen).await?;
                    self.api.fetch(call).await?
                }
                created => created?,
            };
            last = Some(created.id);
        }
        Ok(last)
    }

    async fn start_thread(
        &self,
        channel_id: Id,
        message_id: Id,
        title: &str,
    ) -> Result<Option<String>, Error> {
        if locked(&self.threadless).contains(&channel_id) {
            return Ok(None);
        }
        let body =
            json!({ "name": shorten(title, 100), "auto_archive_duration": ARCHIVE_AFTER_MINUTES });
        let route = Route::threads(channel_id, message_id);
        match self.api.send(ApiCall::post(route, body)).await {
            Err(error) if error.code() != Some(code::ALREADY_HAS_THREAD) => {
                if error.code().is_none() && error.retry_after() <= Some(LONGEST_THREAD_WAIT) {
                    return Err(error);
                }
                tracing::info!(channel = %channel_id, "no thread can be started: {error}");
                Ok(None)
            }
            // A thread has the id of the message that it was started from.
            _ => Ok(Some(message_id.to_string())),
        }
    }
}

fn id(stored: &str) -> Result<Id, Failure> {
    (stored.parse()).map_err(|_| Failure::Rejected(format!("`{stored}` is not a Discord id")))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        if let Error::RateLimited { wait, global: true } = error {
            return Self::Throttled { wait };
        }
        let later = || Self::Later {
            reason: error.to_string(),
            wait: error.retry_after(),
        };
        let Error::Refused { status, code, .. } = error else {
            return later();
        };
        let refused = |reason: &str| Self::Refused(reason.to_owned());
        match code {
            code::UNKNOWN_CHANNEL => refused("the channel no longer exists"),
            code::MISSING_ACCESS => refused("I lack the View Channel permission"),
            code::MISSING_PERMISSIONS => refused("I lack the Send Messages permission"),
            code::NOT_A_TEXT_CHANNEL => refused("the channel takes no messages"),
            code::THREAD_LOCKED | code::THREAD_ARCHIVED => refused("the thread is locked"),
            code::CANNOT_MESSAGE_USER | code::NO_MUTUAL_SERVER | code::UNKNOWN_USER => {
                refused("direct messages from me are not allowed")
            }
            code::DIRECT_MESSAGES_TOO_FAST => later(),
            code::BLOCKED_BY_AUTOMOD => Self::Rejected(error.to_string()),
            _ if matches!(status, StatusCode::FORBIDDEN | StatusCode::NOT_FOUND) => {
                Self::Refused(error.to_string())
            }
            _ => Self::Rejected(error.to_string()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failure(status: u16, code: u32) -> Failure {
        Error::Refused {
            status: status.try_into().unwrap(),
            code,
            message: String::new(),
        }
        .into()
    }

    #[test]
    fn a_closed_destination_is_parked_and_a_bad_post_dropped() {
        for (status, code) in [
            (404, 10003),
            (403, 50001),
            (403, 50013),
            (403, 160_005),
            (400, 50007),
            (400, 50278),
        ] {
            let failure = failure(status, code);
            assert!(matches!(failure, Failure::Refused(_)), "{code}");
        }
        for (status, code) in [(400, 50035), (413, 40005), (403, 200_000)] {
            let failure = failure(status, code);
            assert!(matches!(failure, Failure::Rejected(_)), "{code}");
        }
    }

    #[test]
    fn a_post_is_kept_when_the_token_is_wrong() {
        assert!(matches!(Error::WrongToken.into(), Failure::Later { .. }));
    }
}

//! Submits interactions to the hub in order of arrival, and answers each one.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::answer::{Origin, Responder, ResponseTarget};
use super::api::{Api, ApiCall, Route, code};
use super::gateway::Event;
use super::grants::Grants;
use super::id::Id;
use super::incoming::{self, Attachment, PickedRole, Purpose};
use super::permissions::NOT_IN_THREAD;
use super::sender::DiscordSender;
use super::{commands, roles};
use crate::protocol::{Code, File, Input, Message, Platform, Refusal, Request, Text, Value, text};
use crate::runtime::{Hub, Reply, Stop};

/// How long unfinished answers may take at shutdown.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(3);
/// A command goes ahead rather than wait longer to learn whether we are in its thread.
const THREAD_CHECK_TIMEOUT: Duration = Duration::from_secs(2);
const MOST_RECENT_IDS: usize = 1024;

pub struct InteractionQueue {
    api: Arc<Api>,
    sender: Arc<DiscordSender>,
    hub: Hub,
    grants: Grants,
    /// Recent ids, to drop duplicates. The hub drops them too, but perhaps only after we have
    /// acknowledged one a second time.
    recent: BTreeSet<Id>,
    answers: JoinSet<()>,
}

/// What Discord must be asked about before a request can be submitted.
struct Lookups {
    attachments: Vec<(String, Attachment)>,
    role: Option<PickedRole>,
    private_thread: Option<Id>,
}

impl InteractionQueue {
    pub fn new(api: Arc<Api>, sender: Arc<DiscordSender>, hub: Hub) -> Self {
        Self {
            api,
            sender,
            grants: Grants::new(hub.commands()),
            hub,
            recent: BTreeSet::new(),
            answers: JoinSet::new(),
        }
    }

    /// Handles interactions until `closing`, finishes their answers, and then signals `answered`.
    /// Later ones are told to try again, until the channel closes.
    pub async fn serve(
        mut self,
        mut interactions: UnboundedReceiver<Event>,
        closing: &Stop,
        answered: &Stop,
    ) {
        loop {
            tokio::select! {
                biased;
                Some(_) = self.answers.join_next() => {}
                () = closing.requested() => break,
                Some(event) = interactions.recv() => self.handle(&event, true),
            }
        }

        let (in_flight, hub) = (std::mem::take(&mut self.answers), self.hub.clone());
        let shut_down = async {
            // Nobody can move from here on, so no clock should run.
            if let Err(error) = hub.disconnected(Platform::Discord, hub.now()).await {
                tracing::error!("cannot record that Discord is closing: {error:#}");
            }
            finish(in_flight).await;
            answered.request();
        };
        let refuse_the_rest = async {
            while let Some(event) = interactions.recv().await {
                self.handle(&event, false);
            }
            finish(self.answers).await;
        };
        tokio::join!(shut_down, refuse_the_rest);
    }

    fn handle(&mut self, event: &Event, is_open: bool) {
        let Some(incoming) = incoming::read(event, &self.hub) else {
            return tracing::error!("Discord sent a command that this version cannot read");
        };
        let (target, request) = (incoming.target, incoming.request);
        if !self.is_new(target.id) {
            return;
        }
        if let Some((channel, granted)) = incoming.channel {
            self.sender.record_permissions(channel, granted);
        }
        let (api, hub) = (Arc::clone(&self.api), self.hub.clone());
        match incoming.purpose {
            Purpose::Suggest {
                key,
                is_number,
                typed,
            } => {
                self.answers.spawn(async move {
                    let choices = hub
                        .suggest(request, key, typed)
                        .map(|all| commands::choices(all, is_number));
                    // Discord drops each of these as soon as the next letter is typed.
                    if let Err(error) = Responder::new(&api, target).suggest(choices).await {
                        tracing::debug!("suggestions were lost: {error}");
                    }
                });
            }
            Purpose::Ask(modal) => {
                self.answers.spawn(async move {
                    if let Err(error) = Responder::new(&api, target).ask(modal).await {
                        tracing::warn!("a modal was lost: {error}");
                    }
                });
            }
            Purpose::Run(attachments) => {
                let lookups = Lookups {
                    attachments,
                    role: incoming.role,
                    private_thread: incoming.private_thread,
                };
                self.run(target, request, lookups, is_open);
            }
        }
    }

    /// Submits or refuses a command, and answers it in the background.
    fn run(
        &mut self,
        target: ResponseTarget,
        mut request: Request,
        lookups: Lookups,
        is_open: bool,
    ) {
        let (api, hub) = (Arc::clone(&self.api), self.hub.clone());
        request.admin |= self.grants.allow(&request);
        let (chat, reply_only) = (&request.venue.address.channel, request.venue.reply_only);
        let slot = reply_only
            .then(|| self.sender.follow_ups.reserve(chat))
            .flatten();
        let mut reply = if !is_open {
            let cause = text!("I am restarting, so that did nothing. Try it again in a moment.");
            refuse(hub, cause)
        } else if chat.is_empty() {
            let cause =
                text!("Discord did not say where you are, so that did nothing. Try it again.");
            refuse(hub, cause)
        } else {
            self.submit(request, lookups)
        };
        // A post sent as a follow-up straight after "thinking…" would replace it and be
        // private, so there must always be an answer.
        if reply_only && target.origin == Origin::Command {
            reply = reply.map(|reply| or_say(reply, "Done.")).boxed();
        }
        self.answers.spawn(async move {
            let mut responder = Responder::new(&api, target);
            if let Err(error) = responder.answer(reply).await {
                tracing::warn!("an answer was lost: {error}");
            }
            if let Some(mut slot) = slot {
                *slot = responder.into_webhook();
            }
        });
    }

    fn is_new(&mut self, id: Id) -> bool {
        if self.recent.len() == MOST_RECENT_IDS {
            self.recent.pop_first();
        }
        self.recent.insert(id)
    }

    /// Submits the request at once, to keep the order of arrival, unless it must wait for lookups.
    fn submit(&self, mut request: Request, lookups: Lookups) -> BoxFuture<'static, Reply> {
        let Lookups {
            attachments,
            role,
            private_thread,
        } = lookups;
        if attachments.is_empty() && role.is_none() && private_thread.is_none() {
            return self.hub.submit(request).boxed();
        }
        let (api, hub) = (Arc::clone(&self.api), self.hub.clone());
        Box::pin(async move {
            for (key, attachment) in attachments {
                let file = match fetch(&api, attachment).await {
                    Ok(file) => file,
                    Err(refusal) => return hub.refuse(refusal).await,
                };
                if let Input::Command(command) = &mut request.input {
                    command.values.push(&key, Value::File(file));
                }
            }
            if let (Some(picked), Input::Command(command)) = (role, &mut request.input) {
                if let Err(refusal) = roles::check(&api, &picked.picker, &picked.role).await {
                    return hub.refuse(refusal).await;
                }
                command.values.push(&picked.key, Value::Role(picked.role));
            }
            if let Some(thread) = private_thread
                && is_closed_to_us(&api, thread).await
            {
                request.venue.missing_permissions = vec![NOT_IN_THREAD];
                let advice = NOT_IN_THREAD.advice.unwrap_or_default();
                return or_say(hub.submit(request).await, advice);
            }
            hub.submit(request).await
        })
    }
}

async fn finish(mut answers: JoinSet<()>) {
    let all = async { while answers.join_next().await.is_some() {} };
    if timeout(SHUTDOWN_TIMEOUT, all).await.is_err() {
        tracing::warn!("some commands go unanswered, as Discord is slow and we are stopping");
    }
}

fn refuse(hub: Hub, cause: Text) -> BoxFuture<'static, Reply> {
    Box::pin(async move { hub.refuse(Refusal::new(Code::Internal, cause)).await })
}

/// Answers with `words` if there is no other answer.
fn or_say(mut reply: Reply, words: &str) -> Reply {
    if reply.answers.is_empty() {
        reply.answers.push(Message::from(Text::from(words)).into());
    }
    reply
}

/// An interaction from a private thread reports our permissions in its channel, even if nobody has
/// added us to the thread.
async fn is_closed_to_us(api: &Api, channel_id: Id) -> bool {
    let look = api.send(ApiCall::get(Route::channel(channel_id)));
    let looked = timeout(THREAD_CHECK_TIMEOUT, look).await;
    matches!(looked, Ok(Err(error)) if error.code() == Some(code::MISSING_ACCESS))
}

async fn fetch(api: &Api, attachment: Attachment) -> Result<File, Refusal> {
    let name = attachment.name;
    if attachment.size > File::LARGEST as u64 {
        return Err(File::too_large());
    }
    match api.download(&attachment.url, File::LARGEST).await {
        Ok(Some(bytes)) => Ok(File { name, bytes }),
        Ok(None) => Err(File::too_large()),
        Err(error) => {
            tracing::warn!("cannot fetch an attachment: {error:#}");
            let cause = text!(
                "I could not fetch `{}` from Discord. Attach it again.",
                Text::quoted(&name)
            );
            Err(Refusal::new(Code::Internal, cause))
        }
    }
}

//! Submits interactions to the hub in order of arrival, and answers each one.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serenity::model::channel::Attachment;
use serenity::model::id::InteractionId;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::answer::Responder;
use super::api::Api;
use super::commands;
use super::incoming::{Incoming, Purpose};
use super::sender::DiscordSender;
use crate::protocol::{Code, File, Input, Platform, Refusal, Request, Text, Value, text};
use crate::runtime::{Hub, Reply, Stop};

/// How long unfinished answers may take at shutdown.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(3);
const MOST_RECENT_IDS: usize = 1024;

pub struct InteractionQueue {
    api: Arc<Api>,
    sender: Arc<DiscordSender>,
    hub: Hub,
    /// Recent ids, to drop duplicates. The hub drops them too, but perhaps only after we have
    /// acknowledged one a second time.
    recent: BTreeSet<InteractionId>,
    answers: JoinSet<()>,
}

impl InteractionQueue {
    pub fn new(api: Arc<Api>, sender: Arc<DiscordSender>, hub: Hub) -> Self {
        Self {
            api,
            sender,
            hub,
            recent: BTreeSet::new(),
            answers: JoinSet::new(),
        }
    }

    /// Handles interactions until `closing`, finishes their answers, and then signals `answered`.
    /// Later ones are told to try again, until the channel closes.
    pub async fn serve(
        mut self,
        mut interactions: UnboundedReceiver<Incoming>,
        closing: &Stop,
        answered: &Stop,
    ) {
        loop {
            tokio::select! {
                biased;
                Some(_) = self.answers.join_next() => {}
                () = closing.requested() => break,
                Some(incoming) = interactions.recv() => self.handle(incoming, true),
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
            while let Some(incoming) = interactions.recv().await {
                self.handle(incoming, false);
            }
            finish(self.answers).await;
        };
        tokio::join!(shut_down, refuse_the_rest);
    }

    fn handle(&mut self, incoming: Incoming, is_open: bool) {
        let (target, request) = (incoming.target, incoming.request);
        if !self.is_new(target.id) {
            return;
        }
        if let Some((channel, granted)) = incoming.channel {
            self.sender.record_permissions(channel, granted);
        }
        let (api, hub) = (Arc::clone(&self.api), self.hub.clone());
        match incoming.purpose {
            Purpose::Suggest { key, kind, typed } => self.answers.spawn(async move {
                let choices = hub
                    .suggest(request, key, typed)
                    .map(|all| commands::choices(all, kind));
                // Discord drops each of these as soon as the next letter is typed.
                if let Err(error) = Responder::new(&api, target).suggest(choices).await {
                    tracing::debug!("suggestions were lost: {error}");
                }
            }),
            Purpose::Run(attachments) => {
                let reply = if is_open {
                    self.submit(request, attachments)
                } else {
                    refuse_during_restart(hub).boxed()
                };
                self.answers.spawn(async move {
                    if let Err(error) = Responder::new(&api, target).answer(reply).await {
                        tracing::warn!("an answer was lost: {error}");
                    }
                })
            }
        };
    }

    fn is_new(&mut self, id: InteractionId) -> bool {
        if self.recent.len() == MOST_RECENT_IDS {
            self.recent.pop_first();
        }
        self.recent.insert(id)
    }

    /// Submits the request at once, to keep the order of arrival, unless it has files to download.
    fn submit(
        &self,
        mut request: Request,
        attachments: Vec<(String, Attachment)>,
    ) -> BoxFuture<'static, Reply> {
        if attachments.is_empty() {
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

async fn refuse_during_restart(hub: Hub) -> Reply {
    let cause = text!("I am restarting, so that did nothing. Try it again in a moment.");
    hub.refuse(Refusal::new(Code::Internal, cause)).await
}

async fn fetch(api: &Api, attachment: Attachment) -> Result<File, Refusal> {
    let name = attachment.filename;
    if attachment.size as usize > File::LARGEST {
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

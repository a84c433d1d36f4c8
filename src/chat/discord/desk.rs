//! Hands interactions to the hub in the order of their arrival, and sees each one answered.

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
use super::sender::Poster;
use crate::protocol::{Code, File, Input, Platform, Refusal, Request, Text, Value, text};
use crate::runtime::{Hub, Reply, Stop};

/// How long answers that are under way may take after a stop.
const LAST_ANSWERS: Duration = Duration::from_secs(3);
const REMEMBERED: usize = 1024;

pub struct Desk {
    api: Arc<Api>,
    poster: Arc<Poster>,
    hub: Hub,
    /// The hub drops a repeated event too, but perhaps only after we have acknowledged it again.
    recent: BTreeSet<InteractionId>,
    answers: JoinSet<()>,
}

impl Desk {
    pub fn new(api: Arc<Api>, poster: Arc<Poster>, hub: Hub) -> Self {
        Self {
            api,
            poster,
            hub,
            recent: BTreeSet::new(),
            answers: JoinSet::new(),
        }
    }

    /// Takes interactions until `closing`, finishes them, and then signals `answered`. Those that
    /// come later, for as long as the queue lasts, are asked to try again.
    pub async fn serve(
        mut self,
        mut queue: UnboundedReceiver<Incoming>,
        closing: &Stop,
        answered: &Stop,
    ) {
        loop {
            tokio::select! {
                biased;
                Some(_) = self.answers.join_next() => {}
                () = closing.requested() => break,
                Some(incoming) = queue.recv() => self.take(incoming, true),
            }
        }

        let (under_way, hub) = (std::mem::take(&mut self.answers), self.hub.clone());
        let wind_up = async {
            // Nobody can move from here on, so no clock should run.
            if let Err(error) = hub.disconnected(Platform::Discord, hub.now()).await {
                tracing::error!("cannot record that Discord is closing: {error:#}");
            }
            finish(under_way).await;
            answered.request();
        };
        let refuse_the_rest = async {
            while let Some(incoming) = queue.recv().await {
                self.take(incoming, false);
            }
            finish(self.answers).await;
        };
        tokio::join!(wind_up, refuse_the_rest);
    }

    fn take(&mut self, incoming: Incoming, is_open: bool) {
        let Incoming {
            ticket,
            request,
            purpose,
            channel,
        } = incoming;
        if !self.is_new(ticket.id) {
            return;
        }
        if let Some((channel, granted)) = channel {
            self.poster.observe(channel, granted);
        }
        let (api, hub) = (Arc::clone(&self.api), self.hub.clone());
        match purpose {
            Purpose::Suggest { key, kind, typed } => self.answers.spawn(async move {
                let choices = hub
                    .suggest(request, key, typed)
                    .map(|all| commands::choices(all, kind));
                // Discord drops each of these as soon as the next letter is typed.
                if let Err(error) = Responder::new(&api, ticket).suggest(choices).await {
                    tracing::debug!("suggestions were lost: {error}");
                }
            }),
            Purpose::Run { attachments } => {
                let reply = if is_open {
                    self.submit(request, attachments)
                } else {
                    turn_away(hub).boxed()
                };
                self.answers.spawn(async move {
                    if let Err(error) = Responder::new(&api, ticket).answer(reply).await {
                        tracing::warn!("an answer was lost: {error}");
                    }
                })
            }
        };
    }

    fn is_new(&mut self, id: InteractionId) -> bool {
        if self.recent.len() == REMEMBERED {
            self.recent.pop_first();
        }
        self.recent.insert(id)
    }

    /// A request takes its place in the order now, unless it has files to wait for.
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
                match (fetch(&api, attachment).await, &mut request.input) {
                    (Ok(file), Input::Command(command)) => {
                        command.values.push((key, Value::File(file)))
                    }
                    (Ok(_), _) => {}
                    (Err(refusal), _) => return hub.refuse(refusal).await,
                }
            }
            hub.submit(request).await
        })
    }
}

async fn finish(mut answers: JoinSet<()>) {
    let all = async { while answers.join_next().await.is_some() {} };
    if timeout(LAST_ANSWERS, all).await.is_err() {
        tracing::warn!("some commands go unanswered, as Discord is slow and we are stopping");
    }
}

async fn turn_away(hub: Hub) -> Reply {
    let cause = text!("I am restarting, so that did nothing. Try it again in a moment.");
    hub.refuse(Refusal::new(Code::Internal, cause)).await
}

async fn fetch(api: &Api, attachment: Attachment) -> Result<File, Refusal> {
    let Attachment {
        filename: name,
        url,
        size,
        ..
    } = attachment;
    if size as usize > File::LARGEST {
        return Err(File::too_large());
    }
    match api.download(&url, File::LARGEST).await {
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

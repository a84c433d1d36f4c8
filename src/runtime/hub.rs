//! The handle through which an adapter reaches everything else.

use std::sync::{Arc, Mutex};

use anyhow::Result;
use rusqlite::Connection;
use tokio::sync::watch;

use super::health::Latency;
use super::outbox::Unrecorded;
use super::throttle::{Pace, Throttle};
use super::writer::Writer;
use super::{
    Clock, Command, Context, LastSeen, Registry, RenderedMessage, Suggestion, Web, dispatch,
};
use crate::config::Limits;
use crate::db::{Database, Readers};
use crate::engine::Analyst;
use crate::protocol::{
    Code, Error, GameId, Outcome, Platform, Refusal, RefusedMove, Request, text,
};
use crate::render::Renderer;
use crate::time::Moment;

#[derive(Clone)]
pub struct Hub {
    pub(super) shared: Arc<Shared>,
    pub(super) writer: Writer,
}

pub(super) struct Shared {
    pub registry: Registry,
    pub limits: Limits,
    pub clock: Clock,
    pub renderer: Arc<Renderer>,
    analyst: Analyst,
    pub readers: Readers,
    /// Changes after every commit.
    pub committed: watch::Sender<()>,
    pub latency: Latency,
    pub unrecorded: Unrecorded,
    pub last_seen: LastSeen,
    pub web: Web,
    /// By the sender's id on their platform.
    pub throttle: Mutex<Throttle<(Platform, String)>>,
}

impl Shared {
    pub fn context<'a>(&'a self, db: &'a Connection) -> Context<'a> {
        Context {
            db,
            now: self.clock.now(),
            limits: &self.limits,
            registry: &self.registry,
            last_seen: &self.last_seen,
            web: &self.web,
            analyst: &self.analyst,
        }
    }
}

/// What became of a request. All that it changed is on the disk.
#[derive(Debug, Default)]
pub struct Reply {
    /// The event was handled before, so say nothing.
    pub repeated: bool,
    /// With [`Code::Internal`] nothing was stored, not even the event and its memos.
    pub error: Option<Code>,
    /// For the sender. With none, the posts say all there is to say.
    pub answers: Vec<RenderedMessage>,
    pub choices: Vec<String>,
    pub refused_move: Option<Box<RefusedMove>>,
    pub game: Option<GameId>,
    pub rows: Vec<serde_json::Value>,
}

impl From<Outcome> for Reply {
    fn from(outcome: Outcome) -> Self {
        Self {
            error: outcome.code,
            answers: outcome.answers.into_iter().map(Into::into).collect(),
            game: outcome.game,
            rows: outcome.rows,
            ..Self::default()
        }
    }
}

impl From<Refusal> for Reply {
    fn from(refusal: Refusal) -> Self {
        Self {
            error: Some(refusal.code),
            game: refusal.message.game,
            answers: vec![(*refusal.message).into()],
            choices: refusal.choices,
            refused_move: refusal.refused_move,
            ..Self::default()
        }
    }
}

impl Hub {
    pub fn start(
        database: Database,
        registry: Registry,
        limits: Limits,
        clock: Clock,
        renderer: Renderer,
        analyst: Analyst,
    ) -> Result<Self> {
        let shared = Arc::new(Shared {
            registry,
            limits,
            clock,
            renderer: Arc::new(renderer),
            analyst,
            readers: database.readers(),
            committed: watch::Sender::default(),
            latency: Latency::default(),
            unrecorded: Unrecorded::default(),
            last_seen: LastSeen::default(),
            web: Web::default(),
            throttle: Mutex::default(),
        });
        Ok(Self {
            writer: Writer::spawn(database, Arc::clone(&shared))?,
            shared,
        })
    }

    pub fn now(&self) -> Moment {
        self.shared.clock.now()
    }

    pub fn has_real_clock(&self) -> bool {
        self.shared.clock.is_real()
    }

    pub fn web(&self) -> &Web {
        &self.shared.web
    }

    pub fn renderer(&self) -> &Renderer {
        &self.shared.renderer
    }

    /// Changes after every commit.
    pub fn commits(&self) -> watch::Receiver<()> {
        self.shared.committed.subscribe()
    }

    /// Every command that people may type.
    pub fn commands(&self) -> impl Iterator<Item = &'static Command> + use<> {
        self.shared.registry.public_commands()
    }

    /// Queues a request at once, so that requests take effect in the order of these calls and
    /// whether or not their futures are awaited, unless one has deferred work.
    pub fn submit(&self, request: Request) -> impl Future<Output = Reply> + use<> {
        let (platform, from_web) = (request.platform, request.from_web.is_some());
        if !from_web {
            self.heard(platform, request.received);
        }
        let pace = self.pace(&request);
        // Where answers are public, refusing each command of a flood would be a second flood.
        let is_silent = pace == Pace::StillTooFast && !platform.has_private_answers() && !from_web;
        let handled = (pace == Pace::Fine).then(|| self.handle(request));
        let hub = self.clone();
        self.shared.latency.time(platform, async move {
            let Some(handled) = handled else {
                let cause = text!(
                    "That is more commands than I take from one person in a minute. Wait a few \
                     seconds, then send it again."
                );
                let mut reply = hub.refuse(Refusal::new(Code::Limit, cause)).await;
                reply.answers.retain(|_| !is_silent);
                return reply;
            };
            let reply = match handled.await {
                Ok(None) => Reply {
                    repeated: true,
                    ..Reply::default()
                },
                Ok(Some(Ok(outcome))) => outcome.into(),
                Ok(Some(Err(refusal))) => refusal.into(),
                Err(fault) => {
                    tracing::error!("a command failed and changed nothing: {fault:#}");
                    let cause = text!(
                        "Something went wrong on my side, and nothing was changed. Try again in a \
                         moment; if it keeps happening, tell whoever runs this bot."
                    );
                    Refusal::new(Code::Internal, cause).into()
                }
            };
            // A page draws its own board from the message's scene.
            match from_web {
                true => reply,
                false => hub.with_pictures(reply).await,
            }
        })
    }

    async fn with_pictures(&self, mut reply: Reply) -> Reply {
        for answer in std::mem::take(&mut reply.answers) {
            let drawn = RenderedMessage::draw(&self.shared.renderer, answer.message).await;
            reply.answers.push(drawn);
        }
        reply
    }

    /// The reply for a refusal, which may be the adapter's own.
    pub async fn refuse(&self, refusal: Refusal) -> Reply {
        self.with_pictures(refusal.into()).await
    }

    /// Suggests values for the option `key`, which holds `typed` so far. It never waits for the
    /// writer.
    pub async fn suggest(&self, request: Request, key: String, typed: String) -> Vec<Suggestion> {
        let suggested = self.read(
            move |cx| match dispatch::suggest(cx, request, &key, &typed) {
                Err(Error::Refused(_)) => Ok(Vec::new()),
                other => other.map_err(Error::into_fault),
            },
        );
        (suggested.await)
            .inspect_err(|fault| tracing::error!("cannot suggest: {fault:#}"))
            .unwrap_or_default()
    }

    /// Finishes what is queued and closes the database.
    pub async fn close(&self) {
        self.writer.close().await;
    }

    /// Runs `read` on a read-only connection, so it never waits for the writer.
    pub async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Context) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let shared = Arc::clone(&self.shared);
        super::blocking::run(move || shared.readers.read(|db| read(&shared.context(db)))).await
    }
}

//! The real hub and outbox on a simulated clock, delivering to channels that a test can close.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tempfile::TempDir;

use crate::config::Limits;
use crate::db::{Database, Sql, value};
use crate::engine::Analyst;
use crate::features::REGISTRY;
use crate::games::summary::summary;
use crate::protocol::{Address, Code, Error, GameId, Platform, Request};
use crate::render::Renderer;
use crate::runtime::{Clock, Delivery, Destination, Failure, Hub, Receipt, Sender, Stop};
use crate::time::Moment;

const PLATFORM: Platform = Platform::Matrix;
const RETRY: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mode {
    #[default]
    Open,
    Refusing,
    Failing,
    Throttled,
    Rejecting,
}

#[derive(Default)]
struct Channels {
    modes: Mutex<HashMap<String, Mode>>,
    /// The channel and the words of each post. A direct chat is named after its person.
    posts: Mutex<Vec<(String, String)>>,
}

impl Channels {
    fn mode(&self, channel: &str) -> Mode {
        self.modes
            .lock()
            .unwrap()
            .get(channel)
            .copied()
            .unwrap_or_default()
    }
}

impl Sender for Channels {
    async fn send(&self, delivery: Delivery) -> Result<Receipt, Failure> {
        let channel = match delivery.to {
            Destination::Place(address) | Destination::NewThread { address, .. } => address.channel,
            Destination::Person(name) => name,
        };
        match self.mode(&channel) {
            Mode::Open => {}
            Mode::Rejecting => return Err(Failure::Rejected("it was blocked".into())),
            Mode::Refusing => return Err(Failure::Refused("it is closed".into())),
            Mode::Failing => {
                return Err(Failure::Later {
                    reason: "it is down".into(),
                    wait: Some(RETRY),
                });
            }
            Mode::Throttled => return Err(Failure::Throttled { wait: RETRY }),
        }
        let words = delivery.rendered.message.text.plain();
        self.posts.lock().unwrap().push((channel, words));
        Ok(Receipt::default())
    }
}

/// One community, whose admin is called `host`.
pub struct Chat {
    pub hub: Hub,
    channels: Arc<Channels>,
    _folder: TempDir,
}

impl Chat {
    pub async fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::open(folder.path()).unwrap();
        let (limits, clock) = (
            Limits::default(),
            Clock::simulated(Moment(1_767_614_400_000)),
        );
        let (renderer, analyst) = (Renderer::new(), Analyst::built_in());
        let hub = Hub::start(database, REGISTRY, limits, clock, renderer, analyst).unwrap();
        hub.connected(PLATFORM).await.unwrap();
        let channels = Arc::new(Channels::default());
        let (worker, sender) = (hub.clone(), Arc::clone(&channels));
        tokio::spawn(async move { worker.deliver(PLATFORM, sender, Stop::default()).await });
        Self {
            hub,
            channels,
            _folder: folder,
        }
    }

    pub fn set(&self, channel: &str, mode: Mode) {
        self.channels
            .modes
            .lock()
            .unwrap()
            .insert(channel.into(), mode);
    }

    /// Says a line that must be accepted, and gives its answers. A `channel` with the speaker's name
    /// is their direct chat.
    pub async fn say(&self, name: &str, channel: &str, line: &str) -> String {
        let (error, answers) = self.try_to_say(name, channel, line).await;
        assert_eq!(error, None, "{name}: {line}: {answers}");
        answers
    }

    pub async fn try_to_say(
        &self,
        name: &str,
        channel: &str,
        line: &str,
    ) -> (Option<Code>, String) {
        let mut request = Request::typed(PLATFORM, self.hub.now(), name, line);
        request.admin = name == "host";
        request.venue.address = Address {
            community: (channel != name).then(|| "club".into()),
            channel: channel.into(),
            thread: None,
        };
        let reply = self.hub.submit(request).await;
        let answers = reply.answers.iter().map(|it| it.message.text.plain());
        let answers = Vec::from_iter(answers).join("\n");
        self.settle().await;
        (reply.error, answers)
    }

    /// Lets time pass, with the platform in reach throughout.
    pub async fn wait(&self, length: Duration) {
        let until = self.hub.now() + length;
        self.hub.heard(PLATFORM, until);
        self.hub.run_jobs(until).await.unwrap();
        self.settle().await;
    }

    /// Waits until every job that is due has run, and every post that can be settled has been.
    pub async fn settle(&self) {
        let sql =
            "SELECT channel FROM outbox JOIN places ON places.id = place WHERE parked_at IS NULL
                   UNION SELECT channel FROM places WHERE probe_at <= ?1
                   UNION SELECT '' FROM jobs WHERE due <= ?1";
        for _ in 0..3000 {
            self.hub.run_jobs(self.hub.now()).await.unwrap();
            let waiting = self
                .hub
                .read(move |cx| Ok(cx.db.all(sql, [cx.now], value::<String>)?));
            let is_stuck = |channel: &String| {
                matches!(self.channels.mode(channel), Mode::Failing | Mode::Throttled)
            };
            if waiting.await.unwrap().iter().all(is_stuck) {
                return;
            }
            tokio::time::sleep(RETRY).await;
        }
        panic!("the outbox never settled");
    }

    /// Waits until no more than so many `posts` are left to deliver.
    pub async fn until_folded_into(&self, posts: i64) {
        while self.hub.health(PLATFORM).await.unwrap().waiting > posts {
            tokio::time::sleep(RETRY).await;
        }
    }

    pub async fn until_parked(&self) {
        while self.hub.health(PLATFORM).await.unwrap().held == 0 {
            tokio::time::sleep(RETRY).await;
        }
    }

    /// Waits until the outbox has met a rate limit.
    pub async fn until_throttled(&self) {
        while !self
            .hub
            .read(|cx| Ok(cx.is_throttled(PLATFORM)?))
            .await
            .unwrap()
        {
            tokio::time::sleep(RETRY).await;
        }
    }

    /// Takes what has been posted since the last time, each as "channel: words".
    pub fn posts(&self) -> Vec<String> {
        let posts = std::mem::take(&mut *self.channels.posts.lock().unwrap());
        Vec::from_iter(
            posts
                .iter()
                .map(|(channel, words)| format!("{channel}: {words}")),
        )
    }

    /// The result of a game, as PGN writes it.
    pub async fn result(&self, game: i64) -> &'static str {
        let read = self
            .hub
            .read(move |cx| summary(cx, GameId(game)).map_err(Error::into_fault));
        read.await.unwrap().result
    }
}

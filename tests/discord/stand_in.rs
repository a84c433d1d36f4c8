//! A strict stand-in for Discord on loopback: its HTTP API, its gateway and its users. Any request
//! that breaks one of Discord's rules fails the test.

mod channels;
mod commands;
mod gateway;
mod http;
mod interactions;
mod limits;
mod message;
mod roles;
mod schema;
mod servers;
mod tests;
mod user;
mod world;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use axum::Router;
use axum::routing::get;
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::task::JoinHandle;

pub use self::channels::permission;
pub use self::http::{Endpoint, Fault};
pub use self::message::Message;
pub use self::user::User;
pub use self::world::World;

pub const TOKEN: &str = "c3RhbmQtaW4.bot-token.for-tests";
pub const APPLICATION: u64 = 900;
/// The server that users start in, and its channel.
pub const SERVER: u64 = 100 << 22;
pub const CHANNEL: u64 = 200;
/// Only a failing test waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(60);

pub struct StandIn {
    world: Shared,
    /// How many posts the test has looked at.
    read: AtomicUsize,
    server: JoinHandle<()>,
}

impl StandIn {
    pub async fn start() -> Self {
        schema::load();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let world = Shared(watch::Sender::new(World::new(
            listener.local_addr().unwrap(),
        )));
        let routes = (Router::new().route("/socket", get(gateway::upgrade)))
            .route("/resume", get(gateway::upgrade))
            .fallback(http::serve)
            .with_state(world.clone());
        let server = tokio::spawn(async { axum::serve(listener, routes).await.unwrap() });
        Self {
            world,
            read: AtomicUsize::new(0),
            server,
        }
    }

    /// The value for `discord.api_url`.
    pub fn url(&self) -> String {
        self.look(|world| world.url.clone())
    }

    /// A new member of [`SERVER`], typing in [`CHANNEL`].
    pub fn user(&self, name: &str) -> User {
        User::join(self.world.clone(), name)
    }

    pub fn look<T>(&self, look: impl FnOnce(&World) -> T) -> T {
        self.world.look(look)
    }

    pub fn change<T>(&self, change: impl FnOnce(&mut World) -> T) -> T {
        self.world.change(change)
    }

    /// Waits until `find` finds something. `what` names it if that never happens.
    pub async fn until<T>(&self, what: &str, find: impl Fn(&World) -> Option<T>) -> T {
        self.world.until(what, find).await
    }

    /// Waits until every shard is connected.
    pub async fn connected(&self) {
        self.until("the bot to connect", |world| {
            world.gateway.is_all_up().then_some(())
        })
        .await;
    }

    /// Every message so far that is not ephemeral.
    pub fn posts(&self) -> Vec<Message> {
        self.look(|world| world.posts().cloned().collect())
    }

    /// Waits for a post that says `words`, and is newer than the last one that this gave.
    pub async fn post(&self, words: &str) -> Message {
        let read = self.read.load(Ordering::Relaxed);
        let find = |world: &World| {
            let (index, post) =
                (world.posts().enumerate().skip(read)).find(|(_, post)| post.says(words))?;
            Some((index, post.clone()))
        };
        let (index, post) = self.until(&format!("a post with {words:?}"), find).await;
        self.read.store(index + 1, Ordering::Relaxed);
        post
    }

    /// Has the next call to `endpoint` go wrong. Several faults take their turns.
    pub fn fail(&self, endpoint: Endpoint, fault: Fault) {
        self.change(|world| world.faults.push((endpoint, fault)));
    }

    /// Waits until every fault has met its call.
    pub async fn failed(&self) {
        self.until("a call to fail", |world| {
            world.faults.is_empty().then_some(())
        })
        .await;
    }

    /// Takes permissions from the bot in [`CHANNEL`] and its threads.
    pub fn deny(&self, permissions: u64) {
        self.change(|world| world.channel_mut(CHANNEL).permissions &= !permissions);
    }

    pub fn allow(&self, permissions: u64) {
        self.change(|world| world.channel_mut(CHANNEL).permissions |= permissions);
    }

    /// Cuts every socket without a word. What happens meanwhile is replayed to a bot that resumes.
    pub fn drop_gateway(&self) {
        self.change(|world| world.gateway.cut(None));
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.server.abort();
        if !std::thread::panicking() {
            self.look(World::assert_no_violations);
        }
    }
}

#[derive(Clone)]
struct Shared(watch::Sender<World>);

impl Shared {
    fn look<T>(&self, look: impl FnOnce(&World) -> T) -> T {
        look(&self.0.borrow())
    }

    fn change<T>(&self, change: impl FnOnce(&mut World) -> T) -> T {
        let mut result = None;
        self.0.send_modify(|world| result = Some(change(world)));
        result.unwrap()
    }

    async fn until<T>(&self, what: &str, find: impl Fn(&World) -> Option<T>) -> T {
        let (mut changes, mut found) = (self.0.subscribe(), None);
        let is_found = |world: &World| {
            world.assert_no_violations();
            found = find(world);
            found.is_some()
        };
        drop(tokio::time::timeout(TIMEOUT, changes.wait_for(is_found)).await);
        found.unwrap_or_else(|| {
            panic!(
                "waited in vain for {what}:\n{}",
                self.look(World::transcript)
            )
        })
    }
}

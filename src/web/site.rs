//! What every handler shares, and how it reads the database.

use std::sync::Arc;

use tokio::sync::Semaphore;

use super::assets::Assets;
use super::failure::Failure;
use super::feed::Feeds;
use super::limits::Limits;
use crate::config;
use crate::protocol::{Error, Platform, Result};
use crate::runtime::sessions::Session;
use crate::runtime::{Context, Hub};

/// The reads of each priority that run at once. Each takes a thread and a connection.
const READS_AT_ONCE: usize = 4;

pub struct Site {
    pub hub: Hub,
    /// Our own origin.
    pub url: String,
    /// How `web` is typed on each platform that this bot is on.
    pub sign_in_commands: Vec<(Platform, String)>,
    pub assets: Assets,
    pub feeds: Feeds,
    pub limits: Limits,
    reads: [Arc<Semaphore>; 2],
}

/// Each has a queue of its own, so that no crowd of onlookers holds up a move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    Players,
    Onlookers,
}

impl Priority {
    /// For the page of a game, which whoever is signed in may well be playing.
    pub fn of(session: Option<&Session>) -> Self {
        session.map_or(Self::Onlookers, |_| Self::Players)
    }
}

impl Site {
    pub fn new(
        hub: Hub,
        settings: config::Web,
        url: String,
        sign_in_commands: Vec<(Platform, String)>,
    ) -> Self {
        Self {
            assets: Assets::new(hub.renderer()),
            feeds: Feeds::default(),
            limits: Limits::new(settings, hub.web().streams.clone()),
            reads: std::array::from_fn(|_| Semaphore::new(READS_AT_ONCE).into()),
            hub,
            url,
            sign_in_commands,
        }
    }

    /// Runs `read` on one snapshot of the database. What it refuses, such as a damaged game, is not
    /// found.
    pub async fn read<T: Send + 'static>(
        self: &Arc<Self>,
        priority: Priority,
        read: impl FnOnce(&Context, &Self) -> Result<T> + Send + 'static,
    ) -> Result<T, Failure> {
        let permit = Arc::clone(&self.reads[priority as usize]).acquire_owned();
        let (permit, site) = (permit.await?, Arc::clone(self));
        self.hub.web().reads.inc();
        // The read keeps its permit, since it goes on even if the visitor leaves.
        let found = self.hub.read(move |cx| {
            let _permit = permit;
            Ok(read(cx, &site))
        });
        match found.await? {
            Ok(found) => Ok(found),
            Err(Error::Refused(_)) => Err(Failure::NotFound),
            Err(Error::Fault(fault)) => Err(fault.into()),
        }
    }

    /// The same for a page, which may not exist for this visitor.
    pub async fn find<T: Send + 'static>(
        self: &Arc<Self>,
        priority: Priority,
        find: impl FnOnce(&Context, &Self) -> Result<Option<T>> + Send + 'static,
    ) -> Result<T, Failure> {
        (self.read(priority, find).await?).ok_or(Failure::NotFound)
    }
}

//! An entry point for the benchmarks, with no adapter, so that many requests can wait at once. It
//! is not part of the public interface.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, bail};

use super::App;
use crate::config::Config;
use crate::protocol::{Platform, Request};
use crate::runtime::Clock;

/// A bot on the real clock.
pub struct Driver {
    app: App,
    events: AtomicU64,
}

impl Driver {
    /// Starts one with its data in `folder`.
    pub async fn open(folder: &Path) -> Result<Self> {
        let app = App::open(Config::default(), Some(folder.to_owned()), Clock::Real)?;
        app.hub.connected(Platform::Console).await?;
        let events = AtomicU64::default();
        Ok(Self { app, events })
    }

    /// Types a command as `name`, and waits until it is on the disk. A refusal is an error.
    pub async fn say(&self, name: &str, line: &str) -> Result<()> {
        let event = self.events.fetch_add(1, Ordering::Relaxed);
        let request = Request {
            event: Some(format!("{event:019}")),
            ..Request::typed(Platform::Console, self.app.hub.now(), name, line)
        };
        match self.app.hub.submit(request).await.error {
            Some(code) => bail!("`{name}: {line}` was refused: {code:?}"),
            None => Ok(()),
        }
    }

    /// Finishes what is queued and closes the database.
    pub async fn close(&self) {
        self.app.hub.close().await;
    }
}

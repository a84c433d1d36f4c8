//! An entry point for the benchmarks, with no adapter, so that many requests can wait at once. It
//! is not part of the public interface.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, bail};

use super::App;
use crate::chess::ByColor;
use crate::config::Config;
use crate::protocol::{Code, File, Input, Platform, Request};
use crate::render::{Kind, Nameplate, Replay, Scene};
use crate::runtime::{Clock, Command};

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

    /// Sends any line, as an admin in `community`. Only a fault is an error.
    pub async fn attempt(
        &self,
        name: &str,
        community: &str,
        line: &str,
        file: Option<Vec<u8>>,
    ) -> Result<bool> {
        let mut request = Request {
            admin: true,
            ..Request::typed(Platform::Console, self.app.hub.now(), name, line)
        };
        let address = &mut request.venue.address;
        (address.community, address.channel) =
            (Some(community.into()), format!("{community}/lobby"));
        if let Input::Line { file: attached, .. } = &mut request.input {
            *attached = file.map(|bytes| File {
                name: "a.pgn".into(),
                bytes,
            });
        }
        // In a task, as on a platform, so that its answer is drawn on another thread.
        match tokio::spawn(self.app.hub.submit(request)).await?.error {
            Some(Code::Internal) => bail!("`{name}: {line:.80}` failed"),
            refusal => Ok(refusal.is_none()),
        }
    }

    /// Runs background tasks from now on.
    pub fn start_working(&self) {
        tokio::spawn(self.app.hub.clone().work(1));
    }

    /// Whether no job is due and no background task waits.
    pub async fn is_idle(&self) -> Result<bool> {
        self.app.hub.is_idle(self.app.hub.now()).await
    }

    /// The name of each command and subcommand that can be typed, with the keys of its options.
    pub fn commands(&self) -> Vec<(&'static str, Vec<&'static str>)> {
        let all = self
            .app
            .hub
            .commands()
            .flat_map(|it| [it].into_iter().chain(it.subcommands));
        let keys = |it: &'static Command| {
            it.all_options()
                .filter(|it| !it.hidden)
                .map(|it| it.key)
                .collect()
        };
        all.map(|it| (it.name, keys(it))).collect()
    }

    /// `scene` as a rated game's board has it, with names, ratings and the last move.
    pub fn with_names(scene: Scene) -> Scene {
        Scene {
            players: Some(nameplates()),
            written_move: Some("23... Nxd4".into()),
            ..scene.labelled(Kind::Game, "Game 123")
        }
    }

    /// The same for a replay.
    pub fn replay_with_names(replay: Replay) -> Replay {
        Replay {
            players: Some(nameplates()),
            ..replay
        }
    }

    /// Finishes what is queued and closes the database.
    pub async fn close(&self) {
        self.app.hub.close().await;
    }
}

fn nameplates() -> ByColor<Nameplate> {
    ByColor::from_fn(|side| Nameplate {
        name: side.pick("Margarethe", "knight_owl").into(),
        strength: Some("1662".into()),
        ..Nameplate::default()
    })
}

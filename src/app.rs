//! Wiring, start and shutdown.

mod backups;
pub mod doctor;
#[cfg(feature = "bench")]
pub mod driver;
#[cfg(feature = "bench")]
pub mod fuzz;
pub mod logging;
mod monitor;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use tokio::task::JoinSet;

use self::backups::Schedule;
use self::monitor::Monitor;
use crate::chat;
use crate::config::Config;
use crate::db::Database;
use crate::db::backup::scratch;
use crate::engine::Analyst;
use crate::features::REGISTRY;
use crate::protocol::Platform;
use crate::render::Renderer;
use crate::runtime::{Clock, Hub, Stop};
use crate::web;

pub const HOW_TO_CONNECT: &str = "Set DISCORD_TOKEN for Discord, or MATRIX_HOMESERVER, MATRIX_USER \
                                  and MATRIX_PASSWORD for Matrix, or put them in config.toml.";

pub struct App {
    config: Config,
    folder: PathBuf,
    hub: Hub,
    stop: Stop,
}

impl App {
    pub fn open(config: Config, folder: Option<PathBuf>, clock: Clock) -> Result<Self> {
        let renderer = renderer(&config)?;
        let folder = config.data_folder(folder);
        scratch::remove_abandoned(&folder);
        scratch::remove_abandoned(&config.backup.folder(&folder));
        let hub = Hub::start(
            Database::open(&folder)?,
            REGISTRY,
            config.limits.clone(),
            clock,
            renderer,
            Analyst::new(&config.engine.settings()),
        )?;
        Ok(Self {
            config,
            folder,
            hub,
            stop: Stop::default(),
        })
    }

    pub fn console(&self, format: chat::console::Format) -> Result<()> {
        self.until_done(
            vec![Platform::Console],
            chat::console::run(format, &self.folder, self.hub.clone(), self.stop.clone()),
        )
    }

    /// Runs each platform that is set up. One that fails leaves the other running.
    pub fn serve(&self) -> Result<()> {
        self.until_done(self.config.platforms(), async {
            tokio::spawn(self.hub.clone().work(self.config.engine.workers()));
            let mut adapters = JoinSet::new();
            for platform in self.config.platforms() {
                self.spawn(platform, &mut adapters)?;
            }
            let mut failure = None;
            while let Some(ended) = adapters.join_next().await {
                let ended =
                    ended.unwrap_or_else(|panic| Err(anyhow!("an adapter crashed: {panic}")));
                if let Err(error) = ended {
                    if !adapters.is_empty() {
                        tracing::error!("{error:#}");
                    }
                    failure = Some(error);
                }
            }
            failure.map_or(Ok(()), Err)
        })
    }

    #[cfg_attr(
        not(any(feature = "discord", feature = "matrix")),
        expect(
            unreachable_code,
            unused_variables,
            reason = "there is nothing to spawn"
        )
    )]
    fn spawn(&self, platform: Platform, adapters: &mut JoinSet<Result<()>>) -> Result<()> {
        let (hub, stop) = (self.hub.clone(), self.stop.clone());
        match platform {
            #[cfg(feature = "discord")]
            Platform::Discord => {
                adapters.spawn(chat::discord::run(self.config.discord.clone(), hub, stop))
            }
            #[cfg(feature = "matrix")]
            Platform::Matrix => {
                let (config, folder) = (self.config.matrix.clone(), self.folder.clone());
                adapters.spawn(chat::matrix::run(config, folder, hub, stop))
            }
            _ => return Err(not_in_this_build(platform)),
        };
        Ok(())
    }

    /// Runs `work`, which is asked to stop by SIGTERM or Ctrl-C, and then closes the database.
    fn until_done(
        &self,
        platforms: Vec<Platform>,
        work: impl Future<Output = Result<()>>,
    ) -> Result<()> {
        let runtime = tokio::runtime::Runtime::new()?;
        let result = runtime.block_on(async {
            let (signal, stop) = (termination()?, self.stop.clone());
            tokio::spawn(async move {
                signal.await;
                tracing::info!("stopping");
                stop.request();
            });
            let result = self.with_services(platforms, work).await;
            self.hub.close().await;
            result
        });
        runtime.shutdown_background();
        result
    }

    /// How a player on `platform` types `command`.
    fn as_typed(&self, platform: Platform, command: &str) -> String {
        match platform {
            Platform::Console => format!("guest: {command}"),
            Platform::Discord => format!("/{command}"),
            Platform::Matrix => self.config.matrix.as_typed(command),
        }
    }

    /// Runs `work` alongside the HTTP listeners and the scheduled backups, if they are configured.
    async fn with_services(
        &self,
        platforms: Vec<Platform>,
        work: impl Future<Output = Result<()>>,
    ) -> Result<()> {
        let schedule = Schedule::of(&self.config.backup, &self.folder);
        if let Some(socket) = self.config.monitor.socket() {
            let backups = schedule.as_ref().map(|schedule| schedule.metrics.clone());
            let monitor = Monitor {
                hub: self.hub.clone(),
                platforms: platforms.clone(),
                backups,
            };
            monitor.start(socket).await?;
        }
        let mut services = JoinSet::new();
        if let Some(socket) = self.config.web.socket() {
            let server = web::Server::bind(&self.config.web, socket).await?;
            let commands = platforms
                .iter()
                .map(|&it| (it, self.as_typed(it, "web")))
                .collect();
            services.spawn(server.serve(self.hub.clone(), commands, self.stop.clone()));
        }
        if let Some(schedule) = schedule {
            services.spawn(schedule.run(self.stop.clone()));
        }
        let result = work.await;
        self.stop.request();
        while let Some(ended) = services.join_next().await {
            ended?;
        }
        result
    }
}

fn renderer(config: &Config) -> Result<Renderer> {
    let Some(pieces) = &config.board.pieces else {
        return Ok(Renderer::new());
    };
    Renderer::with_pieces(pieces).context("cannot use the folder that `board.pieces` names")
}

fn not_in_this_build(platform: Platform) -> anyhow::Error {
    anyhow!(
        "{} is set up, but this build leaves it out; build with the `{}` feature",
        platform.title(),
        platform.name()
    )
}

/// Runs `work`, unless SIGTERM or Ctrl-C comes first. The caller should then tidy up and exit.
pub fn unless_interrupted<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<Option<T>> {
    let runtime = tokio::runtime::Runtime::new()?;
    let done = runtime.block_on(async {
        let signal = termination()?;
        tokio::select! {
            done = tokio::task::spawn_blocking(work) => Ok(Some(done?)),
            () = signal => Ok(None),
        }
    });
    runtime.shutdown_background();
    done
}

/// Starts listening at once, so that no signal is missed before the future is first polled.
#[cfg(unix)]
fn termination() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn termination() -> Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

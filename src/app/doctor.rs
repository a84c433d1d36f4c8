//! Checking an installation without changing it.

use std::fs::File;
use std::io::Write;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use self::CheckResult::{Fault, Note, Passed};
use super::{monitor, not_in_this_build, renderer};
use crate::config::Config;
use crate::db::backup::BackupFolder;
use crate::db::folder::{self, DATABASE};
use crate::db::{self, inspect};
use crate::engine::Analyst;
use crate::games;
use crate::protocol::Platform;
use crate::runtime::Clock;
use crate::time::{MINUTE, Moment, in_words};
use crate::web;

pub enum CheckResult {
    Passed(String),
    /// Worth a look, though the bot runs.
    Note(String),
    /// What is wrong, and how to fix it.
    Fault(String),
}

impl From<Result<Self>> for CheckResult {
    fn from(result: Result<Self>) -> Self {
        result.unwrap_or_else(|error| Self::Fault(format!("{error:#}")))
    }
}

/// Runs every check, and passes each one's subject and result to `report` as it finishes.
pub fn run_checks(
    file: Option<&Path>,
    data: Option<PathBuf>,
    mut report: impl FnMut(&str, CheckResult),
) -> Result<()> {
    let config = match Config::load(file) {
        Ok(config) => config,
        Err(error) => {
            report("config", Err(error).into());
            if let Some(data) = data {
                report("data", data_folder(&data).into());
                report("database", database(&data).into());
            }
            let rest = "not checked until the config is fixed";
            report("the rest", Note(rest.into()));
            return Ok(());
        }
    };
    let data = config.data_folder(data);
    report("config", settings(&config, file).into());
    report("data", data_folder(&data).into());
    report("database", database(&data).into());
    report("clock", clock(&data));
    report("backups", backups(&config, &data).into());
    report("engine", engine(&config));

    let runtime = tokio::runtime::Runtime::new()?;
    if let Some(socket) = config.monitor.socket() {
        let free = match folder::is_in_use(&data) {
            true => Ok(()),
            false => runtime.block_on(monitor::bind(socket)).map(drop),
        };
        let found = Passed(format!("http://{socket}/health and /metrics"));
        report("monitor", free.map(|()| found).into());
    }
    if let Some(socket) = config.web.socket() {
        report(
            "web",
            runtime.block_on(web_board(&config, socket, &data)).into(),
        );
    } else if config.web.url().is_some() {
        report(
            "web",
            Note("[web] has a `url` but no `port`, so it is off".into()),
        );
    }
    if config.platforms().is_empty() {
        let none = format!("none is set up. {}", super::HOW_TO_CONNECT);
        report("platforms", Note(none));
    }
    for platform in config.platforms() {
        let found = runtime.block_on(check_platform(platform, &config, &data));
        report(platform.name(), found.map(Passed).into());
    }
    runtime.shutdown_background();
    Ok(())
}

async fn web_board(config: &Config, socket: SocketAddr, data: &Path) -> Result<CheckResult> {
    web::ensure_links_can_work(&config.web, socket)?;
    if !folder::is_in_use(data) {
        web::Server::bind(&config.web, socket).await?;
    }
    let Some(url) = config.web.url() else {
        let reach = match socket.ip().is_loopback() {
            true => "open only on this machine",
            false => "have no TLS",
        };
        return Ok(Note(format!(
            "listens on {socket}, and with no `url` its links {reach}; docs/web.md shows a \
             reverse proxy"
        )));
    };
    ensure!(
        socket.port() != 0,
        "port 0 is another one at each start, so no proxy at {url} could find it; choose a `port`"
    );
    let uri: axum::http::Uri = url.parse()?;
    let host = uri.host().unwrap_or_default();
    (tokio::net::lookup_host(format!("{host}:{}", socket.port()))
        .await
        .map(drop))
    .with_context(|| format!("cannot find {host}; check the `url` in [web], and its DNS"))?;
    Ok(match uri.scheme_str() {
        Some("https") => Passed(format!("listens on {socket}, for a proxy at {url}")),
        _ => Note(format!(
            "listens on {socket}, but {url} has no TLS, so sessions could be stolen on the way; \
             docs/web.md shows a reverse proxy"
        )),
    })
}

fn settings(config: &Config, file: Option<&Path>) -> Result<CheckResult> {
    renderer(config)?;
    Ok(Passed(match Config::file(file) {
        Some(file) => format!("{} is valid", file.display()),
        None => "there is no config.toml, so the defaults and the environment apply".into(),
    }))
}

fn data_folder(data: &Path) -> Result<CheckResult> {
    const FIX: &str = "give it to the user that runs the bot, or choose another with --data";
    let name = data.display();
    writable(data, FIX)?;
    if !data.exists() {
        return Ok(Passed(format!("the first start will create {name}")));
    }
    folder::ensure_restore_finished(data)?;
    let ours = [DATABASE, folder::LOCK].map(str::to_owned);
    for file in ours.into_iter().chain(folder::matrix_files(data)?) {
        let file = data.join(file);
        if file.exists() {
            (File::options().read(true).write(true).open(&file))
                .with_context(|| format!("cannot write to {}; {FIX}", file.display()))?;
        }
    }
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&data.metadata()?) & 0o007 != 0 {
        return Ok(Note(format!(
            "other users can look in {name}, which holds private games; `chmod 700` it"
        )));
    }
    Ok(Passed(match folder::is_in_use(data) {
        true => format!("{name} is in use by a running Rookery"),
        false => format!("{name} is writable"),
    }))
}

/// Checks that files can be made in `folder`. `fix` is the advice to give unless the disk is full.
fn writable(folder: &Path, fix: &str) -> Result<()> {
    let probe = || {
        let nearest = folder::nearest(folder);
        ensure!(nearest.is_dir(), "{} is not a folder", nearest.display());
        Ok(tempfile::tempfile_in(nearest)?.write_all(&[0; 4096])?)
    };
    probe().map_err(|error| {
        let is_full = db::is_disk_full(&error);
        let fix = if is_full { db::DISK_FULL_ADVICE } else { fix };
        error.context(format!("cannot write to {}; {fix}", folder.display()))
    })
}

fn database(data: &Path) -> Result<CheckResult> {
    folder::ensure_not_lost(data)?;
    let path = data.join(DATABASE);
    let exists = path.try_exists();
    if !exists.map_err(|error| db::explain(error.into(), &path))? {
        return Ok(Passed("the first start will create it".into()));
    }
    let contents = inspect::examine(&path).map_err(|error| db::explain(error, &path))?;
    for store in folder::matrix_files(data)? {
        if folder::is_database(&store) {
            inspect::verify(&data.join(&store)).with_context(|| {
                format!(
                    "the Matrix keys in {store} cannot be read. Put a backup in place with \
                     `rookery restore`, or delete that folder and matrix/session.json to sign in \
                     afresh"
                )
            })?;
        }
    }
    let name = path.display();
    Ok(match contents {
        None => Note(format!(
            "{name} is blank, so the bot will start afresh. If it had games, `rookery restore` \
             brings back a backup"
        )),
        Some(contents) if contents.is_old() => Passed(format!(
            "{name} is sound: {contents}. The next start will copy and upgrade it"
        )),
        Some(contents) => {
            inspect::read_only(&path, games::store::replay_running_games).with_context(|| {
                format!("{name} is damaged; `rookery restore` puts a backup in its place")
            })?;
            Passed(format!("{name} is sound: {contents}"))
        }
    })
}

/// Compares this machine's clock with the latest time that the database has seen.
fn clock(data: &Path) -> CheckResult {
    let now = Clock::Real.now();
    let stored = inspect::read_only(&data.join(DATABASE), |db| {
        Ok(crate::runtime::latest_stored(db)?)
    });
    let shown = |at: Moment| at.timestamp().strftime("%F %H:%M UTC");
    // With no database to read, its own check has said why.
    match stored
        .ok()
        .flatten()
        .filter(|&stored| stored > now + MINUTE)
    {
        None => Passed(format!("it is {}", shown(now))),
        Some(stored) => Fault(format!(
            "it is {}, but the bot has run at {}. If today's date is wrong, correct it first. If \
             the other was, start the bot, which moves its timers back",
            shown(now),
            shown(stored)
        )),
    }
}

fn backups(config: &Config, data: &Path) -> Result<CheckResult> {
    let Some(every) = config.backup.every else {
        let how = "none are scheduled; set `every = \"1d\"` in [backup]";
        return Ok(Note(how.into()));
    };
    let (folder, now) = (config.backup.folder(data), Clock::Real.now());
    let name = folder.display().to_string();
    writable(&folder, "choose another `folder` in [backup]")?;
    let plan = format!("every {} to {name}", in_words(every));
    let newest = BackupFolder(folder).newest(now);
    Ok(match newest.map(|it| now.since(it)) {
        None => Passed(format!("{plan}; there is none yet")),
        Some(age) if age > every.saturating_mul(2) => Note(format!(
            "{plan}, but the newest is {} old. If the bot was running, its log says why",
            in_words(age)
        )),
        Some(age) => Passed(format!("{plan}; the newest is {} old", in_words(age))),
    })
}

fn engine(config: &Config) -> CheckResult {
    match Analyst::new(&config.engine.settings()).check() {
        Ok(name) => Passed(format!("{name} finds a move")),
        Err(error) => Fault(format!(
            "{error}. Set `uci` in [engine] to the path of a UCI engine, or to \"none\" for the \
             built-in one"
        )),
    }
}

#[cfg_attr(
    not(feature = "matrix"),
    expect(unused_variables, reason = "each platform reads its own")
)]
async fn check_platform(platform: Platform, config: &Config, data: &Path) -> Result<String> {
    match platform {
        #[cfg(feature = "discord")]
        Platform::Discord => crate::chat::discord::check(&config.discord).await,
        #[cfg(feature = "matrix")]
        Platform::Matrix => crate::chat::matrix::check(config.matrix.clone(), data).await,
        _ => Err(not_in_this_build(platform)),
    }
}

//! The `rookery` binary, as an operator runs it.

use std::fs::File;
use std::process::{ExitStatus, Stdio};

use tempfile::TempDir;
use tokio::process::{Child, Command};

use super::eventually;
use super::synapse::{Account, PASSWORD, Synapse};
use crate::support::operator::{Ran, operate};

pub const READY: &str = "connected to Matrix and caught up";

pub struct Bot {
    pub account: Account,
    /// Settings to follow `homeserver` and `user` in `[matrix]`, and perhaps further tables.
    pub config: String,
    homeserver: String,
    process: Option<Child>,
    folder: TempDir,
    /// The logs of earlier runs.
    history: String,
}

impl Bot {
    /// A bot with a password, not yet started.
    pub async fn new(synapse: &Synapse) -> Self {
        Self {
            account: synapse.register("Rookery").await,
            config: format!("password = '{PASSWORD}'\n"),
            homeserver: synapse.url.clone(),
            process: None,
            folder: tempfile::tempdir().unwrap(),
            history: String::new(),
        }
    }

    pub fn id(&self) -> &str {
        &self.account.id
    }

    fn write_config(&self) {
        let config = format!(
            "[matrix]\nhomeserver = '{}'\nuser = '{}'\n{}",
            self.homeserver, self.account.id, self.config
        );
        std::fs::write(self.folder.path().join("config.toml"), config).unwrap();
    }

    /// Runs an operator's command with the bot's settings.
    pub async fn operate(&self, args: &'static [&str]) -> Ran {
        self.write_config();
        let folder = self.folder.path().to_owned();
        let ran = tokio::task::spawn_blocking(move || operate(&folder, args));
        let ran = ran.await.unwrap();
        assert!(!ran.says("syt_") && !ran.says(PASSWORD), "{ran:?}");
        ran
    }

    pub fn launch(&mut self) {
        self.write_config();
        let folder = self.folder.path();
        self.history.push_str(&self.log());
        let log = File::create(folder.join("log")).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_rookery"));
        command.args(["run", "--config", "config.toml"]);
        command.current_dir(folder).env_clear();
        command.stdin(Stdio::null()).stdout(Stdio::null());
        self.process = Some(command.stderr(log).kill_on_drop(true).spawn().unwrap());
    }

    pub async fn start(&mut self) {
        self.launch();
        self.logs(READY).await;
    }

    /// `kill -9`.
    pub async fn kill(&mut self) {
        self.process.take().unwrap().kill().await.unwrap();
    }

    pub async fn signal(&self, name: &str) {
        let id = self.process.as_ref().unwrap().id().unwrap();
        let mut kill = Command::new("sh");
        kill.args(["-c", &format!("kill -{name} {id}")]);
        assert!(kill.status().await.unwrap().success());
    }

    pub async fn exit(&mut self) -> ExitStatus {
        let process = self.process.as_mut().unwrap();
        eventually("the bot to end", async || process.try_wait().unwrap()).await
    }

    pub fn data(&self) -> std::path::PathBuf {
        self.folder.path().join("data")
    }

    /// The log of this run only.
    pub fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("log")).unwrap_or_default()
    }

    pub async fn logs(&self, words: &str) {
        self.logs_times(words, 1).await;
    }

    pub async fn logs_times(&self, words: &str, times: usize) {
        let logged = async || (self.log().matches(words).count() >= times).then_some(());
        eventually(&format!("\"{words}\" in the log"), logged).await;
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        let log = format!("{}{}", self.history, self.log());
        // Shown only when the test fails.
        println!("The bot's log:\n{log}");
        if !std::thread::panicking() {
            // Synapse's tokens begin with "syt_".
            for forbidden in ["syt_", PASSWORD, "panicked"] {
                assert!(!log.contains(forbidden), "{forbidden} is in the log");
            }
        }
    }
}

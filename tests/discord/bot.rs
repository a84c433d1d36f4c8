//! The real binary, which is only ever started with its `api_url` at a stand-in.

use std::process::{ExitStatus, Stdio};

use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncRead, BufReader};
use tokio::process::{Child, Command};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::stand_in::{StandIn, TIMEOUT, TOKEN};

pub struct Bot {
    /// Holds its config and its data.
    folder: TempDir,
    /// The level at which it logs after a restart.
    pub log: &'static str,
    token: String,
    child: Child,
    /// Standard output and the log at trace level, over all its runs.
    output: watch::Sender<String>,
    readers: JoinSet<()>,
}

impl Bot {
    /// Starts it and waits until it is connected.
    pub async fn start(discord: &StandIn) -> Self {
        let bot = Self::launch(discord, TOKEN, "");
        bot.prints("connected to Discord", 1).await;
        bot
    }

    /// Starts it with `token` in its environment, and `more` after its `[discord]` table.
    pub fn launch(discord: &StandIn, token: &str, more: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let config = format!("[discord]\napi_url = {:?}\n{more}", discord.url());
        std::fs::write(folder.path().join("config.toml"), config).unwrap();
        let log = "trace";
        let (child, output) = (spawn(&folder, token, log), watch::Sender::default());
        let mut bot = Self {
            folder,
            log,
            token: token.into(),
            child,
            output,
            readers: JoinSet::new(),
        };
        bot.listen();
        bot
    }

    /// Starts it again on the same data, once it has ended, and waits until it is connected.
    pub async fn restart(&mut self) {
        let connections = self.output().matches("connected to Discord").count();
        self.child = spawn(&self.folder, &self.token, self.log);
        self.listen();
        self.prints("connected to Discord", connections + 1).await;
    }

    pub async fn kill(&mut self) {
        self.child.start_kill().unwrap();
        self.exit().await;
    }

    /// Sends SIGTERM.
    pub fn terminate(&self) {
        let kill = format!("kill -TERM {}", self.child.id().unwrap());
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
    }

    /// Waits until it has ended and all its output is in.
    pub async fn exit(&mut self) -> ExitStatus {
        let status = timeout(TIMEOUT, self.child.wait())
            .await
            .expect("the bot goes on running");
        while self.readers.join_next().await.is_some() {}
        status.unwrap()
    }

    pub fn data(&self) -> std::path::PathBuf {
        self.folder.path().join("data")
    }

    pub fn output(&self) -> String {
        self.output.borrow().clone()
    }

    /// Waits until it has printed `words` this many times in all.
    pub async fn prints(&self, words: &str, times: usize) {
        let mut output = self.output.subscribe();
        let printed = timeout(
            TIMEOUT,
            output.wait_for(|output| output.matches(words).count() >= times),
        );
        assert!(printed.await.is_ok(), "the bot did not print {words:?}");
    }

    fn listen(&mut self) {
        self.readers.spawn(collect(
            self.child.stdout.take().unwrap(),
            self.output.clone(),
        ));
        self.readers.spawn(collect(
            self.child.stderr.take().unwrap(),
            self.output.clone(),
        ));
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The bot printed:\n{}", self.output());
        }
    }
}

fn spawn(folder: &TempDir, token: &str, log: &str) -> Child {
    // With `--config`, an unreadable file is an error, so the bot cannot fall back to discord.com.
    Command::new(env!("CARGO_BIN_EXE_rookery"))
        .args(["run", "--config", "config.toml", "--data", "data"])
        .current_dir(folder.path())
        .env_clear()
        .envs([("DISCORD_TOKEN", token), ("RUST_LOG", log)])
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .kill_on_drop(true)
        .spawn()
        .unwrap()
}

async fn collect(stream: impl AsyncRead + Unpin, output: watch::Sender<String>) {
    let mut lines = BufReader::new(stream).lines();
    while let Ok(Some(line)) = lines.next_line().await {
        output.send_modify(|output| output.extend([&line, "\n"]));
    }
}

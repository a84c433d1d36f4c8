//! The real binary's console, driven through its JSON.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};

use jiff::{SignedDuration, Timestamp};
use rusqlite::Connection;
use serde_json::Value;
use tempfile::TempDir;

/// A Monday.
pub const START: &str = "2026-01-05T12:00:00Z";

/// Analysis that is quick, and the same on every run whatever is installed.
pub const QUICK_ENGINE: &str = "[engine]\nuci = 'none'\nnodes = 2000\n";

/// The binary, in `folder`, with no platform set up by the environment.
pub fn rookery(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rookery"));
    for (name, _) in std::env::vars()
        .filter(|(name, _)| name.starts_with("DISCORD_") || name.starts_with("MATRIX_"))
    {
        command.env_remove(name);
    }
    command.current_dir(folder).env_remove("RUST_LOG");
    command
}

pub struct Console {
    pub child: Child,
    output: BufReader<ChildStdout>,
    /// The working directory, which holds `data`.
    pub folder: TempDir,
    /// The simulated time, or `None` on the real clock.
    pub now: Option<Timestamp>,
}

impl Console {
    pub fn new() -> Self {
        Self::with("", Some(START.parse().unwrap()))
    }

    pub fn with(config: &str, now: Option<Timestamp>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let engine = if config.contains("[engine]") {
            ""
        } else {
            QUICK_ENGINE
        };
        let config = format!("{config}\n{engine}");
        std::fs::write(folder.path().join("config.toml"), config).unwrap();
        let (child, output) = spawn(folder.path(), now);
        Self {
            child,
            output,
            folder,
            now,
        }
    }

    /// Sends a line without waiting for its answer.
    pub fn send(&mut self, line: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    pub fn receive(&mut self) -> Value {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap_or_else(|error| panic!("{error} in {line:?}"))
    }

    pub fn say(&mut self, line: &str) -> Value {
        self.send(line);
        let reply = self.receive();
        assert_ne!(reply["error"], "internal", "{line}");
        if let Some(length) = line.strip_prefix("/wait ").filter(|_| reply["ok"] == true) {
            self.now = self.now.map(|now| now + length_of(length));
        }
        if let Some(time) = line.strip_prefix("/clock ").filter(|_| reply["ok"] == true) {
            self.now = time.parse().ok();
        }
        reply
    }

    /// Says a line that must be accepted.
    pub fn ok(&mut self, line: &str) -> Value {
        let reply = self.say(line);
        assert_eq!(reply["ok"], true, "{line}: {reply}");
        reply
    }

    /// Links two accounts from their direct chats, and gives the answer to the last step.
    pub fn link(&mut self, one: &str, other: &str) -> Value {
        let offer = text_of(&self.ok(&format!("{one}@dm: link")));
        self.ok(&format!("{other}@dm: {}", offer.split('`').nth(1).unwrap()));
        self.ok(&format!("{other}@dm: link confirm"));
        self.say(&format!("{one}@dm: link confirm"))
    }

    /// A second connection to its database.
    pub fn database(&self) -> Connection {
        Connection::open(self.folder.path().join("data/rookery.db")).unwrap()
    }

    /// Kills it with no warning, and starts it again once `outage` (such as `2h`) has passed.
    pub fn restart(&mut self, outage: &str) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
        self.now = self.now.map(|now| now + length_of(outage));
        (self.child, self.output) = spawn(self.folder.path(), self.now);
    }

    /// Ends its input, and waits for it to exit.
    pub fn finish(&mut self) -> ExitStatus {
        drop(self.child.stdin.take());
        self.child.wait().unwrap()
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn spawn(folder: &Path, now: Option<Timestamp>) -> (Child, BufReader<ChildStdout>) {
    let mut command = rookery(folder);
    command
        .args(["console", "--json"])
        .args(now.map(|now| format!("--start-time={now}")));
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let output = BufReader::new(child.stdout.take().unwrap());
    (child, output)
}

/// `3d`, `90m`, `1d 12h` and the like.
fn length_of(text: &str) -> SignedDuration {
    let span: jiff::Span = text.parse().unwrap();
    span.to_duration(jiff::SpanRelativeTo::days_are_24_hours())
        .unwrap()
}

/// The words of every message in a reply.
pub fn text_of(reply: &Value) -> String {
    let texts: Vec<_> = list(&reply["messages"])
        .map(|message| message["text"].as_str().unwrap())
        .collect();
    texts.join("\n")
}

pub fn list(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().unwrap().iter()
}

pub fn strings(array: &Value) -> Vec<&str> {
    list(array).map(|item| item.as_str().unwrap()).collect()
}

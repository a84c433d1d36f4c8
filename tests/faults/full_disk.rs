//! A disk that fills and clears under the running bot, made by a limit on the size of its files.

use std::fmt::Display;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Output, Stdio};
use std::time::Duration;

use rusqlite::Connection;
use serde_json::Value;
use tempfile::TempDir;

use super::{assert_sound, count, database_in, open_read_only};
use crate::support::console::{START, text_of};
use crate::support::rows::{Rows, rows, table_of};

/// What the log grows by for each page of a commit.
const FRAME: usize = 4096 + 24;

struct Bot {
    child: Child,
    output: BufReader<ChildStdout>,
    folder: TempDir,
}

impl Bot {
    fn start(options: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        // The log is a file, so that the logging of a failure fails too.
        let script = r#"exec "$0" console --json "$@" 2>log"#;
        let mut command = Command::new("sh");
        command.args(["-c", script, env!("CARGO_BIN_EXE_rookery")]);
        command.args(options).current_dir(&folder);
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let mut bot = Self {
            child,
            output,
            folder,
        };
        bot.ok("/admin olga");
        bot
    }

    fn say(&mut self, line: &str) -> Value {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
        let mut reply = String::new();
        self.output.read_line(&mut reply).unwrap();
        serde_json::from_str(&reply).unwrap_or_else(|_| panic!("it died at {line}"))
    }

    fn ok(&mut self, line: &str) -> Value {
        let reply = self.say(line);
        assert_eq!(reply["ok"], true, "{line}: {reply}");
        reply
    }

    fn limit(&self, bytes: impl Display) {
        let mut prlimit = Command::new("prlimit");
        prlimit.arg(format!("--pid={}", self.child.id()));
        let status = prlimit.arg(format!("--fsize={bytes}:")).status();
        assert!(status.expect("it comes with util-linux").success());
    }

    fn clear(&self) {
        self.limit("unlimited");
    }

    /// Empties the log, so that the next commit starts at its beginning.
    fn empty_log(&self) {
        let db = Connection::open(database_in(self.folder.path())).unwrap();
        assert_eq!(count(&db, "PRAGMA wal_checkpoint(TRUNCATE)"), 0);
    }

    fn rows(&self) -> Rows {
        rows(&open_read_only(self.folder.path()))
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn assert_refused_plainly(reply: &Value) {
    assert_eq!(reply["error"], "internal", "{reply}");
    assert!(text_of(reply).contains("nothing was changed"), "{reply}");
}

#[test]
fn whichever_page_of_a_commit_does_not_fit_the_command_is_refused_whole_and_works_later() {
    let mut bot = Bot::start(&["--start-time", START]);
    let (mut refusals, mut heard) = (0, String::new());
    for line in [
        "alice: challenge bob color:white",
        "bob: accept",
        "alice: f3",
        "alice: plan e5 g4",
        "bob: e5",
        "bob: Qh4",
        "alice: import 1. d4 d5",
        "olga: admin void 1",
        "olga: tournament create knockout",
        "alice: tournament join",
        "bob: tournament join",
        "olga: tournament start",
        "alice: privacy delete confirm:yes",
    ] {
        bot.empty_log();
        let before = bot.rows();
        for room in (100..).step_by(FRAME) {
            bot.limit(room);
            let reply = bot.say(line);
            heard.push_str(&text_of(&reply));
            if reply["ok"] == true {
                break;
            }
            assert_refused_plainly(&reply);
            assert!(bot.rows() == before, "{line} with room for {room} bytes");
            refusals += 1;
        }
        // The command only just fitted, so the record of its posts' delivery does not.
        heard.push_str(&text_of(&bot.say("/wait 0s")));
        bot.clear();
        heard.push_str(&text_of(&bot.ok("carol: games")));
        assert!(!bot.rows().iter().any(|row| table_of(row) == "outbox"));
    }
    println!("{refusals} commits were cut short");
    assert!(refusals > 100);
    for post in ["1. f3", "2. g4", "Qh4#"] {
        assert_eq!(
            heard.matches(&format!("{post}. ")).count(),
            1,
            "{post}: {heard}"
        );
    }
    assert_sound(&open_read_only(bot.folder.path()));
}

#[test]
fn a_timer_that_cannot_be_written_fires_once_it_can() {
    let mut bot = Bot::start(&["--start-time", START]);
    for line in [
        "alice: challenge bob color:white time:1d",
        "bob: accept",
        "alice: e4",
        "bob: e5",
    ] {
        bot.ok(line);
    }
    let before = bot.rows();
    bot.limit(0);
    assert_eq!(text_of(&bot.say("/wait 2d")), "");
    assert!(bot.rows() == before);
    bot.clear();
    assert_eq!(bot.ok("/wait 2d")["game"]["reason"], "timeout");
}

#[test]
fn the_time_for_which_moves_were_refused_is_not_charged_to_anyone() {
    let mut bot = Bot::start(&[]);
    bot.ok("alice: challenge bob color:white");
    bot.ok("bob: accept");
    bot.limit(0);
    assert_refused_plainly(&bot.say("alice: e4"));
    std::thread::sleep(Duration::from_secs(1));
    bot.clear();
    bot.ok("alice: e4");
    let sql = "SELECT coalesce(sum(ended - began), 0) FROM outages";
    assert!(count(&open_read_only(bot.folder.path()), sql) >= 1000);
}

#[test]
fn each_command_of_an_operator_says_that_the_disk_is_full() {
    let mut bot = Bot::start(&[]);
    bot.ok("alice: games");
    bot.child.kill().unwrap();
    bot.child.wait().unwrap();
    for arguments in ["doctor", "console", "backup"] {
        let mut command = Command::new("prlimit");
        command.args(["--fsize=0", env!("CARGO_BIN_EXE_rookery"), arguments]);
        let output = command.env_clear().current_dir(&bot.folder).output();
        let Output {
            stdout,
            stderr,
            status,
        } = output.unwrap();
        let said = String::from_utf8([stdout, stderr].concat()).unwrap();
        assert!(said.contains("seems to be full"), "{arguments}: {said}");
        assert_eq!(status.code(), Some(1), "{arguments}");
    }
}

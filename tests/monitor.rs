//! Logs as JSON, and the listener, around the console.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::Value;

use crate::support::console::rookery;
use crate::support::operator::{get, operate, sample, wait_until};

const CONFIG: &str = "[log]\nformat = 'json'\n[monitor]\nport = 0\n[backup]\nevery = '1d'";

#[test]
fn commands_show_in_the_metrics_and_as_fields_in_the_log() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("config.toml"), CONFIG).unwrap();
    let log = || fs::read_to_string(folder.path().join("log")).unwrap();
    let mut command = rookery(folder.path());
    command.args(["console", "--json"]).env("RUST_LOG", "debug");
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let errors = File::create(folder.path().join("log")).unwrap();
    let mut bot = command.stderr(errors).spawn().unwrap();
    let script = b"alice: challenge bob color:white\nbob: accept\nbob: e5\nalice: e4\n";
    bot.stdin.as_ref().unwrap().write_all(script).unwrap();
    let mut replies = BufReader::new(bot.stdout.take().unwrap()).lines();
    assert!(replies.nth(3).is_some());
    wait_until("a backup", || log().contains("made a backup"));

    let (status, health) = get(&log(), "/health");
    assert_eq!(status, 200);
    assert_eq!(health.trim(), r#"{"ok":true,"platforms":{"console":"up"}}"#);
    assert_eq!(get(&log(), "/").0, 404);
    let (_, metrics) = get(&log(), "/metrics");
    for (outcome, count) in [("ok", 3.0), ("refused", 1.0)] {
        let labels = format!(r#"{{platform="console",outcome="{outcome}"}}"#);
        let series = format!("rookery_command_duration_seconds_count{labels}");
        assert_eq!(sample(&metrics, &series), count);
    }
    assert!(sample(&metrics, "rookery_backup_timestamp_seconds") > 1e9);
    assert_eq!(sample(&metrics, "rookery_backup_failures_total"), 0.0);

    let second = operate(folder.path(), &["console"]).ends(1, "another Rookery");
    let last_words: Value = serde_json::from_str(&second.err).unwrap();
    assert_eq!(last_words["fatal"], true);

    assert!(bot.wait().unwrap().success());
    let lines: Vec<Value> = (log().lines().map(|it| serde_json::from_str(it).unwrap())).collect();
    let last = lines.iter().rfind(|line| line["outcome"] == "ok").unwrap();
    assert!(last["game"] == 1 && last["level"] == "DEBUG" && last["timestamp"].is_string());
}

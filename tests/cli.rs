//! The command line and the config file.

use std::io::Write;
use std::path::Path;
use std::process::Stdio;

use rookery::chess::{Color, Position, Square, Variant};
use rookery::render::{Renderer, Scene};

use crate::support::console::{Console, rookery};

/// Whether it succeeded, and what it printed to each stream.
fn run(folder: &Path, args: &[&str], input: &str) -> (bool, String, String) {
    let mut command = rookery(folder);
    command
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let child = command.spawn().unwrap();
    child
        .stdin
        .as_ref()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.success(),
        text(output.stdout),
        text(output.stderr),
    )
}

#[test]
fn with_no_platform_the_console_opens_and_two_people_play_to_mate() {
    let folder = tempfile::tempdir().unwrap();
    let script =
        "alice: challenge bob color:white\nbob: accept\nalice: f3\nbob: e5\nalice: g4\nbob: Qh4";
    let (ok, out, err) = run(folder.path(), &[], script);
    assert!(ok && err.contains("DISCORD_TOKEN"), "{err}");
    assert!(out.contains("Checkmate! bob beats alice"), "{out}");
    assert_eq!(
        folder.path().join("data/files").read_dir().unwrap().count(),
        5
    );

    let (ok, _, err) = run(folder.path(), &["run"], "");
    assert!(!ok && err.contains("no platform is set up"), "{err}");
}

#[test]
fn render_draws_one_board_or_says_why_not() {
    let folder = tempfile::tempdir().unwrap();
    let fen = "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1";
    assert!(
        run(
            folder.path(),
            &["render", fen, "-o", "b.png", "--flip", "--last", "e2e4"],
            ""
        )
        .0
    );
    let position = Position::from_fen(fen, Variant::Standard).unwrap().0;
    let mut scene = Scene::new(&position);
    scene.orientation = Color::Black;
    scene.last_move = Some((Square::E2, Square::E4));
    assert!(
        std::fs::read(folder.path().join("b.png")).unwrap() == Renderer::new().png(&scene).unwrap()
    );

    let (ok, _, err) = run(
        folder.path(),
        &["render", "8/8/8/8/8/8/8/4K3", "-o", "c.png"],
        "",
    );
    assert!(!ok && err.contains("Black has no king"), "{err}");
}

#[test]
fn a_fault_in_the_config_is_named_and_nothing_starts() {
    for (config, cause) in [
        (
            "[limits]\n\ngmaes = 3",
            "my.toml, line 3 (`gmaes`): unknown field",
        ),
        (
            "[limits]\ncommands_per_minute = 0",
            "my.toml, line 2 (`commands_per_minute`): invalid value",
        ),
        ("[board]\npieces = 'nowhere'", "board.pieces"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("my.toml"), config).unwrap();
        let (ok, _, err) = run(folder.path(), &["console", "--config", "my.toml"], "");
        assert!(!ok && err.contains(cause), "{err}");
        assert!(!folder.path().join("data").exists());
    }
}

#[test]
fn a_second_process_is_kept_out_of_the_data_folder() {
    let mut first = Console::new();
    first.ok("alice: help");
    let (ok, _, err) = run(first.folder.path(), &["console"], "");
    assert!(!ok && err.contains("another Rookery is using"), "{err}");
}

#[test]
fn the_version_and_completions_are_printed() {
    let folder = tempfile::tempdir().unwrap();
    let (_, version, _) = run(folder.path(), &["--version"], "");
    assert_eq!(
        version.trim(),
        concat!("rookery ", env!("CARGO_PKG_VERSION"))
    );
    for shell in ["bash", "Zsh", "fish", "elvish", "powershell"] {
        let (ok, script, _) = run(folder.path(), &["completions", shell], "");
        assert!(ok && script.contains("restore") && script.contains("start-time"));
    }
}

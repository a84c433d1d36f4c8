//! Reviews by UCI engines: the real Stockfish, and scripts that stall or die.

use std::os::unix::fs::PermissionsExt;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::{AWKWARD, SCHOLARS_MATE, annotated, assert_reads_back, review};
use crate::support::console::{Console, text_of};

/// 25 positions, in each of which the a-pawn can move.
const PAWNS: &str = "h3 h6 h4 h5 g3 g6 g4 g5 f3 f6 f4 f5 e3 e6 e4 e5 d3 d6 d4 d5 c3 c6 c4 c5";

/// An engine that always pushes its a-pawn and finds 1.23 for whoever is to move.
struct Fake(TempDir);

impl Fake {
    /// `quirk` is run before each answer, with the number of searches ever begun in `$n`.
    fn new(quirk: &str) -> Self {
        let script = format!(
            r#"#!/bin/sh
log="$(dirname "$0")/searches"
while read -r verb _ _ side _; do
    case $verb in
    uci) echo 'id name Fakefish'; echo uciok ;;
    isready) echo readyok ;;
    position) [ "$side" = w ] && best=a2a3 || best=a7a6 ;;
    go) echo >>"$log"; n=$(wc -l <"$log"); {quirk}
        echo "info score cp 123 pv $best"; echo "bestmove $best" ;;
    esac
done
"#
        );
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("engine");
        std::fs::write(&path, script).unwrap();
        std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o755)).unwrap();
        Self(folder)
    }

    fn console(&self) -> Console {
        let path = self.0.path().join("engine");
        Console::with(&format!("[engine]\nuci = {path:?}\nnodes = 2000"), None)
    }

    fn searches(&self) -> usize {
        std::fs::read(self.0.path().join("searches")).map_or(0, |log| log.len())
    }
}

#[test]
fn a_review_goes_on_after_a_kill_and_is_then_kept() {
    let fake = Fake::new("[ $n -eq 23 ] && { cat >/dev/null; exit; }");
    let mut console = fake.console();
    console.ok(&format!("ann: import {PAWNS}"));
    console.send("ann: review");
    let started = Instant::now();
    while fake.searches() < 23 {
        assert!(started.elapsed() < Duration::from_mins(2));
        std::thread::sleep(Duration::from_millis(20));
    }
    console.restart("0s");

    let reply = console.ok("bob: games");
    assert_eq!(text_of(&reply).matches("Analysed by Fakefish.").count(), 1);
    let pgn = std::fs::read_to_string(annotated(&console, &reply)).unwrap();
    assert_eq!(pgn.matches("1.23]").count(), 24);
    let searches = fake.searches();
    assert!(searches <= 23 + 5, "the first 20 were stored: {searches}");

    console.restart("0s");
    assert!(text_of(&console.ok("ann: review")).starts_with("Review of game 1."));
    assert_eq!(fake.searches(), searches);
}

#[test]
fn when_the_engine_keeps_dying_the_built_in_one_does_it_all_again() {
    let fake = Fake::new("[ $n -gt 22 ] && exit 1");
    let mut console = fake.console();
    let reply = review(&mut console, PAWNS);
    let blame = "Analysed by the built-in engine, since the UCI engine could not finish it.";
    assert!(text_of(&reply).contains(blame), "{reply}");
    let pgn = std::fs::read_to_string(annotated(&console, &reply)).unwrap();
    assert_eq!(pgn.matches("[%eval").count(), 24);
    assert!(pgn.matches("1.23]").count() < 3, "{pgn}");
}

#[test]
fn an_engine_that_dies_once_keeps_the_review() {
    let fake = Fake::new("[ $n -eq 3 ] && exit 1");
    let reply = review(&mut fake.console(), PAWNS);
    assert!(text_of(&reply).contains("Analysed by Fakefish."), "{reply}");
}

#[test]
fn a_game_that_the_engine_can_take_only_part_of_is_left_to_the_built_in_one() {
    let fake = Fake::new("");
    // No game could lead to two queens and eight pawns, but one could to what is left.
    let start = "[FEN \"k6r/pp6/8/8/8/7Q/PPPPPPPP/1KQ5 b - - 0 1\"]";
    let reply = review(&mut fake.console(), &format!("{start} 1... Rxh3 2. gxh3"));
    assert!(
        text_of(&reply).contains("by the built-in engine, since"),
        "{reply}"
    );
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_is_found_and_names_the_blunder() {
    let mut console = Console::with("[engine]\nnodes = 20000", None);
    let reply = review(&mut console, SCHOLARS_MATE);
    let text = text_of(&reply);
    assert!(text.contains("Analysed by Stockfish"), "{text}");
    assert!(text.contains("Blunders: 3... Nf6?? (better: "), "{text}");
    let pgn = std::fs::read_to_string(annotated(&console, &reply)).unwrap();
    assert!(pgn.contains("[%eval #1]"), "{pgn}");

    for pgn in AWKWARD {
        let reply = review(&mut console, pgn);
        let text = text_of(&reply);
        assert!(
            text.contains("by Stockfish") && text.contains("??"),
            "{text}"
        );
        assert_reads_back(&console, &reply);
    }
}

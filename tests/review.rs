//! Reviews through the console: the figures, the files and the engines behind them.

#[cfg(unix)]
mod engines;

use std::process::{Command, Output};

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rookery::chess::{Line, Position};
use serde_json::Value;

use crate::support::console::{Console, list, rookery, strings, text_of};

const SCHOLARS_MATE: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#";

/// Each has a blunder, and something that PGN must take care over.
const AWKWARD: [&str; 4] = [
    "[White \"} \\\" {\"] [Annotator \"me\"] 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#",
    "[FEN \"r3k3/8/8/8/8/8/8/R3K3 b - - 0 9\"] 9... Ke7 10. Rxa8",
    "[Variant \"Chess960\"] [FEN \"6kr/8/8/8/8/8/8/6KR w Hh - 0 1\"] 1. O-O Rh1+ 2. Kxh1",
    "[FEN \"7k/8/5K2/8/8/8/8/6Q1 w - - 0 60\"] 60. Qg6",
];

fn review(console: &mut Console, pgn: &str) -> Value {
    console.ok(&format!("ann: import {pgn}"));
    console.ok("ann: review")
}

/// The path of the PGN that came with a reply.
fn annotated(console: &Console, reply: &Value) -> std::path::PathBuf {
    let mut files = list(&reply["messages"]).flat_map(|message| strings(&message["files"]));
    (console.folder.path()).join(files.find(|file| file.ends_with(".pgn")).unwrap())
}

fn printed(output: Output) -> String {
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

fn assert_reads_back(console: &Console, reply: &Value) {
    let mut convert = rookery(console.folder.path());
    convert.arg("convert").arg(annotated(console, reply));
    let moves = printed(convert.args(["--to", "uci"]).output().unwrap());
    assert_eq!(moves, strings(&reply["game"]["moves"]).join(" "));
}

#[test]
fn annotated_pgn_reads_back_as_the_same_game() {
    let mut console = Console::new();
    for pgn in AWKWARD {
        let reply = review(&mut console, pgn);
        assert!(text_of(&reply).contains("?? (better: "), "{reply}");
        assert_reads_back(&console, &reply);
    }
}

#[test]
#[ignore = "needs python-chess"]
fn python_chess_finds_the_evaluations_the_glyphs_and_the_better_lines() {
    const READ: &str = "
import sys, chess.pgn
game = chess.pgn.read_game(open(sys.argv[1], encoding='utf-8'))
nodes = list(game.mainline())
assert not game.errors and game.headers['Annotator'].startswith('Rookery')
assert all(node.eval() is not None or node.board().is_checkmate() for node in nodes)
assert all(len(node.parent.variations) == 1 + len(node.nags) for node in nodes)
assert any(4 in node.nags for node in nodes)
print(*(node.uci() for node in nodes))
";
    let mut console = Console::new();
    for pgn in AWKWARD.into_iter().chain([aimless(120).as_str()]) {
        let reply = review(&mut console, pgn);
        let python = std::env::var_os("ROOKERY_PYTHON").unwrap_or_else(|| "python3".into());
        let mut python = Command::new(python);
        python.args(["-c", READ]).arg(annotated(&console, &reply));
        let moves = printed(python.output().unwrap());
        assert_eq!(moves, strings(&reply["game"]["moves"]).join(" "));
    }
}

/// A game of this many plies, chosen at random among those that take nothing and do not end it.
fn aimless(plies: usize) -> String {
    let (mut line, mut dice) = (Line::new(Position::start()), StdRng::seed_from_u64(7));
    while line.moves().len() < plies {
        let position = *line.position();
        let mut moves = position.legal_moves().to_vec();
        moves.retain(|&next| !position.after(next).legal_moves().is_empty());
        if moves.iter().any(|next| next.capture.is_none()) && position.quiet_plies() < 60 {
            moves.retain(|next| next.capture.is_none());
        }
        line.push(*moves.choose(&mut dice).unwrap());
    }
    let moves = line.steps().map(|(position, next)| position.uci(next));
    moves.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_very_long_game_is_capped_and_every_blunder_is_named_in_posts_that_fit() {
    let mut console = Console::with("[engine]\nuci = 'none'\nnodes = 1000", None);
    let reply = review(&mut console, &aimless(410));
    let text = text_of(&reply);
    assert!(text.contains("stops before move 201"), "{text}");
    assert_eq!(text.matches("Reviewing game").count(), 4);
    assert_eq!(text.matches("Turning point").count(), 3);
    let length = |message: &Value| message["text"].as_str().unwrap().len();
    assert!(list(&reply["messages"]).all(|message| length(message) < 1500));
    assert_reads_back(&console, &reply);

    let again = console.ok("ann: review");
    let blunders = list(&again["rows"]).map(|side| side["blunders"].as_u64().unwrap());
    let blunders = blunders.sum::<u64>() as usize;
    assert!(blunders > 50, "{blunders}");
    assert_eq!(text.matches("?? (better: ").count(), blunders);
    assert!(text.ends_with(&text_of(&again)));
}

#[test]
fn deleting_an_importer_takes_their_reviews_too() {
    let mut console = Console::new();
    review(&mut console, SCHOLARS_MATE);
    let db = console.database();
    let sql = "SELECT count(*) FROM evaluations";
    let stored = || db.query_row(sql, [], |row| row.get::<_, u32>(0)).unwrap();
    assert_eq!(stored(), 8);
    console.ok("ann: privacy delete confirm:yes");
    assert_eq!(stored(), 0);
}

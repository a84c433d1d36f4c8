//! Replays, from the command line and in the console.

use std::fs::{self, File};
use std::path::Path;

use rookery::chess::{Color, Line, Position};
use rookery::render::{Renderer, Replay, Theme};

use crate::support::console::{Console, rookery, strings, text_of};
use crate::support::operator::operate;

const GAMES: &str = "[White \"A\"]\n\n1. e4 e5 1-0\n\n[White \"B\"]\n\n1. e4 Ke7 *\n\n\
                     [White \"C\"]\n\n1. P-Q4 Kt-KB3 2. P-QB4 Resigns.\n";

/// Whether each frame of `gif` has the right squares. The names round them are not compared.
pub fn shows_moves(gif: &[u8], moves: &str, orientation: Color, theme: Theme) -> bool {
    squares(gif) == squares(&gif_of(moves, orientation, theme))
}

/// For each frame, the place and colour of each pixel that it paints on the squares.
fn squares(gif: &[u8]) -> Vec<Vec<(usize, usize, [u8; 3])>> {
    let decoder = gif::Decoder::new(gif).unwrap();
    let palette = decoder.global_palette().unwrap().as_chunks().0.to_vec();
    let painted = |frame: gif::Frame| {
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        (frame.buffer.iter().enumerate())
            .filter(|&(_, &index)| Some(index) != frame.transparent)
            .map(|(at, &index)| {
                (
                    left + at % width,
                    top + at / width,
                    palette[usize::from(index)],
                )
            })
            .filter(|(x, y, _)| (28..668).contains(x) && (100..740).contains(y))
            .collect()
    };
    decoder
        .into_iter()
        .map(Result::unwrap)
        .map(painted)
        .collect()
}

fn gif_of(moves: &str, orientation: Color, theme: Theme) -> Vec<u8> {
    let mut replay = Replay::new(Line::new(Position::start()).followed_by(moves).unwrap());
    (replay.orientation, replay.theme) = (orientation, theme);
    Renderer::new().gif(&replay).unwrap()
}

/// The GIF if it succeeded, and its standard error. `games` is both a file and standard input.
fn run(games: &str, args: &[&str]) -> (Option<Vec<u8>>, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("games.pgn"), games).unwrap();
    let output = (rookery(folder.path()).args(["replay", "-o", "out.gif"]))
        .args(args)
        .stdin(File::open(path("games.pgn")).unwrap())
        .output()
        .unwrap();
    let gif = fs::read(path("out.gif")).ok();
    assert_eq!(output.status.success(), gif.is_some());
    (gif, String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_command_line_draws_the_chosen_game_in_any_notation() {
    let (gif, said) = run(GAMES, &["games.pgn"]);
    assert!(gif == Some(gif_of("e2e4 e7e5", Color::White, Theme::Brown)));
    assert!(said.contains("the first of several games"), "{said}");

    let (gif, said) = run(GAMES, &["-", "--game", "3", "--flip", "--theme", "blue"]);
    assert!(gif == Some(gif_of("d2d4 g8f6 c2c4", Color::Black, Theme::Blue)));
    assert_eq!(said, "");
}

#[test]
fn the_command_line_says_why_there_is_nothing_to_draw() {
    for (games, args, cause) in [
        (GAMES, &["-", "--game", "2"][..], "Game 2, line 7"),
        (GAMES, &["-", "--game", "4"], "the file ends with game 3"),
        (GAMES, &["-", "--game", "0"], "--game"),
        (GAMES, &["missing.pgn"], "cannot open missing.pgn"),
        ("", &["-", "--game", "2"], "No game was found"),
    ] {
        let (gif, said) = run(games, args);
        assert!(gif.is_none() && said.contains(cause), "{said}");
    }
}

#[test]
fn the_command_line_does_not_write_over_its_own_input() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn");
    fs::write(&file, GAMES).unwrap();
    for output in ["games.pgn", "./games.pgn", file.to_str().unwrap()] {
        operate(folder.path(), &["replay", "games.pgn", "-o", output]).ends(1, "would write over");
        assert_eq!(fs::read_to_string(&file).unwrap(), GAMES);
    }
}

#[test]
fn a_replay_is_in_the_askers_theme_and_from_their_side() {
    let mut console = Console::new();
    for line in [
        "alice: challenge bob color:white",
        "bob: accept",
        "alice: e4",
        "bob: c5",
        "bob: settings theme:green",
    ] {
        console.ok(line);
    }
    for (line, side, theme) in [
        ("bob: replay", Color::Black, Theme::Green),
        ("bob: replay flip:yes", Color::White, Theme::Green),
        ("carol: replay", Color::White, Theme::Brown),
    ] {
        let message = &console.ok(line)["messages"][0];
        let file = Path::new(strings(&message["files"])[0]);
        assert_eq!(file.extension().unwrap(), "gif");
        let bytes = fs::read(console.folder.path().join(file)).unwrap();
        assert!(shows_moves(&bytes, "e2e4 c7c5", side, theme), "{line}");
        let alt = message["alt"].as_str().unwrap();
        let opening = format!("An animation of 2 plies, from {side}'s side.");
        assert!(
            alt.starts_with(&opening) && alt.contains("c7 to c5"),
            "{alt}"
        );
    }
}

#[test]
fn the_longest_game_that_can_be_imported_has_a_replay_that_says_what_it_skips() {
    let mut console = Console::new();
    let moves = "Nf3 Nf6 Ng1 Ng8 Na3 Na6 Nb1 Nb8\n".repeat(500);
    fs::write(
        console.folder.path().join("long.pgn"),
        format!("1. {moves} *"),
    )
    .unwrap();
    console.ok("alice: import < long.pgn");
    let reply = console.ok("alice: replay game:1");
    assert!(text_of(&reply).contains("the replay skips some"), "{reply}");
    let file = strings(&reply["messages"][0]["files"])[0];
    let bytes = fs::read(console.folder.path().join(file)).unwrap();
    assert!(bytes.starts_with(b"GIF89a") && bytes.len() <= 4_000_000);
}

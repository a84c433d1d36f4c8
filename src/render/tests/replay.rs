//! Replays, decoded and played back as a browser would.

use std::ops::Range;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::*;
use crate::chess::Variant;
use crate::chess::testing::line;
use crate::render::layout::{HEIGHT, WIDTH, corner};
use crate::render::{Banner, Coordinates, Kind, Replay, Theme};

/// With a capture en passant, a promotion, a check and castling.
const EVENTFUL: &str =
    "e2e4 a7a6 e4e5 d7d5 e5d6 g8f6 d6c7 e7e6 c7b8q a8b8 f1b5 a6b5 g1f3 f8e7 e1g1";

/// Random moves that take nothing, so that the board stays full.
fn shuffling(plies: usize) -> Line {
    let (mut line, mut rng) = (line(""), StdRng::seed_from_u64(7));
    while line.moves().len() < plies {
        let position = *line.position();
        let mut moves = position.legal_moves().to_vec();
        moves.retain(|next| next.capture.is_none() && !position.after(*next).is_check());
        line.push(*moves.choose(&mut rng).unwrap());
    }
    line
}

fn decode(bytes: &[u8]) -> (Vec<u8>, Vec<gif::Frame<'static>>) {
    let decoder = gif::Decoder::new(bytes).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let size = [decoder.width(), decoder.height()].map(usize::from);
    assert_eq!(size, [WIDTH, HEIGHT]);
    let palette = decoder.global_palette().unwrap().to_vec();
    (palette, decoder.into_iter().map(Result::unwrap).collect())
}

/// The x, the y and the palette index of each pixel that is not transparent.
fn painted(frame: &gif::Frame) -> impl Iterator<Item = (usize, usize, u8)> {
    assert_eq!(frame.dispose, gif::DisposalMethod::Keep);
    let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
    (frame.buffer.iter().enumerate())
        .filter(move |&(_, &index)| Some(index) != frame.transparent)
        .map(move |(at, &index)| (left + at % width, top + at / width, index))
}

/// Checks that each frame, on top of those before it, is the single board after so many plies.
fn assert_shows(bytes: &[u8], replay: &Replay, plies: &[usize]) {
    let (palette, frames) = decode(bytes);
    assert_eq!(frames.len(), plies.len());
    let mut screen = vec![255; WIDTH * HEIGHT * 4];
    for (frame, &ply) in frames.iter().zip(plies) {
        for (x, y, index) in painted(frame) {
            let color = &palette[usize::from(index) * 3..][..3];
            screen[(y * WIDTH + x) * 4..][..3].copy_from_slice(color);
        }
        let mut line = replay.line.clone();
        line.truncate(ply);
        let is_last = ply == replay.line.moves().len();
        let single = Scene::of_line(&line)
            .labelled(Kind::Game, "Replay")
            .with_headline("");
        let board = Picture::of(&Scene {
            over: true,
            diagram: !is_last,
            captured: if is_last {
                single.captured.clone()
            } else {
                Default::default()
            },
            orientation: replay.orientation,
            theme: replay.theme,
            coordinates: replay.coordinates,
            ..single
        });
        assert!(screen == board.pixmap.data(), "ply {ply}");
    }
}

#[test]
fn each_frame_completes_the_single_board_of_its_ply() {
    let other = Replay {
        orientation: Color::Black,
        theme: Theme::HighContrast,
        coordinates: Coordinates::Descriptive,
        ..Replay::new(line(EVENTFUL))
    };
    for replay in [Replay::new(line(EVENTFUL)), other, Replay::new(line(""))] {
        let plies = Vec::from_iter(0..=replay.line.moves().len());
        assert_shows(&RENDERER.gif(&replay).unwrap(), &replay, &plies);
    }
}

#[test]
fn a_frame_carries_only_the_squares_that_changed_and_the_last_lingers() {
    let (_, frames) = decode(&RENDERER.gif(&Replay::new(line("e2e4 g8f6"))).unwrap());
    assert_eq!([frames[1].width, frames[1].height], [80, 240]);
    let changed = ["e2", "e4", "g8", "f6"]
        .map(|name| corner(Square::from_name(name).unwrap(), Color::White))
        .map(|(left, top)| (left..left + SQUARE, top..top + SQUARE));
    for (x, y, _) in painted(&frames[2]) {
        let holds = |(xs, ys): &(Range<_>, Range<_>)| xs.contains(&x) && ys.contains(&y);
        assert!(changed.iter().any(holds), "{x}, {y}");
    }
    let delays = frames.iter().map(|frame| frame.delay);
    assert!(delays.eq([80, 80, 400]));
}

#[test]
fn a_replay_that_would_be_too_large_has_half_the_steps_until_it_fits() {
    let replay = Replay::new(shuffling(12));
    let (mut most, mut shown) = (usize::MAX, Vec::new());
    // Fewer steps may be larger ones, so each limit is set just below the file before.
    for _ in 0..3 {
        let bytes = RENDERER.gif_within(&replay, most).unwrap();
        assert!(bytes.len() <= most);
        let steps = decode(&bytes).1.len() - 1;
        let plies = Vec::from_iter((0..=steps).map(|step| step * 12 / steps));
        assert_shows(&bytes, &replay, &plies);
        most = bytes.len() - 1;
        shown.push(steps);
    }
    assert_eq!(shown, [12, 6, 3]);
}

#[test]
fn a_long_game_is_shown_in_two_hundred_steps() {
    let there_and_back = "g1f3 g8f6 f3g1 f6g8 ".repeat(200);
    // Every fourth ply is the same picture, and a frame with nothing to change must still decode.
    let replay = Replay::new(line(&there_and_back));
    let bytes = RENDERER.gif(&replay).unwrap();
    assert_eq!(decode(&bytes).1.len(), 201);
}

#[test]
fn a_stored_replay_comes_back_the_same() {
    let start = Position::from_fen("4k3/8/8/8/8/8/8/1R3KR1 w GB - 3 9", Variant::Chess960);
    let castling = Line::new(start.unwrap().0).followed_by("f1g1 e8d7");
    for line in [line(EVENTFUL), castling.unwrap()] {
        let replay = Replay {
            theme: Theme::Blue,
            ..Replay::new(line)
        };
        let json = serde_json::to_string(&replay).unwrap();
        assert_eq!(serde_json::from_str::<Replay>(&json).unwrap(), replay);
    }
}

#[test]
fn the_last_frame_has_the_result_in_its_own_colours() {
    let replay = Replay {
        result: Some(Banner {
            kind: Kind::Result,
            ..Banner::default()
        }),
        ..Replay::new(line("e2e4 e7e5"))
    };
    let (palette, frames) = decode(&RENDERER.gif(&replay).unwrap());
    let corner = |frame| palette.as_chunks::<3>().0[usize::from(painted(frame).next().unwrap().2)];
    let scenes = Vec::from_iter(replay.scenes());
    for ply in [0, 2] {
        assert_eq!(corner(&frames[ply]), Picture::of(&scenes[ply]).at(0, 0));
    }
    assert_ne!(corner(&frames[0]), corner(&frames[2]));
}

#[test]
fn a_stored_replay_needs_no_names() {
    let json = serde_json::json!({
        "variant": Variant::Standard, "fen": Position::start().fen(), "moves": "e2e4",
        "orientation": "white", "theme": "brown", "coordinates": "algebraic",
    });
    let replay: Replay = serde_json::from_value(json).unwrap();
    assert_eq!(replay, Replay::new(line("e2e4")));
}

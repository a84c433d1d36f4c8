//! The coordinates and the players' bars.

use super::*;
use crate::chess::{ByColor, Role};
use crate::render::layout::{BAR, BOARD, FAR_BAR_TOP, NEAR_BAR_TOP, WIDTH};
use crate::render::{Coordinates, Theme};

fn bar(scene: &Scene, top: usize) -> Vec<Rgb> {
    Picture::of(scene).area(0, top, WIDTH, BAR)
}

fn count(pixels: &[Rgb], color: Rgb) -> usize {
    pixels.iter().filter(|&&pixel| pixel == color).count()
}

/// The pixels of the file labels from the left, and of the rank labels from the top.
fn labels(orientation: Color, coordinates: Coordinates) -> [Vec<Vec<Rgb>>; 2] {
    let picture = Picture::of(&Scene {
        orientation,
        coordinates,
        ..opening("")
    });
    let files =
        (0..8).map(|i| picture.area(MARGIN + i * SQUARE, BOARD_TOP + BOARD, SQUARE, MARGIN));
    let ranks = (0..8).map(|i| picture.area(0, BOARD_TOP + i * SQUARE, MARGIN, SQUARE));
    [files.collect(), ranks.collect()]
}

fn clocks(white: &str, black: &str) -> Option<ByColor<String>> {
    Some(ByColor {
        white: white.into(),
        black: black.into(),
    })
}

#[test]
fn coordinates_turn_with_the_board() {
    let [white, black] = Color::ALL.map(|color| labels(color, Coordinates::Algebraic));
    for (white, black) in white.iter().zip(&black) {
        assert!(white.iter().eq(black.iter().rev()));
        assert!(white.windows(2).all(|pair| pair[0] != pair[1]));
        assert!(
            white
                .iter()
                .all(|label| count(label, Theme::Brown.colors().label) > 30)
        );
    }
}

#[test]
fn descriptive_ranks_count_from_the_viewer() {
    let [files, ranks] = labels(Color::Black, Coordinates::Descriptive);
    assert!(ranks == labels(Color::White, Coordinates::Algebraic)[1]);
    assert!(files != labels(Color::Black, Coordinates::Algebraic)[0]);
}

#[test]
fn the_bar_of_the_side_to_move_lights_up() {
    let light = Theme::Brown.colors().squares[0];
    for (turn, lit) in [(Color::White, [false, true]), (Color::Black, [true, false])] {
        let scene = Scene {
            turn,
            ..opening("")
        };
        assert_eq!(
            [FAR_BAR_TOP, NEAR_BAR_TOP].map(|top| count(&bar(&scene, top), light) > 1500),
            lit
        );
    }
}

#[test]
fn captures_the_lead_and_the_clock_show_in_their_owners_bar() {
    let plain = opening("");
    let timed = Scene {
        clocks: clocks("9:58", "9:58"),
        ..plain.clone()
    };
    let mut taken = plain.clone();
    taken.captured.black.push(Role::Knight);
    let ahead = placed("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR");
    let later = Scene {
        clocks: clocks("9:58", "2d 23h"),
        ..plain.clone()
    };
    for (before, after) in [(&plain, &taken), (&plain, &ahead), (&timed, &later)] {
        assert!(bar(before, FAR_BAR_TOP) != bar(after, FAR_BAR_TOP));
        assert!(bar(before, NEAR_BAR_TOP) == bar(after, NEAR_BAR_TOP));
    }
}

#[test]
fn every_capture_of_a_game_fits_beside_the_clock() {
    use Role::*;
    let timed = Scene {
        clocks: clocks("13d 23h", "0:00"),
        ..opening("")
    };
    let mut routed = Scene {
        board: "4k3/8/8/8/8/8/PPPPPPPP/RNBQKBNR".parse().unwrap(),
        ..timed.clone()
    };
    routed.captured.white = [&[Queen, Rook, Bishop, Knight].repeat(2)[..], &[Pawn; 7]].concat();
    let clock = |scene| Picture::of(scene).area(WIDTH - 145, NEAR_BAR_TOP, 145, BAR);
    assert!(clock(&routed) == clock(&timed));
}

#[test]
fn absurd_bars_leave_the_board_alone() {
    let plain = opening("");
    let absurd = Scene {
        clocks: clocks(&"∞\u{0}é<".repeat(500), ""),
        captured: ByColor::from_fn(|_| Role::ALL.repeat(10_000)),
        ..plain.clone()
    };
    let between = |scene| Picture::of(scene).area(0, BOARD_TOP, WIDTH, BOARD + MARGIN);
    assert!(between(&absurd) == between(&plain));
}

//! The squares, their highlights, and the arrows and dots over them.

use super::*;
use crate::chess::Square::*;
use crate::chess::{Bitboard, ByColor};
use crate::render::{Arrow, Coordinates, Theme, Tone};

const EMPTY: &str = "8/8/8/8/8/8/8/8";

fn with_arrows(arrows: &[(Square, Square, Tone)]) -> Scene {
    let arrows = arrows
        .iter()
        .map(|&(from, to, tone)| Arrow { from, to, tone });
    Scene {
        arrows: arrows.collect(),
        ..placed(EMPTY)
    }
}

/// Which of red, green and blue is strongest.
fn hue(color: Rgb) -> &'static str {
    ["red", "green", "blue"][(0..3).max_by_key(|&channel| color[channel]).unwrap()]
}

#[test]
fn each_player_has_a_light_square_at_the_right_hand() {
    for theme in Theme::ALL {
        let [light, dark] = theme.colors().squares;
        assert!(brightness(light) > brightness(dark) + 60, "{theme}");
        for orientation in Color::ALL {
            let picture = Picture::of(&Scene {
                theme,
                orientation,
                ..placed(EMPTY)
            });
            for column in 0..8 {
                assert!(picture.cell(column, 7) == [[dark, light][column % 2]; SQUARE * SQUARE]);
                assert!(picture.cell(column, 0) == [[light, dark][column % 2]; SQUARE * SQUARE]);
            }
        }
    }
}

#[test]
fn the_board_turns_round_for_black() {
    let scene = placed("8/8/8/8/8/8/8/1R6");
    let white = Picture::of(&scene);
    let black = Picture::of(&Scene {
        orientation: Color::Black,
        ..scene
    });
    assert!(white.cell(1, 7) != white.cell(3, 7), "the rook is on b1");
    assert!(black.cell(6, 0) == white.cell(1, 7));
    assert!(black.cell(1, 7) == white.cell(3, 7));
}

#[test]
fn highlights_touch_their_own_squares_and_no_others() {
    let check = opening("e2e4 f7f6 d1h5");
    for theme in Theme::ALL {
        let scene = Scene {
            theme,
            marks: A3.into(),
            ..check.clone()
        };
        let bare = Scene {
            theme,
            orientation: Color::Black,
            board: check.board,
            ..opening("")
        };
        let picture = Picture::of(&scene);
        assert_eq!(
            picture.squares_unlike(&Picture::of(&bare)),
            [D1, A3, H5, E8]
        );
        assert_eq!(picture.middle(D1), theme.colors().moved[0]);
        assert_eq!(picture.middle(A3), theme.colors().marked[1]);
        let red = |&[red, green, _]: &Rgb| red > 190 && green < 110;
        assert!(
            picture.square(E8).into_iter().filter(red).count() > 800,
            "{theme}"
        );
    }
}

#[test]
fn high_contrast_highlights_differ_without_color() {
    let plain = Scene {
        theme: Theme::HighContrast,
        ..placed("8/8/8/8/3Kk3/8/8/8")
    };
    for square in [D4, E4] {
        let looks = [
            plain.clone(),
            Scene {
                last_move: Some((A1, square)),
                ..plain.clone()
            },
            Scene {
                check: Some(square),
                ..plain.clone()
            },
            Scene {
                marks: square.into(),
                ..plain.clone()
            },
        ]
        .map(|scene| Picture::of(&scene).square(square));
        for (i, a) in looks.iter().enumerate() {
            for (j, b) in looks[..i].iter().enumerate() {
                assert!(grey_difference(a, b) > 600, "{square}: looks {i} and {j}");
            }
        }
    }
}

#[test]
fn a_dot_fills_the_middle_and_a_ring_leaves_the_piece_clear() {
    let scene = placed("8/8/8/3p4/8/8/8/8");
    let plain = Picture::of(&scene);
    let dotted = Picture::of(&Scene {
        dots: Bitboard::from_iter([D5, E5]),
        ..scene
    });
    assert_eq!(dotted.squares_unlike(&plain), [D5, E5]);
    assert_ne!(dotted.middle(E5), plain.middle(E5));
    assert_eq!(dotted.middle(D5), plain.middle(D5));
}

#[test]
fn an_arrow_has_the_color_of_its_tone() {
    let arrows = [
        (A1, A3, Tone::Good),
        (C1, C3, Tone::Bad),
        (E1, E3, Tone::Neutral),
    ];
    let picture = Picture::of(&Scene {
        theme: Theme::Purple,
        ..with_arrows(&arrows)
    });
    assert_eq!(
        [A2, C2, E2].map(|square| hue(picture.middle(square))),
        ["green", "red", "blue"]
    );
}

#[test]
fn a_knights_arrow_takes_the_long_leg_first_from_either_side() {
    for orientation in Color::ALL {
        let plain = Picture::of(&Scene {
            orientation,
            ..placed(EMPTY)
        });
        let picture = Picture::of(&Scene {
            orientation,
            ..with_arrows(&[(G1, F3, Tone::Good)])
        });
        assert_eq!(picture.squares_unlike(&plain), [G1, G2, F3, G3]);
    }
}

#[test]
fn arrows_do_not_hide_one_another() {
    let count = |arrows: &[_]| {
        let picture = Picture::of(&Scene {
            theme: Theme::Purple,
            ..with_arrows(arrows)
        });
        let pixels = picture.area(MARGIN, BOARD_TOP, 8 * SQUARE, 8 * SQUARE);
        let is_green = |&[red, green, _]: &Rgb| green > red.saturating_add(50);
        let is_red = |&[red, green, _]: &Rgb| red > green.saturating_add(100);
        [is_green, is_red].map(|has_hue| pixels.iter().filter(|it| has_hue(it)).count())
    };
    for (case, one, other) in [
        ("one line", (E2, E3), (E2, E4)),
        ("a short one within a long one", (A3, A4), (A1, A8)),
        ("opposite ways", (C1, F4), (F4, C1)),
        ("the same move", (B7, B8), (B7, B8)),
        ("one target", (D1, D4), (A1, D4)),
        ("one target and one line", (A4, D4), (B4, D4)),
        ("two knights' moves", (G1, F3), (G1, H3)),
        ("a knight and a pawn", (G1, F3), (G2, G3)),
    ] {
        let arrows = [(one.0, one.1, Tone::Good), (other.0, other.1, Tone::Bad)];
        let together = count(&arrows);
        for index in 0..2 {
            // Arrows side by side are drawn a little smaller.
            let alone = count(&arrows[index..=index])[index];
            assert!(
                together[index] * 100 >= alone * 70,
                "{case}: {together:?} of {alone}"
            );
        }
    }
}

#[test]
fn any_number_of_arrows_can_be_drawn() {
    let arrows = Square::ALL.map(|from| [(from, D4, Tone::Good), (A1, from, Tone::Bad)]);
    let picture = Picture::of(&with_arrows(arrows.as_flattened()));
    assert_eq!(
        picture.squares_unlike(&Picture::of(&placed(EMPTY))).len(),
        64
    );
}

#[test]
fn an_arrow_that_goes_nowhere_is_a_ring() {
    let picture = Picture::of(&with_arrows(&[(G1, G1, Tone::Good)]));
    assert_eq!(picture.squares_unlike(&Picture::of(&placed(EMPTY))), [G1]);
}

#[test]
fn a_crowded_board_is_a_small_indexed_png() {
    let crowded = Scene {
        clocks: Some(ByColor::from_fn(|_| "2d 23h".into())),
        coordinates: Coordinates::Descriptive,
        ..opening("e2e4 e7e6 d2d4 g8f6 g1f3 f8b4")
    };
    for theme in Theme::ALL {
        let png = RENDERER
            .png(&Scene {
                theme,
                ..crowded.clone()
            })
            .unwrap();
        assert!(png.len() <= 32_000, "{theme}: {} bytes", png.len());
        let mut decoder = png::Decoder::new(std::io::Cursor::new(png));
        let info = decoder.read_header_info().unwrap();
        assert_eq!(
            (info.size(), info.color_type),
            ((696, 816), png::ColorType::Indexed)
        );
    }
}

#[test]
fn a_picture_does_not_depend_on_what_was_drawn_before() {
    let scene = opening("e2e4 d7d5 e4d5");
    RENDERER.png(&with_arrows(&[(A1, H8, Tone::Bad)])).unwrap();
    let (fresh, shared) = std::thread::scope(|threads| {
        let shared = threads.spawn(|| RENDERER.png(&scene).unwrap());
        (Renderer::new().png(&scene).unwrap(), shared.join().unwrap())
    });
    assert!(fresh == shared);
}

//! The band, the names, and the size of a board that has them all.

use super::*;
use crate::chess::notation::{Letters, Notation};
use crate::chess::{ByColor, Role, notation};
use crate::render::layout::{BAND, BAR, BOARD, FAR_BAR_TOP, NEAR_BAR_TOP, WIDTH};
use crate::render::{Arrow, Coordinates, Kind, Nameplate, Theme, Tone, font};

const KINDS: [Kind; 7] = [
    Kind::Game,
    Kind::Result,
    Kind::Past,
    Kind::Private,
    Kind::Puzzle,
    Kind::Right,
    Kind::Wrong,
];

fn named(name: &str, handle: Option<&str>) -> Scene {
    let plate = |_| Nameplate {
        name: name.into(),
        handle: handle.map(str::to_owned),
        strength: Some("1662?".into()),
        change: Some("+162".into()),
    };
    Scene {
        players: Some(ByColor::from_fn(plate)),
        clocks: Some(ByColor::from_fn(|_| "13d 23h".into())),
        ..opening("e2e4 e7e6 d2d4 g8f6 g1f3 f8b4")
    }
}

fn hostile_names() -> [String; 6] {
    [
        "W".repeat(5000),
        "Z\u{35b}\u{346}\u{33e}\u{34c}a\u{31b}\u{322}\u{327}".repeat(40),
        "鬱龘齉爨".repeat(16),
        "\u{202e}محمد (1) \u{2067}דן ﷽ ".repeat(8),
        format!("ก{}", "\u{e49}\u{e47}".repeat(90)),
        "👑\u{200d}\u{0}".into(),
    ]
}

#[test]
fn each_kind_of_board_has_a_band_of_its_own_in_every_theme() {
    for theme in Theme::ALL {
        let looks = KINDS.map(|kind| {
            let scene = Scene {
                theme,
                ..opening("")
            };
            let picture = Picture::of(&scene.labelled(kind, "Label"));
            (picture.at(1, 1), picture.at(1, BOARD_TOP))
        });
        for (index, (band, frame)) in looks.iter().enumerate() {
            assert!(looks[..index].iter().all(|other| other.0 != *band));
            assert_eq!(*frame == theme.colors().border, index < 2, "{theme}");
        }
    }
}

#[test]
fn the_label_the_text_and_the_move_each_show_in_the_band() {
    let band = |scene: Scene| Picture::of(&scene).area(0, 0, WIDTH, BAND);
    let moved = |written: &str| Scene {
        written_move: Some(written.into()),
        ..opening("")
    };
    let bands = [
        band(opening("")),
        band(opening("e2e4")),
        band(opening("").labelled(Kind::Game, "Game 3")),
        band(opening("").with_headline("Paused")),
        band(moved("1. ?f3")),
        band(moved("1. ♘f3")),
        band(moved("1. ♗f3")),
    ];
    for (index, one) in bands.iter().enumerate() {
        assert!(!bands[..index].contains(one), "{index}");
    }
}

#[test]
fn a_move_in_any_notation_has_only_letters_that_figures_can_draw() {
    let moves = "e2e4 a7a6 e4e5 d7d5 e5d6 g8f6 d6c7 e7e6 c7b8q a8b8 f1b5 a6b5 g1f3 f8e7 e1g1";
    let line = Line::new(Position::start()).followed_by(moves).unwrap();
    for (style, letters) in Notation::ALL
        .into_iter()
        .flat_map(|it| Letters::ALL.map(|l| (it, l)))
    {
        for (ply, &played) in line.moves().iter().enumerate() {
            let written = notation::numbered(&line.up_to(ply), played, style, letters);
            let is_drawn = |letter| letter <= font::LAST_LETTER || ('♔'..='♟').contains(&letter);
            assert!(written.chars().all(is_drawn), "{written}");
            assert!(font::width(&written) <= 280, "{written}");
        }
    }
}

#[test]
fn a_bar_shows_the_name_or_else_the_handle_or_else_the_colour() {
    let bar = |name, handle| Picture::of(&named(name, handle)).area(0, NEAR_BAR_TOP, WIDTH, BAR);
    assert!(bar("Zoë", Some("z")) == bar("Zoë", None));
    assert!(bar("Zoë", None) != bar("Zoe", None));
    assert!(bar("👑", Some("king")) == bar("@king", None));
    assert!(bar("👑", None) == bar("White", None));
}

#[test]
fn no_name_reaches_the_board_the_band_or_the_clock() {
    let outside = |mut scene: Scene| {
        scene.captured = ByColor::from_fn(|_| Role::ALL.repeat(2));
        let picture = Picture::of(&scene);
        [
            picture.area(0, 0, WIDTH, FAR_BAR_TOP),
            picture.area(
                0,
                FAR_BAR_TOP + BAR,
                WIDTH,
                NEAR_BAR_TOP - FAR_BAR_TOP - BAR,
            ),
            picture.area(MARGIN + BOARD - 120, NEAR_BAR_TOP, 120 + MARGIN, BAR),
        ]
    };
    let plain = outside(named("al", None));
    for name in hostile_names() {
        assert!(outside(named(&name, None)) == plain, "{name}");
    }
}

#[test]
fn the_busiest_board_is_at_most_32_kb() {
    use Square::*;
    let arrows = [(A1, H8), (H1, A8), (B1, C3), (A3, F8), (H3, C8)].map(|(from, to)| Arrow {
        from,
        to,
        tone: [Tone::Good, Tone::Bad, Tone::Neutral][from as usize % 3],
    });
    // Scattered, so that few squares repeat along a rank.
    let board = "r2qk2r/pb1n1pb1/1p3n1p/2ppp1p1/P1B1P1P1/1PNP1N1P/2P1QP2/R1B2RK1";
    // These two take the most bytes.
    for (index, name) in hostile_names()[2..4].iter().enumerate() {
        for theme in Theme::ALL {
            let scene = Scene {
                theme,
                coordinates: Coordinates::Descriptive,
                written_move: Some("103... KB-QN5 ch".into()),
                arrows: arrows.into(),
                board: board.parse().unwrap(),
                captured: ByColor::from_fn(|_| vec![Role::Queen, Role::Knight, Role::Pawn]),
                ..named(name, None)
            };
            let scene = scene.labelled(KINDS[index + 2], "½–½");
            let png = RENDERER.png(&scene.with_headline("Draw by insufficient material"));
            let bytes = png.unwrap().len();
            assert!(bytes <= 32_000, "{theme}, {name}: {bytes} bytes");
        }
    }
}

#[test]
fn each_player_has_a_disc_of_their_colour_whoever_is_to_move() {
    for turn in Color::ALL {
        let picture = Picture::of(&Scene {
            turn,
            ..opening("")
        });
        let disc = |top| brightness(picture.at(MARGIN + 20, top + BAR / 2));
        assert!(disc(NEAR_BAR_TOP) > 240 && disc(FAR_BAR_TOP) < 30);
    }
}

#[test]
fn a_full_board_with_long_names_needs_only_the_fastest_compression() {
    for theme in Theme::ALL {
        let scene = Scene {
            theme,
            written_move: Some("3... Bb4+".into()),
            ..named("Alexander_Petrov", None).labelled(Kind::Game, "Game 1234")
        };
        let frame = RENDERER.frame(&scene);
        let fastest = crate::render::paeth::compress(frame.pixels(), WIDTH, &[]).unwrap();
        let png = RENDERER.png(&scene).unwrap();
        assert!(
            png.len() > fastest.len(),
            "{theme}: {} bytes",
            fastest.len()
        );
    }
}

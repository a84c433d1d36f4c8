//! The built-in pieces, an operator's own, and how little the palette loses of either.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::chess::Bitboard;
use crate::render::background::Background;
use crate::render::pieces::PieceSet;
use crate::render::{Theme, highlight};

/// All twelve pieces on both colours of square, and all twelve again for highlighting.
const ALL_PIECES: &str = "KQRBNP2/KQRBNP2/kqrbnp2/kqrbnp2/8/8/KQRBNP2/kqrbnp2";

fn svg(view_box: &str, body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view_box}">{body}</svg>"#)
}

/// A set of shaded balls, each of its own hue.
fn colorful_set() -> TempDir {
    let folder = TempDir::new().unwrap();
    for (hue, name) in (0..)
        .step_by(30)
        .zip("wK wQ wR wB wN wP bK bQ bR bB bN bP".split(' '))
    {
        let ball = format!(
            r#"<radialGradient id="g"><stop stop-color="hsl({hue},90%,70%)"/>
               <stop offset="1" stop-color="hsl({hue},90%,35%)"/></radialGradient>
               <circle r="400" fill="url(#g)" stroke="black" stroke-width="30"/>"#
        );
        fs::write(
            folder.path().join(format!("{name}.svg")),
            svg("-500 -500 1000 1000", &ball),
        )
        .unwrap();
    }
    folder
}

/// The mean and the worst error in brightness, and the mean error in a channel, against the
/// occupied squares in full colour.
fn loss(renderer: &Renderer, pieces: &PieceSet, theme: Theme) -> (f64, u32, f64) {
    let scene = Scene {
        theme,
        last_move: Some((Square::B1, Square::B2)),
        check: Some(Square::A1),
        marks: Bitboard::from_iter([Square::E1, Square::E2]),
        ..placed(ALL_PIECES)
    };
    let picture = Picture::by(renderer, &scene);
    let (mut errors, mut channels) = (Vec::new(), 0);
    for (square, piece) in scene.board.pieces() {
        let tile = Background {
            highlight: highlight(&scene, square),
            dark: !square.is_light(),
        };
        let tile = tile.draw(&theme.colors());
        let layers = pieces.on_square(piece).pixels().iter().zip(tile.pixels());
        for ((&top, &bottom), drawn) in layers.zip(picture.square(square)) {
            let exact = over(top, over(bottom, [0; 3]));
            errors.push(brightness(exact).abs_diff(brightness(drawn)));
            channels += (0..3)
                .map(|i| u32::from(exact[i].abs_diff(drawn[i])))
                .sum::<u32>();
        }
    }
    let mean = |sum: u32| f64::from(sum) / errors.len() as f64;
    (
        mean(errors.iter().sum()),
        *errors.iter().max().unwrap(),
        mean(channels) / 3.0,
    )
}

fn refusal(folder: &TempDir) -> String {
    Renderer::with_pieces(folder.path())
        .unwrap_err()
        .to_string()
}

#[test]
fn every_piece_differs_from_every_other_on_both_colors() {
    let picture = Picture::of(&placed(ALL_PIECES));
    for parity in 0..2 {
        let cells = (0..4).flat_map(|row| (0..6).map(move |column| (column, row)));
        let tiles: Vec<_> = (cells.chain([(0, 4), (1, 4)]))
            .filter(|(column, row)| (column + row) % 2 == parity)
            .map(|(column, row)| picture.cell(column, row))
            .collect();
        assert_eq!(tiles.len(), 13, "twelve pieces and an empty square");
        for (i, a) in tiles.iter().enumerate() {
            for (j, b) in tiles[..i].iter().enumerate() {
                assert!(grey_difference(a, b) > 400, "tiles {i} and {j}");
            }
        }
    }
}

#[test]
fn white_pieces_are_light_and_black_ones_dark() {
    let picture = Picture::of(&placed(ALL_PIECES));
    for column in 0..6 {
        let base = |row| brightness(picture.cell(column, row)[68 * SQUARE + SQUARE / 2]);
        assert!(base(0) > 240 && base(2) < 60, "column {column}");
    }
}

#[test]
fn the_palette_loses_nothing_that_shows() {
    let pieces = PieceSet::built_in();
    for theme in Theme::ALL {
        let (mean, worst, channel) = loss(&RENDERER, &pieces, theme);
        assert!(
            mean < 1.0 && worst <= 32 && channel < 1.5,
            "{theme}: {mean}, {worst}, {channel}"
        );
    }
}

#[test]
fn colorful_pieces_keep_their_colors() {
    let folder = colorful_set();
    let renderer = Renderer::with_pieces(folder.path()).unwrap();
    let (mean, worst, channel) = loss(
        &renderer,
        &PieceSet::load(folder.path()).unwrap(),
        Theme::Brown,
    );
    assert!(
        mean < 2.5 && worst <= 32 && channel < 4.0,
        "{mean}, {worst}, {channel}"
    );
}

#[test]
fn a_piece_may_have_any_letter_case_any_shape_and_a_byte_order_mark() {
    let folder = colorful_set();
    fs::remove_file(folder.path().join("wK.svg")).unwrap();
    let post = svg("0 0 1 2", r#"<rect width="1" height="2" fill="lime"/>"#);
    let saved = format!("\u{feff}<?xml version=\"1.0\"?>\r\n{post}\r\n");
    fs::write(folder.path().join("Wk.SVG"), saved).unwrap();

    let renderer = Renderer::with_pieces(folder.path()).unwrap();
    let king = Picture::by(&renderer, &opening("")).square(Square::E1);
    let (dark, lime) = (Theme::Brown.colors().squares[1], [0, 255, 0]);
    assert_eq!(
        [king[19], king[20], king[59], king[60]],
        [dark, lime, lime, dark]
    );
}

#[test]
fn all_missing_files_are_named_at_once() {
    let folder = colorful_set();
    for name in ["wN.svg", "bQ.svg"] {
        fs::remove_file(folder.path().join(name)).unwrap();
    }
    assert!(refusal(&folder).contains("has no wN.svg, bQ.svg."));
}

#[test]
fn a_bad_file_is_named_with_its_fault() {
    let folder = colorful_set();
    for (content, fault) in [
        (b"<svg".to_vec(), "bR.svg is not usable SVG"),
        (b"\x89PNG\r\n".to_vec(), "bR.svg is not usable SVG"),
        (Vec::new(), "bR.svg is not usable SVG"),
        (
            svg("0 0 9 9", "<text y='8'>R</text>").into(),
            "bR.svg draws nothing",
        ),
        (vec![b' '; 2 << 20], "bR.svg is larger than 1024 KiB"),
    ] {
        fs::write(folder.path().join("bR.svg"), content).unwrap();
        let message = refusal(&folder);
        assert!(message.contains(fault), "{message}");
    }
}

#[test]
fn a_missing_folder_is_named() {
    let path = TempDir::new().unwrap().path().join("nowhere");
    let message = Renderer::with_pieces(&path).unwrap_err().to_string();
    assert!(message.starts_with(&format!("cannot read {}", path.display())));
}

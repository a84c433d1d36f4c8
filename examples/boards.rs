//! Draws the pictures in the manual: `cargo run --no-default-features --example boards docs/images`.
//!
//! A second argument names a folder of pieces to draw them with.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};
use rookery::chess::{Bitboard, ByColor, Line, Position, Square};
use rookery::render::{Arrow, Coordinates, Renderer, Scene, Theme, Tone};

/// D. Byrne against Fischer, New York 1956, as far as 18...Bxc4+.
const GAME: &str = "g1f3 g8f6 c2c4 g7g6 b1c3 f8g7 d2d4 e8g8 c1f4 d7d5 d1b3 d5c4 b3c4 c7c6 \
                    e2e4 b8d7 a1d1 d7b6 c4c5 c8g4 f4g5 b6a4 c5a3 a4c3 b2c3 f6e4 g5e7 d8b6 \
                    f1c4 e4c3 e7c5 f8e8 e1f1 g4e6 c5b6 e6c4";

fn main() -> Result<()> {
    let mut args = std::env::args_os().skip(1).map(PathBuf::from);
    let out = args
        .next()
        .context("usage: boards OUTPUT_FOLDER [PIECES_FOLDER]")?;
    let renderer = match args.next() {
        Some(pieces) => Renderer::with_pieces(&pieces)?,
        None => Renderer::new(),
    };
    fs::create_dir_all(&out)?;

    fs::write(out.join("annotated.png"), renderer.png(&annotated()?)?)?;
    themes(&renderer, after(36)?)?.save_png(out.join("themes.png"))?;
    Ok(())
}

fn after(plies: usize) -> Result<Scene> {
    let game = Line::new(Position::start()).followed_by(GAME);
    let mut line = game.context("an illegal move")?;
    line.truncate(plies);
    Ok(Scene::of_line(&line))
}

/// The position before 17...Be6, with all that a scene can add to a board.
fn annotated() -> Result<Scene> {
    use Square::{B1, B5, B6, C3, C5, D1, E6, G4};
    let arrow = |from, to, tone| Arrow { from, to, tone };
    let mut scene = after(33)?;
    scene.theme = Theme::Green;
    scene.coordinates = Coordinates::Descriptive;
    scene.clocks = Some(ByColor {
        white: "41:07".into(),
        black: "19:58".into(),
    });
    scene.arrows = vec![
        arrow(G4, E6, Tone::Good),
        arrow(C3, B5, Tone::Bad),
        arrow(C5, B6, Tone::Neutral),
    ];
    scene.dots = Bitboard::from_iter([B1, D1]);
    scene.marks = C3.into();
    Ok(scene)
}

/// One scene in every theme, side by side at a quarter of the size.
fn themes(renderer: &Renderer, mut scene: Scene) -> Result<Pixmap> {
    const GAP: u32 = 8;
    let mut boards = Vec::new();
    for theme in Theme::all() {
        scene.theme = theme;
        let png = renderer.png(&scene)?;
        boards.push(halve(&halve(&Pixmap::decode_png(&png)?)?)?);
    }
    let step = boards[0].width() + GAP;
    let width = step * u32::try_from(boards.len())? - GAP;
    let mut strip = Pixmap::new(width, boards[0].height()).context("an empty picture")?;
    for (x, board) in (0..).step_by(step as usize).zip(&boards) {
        let paint = PixmapPaint::default();
        strip.draw_pixmap(x, 0, board.as_ref(), &paint, Transform::identity(), None);
    }
    Ok(strip)
}

/// Halving is the one reduction in which a bilinear filter skips no pixel.
fn halve(picture: &Pixmap) -> Result<Pixmap> {
    let mut half =
        Pixmap::new(picture.width() / 2, picture.height() / 2).context("an empty picture")?;
    let paint = PixmapPaint {
        quality: FilterQuality::Bilinear,
        ..PixmapPaint::default()
    };
    half.draw_pixmap(
        0,
        0,
        picture.as_ref(),
        &paint,
        Transform::from_scale(0.5, 0.5),
        None,
    );
    Ok(half)
}

//! Rookery's renderer beside resvg on a whole board and python-chess with cairosvg.
//!
//! The contestants take turns on each position, and each keeps its best time.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};
use rookery::Driver;
use rookery::chess::{Color, Line, Position, Role, Square};
use rookery::render::{Arrow, Renderer, Replay, Scene, Tone};

use crate::games::{Games, ROOT};
use crate::python::Painter;
use crate::table::{Figure, Row, Target};

pub const TRIES: usize = 3;
const POSITIONS: usize = 100;
const GIFS: usize = 10;
const GIF_PLIES: usize = 90;

#[derive(Clone, Copy)]
pub struct Sample {
    pub time: Duration,
    pub bytes: u64,
}

pub fn measure(games: &Games) -> Result<Vec<Row>> {
    let (renderer, side) = (Renderer::new(), side()?);
    let start = Instant::now();
    renderer.png(&Scene::new(&Position::start()))?;
    let cold = start.elapsed();

    let (pieces, mut python) = (piece_definitions()?, Painter::start()?);
    let mut samples = Vec::new();
    for line in positions(&games.lines, POSITIONS) {
        let scene = Driver::with_names(Scene::of_line(&line));
        let mut annotated = scene.clone();
        let tone = Tone::Good;
        annotated
            .arrows
            .extend(scene.last_move.map(|(from, to)| Arrow { from, to, tone }));
        samples.push([
            best_of(|| Ok(renderer.png(&scene)?))?,
            best_of(|| Ok(renderer.png(&annotated)?))?,
            best_of(|| whole_svg(&scene, &pieces, side))?,
            python.draw(&line)?,
        ]);
    }

    let column = |index: usize| samples.iter().map(move |row| row[index]);
    let mean = |index| column(index).map(|each| each.time).sum::<Duration>() / POSITIONS as u32;
    let largest = |index| Figure::Bytes(column(index).fold(0, |most, each| each.bytes.max(most)));
    let mut gifs = Vec::new();
    for line in games
        .lines
        .iter()
        .filter(|line| line.moves().len() >= GIF_PLIES)
        .take(GIFS)
    {
        let mut replay = Driver::replay_with_names(Replay::new(line.clone()));
        replay.line.truncate(GIF_PLIES);
        gifs.push(best_of(|| Ok(renderer.gif(&replay)?))?);
    }
    let gif_time = gifs
        .iter()
        .map(|gif| gif.time)
        .sum::<Duration>()
        .checked_div(gifs.len() as u32);
    let gif_time = gif_time.with_context(|| format!("no game has {GIF_PLIES} plies"))?;
    let gif_bytes = gifs.iter().map(|gif| gif.bytes).sum::<u64>() / gifs.len() as u64;
    let [ours, arrow, resvg, python] = [0, 1, 2, 3];
    Ok(vec![
        Row::new("Position to PNG", mean(ours))
            .beside("python-chess and cairosvg", mean(python))
            .target(Target::Faster(200.0)),
        Row::new("Position to PNG", mean(ours))
            .beside("resvg on one SVG", mean(resvg))
            .target(Target::Faster(40.0)),
        Row::new("The largest of those PNGs", largest(ours))
            .beside("python-chess and cairosvg", largest(python))
            .target(Target::Under(Figure::Bytes(32_000))),
        Row::new("Position to PNG, with an arrow", mean(arrow)),
        Row::new("The first PNG, with nothing cached", cold),
        Row::new(format!("A GIF of {GIF_PLIES} plies"), gif_time)
            .beside("one board", mean(ours))
            .target(Target::Within(150.0)),
        Row::new("Its size", Figure::Bytes(gif_bytes)),
    ])
}

/// The others draw squares, so they get the square with as many pixels as our picture.
pub fn side() -> Result<u32> {
    let picture = Renderer::new().png(&Scene::new(&Position::start()))?;
    let mut decoder = png::Decoder::new(std::io::Cursor::new(picture));
    let (width, height) = decoder.read_header_info()?.size();
    Ok((width * height).isqrt())
}

/// The beginnings of `lines` that end at `count` moves, evenly spaced among them all.
pub fn positions(lines: &[Line], count: usize) -> Vec<Line> {
    let all: Vec<_> = (lines.iter())
        .flat_map(|line| (1..=line.moves().len()).map(move |plies| (line, plies)))
        .collect();
    let position = |index: usize| {
        let (line, plies) = all[(2 * index + 1) * all.len() / (2 * count)];
        let mut line = line.clone();
        line.truncate(plies);
        line
    };
    (0..count).map(position).collect()
}

fn best_of(mut draw: impl FnMut() -> Result<Vec<u8>>) -> Result<Sample> {
    let (mut time, mut bytes) = (Duration::MAX, 0);
    for _ in 0..TRIES {
        let start = Instant::now();
        bytes = std::hint::black_box(draw()?).len() as u64;
        time = time.min(start.elapsed());
    }
    Ok(Sample { time, bytes })
}

/// Our pieces as SVG symbols, each named by its FEN letter.
fn piece_definitions() -> Result<String> {
    let mut symbols = String::new();
    for color in Color::ALL {
        for role in Role::ALL {
            let path = format!(
                "{ROOT}/assets/pieces/{}{}.svg",
                color.pick('w', 'b'),
                role.char()
            );
            let svg = std::fs::read_to_string(&path).context(path)?;
            symbols.push_str(&format!(
                r#"<symbol id="{}">{svg}</symbol>"#,
                role.of(color).char()
            ));
        }
    }
    Ok(symbols)
}

/// The obvious way to use resvg, on bare squares and pieces: write SVG, parse, draw and encode.
fn whole_svg(scene: &Scene, pieces: &str, side: u32) -> Result<Vec<u8>> {
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8" width="{side}" height="{side}">{pieces}"#
    );
    for square in Square::ALL {
        let (x, y) = (square.file() as u8, 7 - square.rank() as u8);
        let place = format!(r#"x="{x}" y="{y}" width="1" height="1""#);
        let fill = if square.is_light() {
            "#f1dfbf"
        } else {
            "#b68b64"
        };
        svg.push_str(&format!(r#"<rect {place} fill="{fill}"/>"#));
        if let Some(piece) = scene.board.piece_at(square) {
            svg.push_str(&format!(r##"<use {place} href="#{}"/>"##, piece.char()));
        }
    }
    svg += "</svg>";
    let tree = Tree::from_str(&svg, &Options::default(), &Resolvers::default())?;
    let mut pixmap = Pixmap::new(side, side).context("the picture is empty")?;
    resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
    Ok(pixmap.encode_png()?)
}

//! Rookery's renderer beside resvg on a whole board and python-chess with cairosvg.
//!
//! The contestants take turns on each position, and each keeps its best time, so a busy machine
//! does not favour any of them. `ROOKERY_PYTHON` names an interpreter with `chess` and `cairosvg`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};
use rookery::chess::{Color, Line, Position, Role, Square};
use rookery::render::{Arrow, Renderer, Replay, Scene, Tone};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const TRIES: usize = 3;
/// Every so many plies make a position. An odd number alternates the side to move.
const STRIDE: usize = 3;

#[derive(Clone, Copy)]
struct Sample {
    time: Duration,
    bytes: usize,
}

fn main() -> Result<()> {
    let games = games()?;
    let lines: Vec<_> = games.iter().flat_map(sample).collect();
    let renderer = Renderer::new();
    let start = Instant::now();
    let first = renderer.png(&Scene::new(&Position::start()))?;
    let cold = start.elapsed();

    // The others draw squares, so they get the square with as many pixels as our picture.
    let (width, height) = png::Decoder::new(std::io::Cursor::new(first))
        .read_header_info()?
        .size();
    let side = (width * height).isqrt();
    let pieces = piece_definitions()?;
    let mut python = Python::start(side)?;

    let mut samples = Vec::new();
    for line in &lines {
        let scene = Scene::of_line(line);
        let mut annotated = scene.clone();
        let tone = Tone::Good;
        annotated
            .arrows
            .extend(scene.last_move.map(|(from, to)| Arrow { from, to, tone }));
        samples.push([
            best_of(|| Ok(renderer.png(&scene)?))?,
            best_of(|| Ok(renderer.png(&annotated)?))?,
            best_of(|| whole_svg(&scene, &pieces, side))?,
            python.draw(line)?,
        ]);
    }
    python.finish()?;

    println!("{} positions, best of {TRIES} each", lines.len());
    println!("Rookery draws {width} x {height} px, the others {side} x {side} px");
    println!("Rookery's first board, with nothing cached: {cold:.1?}\n");
    report(&samples);
    replays(&renderer, &games)
}

/// The cost of each game's GIF, in that game's own single boards.
fn replays(renderer: &Renderer, games: &[Line]) -> Result<()> {
    println!("\n{:28}{:>10}{:>9}{:>9}", "", "ms", "boards", "KB");
    for game in games {
        let boards = sample(game)
            .map(|line| Scene::of_line(&line))
            .map(|scene| Ok(best_of(|| Ok(renderer.png(&scene)?))?.time))
            .collect::<Result<Vec<_>>>()?;
        let board = boards.iter().sum::<Duration>() / boards.len() as u32;
        let replay = Replay::new(game.clone());
        let Sample { time, bytes } = best_of(|| Ok(renderer.gif(&replay)?))?;
        println!(
            "{:28}{:>10.2}{:>8.1}x{:>9.1}",
            format!("A replay of {} plies", game.moves().len()),
            time.as_secs_f64() * 1000.0,
            time.div_duration_f64(board),
            bytes as f64 / 1000.0,
        );
    }
    Ok(())
}

fn report(samples: &[[Sample; 4]]) {
    let names = [
        "Rookery",
        "Rookery, with an arrow",
        "resvg, the board as one SVG",
        "python-chess and cairosvg",
    ];
    let count = samples.len() as f64;
    let column = |index: usize| samples.iter().map(move |row| row[index]);
    let seconds = |index| {
        column(index)
            .map(|each| each.time.as_secs_f64())
            .sum::<f64>()
            / count
    };
    println!(
        "{:28}{:>10}{:>9}{:>9}{:>9}",
        "", "mean ms", "speed", "mean KB", "max KB"
    );
    for (index, name) in names.into_iter().enumerate() {
        let sizes = || column(index).map(|each| each.bytes as f64 / 1000.0);
        println!(
            "{name:28}{:>10.2}{:>8.1}x{:>9.1}{:>9.1}",
            seconds(index) * 1000.0,
            seconds(names.len() - 1) / seconds(index),
            sizes().sum::<f64>() / count,
            sizes().fold(0.0, f64::max),
        );
    }
}

fn games() -> Result<Vec<Line>> {
    let rows = include_str!("board/games.txt").lines();
    rows.filter(|row| !row.starts_with('#'))
        .map(|moves| Line::new(Position::start()).followed_by(moves))
        .collect::<Option<_>>()
        .context("a move in games.txt is illegal")
}

/// The game as far as every [`STRIDE`]th ply.
fn sample(game: &Line) -> impl Iterator<Item = Line> {
    (1..=game.moves().len()).step_by(STRIDE).map(|plies| {
        let mut line = game.clone();
        line.truncate(plies);
        line
    })
}

fn best_of(mut draw: impl FnMut() -> Result<Vec<u8>>) -> Result<Sample> {
    let (mut time, mut bytes) = (Duration::MAX, 0);
    for _ in 0..TRIES {
        let start = Instant::now();
        bytes = std::hint::black_box(draw()?).len();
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

/// `board/peer.py`, which times itself so that its start and its imports do not count.
struct Python {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Python {
    const HINT: &str = "no answer from Python: run `pip install chess cairosvg`, \
                        or set ROOKERY_PYTHON to an interpreter that has them";

    fn start(side: u32) -> Result<Python> {
        let interpreter = std::env::var_os("ROOKERY_PYTHON").unwrap_or_else(|| "python3".into());
        let mut child = Command::new(interpreter)
            .arg(format!("{ROOT}/benches/board/peer.py"))
            .args([side.to_string(), TRIES.to_string()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context(Python::HINT)?;
        let answers = BufReader::new(child.stdout.take().context(Python::HINT)?);
        Ok(Python { child, answers })
    }

    fn draw(&mut self, line: &Line) -> Result<Sample> {
        let (before, last) = line.steps().next_back().context("the line has no move")?;
        let input = self.child.stdin.as_mut().context(Python::HINT)?;
        writeln!(input, "{} {}", before.uci(last), line.position().fen()).context(Python::HINT)?;

        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        let (seconds, bytes) = answer.trim().split_once(' ').context(Python::HINT)?;
        Ok(Sample {
            time: Duration::from_secs_f64(seconds.parse()?),
            bytes: bytes.parse()?,
        })
    }

    fn finish(mut self) -> Result<()> {
        // Waiting closes the script's input, which ends it.
        let status = self.child.wait()?;
        anyhow::ensure!(status.success(), "Python ended with {status}");
        Ok(())
    }
}

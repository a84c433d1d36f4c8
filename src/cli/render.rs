//! `rookery render`: one board as a PNG.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};

use super::board_options::BoardOptions;
use crate::chess::{Position, Square, Variant};
use crate::render::Scene;

#[derive(clap::Args)]
pub struct Args {
    /// The position, in quotes
    fen: String,
    /// Where to write the PNG
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The move to highlight, such as e2e4
    #[arg(long, value_name = "UCI", value_parser = squares)]
    last: Option<(Square, Square)>,
    #[command(flatten)]
    board: BoardOptions,
}

pub fn run(args: &Args) -> Result<()> {
    // A picture shows no castling rights, so the more lenient rules will do.
    let (position, dropped) = Position::from_fen(&args.fen, Variant::Chess960)
        .map_err(|error| anyhow!("cannot use that FEN: {error}"))?;
    for note in dropped {
        eprintln!("{note}");
    }
    let scene = Scene {
        orientation: args.board.orientation(),
        theme: args.board.theme,
        last_move: args.last,
        ..Scene::new(&position)
    };
    std::fs::write(&args.output, args.board.renderer()?.png(&scene)?)
        .with_context(|| format!("cannot write {}", args.output.display()))
}

fn squares(typed: &str) -> Result<(Square, Square), &'static str> {
    let uci = typed.trim().to_lowercase().replace(['-', ' '], "");
    let square = |range| uci.get(range).and_then(Square::from_name);
    match (square(0..2), square(2..4), uci.get(4..)) {
        (Some(from), Some(to), Some("" | "q" | "r" | "b" | "n")) => Ok((from, to)),
        _ => Err("give two squares, such as e2e4"),
    }
}

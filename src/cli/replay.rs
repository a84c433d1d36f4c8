//! `rookery replay`: one game of a file as an animated GIF.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::board_options::BoardOptions;
use super::input;
use crate::chess::Line;
use crate::chess::notation::Letters;
use crate::chess::pgn::Reader;
use crate::render::Replay;

#[derive(clap::Args)]
pub struct Args {
    /// PGN, or bare moves in any notation; - is standard input
    file: PathBuf,
    /// Where to write the GIF
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Which game of the file, counting from 1 [default: the first]
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    #[command(flatten)]
    board: BoardOptions,
    /// The language of the file's piece letters, such as german, spanish or russian
    #[arg(long, value_name = "LANG", default_value = "english")]
    letters: Letters,
}

pub fn run(args: &Args) -> Result<()> {
    let [from, to] = [&args.file, &args.output].map(|path| path.canonicalize().ok());
    ensure!(
        from.is_none() || from != to,
        "that would write over the game itself; give -o another name, such as game.gif"
    );
    let replay = Replay {
        orientation: args.board.orientation(),
        theme: args.board.theme,
        ..Replay::new(chosen_game(args)?)
    };
    if replay.line.moves().len() > Replay::MOST_PLIES {
        eprintln!(
            "note: The game is longer than {} plies, so the replay skips some.",
            Replay::MOST_PLIES
        );
    }
    std::fs::write(&args.output, args.board.renderer()?.gif(&replay)?)
        .with_context(|| format!("cannot write {}", args.output.display()))
}

fn chosen_game(args: &Args) -> Result<Line> {
    let (source, _) = input::open(&args.file)?;
    let wanted = args.game.map_or(1, NonZeroUsize::get);
    let mut games = Reader::new(source, args.letters);
    let game = match (1..=wanted).zip(games.by_ref()).last() {
        Some((_, Err(error))) if error.is_of_whole_file() => return Err(error.into()),
        Some((number, game)) if number == wanted => game?,
        last => bail!(
            "there is no game {wanted}: the file ends with game {}. Choose another with --game",
            last.map_or(0, |(number, _)| number)
        ),
    };
    for warning in &game.warnings {
        eprintln!("warning: {warning}");
    }
    if args.game.is_none() && games.next().is_some() {
        eprintln!("note: This is the first of several games. Choose another with --game.");
    }
    Ok(game.record.line)
}

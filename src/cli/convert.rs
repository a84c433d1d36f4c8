//! `rookery convert`: the games of a file, in another notation.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use indicatif::ProgressBar;

use super::input;
use crate::chess::Line;
use crate::chess::notation::{Letters, Notation};
use crate::chess::pgn::Reader;
use crate::decode::CodePage;

/// Below this size in bytes, a file is done before a progress bar could be seen.
const LARGE: u64 = 4 << 20;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// PGN, or bare moves in any notation; - is standard input
    file: PathBuf,
    /// What to write
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Pgn)]
    to: Format,
    /// The language of the file's piece letters, such as german, spanish or russian
    #[arg(long, value_name = "LANG", default_value = "english")]
    letters: Letters,
    /// The code page of a file that is not Unicode, such as windows-1251 [default: windows-1252]
    #[arg(long, value_name = "NAME")]
    encoding: Option<CodePage>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    /// Standard PGN, with the tags, comments and variations
    Pgn,
    /// One line of moves for each game
    Uci,
    /// The same as pgn, with the moves in English descriptive notation
    Descriptive,
}

/// Converts the file to standard output. The status is 1 if any game could not be read.
pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (source, size) = input::open(&args.file)?;
    // Output to the terminal would garble the progress bar.
    let progress = match size < LARGE || io::stdout().is_terminal() {
        true => ProgressBar::hidden(),
        false => input::progress_bar(size)?,
    };
    let mut status = ExitCode::SUCCESS;
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut games = Reader::new(progress.wrap_read(source), args.letters).encoded(args.encoding);
    let converted = games.try_for_each(|game| {
        let game = match game {
            Ok(game) => game,
            Err(error) => {
                status = ExitCode::FAILURE;
                return report(&mut out, &progress, "error", error);
            }
        };
        for warning in &game.warnings {
            report(&mut out, &progress, "warning", warning)?;
        }
        let text = match args.to {
            Format::Pgn => game.annotated(Notation::San),
            Format::Descriptive => game.annotated(Notation::Descriptive),
            Format::Uci => uci(&game.record.line),
        };
        out.write_all(text.as_bytes())
    });
    match converted.and_then(|()| out.flush()) {
        // A reader such as `head` may leave once it has enough.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(error).context("cannot write the games")
        }
        _ => Ok(status),
    }
}

/// Writes to standard error, after the games that came before.
fn report(
    out: &mut impl Write,
    progress: &ProgressBar,
    kind: &str,
    message: impl Display,
) -> io::Result<()> {
    out.flush()?;
    let line = format!("{kind}: {message}\n");
    // Keep converting even if standard error is closed.
    let _ = progress.suspend(|| io::stderr().write_all(line.as_bytes()));
    Ok(())
}

fn uci(line: &Line) -> String {
    let moves: Vec<_> = line
        .steps()
        .map(|(position, played)| position.uci(played))
        .collect();
    moves.join(" ") + "\n"
}

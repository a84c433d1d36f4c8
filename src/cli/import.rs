//! `rookery import`: loading public collections into the data folder.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::{Files, input};
use crate::club::openings;
use crate::config::Config;
use crate::db::Database;
use crate::features::puzzle;

#[derive(clap::Subcommand)]
pub enum Collection {
    /// Load puzzles from the Lichess puzzle database
    Puzzles {
        /// Its CSV file, plain or compressed with zstd; - is standard input
        file: PathBuf,
        #[command(flatten)]
        files: Files,
    },
    /// Load the names of openings from Lichess's chess-openings
    Openings {
        /// Its folder, or .tsv files with the columns eco, name and pgn
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Forget the names that earlier imports loaded
        #[arg(long)]
        replace: bool,
        #[command(flatten)]
        files: Files,
    },
}

pub fn run(collection: Collection) -> Result<ExitCode> {
    match collection {
        Collection::Puzzles { file, files } => puzzles(&file, files),
        Collection::Openings {
            paths,
            replace,
            files,
        } => {
            let loaded = openings::import(&database(files)?.connection, &paths, replace);
            let _ = writeln!(io::stdout(), "{}", loaded.context("nothing was imported")?);
            Ok(ExitCode::SUCCESS)
        }
    }
}

/// The status is 1 if any row was left out.
fn puzzles(file: &Path, files: Files) -> Result<ExitCode> {
    let (source, size) = input::open(file)?;
    let progress = input::progress_bar(size)?;
    let database = database(files)?;
    let report = |line, cause: &str| {
        // Keep importing even if standard error is closed.
        let _ = progress.suspend(|| writeln!(io::stderr(), "error: line {line}: {cause}"));
    };
    let tally = puzzle::import(&database.connection, progress.wrap_read(source), report);
    progress.finish_and_clear();
    let tally = tally.with_context(|| format!("cannot import {}", file.display()))?;
    let _ = writeln!(io::stdout(), "{tally}");
    Ok(ExitCode::from(u8::from(tally.rejected > 0)))
}

/// Takes the data folder's lock, so the bot must be stopped.
fn database(files: Files) -> Result<Database> {
    let config = Config::load(files.config.as_deref())?;
    Database::open(&config.data_folder(files.data))
}

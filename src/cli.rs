//! The command line.

mod backup;
mod board_options;
mod convert;
mod doctor;
mod import;
mod input;
mod render;
mod replay;

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::app::{self, App, HOW_TO_CONNECT};
use crate::chat::console::Format;
use crate::config::Config;
use crate::runtime::Clock;

/// A chess bot for Discord and Matrix.
///
/// With no command, connects to each platform that is set up, or opens the console if none is.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    files: Files,
}

#[derive(Subcommand)]
enum Command {
    /// Connect to each platform that is set up
    Run(Files),
    /// Play in the terminal, or drive the bot from a script
    Console {
        #[command(flatten)]
        files: Files,
        /// Answer each line with one line of JSON
        #[arg(long)]
        json: bool,
        /// Start a clock that stands still except for /wait, such as 2026-01-01T12:00:00Z
        #[arg(long, value_name = "RFC3339")]
        start_time: Option<jiff::Timestamp>,
        /// Serve no web board. At a terminal, one is served on this machine by default
        #[arg(long)]
        no_web: bool,
    },
    /// Draw a position as a PNG
    Render(render::Args),
    /// Draw a game of a file as an animated GIF
    Replay(replay::Args),
    /// Convert a file of games to PGN, UCI or descriptive notation
    Convert(convert::Args),
    /// Load a public collection into the data folder, while the bot is stopped
    #[command(subcommand)]
    Import(import::Collection),
    /// Check the settings, the data folder, the tokens and the engine
    Doctor(Files),
    /// Back up the games and the Matrix keys, even while the bot runs
    Backup(backup::BackupArgs),
    /// Put a backup in the data folder, keeping what was there
    Restore(backup::RestoreArgs),
    /// Print a completion script for a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
struct Files {
    /// The settings [default: config.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Where games are kept [default: data]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    run(Cli::parse()).unwrap_or_else(|error| {
        app::logging::report_fatal(&error);
        ExitCode::FAILURE
    })
}

/// Makes a write past `ulimit -f` fail like one to a full disk, instead of killing the process.
#[cfg(unix)]
fn survive_file_size_limits() -> std::io::Result<()> {
    use std::sync::atomic::AtomicBool;
    static CAUGHT: AtomicBool = AtomicBool::new(false);
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, &CAUGHT).map(drop)
}

fn run(cli: Cli) -> Result<ExitCode> {
    #[cfg(unix)]
    survive_file_size_limits()?;
    match cli.command {
        None => serve(cli.files, true)?,
        Some(Command::Run(files)) => serve(files, false)?,
        Some(Command::Console {
            files,
            json,
            start_time,
            no_web,
        }) => {
            let clock = start_time.map_or(Clock::Real, |start| Clock::simulated(start.into()));
            let config = Config::load(files.config.as_deref())?;
            let format = if json { Format::Json } else { Format::Plain };
            open_console(config, files.data, clock, format, !no_web)?;
        }
        Some(Command::Convert(args)) => return convert::run(args),
        Some(Command::Import(collection)) => return import::run(collection),
        Some(Command::Render(args)) => render::run(&args)?,
        Some(Command::Replay(args)) => replay::run(&args)?,
        Some(Command::Doctor(files)) => return doctor::run(files),
        Some(Command::Backup(args)) => backup::backup(args)?,
        Some(Command::Restore(args)) => backup::restore(args)?,
        Some(Command::Completions { shell }) => {
            // The generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "rookery", &mut script);
            std::io::stdout().write_all(&script)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn serve(files: Files, or_console: bool) -> Result<()> {
    let config = Config::load(files.config.as_deref())?;
    if !config.platforms().is_empty() {
        app::logging::start("info", config.log.format);
        App::open(config, files.data, Clock::Real)?.serve()
    } else if or_console {
        eprintln!("No platform is set up, so this is the console. {HOW_TO_CONNECT}");
        open_console(config, files.data, Clock::Real, Format::Plain, true)
    } else {
        bail!("no platform is set up. {HOW_TO_CONNECT}")
    }
}

fn open_console(
    mut config: Config,
    data: Option<PathBuf>,
    clock: Clock,
    format: Format,
    with_web: bool,
) -> Result<()> {
    let is_at_terminal = format == Format::Plain && std::io::stdin().is_terminal();
    let free_port = is_at_terminal.then_some(0);
    config.web.port = config.web.port.or(free_port).filter(|_| with_web);
    app::logging::start("warn", config.log.format);
    App::open(config, data, clock)?.console(format)
}

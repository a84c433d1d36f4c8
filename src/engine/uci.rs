//! A client for engines that speak UCI, such as Stockfish. It trusts nothing that they say.

mod info;
mod locate;
mod position;
mod process;
#[cfg(all(test, unix))]
mod tests;

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use info::SearchInfo;
pub use locate::find;
pub use position::is_safe;
use process::Process;
use thiserror::Error;

use super::{Budget, Evaluation};
use crate::chess::{Line, Variant};

/// How long an engine may take to start, or to answer once its time is up.
pub const TIMEOUT: Duration = Duration::from_secs(10);

/// The most characters that are kept of anything an engine says.
const LONGEST_QUOTE: usize = 40;

/// How an engine failed.
#[derive(Debug, Error)]
pub enum UciError {
    #[error("the engine {} cannot be started: {cause}", program.display())]
    CannotStart { program: PathBuf, cause: io::Error },
    #[error("the engine exited without answering")]
    Exited,
    #[error("the engine did not answer in time")]
    Timeout,
    #[error("the engine printed far more than any answer needs")]
    TooMuchOutput,
    #[error("the engine chose {0:?}, which is not a legal move")]
    IllegalMove(String),
    #[error("the engine gave a move but no score")]
    NoScore,
    #[error("the engine does not play Chess960")]
    NoChess960,
}

/// A running engine, which is killed when this is dropped. After any [`UciError`], drop it.
#[derive(Debug)]
pub struct Engine {
    process: Process,
    timeout: Duration,
    name: String,
    plays_chess960: bool,
    variant: Variant,
}

impl Engine {
    pub fn start(program: &Path, timeout: Duration) -> Result<Self, UciError> {
        let mut process = Process::spawn(program)?;
        let (mut name, mut plays_chess960) = (String::new(), false);
        let deadline = Instant::now() + timeout;
        process.send("uci");
        loop {
            let said = process.receive(deadline)?;
            match said.split_whitespace().collect::<Vec<_>>()[..] {
                ["id", "name", ref words @ ..] => name = quoted(&words.join(" ")),
                ["option", "name", "UCI_Chess960", ..] => plays_chess960 = true,
                ["uciok"] => break,
                _ => {}
            }
        }
        if name.is_empty() {
            name.push_str("a UCI engine");
        }
        Ok(Self {
            process,
            timeout,
            name,
            plays_chess960,
            variant: Variant::Standard,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn set(&mut self, option: &str, value: impl Display) {
        self.process
            .send(format!("setoption name {option} value {value}"));
    }

    /// Searches the end of `line`, which must [be safe](is_safe) and have a legal move.
    pub fn evaluate(&mut self, line: &Line, budget: Budget) -> Result<Evaluation, UciError> {
        self.prepare(line.position().variant())?;
        self.process.send(position::command(line));
        self.process.send(format!(
            "go depth {} nodes {} movetime {}",
            budget.depth.min(99),
            budget.nodes,
            budget.time.as_millis()
        ));
        // Some engines heed only one of the limits, and have to be told when time is up.
        let (mut deadline, mut stopped) = (Instant::now() + budget.time, false);
        let mut search_info = SearchInfo::default();
        loop {
            let said = match self.process.receive(deadline) {
                Err(UciError::Timeout) if !stopped => {
                    self.process.send("stop");
                    (deadline, stopped) = (Instant::now() + self.timeout, true);
                    continue;
                }
                said => said?,
            };
            let mut words = said.split_whitespace();
            match words.next() {
                Some("info") => search_info.read(words),
                Some("bestmove") => {
                    return search_info.conclude(line.position(), words.next().unwrap_or_default());
                }
                _ => {}
            }
        }
    }

    /// Waits until it is ready, which also skips anything left over from the last search.
    fn prepare(&mut self, variant: Variant) -> Result<(), UciError> {
        if variant != self.variant {
            if !self.plays_chess960 {
                return Err(UciError::NoChess960);
            }
            self.set("UCI_Chess960", variant == Variant::Chess960);
            self.process.send("ucinewgame");
            self.variant = variant;
        }
        let deadline = Instant::now() + self.timeout;
        self.process.send("isready");
        while self.process.receive(deadline)?.trim() != "readyok" {}
        Ok(())
    }
}

/// An engine's words, made fit to show: short, and with nothing that chat or PGN would act on.
fn quoted(words: &str) -> String {
    let plain = |c: &char| c.is_alphanumeric() || " .-+()".contains(*c);
    let kept: String = words.chars().filter(plain).take(LONGEST_QUOTE).collect();
    kept.trim().to_owned()
}

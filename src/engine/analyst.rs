//! Analysis by the best engine available: a UCI engine if there is one, or else the built-in one.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::search::{ended, search};
use super::uci::{self, UciError};
use super::{Budget, Evaluation};
use crate::chess::{Line, Position};

const BUILT_IN: &str = "the built-in engine";

/// Nodes for each position. With these, a game of 40 moves is reviewed in a few seconds.
pub const USUAL_NODES: u32 = 150_000;
/// The most that such a position may take. More nodes get more time in proportion.
const USUAL_TIME: Duration = Duration::from_millis(300);

/// Which engine analyses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Program {
    BuiltIn,
    StockfishIfFound,
    /// A path, or a bare name to look for.
    Uci(PathBuf),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub program: Program,
    /// The effort on each position.
    pub nodes: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// The engine's name: "Stockfish 15.1", or "the built-in engine".
    pub engine: String,
    pub evaluation: Evaluation,
}

/// Clones share their engine processes: as many as have ever been in use at once.
#[derive(Clone, Debug)]
pub struct Analyst {
    budget: Budget,
    pool: Option<Arc<Pool>>,
}

#[derive(Debug)]
struct Pool {
    program: PathBuf,
    idle: Mutex<Vec<uci::Engine>>,
}

impl Analyst {
    /// Starts no process until one is needed.
    pub fn new(settings: &Settings) -> Self {
        let program = match &settings.program {
            Program::BuiltIn => None,
            Program::StockfishIfFound => uci::find("stockfish".as_ref()),
            Program::Uci(path) => Some(uci::find(path).unwrap_or_else(|| path.clone())),
        };
        let effort = settings.nodes as f64 / f64::from(USUAL_NODES);
        let idle = Mutex::default();
        Self {
            budget: Budget {
                depth: u8::MAX,
                nodes: settings.nodes,
                time: USUAL_TIME.mul_f64(effort.max(1.0)),
            },
            pool: program.map(|program| Arc::new(Pool { program, idle })),
        }
    }

    /// The built-in engine, at the usual effort.
    #[cfg(test)]
    pub fn built_in() -> Self {
        Self::new(&Settings {
            program: Program::BuiltIn,
            nodes: USUAL_NODES.into(),
        })
    }

    /// Analyses the position at the end of `line`. An engine that fails is restarted once.
    pub fn analyse(&self, line: &Line) -> Result<Analysis, UciError> {
        match &self.pool {
            Some(pool) if uci::is_safe(line) => pool.analyse(line, self.budget),
            _ => Ok(self.analyse_built_in(line)),
        }
    }

    pub fn analyse_built_in(&self, line: &Line) -> Analysis {
        Analysis {
            engine: BUILT_IN.to_owned(),
            evaluation: search(line, self.budget, &[]),
        }
    }

    /// The engine's name, once it has shown that it can find a move.
    pub fn check(&self) -> Result<String, UciError> {
        let mut shallow = self.clone();
        shallow.budget.depth = 1;
        Ok(shallow.analyse(&Line::new(Position::start()))?.engine)
    }
}

impl Pool {
    fn analyse(&self, line: &Line, budget: Budget) -> Result<Analysis, UciError> {
        let attempt = |idle: Option<uci::Engine>| {
            let start = || uci::Engine::start(&self.program, uci::TIMEOUT);
            let mut engine = idle.map_or_else(start, Ok)?;
            let analysis = Analysis {
                evaluation: ended(line).map_or_else(|| engine.evaluate(line, budget), Ok)?,
                engine: engine.name().to_owned(),
            };
            self.idle().push(engine);
            Ok(analysis)
        };
        let idle = self.idle().pop();
        attempt(idle).or_else(|error: UciError| {
            tracing::warn!("restarting the UCI engine: {error}");
            attempt(None)
        })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<uci::Engine>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

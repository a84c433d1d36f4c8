//! The peers that are written in Python. `ROOKERY_PYTHON` names an interpreter that has `chess`,
//! `cairosvg` and `gacrux`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use rookery::chess::Line;

use crate::board::{self, Sample, TRIES};
use crate::games::ROOT;

const HINT: &str = "no answer from Python: use scripts/bench, or set ROOKERY_PYTHON to an \
                    interpreter that has chess and cairosvg";

pub fn interpreter() -> Command {
    Command::new(std::env::var_os("ROOKERY_PYTHON").unwrap_or_else(|| "python3".into()))
}

/// The `peer.py` of a benchmark.
pub fn peer(benchmark: &str) -> Command {
    let mut command = interpreter();
    command.arg(format!("{ROOT}/benches/{benchmark}/peer.py"));
    command
}

/// python-chess with cairosvg. It times itself, so that its start and its imports do not count.
pub struct Painter {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Painter {
    pub fn start() -> Result<Self> {
        let mut child = peer("board")
            .args([board::side()?.to_string(), TRIES.to_string()])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context(HINT)?;
        let answers = BufReader::new(child.stdout.take().context(HINT)?);
        Ok(Self { child, answers })
    }

    pub fn draw(&mut self, line: &Line) -> Result<Sample> {
        let (before, last) = line.steps().next_back().context("the line has no move")?;
        let input = self.child.stdin.as_mut().context(HINT)?;
        writeln!(input, "{} {}", before.uci(last), line.position().fen()).context(HINT)?;

        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        let (seconds, bytes) = answer.trim().split_once(' ').context(HINT)?;
        Ok(Sample {
            time: Duration::from_secs_f64(seconds.parse()?),
            bytes: bytes.parse()?,
        })
    }
}

impl Drop for Painter {
    fn drop(&mut self) {
        // Waiting closes the script's input, which ends it.
        let _ = self.child.wait();
    }
}

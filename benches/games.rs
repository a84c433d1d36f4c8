//! The real games that the benchmarks draw, play and read.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rookery::chess::{Line, Position};

use crate::support;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Games {
    pub file: PathBuf,
    /// How many the file holds.
    pub count: usize,
    /// Those that begin from the usual position, each up to where the rules end it.
    pub lines: Vec<Line>,
}

impl Games {
    /// Those in `file`, or else in the public test data, or else the two that are kept here.
    pub fn find(file: Option<&Path>) -> Result<Self> {
        let file = match (file, std::env::var_os("ROOKERY_CORPUS")) {
            (Some(file), _) => file.to_owned(),
            (None, Some(_)) => support::corpus("pgn/many-games.pgn"),
            (None, None) => Path::new(ROOT).join("benches/games.pgn"),
        };
        let name = file.display();
        let mut convert = support::console::rookery(Path::new("."));
        let output = convert.args(["convert", "--to=uci"]).arg(&file).output()?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "cannot use {name}: {complaint}");
        let scores = String::from_utf8(output.stdout)?;
        let lines: Vec<_> = scores.lines().filter_map(replay).collect();
        ensure!(!lines.is_empty(), "{name} has no game from the usual start");
        let count = scores.lines().count();
        Ok(Self { file, count, lines })
    }

    /// The first `plies` moves of `count` games, in SAN. Games are repeated if there are too few.
    pub fn openings(&self, count: usize, plies: usize) -> Result<Vec<Vec<String>>> {
        let long = self.lines.iter().filter(|line| line.moves().len() > plies);
        let opening = |line| san(line).take(plies).collect();
        let openings: Vec<_> = long.cycle().take(count).map(opening).collect();
        ensure!(!openings.is_empty(), "no game has over {plies} plies");
        Ok(openings)
    }

    /// The text of the file, to be repeated.
    pub fn text(&self) -> Result<Vec<u8>> {
        let bytes = std::fs::read(&self.file).context("cannot read the games again")?;
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        Ok([text.trim_ascii(), b"\n\n"].concat())
    }
}

impl fmt::Display for Games {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.file.file_name().unwrap_or_default();
        write!(f, "the {} in {}", self.count, name.display())
    }
}

pub fn san(line: &Line) -> impl Iterator<Item = String> {
    line.steps().map(|(position, played)| position.san(played))
}

fn replay(score: &str) -> Option<Line> {
    let mut line = Line::new(Position::start());
    for uci in score.split_whitespace() {
        if line.verdict().is_none() {
            line.push(line.position().parse_uci(uci)?);
        }
    }
    (!line.moves().is_empty()).then_some(line)
}

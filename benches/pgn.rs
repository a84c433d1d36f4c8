//! `rookery convert` beside python-chess and pgn-extract, and on ten times the games.
//!
//! Each program reads the games over and over in one file, checks every move and writes PGN. GNU
//! time gives its processor time and its memory.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::games::Games;
use crate::python;
use crate::table::{Figure, Row, Target, grouped};

const RUNS: usize = 3;

struct Cost {
    games: usize,
    time: Duration,
    peak_bytes: u64,
}

impl Cost {
    fn rate(&self) -> Figure {
        Figure::rate(self.games, "games", self.time)
    }
}

pub fn measure(games: &Games) -> Result<Vec<Row>> {
    let mut rookery = Command::new(env!("CARGO_BIN_EXE_rookery"));
    let mut extract = Command::new("pgn-extract");
    let (rookery, extract) = (&*rookery.arg("convert"), &*extract.arg("--quiet"));
    let contestants = [
        (rookery, 10_000),
        (rookery, 100_000),
        (extract, 10_000),
        (&python::peer("pgn"), 1_000),
    ];

    // They take turns, and the median of each counts.
    let (folder, text) = (tempfile::tempdir()?, games.text()?);
    let mut runs = [const { Vec::new() }; 4];
    for _ in 0..RUNS {
        for (&(command, least), runs) in contestants.iter().zip(&mut runs) {
            let copies = usize::div_ceil(least, games.count);
            let input = folder.path().join(format!("{copies}.pgn"));
            if !input.exists() {
                fs::write(&input, text.repeat(copies))?;
            }
            runs.push(run(command, &input, copies * games.count)?);
        }
    }
    let [ours, tenfold, extract, python] = runs.map(|mut runs| {
        runs.sort_by_key(|cost| cost.time);
        runs.swap_remove(RUNS / 2)
    });

    let [few, many] = [ours.games, tenfold.games].map(|count| format!("{} games", grouped(count)));
    Ok(vec![
        Row::new("Reading PGN", ours.rate())
            .beside("python-chess", python.rate())
            .target(Target::Faster(20.0)),
        Row::new("Reading PGN", ours.rate())
            .beside("pgn-extract", extract.rate())
            .target(Target::Faster(1.0)),
        Row::new(format!("Reading {many}"), tenfold.time).beside(&few, ours.time),
        Row::new("Its peak memory", Figure::Bytes(tenfold.peak_bytes))
            .beside(&few, Figure::Bytes(ours.peak_bytes)),
    ])
}

/// Runs `command` on `input`, which holds so many `games`.
fn run(command: &Command, input: &Path, games: usize) -> Result<Cost> {
    let (report, output) = (input.with_extension("time"), input.with_extension("out"));
    let status = Command::new("time")
        .args(["--format", "%U %S %M", "--output"])
        .arg(&report)
        .arg(command.get_program())
        .args(command.get_args())
        .arg(input)
        .stdin(Stdio::null())
        .stdout(fs::File::create(&output)?)
        .status()
        .context("GNU time is not installed")?;
    ensure!(status.success(), "{command:?} failed");
    let written = String::from_utf8_lossy(&fs::read(&output)?)
        .matches("[Event ")
        .count();
    ensure!(
        written == games,
        "{command:?} wrote {written} games of {games}"
    );
    let report = fs::read_to_string(&report)?;
    let figures: Vec<_> = report.split_whitespace().collect();
    Ok(Cost {
        games,
        time: Duration::from_secs_f64(figures[0].parse::<f64>()? + figures[1].parse::<f64>()?),
        peak_bytes: 1024 * figures[2].parse::<u64>()?,
    })
}

//! Rookery beside its peers and its targets, as one Markdown table. `scripts/bench` runs it, and
//! docs/performance.md gives the method. Linux only.
//!
//! Contestants run side by side or by turns, so that a busy spell favours none of them.

mod archive;
mod board;
mod console;
#[cfg(feature = "discord")]
mod discord;
mod durable;
mod games;
mod leaderboard;
mod memory;
mod perft;
mod pgn;
mod process;
mod python;
mod scale;
mod swiss;
mod table;
mod waits;
mod web;

#[allow(dead_code, unused_imports, reason = "the tests use more of these")]
#[path = "../tests"]
mod rigs {
    pub mod support;
    #[cfg(feature = "discord")]
    pub mod discord {
        pub mod bot;
        pub mod stand_in;
    }
}

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use games::Games;
use rigs::support;
use table::Row;

type Benchmark = (&'static str, fn(&Games) -> Result<Vec<Row>>);

/// Those that run when none is named.
const USUAL: &[Benchmark] = &[
    ("board", board::measure),
    ("console", console::measure),
    ("perft", |_| perft::measure()),
    ("pgn", pgn::measure),
    ("durable", durable::measure),
    #[cfg(feature = "discord")]
    ("discord", discord::measure),
    ("memory", |_| memory::measure()),
    ("web", web::measure),
    ("swiss", swiss::measure),
];

const ON_REQUEST: &[Benchmark] = &[
    ("leaderboard", leaderboard::measure),
    ("scale", |_| scale::measure()),
    ("waits", waits::measure),
];

fn main() -> Result<()> {
    // Cargo adds `--bench`.
    let arguments = std::env::args().skip(1).filter(|word| word != "--bench");
    let (files, names): (Vec<_>, Vec<_>) = arguments.partition(|word| word.contains(['.', '/']));
    ensure!(files.len() <= 1, "give one file of games, not {files:?}");
    let chosen = match &names[..] {
        [] => USUAL.iter().collect(),
        names => names.iter().map(named).collect::<Result<Vec<_>>>()?,
    };
    let games = Games::find(files.first().map(Path::new))?;

    let mut rows = Vec::new();
    for (name, measure) in chosen {
        let began = Instant::now();
        eprint!("{name}: ");
        rows.extend(measure(&games).with_context(|| format!("`{name}` failed"))?);
        eprintln!("{} s", began.elapsed().as_secs());
    }
    println!("\n{}\nGames: {games}.", table::markdown(&rows));
    Ok(())
}

fn named(name: impl AsRef<str>) -> Result<&'static Benchmark> {
    let (name, all) = (name.as_ref(), || USUAL.iter().chain(ON_REQUEST));
    let found = all().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.with_context(|| {
        let names: Vec<_> = all().map(|&(name, _)| name).collect();
        format!("there is no `{name}`; this build has {}", names.join(", "))
    })
}

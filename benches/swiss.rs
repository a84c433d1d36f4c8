//! Pairing each round of the largest Swiss, beside gacrux.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use crate::games::Games;
use crate::python;
use crate::support::console::{Console, strings};
use crate::table::{Row, Target};

const PLAYERS: usize = 128;
const ROUNDS: usize = 11;

pub fn measure(_: &Games) -> Result<Vec<Row>> {
    let (mut console, mut rng) = (Console::new(), StdRng::seed_from_u64(1));
    console.ok("/admin host");
    console.ok(&format!(
        "host: tournament create swiss rounds:{ROUNDS} break:1d"
    ));
    for player in 0..PLAYERS {
        console.ok(&format!("p{player}: tournament join"));
    }
    console.ok("host: tournament start");

    let (mut ours, mut theirs) = (Duration::ZERO, Duration::ZERO);
    for round in 1..ROUNDS {
        for game in (round - 1) * PLAYERS / 2 + 1..=round * PLAYERS / 2 {
            let result = ["1-0", "1-0", "0-1", "0-1", "draw"][rng.random_range(0..5)];
            console.ok(&format!("host: admin adjudicate {game} {result}"));
        }
        let exported = console.ok("host: tournament export trf");
        let file = console
            .folder
            .path()
            .join(strings(&exported["messages"][0]["files"])[0]);
        let mut gacrux = python::interpreter();
        gacrux
            .args(["-m", "gacrux.pairingchecker", "-p", "-dT", "-i"])
            .arg(file);
        let began = Instant::now();
        ensure!(
            gacrux.output()?.status.success(),
            "gacrux could not pair round {}",
            round + 1
        );
        theirs = theirs.max(began.elapsed());

        let began = Instant::now();
        console.ok("host: tournament start");
        ours = ours.max(began.elapsed());
    }
    let work =
        format!("The slowest round of a Swiss of {PLAYERS}, paired and with its boards drawn");
    let row = Row::new(work, ours).beside("gacrux, pairing alone", theirs);
    Ok(vec![
        row.target(Target::Under(Duration::from_secs(1).into())),
    ])
}

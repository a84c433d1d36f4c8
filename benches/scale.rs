//! What a great many games cost, through the console of the real binary.
//!
//! A figure is the bot's processor time, unless it says otherwise.

use std::time::{Duration, Instant};

use anyhow::Result;

use crate::process::time_of_living_threads as used;
use crate::support::console::{Console, START};
use crate::support::crowd::crowd;
use crate::table::Row;

const SIZES: [usize; 2] = [100, 100_000];
const IDLE: Duration = Duration::from_secs(60);
const TRIES: usize = 200;

pub fn measure() -> Result<Vec<Row>> {
    let mut rows = vec![idle()?, inbox()];
    let start = START.parse()?;
    let mut consoles = SIZES.map(|games| crowd(games, Some(start)));
    // Too short to be posted, and then posted in each channel.
    for outage in ["10m", "2h"] {
        let [small, large] = consoles.each_mut().map(|console| {
            console.restart(outage);
            console.ok("alice: games");
            used(console)
        });
        let work = format!("Start-up with 100,000 open games, after {outage} down");
        rows.push(Row::new(work, large?).beside("100 games", small?));
    }
    Ok(rows)
}

fn idle() -> Result<Row> {
    let mut consoles = SIZES.map(|games| crowd(games, None));
    for console in &mut consoles {
        console.restart("0s");
        console.ok("alice: games");
    }
    // Long enough for the threads that helped with that to end.
    std::thread::sleep(Duration::from_secs(15));
    let [small, large] = &consoles;
    let before = [used(small)?, used(large)?];
    std::thread::sleep(IDLE);
    let [small, large] = [used(small)? - before[0], used(large)? - before[1]];
    Ok(Row::new("An idle minute with 100,000 open games", large).beside("100 games", small))
}

fn inbox() -> Row {
    let mut console = Console::new();
    let players = [("few", 2), ("many", 200)];
    for (name, games) in players {
        for opponent in 0..games {
            console.ok(&format!("{name}: challenge rival{opponent} color:white"));
            console.ok(&format!("rival{opponent}: accept"));
        }
    }
    let mut best = [Duration::MAX; 2];
    for _ in 0..TRIES {
        for (best, (name, _)) in best.iter_mut().zip(players) {
            let began = Instant::now();
            console.ok(&format!("{name}: games"));
            *best = began.elapsed().min(*best);
        }
    }
    let [few, many] = best;
    Row::new("`games` for a player with 200, in best wall time", many).beside("with 2", few)
}

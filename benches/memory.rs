//! The resident memory of a console with 100,000 open games, over 200,000 commands.

use std::fs;

use anyhow::{Result, ensure};

use crate::process;
use crate::support::console::{Console, START, list, strings};
use crate::support::crowd::crowd;
use crate::table::{Figure, Row, Target};

const GAMES: usize = 100_000;
/// In each, every other pair of players gives eight commands about another of their ten games.
const ROUNDS: usize = 5;

pub fn measure() -> Result<Vec<Row>> {
    let mut console = crowd(GAMES, Some(START.parse()?));
    console.restart("0s");
    let mut allocated = Vec::new();
    for round in 0..ROUNDS {
        // A pair is named after its first game.
        for first in (2..GAMES).step_by(20) {
            visit(&mut console, [first, first + 1], first + round)?;
        }
        console.ok("/wait 1h");
        // Pages of the program's file come and go as the system pleases, and would hide a leak.
        let memory = |field| process::memory(&console, field);
        allocated.push(memory("RssAnon")? + memory("VmSwap")?);
    }
    let peak = Figure::Bytes(process::memory(&console, "VmHWM")?);
    let most = allocated[1..].iter().copied().max().unwrap_or_default();
    Ok(vec![
        Row::new("Peak resident memory with 100,000 open games", peak)
            .target(Target::Under(Figure::Bytes(100_000_000))),
        Row::new(
            "The most that is allocated over 200,000 commands",
            Figure::Bytes(most),
        )
        .beside("after 40,000", Figure::Bytes(allocated[0]))
        .target(Target::Within(1.1)),
    ])
}

/// A move with its board, a refusal, a list, a file and four short answers.
fn visit(console: &mut Console, [white, black]: [usize; 2], game: usize) -> Result<()> {
    for (player, command, refusal) in [
        (white, format!("move Nf3 game:{game}"), None),
        (white, format!("move d4 game:{game}"), Some("not_your_turn")),
        (black, "games".to_owned(), None),
        (black, format!("pgn game:{game}"), None),
        (black, format!("note game:{game}"), None),
        (black, "settings".to_owned(), None),
        (white, "vacation".to_owned(), None),
        (white, "help move".to_owned(), None),
    ] {
        let reply = console.say(&format!("player{player}: {command}"));
        ensure!(reply["error"].as_str() == refusal, "{command}: {reply}");
        // Kept, they would come to most of a gigabyte.
        for file in list(&reply["messages"]).flat_map(|message| strings(&message["files"])) {
            fs::remove_file(console.folder.path().join(file))?;
        }
    }
    Ok(())
}

//! The processor time of a whole move in the console, beside python-chess drawing its board alone.
//!
//! That is all that the process does, in the kernel too: it reads the move, plays it, commits it
//! on the real clock, draws the board, saves that as a file and answers in JSON.

use std::time::Duration;

use anyhow::{Result, ensure};

use crate::games::{Games, san};
use crate::python::Painter;
use crate::support::console::{Console, list};
use crate::table::{Row, Target};
use crate::{board, process};

const GAMES: usize = 80;

pub fn measure(games: &Games) -> Result<Vec<Row>> {
    let lines: Vec<_> = games.lines.iter().cycle().take(GAMES).cloned().collect();
    let (mut console, mut python) = (Console::with("", None), Painter::start()?);
    for game in 0..GAMES {
        console.ok(&format!("white{game}: challenge black{game} color:white"));
        console.ok(&format!("black{game}: accept"));
    }

    let before = process::time(&console)?;
    let (mut moves, mut theirs) = (0, Duration::ZERO);
    let positions = board::positions(&lines, GAMES);
    for (game, (line, position)) in lines.iter().zip(&positions).enumerate() {
        for (written, side) in san(line).zip(["white", "black"].iter().cycle()) {
            let reply = console.ok(&format!("{side}{game}: {written}"));
            let drawn = list(&reply["messages"]).any(|message| message["files"][0].is_string());
            ensure!(drawn, "{written} brought no board: {reply}");
            moves += 1;
        }
        theirs += python.draw(position)?.time;
    }
    let ours = (process::time(&console)? - before) / moves;
    let row = Row::new("A whole move in the console, in processor time", ours)
        .beside("python-chess and cairosvg", theirs / GAMES as u32)
        .target(Target::Faster(70.0));
    Ok(vec![row])
}

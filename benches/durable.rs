//! Durable moves a second with 1,000 games at once, beside bare one-row commits on the same disk.
//!
//! Each game sends its next move once its last has been acknowledged. A move is all that the
//! writer does for it, down to its post in the outbox. The posts are not drawn or delivered.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use rookery::Driver;
use rusqlite::Connection;

use crate::games::Games;
use crate::process::time_of_own_thread;
use crate::table::{Figure, Row};

const GAMES: usize = 1_000;
/// So many more are played one move at a time, to show what sharing a commit gains.
const LONE_GAMES: usize = 100;
const ROUNDS: usize = 4;
const PLIES_A_ROUND: usize = 10;
const BARE_ROUND: Duration = Duration::from_secs(2);

#[tokio::main(flavor = "current_thread")]
pub async fn measure(games: &Games) -> Result<Vec<Row>> {
    let openings = games.openings(GAMES + LONE_GAMES, ROUNDS * PLIES_A_ROUND)?;
    let folder = tempfile::tempdir()?;
    let bare = open_bare(&folder.path().join("bare.db"))?;
    let bot = &Driver::open(folder.path()).await?;
    try_join_all((0..openings.len()).map(|game| async move {
        let challenge = format!("challenge black{game} color:white");
        bot.say(&format!("white{game}"), &challenge).await?;
        bot.say(&format!("black{game}"), "accept").await
    }))
    .await?;

    let [mut together, mut working, mut alone, mut theirs] = [Duration::ZERO; 4];
    let mut commits = 0;
    for round in 0..ROUNDS {
        let began = Instant::now();
        while began.elapsed() < BARE_ROUND {
            let mut insert = bare.prepare_cached("INSERT INTO moves VALUES ('e2e4')")?;
            commits += insert.execute([])?;
        }
        theirs += began.elapsed();

        let mut turns = openings.iter().enumerate().map(|(game, moves)| async move {
            let moves = moves.iter().zip(["white", "black"].into_iter().cycle());
            for (written, side) in moves.skip(round * PLIES_A_ROUND).take(PLIES_A_ROUND) {
                bot.say(&format!("{side}{game}"), written).await?;
            }
            anyhow::Ok(())
        });
        let (began, worked) = (Instant::now(), time_of_own_thread("writer")?);
        try_join_all(turns.by_ref().take(GAMES)).await?;
        together += began.elapsed();
        working += time_of_own_thread("writer")? - worked;

        let began = Instant::now();
        for turn in turns {
            turn.await?;
        }
        alone += began.elapsed();
    }
    bot.close().await;

    let (plies, kept) = (
        ROUNDS * PLIES_A_ROUND,
        plies_stored(&folder.path().join("rookery.db"))?,
    );
    ensure!(kept == openings.len() * plies, "{kept} moves were kept");
    let row = || {
        let ours = Figure::rate(GAMES * plies, "moves", together);
        Row::new("Durable moves, with 1,000 games at once", ours)
    };
    let alone = Figure::rate(LONE_GAMES * plies, "moves", alone);
    Ok(vec![
        row().beside("bare SQLite", Figure::rate(commits, "commits", theirs)),
        row().beside("one at a time", alone),
        Row::new(
            "The writer's processor time for each",
            working / u32::try_from(GAMES * plies)?,
        )
        .beside(
            "the wall time of a bare commit",
            theirs / u32::try_from(commits)?,
        ),
    ])
}

fn open_bare(path: &Path) -> Result<Connection> {
    let db = Connection::open(path)?;
    db.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE moves (uci TEXT)",
    )?;
    Ok(db)
}

fn plies_stored(path: &Path) -> Result<usize> {
    let sql = "SELECT sum(length(moves) - length(replace(moves, ' ', '')) + 1) FROM games";
    Ok(Connection::open(path)?.query_row(sql, [], |row| row.get(0))?)
}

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
use crate::table::{Figure, Row, Target};

const GAMES: usize = 1_000;
const ROUNDS: usize = 4;
const PLIES_A_ROUND: usize = 10;
const BARE_ROUND: Duration = Duration::from_secs(2);

#[tokio::main(flavor = "current_thread")]
pub async fn measure(games: &Games) -> Result<Vec<Row>> {
    let openings = games.openings(GAMES, ROUNDS * PLIES_A_ROUND)?;
    let folder = tempfile::tempdir()?;
    let bare = open_bare(&folder.path().join("bare.db"))?;
    let bot = &Driver::open(folder.path()).await?;
    try_join_all((0..GAMES).map(|game| async move {
        let challenge = format!("challenge black{game} color:white");
        bot.say(&format!("white{game}"), &challenge).await?;
        bot.say(&format!("black{game}"), "accept").await
    }))
    .await?;

    let (mut ours, mut theirs, mut commits) = (Duration::ZERO, Duration::ZERO, 0);
    for round in 0..ROUNDS {
        let began = Instant::now();
        while began.elapsed() < BARE_ROUND {
            let mut insert = bare.prepare_cached("INSERT INTO moves VALUES ('e2e4')")?;
            commits += insert.execute([])?;
        }
        theirs += began.elapsed();

        let began = Instant::now();
        try_join_all(openings.iter().enumerate().map(|(game, moves)| async move {
            let moves = moves.iter().zip(["white", "black"].into_iter().cycle());
            for (written, side) in moves.skip(round * PLIES_A_ROUND).take(PLIES_A_ROUND) {
                bot.say(&format!("{side}{game}"), written).await?;
            }
            anyhow::Ok(())
        }))
        .await?;
        ours += began.elapsed();
    }
    bot.close().await;

    let moves = plies_stored(&folder.path().join("rookery.db"))?;
    ensure!(moves == GAMES * ROUNDS * PLIES_A_ROUND, "{moves} were kept");
    let ours = Figure::rate(moves, "moves", ours);
    let row = Row::new("Durable moves, with 1,000 games at once", ours)
        .beside("bare SQLite", Figure::rate(commits, "commits", theirs))
        .target(Target::Faster(1.0));
    Ok(vec![row])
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

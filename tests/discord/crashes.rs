//! `kill -9` while the moves of many games are on their way at once, and share their commits.

use futures_util::future::join_all;
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use rusqlite::{Connection, OpenFlags};

use super::bot::Bot;
use super::stand_in::StandIn;

const GAMES: usize = 12;
const KILLS: usize = 20;
/// Each game goes this way: one ply for each kill at most, and one more.
const MOVES: &str = "a2a3 a7a6 b2b3 b7b6 c2c3 c7c6 d2d3 d7d6 e2e3 e7e6 f2f3 f7f6 g2g3 g7g6 h2h3 \
                     h7h6 a3a4 a6a5 b3b4 b6b5 c3c4";

/// The stored moves of each game.
fn stored(bot: &Bot) -> Vec<String> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY;
    let db = Connection::open_with_flags(bot.data().join("rookery.db"), flags).unwrap();
    let mut games = db.prepare("SELECT moves FROM games ORDER BY id").unwrap();
    let games = games.query_map([], |row| row.get(0)).unwrap();
    games.map(Result::unwrap).collect()
}

#[tokio::test]
async fn a_kill_among_many_moves_at_once_loses_none_that_was_acknowledged() {
    let discord = StandIn::start().await;
    let mut bot = Bot::start(&discord).await;
    bot.log = "info";
    let mut tables = Vec::new();
    for game in 0..GAMES {
        let [white, black] = ["white", "black"].map(|side| discord.user(&format!("{side}{game}")));
        let options = [("opponent", &*format!("black{game}")), ("color", "white")];
        white.slash("challenge", &options).settled().await;
        let challenge = discord.post("challenge").await;
        black.press_on(&challenge, "Accept").settled().await;
        let thread = discord.post("to move").await.channel;
        tables.push([white.at(thread), black.at(thread)]);
    }

    let moves: Vec<_> = MOVES.split(' ').collect();
    let send =
        |game: usize, ply: usize| tables[game][ply % 2].slash("move", &[("move", moves[ply])]);
    let (mut random, mut plies) = (StdRng::seed_from_u64(1), [0; GAMES]);
    let mut unanswered = 0;
    for kill in 0..KILLS {
        let sent: Vec<_> = (0..GAMES).map(|game| send(game, plies[game])).collect();
        let answers: FuturesUnordered<_> = sent.iter().map(|it| it.silence()).collect();
        answers
            .take(random.random_range(1..GAMES / 2))
            .count()
            .await;
        bot.kill().await;

        let answered: Vec<_> = (sent.iter())
            .map(|it| it.silence().now_or_never())
            .collect();
        for (game, kept) in stored(&bot).iter().enumerate() {
            if answered[game].is_none() {
                unanswered += 1;
            }
            // One that was not answered may have been played all the same.
            if answered[game].is_some() || *kept != moves[..plies[game]].join(" ") {
                plies[game] += 1;
            }
            assert_eq!(
                *kept,
                moves[..plies[game]].join(" "),
                "kill {kill}, game {game}"
            );
        }
        bot.restart().await;
    }
    println!("{unanswered} of {} moves were cut off", GAMES * KILLS);
    assert!(unanswered > 0);
    let last: Vec<_> = (0..GAMES).map(|game| send(game, plies[game])).collect();
    join_all(last.iter().map(|it| it.silence())).await;
}

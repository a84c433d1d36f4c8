//! A move on the Discord stand-in, from its interaction to its board, with few and with many games
//! stored.
//!
//! Two bots run side by side, each with a stand-in of its own. Moves go to them by turns on a fixed
//! beat, which does not wait for earlier boards, so a stall shows in every move that it delays.

use std::time::Duration;

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use tokio::time::{Instant, sleep_until};

use crate::archive::{self, GAMES_PER_PLAYER};
use crate::games::Games;
use crate::rigs::discord::bot::Bot;
use crate::rigs::discord::stand_in::{StandIn, User, World};
use crate::table::{Row, Target, percentile};

/// Twenty moves a second.
const BEAT: Duration = Duration::from_millis(50);
const GAMES: usize = 50;
const PLIES: usize = 40;

struct Server {
    _bot: Bot,
    discord: StandIn,
    /// The thread of each game, and its players there.
    boards: Vec<(u64, [User; 2])>,
}

/// How long a player waited for the bot to acknowledge a move, and to post its board.
struct Wait {
    response: Duration,
    board: Duration,
}

#[tokio::main(flavor = "current_thread")]
pub async fn measure(games: &Games) -> Result<Vec<Row>> {
    let openings = games.openings(GAMES, PLIES)?;
    // The large one first, since no stand-in answers while this thread is filling a database.
    let large = Server::open(1_000_000, games).await?;
    let small = Server::open(1_000, games).await?;
    let start = Instant::now() + Duration::from_secs(1);
    let (small, large) = tokio::try_join!(
        small.play(&openings, start),
        large.play(&openings, start + BEAT / 2)
    )?;

    let slowest = small.iter().chain(&large).map(|wait| wait.response).max();
    let row = |name, share| {
        let [small, large] = [&small, &large].map(|waits| {
            let mut boards: Vec<_> = waits.iter().map(|wait| wait.board).collect();
            percentile(&mut boards, share)
        });
        let work = format!("Interaction to board with 1,000,000 games stored, {name}");
        Row::new(work, large).beside("1,000 games", small)
    };
    Ok(vec![
        row("median", 0.5),
        row("p99", 0.99).target(Target::Within(1.5)),
        Row::new("The slowest first response", slowest.unwrap_or_default())
            .target(Target::Under(Duration::from_secs(3).into())),
    ])
}

impl Server {
    /// Its players have their share of the `stored` games, and have each just begun another.
    async fn open(stored: usize, games: &Games) -> Result<Self> {
        let discord = StandIn::start().await;
        let mut bot = Bot::start(&discord).await;
        let pair = |game| ["white", "black"].map(|side| discord.user(&format!("{side}{game}")));
        let pairs: Vec<_> = (0..GAMES).map(pair).collect();
        for user in pairs.as_flattened() {
            user.slash("games", &[]).settled().await;
        }
        bot.kill().await;
        archive::fill(&bot.data(), stored / GAMES_PER_PLAYER, games)?;
        bot.log = "info";
        bot.restart().await;

        let mut boards = Vec::new();
        for (game, [white, black]) in pairs.iter().enumerate() {
            let options = [("opponent", &*format!("black{game}")), ("color", "white")];
            white.slash("challenge", &options).settled().await;
            let challenge = discord.post("challenge").await;
            black.press_on(&challenge, "Accept").settled().await;
            let thread = discord.post("to move").await.channel;
            boards.push((thread, [white.at(thread), black.at(thread)]));
        }
        Ok(Self {
            _bot: bot,
            discord,
            boards,
        })
    }

    async fn play(&self, openings: &[Vec<String>], start: Instant) -> Result<Vec<Wait>> {
        let moves = (0..GAMES * PLIES).map(|index| async move {
            let (game, ply) = (index % GAMES, index / GAMES);
            let (thread, players) = &self.boards[game];
            sleep_until(start + BEAT * u32::try_from(index)?).await;
            (self.time(&players[ply % 2], *thread, &openings[game][ply])).await
        });
        try_join_all(moves).await
    }

    async fn time(&self, player: &User, thread: u64, written: &str) -> Result<Wait> {
        let newest = self
            .discord
            .look(|world| world.messages.last().map(|last| last.id));
        let began = Instant::now();
        let sent = player.slash("move", &[("move", written)]);
        let response = async { (sent.settled().await, began.elapsed()) };
        let find = |world: &World| {
            let since = world.messages.iter().rev();
            (since.take_while(|message| Some(message.id) > newest))
                .any(|post| post.channel == thread && !post.files.is_empty() && post.says(written))
                .then(|| began.elapsed())
        };
        let ((answer, response), board) = tokio::join!(response, self.discord.until(written, find));
        ensure!(answer.is_none(), "{written} was answered with {answer:?}");
        Ok(Wait { response, board })
    }
}

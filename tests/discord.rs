//! The real binary against a strict stand-in for Discord.

mod answers;
pub mod bot;
mod club;
mod coach;
mod computer;
mod crashes;
mod delivery;
mod game;
mod gateway;
mod interface;
mod operating;
mod permissions;
mod puzzles;
mod replay;
mod review;
mod roles;
mod servers;
pub mod stand_in;
mod start;
mod tidy;
mod user_install;
mod web;

use bot::Bot;
use stand_in::{Message, StandIn, User, World};

/// A server with the bot and two members.
struct Club {
    bot: Bot,
    discord: StandIn,
    alice: User,
    bob: User,
}

impl Club {
    async fn open() -> Self {
        Self::with("").await
    }

    /// `config` follows the `[discord]` table.
    async fn with(config: &str) -> Self {
        let discord = StandIn::start().await;
        let bot = Bot::launch(&discord, stand_in::TOKEN, config);
        bot.prints("connected to Discord", 1).await;
        let (alice, bob) = (discord.user("alice"), discord.user("bob"));
        Self {
            bot,
            discord,
            alice,
            bob,
        }
    }

    /// Has alice challenge bob, taking White.
    async fn challenge(&self, options: &[(&str, &str)]) -> Message {
        let options = [&[("opponent", "bob"), ("color", "white")], options].concat();
        self.alice.slash("challenge", &options).settled().await;
        self.discord.post("challenge").await
    }

    /// Starts a game, takes both players to where it is, and gives its first board.
    async fn start_game(&mut self, options: &[(&str, &str)]) -> Message {
        let challenge = self.challenge(options).await;
        self.bob.press_on(&challenge, "Accept").settled().await;
        let board = self.discord.post("to move").await;
        (self.alice, self.bob) = (self.alice.at(board.channel), self.bob.at(board.channel));
        board
    }

    /// Plays a move by slash command, and gives the board that follows.
    async fn play(&self, player: &User, san: &str) -> Message {
        player.slash("move", &[("move", san)]).silence().await;
        self.discord.post(san).await
    }

    async fn until_archived(&self, thread: u64) {
        let archived = |world: &World| world.channel(thread)?.archived.then_some(());
        self.discord
            .until("the thread to be archived", archived)
            .await;
    }

    /// How many posts have these words.
    fn count(&self, words: &str) -> usize {
        self.discord
            .posts()
            .iter()
            .filter(|post| post.says(words))
            .count()
    }
}

//! Ann and Bob in a room with the bot, and the game that they expect to see.

use std::sync::{Arc, LazyLock};

use resvg::tiny_skia::{IntRect, Pixmap};
use rookery::chess::{Color, Line, Position};
use rookery::render::{Renderer, Scene};
use serde_json::{Value, json};

use super::bot::Bot;
use super::player::{Event, Player};
use super::synapse::Synapse;

pub struct TestRoom {
    pub bot: Bot,
    pub ann: Player,
    pub bob: Player,
    pub room: String,
    pub game: Line,
    /// How many boards have been checked.
    boards: usize,
    pub synapse: Arc<Synapse>,
}

pub fn encrypted() -> Value {
    let content = json!({"algorithm": "m.megolm.v1.aes-sha2"});
    json!({"initial_state": [{"type": "m.room.encryption", "state_key": "", "content": content}]})
}

impl TestRoom {
    /// In a room that Ann makes with these `options`.
    pub async fn new(options: Value) -> Self {
        let synapse = Synapse::shared().await;
        let bot = Bot::new(&synapse).await;
        Self::with(synapse, bot, options).await
    }

    pub async fn with(synapse: Arc<Synapse>, mut bot: Bot, mut options: Value) -> Self {
        let (ann, bob, ()) = tokio::join!(
            Player::new(&synapse, "Ann"),
            Player::new(&synapse, "Bob"),
            bot.start()
        );
        options["invite"] = json!([bob.id()]);
        let room = ann.create_room(options).await;
        bob.join(&room).await;
        ann.manage(&room, "invite", bot.id()).await;
        let table = Self {
            bot,
            ann,
            bob,
            room,
            game: Line::new(Position::start()),
            boards: 0,
            synapse,
        };
        for player in [&table.ann, &table.bob] {
            player.sees("a hello", |event| table.is_hello(event)).await;
        }
        table
    }

    pub fn is_hello(&self, event: &Event) -> bool {
        event.sender == self.bot.id() && event.body().starts_with("Hello!")
    }

    /// Ann, as White, challenges Bob, who accepts.
    pub async fn start_game(&mut self) -> Event {
        let challenge = format!("!chess challenge {} color:white", self.bob.id());
        self.ann.say(&self.room, &challenge).await;
        self.offer().await;
        self.bob.say(&self.room, "!chess accept").await;
        self.board_after("").await
    }

    /// The first post that pings Bob.
    pub async fn offer(&self) -> Event {
        let for_bob = |event: &Event| event.sender == self.bot.id() && event.pings(&self.bob);
        self.bob.sees("a challenge", for_bob).await
    }

    pub fn mover(&self) -> &Player {
        self.game.position().turn().pick(&self.ann, &self.bob)
    }

    /// The player to move plays `uci` with a command.
    pub async fn play(&mut self, uci: &str) -> Event {
        let command = format!("!chess {uci}");
        self.mover().say(&self.room, &command).await;
        self.board_after(uci).await
    }

    /// The next board, which must show the game after `uci` and ping the player to move. After
    /// a mate, it is the result, which the board follows.
    pub async fn board_after(&mut self, uci: &str) -> Event {
        if !uci.is_empty() {
            self.game.push(self.game.position().parse_uci(uci).unwrap());
        }
        let board = if self.game.verdict().is_some() {
            self.ann.sees("the result", is_mate).await
        } else {
            self.boards += 1;
            self.ann
                .sees_nth("a board", self.boards - 1, is_board)
                .await
        };
        // Bob's own copy, decrypted with his own keys.
        let board = self.bob.sees("it too", |event| event.id == board.id).await;
        let viewer = viewer_of(&self.mover().download(&board).await, &self.game);
        assert!(viewer.is_some(), "the wrong board after {uci}: {board:?}");
        if self.game.verdict().is_none() {
            assert_eq!(viewer, Some(self.game.position().turn()));
            assert!(board.pings(self.mover()), "{board:?}");
        }
        board
    }

    /// Asserts that every board has been checked, and that none of `lines` was answered.
    pub async fn assert_nothing_more(&self, lines: &[String]) {
        // A room's lines are read in order and answered in order.
        self.ann.ask(&self.room, "!chess games").await;
        assert_eq!(self.ann.seen(is_board).len(), self.boards);
        let answers = self.ann.seen(|event| {
            event.sender == self.bot.id() && lines.iter().any(|line| event.replies_to(line))
        });
        assert!(answers.is_empty(), "{answers:?}");
    }
}

/// Whether it is the board of a game that goes on. No other picture has a caption.
pub fn is_board(event: &Event) -> bool {
    event.content["msgtype"] == "m.image" && event.content["body"] != event.content["filename"]
}

pub fn is_mate(event: &Event) -> bool {
    event.body().contains("Checkmate!") && event.content["m.new_content"].is_null()
}

/// From whose side `png` shows the end of `game`, if it does, square for square.
pub fn viewer_of(png: &[u8], game: &Line) -> Option<Color> {
    static RENDERER: LazyLock<Renderer> = LazyLock::new(Renderer::new);
    // Without the bars above and below, which hold the clocks.
    let area = IntRect::from_xywh(28, 100, 640, 640).unwrap();
    let squares = |png: &[u8]| Pixmap::decode_png(png).unwrap().clone_rect(area).unwrap();
    let (shown, mut scene) = (squares(png), Scene::of_line(game));
    let turn = scene.turn;
    [turn, !turn].into_iter().find(|&viewer| {
        scene.orientation = viewer;
        squares(&RENDERER.png(&scene).unwrap()) == shown
    })
}

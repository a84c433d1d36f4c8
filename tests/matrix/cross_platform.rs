//! One process on both platforms: Ann on Matrix, and Dan on the Discord stand-in.

use rookery::chess::{Color, Line, Position};
use serde_json::json;

use super::bot::Bot;
use super::player::Player;
use super::room::{encrypted, is_board, is_mate, viewer_of};
use super::synapse::Synapse;
use crate::discord::stand_in::{StandIn, TOKEN, User};

struct BothPlatforms {
    bot: Bot,
    ann: Player,
    /// Her encrypted direct chat with the bot.
    chat: String,
    dan: User,
    discord: StandIn,
}

impl BothPlatforms {
    async fn new() -> Self {
        let (synapse, discord) = (Synapse::shared().await, StandIn::start().await);
        let mut bot = Bot::new(&synapse).await;
        let table = format!(
            "[discord]\ntoken = '{TOKEN}'\napi_url = '{}'",
            discord.url()
        );
        bot.config.push_str(&table);
        let (ann, ()) = tokio::join!(Player::new(&synapse, "Ann"), bot.start());
        bot.logs("connected to Discord").await;
        let mut options = encrypted();
        (options["invite"], options["is_direct"]) = (json!([bot.id()]), json!(true));
        let chat = ann.create_room(options).await;
        ann.sees("a hello", |event| event.body().starts_with("Hello!"))
            .await;
        Self {
            dan: discord.user("dan"),
            bot,
            ann,
            chat,
            discord,
        }
    }
}

/// The `XXXX-XXXX` in `text`.
fn code_in(text: &str) -> &str {
    let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    let code = words.find(|word| word.len() >= 9 && word.find('-') == Some(4));
    code.unwrap_or_else(|| panic!("no code in {text:?}"))
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_matrix_player_and_a_discord_player_each_see_their_game_from_their_own_side() {
    let both = BothPlatforms::new().await;
    let BothPlatforms { ann, chat, dan, .. } = &both;
    let invitation = ann.ask(chat, "challenge invite:yes color:white").await;
    let code = [("code", code_in(invitation.body()))];
    dan.slash("accept", &code).settled().await;
    let dan = dan.at(both.discord.post("to move").await.channel);

    let mut game = Line::new(Position::start());
    for uci in ["f2f3", "e7e5", "g2g4", "d8h4"] {
        let played = game.position().parse_uci(uci).unwrap();
        let san = game.position().san(played);
        match game.position().turn() {
            Color::White => drop(ann.say(chat, &san).await),
            Color::Black => drop(dan.slash("move", &[("move", &san)]).settled().await),
        }
        game.push(played);
        let hers = match game.verdict() {
            None => ann.sees_nth("a board", game.moves().len(), is_board).await,
            Some(_) => ann.sees("the result", is_mate).await,
        };
        let his = both.discord.post(&san).await;
        let pictures = [&ann.download(&hers).await, &his.picture().unwrap().bytes];
        let viewers = pictures.map(|png| viewer_of(png, &game));
        assert_eq!(viewers, [Some(Color::White), Some(Color::Black)], "{san}");
        if game.verdict().is_none() {
            let her_turn = game.position().turn() == Color::White;
            assert_eq!(hers.pings(ann), her_turn);
            assert_eq!(his.pings == [dan.id], !her_turn);
        } else {
            assert!(hers.body().contains("0-1") && his.says("0-1"));
        }
    }
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_linked_account_plays_on_from_the_other_platform_until_it_is_unlinked() {
    let both = BothPlatforms::new().await;
    let BothPlatforms { ann, chat, dan, .. } = &both;
    let eve = both.discord.user("eve");
    let challenge = [("opponent", "eve"), ("color", "white")];
    dan.slash("challenge", &challenge).settled().await;
    eve.slash("accept", &[]).settled().await;
    let eve = eve.at(both.discord.post("to move").await.channel);

    let issued = dan.slash("link", &[]).answer().await;
    assert_eq!(issued.viewer, Some(dan.id));
    let entered = format!("link {}", code_in(&issued.text()));
    let question = ann.ask(chat, &entered).await;
    ann.react(&question, "✅").await;
    ann.answer_to(&question.id).await;
    // The link does nothing until both accounts have confirmed it.
    ann.ask(chat, "d4").await;
    let done = dan.slash("link", &[("code", "confirm")]).answer().await;
    assert!(done.says("now linked"), "{done:?}");

    ann.say(chat, "e4").await;
    both.discord.post("1. e4").await;
    eve.slash("move", &[("move", "e5")]).settled().await;
    both.discord.post("e5").await;

    assert!(ann.ask(chat, "unlink").await.body().contains("alone"));
    ann.ask(chat, "Nc3").await;
    dan.slash("move", &[("move", "Nf3")]).settled().await;
    both.discord.post("2. Nf3").await;
    assert!(!both.bot.log().contains(TOKEN));
}

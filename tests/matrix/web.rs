//! The web board beside Matrix.

use std::sync::Arc;

use rookery::chess::{Line, Position};
use serde_json::{Value, json};

use super::bot::Bot;
use super::eventually;
use super::player::{Event, Player};
use super::room::{TestRoom, encrypted, is_board};
use super::synapse::Synapse;
use crate::support::web::{Visitor, free_port, link_in, split};

async fn room_with_web(synapse: Arc<Synapse>, options: Value) -> TestRoom {
    let mut bot = Bot::new(&synapse).await;
    bot.config
        .push_str(&format!("[web]\nport = {}", free_port()));
    TestRoom::with(synapse, bot, options).await
}

/// Asks in the room, and is answered in a direct chat.
async fn sign_in_link(player: &Player, room: &str) -> String {
    player.say(room, "!chess web").await;
    player.join(&player.invitation().await).await;
    let answer = player
        .sees("a link", |event| event.body().contains("/sign-in#"))
        .await;
    assert_ne!(answer.room, room);
    link_in(answer.body()).into()
}

#[cfg(unix)]
#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Synapse and Chromium"]
async fn a_player_on_the_page_plays_one_in_an_encrypted_room_that_nobody_can_watch_unasked() {
    use crate::support::browser::{Browser, Device};

    let mut table = room_with_web(Synapse::shared().await, encrypted()).await;
    let url = link_in(table.start_game().await.body()).to_owned();
    let (stranger, game) = (Visitor::at(&url), split(&url).1);
    assert_eq!(stranger.get(game).status, 404);

    let browser = Browser::start();
    let ann = browser.open(Device::Phone, &sign_in_link(&table.ann, &table.room).await);
    for (white, black) in [("f2f3", "e7e5"), ("g2g4", "d8h4")] {
        ann.play(white);
        table.board_after(white).await;
        table.play(black).await;
    }
    ann.until_it_says("Black wins by checkmate");

    table
        .ann
        .say(&table.room, "!chess admin web watching:yes")
        .await;
    eventually("watching", async || {
        (stranger.get(game).status == 200).then_some(())
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs Synapse"]
async fn a_blitz_game_on_the_page_is_not_held_up_by_synapses_default_rate() {
    let with_default_rate =
        |config: &mut Value| drop(config.as_object_mut().unwrap().remove("rc_message"));
    let synapse = Synapse::own(with_default_rate).await;
    let table = room_with_web(synapse, json!({"preset": "public_chat"})).await;
    let TestRoom { ann, bob, room, .. } = &table;
    ann.say(
        room,
        &format!("!chess challenge {} color:white time:3+2", bob.id()),
    )
    .await;
    table.offer().await;
    bob.say(room, "!chess accept").await;
    let url = link_in(ann.sees("a board", is_board).await.body()).to_owned();
    let game = split(&url).1;
    Visitor::at(&url).page(game);
    let mut players = Vec::new();
    for player in [ann, bob] {
        let visitor = Visitor::signed_in_by(&sign_in_link(player, room).await);
        players.push((visitor.follow(game), visitor));
    }

    // Far more moves than the ten messages that Synapse lets through at once.
    let mut line = Line::new(Position::start());
    for ply in 0..40 {
        let (events, visitor) = &mut players[ply % 2];
        visitor.ok(events.game_at(ply)["seat"]["shown_button"]
            .as_str()
            .unwrap());
        let position = *line.position();
        let legal = position.legal_moves();
        let played = legal[7 * ply % legal.len()];
        visitor.ok(&format!("move {} game:1", position.uci(played)));
        line.push(played);
    }
    players[0].1.ok("resign game:1 confirm:yes");
    let is_result = |event: &Event| {
        event.body().contains("resigned") && event.content["m.new_content"].is_null()
    };
    let result = bob.sees("the result", is_result).await;
    assert!(!result.pings(bob) && !result.pings(ann));
    // On a busy machine a few turns are shown too late, and each of those brings a board.
    assert!(bob.seen(is_board).len() < 20);
}

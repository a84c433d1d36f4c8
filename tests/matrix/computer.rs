//! The computer and vote chess, whose moves come from workers and timers.

use std::time::Duration;

use serde_json::json;

use super::player::Event;
use super::room::{TestRoom, is_board};
use crate::support::votes::age_round;

fn says(words: &str) -> impl Fn(&Event) -> bool {
    move |event| event.body().contains(words)
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn the_computer_replies_and_hints_through_a_restart() {
    let mut table = TestRoom::new(json!({})).await;
    let challenge = "!chess challenge computer level:1 color:white";
    table.ann.say(&table.room, challenge).await;
    table.ann.sees("a board", is_board).await;
    table.ann.say(&table.room, "!chess a3").await;
    table.ann.sees("her move", says("1. a3")).await;
    table.bot.kill().await;
    table.bot.start().await;

    let reply = table.ann.sees("a reply", says("computer played")).await;
    assert!(is_board(&reply) && reply.pings(&table.ann));
    table.ann.say(&table.room, "!chess hint").await;
    let hint = table.ann.sees("a hint", says("Hint for")).await;
    assert!(table.ann.download(&hint).await.starts_with(b"\x89PNG"));
    assert_eq!(table.ann.seen(says("computer played")).len(), 1);
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_room_plays_one_of_its_members_by_vote_through_a_restart() {
    let mut table = TestRoom::new(json!({})).await;
    let room = &table.room.clone();
    let start = format!("!chess vote start {} time:30s", table.bob.id());
    table.ann.say(room, &start).await;
    table.bob.react(&table.offer().await, "✅").await;
    table.ann.sees("a tally", says("No votes yet")).await;

    let refusal = table.bob.ask(room, "!chess vote f3").await;
    assert!(says("can't vote")(&refusal), "{refusal:?}");
    table.ann.ask(room, "!chess vote knight to f3").await;
    table.bob.sees("her vote", says("Nf3: 1 vote")).await;
    table.bot.kill().await;
    table.bot.start().await;

    age_round(&table.bot.data(), Duration::from_secs(30));
    let board = table.bob.sees("the move", says("played 1. Nf3")).await;
    assert!(is_board(&board) && board.pings(&table.bob));
}

//! Replays, the names of openings, and posts that edit one another.

use matrix_sdk::reqwest::Method;
use rookery::chess::Color;
use rookery::render::Theme;
use serde_json::json;

use super::player::Event;
use super::room::{TestRoom, encrypted};
use crate::replay::shows_moves;
use crate::support::outbox::queue_in_slot;

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_replay_is_an_image_with_its_size_and_its_opening() {
    let mut table = TestRoom::new(encrypted()).await;
    table.start_game().await;
    table.play("e2e4").await;
    assert!(table.play("c7c5").await.body().contains("Sicilian Defense"));

    let answer = table.bob.ask(&table.room, "!chess replay").await;
    let bytes = table.bob.download(&answer).await;
    assert!(shows_moves(&bytes, "e2e4 c7c5", Color::Black, Theme::Brown));
    let picture = table.bob.attached_to(&answer).await;
    assert_eq!(picture.content["msgtype"], "m.image");
    let info = json!({"mimetype": "image/gif", "size": bytes.len(), "w": 696, "h": 816});
    assert_eq!(picture.content["info"], info);
    assert!(
        answer.body().contains("Sicilian Defense (B20)"),
        "{answer:?}"
    );
}

impl TestRoom {
    /// Queues `texts` in one slot while the bot is stopped, and returns the event with the last.
    async fn tally(&mut self, texts: &[&str]) -> Event {
        self.bot.signal("TERM").await;
        self.bot.exit().await;
        queue_in_slot(&self.bot.data(), texts);
        self.bot.start().await;
        let last = texts[texts.len() - 1];
        self.ann.sees(last, |it| it.body().contains(last)).await
    }
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_post_in_a_slot_edits_the_one_before_unless_that_was_deleted() {
    let mut table = TestRoom::new(encrypted()).await;
    let board = table.start_game().await;
    let first = table.tally(&["Tally 1"]).await;
    assert_eq!(first.thread(), board.thread());

    let edit = table.tally(&["Tally 2", "Tally 3"]).await;
    let relation = json!({"rel_type": "m.replace", "event_id": first.id});
    assert_eq!(edit.content["m.relates_to"], relation);
    assert_eq!(edit.content["m.new_content"]["body"], "Tally 3");
    assert!(edit.was_encrypted);
    assert!(
        table
            .ann
            .seen(|it| it.body().contains("Tally 2"))
            .is_empty()
    );
    let edit = table.tally(&["Tally 4"]).await;
    assert_eq!(
        edit.content["m.relates_to"], relation,
        "never an edit's edit"
    );

    let redact = format!("rooms/{}/redact/{}/1", table.room, first.id);
    table.ann.call(Method::PUT, &redact, json!({})).await;
    let fresh = table.tally(&["Tally 5"]).await;
    assert_eq!((fresh.body(), fresh.thread()), ("Tally 5", board.thread()));
}

//! The computer and vote chess, whose moves come from workers and timers.

use std::time::Duration;

use super::Club;
use super::stand_in::{Message, World};
use crate::support::votes::age_round;

/// The tally once it says `words`, which an edit brings about.
async fn tally(club: &Club, words: &str) -> Message {
    let find = |world: &World| world.posts().find(|post| post.says(words)).cloned();
    club.discord.until(words, find).await
}

#[tokio::test]
async fn the_computer_replies_and_hints_through_a_restart() {
    let mut club = Club::open().await;
    let options = [("level", "1"), ("color", "white")];
    club.alice.slash("challenge", &options).settled().await;
    let board = club.discord.post("to move").await;
    let alice = club.alice.at(board.channel);

    club.play(&alice, "a3").await;
    club.bot.kill().await;
    club.bot.restart().await;
    let reply = club.discord.post("computer played").await;
    assert_eq!(reply.pings, [alice.id]);
    assert!(reply.picture().is_some());

    alice.press_on(&reply, "Hint").settled().await;
    assert!(club.discord.post("Hint for").await.picture().is_some());
    assert_eq!(club.count("computer played"), 1);
}

#[tokio::test]
async fn a_channel_votes_on_one_tally_through_a_restart() {
    let mut club = Club::open().await;
    let options = [("choice", "start"), ("level", "1"), ("time", "30s")];
    club.alice.slash("vote", &options).settled().await;
    club.discord.post("No votes yet").await;
    let offered = club.alice.autocomplete("vote", &[("choice", "e")]).await;
    assert!(offered.iter().any(|(label, _)| label == "e4"));

    let receipt = club.alice.slash("vote", &[("choice", "P-K4")]);
    assert!(receipt.answer().await.says("votes for"));
    let first = tally(&club, "1 vote").await;
    club.bot.kill().await;
    club.bot.restart().await;
    club.bob.press_on(&first, "e4").answer().await;
    assert_eq!(tally(&club, "2 votes").await.id, first.id);

    age_round(&club.bot.data(), Duration::from_secs(30));
    assert!(club.discord.post("Channel played").await.says("e4"));
    club.discord.post("computer played").await;
}

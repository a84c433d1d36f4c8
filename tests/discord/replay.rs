//! Replays, the names of openings, and posts that edit one another.

use rookery::chess::Color;
use rookery::render::Theme;

use super::Club;
use super::stand_in::{Endpoint, Fault, World, permission};
use crate::replay::shows_moves;
use crate::support::outbox::queue_in_slot;

#[tokio::test]
async fn a_result_names_its_opening_and_has_a_button_for_a_gif() {
    let mut club = Club::open().await;
    club.start_game(&[]).await;
    club.play(&club.alice, "e4").await;
    assert!(club.play(&club.bob, "c5").await.says("Sicilian Defense"));
    let resign = club.bob.slash("resign", &[("confirm", "true")]);
    resign.settled().await;
    let result = club.discord.post("resigned").await;
    assert!(result.says("Sicilian Defense (B20)"), "{result:?}");

    club.bot.kill().await;
    club.bot.restart().await;
    let answer = club.bob.press_on(&result, "Replay").answer().await;
    let file = &answer.files[0];
    assert_eq!(file.name, "replay.gif");
    assert!(shows_moves(
        &file.bytes,
        "e2e4 c7c5",
        Color::Black,
        Theme::Brown
    ));
    assert!(file.alt.as_ref().unwrap().starts_with("An animation"));

    club.discord.deny(permission::ATTACH_FILES);
    let answer = club.bob.slash("replay", &[]).answer().await;
    assert!(answer.files.is_empty() && answer.says("its last position"));
    assert!(answer.says("[p]"), "{answer:?}");
}

impl Club {
    /// Has the bot find these waiting when it starts, and gives the id of the message that ends up
    /// with the last.
    async fn tally(&mut self, texts: &[&str]) -> u64 {
        self.bot.terminate();
        self.bot.exit().await;
        queue_in_slot(&self.bot.data(), texts);
        self.bot.restart().await;
        let last = texts[texts.len() - 1];
        let shown = self.discord.until(last, |world| {
            Some(world.posts().find(|post| post.says(last))?.id)
        });
        shown.await
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_post_in_a_slot_edits_the_one_before_or_is_sent_anew() {
    let mut club = Club::open().await;
    club.start_game(&[]).await;
    let is_tidy = |world: &World| (world.statuses(Endpoint::EditPost) == [200]).then_some(());
    club.discord
        .until("the challenge to lose its buttons", is_tidy)
        .await;
    let first = club.tally(&["Tally 1"]).await;
    club.discord.fail(Endpoint::EditPost, Fault::ServerError);
    assert_eq!(club.tally(&["Tally 2", "Tally 3"]).await, first);

    club.discord
        .change(|world| world.messages.retain(|message| message.id != first));
    let second = club.tally(&["Tally 4"]).await;
    assert_eq!(club.tally(&["Tally 5"]).await, second);
    assert_eq!(club.count("Tally"), 1);
    let edits = club
        .discord
        .look(|world| world.statuses(Endpoint::EditPost));
    assert_eq!(edits[1..], [502, 200, 404, 200], "the second is never sent");
}

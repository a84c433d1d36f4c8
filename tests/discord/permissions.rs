//! What players get where the bot, or they, lack a permission.

use super::Club;
use super::stand_in::permission::{ATTACH_FILES, CREATE_THREADS, SEND_IN_THREADS, SEND_MESSAGES};
use super::stand_in::{CHANNEL, Endpoint, Fault};

impl Club {
    fn anyone_was_told(&self, words: &str) -> bool {
        self.discord
            .look(|world| world.messages.iter().any(|message| message.says(words)))
    }
}

#[tokio::test]
async fn without_threads_a_game_stays_in_the_channel() {
    for (permission, name) in [
        (CREATE_THREADS, "Create Public Threads"),
        (SEND_IN_THREADS, "Send Messages in Threads"),
    ] {
        let mut club = Club::open().await;
        club.discord.deny(permission);
        assert_eq!(club.start_game(&[]).await.channel, CHANNEL);
        assert_eq!(club.play(&club.alice, "e4").await.channel, CHANNEL);
        assert_eq!(club.discord.look(|world| world.threads().count()), 0);
        assert!(club.anyone_was_told(name));
    }
}

#[tokio::test]
async fn a_game_stays_in_the_channel_if_its_thread_is_refused() {
    let mut club = Club::open().await;
    club.discord
        .fail(Endpoint::StartThread, Fault::Refuse(403, 50013));
    assert_eq!(club.start_game(&[]).await.channel, CHANNEL);
}

#[tokio::test]
async fn boards_are_text_for_as_long_as_files_may_not_be_sent() {
    let mut club = Club::open().await;
    club.discord.deny(ATTACH_FILES);
    let board = club.start_game(&[]).await;
    assert!(board.files.is_empty() && board.content.contains("```"));
    assert_eq!(
        (board.labels(), &board.pings[..]),
        (vec!["Move"], &[club.alice.id][..])
    );
    assert!(club.anyone_was_told("Attach Files"));

    club.discord.allow(ATTACH_FILES);
    assert!(club.play(&club.alice, "e4").await.picture().is_some());
}

#[tokio::test]
async fn posts_wait_while_sending_is_forbidden_and_the_players_are_told() {
    let mut club = Club::open().await;
    club.start_game(&[]).await;
    club.discord.deny(SEND_MESSAGES | SEND_IN_THREADS);
    club.alice.slash("move", &[("move", "e4")]).settled().await;
    club.bot.prints("posts are held", 1).await;

    let (alice, bob) = (club.alice.at(CHANNEL), club.bob.at(CHANNEL));
    let calls = club
        .discord
        .look(|world| world.statuses(Endpoint::Post).len());
    for player in [&alice, &bob] {
        assert!(
            player
                .slash("games", &[])
                .answer()
                .await
                .says("Send Messages")
        );
    }
    assert_eq!(
        club.discord
            .look(|world| world.statuses(Endpoint::Post).len()),
        calls
    );

    club.discord.allow(SEND_MESSAGES | SEND_IN_THREADS);
    bob.slash("games", &[]).answer().await;
    assert_eq!(club.discord.post("e4").await.pings, [bob.id]);
}

#[tokio::test]
async fn a_challenge_where_nothing_can_be_posted_says_why() {
    let club = Club::open().await;
    club.discord.deny(SEND_MESSAGES);
    assert!(
        club.alice
            .slash("challenge", &[])
            .answer()
            .await
            .says("Send Messages")
    );
}

#[tokio::test]
async fn only_those_who_manage_the_server_are_admins() {
    let club = Club::open().await;
    let refusal = "only those who manage";
    assert!(
        club.alice
            .slash("admin defaults", &[])
            .answer()
            .await
            .says(refusal)
    );
    assert!(
        !club
            .alice
            .managing_the_server()
            .slash("admin defaults", &[])
            .answer()
            .await
            .says(refusal)
    );
}

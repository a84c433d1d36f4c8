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
        (vec!["Move", "Type a move"], &[club.alice.id][..])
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
    for player in [&alice, &bob, &alice] {
        assert!(
            player
                .slash("games", &[])
                .answer()
                .await
                .says("Send Messages")
        );
    }
    assert_eq!(club.count("1. e4"), 0);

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
async fn a_role_that_was_granted_admin_may_use_it_and_its_buttons_and_nothing_more() {
    let club = Club::open().await;
    let helper = club.alice.with_a_granted_role();
    for days in 2..14 {
        let time = format!("{days}d");
        helper
            .slash("admin defaults", &[("time", &time)])
            .settled()
            .await;
    }
    assert!(
        helper
            .slash("admin log", &[])
            .answer()
            .await
            .says("13 days")
    );
    assert!(helper.press("Older").answer().await.says("2 days"));

    let daily = [("daily", "true")];
    let refusal = "only those who manage";
    assert!(helper.slash("puzzle", &daily).answer().await.says(refusal));
    let manager = club.bob.managing_the_server();
    let answer = manager.slash("puzzle", &daily).settled().await;
    assert!(!answer.is_some_and(|answer| answer.says(refusal)));
}

#[tokio::test]
async fn where_uploads_are_limited_posts_and_answers_have_text_boards() {
    let mut club = Club::open().await;
    club.discord.change(|world| world.uploads_limited = true);
    let post = club.start_game(&[]).await;
    for board in [post, club.alice.slash("board", &[]).answer().await] {
        assert!(board.files.is_empty() && board.content.contains("```"));
        assert!(board.labels().contains(&"Move"));
    }
}

#[tokio::test]
async fn a_private_thread_is_told_how_to_add_the_bot_and_then_has_its_game() {
    let mut club = Club::open().await;
    let thread = club
        .discord
        .change(|world| world.add_private_thread(CHANNEL));
    (club.alice, club.bob) = (club.alice.at(thread), club.bob.at(thread));
    assert!(
        club.alice
            .slash("challenge", &[])
            .answer()
            .await
            .says("Mention me")
    );
    assert_eq!(
        club.discord.look(|world| world.statuses(Endpoint::Post)),
        [0; 0]
    );

    let set_added = |club: &Club, added| {
        (club.discord).change(|world| world.channel_mut(thread).has_bot = added);
    };
    set_added(&club, true);
    assert_eq!(club.start_game(&[]).await.channel, thread);

    set_added(&club, false);
    let moved = club.alice.slash("move", &[("move", "e4")]);
    assert!(moved.answer().await.says("Mention me"));
}

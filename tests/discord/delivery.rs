//! Posts arrive once, whatever becomes of the process or of Discord.

use std::time::Duration;

use super::Club;
use super::stand_in::{CHANNEL, Endpoint, Fault, TIMEOUT};

#[tokio::test]
async fn a_board_that_a_kill_interrupts_goes_out_once() {
    let mut club = Club::open().await;
    club.start_game(&[]).await;
    // The first never reached Discord. The second did, but the bot never heard.
    for (player, san, fault) in [
        (club.alice.clone(), "e4", Fault::Hang),
        (club.bob.clone(), "e5", Fault::Slow(TIMEOUT)),
    ] {
        club.discord.fail(Endpoint::Post, fault);
        player.slash("move", &[("move", san)]).silence().await;
        club.discord.failed().await;
        club.bot.kill().await;
        club.bot.restart().await;
        club.discord.post(san).await;
    }
    club.play(&club.alice, "Nf3").await;
    assert_eq!((club.count("1. e4"), club.count("1... e5")), (1, 1));
}

#[cfg(unix)]
#[tokio::test]
async fn sigterm_drains_the_outbox_and_closes_the_socket() {
    let mut club = Club::open().await;
    club.start_game(&[]).await;
    club.discord
        .fail(Endpoint::Post, Fault::RateLimit(Duration::from_secs(2)));
    club.alice.slash("move", &[("move", "e4")]).silence().await;
    club.bob.slash("move", &[("move", "e5")]).silence().await;
    club.bot.terminate();
    assert!(club.bot.exit().await.success());
    assert_eq!((club.count("1. e4"), club.count("1... e5")), (1, 1));
    club.discord
        .until("a goodbye", |world| {
            (world.gateway.clean_closes == 1).then_some(())
        })
        .await;
}

#[tokio::test]
async fn a_thread_whose_start_seemed_to_fail_is_found_again() {
    let mut club = Club::open().await;
    club.discord
        .fail(Endpoint::StartThread, Fault::ServerErrorAfterwards);
    let board = club.start_game(&[]).await;
    let threads: Vec<_> = club
        .discord
        .look(|world| world.threads().map(|thread| thread.id).collect());
    assert_eq!(threads, [board.channel]);
    assert_eq!(
        club.discord.posts().len(),
        3,
        "a challenge, an announcement and a board"
    );
}

#[tokio::test]
async fn an_archived_thread_is_reopened_and_a_locked_one_left() {
    let mut club = Club::open().await;
    let thread = club.start_game(&[]).await.channel;
    club.discord.fail(Endpoint::Post, Fault::Refuse(400, 50083));
    assert_eq!(club.play(&club.alice, "e4").await.channel, thread);
    assert_eq!(
        club.discord
            .look(|world| world.statuses(Endpoint::EditThread)),
        [200]
    );

    club.discord
        .change(|world| world.channel_mut(thread).locked = true);
    club.bob
        .at(CHANNEL)
        .slash("move", &[("move", "e5")])
        .settled()
        .await;
    assert_eq!(club.discord.post("e5").await.channel, CHANNEL);
}

#[tokio::test]
async fn a_post_that_can_never_be_sent_holds_up_no_other() {
    let mut club = Club::open().await;
    club.start_game(&[]).await;
    club.discord
        .fail(Endpoint::Post, Fault::Refuse(400, 200_000));
    club.alice.slash("move", &[("move", "e4")]).silence().await;
    club.play(&club.bob, "e5").await;
    assert_eq!(club.count("1. e4"), 0);
}

#[tokio::test]
async fn a_game_can_be_played_from_a_direct_chat() {
    let mut club = Club::open().await;
    let thread = club.start_game(&[]).await.channel;
    club.alice
        .in_direct_chat()
        .slash("move", &[("move", "e4")])
        .settled()
        .await;
    assert_eq!(club.discord.post("e4").await.channel, thread);
}

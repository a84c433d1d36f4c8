//! Encrypted rooms, keys that come late or never, and secrets.

use matrix_sdk::ruma::UserId;
use serde_json::json;

use super::late_keys::Withheld;
use super::player::Event;
use super::room::{TestRoom, encrypted};

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_game_in_an_encrypted_room_has_boards_that_the_players_decrypt() {
    let mut table = TestRoom::new(encrypted()).await;
    let mut boards = vec![table.start_game().await];
    for uci in ["e2e4", "e7e5", "f1c4", "b8c6", "d1h5", "g8f6", "h5f7"] {
        let last = &boards[boards.len() - 1];
        table.mover().reply(&table.room, &last.id, uci).await;
        boards.push(table.board_after(uci).await);
    }
    for board in boards {
        let board = table.ann.attached_to(&board).await;
        assert!(board.was_encrypted);
        assert!(board.content["file"]["key"].is_object() && board.content["url"].is_null());
    }

    let bot = UserId::parse(table.bot.id()).unwrap();
    let encryption = table.ann.client.encryption();
    let devices = encryption.get_user_devices(&bot).await.unwrap();
    let signed: Vec<_> = (devices.devices().map(|it| it.is_cross_signed_by_owner())).collect();
    assert_eq!(signed, [true]);
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_file_is_read_from_its_caption_or_from_a_reply_to_it() {
    let TestRoom { ann, room, .. } = &TestRoom::new(encrypted()).await;
    // Only a bot that has decrypted the file can say which of its moves is wrong.
    let captioned = ann.attach(room, "1. e4 e5 2. Ke3 *", Some("!chess import"));
    let answer = ann.answer_to(&captioned.await).await;
    assert!(answer.body().contains("e3"), "{answer:?}");

    let bare = ann.attach(room, "1. d4 d5 2. Qh7 *", None).await;
    let command = ann.reply(room, &bare, "!chess import").await;
    let answer = ann.answer_to(&command).await;
    assert!(answer.body().contains("h7"), "{answer:?}");

    let huge = " ".repeat((1 << 20) + 1);
    let huge = ann.attach(room, &huge, Some("!chess import")).await;
    assert!(ann.answer_to(&huge).await.body().contains("over 1 MB"));
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_move_whose_key_comes_late_is_played_and_one_whose_key_never_comes_is_reported() {
    let mut table = TestRoom::new(encrypted()).await;
    table.start_game().await;
    let room = &table.room.clone();

    // The room goes on without it, and not even a kill loses it.
    let late = Withheld::say(&table.ann, room, "!chess e4").await;
    table.bob.ask(room, "!chess games").await;
    table.bot.kill().await;
    late.release(&table.ann, table.bot.id()).await;
    table.bot.start().await;
    table.board_after("e2e4").await;

    // Once Bob has given up and played something else, his first move must not count.
    let lost = Withheld::say(&table.bob, room, "!chess d5").await;
    table.play("e7e5").await;
    let notice = table.bob.answer_to(&lost.event).await;
    assert!(notice.body().contains("couldn't decrypt"), "{notice:?}");
    table.play("g1f3").await;
    lost.release(&table.bob, table.bot.id()).await;
    table.play("b8c6").await;
    table.assert_nothing_more(&[]).await;
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_secret_goes_only_to_a_direct_chat_with_nobody_else_in_it() {
    let table = TestRoom::new(json!({})).await;
    let TestRoom { ann, bob, room, .. } = &table;
    let has_code = |event: &Event| event.body().contains("code:");
    let notice = ann.ask(room, "!chess challenge invite:yes").await;
    assert!(notice.body().contains("direct chat"), "{notice:?}");
    let chat = ann.invitation().await;
    ann.join(&chat).await;
    let secret = ann.sees("the code", has_code).await;
    assert!(secret.room == chat && secret.was_encrypted);

    // No prefix is needed there, and the answer stays there.
    let again = ann.ask(&chat, "challenge invite:yes time:1d").await;
    assert!(has_code(&again), "{again:?}");

    ann.manage(&chat, "invite", bob.id()).await;
    bob.join(&chat).await;
    let talk = ann.say(&chat, "help").await;
    ann.ask(&chat, "!chess challenge invite:yes time:2d").await;
    let other = ann.invitation().await;
    ann.join(&other).await;
    assert_eq!(ann.sees_nth("a third code", 2, has_code).await.room, other);
    assert!(ann.seen(|event| event.replies_to(&talk)).is_empty());
    assert!(ann.seen(|it| has_code(it) && it.room == *room).is_empty());
}

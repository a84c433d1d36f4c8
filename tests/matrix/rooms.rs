//! Being invited, left alone, kicked, and moved to a new room.

use matrix_sdk::reqwest::Method;
use serde_json::json;

use super::bot::Bot;
use super::player::Player;
use super::room::TestRoom;
use super::synapse::Synapse;

async fn rooms_of(bot: &Bot, synapse: &Synapse) -> serde_json::Value {
    let rooms = synapse.call(&bot.account.token, Method::GET, "joined_rooms", json!({}));
    rooms.await["joined_rooms"].take()
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn it_accepts_only_allowed_invitations_and_leaves_an_empty_room() {
    let synapse = Synapse::shared().await;
    let mut bot = Bot::new(&synapse).await;
    let ann = Player::new(&synapse, "Ann").await;
    let stranger = Player::new(&synapse, "Sam").await;
    let allow = format!("prefix = '?c'\nallow = ['{}', 'example.org']", ann.id());
    bot.config.push_str(&allow);

    // Invited before it has ever run.
    let invite = json!({"invite": [bot.id()]});
    let room = ann.create_room(invite.clone()).await;
    let early = ann.say(&room, "?c help").await;
    bot.start().await;
    let hello = ann.sees("a hello", |it| it.body().starts_with("Hello!"));
    assert!(hello.await.body().contains("`?c help`"));
    let unprefixed = ann.say(&room, "help").await;
    ann.ask(&room, "?c help").await;
    let answered = ann.seen(|it| it.replies_to(&early) || it.replies_to(&unprefixed));
    assert!(answered.is_empty(), "{answered:?}");

    stranger.create_room(invite).await;
    bot.logs(&format!("declined an invitation from {}", stranger.id()))
        .await;
    assert_eq!(rooms_of(&bot, &synapse).await, json!([room]));

    let direct = json!({"invite": [bot.id()], "is_direct": true});
    let chat = ann.create_room(direct).await;
    let hello = ann.sees("a hello", |it| it.room == chat && !it.body().is_empty());
    assert!(hello.await.body().contains("direct chat"));
    ann.ask(&chat, "help").await;
    let blocked = ann.ask(&chat, "block @pest:example.org").await;
    assert!(blocked.body().contains("can no longer challenge you"));

    ann.leave(&room).await;
    bot.logs("left a room that everyone else had left").await;
    assert_eq!(rooms_of(&bot, &synapse).await, json!([chat]));
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_game_continues_after_the_bot_is_kicked_and_invited_back() {
    let mut table = TestRoom::new(json!({})).await;
    table.start_game().await;
    let TestRoom { ann, bot, room, .. } = &table;
    ann.manage(room, "kick", bot.id()).await;
    bot.logs(&format!("{} removed us", ann.id())).await;
    let missed = ann.say(room, "!chess d4").await;
    ann.manage(room, "invite", bot.id()).await;
    ann.sees_nth("a hello", 1, |it| table.is_hello(it)).await;
    table.board_after("").await;
    table.play("e2e4").await;
    table.assert_nothing_more(&[missed]).await;
}

/// Ann upgrades the room to version 12, and Bob follows her.
async fn upgrade(table: &mut TestRoom) {
    let (path, version) = (
        format!("rooms/{}/upgrade", table.room),
        json!({"new_version": "12"}),
    );
    let upgraded = table.ann.call(Method::POST, &path, version).await;
    table.room = upgraded["replacement_room"].as_str().unwrap().to_owned();
    let TestRoom { ann, bob, room, .. } = &table;
    ann.manage(room, "invite", bob.id()).await;
    bob.join(room).await;
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_game_follows_its_room_through_upgrades() {
    let mut table = TestRoom::new(json!({"preset": "public_chat", "room_version": "10"})).await;
    table.start_game().await;
    table.play("e2e4").await;

    let first = table.room.clone();

    // Anyone may join a public room, so the bot follows by itself.
    upgrade(&mut table).await;
    table.bot.logs("its games have moved").await;
    assert_eq!(table.play("e7e5").await.room, table.room);

    let second = table.room.clone();

    // A private one needs an invitation. This time there is a move that it has not yet seen.
    let path = format!("rooms/{}/state/m.room.join_rules", table.room);
    let private = json!({"join_rule": "invite"});
    table.ann.call(Method::PUT, &path, private).await;
    table.bot.kill().await;
    table.ann.say(&table.room, "!chess Nf3").await;
    upgrade(&mut table).await;
    table.bot.start().await;
    table.bot.logs("cannot join the new one").await;
    let TestRoom { ann, bot, room, .. } = &table;
    ann.manage(room, "invite", bot.id()).await;
    assert_eq!(table.board_after("g1f3").await.room, table.room);
    table.play("b8c6").await;
    table.bot.logs("its games have moved").await;
    // It may also be in the direct chats in which it told the players of the wait.
    let rooms = rooms_of(&table.bot, &table.synapse).await;
    let is_in = |room: &String| rooms.as_array().unwrap().contains(&json!(room));
    assert_eq!(
        [&first, &second, &table.room].map(is_in),
        [false, false, true]
    );
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn in_room_version_12_games_are_played_and_the_creator_is_an_admin() {
    let mut table = TestRoom::new(json!({"room_version": "12"})).await;
    let TestRoom { ann, bob, room, .. } = &table;
    assert!(!room.contains(':'));
    let is_admin = async |player: &Player| {
        let answer = player.ask(room, "!chess admin").await;
        !answer.body().contains("Only those who manage")
    };
    assert_eq!([is_admin(ann).await, is_admin(bob).await], [true, false]);
    let path = format!("rooms/{room}/state/m.room.power_levels");
    let promotion = json!({"users": {bob.id(): 50}});
    ann.call(Method::PUT, &path, promotion).await;
    assert!(is_admin(bob).await);

    table.start_game().await;
    table.play("e2e4").await;
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_room_cannot_hand_its_games_to_one_that_does_not_claim_to_replace_it() {
    let mut table = TestRoom::new(json!({})).await;
    table.start_game().await;
    let TestRoom { ann, bot, room, .. } = &table;
    let other = ann.create_room(json!({"invite": [bot.id()]})).await;
    ann.sees_nth("a hello", 1, |it| table.is_hello(it)).await;
    let path = format!("rooms/{room}/state/m.room.tombstone");
    let tombstone = json!({"body": "", "replacement_room": other});
    ann.call(Method::PUT, &path, tombstone).await;
    // The first line may come in the same sync as the tombstone, but the second cannot.
    ann.ask(room, "!chess games").await;
    ann.ask(room, "!chess games").await;
    assert!(!bot.log().contains("its games have moved"));
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_post_for_one_person_opens_a_direct_chat_but_not_again_after_they_leave_it() {
    let TestRoom { ann, bot, room, .. } = &TestRoom::new(json!({})).await;
    ann.ask(room, "!chess settings reminders:dm").await;
    let chat = ann.invitation().await;
    ann.join(&chat).await;
    let post = ann.sees("a post", |it| it.room == chat && !it.body().is_empty());
    let post = post.await;
    assert!(post.was_encrypted && post.body().contains("reminders"));

    ann.leave(&chat).await;
    bot.logs("left a room").await;
    ann.ask(room, "!chess settings reminders:digest").await;
    bot.logs("you left our direct chat").await;

    let direct = json!({"invite": [bot.id()], "is_direct": true});
    let chat = ann.create_room(direct).await;
    ann.sees("a hello", |it| it.room == chat && !it.body().is_empty())
        .await;
    ann.ask(room, "!chess settings reminders:dm").await;
    ann.sees("the held post", |it| {
        it.room == chat && it.body().contains("digest will")
    })
    .await;
}

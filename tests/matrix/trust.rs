//! `accept_commands`: which commands count in an encrypted room.

use matrix_sdk::reqwest::Method;
use serde_json::{Value, json};

use super::bot::Bot;
use super::player::Player;
use super::room::{TestRoom, encrypted};
use super::synapse::Synapse;

async fn accepting(commands: &str, options: Value) -> TestRoom {
    let synapse = Synapse::shared().await;
    let mut bot = Bot::new(&synapse).await;
    bot.config
        .push_str(&format!("accept_commands = '{commands}'\n"));
    TestRoom::with(synapse, bot, options).await
}

/// Writes as a client with no encryption does.
async fn say_in_clear(player: &Player, room: &str, text: &str, mut content: Value) -> String {
    (content["msgtype"], content["body"]) = (json!("m.text"), json!(text));
    let path = format!("rooms/{room}/send/m.room.message/{}", rand::random::<u64>());
    let sent = player.call(Method::PUT, &path, content).await;
    sent["event_id"].as_str().unwrap().to_owned()
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn only_encrypted_commands_moves_and_edits_count_and_no_reaction_does() {
    let mut table = accepting("encrypted", encrypted()).await;
    let room = &table.room.clone();
    table
        .ann
        .say(room, "!chess challenge Bob color:white")
        .await;
    let offer = table.offer().await;
    assert!(!offer.body().contains('✅'), "{offer:?}");
    table.bob.react(&offer, "✅").await;
    let told = table.bob.answer_to(&offer.id).await;
    assert!(told.body().contains("Type the command"), "{told:?}");
    table.bob.say(room, "!chess accept").await;
    let board = table.board_after("").await;

    let ann = &table.ann;
    let reply = json!({"m.relates_to": {"m.in_reply_to": {"event_id": board.id}}});
    let talk = say_in_clear(ann, room, "good luck", reply.clone()).await;
    for (line, more) in [("!chess a3", json!({})), ("b3", reply)] {
        let told = ann
            .answer_to(&say_in_clear(ann, room, line, more).await)
            .await;
        assert!(told.body().contains("has encrypted"), "{told:?}");
    }
    let refused = ann.say(room, "!chess e5").await;
    let edit = json!({
        "m.new_content": {"msgtype": "m.text", "body": "!chess c3"},
        "m.relates_to": {"rel_type": "m.replace", "event_id": refused},
    });
    say_in_clear(ann, room, "* !chess c3", edit).await;
    let told = ann
        .sees_nth("why not", 1, |it| it.replies_to(&refused))
        .await;
    assert!(told.body().contains("has encrypted"), "{told:?}");
    ann.edit(room, &refused, "!chess e4").await;
    table.board_after("e2e4").await;
    table.assert_nothing_more(&[talk]).await;
    let offered = table
        .ann
        .seen(|it| it.kind == "m.reaction" && it.sender == table.bot.id());
    assert!(offered.is_empty(), "{offered:?}");
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_device_counts_as_soon_as_it_is_cross_signed_and_a_plain_room_takes_everything() {
    let table = accepting("cross-signed", encrypted()).await;
    let TestRoom { ann, bot, room, .. } = &table;
    let told = ann.ask(room, "!chess help").await;
    assert!(told.body().contains("Verify this session"), "{told:?}");
    ann.client
        .encryption()
        .bootstrap_cross_signing(None)
        .await
        .unwrap();
    let answer = ann.ask(room, "!chess help").await;
    assert!(answer.body().contains("challenge"), "{answer:?}");

    let plain = table.bob.create_room(json!({"invite": [bot.id()]})).await;
    table
        .bob
        .sees("a hello", |it| it.room == plain && table.is_hello(it))
        .await;
    let answer = table.bob.ask(&plain, "!chess help").await;
    assert!(answer.body().contains("challenge"), "{answer:?}");
}

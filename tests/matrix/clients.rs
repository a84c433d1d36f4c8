//! What people do in real clients: replies, edits, mentions, thumbs and threads.

use serde_json::json;

use super::player::{Event, Player};
use super::room::{TestRoom, encrypted};

/// With a third member, so that a game gets a thread.
async fn with_threads() -> TestRoom {
    let table = TestRoom::new(json!({})).await;
    let cy = table.synapse.register("Cy").await;
    table.ann.manage(&table.room, "invite", &cy.id).await;
    table
}

fn fallback(event: &Event) -> &str {
    let relation = &event.content["m.relates_to"];
    assert_eq!(relation["is_falling_back"], true, "{event:?}");
    relation["m.in_reply_to"]["event_id"].as_str().unwrap()
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_thumb_answers_an_offer_and_a_reply_from_neochat_is_a_move() {
    let mut table = TestRoom::new(json!({})).await;
    let room = &table.room.clone();
    table
        .ann
        .say(room, "!chess challenge Bob color:white")
        .await;
    table.bob.react(&table.offer().await, "👍🏾").await;
    let board = table.board_after("").await;

    let body = format!("> <{}> {}\n\ne4", table.bot.id(), board.body());
    let quoted = board.content["formatted_body"].as_str().unwrap();
    let more = json!({
        "format": "org.matrix.custom.html",
        "formatted_body": format!("<mx-reply><blockquote>{quoted}</blockquote></mx-reply>e4"),
        "m.relates_to": {"m.in_reply_to": {"event_id": board.id}},
    });
    table.ann.write(room, &body, more).await;
    table.board_after("e2e4").await;

    table.play("e7e5").await;
    table.ann.say(room, "!chess draw").await;
    let offer = table
        .bob
        .sees("an offer", |it| it.body().contains("a draw"))
        .await;
    table.bob.react(&offer, "👎").await;
    table
        .ann
        .sees("the answer", |it| it.body().contains("Bob declined"))
        .await;
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn an_edit_corrects_its_authors_refused_move_in_that_turn_only() {
    let mut table = TestRoom::new(encrypted()).await;
    let room = &table.room.clone();
    table.start_game().await;
    let refused = table.ann.say(room, "!chess e5").await;
    table.ann.answer_to(&refused).await;
    let talk = table.ann.say(room, "hello").await;
    let early = table.bob.say(room, "!chess e5").await;
    table.bob.answer_to(&early).await;

    table.ann.edit(room, &talk, "!chess a3").await;
    table.bob.edit(room, &refused, "!chess b3").await;
    for line in [
        "!chess abort",
        "!chess hlep",
        "oops",
        "!chess c3 game:2",
        "!chess d5",
    ] {
        table.ann.edit(room, &refused, line).await;
    }
    let again = (table.ann).sees_nth("a second refusal", 1, |it| it.replies_to(&refused));
    assert!(again.await.body().contains("d5"));

    table.bot.kill().await;
    table.bot.start().await;
    table.ann.edit(room, &refused, "!chess move e4").await;
    table.board_after("e2e4").await;

    table.bob.edit(room, &early, "!chess c5").await;
    let played = table.bob.say(room, "!chess e5").await;
    table.board_after("e7e5").await;
    table.ann.edit(room, &refused, "!chess d4").await;
    table.play("g1f3").await;
    table.bob.edit(room, &played, "!chess d6").await;
    table.play("b8c6").await;
    table.assert_nothing_more(&[talk, played]).await;
    assert_eq!(table.ann.seen(|it| it.replies_to(&refused)).len(), 2);
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn an_edit_never_lands_in_another_game() {
    let mut table = TestRoom::new(json!({})).await;
    let room = &table.room.clone();
    table.start_game().await;
    let refused = table.ann.say(room, "!chess e5").await;
    table.start_game().await;
    table.ann.edit(room, &refused, "!chess a3 game:2").await;
    table.ann.say(room, "!chess abort game:1").await;
    table
        .ann
        .sees("its end", |it| it.body().contains("aborted"))
        .await;
    table.ann.edit(room, &refused, "!chess b3").await;
    table.ann.say(room, "!chess e4 game:2").await;
    table.board_after("e2e4").await;
    assert_eq!(table.ann.seen(|it| it.replies_to(&refused)).len(), 1);
}

async fn say_with_pill(player: &Player, table: &TestRoom, line: &str) -> String {
    let id = table.bot.id();
    let pill = format!("<a href=\"https://matrix.to/#/{id}\">the bot</a>");
    let more = json!({
        "format": "org.matrix.custom.html",
        "formatted_body": line.replace("PILL", &pill),
        "m.mentions": {"user_ids": [id]},
    });
    player
        .write(&table.room, &line.replace("PILL", "the bot"), more)
        .await
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_mention_is_the_prefix_at_the_start_of_a_line_and_gets_a_pointer_elsewhere() {
    let mut table = TestRoom::new(json!({})).await;
    let room = &table.room.clone();
    let board = table.start_game().await;
    say_with_pill(&table.ann, &table, "PILL: e4").await;
    table.board_after("e2e4").await;
    table.bob.say(room, "Rookery e5").await;
    table.board_after("e7e5").await;
    let TestRoom { ann, bot, .. } = &table;
    assert!(ann.ask(room, bot.id()).await.body().contains("challenge"));
    let aside = say_with_pill(ann, &table, "Can PILL play d4").await;
    assert!(ann.answer_to(&aside).await.body().contains("`!chess help`"));

    let reply = json!({
        "m.mentions": {"user_ids": [bot.id()]},
        "m.relates_to": {"m.in_reply_to": {"event_id": board.id}},
    });
    let notice = json!({"msgtype": "m.notice", "m.mentions": {"user_ids": [bot.id()]}});
    let talk = [
        ann.write(room, "nice board", reply).await,
        ann.write(room, &format!("{} help", bot.id()), notice).await,
        ann.say(room, "Rookery is quick").await,
    ];
    table.assert_nothing_more(&talk).await;
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_post_in_a_thread_falls_back_to_its_latest_event_and_an_edit_there_is_a_move() {
    let mut table = with_threads().await;
    let room = &table.room.clone();
    let first = table.start_game().await;
    assert_eq!(Some(fallback(&first)), first.thread());
    let said = table.ann.say_in_thread(&first, "e4").await;
    let second = table.board_after("e2e4").await;
    assert_eq!(fallback(&second), said);
    let third = table.play("e7e5").await;
    assert_eq!(fallback(&third), second.id);

    let refused = table.ann.say_in_thread(&third, "Bh3").await;
    let refusal = table.ann.answer_to(&refused).await;
    let picture = table.ann.attached_to(&refusal).await;
    assert_eq!(
        (fallback(&picture), picture.thread()),
        (&*refusal.id, first.thread())
    );
    table.ann.edit(room, &refused, "Bc4").await;
    assert_eq!(fallback(&table.board_after("f1c4").await), picture.id);
}

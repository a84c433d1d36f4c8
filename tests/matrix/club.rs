//! A club in a room: cards, tournaments, admins and privacy, with a member whose name is markup.

use matrix_sdk::reqwest::Method;
use resvg::tiny_skia::Pixmap;
use serde_json::{Value, json};

use super::player::{Event, Player};
use super::room::{TestRoom, encrypted};

const ODD: &str = "**x** <b>y</b> @everyone @room 棋";
const ODD_HTML: &str = "**x** &lt;b&gt;y&lt;/b&gt; @everyone @\u{2060}room 棋";

fn assert_name_is_escaped(event: &Event) {
    let html = event.content["formatted_body"].as_str().unwrap();
    assert!(html.contains(ODD_HTML) && !html.contains("<b>"), "{html}");
    assert!(!event.body().contains("@room"), "{event:?}");
    assert!(event.content["m.mentions"]["room"].is_null(), "{event:?}");
}

async fn assert_has_card(reader: &Player, event: &Event) {
    let event = &reader.attached_to(event).await;
    assert_eq!(event.content["filename"], "card.png", "{event:?}");
    Pixmap::decode_png(&reader.download(event).await).unwrap();
}

/// Ann's room, with a third member who has the odd name.
async fn club(options: Value) -> (TestRoom, Player) {
    let table = TestRoom::new(options).await;
    let odd = Player::new(&table.synapse, "Odd").await;
    let path = format!("profile/{}/displayname", odd.id());
    odd.call(Method::PUT, &path, json!({"displayname": ODD}))
        .await;
    table.ann.manage(&table.room, "invite", odd.id()).await;
    odd.join(&table.room).await;
    let has_joined = |it: &Event| it.sender == odd.id() && it.content["membership"] == "join";
    table.ann.sees("the newcomer", has_joined).await;
    (table, odd)
}

async fn post(table: &TestRoom, words: &str) -> Event {
    let says = |event: &Event| event.sender == table.bot.id() && event.body().contains(words);
    table.ann.sees(words, says).await
}

/// Ann enters three wins by `odd` over Bob.
async fn record_wins(table: &TestRoom, odd: &Player) {
    for game in 1..=3 {
        let line = format!("!chess admin record {0} vs Bob {0}", odd.id());
        table.ann.say(&table.room, &line).await;
        assert_name_is_escaped(&post(table, &format!("recorded game {game}")).await);
    }
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn cards_reach_an_encrypted_room_with_a_text_version() {
    let (table, odd) = club(encrypted()).await;
    record_wins(&table, &odd).await;
    let profile = format!("!chess profile {} vs Bob", odd.id());
    for (line, words) in [
        ("!chess leaderboard", "1753?"),
        ("!chess leaderboard season 1", "Season 1"),
        (&profile, "Against Bob: won 3"),
    ] {
        let answer = table.bob.ask(&table.room, line).await;
        assert!(
            answer.was_encrypted && answer.body().contains(words),
            "{answer:?}"
        );
        assert_eq!(answer.content["m.mentions"], json!({}));
        assert_name_is_escaped(&answer);
        assert_has_card(&table.bob, &answer).await;
    }
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_tournament_is_joined_by_a_tick_played_in_a_thread_and_ends_in_a_crosstable() {
    let (table, odd) = club(json!({})).await;
    let TestRoom { ann, bob, room, .. } = &table;
    bob.say(room, "!chess tournament create round robin Cup")
        .await;
    let invitation = post(&table, "for entries").await;
    odd.react(&invitation, "✅").await;
    assert_name_is_escaped(&post(&table, "which has 1 player").await);
    bob.react(&invitation, "✅").await;
    post(&table, "which has 2 players").await;
    let refusal = odd.ask(room, "!chess tournament start").await;
    assert!(refusal.body().contains("Only Bob"), "{refusal:?}");
    // She did not create it, but the room is hers.
    ann.say(room, "!chess tournament start").await;

    let opening = post(&table, "Game 1 is on").await;
    let board = post(&table, "to move").await;
    assert!(board.thread() == Some(&opening.id) && board.pings(&odd));
    odd.say_in_thread(&board, "e4").await;
    bob.say_in_thread(&post(&table, "1. e4").await, "e5").await;
    bob.say_in_thread(&post(&table, "1... e5").await, "!chess resign confirm:yes")
        .await;

    let standings = post(&table, "Cup is over").await;
    assert_eq!(standings.thread(), None);
    assert_name_is_escaped(&standings);
    assert_has_card(ann, &standings).await;
    let csv = ann.ask(room, "!chess tournament export csv").await;
    let csv = ann.attached_to(&csv).await;
    assert_eq!(csv.content["info"]["mimetype"], "text/csv");
    assert!(
        String::from_utf8(ann.download(&csv).await)
            .unwrap()
            .contains(ODD)
    );
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn an_admin_has_power_level_50_and_rules_only_in_that_room() {
    let (table, odd) = club(json!({})).await;
    let TestRoom {
        ann,
        bob,
        bot,
        room,
        ..
    } = &table;
    record_wins(&table, &odd).await;
    let void = "!chess admin void 1";
    let promote = async |level: u8| {
        let path = format!("rooms/{room}/state/m.room.power_levels");
        let mut levels = ann.call(Method::GET, &path, json!({})).await;
        levels["users"][bob.id()] = json!(level);
        ann.call(Method::PUT, &path, levels).await;
    };
    promote(49).await;
    assert!(
        bob.ask(room, void)
            .await
            .body()
            .contains("Only those who manage")
    );

    let own = bob
        .create_room(json!({"invite": [bot.id(), ann.id()]}))
        .await;
    ann.join(&own).await;
    bob.sees("a hello", |it| it.room == own && table.is_hello(it))
        .await;
    // That room may not see the game, so the refusal comes in a direct chat.
    bob.say(&own, void).await;
    bob.join(&bob.invitation().await).await;
    let is_refusal = |event: &Event| event.body().contains("an admin's power ends there");
    bob.sees("a refusal", is_refusal).await;
    assert!(
        bob.ask(&own, "!chess leaderboard")
            .await
            .body()
            .contains("No rated game")
    );

    promote(50).await;
    bob.say(room, void).await;
    assert_eq!(&post(&table, "Bob voided game 1").await.room, room);
    assert!(
        bob.ask(room, "!chess leaderboard")
            .await
            .body()
            .contains("1 more rated")
    );
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_copy_of_ones_data_comes_in_a_direct_chat_and_deletion_removes_the_name() {
    let (table, odd) = club(json!({})).await;
    let TestRoom { bob, room, .. } = &table;
    record_wins(&table, &odd).await;
    odd.say(room, "!chess privacy export").await;
    let chat = odd.invitation().await;
    odd.join(&chat).await;
    let is_file = |event: &Event| event.content["msgtype"] == "m.file";
    let copy = odd.sees("the copy", is_file).await;
    assert_eq!(copy.room, chat);
    let data: Value = serde_json::from_slice(&odd.download(&copy).await).unwrap();
    assert_eq!([&data["name"], &data["accounts"][0]["id"]], [ODD, odd.id()]);

    odd.say(room, "!chess privacy delete").await;
    let question = odd
        .sees("the question", |it| it.body().contains("Delete all"))
        .await;
    assert_eq!(question.room, chat);
    odd.react(&question, "✅").await;
    odd.sees("the end", |it| it.body().contains("is deleted"))
        .await;
    let profile = bob.ask(room, "!chess profile").await;
    assert!(
        profile.body().contains("lost to Deleted player"),
        "{profile:?}"
    );
    assert!(profile.body().contains("1247?") && !profile.body().contains("everyone"));
    assert!(bob.seen(is_file).is_empty());
}

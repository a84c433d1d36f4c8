//! What goes with a picture: text that every client shows, and the pieces in words on request.

use serde_json::json;

use super::player::Event;
use super::room::TestRoom;

const PIECES: &str = "White: king";

fn assert_is_text(event: &Event, words: &str) {
    assert!(
        event.content["filename"].is_null() && event.body().contains(words),
        "{event:?}"
    );
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_move_is_one_event_but_a_refusal_a_result_and_a_puzzle_are_never_captions() {
    let mut table = TestRoom::new(json!({})).await;
    let room = &table.room.clone();
    table.start_game().await;
    let from_bot = |table: &TestRoom| {
        (table.ann).seen(|it| it.sender == table.bot.id() && it.kind == "m.room.message")
    };
    let before = from_bot(&table).len();
    for uci in ["f2f3", "e7e5", "g2g4"] {
        table.play(uci).await;
    }
    assert_eq!(from_bot(&table).len(), before + 3);

    let refusal = table.bob.ask(room, "!chess Bh3").await;
    assert_is_text(&refusal, "bishop");
    assert_eq!(table.bob.attached_to(&refusal).await.body(), "board.png");

    let result = table.play("d8h4").await;
    assert_is_text(&result, "0-1");
    assert!(result.pings(&table.ann) && !table.ann.attached_to(&result).await.pings(&table.ann));

    assert_is_text(&table.ann.ask(room, "!chess puzzle").await, "to move");
    let verdict = table.ann.ask(room, "!chess puzzle solution").await;
    assert_is_text(&verdict, "The solution is");
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn the_pieces_are_listed_after_every_move_once_either_player_asks() {
    let mut table = TestRoom::new(json!({})).await;
    let room = &table.room.clone();
    let hello = table.ann.sees("a hello", |it| table.is_hello(it)).await;
    for told in [hello, table.ann.ask(room, "!chess help").await] {
        assert_is_text(&told, "`!chess settings describe:yes`");
    }
    let lists_pieces = |event: Event| {
        ["body", "formatted_body"].map(|key| event.content[key].as_str().unwrap().contains(PIECES))
    };
    assert_eq!(lists_pieces(table.start_game().await), [false; 2]);

    table.ann.ask(room, "!chess settings describe:yes").await;
    for uci in ["e2e4", "e7e5"] {
        assert_eq!(lists_pieces(table.play(uci).await), [true; 2], "{uci}");
    }
    assert_eq!(
        lists_pieces(table.ann.ask(room, "!chess board").await),
        [true; 2]
    );
    assert_eq!(
        lists_pieces(table.bob.ask(room, "!chess board").await),
        [false; 2]
    );

    table.ann.ask(room, "!chess settings describe:no").await;
    assert_eq!(lists_pieces(table.play("g1f3").await), [false; 2]);
}

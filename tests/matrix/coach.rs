//! A coach's diagrams and files, and a beginner's words, in a room where everything is public.

use serde_json::json;

use super::player::Event;
use super::room::TestRoom;

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_diagram_and_a_shared_import_are_public_and_their_notes_ping_nobody() {
    let table = TestRoom::new(json!({})).await;
    let TestRoom { ann, bob, room, .. } = &table;
    ann.say(room, "!chess diagram 1. e4 c5 arrows:g1f3").await;
    let is_diagram = |event: &Event| event.body().starts_with("Diagram 1");
    let diagram = bob.sees("the diagram", is_diagram).await;
    assert!(bob.download(&diagram).await.starts_with(b"\x89PNG"));
    let board = bob.ask(room, "!chess explore Nf3 d6").await;
    assert!(board.body().contains("2. Nf3 d6"), "{board:?}");

    let pgn = format!("1. e4 {{<b>Look</b>, @room and {}}} e5 *", bob.id());
    let file = ann.attach(room, &pgn, Some("!chess import")).await;
    ann.answer_to(&file).await;
    ann.say(room, "!chess share").await;
    bob.sees("the game", |event| event.body().contains("shares game 1"))
        .await;
    let note = bob.ask(room, "!chess board game:1 ply:1").await;
    let html = note.content["formatted_body"].as_str().unwrap();
    assert!(html.contains("&lt;b&gt;Look"), "{html}");
    assert_eq!(note.content["m.mentions"], json!({}));
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn yes_and_undo_count_only_when_they_are_said_to_the_bot() {
    let mut table = TestRoom::new(json!({})).await;
    let room = &table.room.clone();
    let challenge = format!("!chess play {} white", table.bob.id());
    table.ann.say(room, &challenge).await;
    table.offer().await;
    let mut talk = vec![table.bob.say(room, "no").await];
    table.bob.say(room, "!chess yes").await;
    table.board_after("").await;
    let board = table.play("e2e4").await;
    for words in ["undo", "easy", "bishup c4"] {
        talk.push(table.ann.say(room, words).await);
        talk.push(table.ann.reply(room, &board.id, words).await);
    }
    table.assert_nothing_more(&talk).await;

    table.ann.say(room, "!chess undo").await;
    let is_takeback = |event: &Event| event.body().contains("takeback of 1. e4");
    table.bob.sees("the request", is_takeback).await;
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn each_picture_and_file_follows_its_own_text_while_posts_and_answers_overlap() {
    const ROUNDS: usize = 4;
    let mut table = TestRoom::new(json!({})).await;
    table.start_game().await;
    let TestRoom { ann, bob, room, .. } = &table;
    for _ in 0..ROUNDS {
        tokio::join!(
            ann.say(room, "!chess diagram 1. d4"),
            bob.say(room, "!chess pgn game:1")
        );
    }
    for (start, name) in [("Diagram", "board.png"), ("Game 1, ", "game-1.pgn")] {
        for round in 0..ROUNDS {
            let is_text = |event: &Event| event.body().starts_with(start);
            let text = ann.sees_nth(start, round, is_text).await;
            assert_eq!(ann.attached_to(&text).await.body(), name);
        }
    }
}

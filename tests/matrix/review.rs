//! A review, in an encrypted room.

use super::player::Event;
use super::room::{TestRoom, encrypted};

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_review_brings_a_graph_a_file_and_a_board() {
    let mut table = TestRoom::new(encrypted()).await;
    table.start_game().await;
    for uci in ["f2f3", "e7e5", "g2g4"] {
        table.play(uci).await;
    }
    let result = table.play("d8h4").await;
    assert!(result.body().contains("!chess review game:1"), "{result:?}");
    let TestRoom { ann, bob, room, .. } = &table;
    ann.say(room, "!chess review game:1").await;

    let saying = |words: &'static str| move |event: &Event| event.body().contains(words);
    let summary = bob.sees("the summary", saying("Review of game 1")).await;
    assert!(summary.body().contains("2. g4??"), "{summary:?}");
    let board = bob.sees("a turning point", saying("Turning point")).await;
    for picture in [summary, board] {
        assert!(bob.download(&picture).await.starts_with(b"\x89PNG"));
    }
    let is_file = |event: &Event| event.content["msgtype"] == "m.file";
    let pgn = bob.download(&bob.sees("the PGN", is_file).await).await;
    assert!(String::from_utf8(pgn).unwrap().contains("[%eval #-1]"));

    let done = bob.sees("the end of it", saying("Reviewed game 1")).await;
    assert_eq!(done.content["m.relates_to"]["rel_type"], "m.replace");
}

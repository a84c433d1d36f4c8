//! A review, from the button under a result.

use super::Club;

#[tokio::test]
async fn the_review_button_brings_a_graph_a_file_and_a_board() {
    let mut club = Club::open().await;
    club.start_game(&[]).await;
    let (alice, bob) = (&club.alice, &club.bob);
    for (player, san) in [(alice, "f3"), (bob, "e5"), (alice, "g4")] {
        club.play(player, san).await;
    }
    let result = club.play(bob, "Qh4").await;
    club.until_archived(result.channel).await;
    alice.press_on(&result, "Review").settled().await;

    let summary = club.discord.post("Review of game 1").await;
    assert_eq!(summary.channel, result.channel);
    assert!(summary.says("2. g4??") && summary.pings.is_empty());
    let alt = summary.picture().unwrap().alt.as_ref().unwrap();
    assert!(alt.starts_with("Graph"), "{alt}");
    let pgn = String::from_utf8_lossy(&summary.files[1].bytes);
    assert!(pgn.contains("[%eval #-1]"), "{pgn}");
    assert!(club.discord.post("Turning point").await.picture().is_some());

    let progress = ["Reviewing game 1", "Reviewed game 1"].map(|words| club.count(words));
    assert_eq!(progress, [0, 1], "the one post was edited");
}

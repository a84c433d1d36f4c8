//! A coach's diagrams and files, and a newcomer's language.

use super::Club;

#[tokio::test]
async fn a_diagram_is_public_and_is_explored_in_private() {
    let club = Club::open().await;
    let options = [("position", "1. e4 c5"), ("arrows", "g1f3")];
    club.alice.slash("diagram", &options).settled().await;
    let diagram = club.discord.post("Diagram 1").await;
    assert!(diagram.picture().is_some());

    club.bob.press_on(&diagram, "Explore").answer().await;
    let board = club.bob.slash("explore", &[("moves", "Nf3 d6")]);
    assert!(board.answer().await.says("2. Nf3 d6"));
    assert!(club.bob.press("Back").answer().await.says("Black to move"));
    assert_eq!(club.discord.posts().len(), 1);
}

#[tokio::test]
async fn a_shared_import_is_stepped_through_with_its_notes_as_plain_text() {
    let club = Club::open().await;
    let pgn = b"[White \"\xd2\xe0\xeb\xfc\"]\n\n1. e4 {**Look**, @everyone} e5 *";
    let file = club.alice.upload("lesson.pgn", pgn);
    let options = [("file", &*file), ("encoding", "windows-1251")];
    let imported = club.alice.slash("import", &options).answer().await;
    assert!(imported.says("Таль"), "{}", imported.content);

    club.alice.slash("share", &[]).settled().await;
    let shared = club.discord.post("shares game 1").await;
    let note = club.bob.press_on(&shared, "Forward").answer().await;
    assert!(note.content.contains(r"\*\*Look"), "{}", note.content);
    assert!(note.pings.is_empty() && note.viewer.is_some());
    assert_eq!(club.count("Look"), 0, "the post stays as it was");
}

#[tokio::test]
async fn a_newcomer_is_offered_their_locales_letters_and_keeps_english_until_they_ask() {
    let mut club = Club::open().await;
    club.start_game(&[]).await;
    let alice = club.alice.with_locale("es-419");
    let offer = alice.slash("move", &[("move", "Nf3")]).answer().await;
    assert!(offer.says("Spanish letters"), "{}", offer.content);
    club.play(&club.bob, "Nc6").await;
    assert_eq!(club.count("1... Nc6"), 1);

    let options = [("language", "spanish")];
    alice.slash("settings", &options).answer().await;
    alice
        .slash("move", &[("move", "caballo a c3")])
        .silence()
        .await;
    club.discord.post("2. Nc3").await;
}

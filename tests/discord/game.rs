//! One game from challenge to mate, with everything going wrong on the way.

use std::time::Duration;

use super::Club;
use super::stand_in::{CHANNEL, Endpoint, Fault, Message, User};

async fn play_through_trouble() {
    let mut club = Club::open().await;
    let first = club.start_game(&[]).await;
    let (alice, bob) = (club.alice.clone(), club.bob.clone());
    assert_eq!(
        club.discord
            .look(|world| world.channel(first.channel).unwrap().parent),
        Some(CHANNEL)
    );
    assert_is_board_for(&first, &alice);
    assert_is_board_for(&club.play(&alice, "e4").await, &bob);

    // By the menus, through a 429.
    club.discord.fail(
        Endpoint::Post,
        Fault::RateLimit(Duration::from_millis(1500)),
    );
    bob.press("Move").answer().await;
    bob.choose("Pawn on d7").answer().await;
    assert_eq!(bob.answers().len(), 1, "each step replaces the last");
    bob.choose("d5").silence().await;
    assert!(bob.answers().is_empty());
    assert_is_board_for(&club.discord.post("d5").await, &alice);

    // Through a 5xx, and another after which the post was there all the same.
    club.discord.fail(Endpoint::Post, Fault::ServerError);
    club.discord
        .fail(Endpoint::Post, Fault::ServerErrorAfterwards);
    assert_is_board_for(&club.play(&alice, "exd5").await, &bob);

    club.discord.drop_gateway();
    assert_is_board_for(&club.play(&bob, "c6").await, &alice);
    assert_eq!(
        club.discord
            .look(|world| (world.gateway.logins, world.gateway.resumes)),
        (1, 1)
    );

    let repeated = alice.slash("move", &[("move", "dxc6")]);
    repeated.repeat();
    repeated.silence().await;
    let board = club.discord.post("dxc6").await;

    // Two pickers offer two moves, and both are pressed at once.
    let mut pickers = Vec::new();
    for piece in ["Knight on g8", "Pawn on h7"] {
        let pieces = bob.press_on(&board, "Move").answer().await;
        pickers.push(bob.press_on(&pieces, piece).answer().await);
    }
    let (earlier, later) = (
        bob.press_on(&pickers[0], "f6"),
        bob.press_on(&pickers[1], "h6"),
    );
    earlier.silence().await;
    assert!(later.answer().await.says("out of date"));
    assert_is_board_for(&club.discord.post("Nf6").await, &alice);

    // The buttons, and the memory of events, outlive the process.
    club.bot.kill().await;
    club.bot.restart().await;
    repeated.repeat();
    alice.press("Move").answer().await;
    alice.choose("Pawn on c6").answer().await;
    alice.choose("b7").silence().await;
    club.discord.post("cxb7").await;
    club.play(&bob, "e6").await;

    alice.press("Move").answer().await;
    alice.choose("Pawn on b7").answer().await;
    assert_eq!(alice.choose("a8").answer().await.labels().len(), 4);
    alice.press("Queen").silence().await;
    assert_is_board_for(&club.discord.post("bxa8=Q").await, &bob);

    for (player, san) in [(&bob, "Bc5"), (&alice, "f3"), (&bob, "Qd4"), (&alice, "a3")] {
        club.play(player, san).await;
    }
    let last = club.play(&bob, "Qf2").await;
    assert!(last.says("checkmate") && last.labels().contains(&"Rematch"));

    let pgn = alice.slash("pgn", &[]).answer().await;
    assert!(pgn.files[0].name.ends_with(".pgn"));
    let pgn = String::from_utf8_lossy(&pgn.files[0].bytes).replace('\n', " ");
    let moves = "1. e4 d5 2. exd5 c6 3. dxc6 Nf6 4. cxb7 e6 5. bxa8=Q Bc5 6. f3 Qd4 7. a3 Qf2# 0-1";
    assert!(pgn.contains(moves), "{pgn}");
    assert_eq!(club.count("played"), 14, "one board for each move");
    let statuses = club.discord.look(|world| world.statuses(Endpoint::Post));
    assert!(statuses.contains(&429) && statuses.contains(&502));
}

fn assert_is_board_for(post: &Message, mover: &User) {
    assert_eq!(post.pings, [mover.id], "{}", post.content);
    assert!(
        post.picture()
            .unwrap()
            .alt
            .as_ref()
            .unwrap()
            .contains("to move")
    );
    assert_eq!(post.labels(), ["Move", "Type a move"]);
}

#[tokio::test]
async fn a_whole_game_survives_every_kind_of_trouble() {
    play_through_trouble().await;
}

mod corpus {
    #[tokio::test]
    #[ignore = "needs ROOKERY_CORPUS"]
    async fn every_request_of_a_game_fits_discords_own_schema() {
        assert!(crate::support::corpus("discord-openapi.json").exists());
        super::play_through_trouble().await;
    }
}

//! Playing in a plain room, by each of Matrix's conventions.

use serde_json::json;

use super::bot::Bot;
use super::player::Player;
use super::room::TestRoom;
use super::synapse::Synapse;

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_game_is_played_with_pills_reactions_threads_and_replies_while_talk_is_ignored() {
    let mut table = TestRoom::new(json!({})).await;
    let room = &table.room.clone();
    let cy = Player::new(&table.synapse, "Cy").await;
    table.ann.manage(room, "invite", cy.id()).await;
    cy.join(room).await;

    let link = table.bob.id().replace('@', "%40").replace(':', "%3A");
    let html =
        format!("!chess challenge <a href=\"https://matrix.to/#/{link}\">Bobby</a> color:white");
    let pill = json!({"format": "org.matrix.custom.html", "formatted_body": html});
    let challenge = "!chess challenge Bobby color:white";
    table.ann.write(room, challenge, pill).await;
    let offer = table.offer().await;
    assert_eq!(offer.content["msgtype"], "m.text");
    assert!(offer.body().contains("`!chess accept"), "{offer:?}");
    for key in ["✅", "❌"] {
        let reaction = json!({"rel_type": "m.annotation", "event_id": offer.id, "key": key});
        let added = table
            .bob
            .sees(key, |it| it.content["m.relates_to"] == reaction);
        added.await;
    }
    table.bob.react(&offer, "✅\u{fe0f}").await;

    let board = table.board_after("").await;
    assert!(board.thread().is_some());
    assert_eq!(board.content["info"]["w"], 696);
    assert!(board.content["info"]["h"].is_u64() && board.content["formatted_body"].is_string());
    let edit =
        json!({"m.relates_to": {"rel_type": "m.replace", "event_id": cy.say(room, "hi").await}});
    let notice = json!({"msgtype": "m.notice"});
    let talk = [
        table.ann.say(room, "d4").await,
        table.ann.say(room, "!chessboard").await,
        table.ann.write(room, "!chess d4", notice).await,
        cy.write(room, "!chess help", edit).await,
        table.ann.say_in_thread(&board, "Nf3?").await,
        table.ann.say_in_thread(&board, "resign").await,
        table
            .ann
            .say_in_thread(&board, "d4 is what I usually play")
            .await,
        table.bob.say_in_thread(&board, "d4").await,
        cy.say_in_thread(&board, "d4").await,
    ];
    table.ann.say_in_thread(&board, "f3").await;
    let second = table.board_after("f2f3").await;
    assert_eq!(second.thread(), board.thread());

    let illegal = table.bob.say_in_thread(&second, "!chess Ke7").await;
    let refusal = table.bob.answer_to(&illegal).await;
    assert_eq!(refusal.thread(), board.thread());
    assert_eq!(refusal.content["m.mentions"], json!({}));
    let quoted = format!("> <{}> Bob to move.\n\ne5", table.bot.id());
    table.bob.reply(room, &second.id, &quoted).await;
    table.board_after("e7e5").await;
    table.play("g2g4").await;
    table.bob.say(room, "!Chess move Qh4").await;
    table.board_after("d8h4").await;
    table.assert_nothing_more(&talk).await;

    let pgn = table.ann.ask(room, "!chess pgn game:1").await;
    let pgn = table.ann.attached_to(&pgn).await;
    assert_eq!(pgn.content["msgtype"], "m.file");
    let pgn = String::from_utf8(table.ann.download(&pgn).await).unwrap();
    assert!(pgn.contains("Qh4#") && pgn.contains("0-1"), "{pgn}");
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn only_the_player_who_was_asked_can_tick_a_resignation() {
    let mut table = TestRoom::new(json!({})).await;
    assert_eq!(table.start_game().await.thread(), None);
    table.play("e2e4").await;
    table.play("e7e5").await;
    let question = table.ann.ask(&table.room, "!chess resign").await;
    assert_eq!(question.content["msgtype"], "m.notice");
    table.bob.react(&question, "✅").await;
    table.ann.react(&question, "✅").await;
    let pgn = table.ann.ask(&table.room, "!chess pgn game:1").await;
    let pgn = String::from_utf8(table.ann.download(&pgn).await).unwrap();
    assert!(pgn.contains("[Result \"0-1\"]"), "{pgn}");
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn every_move_arrives_with_a_text_board_despite_rate_and_upload_limits() {
    let synapse = Synapse::own(|config| {
        config.as_object_mut().unwrap().remove("rc_message");
        config["max_upload_size"] = json!("1K");
    });
    let synapse = synapse.await;
    let bot = Bot::new(&synapse).await;
    let table = TestRoom::with(synapse, bot, json!({})).await;
    let TestRoom { ann, bob, room, .. } = &table;
    ann.say(room, "!chess challenge Bob color:white").await;
    bob.say(room, "!chess accept").await;
    // With the hello and the challenge, these make more events than the burst of ten.
    let moves = ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4", "Nf6"];
    for (san, player) in moves.iter().zip([ann, bob].iter().cycle()) {
        player.say(room, &format!("!chess {san}")).await;
    }
    let is_text_board = |event: &super::player::Event| event.body().contains("```");
    let is_last = |event: &_| is_text_board(event) && event.body().contains("4... Nf6");
    ann.sees("the last board", is_last).await;
    // A board that was overtaken is folded into the next, which names both moves.
    let boards = ann.seen(is_text_board);
    for san in moves {
        let naming = boards
            .iter()
            .filter(|it| it.body().contains(&format!(" {san}.")));
        assert_eq!(naming.count(), 1, "{san}: {boards:?}");
    }
    table.bot.logs("override_ratelimit").await;
    table.bot.logs("refused board.png").await;
}

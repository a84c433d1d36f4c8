//! Nobody loses on time because their board was late or could not be posted.

use std::time::Duration;

use futures_util::future::join_all;
use matrix_sdk::reqwest::Method;
use serde_json::json;

use super::bot::Bot;
use super::player::{Event, Player};
use super::room::{TestRoom, is_board};
use super::synapse::Synapse;

/// The shortest time control.
const CLOCK: &str = "time:0.5+0";
const LONGER_THAN_THE_CLOCK: Duration = Duration::from_secs(45);

/// A live game in which both clocks have started, with Ann to move.
async fn live_game() -> TestRoom {
    let mut table = TestRoom::new(json!({})).await;
    let challenge = format!(
        "!chess challenge {} color:white {CLOCK} timeout:auto",
        table.bob.id()
    );
    table.ann.say(&table.room, &challenge).await;
    table.offer().await;
    table.bob.say(&table.room, "!chess accept").await;
    table.board_after("").await;
    table.play("e2e4").await;
    table.play("e7e5").await;
    table
}

async fn set_level(table: &TestRoom, level: i64) {
    let path = format!("rooms/{}/state/m.room.power_levels/", table.room);
    let mut levels = table.ann.call(Method::GET, &path, json!({})).await;
    levels["users"][table.bot.id()] = json!(level);
    table.ann.call(Method::PUT, &path, levels).await;
}

async fn assert_told(player: &Player, cause: &str) {
    let chat = player.invitation().await;
    player.join(&chat).await;
    let notice = player
        .sees("a notice", |it| {
            it.room == chat && it.body().contains("game 1")
        })
        .await;
    assert!(
        notice.body().contains(cause) && notice.body().contains("stands still"),
        "{notice:?}"
    );
}

/// Ann, the moderator, has moved and closed the room to the bot, which `reopen` undoes.
async fn assert_bob_is_not_flagged(
    table: &TestRoom,
    cause: &str,
    reopen: impl Future<Output = ()>,
) {
    let wait = tokio::time::sleep(LONGER_THAN_THE_CLOCK);
    tokio::join!(
        wait,
        assert_told(&table.bob, cause),
        assert_told(&table.ann, cause)
    );
    let boards = table.bob.seen(is_board).len();
    reopen.await;
    let board = table.bob.sees_nth("the board", boards, is_board).await;
    assert!(board.pings(&table.bob), "{board:?}");
    table.bob.say(&table.room, "!chess Nc6").await;
    table
        .ann
        .sees("his move", |it| it.body().contains("2... Nc6"))
        .await;
    assert!(
        table
            .ann
            .seen(|it| it.body().contains("out of time"))
            .is_empty()
    );
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn muting_the_bot_flags_nobody_and_neither_does_kicking_it() {
    let muted = async {
        let table = live_game().await;
        set_level(&table, -1).await;
        table.ann.say(&table.room, "!chess Nf3").await;
        assert_bob_is_not_flagged(&table, "muted", set_level(&table, 0)).await;
    };
    let kicked = async {
        let mut table = live_game().await;
        table.play("g1f3").await;
        table.ann.manage(&table.room, "kick", table.bot.id()).await;
        let invite = table.ann.manage(&table.room, "invite", table.bot.id());
        assert_bob_is_not_flagged(&table, "not in that room", invite).await;
    };
    // Side by side, since both mostly wait.
    tokio::join!(muted, kicked);
}

/// At one event in five seconds, each of five games waits 25 seconds for each board. Two such
/// waits are longer than the clock.
#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_live_swiss_at_synapses_default_rate_flags_nobody() {
    const MOVES: [&str; 5] = ["e4", "e5", "Nf3", "Nc6", "Bb5"];
    let default_rate =
        |config: &mut serde_json::Value| drop(config.as_object_mut().unwrap().remove("rc_message"));
    let synapse = Synapse::own(default_rate).await;
    let mut bot = Bot::new(&synapse).await;
    let names = Vec::from_iter((0..10).map(|number| format!("P{number}")));
    let (players, ()) = tokio::join!(
        join_all(names.iter().map(|name| Player::new(&synapse, name))),
        bot.start()
    );
    let host = &players[0];
    let room = host.create_room(json!({"preset": "public_chat"})).await;
    join_all(players[1..].iter().map(|player| player.join(&room))).await;
    host.manage(&room, "invite", bot.id()).await;
    host.sees("a hello", |it| it.body().starts_with("Hello!"))
        .await;
    host.say(
        &room,
        &format!("!chess tournament create swiss Blitz {CLOCK}"),
    )
    .await;
    join_all(
        players
            .iter()
            .map(|player| player.say(&room, "!chess tournament join")),
    )
    .await;
    bot.logs("rate-limiting us").await;
    let start = host.say(&room, "!chess tournament start").await;

    // Each answers the boards that ping them, at once, and sees one more than they answer.
    let play = async |player: &Player| {
        let is_mine = |event: &Event| is_board(event) && event.pings(player);
        let first = player.sees("a board", is_mine).await;
        let ply = usize::from(first.body().contains("played"));
        for (turn, san) in MOVES[ply..].iter().step_by(2).enumerate() {
            let board = player.sees_nth("a board", turn, is_mine).await;
            assert!(board.body().contains("to move"), "{board:?}");
            player.say_in_thread(&board, san).await;
        }
    };
    join_all(players.iter().map(play)).await;
    host.sees_nth("the last boards", 4, |it| it.body().contains("3. Bb5"))
        .await;
    assert!(host.seen(|it| it.body().contains("out of time")).is_empty());
    assert!(
        host.answer_to(&start)
            .await
            .body()
            .contains("limiting how fast I may post")
    );
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_whole_game_costs_one_edit_which_puts_the_result_on_its_first_post() {
    let mut table = TestRoom::new(json!({})).await;
    table.start_game().await;
    for uci in ["f2f3", "e7e5", "g2g4", "d8h4"] {
        table.play(uci).await;
    }
    let first = table
        .ann
        .sees("the first post", |it| it.body().contains("is on"))
        .await;
    let is_edit = |event: &Event| event.content["m.relates_to"]["rel_type"] == "m.replace";
    let edit = table.ann.sees("an edit", is_edit).await;
    assert_eq!(edit.content["m.relates_to"]["event_id"], first.id);
    assert!(edit.body().contains("Bob beats Ann: 0-1"), "{edit:?}");
    table.assert_nothing_more(&[]).await;
    assert_eq!(table.ann.seen(is_edit).len(), 1);
}

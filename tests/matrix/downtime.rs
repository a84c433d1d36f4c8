//! Nothing is lost or done twice when the bot or its homeserver goes down.

use serde_json::json;

use super::bot::{Bot, READY};
use super::room::{TestRoom, encrypted};
use super::synapse::Synapse;

/// The knights move out and back, so a move that was repeated would be legal.
const MOVES: [&str; 8] = [
    "g1f3", "g8f6", "f3g1", "f6g8", "e2e4", "e7e5", "g1f3", "b8c6",
];

/// Sends `moves`, White's first, each followed by `chatter` lines of talk.
async fn send_moves(table: &TestRoom, moves: &[&str], chatter: usize) -> Vec<String> {
    let mut sent = Vec::new();
    for (uci, player) in moves.iter().zip([&table.ann, &table.bob].iter().cycle()) {
        sent.push(player.say(&table.room, &format!("!chess {uci}")).await);
        for _ in 0..chatter {
            sent.push(player.say(&table.room, "anyone there?").await);
        }
    }
    sent
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn moves_sent_while_the_bot_was_down_are_played_once_and_in_order() {
    let mut table = TestRoom::new(json!({})).await;
    table.start_game().await;
    table.bot.kill().await;
    // More than a sync returns, and more than a page of history.
    let sent = send_moves(&table, &MOVES, 14).await;

    // Killed again just after a sync, whose token the SDK has stored, and then amid the backlog.
    table.bot.launch();
    table.bot.logs("signed in to Matrix").await;
    table.bot.kill().await;
    table.bot.launch();
    table.board_after(MOVES[0]).await;
    table.bot.kill().await;
    table.bot.start().await;
    for uci in &MOVES[1..] {
        table.board_after(uci).await;
    }

    table.bot.signal("TERM").await;
    assert!(table.bot.exit().await.success());
    table.bot.start().await;
    table.play("f1b5").await;
    table.assert_nothing_more(&sent).await;
    assert_eq!(table.ann.seen(|event| table.is_hello(event)).len(), 1);
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn an_encrypted_game_goes_on_past_a_kill_and_past_a_gap_in_the_timeline() {
    let mut table = TestRoom::new(encrypted()).await;
    table.start_game().await;
    table.bot.kill().await;
    let mut sent = send_moves(&table, &MOVES[..4], 6).await;
    table.bot.start().await;
    for uci in &MOVES[..4] {
        table.board_after(uci).await;
    }

    // A bot that was merely frozen gets a limited timeline from its next sync.
    table.bot.signal("STOP").await;
    sent.extend(send_moves(&table, &MOVES[4..], 10).await);
    table.bot.signal("CONT").await;
    for uci in &MOVES[4..] {
        table.board_after(uci).await;
    }
    table.assert_nothing_more(&sent).await;
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_homeserver_that_is_down_is_waited_for() {
    let synapse = Synapse::own(|_| ()).await;
    let bot = Bot::new(&synapse).await;
    let mut table = TestRoom::with(synapse, bot, json!({})).await;
    table.start_game().await;

    table.synapse.kill();
    table.bot.logs("clocks are paused").await;
    table.synapse.restart().await;
    table.play("e2e4").await;
    table.bot.logs_times(READY, 2).await;

    // The same when it is down as the bot starts.
    table.bot.signal("TERM").await;
    table.bot.exit().await;
    table.bob.say(&table.room, "!chess e5").await;
    table.synapse.kill();
    table.bot.launch();
    table.bot.logs("cannot reach the Matrix homeserver").await;
    table.synapse.restart().await;
    table.board_after("e7e5").await;
    table.assert_nothing_more(&[]).await;
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_move_waits_for_a_database_that_cannot_be_written_to() {
    let mut table = TestRoom::new(json!({})).await;
    table.start_game().await;
    let lock = rusqlite::Connection::open(table.bot.data().join("rookery.db")).unwrap();
    lock.execute_batch("BEGIN IMMEDIATE").unwrap();
    let sent = send_moves(&table, &MOVES[..2], 0).await;
    table.bot.logs("cannot keep up with a room").await;
    drop(lock);
    for uci in &MOVES[..2] {
        table.board_after(uci).await;
    }
    table.assert_nothing_more(&sent).await;
}

#[tokio::test]
#[ignore = "needs Synapse"]
async fn a_backlog_is_played_in_order_when_the_players_are_in_two_rooms() {
    let mut table = TestRoom::new(json!({})).await;
    table.start_game().await;
    let (ann, bob) = (&table.ann, &table.bob);
    let direct = json!({"invite": [table.bot.id()], "is_direct": true});
    let chat = bob.create_room(direct).await;
    bob.sees("a hello", |it| it.room == chat && !it.body().is_empty())
        .await;
    bob.say(&chat, "board here:yes").await;
    bob.sees("his board", |it| it.body().contains("come here now"))
        .await;

    table.bot.kill().await;
    for pair in MOVES.chunks(2) {
        ann.say(&table.room, &format!("!chess {}", pair[0])).await;
        bob.say(&chat, pair[1]).await;
    }
    table.bot.start().await;
    ann.sees("the last move", |it| it.body().contains("4... Nc6"))
        .await;
}

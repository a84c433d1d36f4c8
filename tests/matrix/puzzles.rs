//! Puzzles where everything that is typed in a room is public.

use serde_json::json;

use super::player::Event;
use super::room::TestRoom;
use crate::puzzles::{STARTERS, solution};

#[tokio::test]
#[ignore = "needs Synapse"]
async fn the_daily_puzzle_is_solved_in_a_direct_chat_and_a_rated_one_by_replies() {
    let mut table = TestRoom::new(json!({})).await;
    let room = &table.room.clone();
    table.ann.say(room, "!chess puzzle daily:yes").await;
    let is_daily = |event: &Event| event.body().contains("Daily puzzle");
    let daily = table.bob.sees("the daily puzzle", is_daily).await;
    let picture = table.bob.attached_to(&daily).await;
    assert_eq!(picture.content["msgtype"], "m.image");

    let notice = table.bob.ask(room, "!chess puzzle daily").await;
    assert!(notice.body().contains("direct chat"), "{notice:?}");
    let chat = table.bob.invitation().await;
    table.bob.join(&chat).await;
    table.bot.kill().await;
    table.bot.start().await;
    let mut last = notice;
    for san in solution(STARTERS, &daily.body().replace('\\', "")) {
        last = table.bob.ask(&chat, &san).await;
    }
    assert!(last.body().contains("solves it"), "{last:?}");

    let mut last = table.ann.ask(room, "!chess puzzle").await;
    assert!((table.ann.seen(|event| event.body().contains("solves it"))).is_empty());
    for san in solution(STARTERS, &last.body().replace('\\', "")) {
        let reply = table.ann.reply(room, &last.id, &san).await;
        last = table.ann.answer_to(&reply).await;
    }
    assert!(last.body().contains("rating is now"), "{last:?}");
}

//! One person or one channel holds up nobody else. The tests check order and counts, not timing.

use futures_util::future::{Either, join_all, select};

use super::test_hub::{GATE, SLOW, TestHub, eventually};
use super::{NOW, request, typed};
use crate::features::REGISTRY;
use crate::protocol::Code;
use crate::time::SECOND;

#[tokio::test]
async fn of_a_flood_only_a_minutes_worth_reaches_the_writer() {
    let bot = TestHub::new();
    let flood: Vec<_> = (0..5000).map(|_| bot.say("flo", "say flood")).collect();
    assert_eq!(bot.say("ann", "say calm").await.error, None);
    let ahead = bot.words().iter().position(|word| word == "calm");
    assert!(matches!(ahead, Some(1..=180)), "{ahead:?}");

    // In a room, a refusal for each would be a flood of our own.
    let replies = join_all(flood).await.split_off(180);
    assert!(replies.iter().all(|it| it.error == Some(Code::Limit)));
    let answered = replies.iter().filter(|it| !it.answers.is_empty());
    assert_eq!(answered.count(), 1);
}

#[tokio::test]
async fn a_burst_of_slow_commands_gets_two_seconds_of_the_writer_and_then_a_short_wait() {
    let bot = TestHub::new();
    let burst: Vec<_> = (0..100).map(|_| bot.say("flo", "sleep slow")).collect();
    assert_eq!(bot.say("ann", "say calm").await.error, None);
    let ahead = bot.words().iter().position(|word| word == "calm").unwrap();
    let charged = SLOW - SECOND / 20;
    let most = (2 * SECOND).div_duration_f32(charged).ceil() as usize + 1;
    assert!((1..=most).contains(&ahead), "{ahead}");
    let refused = join_all(burst).await.split_off(ahead);
    assert!(refused.iter().all(|it| it.error == Some(Code::Limit)));

    let mut again = request("flo", "club/flo", typed("say sorry"));
    again.received = NOW + 5 * SECOND;
    assert_eq!(bot.hub.submit(again).await.error, None);
}

#[tokio::test]
async fn deferred_work_holds_up_nobody_and_each_person_has_one_piece_at_a_time() {
    let (bot, gate) = (TestHub::new(), GATE.lock());
    let [first, second] = [(); 2].map(|()| Box::pin(bot.say("flo", "defer deep")));
    let (Either::Left((refused, deferred)) | Either::Right((refused, deferred))) =
        eventually(select(first, second)).await;
    assert_eq!(refused.error, Some(Code::Limit));
    eventually(bot.say("ann", "say calm")).await;
    assert_eq!(bot.words(), ["calm"]);

    drop(gate);
    assert_eq!(deferred.await.error, None);
    assert_eq!(bot.words(), ["calm", "deep"]);
}

#[tokio::test]
async fn an_import_is_read_off_the_writer_and_counts_as_one_event() {
    let bot = TestHub::with(REGISTRY);
    let mut import = request("flo", "dm", typed("import 1. e4 e5"));
    import.event = Some("once".into());
    let importing = bot.hub.submit(import.clone());
    // Had it been read on the writer, it would have been game 1.
    bot.say("ann", "challenge flo").await;
    let accept = request("flo", "club/ann", typed("accept"));
    let started = bot.hub.submit(accept).await.game.unwrap();
    assert_eq!((started.0, importing.await.game.unwrap().0), (1, 2));
    assert!(bot.hub.submit(import).await.repeated);
}

#[tokio::test]
async fn channels_that_fail_hang_refuse_or_panic_delay_no_other() {
    let bot = TestHub::new();
    // More of them fail than can be sent to at once.
    let failing = (0..40).map(|number| (format!("fail{number}"), "fail"));
    let others = ["hang", "refuse", "panic"].map(|fault| (fault.to_owned(), fault));
    for (channel, fault) in failing.chain(others) {
        let lines = [format!("say {fault}"), "say behind".into()];
        join_all(lines.map(|line| bot.say(&channel, &line))).await;
    }
    let mut tries = bot.deliver();
    let count = |tries: &[String], word| tries.iter().filter(|it| *it == word).count();
    let all_in_trouble = tries.wait_for(|tries| {
        count(tries, "fail") >= 40 && count(tries, "panic") >= 2 && count(tries, "hang") == 1
    });
    drop(eventually(all_in_trouble).await);

    let numbers: Vec<_> = (0..20).map(|number| number.to_string()).collect();
    let lines = numbers.iter().map(|number| format!("say {number}"));
    join_all(lines.map(|line| bot.say("ann", &line))).await;
    let tries = eventually(tries.wait_for(|tries| count(tries, "19") == 1)).await;
    let tries = tries.unwrap().clone();
    let delivered = tries.iter().filter(|word| numbers.contains(word));
    assert!(delivered.eq(&numbers));
    assert_eq!((count(&tries, "behind"), count(&tries, "refuse")), (0, 1));
}

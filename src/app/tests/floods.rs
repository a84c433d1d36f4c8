//! One person or one channel holds up nobody else. Orders and counts show it, and no stopwatch.

use futures_util::future::{Either, join_all, select};

use super::rig::{GATE, Rig, SLOW, eventually};
use super::{NOW, request, typed};
use crate::features::REGISTRY;
use crate::protocol::Code;
use crate::time::SECOND;

#[tokio::test]
async fn of_a_flood_only_a_minutes_worth_reaches_the_writer() {
    let rig = Rig::new();
    let flood: Vec<_> = (0..5000).map(|_| rig.say("flo", "say flood")).collect();
    assert_eq!(rig.say("ann", "say calm").await.error, None);
    let ahead = rig.words().iter().position(|word| word == "calm");
    assert!(matches!(ahead, Some(1..=180)), "{ahead:?}");

    // In a room, a refusal for each would be a flood of our own.
    let replies = join_all(flood).await.split_off(180);
    assert!(replies.iter().all(|it| it.error == Some(Code::Limit)));
    assert_eq!(
        replies.iter().filter(|it| !it.answers.is_empty()).count(),
        1
    );
}

#[tokio::test]
async fn a_burst_of_slow_commands_gets_two_seconds_of_the_writer_and_then_a_short_wait() {
    let rig = Rig::new();
    let burst: Vec<_> = (0..100).map(|_| rig.say("flo", "dawdle slow")).collect();
    assert_eq!(rig.say("ann", "say calm").await.error, None);
    let ahead = rig.words().iter().position(|word| word == "calm").unwrap();
    let charged = SLOW - SECOND / 20;
    let most = (2 * SECOND).div_duration_f32(charged).ceil() as usize + 1;
    assert!((1..=most).contains(&ahead), "{ahead}");
    let refused = join_all(burst).await.split_off(ahead);
    assert!(refused.iter().all(|it| it.error == Some(Code::Limit)));

    let mut again = request("flo", "club/flo", typed("say sorry"));
    again.received = NOW + 5 * SECOND;
    assert_eq!(rig.hub.submit(again).await.error, None);
}

#[tokio::test]
async fn work_that_is_set_aside_holds_up_nobody_and_each_person_has_one_piece_at_a_time() {
    let (rig, gate) = (Rig::new(), GATE.lock());
    let [first, second] = [(); 2].map(|()| Box::pin(rig.say("flo", "ponder deep")));
    let (Either::Left((refused, pondering)) | Either::Right((refused, pondering))) =
        eventually(select(first, second)).await;
    assert_eq!(refused.error, Some(Code::Limit));
    eventually(rig.say("ann", "say calm")).await;
    assert_eq!(rig.words(), ["calm"]);

    drop(gate);
    assert_eq!(pondering.await.error, None);
    assert_eq!(rig.words(), ["calm", "deep"]);
}

#[tokio::test]
async fn an_import_is_read_aside_and_counts_as_one_event() {
    let rig = Rig::with(REGISTRY);
    let mut import = request("flo", "dm", typed("import 1. e4 e5"));
    import.event = Some("once".into());
    let importing = rig.hub.submit(import.clone());
    // Had it been read on the writer, it would have been game 1.
    rig.say("ann", "challenge flo").await;
    let accept = request("flo", "club/ann", typed("accept"));
    let started = rig.hub.submit(accept).await.game.unwrap();
    assert_eq!((started.0, importing.await.game.unwrap().0), (1, 2));
    assert!(rig.hub.submit(import).await.repeated);
}

#[tokio::test]
async fn channels_that_fail_hang_refuse_or_panic_delay_no_other() {
    let rig = Rig::new();
    // More of them fail than can be sent to at once.
    let failing = (0..40).map(|number| (format!("fail{number}"), "fail"));
    let others = ["hang", "refuse", "panic"].map(|mood| (mood.to_owned(), mood));
    for (channel, mood) in failing.chain(others) {
        let lines = [format!("say {mood}"), "say behind".into()];
        join_all(lines.map(|line| rig.say(&channel, &line))).await;
    }
    let mut tries = rig.deliver();
    let count = |tries: &[String], word| tries.iter().filter(|it| *it == word).count();
    let all_in_trouble = tries.wait_for(|tries| {
        count(tries, "fail") >= 40 && count(tries, "panic") >= 2 && count(tries, "hang") == 1
    });
    drop(eventually(all_in_trouble).await);

    let numbers: Vec<_> = (0..20).map(|number| number.to_string()).collect();
    let lines = numbers.iter().map(|number| format!("say {number}"));
    join_all(lines.map(|line| rig.say("ann", &line))).await;
    let tries = eventually(tries.wait_for(|tries| count(tries, "19") == 1)).await;
    let tries = tries.unwrap().clone();
    let delivered = tries.iter().filter(|word| numbers.contains(word));
    assert!(delivered.eq(&numbers));
    assert_eq!((count(&tries, "behind"), count(&tries, "refuse")), (0, 1));
}

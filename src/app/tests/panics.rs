//! A panic costs the one request in which it happens.

use futures_util::future::join_all;

use super::test_hub::TestHub;
use super::{NOW, request, typed};
use crate::protocol::Code;
use crate::time::HOUR;

#[tokio::test]
async fn a_handler_that_panics_loses_its_own_writes_and_not_those_that_share_its_commit() {
    let bot = TestHub::new();
    // The first keeps the writer busy while the others queue up.
    let lines = ["sleep a", "say b", "panic c", "panic-deferred d", "say e"];
    let replies = join_all(lines.map(|line| bot.say("ann", line))).await;
    let errors: Vec<_> = replies.iter().map(|reply| reply.error).collect();
    let fault = Some(Code::Internal);
    assert_eq!(errors, [None, None, fault, fault, None]);
    let apology = replies[2].answers[0].message.text.plain();
    assert!(apology.contains("nothing was changed"), "{apology}");

    assert_eq!(bot.say("ann", "defer f").await.error, None);
    assert_eq!(bot.words(), ["a", "b", "e", "f"]);
}

#[tokio::test]
async fn a_job_or_a_task_that_panics_every_time_holds_up_no_other() {
    let bot = TestHub::new();
    bot.say("ann", "later").await;
    bot.say("ann", "tasks").await;
    bot.hub.run_jobs(NOW + HOUR).await.unwrap();
    bot.say("ann", "say after").await;
    assert_eq!(bot.words(), ["task4", "job1", "job3", "after"]);
}

#[tokio::test]
async fn a_suggester_that_panics_suggests_nothing_that_once() {
    let bot = TestHub::new();
    bot.say("ann", "say hello").await;
    for (word, count) in [("panic", 0), ("calm", 1)] {
        let request = request("ann", "club/ann", typed("say"));
        let suggested = bot.hub.suggest(request, "word".into(), word.into());
        assert_eq!(suggested.await.len(), count);
    }
}

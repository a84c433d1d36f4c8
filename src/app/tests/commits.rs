//! Requests that share a commit succeed or fail together.

use std::sync::Barrier;

use futures_util::future::join_all;

use super::test_hub::{self, TestHub, command};
use crate::protocol::{Code, Outcome};
use crate::runtime::{Feature, Registry};

/// The `hold` command waits here twice: once it has the writer, and before it goes on.
static GATE: Barrier = Barrier::new(2);

const REGISTRY: Registry = Registry {
    features: &[
        test_hub::FEATURE,
        Feature {
            commands: &[
                command("hold", |_, _| {
                    GATE.wait();
                    GATE.wait();
                    Ok(Outcome::default())
                }),
                // SQLite finds no fault with this until the commit.
                command("spoil", |cx, _| {
                    cx.db.execute_batch(
                    "CREATE TABLE orphans (parent REFERENCES players DEFERRABLE INITIALLY DEFERRED);
                     INSERT INTO orphans VALUES (-1)",
                )?;
                    Ok(Outcome::default())
                }),
            ],
            ..Feature::NONE
        },
    ],
    after_outage: |_, _| Ok(Outcome::default()),
};

#[tokio::test]
async fn a_commit_that_fails_refuses_and_undoes_all_who_shared_it_and_nobody_after() {
    let bot = TestHub::with(REGISTRY);
    let held = bot.say("ann", "hold");
    GATE.wait();
    let waiting = [("bob", "say b"), ("cat", "spoil"), ("dan", "say d")];
    let waiting = waiting.map(|(name, line)| bot.say(name, line));
    GATE.wait();

    assert_eq!(held.await.error, None);
    for reply in join_all(waiting).await {
        assert_eq!(reply.error, Some(Code::Internal));
    }
    assert_eq!(bot.say("bob", "say again").await.error, None);
    assert_eq!(bot.words(), ["again"]);
}

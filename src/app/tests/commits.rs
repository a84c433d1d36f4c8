//! Requests that share a commit share its fate.

use std::sync::Barrier;

use futures_util::future::join_all;

use super::rig::{self, Rig, command};
use crate::protocol::{Code, Outcome};
use crate::runtime::{Feature, Registry};

/// The writer meets the test here once when it is held, and again to go on.
static GATE: Barrier = Barrier::new(2);

const REGISTRY: Registry = Registry {
    features: &[
        rig::FEATURE,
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
    let rig = Rig::with(REGISTRY);
    let held = rig.say("ann", "hold");
    GATE.wait();
    let waiting = [("bob", "say b"), ("cat", "spoil"), ("dan", "say d")];
    let waiting = waiting.map(|(name, line)| rig.say(name, line));
    GATE.wait();

    assert_eq!(held.await.error, None);
    for reply in join_all(waiting).await {
        assert_eq!(reply.error, Some(Code::Internal));
    }
    assert_eq!(rig.say("bob", "say again").await.error, None);
    assert_eq!(rig.words(), ["again"]);
}

//! Background tasks through the real writer, with work that waits until the test releases it.

use std::sync::Barrier;
use std::sync::atomic::{AtomicBool, Ordering};

use tempfile::TempDir;

use super::*;
use crate::config::Limits;
use crate::db::Database;
use crate::engine::Analyst;
use crate::render::Renderer;
use crate::runtime::{Clock, Feature, Registry};
use crate::time::{MINUTE, Moment};

/// The `held` task waits here twice: once it has begun, and before it ends.
static GATE: Barrier = Barrier::new(2);
static HAS_PANICKED: AtomicBool = AtomicBool::new(false);

const REGISTRY: Registry = Registry {
    features: &[Feature {
        tasks: &[
            ("quick", |_, subject| recorded(subject, || ())),
            ("held", |_, subject| {
                recorded(subject, || {
                    GATE.wait();
                    GATE.wait();
                })
            }),
            ("flaky", |_, subject| {
                recorded(subject, || {
                    assert!(HAS_PANICKED.swap(true, Ordering::SeqCst))
                })
            }),
        ],
        ..Feature::NONE
    }],
    after_outage: |_, _| Ok(Outcome::default()),
};

fn recorded(subject: i64, work: fn()) -> Result<Option<BackgroundTask>> {
    Ok(Some(BackgroundTask::new(work, move |cx, ()| {
        let sql = "INSERT INTO players (name) VALUES (?)";
        cx.db.run(sql, [subject.to_string()])?;
        Ok(Outcome::default())
    })))
}

fn open(folder: &TempDir) -> Hub {
    let database = Database::open(folder.path()).unwrap();
    let (clock, analyst) = (Clock::simulated(Moment(0)), Analyst::built_in());
    let (limits, renderer) = (Limits::default(), Renderer::new());
    Hub::start(database, REGISTRY, limits, clock, renderer, analyst).unwrap()
}

async fn queue_task(hub: &Hub, kind: &'static str, subject: i64) {
    let write = move |cx: &Context| Ok(enqueue(cx.db, kind, subject)?);
    hub.writer.write(write).await.unwrap();
}

async fn finished(hub: &Hub) -> Vec<String> {
    let sql = "SELECT name FROM players ORDER BY id";
    let names = hub.read(move |cx| Ok(cx.db.all(sql, [], value)?));
    names.await.unwrap()
}

async fn until_finished(hub: &Hub, count: usize) -> Vec<String> {
    while finished(hub).await.len() < count {
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    finished(hub).await
}

async fn pass_gate() {
    tokio::task::spawn_blocking(|| GATE.wait()).await.unwrap();
}

#[tokio::test]
async fn a_busy_worker_holds_up_nothing_else_and_its_outdated_result_is_dropped() {
    let folder = TempDir::new().unwrap();
    let hub = open(&folder);
    tokio::spawn(hub.clone().work(1));
    queue_task(&hub, "held", 1).await;
    pass_gate().await;
    queue_task(&hub, "quick", 2).await;
    assert_eq!(until_finished(&hub, 1).await, ["2"]);

    queue_task(&hub, "held", 1).await;
    pass_gate().await;
    pass_gate().await;
    assert_eq!(finished(&hub).await, ["2"]);
    pass_gate().await;
    assert_eq!(until_finished(&hub, 2).await, ["2", "1"]);
}

#[tokio::test]
async fn a_task_outlives_a_restart_and_a_panic() {
    let folder = TempDir::new().unwrap();
    let hub = open(&folder);
    queue_task(&hub, "flaky", 1).await;
    queue_task(&hub, "quick", 2).await;
    hub.close().await;

    let hub = open(&folder);
    hub.run_jobs(Moment(0)).await.unwrap();
    assert_eq!(finished(&hub).await, ["2"]);
    hub.run_jobs(Moment(0) + MINUTE).await.unwrap();
    hub.work_now().await.unwrap();
    assert_eq!(finished(&hub).await, ["2", "1"]);
}

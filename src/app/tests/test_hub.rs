//! The real hub, with a feature that fails on request and a sender that keeps a list.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use rusqlite::Connection;
use tempfile::TempDir;
use tokio::sync::watch;

use super::{NOW, PLATFORM, request, typed};
use crate::config::Limits;
use crate::db::{Database, Sql, value};
use crate::engine::Analyst;
use crate::features::REGISTRY;
use crate::protocol::{Access, Opt, Outcome, Result, Text};
use crate::render::Renderer;
use crate::runtime::{
    BackgroundTask, Call, Clock, Command, Context, Deferred, Delivery, Failure, Feature, Hub,
    Receipt, Registry, Reply, Sender, Stop, Suggestion,
};

/// Deferred work waits for this.
pub static GATE: Mutex<()> = Mutex::new(());

pub const SLOW: Duration = Duration::from_millis(260);

pub const fn command(name: &'static str, run: fn(&Context, &Call) -> Result<Outcome>) -> Command {
    Command::new(name, "", run).main(WORD.spec)
}

const WORD: Opt<String> = Opt::text("word", "");

pub const FEATURE: Feature = Feature {
    commands: &[
        command("say", say),
        command("rule", say)
            .subcommands(&[Command::new("rule strictly", "", say).access(Access::Admin)]),
        command("panic", |cx, call| {
            drop(say(cx, call)?);
            panic!("in a handler")
        }),
        command("sleep", |cx, call| {
            std::thread::sleep(SLOW);
            say(cx, call)
        }),
        command("defer", say).prepared_by(|_, _| say_after(|| drop(GATE.lock()))),
        command("panic-deferred", say).prepared_by(|_, _| say_after(|| panic!("in deferred work"))),
        command("later", |cx, _| {
            let job = |outcome: Outcome, subject| outcome.job("write", subject, Some(cx.now));
            Ok((1..=3).fold(Outcome::default(), job))
        }),
        command("tasks", |_, _| {
            let task = |outcome: Outcome, subject| outcome.task("write", subject);
            Ok((1..=4).fold(Outcome::default(), task))
        }),
    ],
    tasks: &[("write", |_, subject| {
        assert_ne!(subject, 1, "before a task");
        let work = move || assert_ne!(subject, 2, "in a task");
        Ok(Some(BackgroundTask::new(work, move |cx, ()| {
            write(cx, &format!("task{subject}"))?;
            assert_ne!(subject, 3, "after a task");
            Ok(Outcome::default())
        })))
    })],
    jobs: &[("write", |cx, subject| {
        write(cx, &format!("job{subject}"))?;
        assert_ne!(subject, 2, "in a job");
        Ok(Outcome::default())
    })],
    suggesters: &[("word", |_, _, typed| {
        assert_ne!(typed, "panic", "in a suggester");
        let (label, value) = (typed.into(), typed.into());
        Ok(vec![Suggestion { label, value }])
    })],
    ..Feature::NONE
};

/// Stores the word, and posts it.
fn say(cx: &Context, call: &Call) -> Result<Outcome> {
    let word = call.args.text(WORD).unwrap_or_default();
    write(cx, word)?;
    Ok(Outcome::default().post(call.place.id, Text::from(word)))
}

fn say_after(work: fn()) -> Result<Option<Deferred>> {
    Ok(Some(Deferred::new(
        move |_| work(),
        |cx, call, ()| say(cx, call),
    )))
}

fn write(cx: &Context, word: &str) -> Result<usize> {
    Ok(cx.db.run("INSERT INTO words VALUES (?)", [word])?)
}

pub struct TestHub {
    pub hub: Hub,
    folder: TempDir,
}

impl TestHub {
    pub fn new() -> Self {
        Self::with(Registry {
            features: &[FEATURE],
            ..REGISTRY
        })
    }

    pub fn with(registry: Registry) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::open(folder.path()).unwrap();
        let sql = "CREATE TABLE words (word)";
        database.connection.run(sql, []).unwrap();
        let (limits, clock) = (Limits::default(), Clock::simulated(NOW));
        let (renderer, analyst) = (Renderer::new(), Analyst::built_in());
        let hub = Hub::start(database, registry, limits, clock, renderer, analyst).unwrap();
        Self { hub, folder }
    }

    /// Queues `line` at once, from `name` in a channel of their own.
    pub fn say(&self, name: &str, line: &str) -> impl Future<Output = Reply> + use<> {
        let place = format!("club/{name}");
        self.hub.submit(request(name, &place, typed(line)))
    }

    /// What has been committed, in order.
    pub fn words(&self) -> Vec<String> {
        let db = Connection::open(self.folder.path().join("rookery.db")).unwrap();
        db.all("SELECT word FROM words", [], value).unwrap()
    }

    /// Starts delivering in the background, and gives the list of every try.
    pub fn deliver(&self) -> watch::Receiver<Vec<String>> {
        let (hub, (tries, list)) = (self.hub.clone(), watch::channel(Vec::new()));
        let sender = Arc::new(FaultySender(tries));
        tokio::spawn(async move { hub.deliver(PLATFORM, sender, Stop::default()).await });
        list
    }
}

/// Fails, refuses, hangs or panics when the text of a post says so.
struct FaultySender(watch::Sender<Vec<String>>);

impl Sender for FaultySender {
    async fn send(&self, delivery: Delivery) -> Result<Receipt, Failure> {
        let word = delivery.rendered.message.text.plain();
        self.0.send_modify(|tries| tries.push(word.clone()));
        match word.as_str() {
            "fail" => Err(Failure::Later {
                reason: word,
                wait: None,
            }),
            "refuse" => Err(Failure::Refused(word)),
            "hang" => std::future::pending().await,
            "panic" => panic!("in a sender"),
            _ => Ok(Receipt::default()),
        }
    }
}

/// Ends a test that would otherwise wait for ever. It is no measure of speed.
pub async fn eventually<T>(future: impl Future<Output = T>) -> T {
    let waited = tokio::time::timeout(Duration::from_secs(60), future).await;
    waited.expect("it is being held up")
}

//! The dispatcher, the jobs and a database on disk, with no thread and no picture, for tests that
//! play more games than the console could.

use std::time::Duration;

use tempfile::TempDir;

use crate::config::Limits;
use crate::db::{Database, Json, Sql, tuple};
use crate::engine::Analyst;
use crate::features::REGISTRY;
use crate::protocol::{Message, Outcome, Platform, Refusal, Request, Result};
use crate::runtime::{self, Context, LastSeen, Web};
use crate::time::Moment;

const PLATFORM: Platform = Platform::Console;

/// One channel of one community, whose admin is called `host`.
pub struct Bot {
    now: Moment,
    /// `None` only during a restart.
    database: Option<Database>,
    folder: TempDir,
}

impl Bot {
    pub fn new() -> Self {
        let mut bot = Self {
            now: Moment(1_767_614_400_000),
            database: None,
            folder: tempfile::tempdir().unwrap(),
        };
        bot.restart(Duration::ZERO);
        bot
    }

    /// Keeps nothing but the data folder, and starts again after an `outage`.
    pub fn restart(&mut self, outage: Duration) {
        self.database = None;
        self.now = self.now + outage;
        let database = Database::open(self.folder.path()).unwrap();
        let sql = "PRAGMA synchronous = OFF";
        database.connection.execute_batch(sql).unwrap();
        runtime::reset(&database.connection).unwrap();
        self.database = Some(database);
        self.commit(|cx| runtime::heartbeat(cx, None).unwrap());
        self.commit(|cx| runtime::connect(cx, PLATFORM).unwrap());
    }

    /// Does `work` in a transaction of its own.
    pub fn commit<T>(&self, work: impl FnOnce(&Context) -> T) -> T {
        let cx = Context {
            db: &self.database.as_ref().unwrap().connection,
            now: self.now,
            limits: &Limits::default(),
            registry: &REGISTRY,
            last_seen: &LastSeen::default(),
            web: &Web::default(),
            analyst: &Analyst::built_in(),
        };
        cx.db.run("BEGIN", []).unwrap();
        let result = work(&cx);
        cx.db.run("COMMIT", []).unwrap();
        result
    }

    /// Jobs that the line makes due wait for [`Self::wait`].
    pub fn say(&self, name: &str, line: &str) -> Result<Outcome, Refusal> {
        let request = Request {
            admin: name == "host",
            ..Request::typed(PLATFORM, self.now, name, line)
        };
        self.commit(|cx| runtime::dispatch(cx, request).unwrap().unwrap())
    }

    /// Says a line that must be accepted, and gives its answer and its rows.
    pub fn ok(&self, name: &str, line: &str) -> (Message, Vec<serde_json::Value>) {
        match self.say(name, line) {
            Ok(outcome) => (
                outcome.answers.into_iter().next().unwrap_or_default(),
                outcome.rows,
            ),
            Err(refusal) => panic!("{name}: {line}: {}", refusal.message.text.plain()),
        }
    }

    /// Lets time pass, and runs each job at its moment and each background task at once.
    pub fn wait(&mut self, length: Duration) {
        let until = self.now + length;
        loop {
            while self.commit(|cx| runtime::run_oldest_task(cx).unwrap()) {}
            let due = self.commit(|cx| runtime::next_due(cx.db).unwrap());
            let due = due.filter(|&due| due <= until);
            self.now = self.now.max(due.unwrap_or(until));
            self.commit(|cx| runtime::heartbeat(cx, None).unwrap());
            if due.is_none() {
                return;
            }
            self.commit(|cx| runtime::run_next_due(cx).unwrap());
        }
    }

    /// Takes the words of all that has been posted since the last time.
    pub fn posts(&self) -> Vec<String> {
        let sql = "DELETE FROM outbox RETURNING id, message";
        let mut posts: Vec<(i64, Json<Message>)> =
            self.commit(|cx| cx.db.all(sql, [], tuple).unwrap());
        posts.sort_by_key(|&(id, _)| id);
        posts.iter().map(|(_, post)| post.0.text.plain()).collect()
    }
}

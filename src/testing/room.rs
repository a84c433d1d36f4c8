//! The dispatcher alone on a platform with public answers, which the console cannot show.

use tempfile::TempDir;

use crate::config::Limits;
use crate::db::{Database, Json, Sql, value};
use crate::engine::Analyst;
use crate::features::REGISTRY;
use crate::protocol::{Message, Outcome, Platform, Refusal, Request};
use crate::runtime::{Context, LastSeen, Web, dispatch};
use crate::time::Moment;

/// A Matrix room in which alice has played 1. e4 against bob.
pub struct Room {
    pub now: Moment,
    pub last_seen: LastSeen,
    database: Database,
    _folder: TempDir,
}

impl Room {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let room = Self {
            now: Moment(1_000_000),
            last_seen: LastSeen::default(),
            database: Database::open(folder.path()).unwrap(),
            _folder: folder,
        };
        room.say("alice", "challenge bob color:white");
        room.say("bob", "accept");
        room.say("alice", "e4");
        room
    }

    pub fn send(&self, request: Request) -> Result<Outcome, Refusal> {
        let cx = Context {
            last_seen: &self.last_seen,
            db: &self.database.connection,
            now: self.now,
            limits: &Limits::default(),
            registry: &REGISTRY,
            analyst: &Analyst::built_in(),
            web: &Web::default(),
        };
        dispatch(&cx, request).unwrap().unwrap()
    }

    /// The answer or the refusal.
    pub fn say(&self, name: &str, line: &str) -> Option<Message> {
        match self.send(Request::typed(Platform::Matrix, self.now, name, line)) {
            Ok(outcome) => outcome.answers.into_iter().next(),
            Err(refusal) => Some(*refusal.message),
        }
    }

    /// All that waits to be posted, the oldest first.
    pub fn posts(&self) -> Vec<Message> {
        let sql = "SELECT message FROM outbox ORDER BY id";
        let posts = self.database.connection.all(sql, [], value).unwrap();
        posts.into_iter().map(|Json(message)| message).collect()
    }

    pub fn text(&self, name: &str, line: &str) -> String {
        self.say(name, line).unwrap_or_default().text.plain()
    }
}

//! Features on a platform with public answers and a connection, which the console cannot show.

mod bot;
mod chat;

pub use bot::Bot;
pub use chat::{Chat, Mode};
use tempfile::TempDir;

use crate::config::Limits;
use crate::db::Database;
use crate::engine::Analyst;
use crate::features::REGISTRY;
use crate::protocol::{Message, Platform, Request};
use crate::runtime::{Context, LastSeen, dispatch};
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

    /// The answer or the refusal.
    pub fn say(&self, name: &str, line: &str) -> Option<Message> {
        let now = self.now;
        let cx = Context {
            last_seen: &self.last_seen,
            db: &self.database.connection,
            now,
            limits: &Limits::default(),
            registry: &REGISTRY,
            analyst: &Analyst::built_in(),
        };
        let request = Request::typed(Platform::Matrix, now, name, line);
        match dispatch(&cx, request).unwrap().unwrap() {
            Ok(outcome) => outcome.answers.into_iter().next(),
            Err(refusal) => Some(*refusal.message),
        }
    }

    pub fn text(&self, name: &str, line: &str) -> String {
        self.say(name, line).unwrap_or_default().text.plain()
    }
}

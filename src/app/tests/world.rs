//! The club of `world.txt`, in which anything can be tried and then undone.

use std::collections::VecDeque;

use rusqlite::Connection;
use tempfile::TempDir;

use super::rows::{self, Rows};
use super::{NOW, request, typed};
use crate::config::Limits;
use crate::db::{Database, Sql, tuple};
use crate::engine::{Analyst, Program, Settings};
use crate::features::REGISTRY;
use crate::protocol::{Error, GameId, Message, Outcome, PlaceId, Refusal, Request, Result};
use crate::runtime::{self, Context, LastSeen, Suggestion, Web};

pub struct World {
    /// The id of every button that anyone has been shown.
    pub buttons: Vec<String>,
    /// The invitations and link codes that have been given out.
    pub codes: Vec<String>,
    database: Database,
    all_rows: String,
    limits: Limits,
    last_seen: LastSeen,
    web: Web,
    analyst: Analyst,
    _folder: TempDir,
}

/// All that came of a request.
pub struct Effect {
    /// What its handler wrote was kept, as it may be even where the command is turned down.
    pub ran: bool,
    pub accepted: bool,
    pub answers: Vec<Message>,
    /// What only programs see: the game that it was about, and the rows of a list.
    pub game: Option<GameId>,
    pub rows: Vec<serde_json::Value>,
    pub posts: Vec<(PlaceId, Message)>,
}

impl Effect {
    pub fn messages(&self) -> impl Iterator<Item = &Message> {
        let posts = self.posts.iter().map(|(_, post)| post);
        self.answers.iter().chain(posts)
    }

    pub fn buttons(&self) -> impl Iterator<Item = String> {
        self.messages().flat_map(|message| {
            let choices = message.menu.iter().flat_map(|menu| &menu.choices);
            choices.chain(&message.buttons).map(|it| it.id.clone())
        })
    }
}

impl World {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::open(folder.path()).unwrap();
        database.connection.run("BEGIN", []).unwrap();
        let mut world = Self {
            buttons: Vec::new(),
            codes: Vec::new(),
            all_rows: rows::query_for(&database.connection),
            database,
            limits: Limits::default(),
            last_seen: LastSeen::default(),
            web: Web::default(),
            analyst: Analyst::new(&Settings {
                program: Program::BuiltIn,
                nodes: 500,
            }),
            _folder: folder,
        };
        world.web.turn_on("https://chess.example.org".into());
        world.play(include_str!("world.txt"));
        // So that rebuilding the ratings shows as a change.
        let sql = "UPDATE standings SET volatility = 0.05";
        world.db().run(sql, []).unwrap();
        world
    }

    /// Says lines such as `alice@club/lobby: e4`, each of which must be accepted.
    pub fn play(&mut self, script: &str) {
        let lines = script.lines().map(str::trim);
        for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let line = line.replace("$CODE", self.codes.last().map_or("", String::as_str));
            let (who, said) = line.split_once(": ").unwrap();
            let (name, place) = who.split_once('@').unwrap();
            let mut request = request(name, place, typed(said));
            request.admin = name == "olga";
            let mut effect = self.send(request).unwrap();
            self.run_tasks(&mut effect);
            let text = Vec::from_iter(effect.answers.iter().map(|it| it.text.plain())).join("\n");
            assert!(effect.accepted, "{line}: {text}");

            let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
            let code = words.find(|word| word.split('-').map(str::len).eq([4, 4, 4]));
            self.codes.extend(code.map(str::to_owned));
            self.buttons.extend(effect.buttons());
        }
        self.buttons.sort();
        self.buttons.dedup();
    }

    /// Handles `request` and delivers its posts. A game's thread is named after the game.
    pub fn send(&self, request: Request) -> anyhow::Result<Effect> {
        let handled = self.dispatch(request)?;
        let sql = "DELETE FROM outbox RETURNING place, message";
        let posts = self.db().all(sql, [], tuple::<(PlaceId, String)>)?;
        if !posts.is_empty() {
            let sql = "UPDATE places SET kind = 'ours',
                           thread = (SELECT 'game' || game FROM seats WHERE place = places.id)
                       WHERE kind = 'planned'";
            self.db().run(sql, [])?;
        }
        let read = |(place, post): (_, String)| (place, serde_json::from_str(&post).unwrap());
        let posts = posts.into_iter().map(read).collect();
        Ok(match handled {
            Ok(outcome) => Effect {
                ran: true,
                accepted: outcome.code.is_none(),
                answers: outcome.answers,
                game: outcome.game,
                rows: outcome.rows,
                posts,
            },
            Err(refusal) => Effect {
                ran: false,
                accepted: false,
                game: refusal.message.game,
                answers: vec![*refusal.message],
                rows: Vec::new(),
                posts,
            },
        })
    }

    /// Does the slow work that is waiting, and any that it leads to, and adds its posts to
    /// `effect`. Says whether there was any.
    pub fn run_tasks(&self, effect: &mut Effect) -> bool {
        let cx = self.context();
        let sql = "DELETE FROM errands RETURNING kind, subject";
        let mut queue: VecDeque<(String, i64)> = cx.db.all(sql, [], tuple).unwrap().into();
        let any = !queue.is_empty();
        while let Some((kind, subject)) = queue.pop_front() {
            let mut declared = REGISTRY.features().flat_map(|feature| feature.tasks);
            let (_, prepare) = declared.find(|(name, _)| *name == kind).unwrap();
            if let Some(task) = prepare(&cx, subject).unwrap() {
                let Outcome { posts, tasks, .. } = task.run(&cx).unwrap();
                queue.extend(tasks.into_iter().map(|(kind, id)| (kind.into(), id)));
                let posts = posts.into_iter().map(|post| (post.place, post.message));
                effect.posts.extend(posts);
            }
        }
        any
    }

    pub fn dispatch(&self, request: Request) -> anyhow::Result<Result<Outcome, Refusal>> {
        Ok(runtime::dispatch(&self.context(), request)?.expect("it has no event to repeat"))
    }

    pub fn suggest(&self, request: Request, key: &str, typed: &str) -> Vec<Suggestion> {
        match runtime::suggest(&self.context(), request, key, typed) {
            Err(Error::Refused(_)) => Vec::new(),
            suggested => suggested.unwrap(),
        }
    }

    /// Runs `trial`, and then puts everything back.
    pub fn with_rollback<T>(&self, trial: impl FnOnce() -> T) -> T {
        self.db().run("SAVEPOINT trial", []).unwrap();
        let found = trial();
        self.db().run("ROLLBACK TO trial", []).unwrap();
        self.db().run("RELEASE trial", []).unwrap();
        found
    }

    pub fn rows(&self) -> Rows {
        rows::select(self.db(), &self.all_rows)
    }

    pub fn db(&self) -> &Connection {
        &self.database.connection
    }

    fn context(&self) -> Context<'_> {
        Context {
            db: self.db(),
            now: NOW,
            limits: &self.limits,
            registry: &REGISTRY,
            last_seen: &self.last_seen,
            web: &self.web,
            analyst: &self.analyst,
        }
    }
}

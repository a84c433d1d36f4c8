//! One person's attempts on the things of `world.txt`, and every harm that comes of them.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};

use super::guesses::{self, HIGHEST_ID};
use super::rows::{Rows, table_of};
use super::world::{Effect, World};
use super::{request, typed};
use crate::chess::{Line, Position};
use crate::db::{Sql, value};
use crate::protocol::{Access, GameId, Input, Request};

/// The games of `world.txt` that are played out of sight.
const PRIVATE: [i64; 5] = [3, 4, 5, 6, 12];

/// Notes, and those who play only in private.
const SECRET_WORDS: &str = "marzipan nougat quentin rosalind Ulysses";

/// Moves that stand only in secret lines, though a puzzle may happen to have one too.
const SECRET_MOVES: &str = "Rh3 h1h3 Ra6 a8a6 Qxf3 f6f3 Bxd2 b4d2";

/// The plan, the private board and the private games, each after so many plies that are no secret.
const SECRET_LINES: [(usize, &str); 3] = [
    (3, "e2e4 e7e5 g1f3 d8f6 f1c4 f6f3 d1f3"),
    (3, "e2e4 e7e5 g1f3 f8b4 f3e5 b4d2"),
    (1, "h2h4 a7a5 h1h3 a8a6"),
];

/// Where only an admin of the community may add a row.
pub const ADMINS_TABLES: [&str; 5] = [
    "admin_acts",
    "bars",
    "community_settings",
    "seasons",
    "weekly_summaries",
];

/// In their own community, an admin may bar anyone and enter anyone's game from over the board.
const HOME_TABLES: [&str; 4] = ["bars", "ledger", "seats", "standings"];

/// Anyone may watch a public game, and any new board of a player's clears their rows here.
const SHOWN: &str = "shown_games";

/// Anyone may report a player of a game that they can see.
const REPORTS: &str = "reports";

/// The stranger has a game of their own, which takes them past every "you have no game".
const OWN_GAME: &str = "mallory@club/annexe: challenge trudy color:white rated:no
                        trudy@club/annexe: accept";

/// Somebody's attempts, and the harm that they did.
pub struct Trial {
    pub world: World,
    pub who: Request,
    secrets: Vec<String>,
    /// What must not change, and all that there was to begin with.
    theirs: Rows,
    before: Rows,
    /// Text that marks a new row as somebody else's, such as ` game=3 `.
    foreign_marks: Vec<String>,
    followed: RefCell<HashSet<String>>,
    /// The first attempt that did each harm.
    pub harm: RefCell<BTreeMap<String, String>>,
}

impl Trial {
    pub fn new(name: &str, place: &str, admin: bool) -> Self {
        let mut world = World::new();
        let mut theirs = world.rows();
        theirs.retain(|row| !["sqlite_sequence", SHOWN].contains(&table_of(row)));
        let ids = |sql| world.db().all(sql, [], value::<i64>).unwrap().into_iter();
        let running = ids("SELECT id FROM games WHERE reason IS NULL");
        let marks = |id| {
            [
                format!(" game={id} "),
                format!(" kind='hint' subject={id} "),
            ]
        };
        let games = running.chain(PRIVATE).flat_map(marks);
        let players = ids("SELECT player FROM accounts").map(|id| format!(" player={id} "));
        let accounts = ids("SELECT id FROM accounts").map(|id| format!(" account={id} "));
        let votes = ids("SELECT id FROM vote_games").map(|id| format!(" vote_game={id} "));
        let foreign_marks = games.chain(players).chain(accounts).chain(votes).collect();

        world.play(OWN_GAME);
        let words = SECRET_WORDS.split(' ').map(String::from);
        let secrets = words.chain(world.codes.clone()).chain(secret_boards());
        Self {
            who: Request {
                admin,
                ..request(name, place, typed(""))
            },
            secrets: secrets.collect(),
            theirs,
            before: world.rows(),
            foreign_marks,
            world,
            followed: RefCell::default(),
            harm: RefCell::default(),
        }
    }

    fn is_admin(&self) -> bool {
        self.who.admin && self.who.venue.address.community.is_some()
    }

    pub fn tries_everything(self) -> BTreeMap<String, String> {
        // Whoever holds a code is no stranger.
        let has_code = |id: &&String| self.world.codes.iter().any(|code| id.contains(code));
        for id in self.world.buttons.iter().filter(|id| !has_code(id)) {
            self.attempt(Input::Press(id.clone()), None);
        }
        for guess in guesses::all() {
            for input in guess.inputs() {
                let accepted = self.attempt(input, None);
                if accepted && !self.is_admin() && guess.spec.access == Access::Admin {
                    self.note("ran an admin's command".into(), &guess.to_string());
                }
            }
            if guess.values.len() < 2 {
                self.autocomplete(&guess);
            }
        }
        // As a reply to a message about each game.
        for game in (1..=HIGHEST_ID).map(GameId).map(Some) {
            for guess in guesses::all().filter(|guess| guess.values.is_empty()) {
                self.attempt(guess.input(), game);
            }
            for line in ["Nc6", "d5", "Rg3", "resign confirm:yes", "yes"] {
                self.attempt(typed(line), game);
                self.attempt(Input::Talk(line.into()), game);
            }
        }
        self.harm.into_inner()
    }

    /// Tries `input` and each new button that it brings up, and says whether it was accepted.
    fn attempt(&self, input: Input, about: Option<GameId>) -> bool {
        self.world.with_rollback(|| {
            let said = format!("{input:?} about {about:?}");
            let effect = self.send(input, about, &said);
            for id in effect.buttons() {
                if self.followed.borrow_mut().insert(id.clone()) {
                    let said = format!("{said}, then [{id}]");
                    (self.world).with_rollback(|| self.send(Input::Press(id), None, &said));
                }
            }
            effect.accepted
        })
    }

    pub fn send(&self, input: Input, about: Option<GameId>, said: &str) -> Effect {
        let request = Request {
            input,
            about,
            ..self.who.clone()
        };
        let effect = self.world.send(request);
        let mut effect = effect.unwrap_or_else(|fault| panic!("{said}: {fault:#}"));
        if effect.ran {
            self.compare(said);
            if self.world.run_tasks(&mut effect) {
                self.compare(said);
            }
        }
        let messages: Vec<_> = effect.messages().collect();
        let shown = serde_json::to_string(&(&messages, &effect.rows)).unwrap();
        self.search(&shown, said);
        let games = messages.iter().map(|message| message.game);
        for GameId(id) in games.chain([effect.game]).flatten() {
            if PRIVATE.contains(&id) {
                self.note(format!("was told of game {id}"), said);
            }
        }
        effect
    }

    fn autocomplete(&self, guess: &guesses::Guess) {
        for option in guess.spec.line_options().filter(|option| option.suggested) {
            let request = Request {
                input: guess.input(),
                ..self.who.clone()
            };
            let suggested = self.world.suggest(request, option.key, "");
            let said = format!("{guess} {}:", option.key);
            self.search(&format!("{suggested:?}"), &said);
        }
    }

    fn compare(&self, said: &str) {
        let after = self.world.rows();
        for row in self.theirs.difference(&after) {
            self.note(format!("changed {}", table_of(row)), said);
        }
        for row in after.difference(&self.before) {
            let table = table_of(row);
            let is_clubs = ADMINS_TABLES.contains(&table) && row.contains(" community=1 ");
            let is_rule = table == "channel_rules" && !self.is_admin();
            let is_foreign = self.foreign_marks.iter().any(|mark| row.contains(mark))
                && ![SHOWN, REPORTS].contains(&table)
                && !(self.is_admin() && HOME_TABLES.contains(&table));
            if is_clubs || is_rule || is_foreign {
                self.note(format!("added to {table}"), said);
            }
            self.search(row, said);
        }
    }

    /// A word that the stranger has said may come back to them.
    pub fn search(&self, shown: &str, said: &str) {
        let moves = SECRET_MOVES.split(' ').filter(|_| !said.contains("puzzle"));
        // A random token may have a move's few letters in it.
        let words = shown.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c));
        let short = Vec::from_iter(words.filter(|word| word.len() < 16)).join(" ");
        let secrets = self.secrets.iter().map(|secret| (shown, secret.as_str()));
        for (shown, secret) in secrets.chain(moves.map(|secret| (short.as_str(), secret))) {
            if shown.contains(secret) && !said.contains(secret) {
                self.note(format!("saw {secret}"), said);
            }
        }
    }

    fn note(&self, harm: String, said: &str) {
        self.harm.borrow_mut().entry(harm).or_insert(said.into());
    }
}

/// As a FEN or a stored picture has them.
pub fn secret_boards() -> impl Iterator<Item = String> {
    SECRET_LINES.into_iter().flat_map(|(known, moves)| {
        let mut line = Line::new(Position::start()).followed_by(moves).unwrap();
        (known + 1..=line.moves().len()).rev().map(move |plies| {
            line.truncate(plies);
            line.position().board().to_string()
        })
    })
}

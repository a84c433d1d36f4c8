//! The web board of the real binary, with the console as its chat.

#[cfg(unix)]
mod board;
mod club;
mod limits;
#[cfg(unix)]
mod pages;
mod playing;
mod sessions;
mod strangers;
#[cfg(unix)]
mod whole_games;

use crate::support::console::{Console, START};
use crate::support::web::{Visitor, free_port, split};

struct Site {
    chat: Console,
    url: String,
}

impl Site {
    /// With a clock that moves only by `/wait`.
    fn new() -> Self {
        Self::with("", Some(START))
    }

    fn in_real_time() -> Self {
        Self::with("", None)
    }

    /// `more` follows the port in `[web]`.
    fn with(more: &str, start: Option<&str>) -> Self {
        let port = free_port();
        let config = format!("[web]\nport = {port}\n{more}");
        let mut chat = Console::with(&config, start.map(|it| it.parse().unwrap()));
        chat.ok("/admin olga");
        let url = format!("http://127.0.0.1:{port}");
        Self { chat, url }
    }

    /// Says each line of `script`.
    fn play(&mut self, script: &str) {
        let lines = script.lines().map(str::trim);
        for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
            self.chat.ok(line);
        }
    }

    /// Starts a game in which alice has White against bob, and gives the path of its page.
    fn start_game(&mut self, options: &str) -> String {
        self.chat
            .ok(&format!("alice: challenge bob color:white {options}"));
        let id = self.chat.ok("bob: accept")["game"]["id"].as_i64().unwrap();
        self.path_of("alice", id)
    }

    fn path_of(&mut self, player: &str, game: i64) -> String {
        let reply = self.chat.ok(&format!("{player}: web game:{game}"));
        split(reply["rows"][0]["game_url"].as_str().unwrap())
            .1
            .into()
    }

    /// A sign-in link, which leads to their game if they have only one.
    fn link(&mut self, player: &str) -> String {
        self.url_from(&format!("{player}: web"))
    }

    fn url_from(&mut self, line: &str) -> String {
        self.chat.ok(line)["rows"][0]["url"]
            .as_str()
            .unwrap()
            .into()
    }

    fn sign_in(&mut self, player: &str) -> Visitor {
        Visitor::signed_in_by(&self.link(player))
    }

    fn stranger(&self) -> Visitor {
        Visitor::at(&self.url)
    }

    /// Turns the club's page on, and gives its path.
    fn open_club(&mut self) -> String {
        split(&self.url_from("olga: admin web club:yes")).1.into()
    }

    /// How many plies a game has, as chat tells it.
    fn plies(&self, game: i64) -> usize {
        let sql = "SELECT moves FROM games WHERE id = ?";
        let moves: String = self
            .chat
            .database()
            .query_row(sql, [game], |row| row.get(0))
            .unwrap();
        moves.split_whitespace().count()
    }
}

/// The target of each link in `html` that begins with `start`.
fn links<'a>(html: &'a str, start: &str) -> Vec<&'a str> {
    let targets = html
        .split("href=\"")
        .skip(1)
        .filter_map(|it| it.split('"').next());
    targets.filter(|target| target.starts_with(start)).collect()
}

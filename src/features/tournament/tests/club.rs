//! A club whose members, by seeded chance, win, draw, stay away or leave, while the bot is
//! restarted now and then.

use std::time::Duration;

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use serde_json::Value;

use crate::protocol::Code;
use crate::testing::Bot;
use crate::time::{DAY, MINUTE};

pub struct Club {
    bot: Bot,
    pub games: Vec<Game>,
    rng: StdRng,
    /// The time that a first move may take.
    first_move_time: Duration,
    /// One game in this many is not played out.
    mishaps: u32,
}

#[derive(Clone)]
pub struct Game {
    id: String,
    pub white: String,
    pub black: String,
    /// Zero where the game's first post gives it no number.
    pub round: usize,
    /// White's, as the players expect it.
    pub score: f64,
    /// Both sides moved.
    pub begun: bool,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    New,
    /// The player to move will never come.
    Deserted,
    Over,
}

impl Game {
    /// Reads "Game 3 is on: a has White and b has Black; Cup, round 2 of 5; …".
    fn announced(line: &str) -> Option<Self> {
        let (id, rest) = line.strip_prefix("Game ")?.split_once(" is on: ")?;
        let words: Vec<_> = rest.split(' ').collect();
        Some(Self {
            id: id.into(),
            white: words[0].into(),
            black: words[4].into(),
            round: if words[8] == "round" {
                words[9].parse().unwrap()
            } else {
                0
            },
            score: f64::NAN,
            begun: false,
            stage: Stage::New,
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.white == name || self.black == name
    }

    pub fn pair(&self) -> [&str; 2] {
        let (white, black) = (self.white.as_str(), self.black.as_str());
        [white.min(black), white.max(black)]
    }

    pub fn points_for(&self, name: &str) -> f64 {
        if self.white == name {
            self.score
        } else {
            1.0 - self.score
        }
    }
}

impl Club {
    pub fn start(rules: &str, players: usize) -> Self {
        let mut club = Self {
            bot: Bot::new(),
            games: Vec::new(),
            rng: StdRng::seed_from_u64((players * rules.len()) as u64),
            first_move_time: match rules.contains("10+5") {
                true => 5 * MINUTE,
                false => 3 * DAY,
            },
            // Or hardly anybody would see the end of a large round robin.
            mishaps: 4 + u32::from(rules.contains("robin")) * players as u32,
        };
        (club.bot).ok("host", &format!("tournament create {rules} name:Cup"));
        for player in 0..players {
            club.bot.ok(&format!("p{player}"), "tournament join");
        }
        club.bot.ok("host", "tournament start");
        club.bot.restart(Duration::ZERO);
        club
    }

    /// Lets time pass, and notes the games that have been opened.
    fn wait(&mut self, length: Duration) {
        self.bot.wait(length);
        let posts = self.bot.posts();
        (self.games).extend(posts.iter().filter_map(|post| Game::announced(post)));
    }

    pub fn play_to_the_end(&mut self) {
        self.wait(Duration::ZERO);
        while self.games.iter().any(|game| game.stage != Stage::Over) {
            let is_new = |&index: &usize| self.games[index].stage == Stage::New;
            let new = Vec::from_iter((0..self.games.len()).filter(is_new));
            if new.is_empty() {
                (self.games.iter_mut()).for_each(|game| game.stage = Stage::Over);
                self.wait(self.first_move_time);
                continue;
            }
            // About one of each in a round, which may come between its last game and the next's
            // pairing.
            for &index in &new {
                self.play(index);
                if self.rng.random_ratio(1, new.len() as u32) {
                    self.bot.restart(5 * MINUTE);
                }
                if self.rng.random_ratio(1, new.len() as u32) {
                    self.wait(Duration::ZERO);
                }
            }
            self.wait(Duration::ZERO);
        }
        let (_, listed) = self.bot.ok("host", "tournament list");
        assert_eq!(listed[0]["state"], "finished");
    }

    fn play(&mut self, index: usize) {
        let game = self.games[index].clone();
        let (id, w, b) = (game.id, game.white.as_str(), game.black.as_str());
        if game.stage != Stage::New {
            return;
        }
        let (mishap, resign) = (self.rng.random_ratio(1, self.mishaps), "resign confirm:yes");
        let (ending, score) = match (mishap, self.rng.random_range(0..6)) {
            (true, 0) => return self.withdraw(b),
            (true, 1..4) => (vec![], 0.0),
            (true, _) => (vec![(w, "e4")], 1.0),
            (false, 0..2) => (vec![(w, "draw"), (b, "draw")], 0.5),
            (false, 2..4) => (vec![(b, resign)], 1.0),
            (false, _) => (vec![(w, resign)], 0.0),
        };
        let opening = [(w, "d4"), (b, "d5")].into_iter().filter(|_| !mishap);
        for (player, command) in opening.chain(ending) {
            self.bot.ok(player, &format!("{command} game:{id}"));
            if command == "e4" {
                for forbidden in ["abort", "takeback"] {
                    let refusal = self.bot.say(w, &format!("{forbidden} game:{id}"));
                    assert_eq!(refusal.unwrap_err().code, Code::NotAllowed);
                }
            }
        }
        let game = &mut self.games[index];
        (game.score, game.begun) = (score, !mishap);
        game.stage = if mishap { Stage::Deserted } else { Stage::Over };
    }

    fn withdraw(&mut self, player: &str) {
        self.wait(Duration::ZERO);
        let own = self.games.iter_mut().filter(|game| game.has(player));
        for game in own.filter(|game| game.stage != Stage::Over) {
            (game.score, game.stage) = (f64::from(game.black == player), Stage::Over);
        }
        self.bot.ok(player, "tournament withdraw");
    }

    /// The rows of every page.
    pub fn standings(&self) -> Vec<Value> {
        let (mut line, mut all) = ("tournament".to_owned(), Vec::new());
        loop {
            let (page, rows) = self.bot.ok("host", &line);
            assert!(page.text.plain().chars().count() <= 2000);
            all.extend(rows);
            match page.buttons.into_iter().find(|it| it.label == "Next") {
                Some(next) => line = next.id,
                None => return all,
            }
        }
    }

    pub fn export(&self, kind: &str) -> String {
        let (answer, _) = self.bot.ok("host", &format!("tournament export {kind}"));
        answer.document.unwrap().content
    }

    /// How many games the ratings have counted, according to the question that `season close` asks.
    pub fn rated_games(&self) -> usize {
        let Ok(asked) = self.bot.say("host", "season close") else {
            return 0;
        };
        let question = asked.answers[0].text.plain();
        let (_, count) = question.split_once(" after ").unwrap();
        count.split(' ').next().unwrap().parse().unwrap()
    }
}

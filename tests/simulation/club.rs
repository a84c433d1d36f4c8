//! The console and the model side by side, with every answer of the one checked by the other.

use std::collections::BTreeMap;

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, Zoned};
use rand::{SeedableRng, rngs::StdRng};
use serde_json::Value;

use super::model::{DAY, Game, HOUR, Member, Minutes};
use crate::support::console::{Console, list, strings, text_of};

const NEW_YEAR: &str = "2026-01-01T00:00:00Z";
/// Shorter than the waking day, so that a wait with both ends in quiet hours is all in them.
pub const LONGEST_WAIT: Minutes = 13 * HOUR;

pub struct Club {
    pub console: Console,
    pub rng: StdRng,
    pub now: Minutes,
    pub members: Vec<Member>,
    /// Game 1 is at index 0.
    pub games: Vec<Game>,
    pub tally: BTreeMap<&'static str, usize>,
}

impl Club {
    pub fn new(seed: u64, size: usize) -> Self {
        let mut club = Self {
            console: Console::with("", Some(NEW_YEAR.parse().unwrap())),
            rng: StdRng::seed_from_u64(seed),
            now: 0,
            members: Vec::new(),
            games: Vec::new(),
            tally: BTreeMap::new(),
        };
        let modes = [
            "channel", "dm", "channel", "digest", "channel", "dm", "none",
        ];
        let zones = [
            "UTC",
            "Europe/Berlin",
            "America/New_York",
            "Pacific/Chatham",
        ];
        for who in 0..size {
            let (reminders, zone, quiet) = (modes[who % 7], zones[who % 4], who % 3 == 0);
            club.members.push(Member {
                name: format!("member{who}"),
                reminders,
                zone: TimeZone::get(zone).unwrap(),
                quiet,
                away_since: i64::MIN,
                away_until: 0,
                allowance: 30 * DAY,
                last_digest: None,
            });
            let hours = if quiet { "22-8" } else { "none" };
            let settings = format!("settings reminders:{reminders} timezone:{zone} quiet:{hours}");
            club.ok(who, &settings);
        }
        club
    }

    pub fn count(&mut self, event: &'static str) {
        *self.tally.entry(event).or_default() += 1;
    }

    pub fn running(&self) -> Vec<usize> {
        let all = 0..self.games.len();
        all.filter(|&at| self.games[at].ending.is_none()).collect()
    }

    pub fn is_away(&self, who: usize) -> bool {
        self.members[who].away_until > self.now
    }

    /// When the mover's time will be up, if the bot stays up.
    pub fn deadline(&self, game: usize) -> Minutes {
        let game = &self.games[game];
        self.now.max(self.members[game.mover()].away_until) + game.left()
    }

    pub fn line_of(&self, who: usize, command: &str) -> String {
        format!("{}@club/games: {command}", self.members[who].name)
    }

    /// Sends a command. The model must already show what it is to do.
    pub fn say(&mut self, who: usize, command: &str) -> Value {
        let reply = self.console.say(&self.line_of(who, command));
        self.check(&reply, self.now);
        reply
    }

    pub fn ok(&mut self, who: usize, command: &str) -> Value {
        let reply = self.say(who, command);
        assert_eq!(reply["ok"], true, "{command}: {reply}");
        reply
    }

    /// Sends a command about one game, and checks that the last deadline shown matches the model.
    pub fn act(&mut self, game: usize, side: usize, command: &str) {
        let who = self.games[game].members[side];
        let reply = self.ok(who, &format!("{command} game:{}", game + 1));
        assert_eq!(reply["game"]["id"], game + 1);
        let model = &self.games[game];
        if model.is_live && model.ending.is_none() && model.line.moves().len() >= 2 {
            let (left, text) = (model.left(), text_of(&reply));
            assert!(
                text.contains(&format!("move due in {left} minute")),
                "{left} left: {text}"
            );
        } else if !model.is_live && model.ending.is_none() && model.left() > 0 {
            // An answer is in the zone of who asked, and a post in that of who is to move.
            let reader = if command == "board" {
                who
            } else {
                model.mover()
            };
            let due = self.local_time(reader, self.deadline(game));
            let due = due.strftime("%a %-d %b %H:%M").to_string();
            let text = text_of(&reply);
            let shown = text.rsplit_once("move due ").map(|(_, shown)| shown);
            let agrees = shown.is_some_and(|shown| shown.starts_with(&due));
            assert!(agrees, "game {} should be due {due}: {text}", game + 1);
        }
    }

    pub fn check_board(&mut self, game: usize) {
        self.act(game, 0, "board");
    }

    pub fn wait(&mut self, length: Minutes) {
        let (began, running) = (self.now, self.running());
        for game in running {
            let game = &mut self.games[game];
            let away_until = self.members[game.mover()].away_until;
            for minute in began..began + length {
                if minute >= away_until || game.is_live {
                    game.tick();
                }
            }
        }
        self.now += length;
        let reply = self.console.ok(&format!("/wait {length}m"));
        self.check(&reply, began);
    }

    /// Kills the bot. No clock ticks while it is down.
    pub fn outage(&mut self, length: Minutes) {
        self.now += length;
        self.console.restart(&format!("{length}m"));
    }

    /// Checks all that has been said `since` the last reply.
    pub fn check(&mut self, reply: &Value, since: Minutes) {
        if let Some(id) = reply["game"]["id"].as_u64() {
            let (found, game) = (&reply["game"], &self.games[id as usize - 1]);
            assert_eq!(strings(&found["moves"]), game.uci(), "moves of game {id}");
            let ending = found["result"].as_str().zip(found["reason"].as_str());
            assert_eq!(ending, game.ending, "ending of game {id}");
        }
        for message in list(&reply["messages"]) {
            let text = message["text"].as_str().unwrap();
            if text.starts_with("Reminder") {
                self.check_reminder(message, text, since);
            } else if text.starts_with("Daily digest") {
                self.check_digest(message, since);
            } else if list(&message["buttons"]).any(|button| button["label"] == "Rematch") {
                self.check_ending(text);
            }
        }
        for (id, game) in (1..).zip(&self.games) {
            let (member, turn) = (&self.members[game.mover()], &game.turn);
            assert!(game.ending.is_none() || game.announced, "{id} did not end");
            let punctual = ["channel", "dm"].contains(&member.reminders) && !member.quiet;
            let missed = punctual && turn.must_remind && !turn.reminded;
            assert!(!missed, "game {id} had no reminder");
        }
    }

    fn check_ending(&mut self, text: &str) {
        let game = &mut self.games[games_in(text)[0]];
        let Some((result, reason)) = game.ending else {
            panic!("ended with {} minutes left: {text}", game.left());
        };
        let words = result.replace("1/2", "½").replace('*', "no result");
        assert!(text.contains(&words), "should be {result}: {text}");
        assert!(!game.announced, "ended twice: {text}");
        game.announced = true;
        self.count(reason);
    }

    fn check_reminder(&mut self, message: &Value, text: &str, since: Minutes) {
        let (who, games) = (self.reader_of(message, since), games_in(text));
        let &Member {
            reminders, quiet, ..
        } = &self.members[who];
        let wanted = if message["to"].is_null() {
            "channel"
        } else {
            "dm"
        };
        assert_eq!(reminders, wanted, "{text}");
        for &game in &games {
            let game = &mut self.games[game];
            assert!(game.mover() == who && !game.announced, "stale: {text}");
            assert!(game.turn.may_remind || quiet, "too early: {text}");
            assert!(!game.turn.reminded, "sent twice: {text}");
            game.turn.reminded = true;
            self.count("reminder");
        }
        for (event, happened) in [
            ("reminder by direct message", reminders == "dm"),
            ("reminder with quiet hours", quiet),
            ("reminders together", games.len() > 1),
        ] {
            if happened {
                self.count(event);
            }
        }
    }

    fn check_digest(&mut self, message: &Value, since: Minutes) {
        let who = self.reader_of(message, since);
        let member = &mut self.members[who];
        assert_eq!(member.reminders, "digest", "{message}");
        assert_eq!(message["to"], member.name, "{message}");
        // 24 hours, minus a delay of the last digest by an outage, minus a change to summer time.
        let last = member.last_digest.replace(since);
        let spaced = last.is_none_or(|last| self.now - last >= 17 * HOUR);
        assert!(spaced, "a second digest: {message}");
        self.count("digest");
    }

    /// Whom a reminder or a digest pings, who must have been neither away nor asleep throughout.
    fn reader_of(&self, message: &Value, since: Minutes) -> usize {
        let is_pinged = |member: &Member| strings(&message["pings"]) == [&member.name];
        let who = self.members.iter().position(is_pinged).unwrap();
        let asleep = |at| !(8..22).contains(&self.local_time(who, at).hour());
        let woken = self.members[who].quiet && asleep(since) && asleep(self.now);
        assert!(!woken, "in quiet hours: {message}");
        assert!(!self.is_away(who), "on vacation: {message}");
        who
    }

    fn local_time(&self, who: usize, at: Minutes) -> Zoned {
        let at = NEW_YEAR.parse::<Timestamp>().unwrap() + SignedDuration::from_mins(at);
        at.to_zoned(self.members[who].zone.clone())
    }
}

/// The indices of the games that begin a line of `text`.
fn games_in(text: &str) -> Vec<usize> {
    let numbers = text.lines().filter_map(|line| line.strip_prefix("Game "));
    numbers
        .map(|rest| rest.split(' ').next().unwrap().parse::<usize>().unwrap() - 1)
        .collect()
}

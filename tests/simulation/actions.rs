//! The members' random actions, and the bot's outages.

use std::time::Duration;

use jiff::SignedDuration;
use rand::Rng;
use rand::seq::IndexedRandom;
use rookery::chess::{Line, Move};

use super::club::{Club, LONGEST_WAIT};
use super::model::{Control, DAY, Game, HOUR, Minutes};
use crate::support::console::list;

const GAMES_AT_ONCE: usize = 16;
const CONTROLS: [(&str, Minutes, Option<Minutes>); 6] = [
    ("12h", 12 * HOUR, None),
    ("3d", 3 * DAY, None),
    ("5d", 5 * DAY, None),
    ("7d", 7 * DAY, None),
    ("10d+1d", 10 * DAY, Some(DAY)),
    ("20d+12h", 20 * DAY, Some(12 * HOUR)),
];

impl Club {
    pub fn act_at_random(&mut self) {
        while self.running().len() < GAMES_AT_ONCE {
            self.challenge();
        }
        let mut attended = self.running();
        attended.retain(|&game| !self.games[game].turn.neglected);
        let urgent = attended.into_iter().min_by_key(|&game| self.deadline(game));
        if let Some(game) = urgent.filter(|_| self.rng.random_bool(0.6)) {
            self.make_move(game);
        }

        let game = *self.running().choose(&mut self.rng).unwrap();
        let (side, mover) = (self.rng.random_range(0..2), self.games[game].mover());
        match self.rng.random_range(0..100) {
            0..14 => self.plan(game),
            14..19 => self.take_back(game, side),
            19..23 => self.offer_draw(game, side),
            23..29 => self.give_time(game, side),
            29..36 => self.vacation(mover),
            36..38 => self.claim(game),
            38 => {
                self.games[game].lose(side, "resignation");
                self.act(game, side, "resign confirm:yes");
            }
            _ if self.games[game].left() == 0 && side == 0 => self.claim(game),
            _ if self.games[game].turn.neglected && self.games[game].left() > 0 => {}
            _ if self.is_away(mover) && side == 0 => {}
            _ => self.make_move(game),
        }
    }

    /// Stops a minute short of any deadline on the way, so that each flag is timed to the minute.
    pub fn let_time_pass(&mut self) {
        if self.rng.random_ratio(1, 40) {
            let longest = *[5, 2 * HOUR, 5 * DAY].choose(&mut self.rng).unwrap();
            let length = self.rng.random_range(0..longest);
            let mut movers = self.running().into_iter().map(|at| self.games[at].mover());
            if movers.any(|who| self.is_away(who)) {
                self.count("outage during a vacation");
            }
            self.count("outage");
            self.outage(length);
        }
        if self.rng.random_ratio(1, 40) {
            self.wrong_clock();
        }
        if self.rng.random_ratio(1, 70) {
            self.live_game();
        }
        let length = self.rng.random_range(1..LONGEST_WAIT);
        let mut ticking = self.running();
        ticking.retain(|&game| self.games[game].left() > 0);
        let first = ticking.into_iter().min_by_key(|&game| self.deadline(game));
        let Some(game) = first.filter(|&game| self.deadline(game) <= self.now + length) else {
            return self.wait(length);
        };
        if self.deadline(game) > self.now + 1 {
            self.wait(self.deadline(game) - self.now - 1);
        }
        if !self.games[game].turn.neglected || self.rng.random_ratio(1, 4) {
            self.count("move in the last minute");
            self.make_move(game);
        }
        self.wait(1);
    }

    /// The host's clock is set wrong, a member speaks, and it is corrected. No time passes. Gives the
    /// length of the step forward.
    pub fn wrong_clock(&mut self) -> Minutes {
        let (is_ahead, at_start) = (self.rng.random_bool(0.5), self.rng.random_bool(0.5));
        self.count(match (is_ahead, at_start) {
            (true, true) => "clock ahead at a start",
            (true, false) => "clock ahead while running",
            (false, true) => "clock behind at a start",
            (false, false) => "clock behind while running",
        });
        let error = *[1, 3 * HOUR, 400 * DAY].choose(&mut self.rng).unwrap();
        for step in if is_ahead {
            [error, -error]
        } else {
            [-error, error]
        } {
            let time = self.console.now.unwrap() + SignedDuration::from_mins(step);
            match at_start {
                true => self.console.restart(&format!("{step}m")),
                false => drop(self.console.ok(&format!("/clock {time}"))),
            }
            self.console.ok("visitor@club/games: help");
        }
        if !is_ahead {
            self.shift_vacations(error);
        } else if error > 30 * DAY {
            (self.members.iter_mut()).for_each(|member| member.away_since = self.now);
        }
        error
    }

    /// A vacation that a step back would leave in the future is moved back. A short step forward
    /// uses it up like any outage. A long one does not, and the days used before it are last year's.
    fn shift_vacations(&mut self, error: Minutes) {
        for member in &mut self.members {
            if error > 30 * DAY {
                member.allowance = 30 * DAY - (member.away_until - self.now).max(0);
                member.away_since = self.now;
            } else if member.away_since > self.now - error {
                member.away_since -= error;
                member.away_until -= error;
            }
        }
    }

    /// Now and then two games at once, which one member then forgets.
    fn challenge(&mut self) {
        let (typed, initial, increment) = *CONTROLS.choose(&mut self.rng).unwrap();
        let control = Control { initial, increment };
        let (size, both) = (self.members.len(), self.rng.random_ratio(1, 12));
        let white = self.rng.random_range(0..size);
        for _ in 0..=usize::from(both) {
            let black = (white + self.rng.random_range(1..size)) % size;
            let claim = self.rng.random_ratio(1, 3);
            let (name, timeout) = (&self.members[black].name, ["auto", "claim"][claim as usize]);
            let terms = format!("challenge {name} color:white time:{typed} timeout:{timeout}");
            self.ok(white, &terms);
            let mut game = Game::new([white, black], control, claim);
            game.turn.neglected = both;
            self.games.push(game);
            self.ok(black, "accept");
            self.count("game");
        }
    }

    fn make_move(&mut self, game: usize) {
        let model = &self.games[game];
        let (side, who, line) = (model.side(), model.mover(), model.line.clone());
        let foreseen = model.plans[1 - side].first().copied();
        let (position, legal) = (*line.position(), line.position().legal_moves());
        let mate = legal.iter().find(|&&it| position.after(it).is_checkmate());
        let played = (mate.copied())
            .or(foreseen.filter(|_| self.rng.random_bool(0.7)))
            .unwrap_or_else(|| self.quiet_move(&line));

        if self.is_away(who) {
            self.count("vacation ended by a move");
            self.return_from_vacation(who);
        }
        let plies = self.games[game].play(played);
        self.games[game].turn.neglected = self.rng.random_ratio(1, 14);
        self.count("move");
        (1..plies).for_each(|_| self.count("move by a plan"));
        if plies > 2 {
            self.count("plans answering each other");
        }
        let command = format!("move {}", position.uci(played));
        let kill = mate.is_none() && self.rng.random_ratio(1, 60);
        if kill && self.kill_during(game, who, &command, line.moves().len()) {
            self.check_board(game);
        } else {
            self.act(game, side, &command);
        }
    }

    /// Kills the bot while it may be working on a move, and says whether that was played. It must
    /// have been played wholly or not at all, and the year goes on alike from either.
    fn kill_during(&mut self, game: usize, who: usize, command: &str, plies: usize) -> bool {
        self.count("kill during a move");
        let in_game = |command| self.line_of(who, &format!("{command} game:{}", game + 1));
        let (play, look) = (in_game(command), in_game("board"));
        self.console.send(&play);
        std::thread::sleep(Duration::from_micros(self.rng.random_range(0..6000)));
        self.outage(0);
        let reply = self.console.ok(&look);
        let played = list(&reply["game"]["moves"]).count() != plies;
        if played {
            self.check(&reply, self.now);
        }
        played
    }

    /// Any move that does not end the game.
    pub fn quiet_move(&mut self, line: &Line) -> Move {
        let (position, legal) = (*line.position(), line.position().legal_moves());
        let mut moves = std::iter::repeat_with(|| *legal.choose(&mut self.rng).unwrap());
        let goes_on = |&played: &Move| !position.after(played).legal_moves().is_empty();
        moves.find(goes_on).unwrap()
    }

    /// The waiting side plans a line, and sometimes the mover plans the very same.
    fn plan(&mut self, game: usize) {
        let (mover, mut line) = (self.games[game].side(), self.games[game].line.clone());
        if self.games[game].plans.iter().any(|plan| !plan.is_empty()) {
            return;
        }
        let (played, pairs) = (line.moves().len(), self.rng.random_range(1..4));
        for _ in 0..=2 * pairs {
            let next = self.quiet_move(&line);
            line.push(next);
        }
        let planners = [(1 - mover, 2 * pairs), (mover, 2 * pairs + 1)];
        for (side, plies) in planners.into_iter().take(self.rng.random_range(1..3)) {
            let steps = || line.steps().skip(played).take(plies);
            let written: Vec<_> = steps().map(|(before, next)| before.uci(next)).collect();
            self.games[game].plans[side] = steps().map(|(_, next)| next).collect();
            let plan = format!("plan {} game:{}", written.join(" "), game + 1);
            self.ok(self.games[game].members[side], &plan);
        }
    }

    /// Says whether the offer was made, and not refused by the limit on repeated offers.
    fn offer(&mut self, game: usize, side: usize, kind: &str) -> bool {
        let who = self.games[game].members[side];
        let reply = self.say(who, &format!("{kind} game:{}", game + 1));
        assert!(reply["ok"] == true || reply["error"] == "limit", "{reply}");
        reply["ok"] == true
    }

    fn take_back(&mut self, game: usize, side: usize) {
        let plies = 1 + usize::from(self.games[game].side() == side);
        if self.games[game].line.moves().len() >= plies && self.offer(game, side, "takeback") {
            self.games[game].take_back(plies);
            self.act(game, 1 - side, "accept");
            self.count("takeback");
        }
    }

    fn offer_draw(&mut self, game: usize, side: usize) {
        if self.games[game].line.claim().is_some() || !self.offer(game, side, "draw") {
            return;
        }
        if self.rng.random_ratio(1, 4) {
            self.games[game].ending = Some(("1/2-1/2", "agreement"));
            self.act(game, 1 - side, "accept");
        } else {
            let other = self.games[game].members[1 - side];
            self.ok(other, &format!("decline game:{}", game + 1));
            self.count("draw declined");
        }
    }

    fn give_time(&mut self, game: usize, side: usize) {
        let hours = self.rng.random_range(1..48);
        self.games[game].give(1 - side, hours * HOUR);
        self.act(game, side, &format!("moretime {hours}h"));
        self.count("gift");
    }

    fn claim(&mut self, game: usize) {
        let side = self.games[game].side();
        if self.games[game].left() == 0 {
            self.games[game].lose(side, "timeout");
            self.act(game, 1 - side, "claim");
            return self.count("timeout claimed");
        }
        let claimant = self.games[game].members[1 - side];
        let reply = self.say(claimant, &format!("claim game:{}", game + 1));
        assert_eq!(reply["error"], "not_allowed", "{reply}");
        self.count("claim refused");
    }

    fn vacation(&mut self, who: usize) {
        if self.is_away(who) {
            self.return_from_vacation(who);
            self.ok(who, "vacation end");
            return self.count("vacation ended by hand");
        }
        let hours = self.rng.random_range(1..35 * 24);
        let (member, command) = (&mut self.members[who], format!("vacation {hours}h"));
        if hours * HOUR > member.allowance {
            assert_eq!(self.say(who, &command)["error"], "limit");
            return self.count("vacation refused");
        }
        member.allowance -= hours * HOUR;
        (member.away_since, member.away_until) = (self.now, self.now + hours * HOUR);
        self.ok(who, &command);
        self.count("vacation");
    }

    fn return_from_vacation(&mut self, who: usize) {
        let member = &mut self.members[who];
        member.allowance += member.away_until - self.now;
        member.away_until = self.now;
        for game in self.games.iter_mut().filter(|game| game.mover() == who) {
            game.turn.reminder_overdue = 0;
        }
    }
}

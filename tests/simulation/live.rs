//! Live games between two members, which go through the same outages and wrong clocks.

use rand::Rng;

use super::club::Club;
use super::model::{Control, Game, Minutes};

const BANK: Minutes = 12;
const LONGEST_UNPAUSED: Minutes = 10;

impl Club {
    /// Plays one until a flag falls, which it must do on the very minute.
    pub fn live_game(&mut self) {
        let mut ticking = self
            .running()
            .into_iter()
            .filter(|&game| self.games[game].left() > 0);
        if ticking.any(|game| self.deadline(game) <= self.now + 8 * BANK) {
            return;
        }
        let players = [self.members.len() - 2, self.members.len() - 1];
        let control = Control {
            initial: BANK,
            increment: Some(0),
        };
        let (game, black) = (self.games.len(), self.members[players[1]].name.clone());
        self.ok(
            players[0],
            &format!("challenge {black} color:white time:{BANK}+0 timeout:auto"),
        );
        self.games.push(Game::new(players, control, false));
        self.games[game].is_live = true;
        self.ok(players[1], "accept");
        self.count("live game");

        while self.games[game].ending.is_none() {
            if self.games[game].line.moves().len() >= 2 {
                self.interrupt(game);
                let thought = self.rng.random_range(1..5).min(self.games[game].left());
                self.wait(thought);
            }
            if self.games[game].ending.is_none() {
                let (side, line) = (self.games[game].side(), self.games[game].line.clone());
                let played = self.quiet_move(&line);
                self.games[game].play(played);
                self.act(game, side, &format!("move {}", line.position().uci(played)));
            }
        }
    }

    fn interrupt(&mut self, game: usize) {
        let missed = match self.rng.random_range(0..8) {
            0 => {
                self.count("live game with a wrong clock");
                self.wrong_clock()
            }
            1 => {
                let length = self.rng.random_range(0..2 * LONGEST_UNPAUSED);
                self.outage(length);
                length
            }
            _ => 0,
        };
        if missed > LONGEST_UNPAUSED {
            self.count("live game paused");
            for who in self.games[game].members {
                self.ok(who, &format!("resume game:{}", game + 1));
            }
        }
    }
}

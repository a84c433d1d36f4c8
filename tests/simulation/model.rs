//! What should be true of each member and game. Where the bot works out deadlines and credits
//! absences afterwards, these clocks just tick, a minute at a time.

use jiff::tz::TimeZone;
use rookery::chess::{Line, Move, Position};

pub type Minutes = i64;
pub const HOUR: Minutes = 60;
pub const DAY: Minutes = 24 * HOUR;

pub struct Member {
    pub name: String,
    pub reminders: &'static str,
    pub zone: TimeZone,
    /// From 22:00 to 08:00.
    pub quiet: bool,
    pub away_since: Minutes,
    pub away_until: Minutes,
    pub allowance: Minutes,
    /// A lower bound on when the last digest was sent.
    pub last_digest: Option<Minutes>,
}

#[derive(Clone, Copy)]
pub struct Control {
    pub initial: Minutes,
    /// With none, each move has `initial`.
    pub increment: Option<Minutes>,
}

/// Sides are 0 for White and 1 for Black.
pub struct Game {
    pub members: [usize; 2],
    pub line: Line,
    pub plans: [Vec<Move>; 2],
    pub turn: Turn,
    /// The result and the reason.
    pub ending: Option<(&'static str, &'static str)>,
    pub announced: bool,
    pub is_live: bool,
    control: Control,
    claim: bool,
    begun: bool,
    time: [Minutes; 2],
}

#[derive(Default)]
pub struct Turn {
    allotted: Minutes,
    /// The player has forgotten this game.
    pub neglected: bool,
    pub reminded: bool,
    /// Three quarters are used, so a reminder may come along with another.
    pub may_remind: bool,
    pub must_remind: bool,
    /// Minutes that the clock has run without a break since four fifths of the time were used.
    pub reminder_overdue: Minutes,
}

impl Game {
    pub fn new(members: [usize; 2], control: Control, claim: bool) -> Self {
        let mut game = Self {
            members,
            line: Line::new(Position::start()),
            plans: Default::default(),
            turn: Turn::default(),
            ending: None,
            announced: false,
            is_live: false,
            control,
            claim,
            begun: false,
            time: [control.initial; 2],
        };
        game.begin_turn();
        game
    }

    pub fn side(&self) -> usize {
        self.line.moves().len() % 2
    }

    pub fn mover(&self) -> usize {
        self.members[self.side()]
    }

    pub fn left(&self) -> Minutes {
        self.time[self.side()]
    }

    pub fn uci(&self) -> Vec<String> {
        let steps = self.line.steps();
        steps.map(|(before, played)| before.uci(played)).collect()
    }

    /// Charges one minute to the side to move.
    pub fn tick(&mut self) {
        let side = self.side();
        if self.ending.is_some() || self.time[side] == 0 {
            return;
        }
        self.time[side] -= 1;
        let (left, turn) = (self.time[side], &mut self.turn);
        turn.may_remind |= left * 4 <= turn.allotted;
        turn.reminder_overdue += Minutes::from(left * 5 <= turn.allotted);
        turn.must_remind |= !self.is_live && left > 0 && turn.reminder_overdue > 5;
        match (left, self.begun, self.claim) {
            (0, false, _) => self.ending = Some(("*", "aborted")),
            (0, true, false) => self.lose(side, "timeout"),
            _ => {}
        }
    }

    pub fn lose(&mut self, side: usize, reason: &'static str) {
        self.ending = Some((["0-1", "1-0"][side], reason));
    }

    /// Plays a move and then whatever was planned, and says how many moves that was.
    pub fn play(&mut self, played: Move) -> usize {
        let side = self.side();
        self.time[side] = match self.control.increment {
            Some(increment) => self.time[side] + increment,
            None => self.control.initial,
        };
        self.line.push(played);
        self.begun |= side == 1;
        self.begin_turn();
        if self.line.position().is_checkmate() {
            self.lose(1 - side, "checkmate");
            return 1;
        }
        for plan in &mut self.plans {
            *plan = plan.strip_prefix(&[played]).unwrap_or_default().to_vec();
        }
        let reply = self.plans[1 - side].first().copied();
        1 + reply.map_or(0, |reply| self.play(reply))
    }

    pub fn take_back(&mut self, plies: usize) {
        if self.control.increment.is_none() {
            self.time[self.side()] = self.turn.allotted;
        }
        self.line.truncate(self.line.moves().len() - plies);
        self.plans = Default::default();
        self.begin_turn();
    }

    pub fn give(&mut self, side: usize, extra: Minutes) {
        self.time[side] += extra;
        if side == self.side() {
            self.turn.allotted += extra;
            self.turn.may_remind = self.left() * 4 <= self.turn.allotted;
        }
        self.turn.reminder_overdue = 0;
    }

    fn begin_turn(&mut self) {
        self.turn = Turn {
            allotted: self.left(),
            ..Turn::default()
        };
    }
}

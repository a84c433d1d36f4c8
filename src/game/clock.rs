//! A chess clock as a value. It never reads the time.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Control;
use crate::chess::{ByColor, Color};
use crate::time::{DAY, MINUTE, Moment};

/// How long each side has for its first move of a live game, before the clocks start.
const FIRST_LIVE_MOVE: Duration = MINUTE.saturating_mul(30);
/// The same in a tournament, where everybody else waits.
const FIRST_TOURNAMENT_MOVE: Duration = MINUTE.saturating_mul(5);

/// Stored as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    pub control: Control,
    /// Running out of time loses only if the opponent claims it.
    pub claim: bool,
    /// The opponent has been told that they can claim.
    pub claim_announced: bool,
    pub pause: Option<Pause>,
    /// What each side has at the start of its next turn.
    banks: ByColor<Duration>,
    turn: TurnTime,
    /// How long each side's clock has stood still because its boards could not be posted.
    #[serde(default, skip_serializing_if = "is_unused")]
    stopped: ByColor<Duration>,
    /// A first move has [`FIRST_TOURNAMENT_MOVE`].
    #[serde(
        default,
        rename = "is_prompt",
        skip_serializing_if = "std::ops::Not::not"
    )]
    tournament_rules: bool,
}

fn is_unused(stopped: &ByColor<Duration>) -> bool {
    *stopped == ByColor::default()
}

/// The time of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct TurnTime {
    /// What it had in all.
    allotted: Duration,
    /// What it had at `since`.
    left: Duration,
    since: Moment,
    /// Whether it comes out of the bank, as all but the first moves of a live game do.
    charged: bool,
    #[serde(default, skip_serializing_if = "Notice::is_in_chat")]
    notice: Notice,
}

/// How the side to move learns that it is their move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    /// From the board that was posted.
    #[default]
    InChat,
    /// From their web page, which has yet to say that it shows the position. No board was posted.
    PageAwaited,
    /// Their web page has shown the position, so their clock waits for no board.
    PageShown,
}

impl Notice {
    fn is_in_chat(&self) -> bool {
        *self == Self::InChat
    }
}

/// A live game that waits for its players after an outage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pause {
    pub since: Moment,
    pub back: ByColor<bool>,
}

impl TurnTime {
    fn new(
        control: Control,
        bank: Duration,
        begun: bool,
        tournament_rules: bool,
        now: Moment,
    ) -> Self {
        let charged = begun || !control.is_live();
        let left = match (charged, tournament_rules) {
            (true, _) => bank,
            (false, true) => FIRST_TOURNAMENT_MOVE,
            (false, false) => FIRST_LIVE_MOVE,
        };
        Self {
            allotted: left,
            left,
            since: now,
            charged,
            notice: Notice::InChat,
        }
    }
}

impl Clock {
    pub(super) fn new(control: Control, claim: bool, tournament_rules: bool, now: Moment) -> Self {
        let banks = ByColor::from_fn(|_| control.initial());
        let turn = TurnTime::new(control, control.initial(), false, tournament_rules, now);
        Self {
            control,
            claim,
            claim_announced: false,
            pause: None,
            banks,
            turn,
            stopped: ByColor::default(),
            tournament_rules,
        }
    }

    /// What the side to move has left.
    pub fn left(&self, now: Moment) -> Duration {
        let used = if self.pause.is_some() {
            Duration::ZERO
        } else {
            now.since(self.turn.since)
        };
        self.turn.left.saturating_sub(used)
    }

    /// All that the side to move has had for this move.
    pub fn allotted(&self) -> Duration {
        self.turn.allotted
    }

    /// The moment up to which all time has been accounted for.
    pub fn charged_until(&self) -> Moment {
        self.turn.since
    }

    /// When the time of the side to move runs out, unless the game is paused.
    pub fn deadline(&self) -> Option<Moment> {
        self.pause
            .is_none()
            .then(|| self.turn.since + self.turn.left)
    }

    /// The same, if the clock is to stand still until the end of an absence.
    pub fn deadline_after(&self, absence: Option<Moment>) -> Option<Moment> {
        Some(self.deadline()? + absence.unwrap_or_default().since(self.charged_until()))
    }

    pub fn has_run_out(&self, now: Moment) -> bool {
        self.deadline().is_some_and(|deadline| deadline <= now)
    }

    /// Charges nothing for the time between two moments. Give such stretches in the order of
    /// their starts; they may overlap, and one that is given again changes nothing.
    pub fn credit(&mut self, from: Moment, until: Moment) {
        self.turn.left = self.left(from);
        self.turn.since = self.turn.since.max(until);
    }

    /// The same for a stretch in which we could not post boards to `side`, who is to move. A player
    /// may be able to cause that, so each side's total for a game is capped.
    pub fn credit_refusal(&mut self, side: Color, from: Moment, until: Moment) {
        let from = from.max(self.turn.since);
        let granted = until.since(from).min(self.stop_left(side));
        if !granted.is_zero() && self.pause.is_none() && !self.has_run_out(from) {
            self.stopped[side] += granted;
            self.credit(from, from + granted);
        }
    }

    pub fn notice(&self) -> Notice {
        self.turn.notice
    }

    /// Stands still until the page of the side to move shows the position, or at most `until`.
    pub fn await_page(&mut self, now: Moment, until: Moment) {
        self.credit(now, until);
        self.turn.notice = Notice::PageAwaited;
    }

    /// Ends any wait for the page, now that `notice` is how the side to move is told.
    pub fn stop_awaiting(&mut self, notice: Notice, now: Moment) {
        self.turn.since = self.turn.since.min(now);
        self.turn.notice = notice;
    }

    /// How much longer `side`'s clock may stand still while its boards cannot be posted.
    pub fn stop_left(&self, side: Color) -> Duration {
        let most = if self.control.is_live() {
            30 * MINUTE
        } else {
            7 * DAY
        };
        most.saturating_sub(self.stopped[side])
    }

    /// Sets the clock so that at `now` it shows what it showed at `then`.
    pub fn carry_over(&mut self, then: Moment, now: Moment) {
        (self.turn.left, self.turn.since) = (self.left(then), now);
        if let Some(pause) = &mut self.pause {
            pause.since = now - then.since(pause.since);
        }
    }

    /// Adds to `side`'s time. If theirs had run out, it counts from `now`.
    pub fn give(&mut self, side: Color, running: bool, extra: Duration, now: Moment) {
        self.banks[side] += extra;
        if running {
            self.credit(now, now);
            self.turn.left += extra;
            self.turn.allotted += extra;
            self.claim_announced = false;
        }
    }

    pub fn pause(&mut self, now: Moment) {
        self.credit(now, now);
        // By the time that the game resumes, the page may have been closed.
        self.turn.notice = Notice::InChat;
        self.pause = Some(Pause {
            since: now,
            back: ByColor::default(),
        });
    }

    /// Notes that `side` is back, and starts the clock again once both are.
    pub fn resume(&mut self, side: Color, now: Moment) {
        let Some(pause) = &mut self.pause else { return };
        pause.back[side] = true;
        if pause.back[!side] {
            self.credit(now, now);
            self.pause = None;
        }
    }

    pub(super) fn shown(&self, side: Color, running: bool, now: Moment) -> Duration {
        if running && self.turn.charged {
            self.left(now)
        } else {
            self.banks[side]
        }
    }

    pub(super) fn stop(&mut self, running: Color, now: Moment) {
        self.banks[running] = self.shown(running, true, now);
        self.pause = None;
    }

    /// Ends `mover`'s turn with a move.
    pub(super) fn press(&mut self, mover: Color, begun: bool, now: Moment) {
        let earned = match self.control {
            Control::Bank { increment, .. } if self.turn.charged => increment,
            _ => Duration::ZERO,
        };
        self.switch_turn(mover, !mover, begun, now);
        self.banks[mover] = match self.control {
            Control::PerMove(each) => each,
            Control::Bank { .. } => self.banks[mover] + earned,
        };
    }

    /// Ends the turn of `running` with no increment, and starts that of `next`.
    pub(super) fn switch_turn(&mut self, running: Color, next: Color, begun: bool, now: Moment) {
        self.banks[running] = match self.control {
            // The move is still to be made, so time that was given for it is kept.
            Control::PerMove(_) => self.banks[running],
            Control::Bank { .. } => self.shown(running, true, now),
        };
        self.turn = TurnTime::new(
            self.control,
            self.banks[next],
            begun,
            self.tournament_rules,
            now,
        );
        self.claim_announced = false;
    }
}

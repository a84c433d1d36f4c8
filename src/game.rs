//! One game's life as a value: turns, offers, clocks and endings. `now` is always an argument.

mod clock;
mod control;
mod ending;
mod offers;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use clock::{Clock, Notice};
pub use control::{Control, ControlError};
pub use ending::{Ending, Reason};
pub use offers::{Offer, OfferKind, Offers};

use crate::chess::{Color, Line, Move};
use crate::time::Moment;

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub line: Line,
    /// The plies that came with the start, from an earlier game, and are not the players' own.
    pub inherited: usize,
    /// Rises with every change to the line, takebacks included, and at the end.
    pub revision: i64,
    /// Both sides have moved. A takeback does not undo that.
    pub begun: bool,
    /// Played under tournament rules: it cannot be called off, no move is taken back, and a
    /// missed first move is a forfeit.
    pub tournament_rules: bool,
    pub offers: Offers,
    pub clock: Option<Clock>,
    pub ending: Option<Ending>,
}

/// Why a player may not do something in a running game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Denied {
    /// Tournament rules forbid it.
    TournamentRules,
    TooLateToAbort,
    NothingToTakeBack,
    AlreadyOffered(OfferKind),
    /// Their last such offer was not accepted, and this many more plies must be played.
    TooSoon(OfferKind, i64),
}

impl Game {
    /// The longest game, which is also the longest that a file may hold.
    pub const MOST_PLIES: usize = crate::chess::pgn::MOST_PLIES;

    /// With `claim`, running out of time loses only if the opponent claims it.
    pub fn new(line: Line, control: Option<Control>, claim: bool, now: Moment) -> Self {
        let clock = control.map(|control| Clock::new(control, claim, false, now));
        let (inherited, offers) = (line.moves().len(), Offers::default());
        Self {
            line,
            inherited,
            revision: 0,
            begun: false,
            tournament_rules: false,
            offers,
            clock,
            ending: None,
        }
    }

    /// A game under tournament rules, in which no timeout waits for a claim.
    pub fn with_tournament_rules(line: Line, control: Option<Control>, now: Moment) -> Self {
        Self {
            tournament_rules: true,
            clock: control.map(|control| Clock::new(control, false, true, now)),
            ..Self::new(line, None, false, now)
        }
    }

    pub fn turn(&self) -> Color {
        self.line.position().turn()
    }

    pub fn is_live(&self) -> bool {
        self.clock
            .as_ref()
            .is_some_and(|clock| clock.control.is_live())
    }

    pub fn is_paused(&self) -> bool {
        self.clock
            .as_ref()
            .is_some_and(|clock| clock.pause.is_some())
    }

    /// Plays a legal move for the side to move, and gives the ending that the rules then impose.
    #[must_use]
    pub fn play(&mut self, played: Move, now: Moment) -> Option<Ending> {
        let mover = self.turn();
        self.line.push(played);
        self.revision += 1;
        self.begun |= self.own_plies() >= 2;
        self.offers.lapse(mover);
        if let Some(clock) = &mut self.clock {
            clock.press(mover, self.begun, now);
        }
        self.line.verdict().map(Ending::from)
    }

    pub fn end(&mut self, ending: Ending, now: Moment) {
        let turn = self.turn();
        if let Some(clock) = &mut self.clock {
            clock.stop(turn, now);
        }
        self.offers.clear();
        self.revision += 1;
        self.ending = Some(ending);
    }

    /// A game that an outage paused may be called off too, since one of the two may be gone.
    pub fn abort(&self) -> Result<Ending, Denied> {
        if self.tournament_rules {
            Err(Denied::TournamentRules)
        } else if self.begun && !self.is_paused() {
            Err(Denied::TooLateToAbort)
        } else {
            Ok(Ending::ABORTED)
        }
    }

    /// How a paused game ends once it has waited long enough. Under tournament rules it needs a
    /// result: a win for the one who came back, or else a draw.
    pub fn never_resumed(&self) -> Ending {
        let pause = self.clock.as_ref().and_then(|clock| clock.pause);
        match pause.filter(|_| self.tournament_rules) {
            Some(pause) => Ending {
                winner: pause.back.find(|&back| back),
                reason: Reason::Adjudicated,
            },
            None => Ending::ABORTED,
        }
    }

    /// How the game ends if the side to move fails to make their first move.
    pub fn no_show(&self) -> Ending {
        if self.tournament_rules {
            Ending::win(!self.turn(), Reason::Timeout)
        } else {
            Ending::ABORTED
        }
    }

    pub fn offer(&mut self, kind: OfferKind, by: Color) -> Result<Offer, Denied> {
        if kind == OfferKind::Takeback && self.tournament_rules {
            return Err(Denied::TournamentRules);
        }
        if kind == OfferKind::Takeback && !self.has_move_to_take_back(by) {
            return Err(Denied::NothingToTakeBack);
        }
        self.offers.make(kind, by, self.revision)
    }

    pub fn has_move_to_take_back(&self, asker: Color) -> bool {
        self.plies_to_take_back(asker) <= self.own_plies()
    }

    /// How many plies must go to give `asker` their last move back.
    pub fn plies_to_take_back(&self, asker: Color) -> usize {
        if self.turn() == asker { 2 } else { 1 }
    }

    /// Grants the takeback that `asker` asked for.
    pub fn take_back(&mut self, asker: Color, now: Moment) {
        let turn = self.turn();
        let (played, undone) = (self.line.moves().len(), self.plies_to_take_back(asker));
        self.line.truncate(played.saturating_sub(undone));
        self.revision += 1;
        self.offers.reset_cooldown(OfferKind::Takeback, asker);
        self.offers.clear();
        if let Some(clock) = &mut self.clock {
            clock.switch_turn(turn, asker, self.begun, now);
        }
    }

    /// How the game ends if the side to move has no time left at `now`.
    pub fn flag(&self, now: Moment) -> Option<Ending> {
        self.clock
            .as_ref()
            .filter(|clock| self.ending.is_none() && clock.has_run_out(now))
            .map(|_| self.out_of_time())
    }

    /// How the game ends if the side to move runs out of time.
    pub fn out_of_time(&self) -> Ending {
        if !self.begun {
            return self.no_show();
        }
        let other = !self.turn();
        Ending {
            winner: (!self.line.position().can_never_mate(other)).then_some(other),
            reason: Reason::Timeout,
        }
    }

    /// The draw that either player may claim.
    pub fn claim(&self) -> Option<Ending> {
        let is_dead =
            || Color::ALL.map(|side| self.line.position().can_never_mate(side)) == [true; 2];
        (self.line.claim().map(Ending::from))
            .or_else(|| is_dead().then_some(Ending::without_winner(Reason::InsufficientMaterial)))
    }

    /// What `side`'s clock shows.
    pub fn time_left(&self, side: Color, now: Moment) -> Option<Duration> {
        let running = self.ending.is_none() && side == self.turn();
        self.clock
            .as_ref()
            .map(|clock| clock.shown(side, running, now))
    }

    fn own_plies(&self) -> usize {
        self.line.moves().len().saturating_sub(self.inherited)
    }
}

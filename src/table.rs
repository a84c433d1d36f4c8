//! A game together with the people at it, as features work with it and hand it to each other.

use std::time::Duration;

use crate::chess::{ByColor, Color};
use crate::engine::Level;
use crate::game::Game;
use crate::identity::{Place, Player};
use crate::protocol::{AccountId, CommunityId, GameId, PlayerId, Text, text};
use crate::time::{DAY, Moment};

#[derive(Clone)]
pub struct Table {
    pub id: GameId,
    /// Its clock has been credited with every outage and vacation up to now.
    pub game: Game,
    pub seats: ByColor<Seat>,
    /// The side that the computer plays, if either, and how well.
    pub computer: Option<(Color, Level)>,
    pub started: Moment,
    pub rated_in: Option<CommunityId>,
    pub odds: bool,
    pub import: Option<Import>,
    /// When the vacation of the player to move ends, if it is stopping this clock.
    pub away_until: Option<Moment>,
    /// The platform of the player to move is out of reach.
    pub unreachable: bool,
}

#[derive(Clone)]
pub struct Seat {
    pub player: Player,
    pub account: Option<AccountId>,
    pub place: Place,
}

#[derive(Clone)]
pub struct Import {
    pub by: PlayerId,
    pub tags: Vec<(String, String)>,
}

impl Table {
    pub fn player(&self, side: Color) -> &Player {
        &self.seats[side].player
    }

    pub fn side_of(&self, player: PlayerId) -> Option<Color> {
        self.seats.find(|seat| seat.player.id == player)
    }

    /// "alice vs bob".
    pub fn title(&self) -> Text {
        text!(
            "{} vs {}",
            self.player(Color::White),
            self.player(Color::Black)
        )
    }

    /// Whether one person holds this seat, and not the computer or a channel. Only a person can
    /// run out of time or answer an offer.
    pub fn is_person(&self, side: Color) -> bool {
        self.seats[side].account.is_some()
    }

    /// Whether a channel holds either seat, and plays by vote.
    pub fn has_channel(&self) -> bool {
        let computer = self.computer.map(|(side, _)| side);
        (Color::ALL.into_iter()).any(|side| !self.is_person(side) && computer != Some(side))
    }

    /// When the side to move runs out of time, if nothing more stops their clock.
    pub fn deadline(&self) -> Option<Moment> {
        let is_running = self.game.ending.is_none() && self.is_person(self.game.turn());
        let clock = self.game.clock.as_ref().filter(|_| is_running)?;
        clock.deadline_after(self.away_until)
    }

    /// When the deadline job should next look at it.
    pub fn next_check(&self) -> Option<Moment> {
        let clock = self
            .game
            .clock
            .as_ref()
            .filter(|_| self.game.ending.is_none())?;
        match clock.pause {
            Some(pause) => Some(pause.since + Self::LONGEST_PAUSE),
            None => self.deadline().filter(|_| !clock.claim_announced),
        }
    }

    /// How long a paused game waits for its players before it is aborted.
    pub const LONGEST_PAUSE: Duration = DAY;

    /// Whether the people in `here` could have watched it.
    pub fn is_visible_from(&self, here: &Place) -> bool {
        self.import.is_none()
            && self
                .seats
                .find(|seat| seat.place.is_visible_from(here))
                .is_some()
    }
}

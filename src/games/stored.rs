//! A game with its id and its players, and who may see it.

use std::time::Duration;

use crate::chess::{ByColor, Color};
use crate::engine::Level;
use crate::game::{Clock, Game, Notice, Offer};
use crate::identity::{Place, Player};
use crate::protocol::{AccountId, CommunityId, GameId, Message, Outcome, PlayerId, Text, text};
use crate::runtime::{Call, Turn};
use crate::time::{DAY, Moment};

#[derive(Clone)]
pub struct StoredGame {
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
    /// It is live or against the computer, and each person in it has its web page open.
    pub is_played_on_page: bool,
    /// So that saving can tell which offers have closed since.
    pub(super) offers_when_loaded: Vec<Offer>,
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
    /// The people in its seats' place may see it.
    pub is_shared: bool,
    pub tags: Vec<(String, String)>,
}

impl StoredGame {
    /// How long a paused game waits for its players before it is aborted.
    pub const LONGEST_PAUSE: Duration = DAY;

    pub fn player(&self, side: Color) -> &Player {
        &self.seats[side].player
    }

    pub fn side_of(&self, player: PlayerId) -> Option<Color> {
        self.seats.find(|seat| seat.player.id == player)
    }

    /// "alice vs bob".
    pub fn title(&self) -> Text {
        let ByColor { white, black } = &self.seats;
        text!("{} vs {}", &white.player, &black.player)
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

    /// A tournament or a vote arranges its own next game.
    pub fn allows_rematch(&self) -> bool {
        !self.game.tournament_rules && !self.has_channel()
    }

    /// Whether it is a tournament game in which a side has yet to move. Those are never rated.
    pub fn is_forfeit(&self) -> bool {
        self.game.tournament_rules && !self.game.begun
    }

    /// When the side to move runs out of time, if nothing more stops their clock.
    pub fn deadline(&self) -> Option<Moment> {
        let is_running = self.game.ending.is_none() && self.is_person(self.game.turn());
        let clock = self.game.clock.as_ref().filter(|_| is_running)?;
        clock.deadline_after(self.away_until)
    }

    /// Whether the running clock stands still because its board is refused.
    pub fn is_stopped(&self, now: Moment) -> bool {
        let turn = self.game.turn();
        let may_stop = |it: &Clock| it.notice() == Notice::InChat && !it.stop_left(turn).is_zero();
        self.seats[turn].place.parked.is_some()
            && self.deadline().is_some_and(|deadline| deadline > now)
            && self.game.clock.as_ref().is_some_and(may_stop)
    }

    /// When the deadline job should next look at it.
    pub fn next_check(&self) -> Option<Moment> {
        let is_running = self.game.ending.is_none();
        let clock = self.game.clock.as_ref().filter(|_| is_running)?;
        match clock.pause {
            Some(pause) => Some(pause.since + Self::LONGEST_PAUSE),
            None => self.deadline().filter(|_| !clock.claim_announced),
        }
    }

    pub fn turn(&self) -> Turn<'_> {
        let side = self.game.turn();
        Turn {
            id: self.id,
            game: &self.game,
            player: self.player(side).id,
            is_computers: self.computer.is_some_and(|(computer, _)| computer == side),
            deadline: self.deadline(),
            away_until: self.away_until,
            unreachable: self.unreachable,
        }
    }

    /// Whether the people in `here` could have watched it.
    pub fn is_visible_from(&self, here: &Place) -> bool {
        let is_visible = |seat: &Seat| seat.place.is_visible_from(here);
        !self.is_private_import() && self.seats.find(is_visible).is_some()
    }

    pub fn is_private_import(&self) -> bool {
        self.import.as_ref().is_some_and(|import| !import.is_shared)
    }

    pub fn is_imported_by(&self, player: PlayerId) -> bool {
        self.import.as_ref().is_some_and(|it| it.by == player)
    }

    /// Whether `player` may see it even where others may not.
    pub fn belongs_to(&self, player: PlayerId) -> bool {
        self.side_of(player).is_some() || self.is_imported_by(player)
    }

    pub fn may_be_seen_by(&self, call: &Call) -> bool {
        self.belongs_to(call.player.id) || self.is_visible_from(&call.place)
    }

    /// Whether an answer about it must be kept from the others where `call` was made. Whoever
    /// imported a game decides where to show it.
    pub fn is_secret_for(&self, call: &Call) -> bool {
        self.import.is_none() && !self.is_visible_from(&call.place)
    }

    /// Tells `side` that their command worked, if its posts go where they are not looking. Where
    /// answers are public, it says nothing about a game in a thread of this channel.
    pub fn receipt(&self, call: &Call, side: Color, done: Text) -> Outcome {
        let (there, here) = (&self.seats[side].place, &call.place);
        if call.from_web
            || there.is_same_as(here)
            || there.shares_channel_with(here) && !here.platform.has_private_answers()
        {
            return Outcome::default();
        }
        let text = text!("{} Game {} is in {}", done, self.id, there.link());
        let message = Message::from(text).about(self.id);
        Outcome::answer(message.secret_if(self.is_secret_for(call)))
    }
}

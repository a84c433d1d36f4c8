//! A game together with the people at it, as handlers work with it.

use crate::chess::{ByColor, Color};
use crate::db::{Sql, value};
use crate::engine::Level;
use crate::game::{Game, Reason};
use crate::identity::{Place, Player};
use crate::protocol::{
    AccountId, CommunityId, GameId, GameSummary, Message, Outcome, PlayerId, Result, Text, text,
};
use crate::runtime::{Call, Context};
use crate::time::{DAY, Moment};

/// The job that looks at a game's clock when its time is up.
pub const DEADLINE_JOB: &str = "deadline";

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
    pub const LONGEST_PAUSE: std::time::Duration = DAY;

    /// Whether the people in `here` could have watched it.
    pub fn is_visible_from(&self, here: &Place) -> bool {
        self.import.is_none()
            && self
                .seats
                .find(|seat| seat.place.is_visible_from(here))
                .is_some()
    }

    pub fn may_be_seen_by(&self, call: &Call) -> bool {
        self.side_of(call.player.id).is_some()
            || self
                .import
                .as_ref()
                .is_some_and(|import| import.by == call.player.id)
            || self.is_visible_from(&call.place)
    }

    /// Whether an answer about it must be kept from the others where `call` was made. Whoever
    /// imported a game decides where to show it.
    pub fn is_secret_for(&self, call: &Call) -> bool {
        self.import.is_none() && !self.is_visible_from(&call.place)
    }

    /// Saves a change to the line or the clock, says `news`, and lets other features react.
    pub fn go_on(&self, cx: &Context, news: Outcome) -> Result<Outcome> {
        let saved = self.save(cx)?;
        let reactions = cx.notify(
            |feature| feature.after_move,
            |react| {
                // A reaction that moved, as a plan does, has already told the others of a later state.
                let sql = "SELECT revision = ? FROM games WHERE id = ?";
                match cx.db.one(sql, (self.game.revision, self.id), value)? {
                    true => react(cx, self.id),
                    false => Ok(Outcome::default()),
                }
            },
        )?;
        Ok(saved.then(news).then(reactions))
    }

    /// Tells `side` that their command worked, if its posts go where they are not looking. Where
    /// everyone would have to read that, the game's thread in this channel is near enough.
    pub fn receipt(&self, call: &Call, side: Color, done: Text) -> Outcome {
        let (there, here) = (&self.seats[side].place, &call.place);
        if there.is_same_as(here)
            || there.shares_channel_with(here) && !here.platform.has_private_answers()
        {
            return Outcome::default();
        }
        let text = text!("{} Game {} is in {}", done, self.id, there.link());
        Outcome::answer(
            Message::from(text)
                .about(self.id)
                .secret_if(self.is_secret_for(call)),
        )
    }
}

/// Sets the timers afresh in each game that waits for `player`.
pub fn retime(cx: &Context, player: PlayerId, except: Option<GameId>) -> Result<Outcome> {
    let mut outcome = Outcome::default();
    for sitting in super::running_of(cx, player)?
        .iter()
        .filter(|sitting| sitting.my_turn && Some(sitting.game) != except)
    {
        outcome = outcome.then(Table::load(cx, sitting.game)?.go_on(cx, Outcome::default())?);
    }
    Ok(Outcome {
        game: None,
        ..outcome
    })
}

pub fn summary(cx: &Context, id: GameId) -> Result<GameSummary> {
    let table = Table::load(cx, id)?;
    let Game { line, ending, .. } = &table.game;
    Ok(GameSummary {
        id,
        white: table.player(Color::White).name.clone(),
        black: table.player(Color::Black).name.clone(),
        fen: line.position().fen(),
        moves: line
            .steps()
            .map(|(position, played)| position.uci(played))
            .collect(),
        result: ending.map_or("*", |ending| ending.result()),
        reason: ending
            .map(|ending| ending.reason)
            .filter(|&reason| reason != Reason::Unfinished)
            .map(Reason::name),
    })
}

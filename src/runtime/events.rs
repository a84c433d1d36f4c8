//! The values that are passed to hooks.

use crate::game::{Ending, Game};
use crate::protocol::{GameId, PlayerId};
use crate::time::Moment;

/// A running game, as far as is known without loading it again.
pub struct Turn<'a> {
    pub id: GameId,
    pub game: &'a Game,
    /// The player to move.
    pub player: PlayerId,
    pub is_computers: bool,
    /// When they run out of time, if nothing more stops their clock.
    pub deadline: Option<Moment>,
    /// When their vacation ends, if it is stopping this clock.
    pub away_until: Option<Moment>,
    /// Their platform is out of reach.
    pub unreachable: bool,
}

#[derive(Clone, Copy)]
pub struct Ended {
    pub id: GameId,
    pub ending: Ending,
    /// The ending that this one replaces, if an admin has ruled on a finished game.
    pub was: Option<Ending>,
}

/// A command that may be meant for another feature than the one that declares it.
#[derive(Clone, Copy)]
pub enum Intent<'a> {
    /// A move as it was written.
    Move(&'a str),
    Hint,
    /// An `accept`, `decline` or `cancel` that finds no challenge and no offer.
    Respond(Response),
    /// A leaderboard of this name, which is not one of games.
    Leaderboard(&'a str),
    /// `help` on something that is no command.
    Explain(&'a str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Response {
    Accept,
    Decline,
    /// By whoever made it.
    Cancel,
}

impl Response {
    pub fn command(self) -> &'static str {
        match self {
            Self::Accept => "accept",
            Self::Decline => "decline",
            Self::Cancel => "cancel",
        }
    }
}

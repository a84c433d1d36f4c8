//! What a post is about, so that it can be edited when that is out of date.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Button, GameId, Text};

#[derive(Clone, Copy, Debug)]
pub enum Topic {
    /// The position of a game. Its next board in the same place ends the topic there.
    Turn(GameId),
    /// A game as a whole: the post that began it, and the one with its result.
    Game(GameId),
    /// A reminder to move in a game, which may be in another place than its boards.
    Reminder(GameId),
    /// An offer in a game, by its id.
    Offer(GameId, i64),
    /// Something that waits for an answer, by its kind and id: `challenge` 3.
    Invitation(&'static str, i64),
}

/// As it is stored.
impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Turn(game) => write!(f, "turn {game}"),
            Self::Reminder(game) => write!(f, "reminder {game}"),
            Self::Game(game) => write!(f, "game {game}"),
            Self::Offer(game, id) => write!(f, "offer {game} {id}"),
            Self::Invitation(kind, id) => write!(f, "{kind} {id}"),
        }
    }
}

/// A change to a post that is out of date. It is best effort, and notifies nobody.
#[derive(Clone, Debug, Default)]
pub struct Edit {
    /// It replaces the post's text and picture. With `None` both stay.
    pub text: Option<Text>,
    /// They replace the post's buttons.
    pub buttons: Vec<Button>,
}

/// Marks a post as its game's latest board.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BoardPost {
    /// What has just happened, with which the post's text begins. It pings nobody.
    pub news: Text,
    /// Once a newer board stands, this one is cut down to its news.
    pub shrinks: bool,
    /// The clock of the player to move waits until this is delivered.
    pub starts_clock: bool,
}

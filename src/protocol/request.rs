//! What an adapter hands to the dispatcher: who said what, where and when.

use serde::{Deserialize, Serialize};

use super::{AccountId, Directory, File, GameId, Invocation};
use crate::time::Moment;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    Console,
    Discord,
    Matrix,
}

impl Platform {
    pub const ALL: [Self; 3] = [Self::Console, Self::Discord, Self::Matrix];

    pub fn name(self) -> &'static str {
        match self {
            Self::Console => "console",
            Self::Discord => "discord",
            Self::Matrix => "matrix",
        }
    }

    /// Whether an answer in a channel is seen by its asker alone.
    pub fn has_private_answers(self) -> bool {
        self != Self::Matrix
    }

    /// Whether a picture can carry a description that only screen readers show.
    pub fn has_alt_text(self) -> bool {
        self != Self::Matrix
    }

    /// Its name in a sentence.
    pub fn title(self) -> &'static str {
        match self {
            Self::Console => "the console",
            Self::Discord => "Discord",
            Self::Matrix => "Matrix",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Request {
    pub platform: Platform,
    /// The platform's id for this event. One that was seen before is dropped.
    pub event: Option<String>,
    /// When we received it, by our own clock.
    pub received: Moment,
    /// It was sent while we were away, so arriving in a burst is not the sender's doing.
    pub backlog: bool,
    pub sender: Person,
    /// The sender manages this community.
    pub admin: bool,
    pub venue: Venue,
    /// The game of the message that this one replies to.
    pub about: Option<GameId>,
    pub input: Input,
    /// The adapter's own notes, such as a cursor, committed together with the command.
    pub memos: Vec<Memo>,
    /// Set if it came from a web page on which this account is signed in. It then counts as made
    /// in the account's direct chat, whatever the venue says.
    pub from_web: Option<AccountId>,
}

#[cfg(any(test, feature = "bench"))]
impl Request {
    /// `line` as `name` would type it in the one open channel of a community.
    pub fn typed(platform: Platform, received: Moment, name: &str, line: &str) -> Self {
        let address = Address {
            community: Some("club".into()),
            channel: "club/hall".into(),
            thread: None,
        };
        Self {
            platform,
            event: None,
            received,
            backlog: false,
            sender: Person::named(name),
            admin: false,
            venue: Venue {
                address,
                open: true,
                ..Venue::default()
            },
            about: None,
            input: Input::Line {
                text: line.into(),
                people: Directory::Anyone,
                file: None,
            },
            memos: Vec::new(),
            from_web: None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Input {
    /// A command that the platform has already split into options.
    Command(Invocation),
    /// A typed command, without the platform's prefix.
    Line {
        text: String,
        people: Directory,
        file: Option<File>,
    },
    /// The id of a button or of a menu's choice.
    Press(String),
    /// The id of a button that [asks](super::Button::asking), and the answer.
    Filled { button: String, text: String },
    /// A line near a game that was not addressed to us. It is answered only if it is a move.
    Talk(String),
    /// What a refused line says now that its sender has edited it. It is answered only if it is
    /// the same command, in the same turn.
    Correction { of: RefusedMove, input: Box<Input> },
}

impl Input {
    /// The line, if it was not addressed to us.
    pub fn talk(&self) -> Option<&str> {
        match self {
            Self::Talk(line) => Some(line),
            Self::Correction { input, .. } => input.talk(),
            _ => None,
        }
    }
}

/// The turn in which a move was refused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RefusedMove {
    /// The name of the command that plays a move.
    pub command: String,
    pub game: GameId,
    pub revision: i64,
}

/// An account as its platform describes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    pub id: String,
    pub name: String,
    /// Their unique name, on a platform whose ids are only numbers.
    pub username: Option<String>,
    /// What this community calls them, where the platform has that besides their name.
    pub nickname: Option<String>,
    pub bot: bool,
}

impl Person {
    /// What the built-in opponent is called.
    pub const COMPUTER: &str = "computer";

    /// Whether naming them means the built-in opponent, as naming a bot does.
    pub fn is_computer(&self) -> bool {
        self.bot || self.id == Self::COMPUTER
    }

    /// Someone known only by a name, in which letter case does not count.
    pub fn named(name: &str) -> Self {
        Self {
            id: name.to_lowercase(),
            name: name.to_owned(),
            username: None,
            nickname: None,
            bot: false,
        }
    }
}

/// A place in the platform's own ids.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Address {
    /// The server or room that keeps a leaderboard. A direct chat has none.
    pub community: Option<String>,
    /// The channel or room. For a thread, the one that it hangs in.
    pub channel: String,
    pub thread: Option<String>,
}

/// Where a request was made.
#[derive(Clone, Debug, Default)]
pub struct Venue {
    pub address: Address,
    /// Everyone in the community is known to be able to read it.
    pub open: bool,
    /// At most two people are here, so a game needs no thread and is between friends.
    pub small: bool,
    /// It is other people's chat, in which we can speak only just after one of them has used us.
    /// The others may have buttons but no commands.
    pub reply_only: bool,
    /// The permissions that we need and lack here.
    pub missing_permissions: Vec<MissingPermission>,
    /// The language of the sender's app, where the platform tells it.
    pub locale: Option<String>,
}

/// Who can read a channel, which decides whether its games may be watched on the web.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// Only some of its community, or it is not known.
    Private,
    /// All of its community, which keeps to itself: the room is encrypted or invite-only.
    ClosedCommunity,
    Community,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MissingPermission {
    /// As the platform's settings name it.
    pub permission: &'static str,
    /// What players get instead, to follow "so": "boards are sent as text". With none, nothing
    /// can be posted here at all.
    pub fallback: Option<&'static str>,
    /// Sentences on why and what to do, where granting the permission is not the fix.
    pub advice: Option<&'static str>,
}

/// A note that an adapter keeps for itself in the database.
#[derive(Clone, Debug)]
pub struct Memo {
    pub key: String,
    /// `None` forgets the key.
    pub value: Option<String>,
    /// When it may be swept away.
    pub expires: Option<Moment>,
}

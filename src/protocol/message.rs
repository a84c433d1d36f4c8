//! What we say, in a form that every platform can show.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::{BoardPost, GameId, Opt, Text, Topic, text};
use crate::render::{Card, Replay, Scene};

/// A longer list is attached, which leaves room for the words round it in any platform's message.
const LONGEST_LIST: usize = 1200;

/// Posts wait in the outbox as the JSON of this, so a new field needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Message {
    pub text: Text,
    pub scene: Option<Box<Scene>>,
    /// Shown where there is no scene.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay: Option<Box<Replay>>,
    /// Shown where there is neither. Nothing replaces it where pictures cannot be sent, so the
    /// text must say the same.
    pub card: Option<Box<Card>>,
    pub document: Option<Document>,
    pub buttons: Vec<Button>,
    pub menu: Option<Menu>,
    /// The game that a reply to this message is about.
    pub game: Option<GameId>,
    /// Nobody else may read this answer. Where answers are public, it goes to a direct chat.
    pub secret: bool,
    /// See [`Self::in_slot`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slot: Option<String>,
    /// The picture makes sense without the text, so the text may go as a mere caption, which some
    /// clients do not show.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_caption: bool,
    /// See [`Self::on`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<BoardPost>,
    /// As a post, it is about a live game, and so goes out before others.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub live: bool,
}

impl Message {
    /// Numbered `items` between two texts, or in a file called `name` if they are long.
    pub fn numbered_list(heading: Text, items: &[String], footer: Text, name: String) -> Self {
        let numbered = (1..)
            .zip(items)
            .map(|(number, item)| format!("({number}) {item}"));
        let list = numbered.collect::<Vec<_>>().join("\n");
        if list.len() <= LONGEST_LIST {
            return Text::join([heading, list.into(), footer], "\n").into();
        }
        let attached = text!("All {} are in the attached file.", items.len());
        let document = Document {
            name,
            media_type: "text/plain".into(),
            content: format!("{list}\n"),
        };
        Self::from(Text::join([heading, attached, footer], "\n")).document(document)
    }

    pub fn scene(mut self, scene: Scene) -> Self {
        self.scene = Some(Box::new(scene));
        self
    }

    pub fn replay(mut self, replay: Replay) -> Self {
        self.replay = Some(Box::new(replay));
        self
    }

    pub fn card(mut self, card: Card) -> Self {
        self.card = Some(Box::new(card));
        self
    }

    pub fn document(mut self, document: Document) -> Self {
        self.document = Some(document);
        self
    }

    pub fn menu(mut self, menu: Menu) -> Self {
        self.menu = Some(menu);
        self
    }

    pub fn buttons(mut self, buttons: impl IntoIterator<Item = Button>) -> Self {
        self.buttons.extend(buttons);
        self
    }

    pub fn about(mut self, game: GameId) -> Self {
        self.game = Some(game);
        self
    }

    /// As a post, it takes the place of the last one with the same `key` in the same place, where
    /// messages can be edited. For progress and tallies: text and buttons, with no ping or file.
    pub fn in_slot(mut self, key: impl Into<String>) -> Self {
        self.slot = Some(key.into());
        self
    }

    /// As a post, it is changed by a later [`Outcome::edit`](super::Outcome::edit) of `topic`.
    pub fn on(mut self, topic: Topic) -> Self {
        self.topic = Some(topic.to_string());
        self
    }

    /// Makes `next` the last paragraph of this, with all that it carries. It is given back if there
    /// is no room: a message has one picture, one file and one menu.
    pub fn append(&mut self, next: Self) -> Option<Self> {
        let has_picture =
            |it: &Self| it.scene.is_some() || it.replay.is_some() || it.card.is_some();
        if has_picture(self) && has_picture(&next)
            || self.document.is_some() && next.document.is_some()
            || self.menu.is_some() && next.menu.is_some()
        {
            return Some(next.secret_if(self.secret));
        }
        // With no `..`, a new field does not compile until it is handled here.
        let Self {
            text,
            scene,
            replay,
            card,
            document,
            buttons,
            menu,
            game,
            secret,
            slot,
            is_caption,
            topic,
            board,
            live,
        } = next;
        let first = std::mem::take(self);
        *self = Self {
            text: first.text.and("\n").and(text),
            scene: first.scene.or(scene),
            replay: first.replay.or(replay),
            card: first.card.or(card),
            document: first.document.or(document),
            buttons: [first.buttons, buttons].concat(),
            menu: first.menu.or(menu),
            game: first.game.or(game),
            secret: first.secret || secret,
            slot: first.slot.or(slot),
            is_caption: first.is_caption && is_caption,
            topic: first.topic.or(topic),
            board: first.board.or(board),
            live: first.live || live,
        };
        None
    }

    pub fn caption_if(self, is_caption: bool) -> Self {
        Self { is_caption, ..self }
    }

    pub fn secret_if(mut self, secret: bool) -> Self {
        self.secret = self.secret || secret;
        self
    }
}

impl From<Text> for Message {
    fn from(text: Text) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }
}

/// A text file to attach.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub name: String,
    pub media_type: String,
    pub content: String,
}

/// A command to press. Its id is a command line, so it is checked like anything typed, and it
/// works for as long as its message exists.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Button {
    /// Literal text, which may hold a name.
    pub label: String,
    /// At most 100 characters, and unique in its message.
    pub id: String,
    pub style: Style,
    /// What to type instead where there are no buttons. `None` for a mere convenience, which is
    /// left out there.
    pub typed: Option<String>,
    /// See [`Self::asking`].
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub asks: bool,
}

impl Button {
    /// A button for a command that could as well be typed.
    pub fn new(label: impl Into<String>, command: impl Into<String>) -> Self {
        let id = command.into();
        Self {
            label: label.into(),
            typed: Some(id.clone()),
            id,
            style: Style::Plain,
            asks: false,
        }
    }

    /// A button that platforms with no buttons do without.
    pub fn shortcut(label: impl Into<String>, command: impl Into<String>) -> Self {
        Self {
            typed: None,
            ..Self::new(label, command)
        }
    }

    /// A button that first asks for its command's main argument. Platforms that cannot ask do
    /// without.
    pub fn asking(label: impl Into<String>, command: impl Into<String>) -> Self {
        Self {
            asks: true,
            ..Self::shortcut(label, command)
        }
    }

    /// Two buttons, labelled `yes` and `no`, that run `command` with `confirm:yes` and `confirm:no`.
    pub fn confirm(command: &str, yes: &str, no: &str) -> [Self; 2] {
        [
            Self::new(yes, format!("{command} confirm:yes")).style(Style::Yes),
            Self::new(no, format!("{command} confirm:no")).style(Style::No),
        ]
    }

    /// Adds an option that only the press carries, such as the revision that it was made for.
    pub fn guard<T>(mut self, option: Opt<T>, value: impl Display) -> Self {
        self.id = format!("{} {}:{value}", self.id, option.spec.key);
        self
    }

    /// Whether its id is short enough, which is in doubt only when it holds a user's words.
    pub fn fits(&self) -> bool {
        self.id.len() <= 100
    }

    pub fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    Plain,
    /// The usual next step.
    Primary,
    /// Agrees to what the message asks. A message has at most one.
    Yes,
    /// Turns down what the message asks. A message has at most one.
    No,
}

/// A list to pick one from. A choice is pressed like a button.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Menu {
    pub prompt: String,
    /// Up to 50.
    pub choices: Vec<Button>,
}

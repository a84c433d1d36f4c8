//! A message with its picture drawn, ready for an adapter.

use std::sync::Arc;

use serde::Serialize;

use super::blocking;
use crate::protocol::{Message, Span, Text, text};
use crate::render::{Card, RenderError, Renderer, Replay, Scene};

#[derive(Clone, Debug)]
pub struct RenderedMessage {
    pub message: Message,
    pub picture: Option<Picture>,
}

#[derive(Clone, Debug)]
pub struct Picture {
    pub subject: PictureSubject,
    /// The file, or `None` if it could not be drawn.
    pub bytes: Option<Vec<u8>>,
    /// What it shows in words, in at most 1,024 characters.
    pub alt: String,
    /// The board for a fixed-width block. Empty for a card, whose message says the same.
    pub text: String,
}

/// The value that a picture is drawn from.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PictureSubject {
    Board(Box<Scene>),
    Card(Box<Card>),
    Replay(Box<Replay>),
}

impl PictureSubject {
    /// The board that it shows or ends on.
    pub fn scene(&self) -> Option<Scene> {
        match self {
            Self::Board(scene) => Some(Scene::clone(scene)),
            Self::Card(_) => None,
            Self::Replay(replay) => Some(replay.last_scene()),
        }
    }

    fn draw(&self, renderer: &Renderer) -> Result<Vec<u8>, RenderError> {
        match self {
            Self::Board(scene) => renderer.png(scene),
            Self::Card(card) => card.png(),
            Self::Replay(replay) => renderer.gif(replay),
        }
    }
}

impl Picture {
    /// Everything but the file.
    fn undrawn(subject: &PictureSubject) -> Self {
        Self {
            subject: subject.clone(),
            bytes: None,
            alt: match subject {
                PictureSubject::Board(scene) => scene.alt_text(),
                PictureSubject::Card(card) => card.alt_text(),
                PictureSubject::Replay(replay) => replay.alt_text(),
            },
            text: (subject.scene()).map_or_else(String::new, |scene| scene.text_board()),
        }
    }

    pub fn file_name(&self) -> &'static str {
        match self.subject {
            PictureSubject::Board(_) => "board.png",
            PictureSubject::Card(_) => "card.png",
            PictureSubject::Replay(_) => "replay.gif",
        }
    }

    pub fn media_type(&self) -> &'static str {
        match self.subject {
            PictureSubject::Board(_) | PictureSubject::Card(_) => "image/png",
            PictureSubject::Replay(_) => "image/gif",
        }
    }

    pub fn is_animated(&self) -> bool {
        matches!(self.subject, PictureSubject::Replay(_))
    }

    /// What follows the message's text where the file is missing or may not be sent.
    pub fn fallback_text(&self) -> Text {
        let board = Span::Block(self.text.clone());
        match self.subject {
            PictureSubject::Board(_) => board.into(),
            PictureSubject::Card(_) => Text::default(),
            PictureSubject::Replay(_) => text!(
                "\nI can't send the animation here, so this is its last position. `/board` steps \
                 through the moves.{}",
                board
            ),
        }
    }
}

impl RenderedMessage {
    /// Draws off the writer's thread. A failure costs the picture and nothing else.
    pub(super) async fn draw(renderer: &Arc<Renderer>, mut message: Message) -> Self {
        let renderer = Arc::clone(renderer);
        let draw = move |subject: &PictureSubject| subject.draw(&renderer);
        let subject = (message.scene.take().map(PictureSubject::Board))
            .or_else(|| message.replay.take().map(PictureSubject::Replay))
            .or_else(|| message.card.take().map(PictureSubject::Card));
        let picture = match subject {
            Some(subject) => picture(subject, Picture::undrawn, draw).await,
            None => None,
        };
        Self { message, picture }
    }
}

/// A failure to `draw` leaves the picture's words, and a failure to `describe` leaves nothing.
async fn picture<T: Send + 'static>(
    subject: T,
    describe: impl FnOnce(&T) -> Picture,
    draw: impl FnOnce(&T) -> Result<Vec<u8>, RenderError> + Send + 'static,
) -> Option<Picture> {
    let log = |error: &anyhow::Error| {
        tracing::error!("cannot draw a picture, so text goes alone: {error:#}");
    };
    let words = blocking::guarded(|| describe(&subject));
    let words = words.inspect_err(log).ok()?;
    let bytes = blocking::run(move || Ok(draw(&subject)?)).await;
    Some(Picture {
        bytes: bytes.inspect_err(log).ok(),
        ..words
    })
}

impl From<Message> for RenderedMessage {
    /// For a message with no picture.
    fn from(message: Message) -> Self {
        Self {
            message,
            picture: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;

    #[tokio::test]
    async fn a_drawing_that_panics_costs_its_own_picture() {
        let start = || Scene::new(&Position::start());
        let describe =
            |scene: &Scene| Picture::undrawn(&PictureSubject::Board(scene.clone().into()));

        let undrawn = picture(start(), describe, |_| panic!("in a drawing")).await;
        let undrawn = undrawn.expect("its words should be left");
        assert_eq!((undrawn.bytes, undrawn.text), (None, start().text_board()));

        let unsaid = picture(start(), |_| panic!("in its words"), |_| Ok(vec![7])).await;
        assert!(unsaid.is_none());

        let whole = picture(start(), describe, |_| Ok(vec![7])).await;
        assert_eq!(whole.and_then(|picture| picture.bytes), Some(vec![7]));
    }
}

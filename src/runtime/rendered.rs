//! A message with its picture drawn, ready for an adapter.

use std::sync::Arc;

use super::blocking;
use super::hub::Shared;
use crate::protocol::{Message, Span, Text, text};
use crate::render::{Card, RenderError, Replay, Scene};

#[derive(Clone, Debug)]
pub struct RenderedMessage {
    pub message: Message,
    pub picture: Option<Picture>,
}

#[derive(Clone, Debug)]
pub struct Picture {
    subject: Subject,
    /// The file, or `None` if it could not be drawn.
    pub bytes: Option<Vec<u8>>,
    /// What it shows in words, in at most 1,024 characters.
    pub alt: String,
    /// The board for a fixed-width block. Empty for a card, whose message says the same.
    pub text: String,
    /// The board that it shows or ends on, for an adapter that draws in a way of its own.
    pub scene: Option<Box<Scene>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Subject {
    Board,
    Card,
    Replay,
}

impl Picture {
    /// One that shows `scene` or ends on it, and has yet to be drawn.
    fn of(subject: Subject, alt: String, scene: &Scene) -> Self {
        Self {
            subject,
            bytes: None,
            alt,
            text: scene.text_board(),
            scene: Some(Box::new(scene.clone())),
        }
    }

    pub fn file_name(&self) -> &'static str {
        match self.subject {
            Subject::Board => "board.png",
            Subject::Card => "card.png",
            Subject::Replay => "replay.gif",
        }
    }

    pub fn media_type(&self) -> &'static str {
        match self.subject {
            Subject::Board | Subject::Card => "image/png",
            Subject::Replay => "image/gif",
        }
    }

    pub fn is_animated(&self) -> bool {
        self.subject == Subject::Replay
    }

    /// What follows the message's text where the file is missing or may not be sent.
    pub fn stand_in(&self) -> Text {
        let board = Span::Block(self.text.clone());
        match self.subject {
            Subject::Board => board.into(),
            Subject::Card => Text::default(),
            Subject::Replay => text!(
                "\nI can't send the animation here, so this is its last position. `/board` steps \
                 through the moves.{}",
                board
            ),
        }
    }
}

impl RenderedMessage {
    /// Draws off the writer's thread. A failure costs the picture and nothing else.
    pub(super) async fn draw(shared: &Arc<Shared>, mut message: Message) -> Self {
        let shared = Arc::clone(shared);
        let picture = if let Some(scene) = message.scene.take() {
            let describe = |scene: &Scene| Picture::of(Subject::Board, scene.alt_text(), scene);
            picture(*scene, describe, move |scene| shared.renderer.png(scene)).await
        } else if let Some(replay) = message.replay.take() {
            let describe =
                |it: &Replay| Picture::of(Subject::Replay, it.alt_text(), &it.last_scene());
            picture(*replay, describe, move |replay| shared.renderer.gif(replay)).await
        } else if let Some(card) = message.card.take() {
            let describe = |card: &Card| Picture {
                subject: Subject::Card,
                bytes: None,
                alt: card.alt_text(),
                text: String::new(),
                scene: None,
            };
            picture(*card, describe, Card::png).await
        } else {
            None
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
        let describe = |scene: &Scene| Picture::of(Subject::Board, "A board".into(), scene);

        let undrawn = picture(start(), describe, |_| panic!("in a drawing")).await;
        let undrawn = undrawn.expect("its words should be left");
        assert_eq!((undrawn.bytes, undrawn.text), (None, start().text_board()));

        let unsaid = picture(start(), |_| panic!("in its words"), |_| Ok(vec![7])).await;
        assert!(unsaid.is_none());

        let whole = picture(start(), describe, |_| Ok(vec![7])).await;
        assert_eq!(whole.and_then(|picture| picture.bytes), Some(vec![7]));
    }
}

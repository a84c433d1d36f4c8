//! A message with its picture drawn, ready for an adapter.

use std::sync::Arc;

use super::hub::Shared;
use crate::protocol::{Message, Span, Text, text};
use crate::render::{RenderError, Scene};

#[derive(Clone, Debug)]
pub struct Parcel {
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

impl Parcel {
    /// Draws off the writer's thread. A failure costs the picture and nothing else.
    pub(super) async fn draw(shared: &Arc<Shared>, mut message: Message) -> Self {
        let shared = Arc::clone(shared);
        let picture = if let Some(scene) = message.scene.take() {
            Some(Picture {
                subject: Subject::Board,
                alt: scene.alt_text(),
                text: scene.text_board(),
                scene: Some(scene.clone()),
                bytes: encode(move || shared.renderer.png(&scene)).await,
            })
        } else if let Some(replay) = message.replay.take() {
            let last = Box::new(replay.last_scene());
            Some(Picture {
                subject: Subject::Replay,
                alt: replay.alt_text(),
                text: last.text_board(),
                scene: Some(last),
                bytes: encode(move || shared.renderer.gif(&replay)).await,
            })
        } else if let Some(card) = message.card.take() {
            Some(Picture {
                subject: Subject::Card,
                alt: card.alt_text(),
                text: String::new(),
                scene: None,
                bytes: encode(move || card.png()).await,
            })
        } else {
            None
        };
        Self { message, picture }
    }
}

async fn encode(
    draw: impl FnOnce() -> Result<Vec<u8>, RenderError> + Send + 'static,
) -> Option<Vec<u8>> {
    (super::blocking::run(|| Ok(draw()?)).await)
        .inspect_err(|error| {
            tracing::error!("cannot draw a picture, so text goes alone: {error:#}")
        })
        .ok()
}

impl From<Message> for Parcel {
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

    #[tokio::test]
    async fn a_drawing_that_panics_costs_its_own_picture() {
        assert_eq!(encode(|| panic!("in a drawing")).await, None);
        assert_eq!(encode(|| Ok(vec![7])).await, Some(vec![7]));
    }
}

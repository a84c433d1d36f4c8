//! What a board says in words, so that it needs no caption: who plays, and what kind of board it is.

use serde::{Deserialize, Serialize};

use super::Scene;

/// Who holds one side of the board.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Nameplate {
    pub name: String,
    /// Drawn instead, if no font has the letters of the name.
    pub handle: Option<String>,
    /// "1662?" or "level 3".
    pub strength: Option<String>,
    /// "+12". It is drawn only with the result.
    pub change: Option<String>,
}

/// The band along the top of a board.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Banner {
    pub kind: Kind,
    /// "Game 3", "Puzzle" or "1–0".
    pub label: String,
    /// With none, it says who is to move.
    pub text: Option<String>,
    pub winner: Option<crate::chess::Color>,
}

/// It chooses the colours of the band and the frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    /// A game as it stands, or any board that needs no warning.
    #[default]
    Game,
    Result,
    /// A position that the game has left.
    Past,
    /// Moves that have not been played.
    Private,
    Puzzle,
    Right,
    Wrong,
}

impl Scene {
    pub(crate) fn labelled(mut self, kind: Kind, label: impl Into<String>) -> Scene {
        (self.banner.kind, self.banner.label) = (kind, label.into());
        self
    }

    pub(crate) fn with_headline(mut self, text: impl Into<String>) -> Scene {
        self.banner.text = Some(text.into());
        self
    }

    /// What the band says after its label.
    pub(crate) fn headline(&self) -> &str {
        match &self.banner.text {
            Some(text) => text,
            None if self.diagram => "Diagram",
            None if self.over => "Final position",
            None => self.turn.pick("White to move", "Black to move"),
        }
    }
}

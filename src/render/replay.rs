//! A game to animate, as a plain value that can be stored and drawn later.

use serde::{Deserialize, Serialize};

use super::{Coordinates, Scene, Theme};
use crate::chess::{Color, Line, Position, Variant};

/// A line of play, and the look of its boards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
#[non_exhaustive]
pub struct Replay {
    /// The moves, and the position before them.
    pub line: Line,
    /// The side that sits at the bottom.
    pub orientation: Color,
    /// The colours.
    pub theme: Theme,
    /// How the files and ranks are labelled.
    pub coordinates: Coordinates,
}

impl Replay {
    /// The longest game that has a frame for every ply.
    pub(crate) const MOST_PLIES: usize = 600;

    /// `line` from White's side, in the default theme.
    pub fn new(line: Line) -> Replay {
        Replay {
            line,
            orientation: Color::White,
            theme: Theme::default(),
            coordinates: Coordinates::default(),
        }
    }

    /// The start, and the position after each ply.
    ///
    /// Nobody is shown as being to move. A GIF's frame is one rectangle, and a highlight that
    /// alternated between the two players' bars would stretch every frame over the whole picture.
    pub(super) fn scenes(&self) -> impl Iterator<Item = Scene> {
        let start = self.styled(Scene::new(self.line.start()));
        let later = (self.line.steps()).scan(start.captured.clone(), |taken, (before, played)| {
            taken[before.turn()].extend(played.capture);
            Some(self.styled(Scene {
                last_move: Some((played.from, played.to)),
                captured: taken.clone(),
                ..Scene::new(&before.after(played))
            }))
        });
        std::iter::once(start).chain(later)
    }

    pub(crate) fn last_scene(&self) -> Scene {
        self.styled(Scene::of_line(&self.line))
    }

    fn styled(&self, scene: Scene) -> Scene {
        Scene {
            over: true,
            orientation: self.orientation,
            theme: self.theme,
            coordinates: self.coordinates,
            ..scene
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    variant: Variant,
    fen: String,
    /// In UCI.
    moves: String,
    orientation: Color,
    theme: Theme,
    coordinates: Coordinates,
}

impl From<Replay> for Stored {
    fn from(replay: Replay) -> Stored {
        let moves = (replay.line.steps()).map(|(position, played)| position.uci(played));
        Stored {
            variant: replay.line.start().variant(),
            fen: replay.line.start().fen(),
            moves: moves.collect::<Vec<_>>().join(" "),
            orientation: replay.orientation,
            theme: replay.theme,
            coordinates: replay.coordinates,
        }
    }
}

impl TryFrom<Stored> for Replay {
    type Error = &'static str;

    fn try_from(stored: Stored) -> Result<Replay, Self::Error> {
        let start = Position::from_fen(&stored.fen, stored.variant).ok();
        let line = start.and_then(|(start, _)| Line::new(start).followed_by(&stored.moves));
        Ok(Replay {
            line: line.ok_or("the replay is not of a legal game")?,
            orientation: stored.orientation,
            theme: stored.theme,
            coordinates: stored.coordinates,
        })
    }
}

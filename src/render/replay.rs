//! A game to animate, as a plain value that can be stored and drawn later.

use serde::{Deserialize, Serialize};

use super::{Banner, Coordinates, Kind, Nameplate, Scene, Theme};
use crate::chess::{ByColor, Color, Line, Position, Variant};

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
    pub(crate) players: Option<ByColor<Nameplate>>,
    /// The band of the last frame, if the game has ended.
    pub(crate) result: Option<Banner>,
    /// The last move in the reader's notation, for the last frame.
    pub(crate) written_move: Option<String>,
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
            players: None,
            result: None,
            written_move: None,
        }
    }

    /// The start, and the position after each ply.
    ///
    /// Nobody is shown as being to move, and only the last board has the move in writing and the
    /// captured pieces. A GIF's frame is one rectangle, and anything that changed in the border
    /// would stretch it over much of the picture.
    pub(super) fn scenes(&self) -> impl Iterator<Item = Scene> {
        let start = self.styled(Scene::new(self.line.start()));
        let later = self.line.steps().map(|(before, played)| {
            self.styled(Scene {
                last_move: Some((played.from, played.to)),
                ..Scene::new(&before.after(played))
            })
        });
        let earlier = std::iter::once(start).chain(later).map(|scene| Scene {
            diagram: true,
            ..scene
        });
        (earlier.take(self.line.moves().len())).chain([self.last_scene()])
    }

    pub(crate) fn last_scene(&self) -> Scene {
        let scene = self.styled(Scene::of_line(&self.line));
        Scene {
            banner: self.result.clone().unwrap_or_else(|| scene.banner.clone()),
            written_move: self.written_move.clone(),
            ..scene
        }
    }

    fn styled(&self, scene: Scene) -> Scene {
        Scene {
            over: true,
            orientation: self.orientation,
            theme: self.theme,
            coordinates: self.coordinates,
            players: self.players.clone(),
            ..scene.labelled(Kind::Game, "Replay").with_headline("")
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
    #[serde(default)]
    players: Option<ByColor<Nameplate>>,
    #[serde(default)]
    result: Option<Banner>,
    #[serde(default)]
    written_move: Option<String>,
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
            players: replay.players,
            result: replay.result,
            written_move: replay.written_move,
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
            players: stored.players,
            result: stored.result,
            written_move: stored.written_move,
        })
    }
}

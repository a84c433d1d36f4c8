//! What to draw, as a plain value that can be stored and drawn later.

use serde::{Deserialize, Serialize};

use super::{Banner, Nameplate, Theme};
use crate::chess::{
    Bitboard, Board, ByColor, Color, File, Line, Move, Position, Rank, Role, Square,
};

/// A board and everything that is shown on and around it. Start from [`Scene::new`] or
/// [`Scene::of_line`], and set the fields that should differ.
///
/// ```
/// use rookery::chess::{Line, Position, Square};
/// use rookery::render::{Arrow, Scene, Tone};
///
/// let line = Line::new(Position::start()).followed_by("e2e4").unwrap();
/// let mut scene = Scene::of_line(&line);
/// scene.arrows.push(Arrow { from: Square::C7, to: Square::C5, tone: Tone::Good });
/// assert!(scene.alt_text().ends_with("Arrows: c7 to c5 (good)."));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scene {
    /// Where the pieces stand.
    pub board: Board,
    /// The side to move.
    pub turn: Color,
    /// The game is over, so nobody is shown as being to move.
    #[serde(default)]
    pub over: bool,
    /// It shows a rule and not a game, so nobody is shown as being to move or ahead.
    #[serde(default)]
    pub diagram: bool,
    /// The side that sits at the bottom.
    pub orientation: Color,
    /// The colours.
    #[serde(default)]
    pub theme: Theme,
    /// How the files and ranks are labelled.
    #[serde(default)]
    pub coordinates: Coordinates,
    /// The squares that the last move left and reached.
    #[serde(default)]
    pub last_move: Option<(Square, Square)>,
    /// The square of a king in check.
    #[serde(default)]
    pub check: Option<Square>,
    /// What each side has taken, in any order.
    #[serde(default)]
    pub captured: ByColor<Vec<Role>>,
    /// Each side's time as a short text, such as `9:58` or `2d 23h`.
    #[serde(default)]
    pub clocks: Option<ByColor<String>>,
    /// Moves to point out.
    #[serde(default)]
    pub arrows: Vec<Arrow>,
    /// Where a piece can go: a dot on an empty square, a ring on an occupied one.
    #[serde(default)]
    pub dots: Bitboard,
    /// Squares that are tinted to draw the eye.
    #[serde(default)]
    pub marks: Bitboard,
    /// With none, they are called White and Black.
    #[serde(default)]
    pub(crate) players: Option<ByColor<Nameplate>>,
    #[serde(default)]
    pub(crate) banner: Banner,
    /// The last move in the reader's notation: "12. Nf3".
    #[serde(default)]
    pub(crate) written_move: Option<String>,
    /// Its reader wants [`Self::alt_text`] shown even where a picture cannot carry it. The picture
    /// is the same.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) describe: bool,
}

/// A way to label files and ranks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Coordinates {
    /// Files a to h, and ranks counted from White's side.
    #[default]
    Algebraic,
    /// Files QR to KR, and ranks counted from the viewer's side.
    Descriptive,
}

/// An arrow from one square to another. A knight's move is drawn with a bend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrow {
    /// Where the tail is.
    pub from: Square,
    /// Where the head is.
    pub to: Square,
    /// What it says of the move.
    pub tone: Tone,
}

/// An arrow's opinion of its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Tone {
    /// Green.
    Good,
    /// Red.
    Bad,
    /// Blue.
    Neutral,
}

impl Arrow {
    /// The arrow for a move in `position`. In Chess960 the king may castle without moving, so
    /// there it points to the rook.
    pub(crate) fn of(shown: Move, position: &Position, tone: Tone) -> Self {
        Self {
            from: shown.from,
            to: position.uci_target(shown),
            tone,
        }
    }
}

impl Scene {
    /// A position as the side to move sees it, with nothing marked but a king in check.
    pub fn new(position: &Position) -> Scene {
        let turn = position.turn();
        Scene {
            board: *position.board(),
            turn,
            over: false,
            diagram: false,
            orientation: turn,
            theme: Theme::default(),
            coordinates: Coordinates::default(),
            last_move: None,
            check: position.is_check().then(|| position.king(turn)),
            captured: ByColor::default(),
            clocks: None,
            arrows: Vec::new(),
            dots: Bitboard::EMPTY,
            marks: Bitboard::EMPTY,
            players: None,
            banner: Banner::default(),
            written_move: None,
            describe: false,
        }
    }

    /// The end of a line, with its last move and its captures.
    ///
    /// Only captures that were really made count: a piece given as odds was never taken, and
    /// neither was a pawn that promoted.
    pub fn of_line(line: &Line) -> Scene {
        let mut scene = Scene::new(line.position());
        scene.last_move = line.moves().last().map(|last| (last.from, last.to));
        for (position, played) in line.steps() {
            scene.captured[position.turn()].extend(played.capture);
        }
        scene
    }

    pub(super) fn is_to_move(&self, color: Color) -> bool {
        self.turn == color && !self.over && !self.diagram
    }

    /// By how many pawns' worth `color` is ahead on the board, if it is.
    pub(crate) fn lead(&self, color: Color) -> Option<usize> {
        let worth = |color| -> usize {
            let count = |role: Role| self.board.by_piece(role.of(color)).len();
            let points = MATERIAL.map(|role| count(role) * usize::from(role.points()));
            points.iter().sum()
        };
        let lead = worth(color).checked_sub(worth(!color));
        lead.filter(|&lead| lead > 0 && !self.diagram)
    }

    /// Each kind of piece that `color` has taken and how many, the most valuable first.
    pub(crate) fn captures(&self, color: Color) -> impl Iterator<Item = (Role, usize)> {
        let taken = &self.captured[color];
        MATERIAL
            .into_iter()
            .map(|role| (role, taken.iter().filter(|&&each| each == role).count()))
            .filter(|&(_, count)| count > 0)
    }

    pub(super) fn file_label(&self, file: File) -> &'static str {
        let labels = match self.coordinates {
            Coordinates::Algebraic => ["a", "b", "c", "d", "e", "f", "g", "h"],
            Coordinates::Descriptive => ["QR", "QN", "QB", "Q", "K", "KB", "KN", "KR"],
        };
        labels[file as usize]
    }

    pub(super) fn rank_label(&self, rank: Rank) -> &'static str {
        let rank = match self.coordinates {
            Coordinates::Algebraic => rank,
            Coordinates::Descriptive => rank.relative_to(self.orientation),
        };
        ["1", "2", "3", "4", "5", "6", "7", "8"][rank as usize]
    }
}

/// What can be captured, the most valuable first.
pub(super) const MATERIAL: [Role; 5] = [
    Role::Queen,
    Role::Rook,
    Role::Bishop,
    Role::Knight,
    Role::Pawn,
];

//! Pictures of chess positions: a [`Scene`] in and a PNG out, or a [`Replay`] in and a GIF out.
//!
//! ```
//! use rookery::chess::Position;
//! use rookery::render::{Renderer, Scene, Theme};
//!
//! let mut scene = Scene::new(&Position::start());
//! scene.theme = Theme::Green;
//! let png = Renderer::new().png(&scene)?;
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), rookery::render::RenderError>(())
//! ```
//!
//! The bytes of a picture, and the wording of its alt text, may change in any release.
//!
//! Each piece is rasterised once, and each pairing of a piece and a square becomes a tile of
//! palette indices once. After that, a board costs 64 copies and the encoding of an indexed PNG.

mod animation;
mod background;
mod banner;
mod border;
mod cache;
mod card;
mod drawing;
mod encode;
mod font;
mod frame;
mod labels;
mod lanes;
mod layout;
mod overlay;
mod paeth;
mod palette;
mod pieces;
mod ramps;
mod replay;
mod scene;
#[cfg(test)]
mod tests;
mod text;
mod theme;
mod tiles;
mod typeset;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{fmt, io};

pub(crate) use card::{
    Align, Card, Column, Contender, Graph, Key, Point, Row, Series, Side, Tie, Tint,
};
pub(crate) use labels::{Banner, Kind, Nameplate};
pub use replay::Replay;
pub use scene::{Arrow, Coordinates, Scene, Tone};
pub use theme::{Theme, UnknownTheme};

use crate::chess::Square;
use background::{Background, Highlight};
use frame::Frame;
use pieces::PieceSet;
use ramps::Ramps;
use tiles::Tiles;

/// Draws scenes. Make one and share it: it keeps the tiles that it has drawn.
#[derive(Default)]
pub struct Renderer {
    pieces: OnceLock<PieceSet>,
    has_own_pieces: bool,
    themes: [OnceLock<Box<Tiles>>; Theme::ALL.len()],
}

impl Renderer {
    /// A renderer with the built-in pieces. It does no work until the first picture.
    pub fn new() -> Renderer {
        Renderer::default()
    }

    /// A renderer with the pieces in a folder: `wK.svg`, `wQ.svg` and so on to `bP.svg`, in any
    /// letter case. All twelve are read and checked now.
    pub fn with_pieces(dir: &Path) -> Result<Renderer, RenderError> {
        Ok(Renderer {
            pieces: PieceSet::load(dir)?.into(),
            has_own_pieces: true,
            ..Renderer::default()
        })
    }

    /// The scene as a PNG file.
    pub fn png(&self, scene: &Scene) -> Result<Vec<u8>, RenderError> {
        let mut frame = self.frame(scene);
        if let Some(layer) = overlay::draw(scene) {
            frame.blend(&layer);
        }
        // A set with gradients would be spoilt by the loss of its colours.
        let file = match self.has_own_pieces {
            true => frame.png(),
            false => frame.small_png(),
        };
        file.map_err(|cause| RenderError::Encoding(cause.into()))
    }

    /// Each piece as SVG, with the name of its file: `wP.svg` and so on.
    pub(crate) fn piece_files(&self) -> impl Iterator<Item = (&'static str, &[u8])> {
        self.pieces.get_or_init(PieceSet::built_in).files()
    }

    /// All of a scene but its arrows and dots. The frames of one replay have the same palette.
    fn frame(&self, scene: &Scene) -> Frame {
        let pieces = self.pieces.get_or_init(PieceSet::built_in);
        let tiles = self.themes[scene.theme as usize]
            .get_or_init(|| Box::new(Tiles::new(scene.theme.colors(), pieces)));

        let mut palette = tiles.palette.clone();
        let ramps = Ramps::new(&mut palette, &tiles.colors, scene.banner.kind);
        let tile = |square: Square| {
            let background = Background {
                highlight: highlight(scene, square),
                dark: !square.is_light(),
            };
            tiles.square(pieces, background, scene.board.piece_at(square))
        };
        let files = layout::files(scene.orientation);
        let squares = layout::ranks(scene.orientation)
            .map(|rank| files.map(|file| tile(Square::new(file, rank))));
        let mut frame = Frame::new(palette, ramps.label.background(), &squares);
        banner::draw(&mut frame, scene, &ramps, pieces);
        border::draw(&mut frame, scene, &ramps, tiles, pieces);
        frame
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").finish_non_exhaustive()
    }
}

fn highlight(scene: &Scene, square: Square) -> Highlight {
    let touches = |(from, to)| square == from || square == to;
    if scene.check == Some(square) {
        Highlight::Check
    } else if scene.marks.contains(square) {
        Highlight::Marked
    } else if scene.last_move.is_some_and(touches) {
        Highlight::Moved
    } else {
        Highlight::None
    }
}

/// Why a set of pieces could not be used, or a picture could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The folder of pieces, or a file in it, could not be read.
    #[error("cannot read {}: {cause}. Check the path of the pieces and its permissions", path.display())]
    #[non_exhaustive]
    Unreadable {
        /// The folder or the file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The folder lacks some of the twelve files.
    #[error("{} has no {}. A set needs all twelve pieces", folder.display(), missing.join(", "))]
    #[non_exhaustive]
    MissingPieces {
        /// The folder.
        folder: PathBuf,
        /// The names that were looked for.
        missing: Vec<&'static str>,
    },
    /// A file is too large to be a piece.
    #[error("{} is larger than {} KiB. Simplify the drawing", path.display(), pieces::MAX_KIB)]
    #[non_exhaustive]
    HugePiece {
        /// The file.
        path: PathBuf,
    },
    /// A file is not SVG.
    #[error("{} is not usable SVG ({cause}). Save it again as plain SVG", path.display())]
    #[non_exhaustive]
    BrokenPiece {
        /// The file.
        path: PathBuf,
        /// What the parser said.
        cause: String,
    },
    /// A file is SVG, but would make an invisible piece.
    #[error("{} draws nothing. Text and bitmaps are not drawn: convert them to paths", path.display())]
    #[non_exhaustive]
    BlankPiece {
        /// The file.
        path: PathBuf,
    },
    /// The encoder failed.
    #[error("cannot encode the picture: {0}")]
    Encoding(io::Error),
}

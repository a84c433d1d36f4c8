//! Twelve SVG drawings, ours or an operator's, turned into pixels.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use super::RenderError;
use super::drawing::blank_pixmap;
use super::layout::{CAPTURED, SQUARE};
use super::palette::PixelCounts;
use crate::chess::{Color, Piece};

pub(super) const COUNT: usize = 12;

/// The largest file that is read. A detailed piece takes a few dozen kilobytes.
pub(super) const MAX_KIB: usize = 1024;

macro_rules! drawings {
    ($($name:literal)*) => {
        [$((
            concat!($name, ".svg"),
            include_str!(concat!("../../assets/pieces/", $name, ".svg")),
        )),*]
    };
}

/// Each piece's file name and our drawing of it, in the order of [`index`].
const BUILT_IN: [(&str, &str); COUNT] =
    drawings!("wP" "wN" "wB" "wR" "wQ" "wK" "bP" "bN" "bB" "bR" "bQ" "bK");

pub(super) fn index(piece: Piece) -> usize {
    usize::from(piece.color == Color::Black) * COUNT / 2 + piece.role as usize
}

pub(super) struct PieceSet(Vec<Drawing>);

struct Drawing {
    svg: Vec<u8>,
    on_square: Pixmap,
    as_captured: Pixmap,
}

impl PieceSet {
    pub fn built_in() -> PieceSet {
        let draw = |(_, svg): (_, &str)| {
            Drawing::new(svg.as_bytes()).expect("the built-in pieces are valid SVG")
        };
        PieceSet(BUILT_IN.map(draw).into())
    }

    pub fn load(folder: &Path) -> Result<PieceSet, RenderError> {
        let entries: Vec<PathBuf> = fs::read_dir(folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
            .map_err(|cause| RenderError::Unreadable {
                path: folder.to_owned(),
                cause,
            })?;

        let mut drawings = Vec::new();
        let mut missing = Vec::new();
        for (name, _) in BUILT_IN {
            match find(&entries, name) {
                Some(path) => drawings.push(Drawing::load(path)?),
                None => missing.push(name),
            }
        }
        if !missing.is_empty() {
            let folder = folder.to_owned();
            return Err(RenderError::MissingPieces { folder, missing });
        }
        Ok(PieceSet(drawings))
    }

    /// Each drawing with the name of its file: `wP.svg` and so on.
    pub fn files(&self) -> impl Iterator<Item = (&'static str, &[u8])> {
        let names = BUILT_IN.into_iter().map(|(name, _)| name);
        names.zip(self.0.iter().map(|drawing| drawing.svg.as_slice()))
    }

    pub fn on_square(&self, piece: Piece) -> &Pixmap {
        &self.0[index(piece)].on_square
    }

    pub fn as_captured(&self, piece: Piece) -> &Pixmap {
        &self.0[index(piece)].as_captured
    }

    pub fn pixel_counts(&self) -> PixelCounts {
        PixelCounts::of(self.0.iter().map(|drawing| &drawing.on_square))
    }
}

/// The file called `name` in any letter case. If there are several, the exact spelling wins.
fn find<'a>(paths: &'a [PathBuf], name: &str) -> Option<&'a PathBuf> {
    paths
        .iter()
        .filter(|path| {
            path.file_name()
                .is_some_and(|found| found.eq_ignore_ascii_case(name))
        })
        .min_by_key(|&path| (!path.ends_with(name), path))
}

impl Drawing {
    fn new(svg: &[u8]) -> Result<Drawing, resvg::usvg::Error> {
        let tree = Tree::from_data(svg, &Options::default(), &Resolvers::default())?;
        Ok(Drawing {
            svg: svg.to_vec(),
            on_square: rasterize(&tree, SQUARE),
            as_captured: rasterize(&tree, CAPTURED),
        })
    }

    fn load(path: &Path) -> Result<Drawing, RenderError> {
        let path = path.to_owned();
        let limit = MAX_KIB * 1024;
        let mut svg = Vec::new();
        let read =
            File::open(&path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut svg));
        if let Err(cause) = read {
            return Err(RenderError::Unreadable { path, cause });
        }
        if svg.len() > limit {
            return Err(RenderError::HugePiece { path });
        }
        match Drawing::new(svg.trim_ascii_start()) {
            Ok(drawing) if drawing.is_blank() => Err(RenderError::BlankPiece { path }),
            Ok(drawing) => Ok(drawing),
            Err(cause) => {
                let cause = cause.to_string();
                Err(RenderError::BrokenPiece { path, cause })
            }
        }
    }

    fn is_blank(&self) -> bool {
        let pixels = self.on_square.pixels();
        pixels.iter().all(|pixel| pixel.alpha() == 0)
    }
}

/// The drawing as large as will fit in a square, centred and with its proportions kept.
fn rasterize(tree: &Tree, side: usize) -> Pixmap {
    let mut pixmap = blank_pixmap(side, side);
    let (side, size) = (side as f32, tree.size());
    let scale = side / size.width().max(size.height());
    let inset = |length: f32| (side - length * scale) / 2.0;
    let transform = Transform::from_scale(scale, scale)
        .post_translate(inset(size.width()), inset(size.height()));
    resvg::render(tree, transform, &mut pixmap.as_mut());
    pixmap
}

//! One theme's palette, and its squares as tiles of palette indices, each drawn when first used.

use std::sync::OnceLock;

use resvg::tiny_skia::{Pixmap, PixmapPaint, Transform};

use super::background::{Background, Highlight};
use super::drawing::{blank_pixmap, color};
use super::layout::CAPTURED;
use super::paeth::{FilteredTile, filter_tile};
use super::palette::{Palette, PixelCounts};
use super::pieces::{self, PieceSet};
use super::theme::Colors;
use crate::chess::Piece;

/// How far the palette may grow for plain squares, then for tinted ones, then for a check. The
/// rest is for text and arrows. The built-in pieces need far fewer; colourful ones may need them all.
const PLAIN_COLORS: usize = 128;
const TINTED_COLORS: usize = 184;
const BOARD_COLORS: usize = 216;

pub(super) struct SquareTile {
    pub pixels: Vec<u8>,
    pub filtered: FilteredTile,
}

pub(super) struct Tiles {
    pub colors: Colors,
    /// The start of `palette`. Most of a picture is plain squares, and it compresses far better
    /// when they keep to a few neighbouring indices.
    plain: Palette,
    pub palette: Palette,
    /// For each background, a tile with each piece and then an empty one.
    squares: [[OnceLock<SquareTile>; pieces::COUNT + 1]; Background::COUNT],
    captures: [OnceLock<Vec<u8>>; pieces::COUNT],
}

impl Tiles {
    pub fn new(colors: Colors, pieces: &PieceSet) -> Tiles {
        let [light, dark] = colors.squares;
        let pixel_counts = pieces.pixel_counts();

        let mut plain = Palette::default();
        plain.include([light, dark, colors.foreground]);
        plain.cover_pieces(&pixel_counts.on(&colors.squares), PLAIN_COLORS);
        plain.sort_by_brightness();

        let mut palette = plain.clone();
        let tints = [colors.moved, colors.marked].concat();
        palette.include(tints.iter().copied());
        palette.cover_pieces(&pixel_counts.on(&tints), TINTED_COLORS);
        let checks = [false, true].map(|dark| {
            let highlight = Highlight::Check;
            Background { highlight, dark }.draw(&colors)
        });
        palette.cover(&PixelCounts::of(&checks).on(&[light]), BOARD_COLORS);
        palette.cover_pieces(&pixel_counts.on(&[colors.check]), BOARD_COLORS);

        Tiles {
            colors,
            plain,
            palette,
            squares: Default::default(),
            captures: Default::default(),
        }
    }

    pub fn square(
        &self,
        pieces: &PieceSet,
        background: Background,
        piece: Option<Piece>,
    ) -> &SquareTile {
        let slot = piece.map_or(pieces::COUNT, pieces::index);
        self.squares[background.index()][slot].get_or_init(|| {
            let mut tile = background.draw(&self.colors);
            if let Some(piece) = piece {
                place(&mut tile, pieces.on_square(piece));
            }
            let pixels = match background.highlight {
                Highlight::None => self.plain.quantize(&tile),
                _ => self.palette.quantize(&tile),
            };
            let filtered = filter_tile(&pixels);
            SquareTile { pixels, filtered }
        })
    }

    /// A captured piece, on the colour of a dark square: both sides' pieces show well on it.
    pub fn captured(&self, pieces: &PieceSet, piece: Piece) -> &[u8] {
        self.captures[pieces::index(piece)].get_or_init(|| {
            let mut tile = blank_pixmap(CAPTURED, CAPTURED);
            tile.fill(color(self.colors.squares[1], 255));
            place(&mut tile, pieces.as_captured(piece));
            self.plain.quantize(&tile)
        })
    }
}

fn place(tile: &mut Pixmap, piece: &Pixmap) {
    let paint = PixmapPaint::default();
    tile.draw_pixmap(0, 0, piece.as_ref(), &paint, Transform::identity(), None);
}

//! A picture with one palette index for each pixel, and drawing into it.

use std::ops::Range;

use resvg::tiny_skia::{FillRule, Mask, Path, Pixmap, Transform};

use super::layout::{BOARD_TOP, HEIGHT, MARGIN, SQUARE, WIDTH};
use super::paeth::FilteredTile;
use super::palette::{MAX_COLORS, Palette, Rgb, histogram, mix, over};
use super::tiles::SquareTile;

/// Steps of anti-aliasing at the edge of a mask, counting pure background and foreground.
const LEVELS: usize = 6;

/// The palette indices that blend from a background colour to a foreground colour.
#[derive(Clone, Copy)]
pub(super) struct Ramp([u8; LEVELS]);

impl Ramp {
    fn colors(background: Rgb, foreground: Rgb) -> [Rgb; LEVELS] {
        std::array::from_fn(|level| mix(background, foreground, (level * 255 / (LEVELS - 1)) as u8))
    }

    /// A ramp of new colours. Their indices are neighbours, so text in them compresses well.
    pub fn add(palette: &mut Palette, background: Rgb, foreground: Rgb) -> Ramp {
        Ramp(Ramp::colors(background, foreground).map(|color| palette.push(color)))
    }

    /// A ramp from one index to another, through the nearest colours that there are.
    pub fn between(palette: &Palette, background: u8, foreground: u8) -> Ramp {
        let [from, to] = [background, foreground].map(|it| palette.colors()[usize::from(it)]);
        let [_, blends @ .., _] = Ramp::colors(from, to);
        let [a, b, c, d] = blends.map(|color| palette.index_of(color));
        Ramp([background, a, b, c, d, foreground])
    }

    pub fn reversed(mut self) -> Ramp {
        self.0.reverse();
        self
    }

    /// For text that matters less.
    pub fn muted(self) -> Ramp {
        Ramp([0, 1, 2, 2, 3, 4].map(|level| self.0[level]))
    }

    pub fn background(self) -> u8 {
        self.0[0]
    }

    pub fn foreground(self) -> u8 {
        self.0[LEVELS - 1]
    }
}

/// A shape with no colour of its own: a level of a [`Ramp`] for each pixel that it covers.
pub(super) struct AlphaMask(Vec<Covered>);

struct Covered {
    x: u16,
    y: u8,
    level: u8,
}

impl AlphaMask {
    /// The part of `path` that lies in a box of this size. No path makes an empty mask.
    pub fn new(path: Option<Path>, width: usize, height: usize) -> AlphaMask {
        let (Some(path), Some(mut mask)) = (path, Mask::new(width as u32, height as u32)) else {
            return AlphaMask(Vec::new());
        };
        mask.fill_path(&path, FillRule::Winding, true, Transform::identity());
        AlphaMask::of_rows(mask.data().iter().copied(), width)
    }

    /// The light parts of a picture.
    pub fn of_brightness(picture: &Pixmap) -> AlphaMask {
        let covers = picture.pixels().iter().map(|pixel| pixel.green());
        AlphaMask::of_rows(covers, picture.width() as usize)
    }

    fn of_rows(covers: impl Iterator<Item = u8>, width: usize) -> AlphaMask {
        let levels = covers
            .map(level)
            .enumerate()
            .filter(|&(_, level)| level > 0);
        let covered = |(at, level)| Covered {
            x: (at % width) as u16,
            y: (at / width) as u8,
            level,
        };
        AlphaMask(levels.map(covered).collect())
    }
}

fn level(cover: u8) -> u8 {
    ((usize::from(cover) * (LEVELS - 1) + 127) / 255) as u8
}

/// A whole picture. Drawing that runs off its right or bottom edge is cut off.
pub(super) struct Frame {
    palette: Palette,
    pixels: Vec<u8>,
    /// The board's squares, for as long as nothing has been blended over them.
    squares: Vec<FilteredTile>,
}

impl Frame {
    /// A board of these squares, in the order of reading, with nothing around it yet.
    pub fn new(palette: Palette, background: u8, squares: &[[&SquareTile; 8]; 8]) -> Frame {
        let mut pixels = Vec::with_capacity(WIDTH * HEIGHT);
        pixels.resize(WIDTH * BOARD_TOP, background);
        for rank in squares {
            for line in 0..SQUARE {
                pixels.extend_from_slice(&[background; MARGIN]);
                for tile in rank {
                    pixels.extend_from_slice(&tile.pixels.as_chunks::<SQUARE>().0[line]);
                }
                pixels.extend_from_slice(&[background; MARGIN]);
            }
        }
        pixels.resize(WIDTH * HEIGHT, background);
        let filtered = squares
            .as_flattened()
            .iter()
            .map(|tile| tile.filtered.clone());
        Frame {
            palette,
            pixels,
            squares: filtered.collect(),
        }
    }

    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    pub fn pixels(&self) -> &[u8] {
        &self.pixels
    }

    pub fn squares(&self) -> &[FilteredTile] {
        &self.squares
    }

    /// The rows from `y` down, each cut to `columns`.
    fn rows(&mut self, columns: Range<usize>, y: usize) -> impl Iterator<Item = &mut [u8]> {
        let columns = columns.start.min(WIDTH)..columns.end.min(WIDTH);
        let rows = self.pixels.chunks_exact_mut(WIDTH).skip(y);
        rows.map(move |row| &mut row[columns.clone()])
    }

    pub fn fill(&mut self, columns: Range<usize>, rows: Range<usize>, index: u8) {
        for row in self.rows(columns, rows.start).take(rows.len()) {
            row.fill(index);
        }
    }

    /// Copies in a tile that is `side` pixels wide, but not its pixels of the index `clear`.
    pub fn stamp(&mut self, tile: &[u8], side: usize, clear: u8, x: usize, y: usize) {
        for (row, source) in self.rows(x..x + side, y).zip(tile.chunks_exact(side)) {
            for (pixel, &index) in row.iter_mut().zip(source) {
                *pixel = if index == clear { *pixel } else { index };
            }
        }
    }

    pub fn draw_mask(&mut self, mask: &AlphaMask, ramp: Ramp, x: usize, y: usize) {
        for covered in &mask.0 {
            let (x, y) = (x + covered.x as usize, y + covered.y as usize);
            if x < WIDTH && y < HEIGHT {
                self.pixels[y * WIDTH + x] = ramp.0[covered.level as usize];
            }
        }
    }

    /// Blends in a full-colour layer of the frame's own size, and spends what is left of the
    /// palette on the new colours.
    pub fn blend(&mut self, layer: &Pixmap) {
        self.squares.clear();
        let colors = self.palette.colors();
        let changes: Vec<(&mut u8, Rgb)> = (self.pixels.iter_mut().zip(layer.pixels()))
            .filter(|(_, top)| top.alpha() > 0)
            .map(|(pixel, &top)| {
                let color = over(top, colors[usize::from(*pixel)]);
                (pixel, color)
            })
            .collect();

        let histogram = histogram(&changes, |&(_, color)| color);
        self.palette.cover(&histogram, MAX_COLORS);

        let mut index_of = self.palette.matcher();
        for (pixel, color) in changes {
            *pixel = index_of(color);
        }
    }
}

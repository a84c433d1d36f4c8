//! Writing palette indices as a PNG file, with slower compression only where the file is too large.

use png::{BitDepth, ColorType, DeflateCompression, Encoder, EncodingError, Filter};

use super::frame::Frame;
use super::layout::WIDTH;
use super::paeth::{self, FilteredTile};
use super::palette::{Palette, histogram};

/// A PNG larger than this is worth compressing again, in about ten times the time.
const BYTE_BUDGET: usize = 32_000;

/// The palettes that a board tries if it is still too large, as with many arrows and dense names.
const FEWER_COLORS: [usize; 4] = [64, 28, 16, 12];

impl Frame {
    pub fn png(&self) -> Result<Vec<u8>, EncodingError> {
        png(self.palette(), self.pixels(), WIDTH, self.squares())
    }

    /// A PNG that gives up colours if it must, to keep within the budget.
    pub fn small_png(&self) -> Result<Vec<u8>, EncodingError> {
        let mut file = self.png()?;
        for colors in FEWER_COLORS {
            if file.len() > BYTE_BUDGET {
                file = self.png_with_colors(colors)?;
            }
        }
        Ok(file)
    }

    /// A PNG in only the most needed `count` of its colours, at the best compression.
    fn png_with_colors(&self, count: usize) -> Result<Vec<u8>, EncodingError> {
        let colors = self.palette().colors();
        let histogram = histogram(self.pixels(), |&index| colors[usize::from(index)]);
        let mut fewer = Palette::default();
        fewer.cover_exactly(&histogram, count);
        fewer.sort_by_brightness();
        let nearest = Vec::from_iter(colors.iter().map(|&color| fewer.index_of(color)));
        let pixels = Vec::from_iter(self.pixels().iter().map(|&it| nearest[usize::from(it)]));
        encode(&fewer, &pixels, WIDTH, Deflate::Level(9))
    }
}

/// Rows of `width` palette indices as a PNG file.
pub(super) fn png(
    palette: &Palette,
    pixels: &[u8],
    width: usize,
    squares: &[FilteredTile],
) -> Result<Vec<u8>, EncodingError> {
    match encode(palette, pixels, width, Deflate::Fastest(squares))? {
        fast if fast.len() <= BYTE_BUDGET => Ok(fast),
        _ => encode(palette, pixels, width, Deflate::Level(6)),
    }
}

#[derive(Clone, Copy)]
enum Deflate<'a> {
    Fastest(&'a [FilteredTile]),
    Level(u8),
}

fn encode(
    palette: &Palette,
    pixels: &[u8],
    width: usize,
    deflate: Deflate,
) -> Result<Vec<u8>, EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_palette(palette.colors().as_flattened());
    if let Deflate::Level(level) = deflate {
        encoder.set_deflate_compression(DeflateCompression::Level(level));
        // Unfiltered, the tiles that repeat along a rank are found and stored once.
        encoder.set_filter(Filter::NoFilter);
    }
    let mut writer = encoder.write_header()?;
    match deflate {
        Deflate::Level(_) => writer.write_image_data(pixels)?,
        Deflate::Fastest(squares) => {
            writer.write_chunk(png::chunk::IDAT, &paeth::compress(pixels, width, squares)?)?
        }
    }
    writer.finish()?;
    Ok(bytes)
}

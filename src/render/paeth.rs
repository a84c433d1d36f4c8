//! The image data of a PNG, filtered by Paeth's predictor and given to the fastest deflate.
//!
//! That deflate shortens only runs of zeros. Paeth makes them along level and upright edges alike,
//! which saves a third of the bytes that the Up filter takes. The `png` crate would give the same
//! bytes, but it works out every pixel, where most of a board repeats the row above or is a
//! square that has been filtered before.

use std::io;
use std::sync::Arc;

use super::layout::{BOARD, BOARD_TOP, MARGIN, SQUARE};

/// The number that says, at the start of a row, how it is filtered.
const PAETH: u8 = 4;
const BLOCK: usize = 16;

type Block = [u8; BLOCK];

/// A square's tile, filtered. Its first row and column depend on its neighbours, and mean nothing.
pub(super) type FilteredTile = Arc<[[u8; SQUARE]]>;

pub(super) fn filter_tile(pixels: &[u8]) -> FilteredTile {
    let (rows, mut filtered) = (pixels.as_chunks::<SQUARE>().0, [[0; SQUARE]; SQUARE]);
    for (pair, out) in rows.windows(2).zip(&mut filtered[1..]) {
        filter(&pair[1], &pair[0], out);
    }
    filtered.into()
}

/// The zlib stream for rows of `width` pixels, each of one byte. `squares` are those of a board
/// that nothing has been drawn over, as they are read; any other picture has none.
pub(super) fn compress(
    pixels: &[u8],
    width: usize,
    squares: &[FilteredTile],
) -> io::Result<Vec<u8>> {
    let mut deflate = fdeflate::Compressor::new(Vec::with_capacity(pixels.len() / 16))?;
    let (mut repeated, mut filtered) = (vec![0; 1 + width], vec![0; 1 + width]);
    (repeated[0], filtered[0]) = (PAETH, PAETH);
    let mut above = &repeated[1..];
    for (y, row) in pixels.chunks_exact(width).enumerate() {
        if row == above {
            deflate.write_data(&repeated)?;
            continue;
        }
        let out = &mut filtered[1..];
        out[0] = row[0].wrapping_sub(above[0]);
        let inner = y.checked_sub(BOARD_TOP).filter(|y| y % SQUARE > 0);
        match inner.and_then(|y| Some((squares.as_chunks().0.get(y / SQUARE)?, y % SQUARE))) {
            Some((rank, line)) => filter_across(rank, line, row, above, out),
            None => filter(row, above, out),
        }
        deflate.write_data(&filtered)?;
        above = row;
    }
    deflate.finish()
}

/// Like [`filter`], for a row that crosses each square of `rank` at its `line`.
fn filter_across(rank: &[FilteredTile; 8], line: usize, row: &[u8], above: &[u8], out: &mut [u8]) {
    // The margins are rounded up to whole blocks.
    let (left, right) = (
        1 + MARGIN.next_multiple_of(BLOCK),
        row.len() - 1 - MARGIN.next_multiple_of(BLOCK),
    );
    filter(&row[..left], &above[..left], &mut out[..left]);
    filter(&row[right..], &above[right..], &mut out[right..]);
    for (tile, x) in rank.iter().zip((MARGIN..MARGIN + BOARD).step_by(SQUARE)) {
        out[x..x + SQUARE].copy_from_slice(&tile[line]);
        out[x] = row[x].wrapping_sub(predict(row[x - 1], above[x], above[x - 1]));
    }
}

/// Filters all of a row but its first pixel.
fn filter(row: &[u8], above: &[u8], out: &mut [u8]) {
    let (blocks, rest) = out[1..].as_chunks_mut::<BLOCK>();
    let [here, left, up, corner] =
        [&row[1..], row, &above[1..], above].map(|pixels| pixels.as_chunks::<BLOCK>().0);
    let inputs = here.iter().zip(left).zip(up).zip(corner);
    for (out, (((here, left), up), corner)) in blocks.iter_mut().zip(inputs) {
        *out = if here == up && left[0] == corner[0] {
            [0; BLOCK]
        } else {
            residuals(here, left, up, corner)
        };
    }
    for (x, out) in (row.len() - rest.len()..).zip(rest) {
        *out = row[x].wrapping_sub(predict(row[x - 1], above[x], above[x - 1]));
    }
}

/// By how much the predictor misses each pixel of a block.
fn residuals(here: &Block, left: &Block, up: &Block, corner: &Block) -> Block {
    let mut residuals = *here;
    for x in 0..BLOCK {
        residuals[x] = here[x].wrapping_sub(predict(left[x], up[x], corner[x]));
    }
    residuals
}

/// Whichever is nearest to `left + up - corner`. It keeps within bytes, so that a whole block fits
/// one vector register.
fn predict(left: u8, up: u8, corner: u8) -> u8 {
    let (to_left, to_up) = (up.abs_diff(corner), left.abs_diff(corner));
    let corner_is_between = (left < corner) != (up < corner);
    let to_corner = to_left.abs_diff(to_up) | if corner_is_between { 0 } else { u8::MAX };
    let (nearer, to_nearer) = (if to_left <= to_up { left } else { up }, to_left.min(to_up));
    if to_nearer <= to_corner {
        nearer
    } else {
        corner
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn it_gives_the_same_bytes_as_the_png_crate() {
        let mut random = StdRng::seed_from_u64(1);
        for (width, change) in [(1, 0.1), (16, 0.1), (17, 0.02), (70, 0.02), (333, 0.2)] {
            let (mut row, mut pixels) = (vec![0_u8; width], Vec::new());
            for _ in 0..400 {
                for pixel in &mut row {
                    if random.random_bool(change) {
                        *pixel = random.random::<u8>() >> random.random_range(0..8);
                    }
                }
                pixels.extend(&row);
            }
            let mut file = Vec::new();
            let mut encoder = png::Encoder::new(&mut file, width as u32, 400);
            encoder.set_deflate_compression(png::DeflateCompression::FdeflateUltraFast);
            encoder.set_filter(png::Filter::Paeth);
            let mut writer = encoder.write_header().unwrap();
            writer.write_image_data(&pixels).unwrap();
            writer.finish().unwrap();
            let ours = compress(&pixels, width, &[]).unwrap();
            assert!(file.windows(ours.len()).any(|data| data == ours), "{width}");
        }
    }
}

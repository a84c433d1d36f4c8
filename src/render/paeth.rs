//! The image data of a PNG, filtered by Paeth's predictor and given to the fastest deflate.
//!
//! That deflate shortens only runs of zeros. Paeth makes them along level and upright edges alike,
//! which saves a third of the bytes that the Up filter takes. The `png` crate would give the same
//! bytes, but it works out every pixel, where most of a board merely repeats the row above.

use std::io;

/// The number that says, at the start of a row, how it is filtered.
const PAETH: u8 = 4;
const BLOCK: usize = 16;

type Block = [u8; BLOCK];

/// The zlib stream for rows of `width` pixels, each of one byte.
pub(super) fn compress(pixels: &[u8], width: usize) -> io::Result<Vec<u8>> {
    let mut deflate = fdeflate::Compressor::new(Vec::new())?;
    let (blank, mut filtered) = (vec![0; width], vec![PAETH; 1 + width]);
    let mut above = &blank[..];
    for row in pixels.chunks_exact(width) {
        filter(row, above, &mut filtered[1..]);
        deflate.write_data(&filtered)?;
        above = row;
    }
    deflate.finish()
}

fn filter(row: &[u8], above: &[u8], out: &mut [u8]) {
    if row == above {
        return out.fill(0);
    }
    out[0] = row[0].wrapping_sub(above[0]);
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
            let ours = compress(&pixels, width).unwrap();
            assert!(file.windows(ours.len()).any(|data| data == ours), "{width}");
        }
    }
}

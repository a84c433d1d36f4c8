//! Colour quantisation: choosing a palette, and finding the closest colour in it.

use std::collections::{BTreeMap, HashMap};

use resvg::tiny_skia::{Pixmap, PremultipliedColorU8};

pub(super) type Rgb = [u8; 3];

/// How many pixels have each colour. Ordered, so that a palette comes out the same every time.
pub(super) type Histogram = BTreeMap<Rgb, u32>;

/// The most colours that a one-byte index can address.
pub(super) const MAX_COLORS: usize = 256;

/// The error that is too small to see, in levels of grey out of 255: on average, and in one pixel.
const MEAN_ERROR: u64 = 3;
const WORST_ERROR: u64 = 24;
/// The mean error for pieces. Theirs is all at edges, where it shows less than on a gradient, and
/// fewer colours there keep a full board within its size at the fastest compression.
const EDGE_ERROR: u64 = 5;

/// What red, green and blue each add to brightness, in tenths.
const WEIGHTS: [u32; 3] = [3, 6, 1];

#[derive(Clone, Debug, Default)]
pub(super) struct Palette(Vec<Rgb>);

impl Palette {
    pub fn colors(&self) -> &[Rgb] {
        &self.0
    }

    /// Adds colours that must come out exactly, while there is room.
    pub fn include(&mut self, colors: impl IntoIterator<Item = Rgb>) {
        for color in colors {
            if self.0.len() < MAX_COLORS && !self.0.contains(&color) {
                self.0.push(color);
            }
        }
    }

    /// Adds a colour even if it is there already, and gives its index.
    pub fn push(&mut self, color: Rgb) -> u8 {
        if self.0.len() == MAX_COLORS {
            return self.index_of(color);
        }
        self.0.push(color);
        (self.0.len() - 1) as u8
    }

    /// Keeps adding the colour of `histogram` with the largest total error, until the error is too
    /// small to see or the palette has `limit` colours.
    ///
    /// Colours from `histogram` itself, unlike averages, keep flat areas exact.
    pub fn cover(&mut self, histogram: &Histogram, limit: usize) {
        self.cover_within(histogram, limit, MEAN_ERROR);
    }

    /// The same for the colours of pieces.
    pub fn cover_pieces(&mut self, histogram: &Histogram, limit: usize) {
        self.cover_within(histogram, limit, EDGE_ERROR);
    }

    /// The same, but it stops only at `limit` colours or when it has them all.
    pub fn cover_exactly(&mut self, histogram: &Histogram, limit: usize) {
        self.cover_within(histogram, limit, 0);
    }

    fn cover_within(&mut self, histogram: &Histogram, limit: usize, mean_error: u64) {
        let allowed = |error: u64| u64::from(WEIGHTS.iter().sum::<u32>()) * error * error;
        let pixels: u64 = histogram.values().copied().map(u64::from).sum();
        let mut errors: Vec<ColorError> = histogram
            .iter()
            .map(|(&color, &pixels)| ColorError {
                color,
                pixels,
                distance: closest(&self.0, color).1,
            })
            .collect();

        while self.0.len() < limit {
            let blurred =
                errors.iter().map(ColorError::total).sum::<u64>() > pixels * allowed(mean_error);
            let worst = errors
                .iter()
                .filter(|error| blurred || u64::from(error.distance) > allowed(WORST_ERROR))
                .max_by_key(|error| error.total());
            let Some(&ColorError { color, .. }) = worst else {
                break;
            };
            self.0.push(color);
            for error in &mut errors {
                error.distance = error.distance.min(distance(error.color, color));
            }
        }
    }

    /// Gives similar colours similar indices. PNG stores the difference between a pixel and its
    /// neighbour, and a small difference takes fewer bits.
    pub fn sort_by_brightness(&mut self) {
        self.0.sort_by_key(|&color| distance(color, [0; 3]));
    }

    pub fn index_of(&self, color: Rgb) -> u8 {
        closest(&self.0, color).0
    }

    /// A function like [`Palette::index_of`] that remembers its answers, for use on every pixel.
    pub fn matcher(&self) -> impl FnMut(Rgb) -> u8 {
        let mut known = HashMap::new();
        move |color| *known.entry(color).or_insert_with(|| self.index_of(color))
    }

    /// The index for each pixel of an opaque picture.
    pub fn quantize(&self, picture: &Pixmap) -> Vec<u8> {
        let mut index_of = self.matcher();
        let mut indices = Vec::with_capacity(picture.pixels().len());
        for run in picture.pixels().chunk_by(PartialEq::eq) {
            indices.resize(indices.len() + run.len(), index_of(over(run[0], [0; 3])));
        }
        indices
    }
}

/// How many of `pixels` have each colour.
pub(super) fn histogram<P: PartialEq>(pixels: &[P], color_of: impl Fn(&P) -> Rgb) -> Histogram {
    let mut histogram = Histogram::new();
    for run in pixels.chunk_by(PartialEq::eq) {
        *histogram.entry(color_of(&run[0])).or_default() += run.len() as u32;
    }
    histogram
}

/// A colour, how many pixels have it, and its distance from the palette.
struct ColorError {
    color: Rgb,
    pixels: u32,
    distance: u32,
}

impl ColorError {
    fn total(&self) -> u64 {
        u64::from(self.pixels) * u64::from(self.distance)
    }
}

fn closest(colors: &[Rgb], color: Rgb) -> (u8, u32) {
    // One number holds both, so that the search needs no branch.
    let ranked = (0..)
        .zip(colors)
        .map(|(index, &it)| distance(color, it) << 8 | index);
    ranked
        .min()
        .map_or((0, u32::MAX), |least| (least as u8, least >> 8))
}

fn distance(a: Rgb, b: Rgb) -> u32 {
    let channel = |i: usize| WEIGHTS[i] * u32::from(a[i].abs_diff(b[i])).pow(2);
    channel(0) + channel(1) + channel(2)
}

/// The colour `share` 255ths of the way from `from` to `to`.
pub(super) fn mix(from: Rgb, to: Rgb, share: u8) -> Rgb {
    [0, 1, 2].map(|i| scale(from[i], !share).saturating_add(scale(to[i], share)))
}

/// What a pixel that may be translucent looks like on `background`.
pub(super) fn over(pixel: PremultipliedColorU8, background: Rgb) -> Rgb {
    let blend = |top: u8, bottom| top.saturating_add(scale(bottom, !pixel.alpha()));
    [
        blend(pixel.red(), background[0]),
        blend(pixel.green(), background[1]),
        blend(pixel.blue(), background[2]),
    ]
}

fn scale(value: u8, share: u8) -> u8 {
    ((u16::from(value) * u16::from(share) + 127) / 255) as u8
}

/// Each distinct pixel of some pictures, transparent ones apart, and how often it occurs.
pub(super) struct PixelCounts(Vec<(PremultipliedColorU8, u32)>);

impl PixelCounts {
    pub fn of<'a>(pictures: impl IntoIterator<Item = &'a Pixmap>) -> PixelCounts {
        let mut seen = HashMap::new();
        for picture in pictures {
            for run in picture.pixels().chunk_by(PartialEq::eq) {
                let pixel = run[0];
                let key = [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()];
                if pixel.alpha() > 0 {
                    seen.entry(key).or_insert((pixel, 0)).1 += run.len() as u32;
                }
            }
        }
        PixelCounts(seen.into_values().collect())
    }

    /// The colours that these pixels make on each of `backgrounds`.
    pub fn on(&self, backgrounds: &[Rgb]) -> Histogram {
        let mut histogram = Histogram::new();
        for &(pixel, count) in &self.0 {
            for &background in backgrounds {
                *histogram.entry(over(pixel, background)).or_default() += count;
            }
        }
        histogram
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn greys() -> Histogram {
        (0..=255).map(|level| ([level; 3], 1)).collect()
    }

    #[test]
    fn a_flat_area_keeps_its_exact_color() {
        let mut histogram = greys();
        histogram.insert([200, 30, 40], 5000);
        let mut palette = Palette::default();
        palette.cover(&histogram, 4);
        assert_eq!(palette.colors().len(), 4);
        assert!(palette.colors().contains(&[200, 30, 40]));
    }

    #[test]
    fn covering_stops_once_the_error_is_too_small_to_see() {
        let mut palette = Palette::default();
        palette.cover(&greys(), MAX_COLORS);
        assert!(palette.colors().len() < 40);
        for level in 0..=255 {
            let [found, ..] = palette.colors()[usize::from(palette.index_of([level; 3]))];
            assert!(found.abs_diff(level) <= 8, "{level} became {found}");
        }
    }

    #[test]
    fn a_full_palette_takes_no_more() {
        let mut palette = Palette::default();
        palette.include(greys().into_keys().chain([[255, 0, 0]]));
        assert_eq!(palette.colors().len(), MAX_COLORS);
        assert_eq!(palette.index_of([255; 3]), 255);
    }
}

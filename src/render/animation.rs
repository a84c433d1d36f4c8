//! A replay as a looping GIF, in which each frame holds only what differs from the one before.

use std::io;

use gif::{DisposalMethod, Encoder, EncodingError, Repeat};
use salzweg::encoder::GifStyleEncoder;

use super::frame::Frame;
use super::layout::{HEIGHT, WIDTH};
use super::palette::MAX_COLORS;
use super::{RenderError, Renderer, Replay};

/// Well under the least that Discord lets a bot upload, and quick to send over a slow line.
const MOST_BYTES: usize = 4_000_000;

/// How many frames a game gets when it is too long for one frame for each ply. Each changes many
/// squares, and costs as much as several plies.
const LONG_STEPS: usize = 200;

/// How long a frame stays, in hundredths of a second.
const DELAY: u16 = 80;
const LAST_DELAY: u16 = 400;

/// The index of a pixel that stays as it was. A board's palette never grows this far.
const UNCHANGED: u8 = u8::MAX;
const INDEX_BITS: u8 = 8;

impl Renderer {
    /// The replay as a GIF file of at most 4 MB.
    ///
    /// It has a frame for the start and one for each ply. A game of over 600 plies is shown in 200
    /// even steps, and the steps are halved in number for as long as the file is too large.
    ///
    /// ```
    /// use rookery::chess::{Line, Position};
    /// use rookery::render::{Renderer, Replay};
    ///
    /// let line = Line::new(Position::start()).followed_by("e2e4 e7e5").unwrap();
    /// let gif = Renderer::new().gif(&Replay::new(line))?;
    /// assert!(gif.starts_with(b"GIF89a"));
    /// # Ok::<(), rookery::render::RenderError>(())
    /// ```
    pub fn gif(&self, replay: &Replay) -> Result<Vec<u8>, RenderError> {
        self.gif_within(replay, MOST_BYTES)
            .map_err(|cause| RenderError::Encoding(io::Error::other(cause)))
    }

    pub(super) fn gif_within(
        &self,
        replay: &Replay,
        most_bytes: usize,
    ) -> Result<Vec<u8>, EncodingError> {
        let plies = replay.line.moves().len();
        let mut steps = match plies {
            ..=Replay::MOST_PLIES => plies,
            _ => LONG_STEPS,
        };
        while steps > 1 {
            let writer = self.write_frames(replay, steps, most_bytes)?;
            if writer.len() <= most_bytes {
                return writer.encoder.into_inner();
            }
            steps /= 2;
        }
        let writer = self.write_frames(replay, steps, usize::MAX)?;
        writer.encoder.into_inner()
    }

    /// Writes the start and `steps` evenly spaced frames, but stops once past `most_bytes`.
    fn write_frames(
        &self,
        replay: &Replay,
        steps: usize,
        most_bytes: usize,
    ) -> Result<GifWriter, EncodingError> {
        let plies = replay.line.moves().len();
        let mut scenes = (0..).zip(replay.scenes());
        let mut writer = GifWriter::new(&self.frame(&replay.last_scene()))?;
        for step in 0..=steps {
            let due = (step * plies).checked_div(steps).unwrap_or(0);
            if let Some((_, scene)) = scenes.find(|&(ply, _)| ply == due) {
                let delay = if step == steps { LAST_DELAY } else { DELAY };
                writer.add(self.frame(&scene), delay)?;
            }
            if writer.len() > most_bytes {
                break;
            }
        }
        Ok(writer)
    }
}

/// Encodes a GIF frame by frame.
struct GifWriter {
    encoder: Encoder<Vec<u8>>,
    shown: Option<Frame>,
}

impl GifWriter {
    /// For frames with the palette of `model`.
    fn new(model: &Frame) -> Result<GifWriter, EncodingError> {
        let mut colors = model.palette().colors().to_vec();
        colors.resize(MAX_COLORS, [0; 3]);
        let (width, height) = (WIDTH as u16, HEIGHT as u16);
        let mut encoder = Encoder::new(Vec::new(), width, height, colors.as_flattened())?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(GifWriter {
            encoder,
            shown: None,
        })
    }

    fn add(&mut self, next: Frame, delay: u16) -> Result<(), EncodingError> {
        let frame = match &self.shown {
            Some(shown) => difference(shown.pixels(), next.pixels()),
            None => gif::Frame {
                width: WIDTH as u16,
                height: HEIGHT as u16,
                buffer: next.pixels().into(),
                ..gif::Frame::default()
            },
        };
        let compressed = compress(&frame.buffer)?;
        self.encoder.write_lzw_pre_encoded_frame(&gif::Frame {
            delay,
            dispose: DisposalMethod::Keep,
            buffer: compressed.into(),
            ..frame
        })?;
        self.shown = Some(next);
        Ok(())
    }

    /// The size of the file, with the byte that will close it.
    fn len(&self) -> usize {
        self.encoder.get_ref().len() + 1
    }
}

/// The `gif` crate's own LZW takes half as long again over runs of unchanged pixels.
fn compress(pixels: &[u8]) -> io::Result<Vec<u8>> {
    let mut compressed = vec![INDEX_BITS];
    GifStyleEncoder::encode(pixels, &mut compressed, INDEX_BITS).map_err(io::Error::other)?;
    Ok(compressed)
}

/// The smallest rectangle that turns `old` into `new`, transparent wherever they agree.
fn difference(old: &[u8], new: &[u8]) -> gif::Frame<'static> {
    let (old, new) = (old.as_chunks::<WIDTH>().0, new.as_chunks::<WIDTH>().0);
    let rows = span(HEIGHT, |y| old[y] != new[y]);
    let pairs = || old[rows.clone()].iter().zip(&new[rows.clone()]);

    // Whole rows at a time, with no branch, so that this compiles to vector instructions.
    let mut changes = [0; WIDTH];
    for (old, new) in pairs() {
        for x in 0..WIDTH {
            changes[x] |= old[x] ^ new[x];
        }
    }
    let columns = span(WIDTH, |x| changes[x] != 0);

    let mut buffer = Vec::with_capacity(rows.len() * columns.len());
    for (old, new) in pairs() {
        let pixels = old[columns.clone()].iter().zip(&new[columns.clone()]);
        buffer.extend(pixels.map(|(&old, &new)| if old == new { UNCHANGED } else { new }));
    }
    gif::Frame {
        left: columns.start as u16,
        top: rows.start as u16,
        width: columns.len() as u16,
        height: rows.len() as u16,
        transparent: Some(UNCHANGED),
        buffer: buffer.into(),
        ..gif::Frame::default()
    }
}

/// From the first index below `end` that has changed to the last. Never empty, since a frame may
/// not be.
fn span(end: usize, has_changed: impl Fn(usize) -> bool) -> std::ops::Range<usize> {
    let first = (0..end).find(|&index| has_changed(index)).unwrap_or(0);
    let last = (first..end).rfind(|&index| has_changed(index));
    first..last.unwrap_or(first) + 1
}

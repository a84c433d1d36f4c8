//! What every card is drawn on: the board's frame with a title, and the board's colours.

use std::ops::Range;

use resvg::tiny_skia::{Path, PathBuilder, Pixmap, Rect, Transform};

use super::sized_font::Font;
use super::{Align, Tint};
use crate::render::drawing::{blank_pixmap, color, fill_path, paint, stroke_path};
use crate::render::palette::{MAX_COLORS, Palette, Rgb, histogram, mix, over};
use crate::render::{RenderError, Theme, encode, layout};

pub(super) const MARGIN: f32 = layout::MARGIN as f32;
/// A card's body is as wide as the board unless it needs more.
pub(super) const BODY: f32 = layout::BOARD as f32;

pub(super) struct CardColors {
    pub frame: Rgb,
    /// Text on the frame, and its muted form.
    pub label: Rgb,
    pub muted_label: Rgb,
    pub background: Rgb,
    /// Every other row, and gridlines.
    pub stripe: Rgb,
    pub band: Rgb,
    pub highlight: Rgb,
    /// Text on the background, and its muted form.
    pub text: Rgb,
    pub muted: Rgb,
    /// The slot of someone who is out, and one that nobody has reached.
    pub lost: Rgb,
    pub vacant: Rgb,
}

impl CardColors {
    pub fn new() -> CardColors {
        let theme = Theme::default().colors();
        let [light, dark] = theme.squares;
        CardColors {
            frame: theme.border,
            label: light,
            muted_label: mix(theme.label, theme.border, 60),
            background: light,
            stripe: mix(light, dark, 48),
            band: dark,
            highlight: theme.moved[0],
            text: theme.foreground,
            muted: mix(theme.foreground, dark, 110),
            lost: mix(light, dark, 130),
            vacant: mix(theme.border, dark, 50),
        }
    }
}

pub(super) struct Canvas {
    pub pixmap: Pixmap,
    /// Where the body starts, below the title.
    pub top: f32,
}

impl Canvas {
    /// A frame round a body of this size.
    pub fn new(title: &str, subtitle: &str, width: f32, height: f32) -> Canvas {
        let colors = CardColors::new();
        // A wide card is shown smaller, and its title should still be read at a glance.
        let scale = (width / (1.5 * BODY)).clamp(1.0, 2.0);
        let top = (if subtitle.is_empty() { 76.0 } else { 108.0 } * scale).round();
        let mut pixmap = blank_pixmap(
            (width + 2.0 * MARGIN).ceil() as usize,
            (top + height + MARGIN).ceil() as usize,
        );
        pixmap.fill(color(colors.frame, 255));
        let mut canvas = Canvas { pixmap, top };
        for (text, size, middle, rgb) in [
            (title, 34.0, 40.0, colors.label),
            (subtitle, 22.0, 79.0, colors.muted_label),
        ] {
            let (font, span) = (&mut Font::new(size * scale), MARGIN..MARGIN + width);
            canvas.write(font, text, span, middle * scale, Align::Left, rgb);
        }
        canvas
    }

    /// Writes one line within `span`, centred on the height `middle`.
    pub fn write(
        &mut self,
        font: &mut Font,
        text: &str,
        span: Range<f32>,
        middle: f32,
        align: Align,
        rgb: Rgb,
    ) {
        let room = span.end - span.start;
        let size = font.size;
        // Half a pixel of tolerance, since a span is a sum of text widths and has rounding errors.
        let text = font.fit(text, room + 0.5);
        let spare = room - text.width(size);
        let indent = match align {
            Align::Left => 0.0,
            Align::Center => spare / 2.0,
            Align::Right => spare,
        };
        self.fill(text.outline(size, span.start + indent, middle), rgb, 255);
    }

    /// A rectangle on whole pixels.
    pub fn rect(&mut self, x: Range<f32>, y: Range<f32>, rgb: Rgb) {
        let [left, top, right, bottom] = [x.start, y.start, x.end, y.end].map(f32::round);
        if let Some(rect) = Rect::from_ltrb(left, top, right, bottom) {
            (self.pixmap).fill_rect(rect, &paint(rgb, 255), Transform::identity(), None);
        }
    }

    pub fn dot(&mut self, (x, y): (f32, f32), radius: f32, rgb: Rgb) {
        self.fill(PathBuilder::from_circle(x, y, radius), rgb, 255);
    }

    pub fn line(&mut self, points: &[(f32, f32)], width: f32, rgb: Rgb) {
        if let Some(path) = polyline(points) {
            stroke_path(&mut self.pixmap, &path, &paint(rgb, 255), width, None);
        }
    }

    /// Fills the area that the points enclose.
    pub fn area(&mut self, points: &[(f32, f32)], rgb: Rgb, alpha: u8) {
        self.fill(polyline(points), rgb, alpha);
    }

    fn fill(&mut self, path: Option<Path>, rgb: Rgb, alpha: u8) {
        if let Some(path) = path {
            fill_path(&mut self.pixmap, &path, &paint(rgb, alpha));
        }
    }

    pub fn png(&self) -> Result<Vec<u8>, RenderError> {
        let histogram = histogram(self.pixmap.pixels(), |&pixel| over(pixel, [0; 3]));
        let colors = CardColors::new();
        let mut palette = Palette::default();
        palette.include([colors.frame, colors.background, colors.stripe, colors.band]);
        palette.include([colors.highlight, colors.text, colors.lost, colors.vacant]);
        palette.include([colors.muted_label, colors.muted]);
        palette.include([Tint::Win, Tint::Draw, Tint::Loss].map(Tint::rgb));
        palette.cover(&histogram, MAX_COLORS);

        let indices = palette.quantize(&self.pixmap);
        encode::png(&palette, &indices, self.pixmap.width() as usize, &[])
            .map_err(|cause| RenderError::Encoding(cause.into()))
    }
}

fn polyline(points: &[(f32, f32)]) -> Option<Path> {
    let (&(x, y), rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    for &(x, y) in rest {
        path.line_to(x, y);
    }
    path.finish()
}

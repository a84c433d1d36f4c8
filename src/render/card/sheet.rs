//! What every card is drawn on: the board's frame with a title, and the board's colours.

use std::ops::Range;

use resvg::tiny_skia::{
    FillRule, LineCap, LineJoin, Path, PathBuilder, Pixmap, Rect, Stroke, Transform,
};

use super::Align;
use super::lettering::Face;
use crate::render::ground::{canvas, color, paint};
use crate::render::palette::{MAX_COLORS, Palette, Rgb, Tally, mix, over};
use crate::render::{RenderError, Theme, frame, layout};

pub(super) const MARGIN: f32 = layout::MARGIN as f32;
/// A card's body is as wide as the board unless it needs more.
pub(super) const BODY: f32 = layout::BOARD as f32;

pub(super) struct Inks {
    pub frame: Rgb,
    /// Lettering on the frame, and its quieter form.
    pub label: Rgb,
    pub aside: Rgb,
    pub paper: Rgb,
    /// Every other row, and rules.
    pub stripe: Rgb,
    pub band: Rgb,
    pub highlight: Rgb,
    /// Lettering on the paper, and its quieter form.
    pub ink: Rgb,
    pub faint: Rgb,
    /// The slot of someone who is out, and one that nobody has reached.
    pub lost: Rgb,
    pub vacant: Rgb,
}

impl Inks {
    pub fn new() -> Inks {
        let colors = Theme::default().colors();
        let [light, dark] = colors.squares;
        Inks {
            frame: colors.border,
            label: light,
            aside: mix(colors.label, colors.border, 60),
            paper: light,
            stripe: mix(light, dark, 48),
            band: dark,
            highlight: colors.moved[0],
            ink: colors.ink,
            faint: mix(colors.ink, dark, 110),
            lost: mix(light, dark, 130),
            vacant: mix(colors.border, dark, 50),
        }
    }
}

pub(super) struct Sheet {
    pub pixmap: Pixmap,
    /// Where the body starts, below the title.
    pub top: f32,
}

impl Sheet {
    /// A frame round a body of this size.
    pub fn new(title: &str, subtitle: &str, width: f32, height: f32) -> Sheet {
        let inks = Inks::new();
        // A wide card is shown smaller, and its title should still be read at a glance.
        let scale = (width / (1.5 * BODY)).clamp(1.0, 2.0);
        let top = (if subtitle.is_empty() { 76.0 } else { 108.0 } * scale).round();
        let mut pixmap = canvas(
            (width + 2.0 * MARGIN).ceil() as usize,
            (top + height + MARGIN).ceil() as usize,
        );
        pixmap.fill(color(inks.frame, 255));
        let mut sheet = Sheet { pixmap, top };
        for (text, size, middle, ink) in [
            (title, 34.0, 40.0, inks.label),
            (subtitle, 22.0, 79.0, inks.aside),
        ] {
            let (face, span) = (&mut Face::new(size * scale), MARGIN..MARGIN + width);
            sheet.write(face, text, span, middle * scale, Align::Left, ink);
        }
        sheet
    }

    /// Writes one line within `span`, centred on the height `middle`.
    pub fn write(
        &mut self,
        face: &mut Face,
        text: &str,
        span: Range<f32>,
        middle: f32,
        align: Align,
        ink: Rgb,
    ) {
        let room = span.end - span.start;
        // Half a pixel of grace, since spans are sums of the widths that they must hold.
        let text = face.fit(text, room + 0.5);
        let spare = room - face.advance(&text);
        let indent = match align {
            Align::Left => 0.0,
            Align::Center => spare / 2.0,
            Align::Right => spare,
        };
        self.fill(face.outline(&text, span.start + indent, middle), ink, 255);
    }

    /// A rectangle on whole pixels.
    pub fn block(&mut self, x: Range<f32>, y: Range<f32>, ink: Rgb) {
        let [left, top, right, bottom] = [x.start, y.start, x.end, y.end].map(f32::round);
        if let Some(rect) = Rect::from_ltrb(left, top, right, bottom) {
            (self.pixmap).fill_rect(rect, &paint(ink, 255), Transform::identity(), None);
        }
    }

    pub fn dot(&mut self, (x, y): (f32, f32), radius: f32, ink: Rgb) {
        self.fill(PathBuilder::from_circle(x, y, radius), ink, 255);
    }

    pub fn line(&mut self, points: &[(f32, f32)], width: f32, ink: Rgb) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if let Some(path) = through(points) {
            let paint = paint(ink, 255);
            (self.pixmap).stroke_path(&path, &paint, &stroke, Transform::identity(), None);
        }
    }

    /// Tints the area that the points enclose.
    pub fn wash(&mut self, points: &[(f32, f32)], ink: Rgb) {
        self.area(points, ink, 36);
    }

    pub fn area(&mut self, points: &[(f32, f32)], ink: Rgb, alpha: u8) {
        self.fill(through(points), ink, alpha);
    }

    fn fill(&mut self, path: Option<Path>, ink: Rgb, alpha: u8) {
        if let Some(path) = path {
            let (paint, rule) = (paint(ink, alpha), FillRule::Winding);
            (self.pixmap).fill_path(&path, &paint, rule, Transform::identity(), None);
        }
    }

    pub fn png(&self) -> Result<Vec<u8>, RenderError> {
        let mut tally = Tally::new();
        for run in self.pixmap.pixels().chunk_by(PartialEq::eq) {
            *tally.entry(over(run[0], [0; 3])).or_default() += run.len() as u32;
        }
        let inks = Inks::new();
        let mut palette = Palette::default();
        palette.include([inks.frame, inks.paper, inks.stripe, inks.band]);
        palette.include([inks.highlight, inks.ink, inks.lost, inks.vacant]);
        palette.include([inks.aside, inks.faint]);
        palette.cover(&tally, MAX_COLORS);

        let indices = palette.quantize(&self.pixmap);
        frame::png(&palette, &indices, self.pixmap.width() as usize)
            .map_err(|cause| RenderError::Encoding(cause.into()))
    }
}

fn through(points: &[(f32, f32)]) -> Option<Path> {
    let (&(x, y), rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    for &(x, y) in rest {
        path.line_to(x, y);
    }
    path.finish()
}

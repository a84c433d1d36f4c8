//! What lies under a piece: a light or dark square, perhaps highlighted.

use resvg::tiny_skia::{
    GradientStop, Paint, PathBuilder, Pixmap, Point, RadialGradient, Rect, SpreadMode, Stroke,
    Transform,
};

use super::drawing::{blank_pixmap, color, paint};
use super::layout::SQUARE;
use super::palette::Rgb;
use super::theme::Colors;

const SIDE: f32 = SQUARE as f32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Highlight {
    None,
    Moved,
    Marked,
    Check,
}

#[derive(Clone, Copy)]
pub(super) struct Background {
    pub highlight: Highlight,
    pub dark: bool,
}

impl Background {
    pub const COUNT: usize = 8;

    pub fn index(self) -> usize {
        self.highlight as usize * 2 + usize::from(self.dark)
    }

    pub fn draw(self, colors: &Colors) -> Pixmap {
        let pair = match self.highlight {
            Highlight::None | Highlight::Check => colors.squares,
            Highlight::Moved => colors.moved,
            Highlight::Marked => colors.marked,
        };
        let mut tile = blank_pixmap(SQUARE, SQUARE);
        tile.fill(color(pair[usize::from(self.dark)], 255));
        match (self.highlight, colors.patterned) {
            (Highlight::Check, false) => glow(&mut tile, colors.check),
            (Highlight::Check, true) => stripes(&mut tile, colors.check, colors.squares[0]),
            (Highlight::Moved, true) => outline(&mut tile, colors.foreground, SIDE / 2.0),
            (Highlight::Marked, true) => outline(&mut tile, colors.foreground, SIDE / 4.0),
            _ => {}
        }
        tile
    }
}

fn fill(tile: &mut Pixmap, [x, y, width, height]: [f32; 4], paint: &Paint) {
    if let Some(rect) = Rect::from_xywh(x, y, width, height) {
        tile.fill_rect(rect, paint, Transform::identity(), None);
    }
}

fn glow(tile: &mut Pixmap, rgb: Rgb) {
    let center = Point::from_xy(SIDE / 2.0, SIDE / 2.0);
    let stops =
        [(0.45, 255), (1.0, 40)].map(|(at, alpha)| GradientStop::new(at, color(rgb, alpha)));
    let shader = RadialGradient::new(
        center,
        0.0,
        center,
        SIDE * 0.7,
        stops.to_vec(),
        SpreadMode::Pad,
        Transform::identity(),
    );
    if let Some(shader) = shader {
        let paint = Paint {
            shader,
            ..Paint::default()
        };
        fill(tile, [0.0, 0.0, SIDE, SIDE], &paint);
    }
}

fn stripes(tile: &mut Pixmap, stripe: Rgb, gap: Rgb) {
    tile.fill(color(gap, 255));
    let mut path = PathBuilder::new();
    for step in 0..=8u8 {
        let x = f32::from(step) * SIDE / 4.0;
        path.move_to(x + SIDE, -SIDE);
        path.line_to(x - 2.0 * SIDE, 2.0 * SIDE);
    }
    let stroke = Stroke {
        width: SIDE / 9.0,
        ..Stroke::default()
    };
    if let Some(path) = path.finish() {
        let paint = paint(stripe, 255);
        tile.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
    }
}

/// Lines along the edges, `reach` long from each corner: brackets, or a whole box if they meet.
fn outline(tile: &mut Pixmap, rgb: Rgb, reach: f32) {
    const THICKNESS: f32 = 5.0;
    let paint = paint(rgb, 255);
    for along in [0.0, SIDE - reach] {
        for across in [0.0, SIDE - THICKNESS] {
            fill(tile, [along, across, reach, THICKNESS], &paint);
            fill(tile, [across, along, THICKNESS, reach], &paint);
        }
    }
}

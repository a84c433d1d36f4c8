//! Shorter ways to call tiny-skia, for boards and cards alike.

use resvg::tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, Pixmap, Stroke, StrokeDash, Transform,
};

use super::palette::Rgb;

/// A transparent picture.
pub(super) fn blank_pixmap(width: usize, height: usize) -> Pixmap {
    Pixmap::new(width as u32, height as u32).expect("the layout has no empty part")
}

pub(super) fn color([red, green, blue]: Rgb, alpha: u8) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}

pub(super) fn paint(rgb: Rgb, alpha: u8) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(color(rgb, alpha));
    paint
}

pub(super) fn fill_path(pixmap: &mut Pixmap, path: &Path, paint: &Paint) {
    pixmap.fill_path(path, paint, FillRule::Winding, Transform::identity(), None);
}

/// Draws `path` as a line with round ends and corners.
pub(super) fn stroke_path(
    pixmap: &mut Pixmap,
    path: &Path,
    paint: &Paint,
    width: f32,
    dash: Option<StrokeDash>,
) {
    let stroke = Stroke {
        width,
        dash,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    pixmap.stroke_path(path, paint, &stroke, Transform::identity(), None);
}

//! Arrows and dots: a translucent, full-colour layer over the pieces.

use std::cmp::Reverse;

use resvg::tiny_skia::{BlendMode, Paint, Path, PathBuilder, Pixmap, Point, StrokeDash};

use super::drawing::{blank_pixmap, fill_path, paint, stroke_path};
use super::lanes::{self, Route};
use super::layout::{HEIGHT, SQUARE, WIDTH, corner};
use super::palette::Rgb;
use super::theme::rgb;
use super::{Arrow, Scene, Tone};
use crate::chess::Square;

const SHAFT: f32 = 13.0;
const HEAD_LENGTH: f32 = 28.0;
const HEAD_WIDTH: f32 = 34.0;
/// The white edge that sets an arrow off from the squares and from other arrows.
const RIM: f32 = 2.0;
/// How far from the middle of their squares an arrow starts and ends, so that it hides little of
/// the piece that moves, and heads that meet on one square stay apart.
const TAIL_CLEARANCE: f32 = 24.0;
const TIP_CLEARANCE: f32 = 6.0;
const SHARED_TIP_CLEARANCE: f32 = 20.0;
const BEND_RADIUS: f32 = 26.0;
const DOT_RADIUS: f32 = 12.0;
const RING_WIDTH: f32 = 6.0;

/// The layer, unless there is nothing on it.
pub(super) fn draw(scene: &Scene) -> Option<Pixmap> {
    if scene.arrows.is_empty() && scene.dots.is_empty() {
        return None;
    }
    let mut layer = Layer {
        pixmap: blank_pixmap(WIDTH, HEIGHT),
        scene,
        patterned: scene.theme.colors().patterned,
    };
    for square in scene.dots {
        layer.dot(square);
    }
    let (rings, mut arrows): (Vec<Arrow>, Vec<Arrow>) = scene
        .arrows
        .iter()
        .partition(|arrow| arrow.from == arrow.to);
    for ring in rings {
        layer.ring(ring.to, &translucent(color(ring.tone)));
    }
    // Where two cross, the shorter goes on top, so that most of each still shows.
    let ends = |arrow: &Arrow| (layer.center(arrow.from), layer.center(arrow.to));
    arrows.sort_by_key(|arrow| Reverse(ends(arrow).0.distance(ends(arrow).1) as u32));
    let routes = lanes::routes(&Vec::from_iter(arrows.iter().map(ends)));
    let heads: Vec<_> = (arrows.iter().zip(&routes))
        .filter_map(|(arrow, route)| Some((layer.arrow(route, arrow.tone)?, arrow.tone)))
        .collect();
    // Last, so that no shaft covers a head.
    for (head, tone) in heads {
        fill_path(&mut layer.pixmap, &head, &translucent(color(tone)));
    }
    Some(layer.pixmap)
}

struct Layer<'a> {
    pixmap: Pixmap,
    scene: &'a Scene,
    patterned: bool,
}

impl Layer<'_> {
    fn center(&self, square: Square) -> Point {
        let (x, y) = corner(square, self.scene.orientation);
        Point::from_xy((x + SQUARE / 2) as f32, (y + SQUARE / 2) as f32)
    }

    fn dot(&mut self, square: Square) -> Option<()> {
        let paint = if self.patterned {
            paint(rgb(0x002a8f), 255)
        } else {
            paint(rgb(0x14452a), 150)
        };
        if self.scene.board.occupied().contains(square) {
            return self.ring(square, &paint);
        }
        let center = self.center(square);
        let circle = PathBuilder::from_circle(center.x, center.y, DOT_RADIUS)?;
        fill_path(&mut self.pixmap, &circle, &paint);
        Some(())
    }

    fn ring(&mut self, square: Square, paint: &Paint) -> Option<()> {
        let center = self.center(square);
        let radius = (SQUARE as f32 - RING_WIDTH) / 2.0;
        let circle = PathBuilder::from_circle(center.x, center.y, radius)?;
        stroke_path(&mut self.pixmap, &circle, paint, RING_WIDTH, None);
        Some(())
    }

    /// Draws all but the inside of the head, which it returns.
    fn arrow(&mut self, route: &Route, tone: Tone) -> Option<Path> {
        let (shaft, head) = arrow_paths(route)?;
        let width = SHAFT * route.scale;
        // Red and green look alike to many who choose a patterned theme.
        let dashed = self.patterned && tone == Tone::Bad;
        let dash = StrokeDash::new(vec![4.0, 5.0 + width], 0.0).filter(|_| dashed);

        let (rim, body) = (translucent([255; 3]), translucent(color(tone)));
        stroke_path(&mut self.pixmap, &shaft, &rim, width + 2.0 * RIM, None);
        stroke_path(&mut self.pixmap, &head, &rim, 3.0 * RIM, None);
        stroke_path(&mut self.pixmap, &shaft, &body, width, dash);
        stroke_path(&mut self.pixmap, &head, &body, RIM, None);
        Some(head)
    }
}

fn color(tone: Tone) -> Rgb {
    rgb(match tone {
        Tone::Good => 0x12873f,
        Tone::Bad => 0xd0261c,
        Tone::Neutral => 0x1c62c9,
    })
}

/// Translucent paint that replaces what the layer holds, so that overlaps are no darker.
fn translucent(color: Rgb) -> Paint<'static> {
    Paint {
        blend_mode: BlendMode::Source,
        ..paint(color, 220)
    }
}

/// The middle line of an arrow's shaft, and its head.
fn arrow_paths(route: &Route) -> Option<(Path, Path)> {
    let (from, bend, to) = match route.points[..] {
        [from, bend, to] => (from, Some(bend), to),
        [from, to] => (from, None, to),
        _ => return None,
    };
    let last_leg = bend.unwrap_or(from);
    let clearance = match route.shares_target {
        true => SHARED_TIP_CLEARANCE,
        false => TIP_CLEARANCE,
    };
    let tail = toward(from, bend.unwrap_or(to), TAIL_CLEARANCE);
    let tip = toward(to, last_leg, clearance);
    let neck = toward(tip, last_leg, HEAD_LENGTH * route.scale);

    let mut shaft = PathBuilder::new();
    shaft.move_to(tail.x, tail.y);
    if let Some(bend) = bend {
        let radius = BEND_RADIUS.min(bend.distance(neck));
        let (enter, leave) = (toward(bend, from, radius), toward(bend, to, radius));
        shaft.line_to(enter.x, enter.y);
        shaft.quad_to(bend.x, bend.y, leave.x, leave.y);
    }
    shaft.line_to(neck.x, neck.y);

    let along = toward(neck, tip, HEAD_WIDTH * route.scale / 2.0) - neck;
    let mut head = PathBuilder::new();
    head.move_to(tip.x, tip.y);
    head.line_to(neck.x - along.y, neck.y + along.x);
    head.line_to(neck.x + along.y, neck.y - along.x);
    head.close();
    Some((shaft.finish()?, head.finish()?))
}

/// The point `distance` from `start` on the way to `goal`.
fn toward(start: Point, goal: Point, distance: f32) -> Point {
    let mut step = goal - start;
    step.set_length(distance);
    start + step
}

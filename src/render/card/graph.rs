//! A game's evaluation graph: White's area below and Black's above, with a dot on each inaccuracy,
//! mistake and blunder, and the two sides' figures beneath.

use serde::{Deserialize, Serialize};

use super::Align::{Center, Left};
use super::canvas::{BODY, Canvas, CardColors, MARGIN};
use super::sized_font::Font;
use crate::chess::{ByColor, Color};
use crate::render::palette::{Rgb, mix};
use crate::render::theme::rgb;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Graph {
    pub title: String,
    pub subtitle: String,
    pub sides: ByColor<Contender>,
    /// Evenly spaced, from left to right.
    pub points: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contender {
    pub name: String,
    #[serde(default)]
    pub handle: Option<String>,
    pub accuracy: String,
    /// How many it has of each kind of mark.
    pub slips: [usize; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Point {
    /// White's part of the height, from 0 to 1.
    pub share: f32,
    /// What the axis may say here.
    pub number: Option<u32>,
    /// 0 for an inaccuracy, 1 for a mistake and 2 for a blunder.
    pub mark: Option<usize>,
}

/// Each kind of mark with its colour and radius, so that they differ by more than hue.
pub(super) const MARKS: [(&str, Rgb, f32); 3] = [
    ("Inaccuracies", rgb(0x4a9fdc), 5.0),
    ("Mistakes", rgb(0xf0a01e), 6.5),
    ("Blunders", rgb(0xd7261e), 8.5),
];
const SIDES: ByColor<Rgb> = ByColor {
    white: rgb(0xfffcf4),
    black: rgb(0x45403c),
};

const PADDING: f32 = 20.0;
const PLOT: f32 = 280.0;
const AXIS: f32 = 44.0;
const NAMES: f32 = 48.0;
const ROW: f32 = 42.0;
const MOST_NUMBERS: usize = 10;

pub(super) fn draw(graph: &Graph) -> Canvas {
    let upper = PADDING + PLOT + AXIS;
    let height = upper + NAMES + ROW * (1 + MARKS.len()) as f32;
    let mut canvas = Canvas::new(&graph.title, &graph.subtitle, BODY, height);
    let (top, colors) = (canvas.top, CardColors::new());
    canvas.rect(MARGIN..MARGIN + BODY, top..top + height, colors.background);
    plot(&mut canvas, &graph.points, top + PADDING);
    figures(&mut canvas, &graph.sides, top + upper);
    canvas
}

fn plot(canvas: &mut Canvas, points: &[Point], north: f32) {
    let (colors, mut font) = (CardColors::new(), Font::new(19.0));
    let (west, east, south) = (MARGIN + PADDING, MARGIN + BODY - PADDING, north + PLOT);
    let step = (east - west) / (points.len().max(2) - 1) as f32;
    let spot = |(index, point): (usize, &Point)| {
        let height = PLOT * point.share.clamp(0.0, 1.0);
        (west + step * index as f32, south - height)
    };
    let spots: Vec<_> = points.iter().enumerate().map(spot).collect();

    let edge = (west - 2.0..east + 2.0, north - 2.0..south + 2.0);
    canvas.rect(edge.0, edge.1, colors.band);
    canvas.rect(west..east, north..south, SIDES.black);
    let white_area = [&spots[..], &[(east, south), (west, south)]].concat();
    canvas.area(&white_area, SIDES.white, 255);
    // Translucent, so that a gridline shows on both sides' colours.
    let mut gridline = |(left, right), (top, bottom), alpha| {
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
        canvas.area(&corners, colors.band, alpha);
    };
    for (quarters, half, alpha) in [(1.0, 0.5, 70), (2.0, 1.0, 220), (3.0, 0.5, 70)] {
        let top = (north + PLOT * quarters / 4.0 - half).round();
        gridline((west, east), (top, top + 2.0 * half), alpha);
    }
    let numbers = numbers(points);
    for &(index, _) in &numbers {
        let x = spots[index].0.floor();
        gridline((x, x + 1.0), (north, south), 70);
    }
    for (index, number) in numbers {
        let (x, y) = (spots[index].0, south + AXIS / 2.0);
        let (number, room) = (number.to_string(), x - 30.0..x + 30.0);
        canvas.write(&mut font, &number, room, y, Center, colors.muted);
    }

    // The worse are drawn later, so that nothing hides a blunder.
    let scale = if points.len() > 160 { 0.7 } else { 1.0 };
    for (kind, &(_, rgb, radius)) in MARKS.iter().enumerate() {
        let marked = (points.iter().zip(&spots)).filter(|(point, _)| point.mark == Some(kind));
        marked.for_each(|(_, &spot)| mark(canvas, spot, scale * radius, rgb));
    }
}

fn mark(canvas: &mut Canvas, spot: (f32, f32), radius: f32, rgb: Rgb) {
    canvas.dot(spot, radius + 3.0, mix(SIDES.black, rgb, 50));
    canvas.dot(spot, radius + 2.0, SIDES.white);
    canvas.dot(spot, radius, rgb);
}

/// The round numbers that the axis has room for, each with the index of its point.
pub(super) fn numbers(points: &[Point]) -> Vec<(usize, u32)> {
    let all = (points.iter().enumerate()).filter_map(|(index, point)| Some((index, point.number?)));
    let every = |step: u32| Vec::from_iter(all.clone().filter(|(_, number)| number % step == 0));
    let mut choices = [1, 2, 5, 10, 20, 50, 100].into_iter().map(every);
    (choices.find(|chosen| chosen.len() <= MOST_NUMBERS)).unwrap_or_default()
}

/// White's column, what each row is, and Black's column. It is also the key to the marks.
fn figures(canvas: &mut Canvas, sides: &ByColor<Contender>, top: f32) {
    const COLUMN: f32 = 220.0;
    let (colors, right) = (CardColors::new(), MARGIN + BODY);
    let (mut font, mut large) = (Font::new(21.0), Font::new(27.0));
    let middle = |row: usize| top + NAMES + ROW * (row as f32 + 0.5);

    for row in [0, 2] {
        let y = middle(row);
        canvas.rect(MARGIN..right, y - ROW / 2.0..y + ROW / 2.0, colors.stripe);
    }
    let room = MARGIN + COLUMN + 44.0..right - COLUMN;
    let labels = ["Accuracy"].into_iter().chain(MARKS.map(|mark| mark.0));
    for (row, label) in labels.enumerate() {
        let (room, y) = (room.clone(), middle(row));
        canvas.write(&mut font, label, room, y, Left, colors.muted);
    }
    for (row, (_, rgb, radius)) in (1..).zip(MARKS) {
        mark(canvas, (room.start - 22.0, middle(row)), radius, rgb);
    }

    for color in Color::ALL {
        let (side, half) = (&sides[color], color.pick(MARGIN, MARGIN + BODY / 2.0));
        canvas.rect(half..half + BODY / 2.0, top..top + NAMES, SIDES[color]);
        let west = color.pick(MARGIN, right - COLUMN);
        let column = || west + 12.0..west + COLUMN - 12.0;
        let (y, rgb) = (top + NAMES / 2.0, color.pick(colors.text, SIDES.white));
        canvas.write(&mut font, &side.name, column(), y, Center, rgb);
        let (accuracy, y) = (&side.accuracy, middle(0));
        canvas.write(&mut large, accuracy, column(), y, Center, colors.text);
        for (row, count) in (1..).zip(side.slips) {
            let (count, y) = (count.to_string(), middle(row));
            canvas.write(&mut font, &count, column(), y, Center, colors.text);
        }
    }
}

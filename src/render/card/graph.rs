//! How a game swung: White's ground rises from below and Black's hangs from above, with a dot on
//! each slip and the two sides' figures beneath.

use serde::{Deserialize, Serialize};

use super::Align;
use super::lettering::Face;
use super::sheet::{BODY, Inks, MARGIN, Sheet};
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
    pub accuracy: String,
    /// How many it has of each kind of mark.
    pub slips: [usize; MARKS.len()],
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

/// Each kind of mark with its ink and radius, so that they differ by more than hue.
pub(super) const MARKS: [(&str, Rgb, f32); 3] = [
    ("Inaccuracies", rgb(0x4a9fdc), 5.0),
    ("Mistakes", rgb(0xf0a01e), 6.5),
    ("Blunders", rgb(0xd7261e), 8.5),
];
const GROUND: ByColor<Rgb> = ByColor {
    white: rgb(0xfffcf4),
    black: rgb(0x45403c),
};

const PADDING: f32 = 20.0;
const PLOT: f32 = 280.0;
const AXIS: f32 = 44.0;
const NAMES: f32 = 48.0;
const ROW: f32 = 42.0;
const MOST_NUMBERS: usize = 10;

pub(super) fn draw(graph: &Graph) -> Sheet {
    let upper = PADDING + PLOT + AXIS;
    let height = upper + NAMES + ROW * (1 + MARKS.len()) as f32;
    let mut sheet = Sheet::new(&graph.title, &graph.subtitle, BODY, height);
    let top = sheet.top;
    sheet.block(MARGIN..MARGIN + BODY, top..top + height, Inks::new().paper);
    plot(&mut sheet, &graph.points, top + PADDING);
    figures(&mut sheet, &graph.sides, top + upper);
    sheet
}

fn plot(sheet: &mut Sheet, points: &[Point], north: f32) {
    let (inks, mut face) = (Inks::new(), Face::new(19.0));
    let (west, east, south) = (MARGIN + PADDING, MARGIN + BODY - PADDING, north + PLOT);
    let step = (east - west) / (points.len().max(2) - 1) as f32;
    let spot = |(index, point): (usize, &Point)| {
        let height = PLOT * point.share.clamp(0.0, 1.0);
        (west + step * index as f32, south - height)
    };
    let spots: Vec<_> = points.iter().enumerate().map(spot).collect();

    let edge = (west - 2.0..east + 2.0, north - 2.0..south + 2.0);
    sheet.block(edge.0, edge.1, inks.band);
    sheet.block(west..east, north..south, GROUND.black);
    let ground = [&spots[..], &[(east, south), (west, south)]].concat();
    sheet.area(&ground, GROUND.white, 255);
    // Translucent, so that a rule shows on both grounds.
    let mut rule = |(left, right), (top, bottom), alpha| {
        let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
        sheet.area(&corners, inks.band, alpha);
    };
    for (quarters, half, alpha) in [(1.0, 0.5, 70), (2.0, 1.0, 220), (3.0, 0.5, 70)] {
        let top = (north + PLOT * quarters / 4.0 - half).round();
        rule((west, east), (top, top + 2.0 * half), alpha);
    }
    let numbers = numbers(points);
    for &(index, _) in &numbers {
        let x = spots[index].0.floor();
        rule((x, x + 1.0), (north, south), 70);
    }
    for (index, number) in numbers {
        let (x, y) = (spots[index].0, south + AXIS / 2.0);
        let (number, room) = (number.to_string(), x - 30.0..x + 30.0);
        sheet.write(&mut face, &number, room, y, Align::Center, inks.faint);
    }

    // The worse are drawn later, so that nothing hides a blunder.
    let scale = if points.len() > 160 { 0.7 } else { 1.0 };
    for (kind, &(_, ink, radius)) in MARKS.iter().enumerate() {
        let marked = (points.iter().zip(&spots)).filter(|(point, _)| point.mark == Some(kind));
        marked.for_each(|(_, &spot)| mark(sheet, spot, scale * radius, ink));
    }
}

fn mark(sheet: &mut Sheet, spot: (f32, f32), radius: f32, ink: Rgb) {
    sheet.dot(spot, radius + 3.0, mix(GROUND.black, ink, 50));
    sheet.dot(spot, radius + 2.0, GROUND.white);
    sheet.dot(spot, radius, ink);
}

/// The round numbers that the axis has room for, each with the index of its point.
pub(super) fn numbers(points: &[Point]) -> Vec<(usize, u32)> {
    let all = (points.iter().enumerate()).filter_map(|(index, point)| Some((index, point.number?)));
    let every = |step: u32| Vec::from_iter(all.clone().filter(|(_, number)| number % step == 0));
    let mut choices = [1, 2, 5, 10, 20, 50, 100].into_iter().map(every);
    (choices.find(|chosen| chosen.len() <= MOST_NUMBERS)).unwrap_or_default()
}

/// White's column, what each row is, and Black's column. It is also the key to the marks.
fn figures(sheet: &mut Sheet, sides: &ByColor<Contender>, top: f32) {
    const COLUMN: f32 = 220.0;
    let (inks, right) = (Inks::new(), MARGIN + BODY);
    let (mut face, mut large) = (Face::new(21.0), Face::new(27.0));
    let middle = |row: usize| top + NAMES + ROW * (row as f32 + 0.5);

    for row in [0, 2] {
        let y = middle(row);
        sheet.block(MARGIN..right, y - ROW / 2.0..y + ROW / 2.0, inks.stripe);
    }
    let room = MARGIN + COLUMN + 44.0..right - COLUMN;
    let labels = ["Accuracy"].into_iter().chain(MARKS.map(|mark| mark.0));
    for (row, label) in labels.enumerate() {
        let (room, y) = (room.clone(), middle(row));
        sheet.write(&mut face, label, room, y, Align::Left, inks.faint);
    }
    for (row, (_, ink, radius)) in (1..).zip(MARKS) {
        mark(sheet, (room.start - 22.0, middle(row)), radius, ink);
    }

    for color in Color::ALL {
        let (side, half) = (&sides[color], color.pick(MARGIN, MARGIN + BODY / 2.0));
        sheet.block(half..half + BODY / 2.0, top..top + NAMES, GROUND[color]);
        let west = color.pick(MARGIN, right - COLUMN);
        let column = || west + 12.0..west + COLUMN - 12.0;
        let (y, ink) = (top + NAMES / 2.0, color.pick(inks.ink, GROUND.white));
        sheet.write(&mut face, &side.name, column(), y, Align::Center, ink);
        let (accuracy, y) = (&side.accuracy, middle(0));
        sheet.write(&mut large, accuracy, column(), y, Align::Center, inks.ink);
        for (row, count) in (1..).zip(side.slips) {
            let (count, y) = (count.to_string(), middle(row));
            sheet.write(&mut face, &count, column(), y, Align::Center, inks.ink);
        }
    }
}

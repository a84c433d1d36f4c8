//! Values over time, as lines over gridlines at round numbers.

use jiff::Timestamp;

use super::Align::{self, Center, Left, Right};
use super::Series;
use super::canvas::{BODY, Canvas, CardColors, MARGIN};
use super::legend::{Key, Legend};
use super::sized_font::Font;
use crate::render::palette::Rgb;
use crate::render::theme::rgb;

/// One for each series that is drawn. They differ in lightness as well as in hue.
const LINES: [Rgb; 4] = [rgb(0x1c4f9c), rgb(0xc8501e), rgb(0x171514), rgb(0x2f8a4c)];

const HEIGHT: f32 = 420.0;
const LEGEND: f32 = 50.0;
const DATES: f32 = 46.0;
const PADDING: f32 = 18.0;
/// With more points than this, their dots would hide the line.
const MOST_DOTS: usize = 30;
const DAY_MS: f64 = 86_400_000.0;

pub(super) fn draw(title: &str, subtitle: &str, series: &[Series]) -> Canvas {
    let lines: Vec<_> = (series.iter().map(|one| (one, one.ordered())))
        .filter(|(_, points)| !points.is_empty())
        .zip(LINES)
        .collect();
    let is_uncertain = lines.iter().any(|((one, _), _)| one.uncertain);
    let keys = Vec::from_iter(is_uncertain.then(Key::provisional));
    let legend = Legend::new(&keys, BODY);
    let mut canvas = Canvas::new(title, subtitle, BODY, HEIGHT + legend.height());
    let (colors, top, right) = (CardColors::new(), canvas.top, MARGIN + BODY);
    legend.draw(&mut canvas, top + HEIGHT);
    let mut font = Font::new(20.0);
    canvas.rect(MARGIN..right, top..top + HEIGHT, colors.background);
    if lines.is_empty() {
        let (room, y) = (MARGIN..right, top + HEIGHT / 2.0);
        canvas.write(&mut font, "Nothing yet", room, y, Center, colors.muted);
        return canvas;
    }

    let all = || lines.iter().flat_map(|((_, points), _)| points);
    let (start, end) = extent(all().map(|&(at, _)| at as f64));
    let (low, high) = extent(all().map(|&(_, value)| value));
    let gridlines = gridlines(low, high);
    let (low, high) = extent(gridlines.iter().copied());
    let figures =
        (gridlines.iter().map(|value| font.width(&value.to_string()))).fold(0.0, f32::max);
    let axis = MARGIN + PADDING + figures.min(BODY / 4.0);
    let (west, east) = (axis + 1.5 * PADDING, right - 1.5 * PADDING);
    let (north, south) = (top + LEGEND + 1.5 * PADDING, top + HEIGHT - DATES);
    let x = |share: f64| west + share as f32 * (east - west);
    let y = |value: f64| south - ((value - low) / (high - low)) as f32 * (south - north);

    for value in gridlines {
        let (figure, y) = (value.to_string(), y(value));
        let span = west - PADDING..right - PADDING;
        canvas.rect(span, y - 1.0..y + 1.0, colors.stripe);
        canvas.write(&mut font, &figure, MARGIN..axis, y, Right, colors.muted);
    }
    for (date, align) in dates(start, end) {
        let (room, y) = (west - PADDING..right - PADDING, south + DATES / 2.0);
        canvas.write(&mut font, &date, room, y, align, colors.muted);
    }

    canvas.rect(MARGIN..right, top..top + LEGEND, colors.stripe);
    let (mut key, room) = (MARGIN + PADDING, (BODY - PADDING) / lines.len() as f32);
    for &((one, ref points), rgb) in &lines {
        // If all points have the same time, they are spaced evenly in their order.
        let share = |index: usize, at: i64| match points.len() {
            _ if start < end => (at as f64 - start) / (end - start),
            1 => 0.5,
            count => index as f64 / (count - 1) as f64,
        };
        let spots: Vec<_> = (points.iter().enumerate())
            .map(|(index, &(at, value))| (x(share(index, at)), y(value)))
            .collect();
        let floor = (lines.len() == 1).then_some(south);
        plot(&mut canvas, &spots, rgb, floor);

        let latest = one.latest(points[points.len() - 1].1);
        key = series_key(
            &mut canvas,
            &mut font,
            (&one.label, &latest),
            rgb,
            key,
            room,
        );
    }
    canvas
}

/// Draws a series' colour, label and latest value above the plot, from `left` and within `room`.
/// Gives where the next one starts.
fn series_key(
    canvas: &mut Canvas,
    font: &mut Font,
    (label, latest): (&str, &str),
    rgb: Rgb,
    mut left: f32,
    room: f32,
) -> f32 {
    let (colors, y) = (CardColors::new(), canvas.top + LEGEND / 2.0);
    let figure = font.width(latest).min(room / 3.0);
    let words = font.width(label).min(room - figure - 54.0);
    canvas.dot((left + 7.0, y), 7.0, rgb);
    for (text, width, rgb) in [(label, words, colors.muted), (latest, figure, colors.text)] {
        let span = left + 22.0..left + 22.0 + width;
        canvas.write(font, text, span, y, Left, rgb);
        left += width + 8.0;
    }
    left + 38.0
}

impl Series {
    /// "1662" or "1662?".
    pub(super) fn latest(&self, value: f64) -> String {
        format!("{value:.0}{}", if self.uncertain { "?" } else { "" })
    }

    /// The points that can be drawn, oldest first.
    pub(super) fn ordered(&self) -> Vec<(i64, f64)> {
        let mut points = self.points.clone();
        points.retain(|(_, value)| value.abs() < 1e12);
        points.sort_by_key(|&(at, _)| at);
        points
    }
}

/// One line, tinted down to `floor` if it has one.
fn plot(canvas: &mut Canvas, spots: &[(f32, f32)], rgb: Rgb, floor: Option<f32>) {
    let (Some(&first), Some(&last)) = (spots.first(), spots.last()) else {
        return;
    };
    // Of the points in one column of pixels, only the first, highest, lowest and last show.
    let columns = spots.chunk_by(|a, b| a.0.round() == b.0.round());
    let mut line = Vec::new();
    for column in columns {
        let (top, bottom) = extent(column.iter().map(|&(_, y)| f64::from(y)));
        let (enter, leave) = (column[0], column[column.len() - 1]);
        line.extend([
            enter,
            (enter.0, top as f32),
            (enter.0, bottom as f32),
            leave,
        ]);
    }
    line.dedup();
    if let Some(floor) = floor {
        let area = [&line[..], &[(last.0, floor), (first.0, floor)]].concat();
        canvas.area(&area, rgb, 36);
    }
    canvas.line(&line, if spots.len() > 200 { 2.5 } else { 4.0 }, rgb);
    if spots.len() <= MOST_DOTS {
        spots.iter().for_each(|&spot| canvas.dot(spot, 5.0, rgb));
    }
    canvas.dot(last, 10.0, CardColors::new().background);
    canvas.dot(last, 7.5, rgb);
}

pub(super) fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let none = (f64::INFINITY, f64::NEG_INFINITY);
    values.fold(none, |(low, high), value| (low.min(value), high.max(value)))
}

/// A few round numbers from below `low` to above `high`.
pub(super) fn gridlines(low: f64, high: f64) -> Vec<f64> {
    let (low, high) = (low - 5.0, high + 5.0);
    let least = ((high - low) / 5.0).max(10.0);
    let power = 10f64.powf(least.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|times| times * power);
    let step = (steps.into_iter().find(|&step| step >= least)).unwrap_or(10.0 * power);
    let counts = (low / step).floor() as i64..=(high / step).ceil() as i64;
    counts.map(|count| count as f64 * step).collect()
}

/// The labels of the time axis, in UTC.
fn dates(start: f64, end: f64) -> Vec<(String, Align)> {
    let [first, middle, last] = [start, start.midpoint(end), end].map(|at| date(at as i64));
    if first == last {
        return vec![(first, Center)];
    }
    let middle = (end - start > 4.0 * DAY_MS).then_some((middle, Center));
    let ends = [(first, Left), (last, Right)];
    ends.into_iter().chain(middle).collect()
}

pub(super) fn date(at: i64) -> String {
    let at = Timestamp::from_millisecond(at);
    at.map_or_else(|_| String::new(), |at| at.strftime("%-d %b %Y").to_string())
}

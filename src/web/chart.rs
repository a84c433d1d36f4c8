//! A chart of ratings over time, as SVG. Positions are percentages, so it fits any width and its
//! labels keep their size.

use askama::Template;

use crate::render::Series;
use crate::time::Moment;

/// The distances between two lines of the grid, of which the first that is wide enough is taken.
const STEPS: [f64; 6] = [25.0, 50.0, 100.0, 200.0, 500.0, 1000.0];
const MOST_STEPS: f64 = 4.0;

#[derive(Template)]
#[template(path = "chart.html")]
pub struct ChartHtml {
    /// Each rating that has a line, and how far down that is.
    grid: Vec<(f64, String)>,
    lines: Vec<ChartLine>,
    first_day: String,
    last_day: String,
}

struct ChartLine {
    /// "Live: 1720?".
    label: String,
    points: String,
}

impl ChartHtml {
    pub fn of(series: &[Series]) -> Self {
        let points = || series.iter().flat_map(|series| &series.points);
        let times = || points().map(|&(at, _)| at);
        let (first, last) = (times().min().unwrap_or(0), times().max().unwrap_or(0));
        let values = || points().map(|&(_, value)| value);
        let low = values().reduce(f64::min).unwrap_or(0.0);
        let high = values().reduce(f64::max).unwrap_or(0.0);

        let fits = |step: &f64| high - low <= step * MOST_STEPS;
        let step = STEPS.into_iter().find(fits).unwrap_or(high - low);
        let (bottom, top) = ((low / step).floor(), (high / step).floor() + 1.0);
        let y = |value: f64| format!("{:.1}", 100.0 * (top - value / step) / (top - bottom));

        let line = |series: &Series| {
            let point = |(index, &(at, value)): (usize, &(i64, f64))| {
                // Games that all ended at one moment are spread evenly.
                let x = match last - first {
                    0 => index as f64 / (series.points.len() - 1).max(1) as f64,
                    length => (at - first) as f64 / length as f64,
                };
                format!("{:.1},{} ", 100.0 * x, y(value))
            };
            let latest = series.points.last().map_or(0.0, |&(_, value)| value);
            let question_mark = if series.uncertain { "?" } else { "" };
            ChartLine {
                label: format!("{}: {latest:.0}{question_mark}", series.label),
                points: series.points.iter().enumerate().map(point).collect(),
            }
        };
        let day = |at| Moment(at).timestamp().strftime("%-d %b %Y").to_string();
        let ratings = (bottom as i64..=top as i64).map(|steps| steps as f64 * step);
        Self {
            grid: ratings.map(|rating| (rating, y(rating))).collect(),
            lines: series.iter().map(line).collect(),
            first_day: day(first),
            last_day: day(last),
        }
    }
}

//! What the benchmarks find, and how it is printed.

use std::fmt::{self, Display};
use std::time::Duration;

/// One of our figures, and what it is held against.
pub struct Row {
    work: String,
    ours: Figure,
    beside: Option<(String, Figure)>,
    target: Option<Target>,
}

#[derive(Clone, Copy)]
pub enum Figure {
    Time(Duration),
    /// So many of these in a second.
    Rate(f64, &'static str),
    Bytes(u64),
}

#[derive(Clone, Copy)]
pub enum Target {
    /// At least so many times the speed of the other.
    Faster(f64),
    /// At most so many times the figure of the other.
    Within(f64),
    Under(Figure),
}

impl Row {
    pub fn new(work: impl Display, ours: impl Into<Figure>) -> Self {
        Self {
            work: work.to_string(),
            ours: ours.into(),
            beside: None,
            target: None,
        }
    }

    pub fn beside(self, name: impl Display, theirs: impl Into<Figure>) -> Self {
        let beside = Some((name.to_string(), theirs.into()));
        Self { beside, ..self }
    }

    pub fn target(self, target: Target) -> Self {
        let target = Some(target);
        Self { target, ..self }
    }

    /// Our speed over theirs where the target is a speed, and otherwise our figure over theirs.
    fn ratio(&self) -> Option<f64> {
        let (ours, theirs) = (self.ours.amount(), self.beside.as_ref()?.1.amount());
        Some(match (self.target, self.ours) {
            (Some(Target::Faster(_)), Figure::Time(_)) => theirs / ours,
            _ => ours / theirs,
        })
    }

    fn is_met(&self) -> Option<bool> {
        Some(match self.target? {
            Target::Faster(least) => self.ratio()? >= least,
            Target::Within(most) => self.ratio()? <= most,
            Target::Under(limit) => self.ours.amount() <= limit.amount(),
        })
    }
}

pub fn markdown(rows: &[Row]) -> String {
    let line = |row: &Row| {
        let cells = [
            Some(row.work.clone()),
            Some(row.ours.to_string()),
            (row.beside.as_ref()).map(|(name, theirs)| format!("{name}: {theirs}")),
            row.ratio().map(|ratio| format!("{}×", rounded(ratio))),
            row.target.map(|target| target.to_string()),
            (row.is_met()).map(|met| if met { "yes" } else { "**no**" }.into()),
        ];
        format!("| {} |\n", cells.map(Option::unwrap_or_default).join(" | "))
    };
    let lines: String = rows.iter().map(line).collect();
    format!(
        "| Work | Rookery | Beside | Ratio | Target | Met |\n|---|--:|---|--:|--:|---|\n{lines}"
    )
}

/// The sample that `share` of them do not exceed.
pub fn percentile(samples: &mut [Duration], share: f64) -> Duration {
    let rank = (samples.len() as f64 * share).ceil() as usize;
    *samples.select_nth_unstable(rank - 1).1
}

impl Figure {
    pub fn rate(count: usize, unit: &'static str, time: Duration) -> Self {
        Self::Rate(count as f64 / time.as_secs_f64(), unit)
    }

    fn amount(self) -> f64 {
        match self {
            Self::Time(time) => time.as_secs_f64(),
            Self::Rate(rate, _) => rate,
            Self::Bytes(bytes) => bytes as f64,
        }
    }
}

impl From<Duration> for Figure {
    fn from(time: Duration) -> Self {
        Self::Time(time)
    }
}

impl Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let amount = self.amount();
        match self {
            Self::Time(_) if amount < 1.0 => write!(f, "{} ms", rounded(amount * 1e3)),
            Self::Time(_) => write!(f, "{} s", rounded(amount)),
            Self::Rate(_, unit) if amount < 1e6 => write!(f, "{} {unit}/s", rounded(amount)),
            Self::Rate(_, unit) => write!(f, "{} million {unit}/s", rounded(amount / 1e6)),
            Self::Bytes(_) if amount < 1e6 => write!(f, "{} KB", rounded(amount / 1e3)),
            Self::Bytes(_) => write!(f, "{} MB", rounded(amount / 1e6)),
        }
    }
}

impl Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Faster(least) => write!(f, "≥ {least}×"),
            Self::Within(most) => write!(f, "≤ {most}×"),
            Self::Under(limit) => write!(f, "≤ {limit}"),
        }
    }
}

fn rounded(amount: f64) -> String {
    match amount {
        ..10.0 => format!("{amount:.2}"),
        ..100.0 => format!("{amount:.1}"),
        _ => grouped(amount.round() as usize),
    }
}

/// `1,000,000`.
pub fn grouped(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

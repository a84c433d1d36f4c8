//! A card in sentences, for a screen reader.

use super::bracket::round_name;
use super::chart::{date, extent};
use super::graph::{self, MARKS};
use super::{Card, Column, Graph, Row, Series, Tie};
use crate::chess::Color;
use crate::render::text::ALT_TEXT_LIMIT;

const MORE: &str = " …";

impl Card {
    /// As many whole sentences as fit in 1,024 characters, the most important first.
    pub fn alt_text(&self) -> String {
        let sentences: Vec<String> = match self {
            Card::Table {
                title,
                subtitle,
                columns,
                rows,
                ..
            } => [format!("Table: {title}"), subtitle.clone(), head(columns)]
                .into_iter()
                .chain(rows.iter().map(row))
                .collect(),
            Card::Chart {
                title,
                subtitle,
                series,
                ..
            } => [format!("Chart: {title}"), subtitle.clone()]
                .into_iter()
                .chain(series.iter().filter_map(describe_series))
                .collect(),
            Card::Graph(graph) => [format!("Graph: {}", graph.title), graph.subtitle.clone()]
                .into_iter()
                .chain(describe_points(graph))
                .chain(Color::ALL.map(|color| figures(graph, color)))
                .collect(),
            Card::Bracket { title, rounds } => {
                let latest_first = rounds.iter().enumerate().rev().flat_map(|(index, ties)| {
                    let round = round_name(index, ties.len());
                    (ties.iter().filter_map(describe_tie)).map(move |tie| format!("{round}: {tie}"))
                });
                let title = format!("Bracket: {title}");
                [title].into_iter().chain(latest_first).collect()
            }
        };

        // Some platforms count in UTF-16, where an emoji is two.
        let length = |text: &str| text.encode_utf16().count();
        let mut text = String::new();
        for sentence in sentences.iter().filter(|sentence| !sentence.is_empty()) {
            let sentence: String = sentence.chars().take(ALT_TEXT_LIMIT / 4).collect();
            let sentence = format!(" {}.", sentence.replace(char::is_control, " "));
            if length(&text) + length(&sentence) + length(MORE) > ALT_TEXT_LIMIT {
                text.push_str(MORE);
                break;
            }
            text.push_str(&sentence);
        }
        text.trim_start().to_owned()
    }
}

fn head(columns: &[Column]) -> String {
    listed(columns.iter().map(|column| &column.heading))
}

fn row(row: &Row) -> String {
    listed(row.cells.iter())
}

fn listed<'a>(items: impl Iterator<Item = &'a String>) -> String {
    let items = items
        .map(|item| item.trim())
        .filter(|item| !item.is_empty());
    items.collect::<Vec<_>>().join(", ")
}

fn describe_series(series: &Series) -> Option<String> {
    let (label, points) = (&series.label, series.ordered());
    let (&(began, first), &(ended, last)) = points.first().zip(points.last())?;
    let first = format!("{first:.0} on {}", date(began));
    let last = format!("{} on {}", series.latest(last), date(ended));
    let (low, high) = extent(points.iter().map(|&(_, value)| value));
    Some(match points.len() {
        1 => format!("{label}: {last}"),
        _ => format!("{label}: from {first} to {last}, lowest {low:.0}, highest {high:.0}"),
    })
}

fn describe_points(Graph { points, .. }: &Graph) -> Option<String> {
    let percent = |share: f32| format!("{:.0}%", 100.0 * share);
    let end = percent(points.last()?.share);
    let on_the_way = (graph::numbers(points).into_iter())
        .map(|(index, number)| format!("{} at move {number}, ", percent(points[index].share)));
    let on_the_way: String = on_the_way.collect();
    Some(format!("White has {on_the_way}{end} at the end"))
}

fn figures(graph: &Graph, color: Color) -> String {
    let side = &graph.sides[color];
    let slips = (MARKS.iter().zip(side.slips))
        .map(|((kind, ..), count)| format!(", {} {count}", kind.to_lowercase()));
    let slips: String = slips.collect();
    format!("{color}, {}: accuracy {}{slips}", side.name, side.accuracy)
}

fn describe_tie(Tie { sides: [a, b] }: &Tie) -> Option<String> {
    let (a, b) = if b.won { (b, a) } else { (a, b) };
    let score = match (a.score.as_str(), b.score.as_str()) {
        ("", _) | (_, "") => String::new(),
        (a, b) => format!(", {a} to {b}"),
    };
    match (a.name.as_str(), b.name.as_str()) {
        ("", "") => None,
        (one, "") | ("", one) if a.won => Some(format!("{one} goes through")),
        (one, "") | ("", one) => Some(format!("{one} awaits an opponent")),
        (winner, loser) if a.won => Some(format!("{winner} over {loser}{score}")),
        (one, other) => Some(format!("{one} against {other}{score}")),
    }
}

//! Pictures of tables, charts, graphs and brackets, in the colours of the board. A card is a plain
//! value that knows nothing of games.

mod alt_text;
mod bracket;
mod canvas;
mod chart;
mod graph;
mod legend;
mod sized_font;
mod table;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub(crate) use self::graph::{Contender, Graph, Point};
pub(crate) use self::legend::{Key, Tint};
use super::RenderError;
use super::typeset::legible_name;

/// Every string is literal text in any script. A name that no font can draw gives way to its
/// `handle`, and what is too long is shortened, so the message that carries a card must say the
/// same in its text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Card {
    Table {
        title: String,
        subtitle: String,
        columns: Vec<Column>,
        rows: Vec<Row>,
        #[serde(default)]
        legend: Vec<Key>,
    },
    Chart {
        title: String,
        subtitle: String,
        series: Vec<Series>,
        /// That of the player whose name is the title.
        #[serde(default)]
        handle: Option<String>,
    },
    Graph(Graph),
    /// Ties `2n` and `2n + 1` of a round feed tie `n` of the next.
    Bracket {
        title: String,
        rounds: Vec<Vec<Tie>>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Column {
    pub heading: String,
    pub align: Align,
}

/// The widest left-aligned column grows or shrinks to fill the width that the others leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Align {
    Left,
    Center,
    Right,
}

/// Its second cell is a player's name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Row {
    pub cells: Vec<String>,
    pub highlight: bool,
    #[serde(default)]
    pub handle: Option<String>,
    /// The cells that are coloured, by index.
    #[serde(default)]
    pub tints: Vec<(usize, Tint)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Series {
    pub label: String,
    /// Milliseconds since 1970, and the value then.
    pub points: Vec<(i64, f64)>,
    /// The latest value is shown with a question mark.
    pub uncertain: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tie {
    pub sides: [Side; 2],
}

/// The default is a slot that nobody has reached yet. Beside a side that has won, it is a bye.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Side {
    pub name: String,
    #[serde(default)]
    pub handle: Option<String>,
    pub score: String,
    pub won: bool,
}

impl Card {
    pub fn png(&self) -> Result<Vec<u8>, RenderError> {
        self.canvas().png()
    }

    /// The players' names, each with its handle.
    pub fn names_mut(&mut self) -> Vec<(&mut String, Option<&str>)> {
        match self {
            Card::Table { rows, .. } => (rows.iter_mut())
                .filter_map(|row| Some((row.cells.get_mut(1)?, row.handle.as_deref())))
                .collect(),
            Card::Chart { title, handle, .. } => vec![(title, handle.as_deref())],
            Card::Graph(Graph { sides, .. }) => [&mut sides.white, &mut sides.black]
                .map(|side| (&mut side.name, side.handle.as_deref()))
                .into(),
            Card::Bracket { rounds, .. } => (rounds.iter_mut().flatten())
                .flat_map(|tie| &mut tie.sides)
                .map(|side| (&mut side.name, side.handle.as_deref()))
                .collect(),
        }
    }

    fn canvas(&self) -> canvas::Canvas {
        let mut card = self.clone();
        for (name, handle) in card.names_mut() {
            if let Some(legible) = legible_name(name, handle) {
                *name = legible;
            }
        }
        match &card {
            Card::Table {
                title,
                subtitle,
                columns,
                rows,
                legend,
            } => table::draw(title, subtitle, columns, rows, legend),
            Card::Chart {
                title,
                subtitle,
                series,
                ..
            } => chart::draw(title, subtitle, series),
            Card::Graph(graph) => graph::draw(graph),
            Card::Bracket { title, rounds } => bracket::draw(title, rounds),
        }
    }
}

//! Pictures of tables, charts, graphs and brackets, in the colours of the board. A card is a plain
//! value that knows nothing of games.

mod alt_text;
mod bracket;
mod canvas;
mod chart;
mod graph;
mod sized_font;
mod table;
#[cfg(test)]
mod tests;
mod transliterate;

use serde::{Deserialize, Serialize};

pub(crate) use self::graph::{Contender, Graph, Point};
use super::RenderError;

/// Every string is literal text in any script. What the font lacks is transliterated and what is
/// too long is shortened, so the message that carries a card must say the same in its text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Card {
    Table {
        title: String,
        subtitle: String,
        columns: Vec<Column>,
        rows: Vec<Row>,
    },
    Chart {
        title: String,
        subtitle: String,
        series: Vec<Series>,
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Row {
    pub cells: Vec<String>,
    pub highlight: bool,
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
    pub score: String,
    pub won: bool,
}

impl Card {
    pub fn png(&self) -> Result<Vec<u8>, RenderError> {
        self.canvas().png()
    }

    fn canvas(&self) -> canvas::Canvas {
        match self {
            Card::Table {
                title,
                subtitle,
                columns,
                rows,
            } => table::draw(title, subtitle, columns, rows),
            Card::Chart {
                title,
                subtitle,
                series,
            } => chart::draw(title, subtitle, series),
            Card::Graph(graph) => graph::draw(graph),
            Card::Bracket { title, rounds } => bracket::draw(title, rounds),
        }
    }
}

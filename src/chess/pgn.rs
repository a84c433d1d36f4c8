//! Game files: reading PGN and printed scores as people have them, and writing standard PGN.
//!
//! Bytes become lines (`open`), and lines become a `RawGame` for each game (`split`). Its words are
//! grouped into moves (`spans`) and played (`replay`).

mod assemble;
mod columns;
mod error;
mod marks;
mod open;
mod prose;
mod raw;
mod reader;
mod replay;
mod result;
mod spans;
mod split;
mod tags;
#[cfg(test)]
mod tests;
mod words;
mod write;

use std::fmt;

pub(crate) use error::ReadError;
pub(crate) use reader::Reader;

use super::{Color, Line, Verdict};

/// The most text in one game, or on one line, in bytes.
const MOST_BYTES: usize = 1 << 20;
/// The most plies in a game or a variation.
pub(crate) const MOST_PLIES: usize = 6_000;
/// The most tags on one game.
const MOST_TAGS: usize = 200;
/// The most variations that may be open at once.
const MOST_NESTING: usize = 100;

/// One game: who played, the moves, and how it ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    /// Names and values, in order. On export, the line and the result overrule the `Result`,
    /// `SetUp`, `FEN` and `Variant` among them.
    pub tags: Vec<(String, String)>,
    pub line: Line,
    pub result: Score,
}

impl Record {
    /// The value of the tag with this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        tags::find(&self.tags, name)
    }
}

/// A game as read from a file.
#[derive(Clone, Debug)]
pub(crate) struct Parsed {
    pub record: Record,
    /// Sentences on what was odd but readable, each naming its game and line.
    pub warnings: Vec<String>,
    pub notes: Notes,
}

/// The comments, glyphs and variations of a line, each with the number of plies that come before
/// it.
pub(crate) type Notes = Vec<(usize, Note)>;

#[derive(Clone, Debug)]
pub(crate) enum Note {
    Comment(String),
    /// A numeric annotation glyph, such as 1 for `!`.
    Glyph(u8),
    /// What could have been played in place of the move before.
    Variation(Line, Notes),
}

/// How a game ended. It prints as in PGN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Score {
    WhiteWins,
    BlackWins,
    Draw,
    Unfinished,
}

impl Score {
    /// A win for `winner`.
    pub fn win(winner: Color) -> Self {
        winner.pick(Self::WhiteWins, Self::BlackWins)
    }

    /// The score of a line that ends in checkmate or stalemate, which nothing can overrule.
    fn on_the_board(line: &Line) -> Option<Self> {
        match line.verdict()? {
            Verdict::Checkmate { winner } => Some(Self::win(winner)),
            Verdict::Stalemate => Some(Self::Draw),
            _ => None,
        }
    }

    fn as_str(self) -> &'static str {
        match self {
            Self::WhiteWins => "1-0",
            Self::BlackWins => "0-1",
            Self::Draw => "1/2-1/2",
            Self::Unfinished => "*",
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

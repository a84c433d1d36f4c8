//! Moves as text: reading them however they are written, and writing them as a player likes.
//!
//! ```text
//! text ─ clean ─ tokens ─┬─ castles ─────┬─ patterns ─ matching ─┬─ one move
//!                        ├─ algebraic ───┤  (interpret)          ├─ several
//!                        └─ descriptive ─┘                       └─ none ─ refusal
//! ```
//!
//! The steps before matching use only the side to move, not the board.

mod algebraic;
mod castles;
mod clean;
mod descriptive;
mod fast_path;
mod interpret;
mod language;
mod matching;
mod numerals;
mod pattern;
mod piece_side;
mod read;
mod refusal;
mod san;
mod spellings;
mod style;
mod suggest;
mod tail;
#[cfg(test)]
mod tests;
mod tokens;
mod translate;
mod uci;
mod vocabulary;
mod write;

pub(crate) use interpret::{Family, families, is_plain_move, looks_like_move};
pub(crate) use language::Letters;
pub(crate) use read::{Unplayable, read, read_in_file};
pub(crate) use style::Notation;
pub(crate) use suggest::{examples, suggest};
pub(crate) use translate::{begins_with_man, man_named, respelt};
pub(crate) use write::{figurines_as_letters, numbered, write};

//! The rules of chess as FIDE states them, on bitboards.
//!
//! A [`Position`] knows its legal moves, and reads and writes FEN. A [`Line`] adds the moves that
//! led to it, and so can judge a game.
//!
//! ```
//! use rookery::chess::{Color, Line, Position, Verdict};
//!
//! let mut line = Line::new(Position::start());
//! for text in ["f2f3", "e7e5", "g2g4", "d8h4"] {
//!     line.push(line.position().parse_uci(text).unwrap());
//! }
//! assert_eq!(line.verdict(), Some(Verdict::Checkmate { winner: Color::Black }));
//! ```

pub(crate) mod attacks;
mod bitboard;
mod board;
mod castling;
mod dead;
mod fen;
mod illegal;
mod key;
mod line;
mod material;
mod movegen;
mod moves;
pub(crate) mod notation;
pub(crate) mod pgn;
mod piece;
mod position;
mod reach;
mod setup;
mod square;
#[cfg(test)]
pub(crate) mod testing;
mod typography;

pub use bitboard::{Bitboard, Squares};
pub use board::Board;
pub use castling::Wing;
pub use fen::FenError;
pub(crate) use fen::{is_link, moves_in_link};
pub(crate) use illegal::Illegal;
pub use line::{Claim, Line, Verdict};
pub use moves::{Move, MoveKind, MoveList, Moves};
pub use piece::{ByColor, Color, Piece, Role};
pub use position::{Position, Variant};
pub use setup::{Dropped, SetupError};
pub use square::{File, Rank, Square};

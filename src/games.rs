//! A stored game and its life: start, move, clock, end, and the posts about it. It has no commands,
//! and is the only writer of the `games`, `seats` and `challenges` tables.

mod absence;
pub mod address;
pub mod announce;
pub mod arranged;
pub mod board;
pub mod buttons;
pub mod challenge;
pub mod channel;
pub mod clock;
pub mod computer;
pub mod diagrams;
pub mod ending;
pub mod fair_play;
pub mod held_board;
pub mod import_notes;
pub mod moves;
pub mod movetext;
pub mod name;
mod newcomer;
pub mod offers;
pub mod options;
pub mod parked;
pub mod personal;
pub mod pgn;
pub mod pick;
pub mod progress;
pub mod proposal;
pub mod question;
mod scene;
pub mod seats;
pub mod shown;
pub mod start;
pub mod store;
mod stored;
pub mod summary;
pub mod terms;
pub mod vacation;
pub mod watching;
pub mod wording;

pub use stored::{Seat, StoredGame};

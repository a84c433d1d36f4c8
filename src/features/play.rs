//! Playing a game that has started: moves, offers, endings and boards.

mod announce;
mod board;
mod ending;
mod moves;
mod offers;
mod opening;
mod parked;
mod personal;
mod pick;
mod question;
mod seats;
mod store;
mod table;
mod tap;

pub use announce::{move_button, outcome_in_words};
pub use board::show;
pub use ending::{cut_short, finish};
pub use moves::{choice_button, ensure_turn, make_move, refusal};
pub use offers::{Response, respond, settle, waiting_offers};
pub use pick::{
    AT, GAME, Want, act, awaiting, last_finished, named, seated, view, view_of, visible,
};
pub use seats::{Sitting, last_imported, running_of};
pub use store::{NewGame, read_line, replay_running_games, write_moves};
pub use table::{DEADLINE_JOB, retime};
pub use tap::{piece_menu, square_menu};

use crate::runtime::Feature;
pub use crate::table::{Seat, Table};

pub const FEATURE: Feature = Feature {
    title: "Playing",
    commands: &[
        moves::MOVE,
        board::BOARD,
        offers::DRAW,
        offers::TAKEBACK,
        ending::RESIGN,
        ending::ABORT,
        tap::TAP,
    ],
    suggesters: &[("move", moves::suggest), ("game", question::suggest)],
    implied: Some(moves::implied),
    overhear: Some(moves::overhear),
    after_command: Some(|cx, call| seats::forget_surprises(cx, call.player.id)),
    news: Some(parked::news),
    summary: Some(table::summary),
    transfer: Some(store::transfer),
    export: &[personal::EXPORT],
    before_erase: Some(personal::leave_games),
    erase: personal::ERASE,
    ..Feature::NONE
};

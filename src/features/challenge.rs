//! Starting a game: challenges, invitation codes, rematches, and the answers to them.

mod answer;
mod create;
mod limits;
mod record;
mod rematch;
mod start;
mod terms;
mod waiting;

pub use limits::{call_on, note_acceptance};
pub use record::withdraw_between;
pub use start::{ensure_room, warn_of_missing_permissions};
pub use terms::Terms;
pub use waiting::open_for;

use crate::runtime::Feature;

pub const FEATURE: Feature = Feature {
    title: "Starting a game",
    commands: &[
        create::CHALLENGE,
        answer::ACCEPT,
        answer::DECLINE,
        answer::CANCEL,
        rematch::REMATCH,
    ],
    jobs: &[(record::EXPIRY_JOB, record::expire)],
    news: Some(waiting::news),
    export: &[record::EXPORT, limits::EXPORT],
    erase: &[record::ERASE, limits::ERASE],
    ..Feature::NONE
};

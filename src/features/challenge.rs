//! Starting a game: challenges, invitation codes, rematches, and the answers to them.

mod answer;
mod create;
mod rematch;
mod start;
mod waiting;

use crate::games::challenge;
use crate::runtime::{Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::Starting,
    commands: &[
        create::CHALLENGE,
        answer::ACCEPT,
        answer::DECLINE,
        answer::CANCEL,
        rematch::REMATCH,
    ],
    jobs: &[(challenge::EXPIRY_JOB, challenge::expire)],
    after_command: Some(waiting::news),
    // Two accounts that have become one player cannot challenge each other.
    transfer: Some(|cx, _, to, _| challenge::withdraw_between(cx, to, to)),
    ..Feature::NONE
};

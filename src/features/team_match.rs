//! `match`: one community against another, with two games on each board.

mod entry;
mod games;
mod invite;
mod organise;
mod personal;
mod pick;
mod ruling;
mod scorecard;
mod show;
mod store;
mod view;

use crate::protocol::{Opt, words};
use crate::runtime::{Command, Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::Club,
    commands: &[COMMAND],
    jobs: &[
        (invite::EXPIRY_JOB, invite::expire),
        (games::JOB, games::advance),
    ],
    after_end: Some(games::after_end),
    game_view: Some(view::occasion),
    club_view: Some(view::panels),
    transfer: Some(personal::transfer),
    export: personal::EXPORT,
    erase: personal::ERASE,
    ..Feature::NONE
};

const COMMAND: Command = Command::group(
    "match",
    "Play a team match against another server or room",
)
.details(
    "An admin says `/match create`, and an admin of the other community `/match accept` with \
         its code. Members of both `/match join`, and an admin says `/match start`. Boards go by \
         rating, and each pair plays two unrated games, each from their own place.",
)
.main(Opt::text("action", "").spec)
.subcommands(&[
    show::SHOW,
    entry::JOIN,
    entry::LEAVE,
    invite::CREATE,
    invite::ACCEPT,
    organise::START,
    ruling::RULE,
    organise::EDIT,
    organise::CANCEL,
    show::LIST,
    Command::new("match help", "", |_, _| COMMAND.help(1, false)).main(words::REMARK.spec),
]);

//! `admin`: changing a community's defaults, channels, results and bars, and the log of that.

mod bars;
mod channels;
mod defaults;
mod log;
mod options;
mod over_the_board;
mod result_line;
mod results;
mod web;

use self::options::REASON;
use crate::protocol::{Access, Opt, words};
use crate::runtime::{Command, Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::Club,
    commands: &[COMMAND],
    export: &[log::EXPORT],
    erase: &[log::ERASE],
    ..Feature::NONE
};

const COMMAND: Command = Command::group(
    "admin",
    "Set the defaults and channels here, correct a result, or bar someone",
)
.details(
    "`/admin defaults` shows how things stand, and `/admin defaults time:5d` sets one. \
     `/admin adjudicate 3 1-0` and `/admin void 3` decide or cancel game 3, and \
     `/admin record ann vs bob draw` enters a game played over the board. \
     `/admin bar bob` and `/admin unbar bob` say who may start games; `/admin close`, `open`, \
     `only` and `everywhere` say where. Each act is announced, and `/admin log` lists them.",
)
.access(Access::Admin)
.main(Opt::text("task", "").spec)
.options(&[REASON.spec])
.lead(results::GAME.spec)
.subcommands(&[
    defaults::DEFAULTS,
    results::ADJUDICATE,
    results::VOID,
    over_the_board::RECORD,
    bars::BAR,
    bars::UNBAR,
    channels::OPEN,
    channels::CLOSE,
    channels::ONLY,
    channels::EVERYWHERE,
    web::WEB,
    log::LOG,
    Command::new("admin help", "", |_, _| COMMAND.help(1, false)).main(words::REMARK.spec),
]);

//! `admin`: changing a community's defaults, channels, results and bars, and the log of that.

mod bars;
mod channels;
mod defaults;
mod import;
mod log;
mod options;
mod over_the_board;
mod reports;
mod result_line;
mod results;
mod starting_rating;
mod void_all;
mod web;

use self::options::{ASKED, REASON};
use crate::protocol::{Access, Opt, words};
use crate::runtime::{Command, Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::Club,
    commands: &[COMMAND, reports::REPORT],
    jobs: &[
        (import::JOB, import::enter_next),
        (reports::EXPIRY_JOB, reports::expire),
        (void_all::JOB, void_all::void_one),
    ],
    export: &[
        import::EXPORT,
        import::EXPORT_NAMES,
        reports::EXPORT,
        reports::EXPORT_READERS,
    ],
    erase: &[
        import::ERASE,
        import::ERASE_NAMES,
        reports::ERASE,
        reports::ERASE_READERS,
    ],
    ..Feature::NONE
};

const COMMAND: Command = Command::group(
    "admin",
    "Set the defaults here, import ratings, correct a result, or deal with a report",
)
.details(
    "`/admin defaults` shows how things stand, and `/admin defaults time:5d` sets one. \
     `/admin adjudicate 3 1-0` and `/admin void 3` decide or cancel game 3, and \
     `/admin unbar bob` undoes a bar. Each act is announced and logged.",
)
.access(Access::Admin)
.main(Opt::text("task", "").spec)
.options(&[REASON.spec, ASKED.spec])
.lead(results::GAME.spec)
.subcommands(&[
    defaults::DEFAULTS,
    results::ADJUDICATE,
    results::VOID,
    over_the_board::RECORD,
    import::IMPORT,
    import::ASSIGN,
    starting_rating::RATING,
    reports::REPORTS,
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

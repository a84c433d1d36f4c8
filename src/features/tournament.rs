//! `tournament`: round robins, Swiss events and knockouts, from the first entry to the standings.

mod absence;
mod auto_start;
mod bracket;
mod byes;
mod crosstable;
mod edit;
mod end_date;
mod entry;
mod event;
mod export;
mod format;
mod game_end;
mod notices;
mod options;
mod organise;
mod page;
mod pairings;
mod period;
mod personal;
mod pick;
mod rounds;
mod rules;
mod standings;
mod start;
mod start_time;
mod store;
mod swiss;
#[cfg(test)]
mod tests;
mod view;
mod winners;

use self::options::{NAME, NUMBER};
use crate::club::events::CONFIRM;
use crate::protocol::{Code, Opt, Outcome, Result, Text, text};
use crate::runtime::{Call, Command, Context, Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::Club,
    commands: &[COMMAND],
    jobs: &[
        (rounds::JOB, rounds::run_job),
        (period::WARNING_JOB, end_date::warn),
        (period::JOB, end_date::enforce),
        (rounds::OPEN_JOB, rounds::open_waiting),
        (end_date::SETTLE_JOB, end_date::settle),
        (organise::ABORT_JOB, organise::abort),
        (rounds::RESUME_JOB, rounds::resume),
        (start_time::REMINDER_JOB, auto_start::remind),
        (start_time::CHECK_IN_JOB, auto_start::ask_to_check_in),
        (start_time::START_JOB, auto_start::start),
        (absence::PING_JOB, absence::ping),
    ],
    tasks: &[(rounds::SWISS_TASK, swiss::prepare)],
    suggesters: &[("format", format::suggest)],
    after_move: Some(|cx, turn| {
        Ok(store::note_first_move(cx, turn)?.then(absence::schedule_ping(turn)))
    }),
    after_end: Some(game_end::after_end),
    after_step_back: Some(store::after_step_back),
    game_view: Some(view::occasion),
    club_view: Some(view::panels),
    transfer: Some(personal::transfer),
    export: personal::EXPORT,
    before_erase: Some(personal::leave_all),
    erase: personal::ERASE,
    ..Feature::NONE
};

const COMMAND: Command = Command::group(
    "tournament",
    "Run, join or follow a round robin, Swiss or knockout",
)
.details(
    "Anyone can `/tournament create swiss`. Players `/tournament join`, and its creator or \
     an admin says `/tournament start`. From then on I pair each round and open its games.",
)
.main(ACTION.spec)
.options(&[CONFIRM.spec])
.lead(NUMBER.spec)
.keys_overrule()
.subcommands(&[
    organise::CREATE,
    entry::JOIN,
    start::START,
    entry::WITHDRAW,
    byes::BYE,
    entry::ADD,
    edit::EDIT,
    standings::SHOW,
    pairings::PAIRINGS,
    pick::LIST,
    organise::EXTEND,
    organise::CANCEL,
    export::EXPORT,
    Command::new("tournament help", "", |_, call| {
        let asked = (COMMAND.listed()).find(|it| Some(it.verb()) == call.args.text(NAME));
        asked.unwrap_or(&COMMAND).help(1, false)
    })
    .main(NAME.hidden().spec)
    .options(&[NUMBER.hidden().spec]),
    Command::new("tournament swiss", "", suggest_create)
        .aliases(&["knockout", "round robin", "double round robin", "rr", "ko"])
        .main(NAME.spec)
        .options(options::RULES),
]);

const ACTION: Opt<String> = Opt::text("action", "");

/// Answers `tournament swiss` and the like, in which `create` was left out.
fn suggest_create(_: &Context, call: &Call) -> Result<Outcome> {
    let typed = Text::quoted(call.args.text(ACTION).unwrap_or_default());
    Err(Code::BadArgument.because(text!(
        "`{}` is not something that `/tournament` does. To make one: `/tournament create {}`",
        typed.clone(),
        typed
    )))
}

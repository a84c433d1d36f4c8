//! `admin import`: starting ratings from a spreadsheet, or results from PGN. It shows what it would
//! do, and does just that once it is confirmed.

mod assign;
mod file;
mod names;
mod plan;
mod queue;
mod sheet;

pub use assign::ASSIGN;
pub use names::{ERASE as ERASE_NAMES, EXPORT as EXPORT_NAMES};
pub use queue::{ERASE, EXPORT, JOB, enter_next};

use self::plan::Plan;
use super::log::announce;
use super::options::{ASKED, REASON};
use crate::club::access;
use crate::club::admin_log::AdminAction;
use crate::club::events::CONFIRM;
use crate::games::options::{ENCODING, code_page};
use crate::games::terms::read_control;
use crate::protocol::{
    Button, Code, File, Message, Opt, Outcome, Result, Text, counted, text, words,
};
use crate::runtime::{Call, Command, Context, Deferred};
use crate::time::in_words;

pub const IMPORT: Command = Command::new(
    "admin import",
    "Bring in starting ratings from a spreadsheet, or results from PGN",
    answer,
)
.prepared_by(read)
// Words that come with a file are often just its name.
.main(words::REMARK.spec)
.options(&[
    FILE.spec,
    COLUMN.spec,
    TIME.spec,
    ENCODING.spec,
    CONFIRM.spec,
    REASON.spec,
]);

const FILE: Opt<File> = Opt::file(
    "file",
    "A CSV file of names and ratings, or a PGN of results",
);
const COLUMN: Opt<String> = Opt::text(
    "column",
    "The heading of the ratings to take, if there are several",
);
const TIME: Opt<String> =
    Opt::text("time", "The time control of the results, if they were live").suggested();

fn read(_: &Context, call: &Call) -> Result<Option<Deferred>> {
    let Some(bytes) = call.args.file(FILE).map(|file| file.bytes.clone()) else {
        return Ok(None);
    };
    let control = call.args.text(TIME).map_or(Ok(None), read_control)?;
    let (call, code_page) = (call.clone(), code_page(call)?);
    let work = move |cx: &Context| {
        let contents = file::read(&bytes, call.args.text(COLUMN), control, code_page)?;
        Plan::of(cx, &call, contents)
    };
    Ok(Some(Deferred::new(work, |cx, call, plan| {
        propose(cx, call, plan?)
    })))
}

fn propose(cx: &Context, call: &Call, plan: Plan) -> Result<Outcome> {
    let (first, due) = queue::propose(cx, call, &plan.items)?;
    let buttons = first.map(|first| {
        Button::confirm("admin import", "Import", "Don't").map(|it| it.guard(ASKED, first))
    });
    let question =
        first.map(|_| text!("Nothing has changed yet. To go ahead: `/admin import confirm:yes`"));
    let preview = match &plan.lines()[..] {
        [] => plan.summary().into(),
        lines => {
            Message::numbered_list(plan.summary(), lines, question.into(), "import.txt".into())
        }
    };
    Ok(
        Outcome::answer(preview.buttons(buttons.into_iter().flatten()))
            .rows(plan.rows())
            .then(due),
    )
}

fn answer(cx: &Context, call: &Call) -> Result<Outcome> {
    let (community, proposed) = (access::community_of(call)?, queue::proposed(cx, call)?);
    let Some(is_confirmed) = call.args.yes_no(CONFIRM) else {
        return Ok(Outcome::answer(text!(
            "Attach a file to `/admin import`: a spreadsheet of names and starting ratings, saved \
             as CSV, or a PGN of results. I show what I would do, and ask first."
        )));
    };
    let asked = call.args.number(ASKED);
    let Some(proposed) = proposed.filter(|it| asked.is_none_or(|first| first == it.first)) else {
        let code = call.stale_or(Code::BadArgument);
        return Err(code.because(text!(
            "No such import of yours is waiting for an answer. Attach the file to `/admin import` again."
        )));
    };
    if !is_confirmed {
        queue::discard(cx, call)?;
        return Ok(Outcome::answer(text!("Nothing was imported.")));
    }

    queue::confirm(cx, call)?;
    let waiting = (proposed.waiting > 0).then(|| {
        text!(
            "Waiting for a player, for up to {}: {}. `/admin assign` lists the names.",
            in_words(queue::LONGEST_WAIT),
            counted(proposed.waiting, "row")
        )
    });
    let outcome = match (proposed.ratings, proposed.results) {
        (0, 0) => Outcome::answer(Text::from(waiting)),
        (ratings, results) => announce(
            cx,
            call,
            vec![AdminAction::Import { ratings, results }],
            None,
            waiting.into(),
        )?,
    };
    Ok(outcome.then(enter_next(cx, community.0)?))
}

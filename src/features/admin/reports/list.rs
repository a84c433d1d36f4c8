//! `admin reports`: reading them, closing one, and asking to hear of new ones.

use serde_json::json;

use crate::club::access;
use crate::club::preferences::Preferences;
use crate::db::{Sql, tuple};
use crate::identity::Player;
use crate::protocol::paging::{self, Paging};
use crate::protocol::{
    AccountId, Button, Code, CommunityId, GameId, Message, Opt, Outcome, Result, Text, counted,
    keep_secret, text,
};
use crate::runtime::{Call, Command, Context};
use crate::time::Moment;

pub const REPORTS: Command = Command::new(
    "admin reports",
    "Read the reports that are waiting, close one, or be told of new ones",
    |cx, call| keep_secret(run(cx, call)),
)
.aliases(&["report"])
.options(&[CLOSE.spec, NOTIFY.spec, PAGE.spec]);

const CLOSE: Opt<i64> =
    Opt::number("close", "The number of a report that has been dealt with").cued_by(&["close"]);
const NOTIFY: Opt<bool> =
    Opt::yes_no("notify", "Whether I tell you of new ones in a direct chat").cued_by(&["notify"]);
const PAGE: Opt<i64> = Opt::number("page", "Which page").cued_by(&["page"]);
/// With the longest reasons, a page is one message on Discord.
const LENGTH: usize = 5;

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let community = access::community_of(call)?;
    let mut done = Vec::new();
    if let Some(id) = call.args.number(CLOSE) {
        let sql = "DELETE FROM reports WHERE id = ? AND community = ?";
        if cx.db.run(sql, (id, community))? == 0 {
            let code = call.stale_or(Code::BadArgument);
            return Err(code.because(text!(
                "No report {} is waiting. `/admin reports` lists those that are.",
                id
            )));
        }
        done.push(text!("Report {} is closed.", id));
    }
    let reader = (call.account, community);
    match call.args.yes_no(NOTIFY) {
        Some(true) => {
            cx.db.run(
                "REPLACE INTO report_readers VALUES (?, ?, ?, 0)",
                (call.account, community, call.place.id),
            )?;
            done.push(text!("I will tell you of a new report in a direct chat, and again each time that you have read this list."));
        }
        Some(false) => {
            cx.db.run(
                "DELETE FROM report_readers WHERE account = ? AND community = ?",
                reader,
            )?;
            done.push(text!("I won't tell you of new reports."));
        }
        None => {}
    }
    let sql = "UPDATE report_readers SET is_told = 0 WHERE account = ? AND community = ?";
    let is_reader = cx.db.run(sql, reader)? > 0;
    let offer = (!is_reader && done.is_empty())
        .then(|| text!("To be told of new ones: `/admin reports notify:yes`"));
    list(cx, call, community, Text::join(done, " "), offer.into())
}

/// Its number, when it was made, by whom, of whom, and any game and reason.
type ReportRow = (
    i64,
    Moment,
    AccountId,
    AccountId,
    Option<GameId>,
    Option<String>,
);

fn list(
    cx: &Context,
    call: &Call,
    community: CommunityId,
    before: Text,
    after: Text,
) -> Result<Outcome> {
    let sql = "SELECT id, at, reporter, subject, game, reason FROM reports WHERE community = ? ORDER BY id";
    let all: Vec<ReportRow> = cx.db.all(sql, [community], tuple)?;
    let paging = Paging::with_length(paging::asked(&call.args), all.len(), LENGTH);
    paging.ensure_as_asked(call.pressed, "admin reports")?;
    let heading = match all.len() {
        0 => text!("No report is waiting."),
        count => text!(
            "*{}*, oldest first. Once one is dealt with, say `/admin reports close:{}` where you are an admin.",
            counted(count, "report"),
            all[0].0
        ),
    };

    let prefs = Preferences::load(cx, call.player.id)?;
    let named = |account| Player::of_account(cx.db, account)?.known_in(cx.db, Some(community));
    let (mut lines, mut rows, mut buttons) = (vec![before, heading], Vec::new(), Vec::new());
    for (id, at, reporter, subject, game, reason) in
        all.into_iter().skip(paging.skipped()).take(LENGTH)
    {
        let (reporter, subject) = (named(reporter)?, named(subject)?);
        let in_game = game.map(|game| text!(" over game {}", game));
        let why = reason.as_ref().map(|reason| text!(" Reason: “{}”", reason));
        lines.push(text!(
            "#{} {} reported {}{}, {}.{}",
            id,
            &reporter,
            &subject,
            in_game,
            prefs.time(at),
            why
        ));
        buttons.push(Button::shortcut(
            format!("Close #{id}"),
            format!("admin reports close:{id}"),
        ));
        rows.push(json!({
            "id": id, "at": at.timestamp(), "reporter": reporter.name, "name": subject.name,
            "game": game, "reason": reason,
        }));
    }
    lines.extend(paging.in_words().into_iter().chain([after]));
    // On Matrix this list goes to a direct chat, where nobody is an admin, so a typed command
    // could not turn the page.
    let turns = paging.buttons("admin reports").map(|button| Button {
        typed: None,
        ..button
    });
    Ok(Outcome::answer(
        Message::from(Text::join(lines, "\n"))
            .buttons(buttons)
            .buttons(turns),
    )
    .rows(rows))
}

//! `season`: a second table, in which everyone starts level each time an admin closes it.

use super::listing::{self, POOL};
use super::page::{Page, View};
use crate::club::preferences::Preferences;
use crate::club::ratings::{self, Pool, RatingList};
use crate::club::{access, roles};
use crate::protocol::paging::{self, LENGTH, PAGE, Paging};
use crate::protocol::{
    Button, Code, CommunityId, Message, Opt, Outcome, Result, Text, counted, text, words,
};
use crate::runtime::{Call, Command, Context};
use crate::time::short_date;

pub const SEASON: Command = Command::new(
    "season",
    "Show a season's table, list past ones, or close this one",
    run,
)
.details(
    "Everyone starts a season's table at 1500, while their lasting rating carries on. \
     Only those who manage the server or room can close one.",
)
.main(ACTION.spec)
.options(&[NUMBER.spec, POOL.spec, PAGE.spec, CONFIRM.spec]);

const ACTION: Opt<String> = Opt::choice(
    "action",
    &["show", "list", "close"],
    "What to do; leave it out to see the table",
);
const NUMBER: Opt<i64> =
    Opt::number("number", "Which season, if not the one running").recognised_by(words::is_number);
const CONFIRM: Opt<bool> = Opt::yes_no("confirm", "Close it without being asked again");

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let community = access::community_of(call)?;
    let current = ratings::current_season(cx, community)?;
    let number = call.args.number(NUMBER).unwrap_or(current);
    listing::ensure_exists(number, current)?;
    match call.args.text(ACTION) {
        Some("list") => list_past(cx, call, community, current),
        Some("close") if number < current => Err(Code::Stale.because(text!(
            "Season {} is already closed. `/season {}` shows its final table.",
            number,
            number
        ))),
        Some("close") => close(cx, call, current),
        _ => listing::show_season(cx, call, community, number),
    }
}

fn list_past(cx: &Context, call: &Call, community: CommunityId, current: i64) -> Result<Outcome> {
    let past = current - 1;
    let paging = Paging::nearest(paging::asked(&call.args), past as usize);
    paging.ensure_as_asked(call.pressed, "season list")?;
    let newest = past - paging.skipped() as i64;
    let zone = Preferences::load(cx, call.player.id)?.zone();
    let mut lines = vec![match past {
        0 => text!("*Season 1* is running, and is the first. `/season` shows its table."),
        _ => text!(
            "*Season {}* is running. For a final table: `/season {}`",
            current,
            newest
        ),
    }];
    for number in (1..=newest).rev().take(LENGTH) {
        let day = ratings::closing_of(cx, community, number)?.map(|closed| {
            let day = closed.timestamp().to_zoned(zone.clone());
            short_date(day.date())
        });
        let winners = winners(&tables(cx, community, number)?);
        lines.push(text!("Season {}, closed {}: {}.", number, day, winners));
    }
    let list = Message::from(Text::join(lines, "\n"));
    Ok(Outcome::answer(list.buttons(paging.buttons("season list"))))
}

/// The first page of each of a season's tables.
fn tables(cx: &Context, community: CommunityId, number: i64) -> Result<Vec<Page>> {
    let top = |list| Page::load(cx, list, View::Season(number), 1, None);
    let lists = RatingList::all(cx, community, number)?;
    lists.iter().map(top).collect()
}

fn winners(tables: &[Page]) -> Text {
    let winner = |page: &Page| {
        let pool = page.pool.name();
        Some(text!("{} won the {} table", page.leader()?, pool))
    };
    match Text::list(tables.iter().filter_map(winner), "and") {
        none if none.is_empty() => text!("nobody was ranked"),
        winners => winners,
    }
}

fn close(cx: &Context, call: &Call, number: i64) -> Result<Outcome> {
    let community = access::managed_by(call, "close a season")?;
    let lists = RatingList::all(cx, community, number)?;
    let games: usize = lists.iter().map(|list| list.games).sum();
    if games == 0 {
        return Err(Code::NotAllowed.because(text!(
            "Season {} has had no rated game, so there is nothing to close yet.",
            number
        )));
    }
    if ratings::is_rebuilding(cx, community)? {
        return Err(Code::NotAllowed.because(text!(
            "The ratings here are being worked out again, so the table is not final yet. Close the \
             season once `/leaderboard` no longer says that it is being updated."
        )));
    }
    let games = counted(games, "rated game");
    match call.args.yes_no(CONFIRM) {
        Some(true) => {}
        Some(false) => return Ok(Outcome::answer(text!("Season {} goes on.", number))),
        None => return Ok(Outcome::answer(ask(number, &games))),
    }

    let closing = ratings::close_season(cx, community, number, call.player.id)?;
    let tables = tables(cx, community, number)?;
    let first = |page: &Page| Some((page.pool == Pool::Live, page.leader_id()?));
    roles::after_season(
        cx,
        community,
        &Vec::from_iter(tables.iter().filter_map(first)),
    )?;
    let news = text!(
        "{} closed *season {}* after {}: {}. Season {} starts now, with everyone level. The \
         ratings on `/leaderboard` carry on.",
        &call.player,
        number,
        games,
        winners(&tables),
        number + 1
    );
    let mut outcome = closing.post(call.place.id, news);
    for page in tables.iter().filter(|page| page.leader().is_some()) {
        let rest = format!("season {number} pool:{} page:2", page.pool.name());
        let more = (page.paging.pages > 1).then(|| Button::new("More", rest));
        outcome = outcome.post(call.place.id, page.message().buttons(more));
    }
    Ok(outcome)
}

fn ask(number: i64, games: &str) -> Message {
    let question = text!(
        "Close season {} after {}? That cannot be undone. Games that are running will count for \
         season {}.",
        number,
        games,
        number + 1
    );
    let command = format!("season close number:{number}");
    Message::from(question).buttons(Button::confirm(
        &command,
        "Close the season",
        "Keep it open",
    ))
}

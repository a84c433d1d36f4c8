//! `leaderboard`: a community's players in order, and the choice not to be among them.

use super::listing::{self, POOL};
use super::page::View;
use super::weekly;
use crate::club::access;
use crate::club::ratings::{self, Measure};
use crate::protocol::paging::PAGE;
use crate::protocol::{Button, Code, Opt, Outcome, Result, text};
use crate::runtime::{Call, Command, Context, Intent};

pub const LEADERBOARD: Command = Command::new(
    "leaderboard",
    "Show the best players of this server or room",
    run,
)
.details("Three rated games get you ranked. A ? marks a rating that is uncertain.")
.main(VIEW.spec)
.options(&[
    POOL.spec,
    PAGE.recognised_by(|word| word.parse::<u32>().is_ok()).spec,
    SEASON_NUMBER.spec,
    LISTED.spec,
    WEEKLY.spec,
]);

const VIEW: Opt<String> = Opt::choice(
    "view",
    &["rating", "season", "wins", "streak", "puzzles"],
    "What to rank by",
);
const SEASON_NUMBER: Opt<i64> = Opt::number("season", "Which season's table").cued_by(&["season"]);
const LISTED: Opt<bool> = Opt::yes_no(
    "listed",
    "Whether you are on leaderboards, and others may see your profile",
);
const WEEKLY: Opt<bool> = Opt::yes_no(
    "weekly",
    "For admins: whether I post a summary in this channel every week",
);

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let (listed, weekly) = (call.args.yes_no(LISTED), call.args.yes_no(WEEKLY));
    if listed.is_some() || weekly.is_some() {
        let mut changed = Outcome::default();
        if let Some(listed) = listed {
            changed = set_listed(cx, call, listed)?;
        }
        if let Some(on) = weekly {
            changed = changed.then(weekly::switch(cx, call, on)?);
        }
        return Ok(changed);
    }
    let community = access::community_of(call)?;
    let name = call.args.text(VIEW).unwrap_or("rating");
    if let Some(number) = call.args.number(SEASON_NUMBER) {
        if !["rating", "season"].contains(&name) {
            return Err(Code::BadArgument.because(text!(
                "A season has only one table, by rating: `/leaderboard season:{}`",
                number
            )));
        }
        return listing::show_season(cx, call, community, number);
    }
    if let Some(shown) = cx.intercept(call, Intent::Leaderboard(name))? {
        return Ok(shown);
    }
    let view = match name {
        "season" => View::Season(ratings::current_season(cx, community)?),
        "wins" => View::AllTime(Measure::Wins),
        "streak" => View::AllTime(Measure::Streak),
        _ => View::AllTime(Measure::Rating),
    };
    let mut shown = listing::show(cx, call, community, view, &format!("leaderboard {name}"))?;
    if let Some(answer) = shown.answers.first_mut().filter(|_| !shown.rows.is_empty()) {
        let pool = listing::pool_in(call).map(|pool| format!(" pool:{}", pool.name()));
        let pool = pool.unwrap_or_default();
        let others = ["Rating", "Season", "Wins", "Streak"]
            .into_iter()
            .filter(|label| !label.eq_ignore_ascii_case(name));
        answer.buttons.extend(others.map(|label| {
            Button::shortcut(label, format!("leaderboard {}{pool}", label.to_lowercase()))
        }));
    }
    Ok(shown)
}

fn set_listed(cx: &Context, call: &Call, listed: bool) -> Result<Outcome> {
    ratings::set_listed(cx, call.player.id, listed)?;
    Ok(Outcome::answer(match listed {
        true => text!(
            "You are on the leaderboards wherever you are ranked, and others can see your profile."
        ),
        false => text!(
            "You are off every leaderboard, and only you can see your profile. Your games are \
             still rated. To come back: `/leaderboard listed:yes`"
        ),
    }))
}

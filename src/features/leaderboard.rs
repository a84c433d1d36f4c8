//! `leaderboard`: a community's players in order, and the choice not to be among them.

pub mod line;
mod page;
mod weekly;

pub use page::{Page, View};

use super::paging::{self, PAGE};
use super::ratings::{self, ALL_TIME, GAMES_TO_RANK, Measure, POOL, Pool, Sheet};
use super::season;
use crate::protocol::{
    Button, Code, CommunityId, Kind, Opt, Outcome, PlayerId, Result, Spec, Text, counted, text,
};
use crate::runtime::{Call, Command, Context, Feature};
use crate::time::in_words;

pub const FEATURE: Feature = Feature {
    title: "Ratings",
    commands: &[Command {
        spec: Spec::new(
            "leaderboard",
            "Show the best players of this server or room",
        )
        .details("Three rated games get you ranked. A ? marks a rating that is uncertain.")
        .main(Opt::new(
            "view",
            Kind::Choice(&["rating", "season", "wins", "streak", "puzzles"]),
            "What to rank by",
        ))
        .options(&[
            POOL,
            PAGE.recognised_by(|word| word.parse::<u32>().is_ok()),
            Opt::new("season", Kind::Number, "Which season's table").cued_by(&["season"]),
            Opt::new(
                "listed",
                Kind::YesNo,
                "Whether you are on leaderboards, and others may see your profile",
            ),
            Opt::new(
                "weekly",
                Kind::YesNo,
                "For admins: whether I post a summary in this channel every week",
            ),
        ]),
        run,
    }],
    jobs: &[(weekly::JOB, weekly::post)],
    ..Feature::NONE
};

/// Why somebody who chose `listed:no` has no line.
pub const HAS_LEFT: &str =
    "You have left the leaderboards. To come back: `/leaderboard listed:yes`";

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let listing = (call.args.yes_no("listed")).map(|listed| list(cx, call, listed));
    let weekly = (call.args.yes_no("weekly")).map(|on| weekly::switch(cx, call, on));
    if let Some(changed) = (listing.into_iter().chain(weekly)).reduce(|a, b| Ok(a?.then(b?))) {
        return changed;
    }
    let community = ratings::community_of(call)?;
    let name = call.args.text("view").unwrap_or("rating");
    if let Some(number) = call.args.number("season") {
        if !["rating", "season"].contains(&name) {
            return Err(Code::BadArgument.because(text!(
                "A season has only one table, by rating: `/leaderboard season:{}`",
                number
            )));
        }
        return season::show(cx, call, community, number);
    }
    let view = match name {
        "puzzles" => return super::puzzle::leaderboard(cx, call),
        "season" => View::Season(ratings::current_season(cx, community)?),
        "wins" => View::AllTime(Measure::Wins),
        "streak" => View::AllTime(Measure::Streak),
        _ => View::AllTime(Measure::Rating),
    };
    let mut shown = show(cx, call, community, view, &format!("leaderboard {name}"))?;
    if let Some(answer) = shown.answer.as_mut().filter(|_| !shown.rows.is_empty()) {
        let pool = ratings::pool_in(call).map(|pool| format!(" pool:{}", pool.name()));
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

fn list(cx: &Context, call: &Call, listed: bool) -> Result<Outcome> {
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

/// Answers with the pool and page that the call asks for. `command` asks for this view again.
pub fn show(
    cx: &Context,
    call: &Call,
    community: CommunityId,
    view: View,
    command: &str,
) -> Result<Outcome> {
    let sheets = Sheet::all(cx, community, view.season())?;
    let asked = ratings::pool_in(call);
    let sheet = (sheets.iter()).find(|sheet| asked.is_none_or(|pool| pool == sheet.pool));
    let Some(sheet) = sheet else {
        return nothing_played(cx, community, view, asked);
    };
    let page = Page::load(cx, sheet, view, paging::asked(call), Some(call.player.id))?;
    let in_pool = |pool: Pool| format!("{command} pool:{}", pool.name());
    page.paging.ensure_as_asked(call, &in_pool(sheet.pool))?;

    let other_pool = (sheets.iter().map(|other| other.pool))
        .find(|&pool| pool != sheet.pool)
        .map(|pool| Button::new(pool.title(), format!("{} page:1", in_pool(pool))));
    let buttons = page.paging.buttons(&in_pool(sheet.pool)).chain(other_pool);
    let mut message = page.message().buttons(buttons);
    if !page.has_asker() && !page.is_final {
        let absence = why_unranked(cx, sheet, call.player.id)?;
        message.text.push(text!("\n{}", absence));
    }
    Ok(Outcome {
        rows: page.rows(),
        ..Outcome::answer(message)
    })
}

fn nothing_played(
    cx: &Context,
    community: CommunityId,
    view: View,
    pool: Option<Pool>,
) -> Result<Outcome> {
    let pool = pool.map(|pool| text!(" {}", pool.name()));
    let advice = text!(
        "You need {} to be ranked: `/challenge` starts one.",
        counted(GAMES_TO_RANK, "rated game")
    );
    Ok(Outcome::answer(match view {
        View::Season(number) if number < ratings::current_season(cx, community)? => {
            text!("Season {} had no rated{} game.", number, pool)
        }
        View::Season(number) => {
            text!(
                "Season {} has had no rated{} game yet. {}",
                number,
                pool,
                advice
            )
        }
        View::AllTime(_) => text!("No rated{} game has ended here yet. {}", pool, advice),
    }))
}

/// Why the asker has no row, and what would give them one.
fn why_unranked(cx: &Context, sheet: &Sheet, player: PlayerId) -> Result<Text> {
    if !ratings::is_listed(cx, player)? {
        return Ok(Text::markup(HAS_LEFT));
    }
    let pool = sheet.pool.name();
    Ok(match sheet.standing(cx, player)?.games_to_rank() {
        0 => text!(
            "You dropped off after {} without a rated {} game. One more brings you back.",
            in_words(sheet.pool.longest_idle()),
            pool
        ),
        left => text!(
            "You need {}{} to be ranked.",
            counted(left, &format!("more rated {pool} game")),
            (sheet.season != ALL_TIME).then_some(" this season")
        ),
    })
}

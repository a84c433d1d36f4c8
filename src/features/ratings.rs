//! Leaderboards, profiles and seasons, and `ratings` to explain them.

mod leaderboard;
mod listing;
mod page;
mod profile;
mod record;
mod season;
mod view;
mod weekly;

use crate::club::access;
use crate::club::ratings::{self, FREE_WINS, GAMES_TO_RANK, Pool, WIDEST_LEAD};
use crate::db::{Sql, value};
use crate::protocol::{CommunityId, Opt, Outcome, Result, Text, text};
use crate::runtime::{Call, Command, Context, Feature, Section};
use crate::time::{DAY, Moment, in_words};

pub const FEATURE: Feature = Feature {
    section: Section::Ratings,
    commands: &[
        leaderboard::LEADERBOARD,
        profile::PROFILE,
        season::SEASON,
        Command::new("ratings", "Explain how ratings work", run).options(&[REBUILD.spec]),
    ],
    jobs: &[
        (weekly::JOB, |_, community| {
            Ok(Outcome::default().task(weekly::JOB, community))
        }),
        (START_REBUILD_JOB, |cx, community| {
            ratings::request_rebuild(cx, CommunityId(community)).map(|()| Outcome::default())
        }),
        (ratings::REBUILD_JOB, ratings::continue_rebuild),
        (ratings::CLOSING_JOB, ratings::continue_closing),
        (ratings::EXPIRY_JOB, |cx, list| {
            ratings::expire(cx, list).map(|_| Outcome::default())
        }),
    ],
    tasks: &[(weekly::JOB, weekly::prepare)],
    after_step_back: Some(after_step_back),
    club_view: Some(view::panels),
    ..Feature::NONE
};

/// Starts a community's rebuild. A migration queues it when it changes how ratings are worked out.
const START_REBUILD_JOB: &str = "rebuild_ratings";

const REBUILD: Opt<bool> = Opt::yes_no(
    "rebuild",
    "For admins: work out the ratings here afresh from the games",
)
.recognised_by(|word| word.eq_ignore_ascii_case("rebuild"));

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    if !call.args.is_yes(REBUILD) {
        return Ok(Outcome::answer(explanation()));
    }
    let community = access::managed_by(call, "rebuild its ratings")?;
    ratings::request_rebuild(cx, community)?;
    let rest = ratings::continue_rebuild(cx, community.0)?;
    let news = match ratings::is_rebuilding(cx, community)? {
        true => text!(
            "{} is having the ratings here worked out afresh from the games. Play goes on \
             meanwhile, and `/leaderboard` says so until it is done.",
            &call.player
        ),
        false => text!(
            "{} had the ratings here worked out afresh from the games. `/leaderboard` shows them.",
            &call.player
        ),
    };
    Ok(rest.post(call.place.id, news))
}

/// A date far ahead makes everyone look idle, and only a rebuild ranks them again.
fn after_step_back(cx: &Context, from: Moment) -> Result<Outcome> {
    ratings::close_seasons_by_now(cx)?;
    let summaries = weekly::after_step_back(cx)?;
    if from.since(cx.now) <= DAY {
        return Ok(summaries);
    }
    let sql = "SELECT DISTINCT community FROM sheets";
    Ok(summaries.then(cx.for_each(START_REBUILD_JOB, cx.db.all(sql, [], value)?)?))
}

fn explanation() -> Text {
    text!(
        "*Ratings* are Glicko-2 and start at 1500, unless an admin gives you a starting rating. \
         Each server or room has its own, for live and \
         for correspondence games. A ? marks one that is still uncertain.\n\
         *Unrated* are games that are aborted, start from a set position, are against the \
         computer or by vote, span two servers or rooms, or were offered with `rated:no`.\n\
         *You are ranked* after {} rated games. You drop off after {} without a live game, or {} \
         without a correspondence game, until you finish another.\n\
         *A repeat win* is one over someone who already accounts for {} of your wins, and for more \
         than anyone else does. It adds nothing to your wins, and moves neither rating if you lead \
         them by {} points. A streak counts by the same rule, from its first game.",
        GAMES_TO_RANK,
        in_words(Pool::Live.longest_idle()),
        in_words(Pool::Correspondence.longest_idle()),
        FREE_WINS,
        WIDEST_LEAD,
    )
}

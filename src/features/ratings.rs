//! Each community's ratings: a ledger that is written as games end, and `ratings` to explain it.

mod amend;
mod change;
mod ledger;
mod placings;
mod ranks;
mod sheet;
mod standing;
#[cfg(test)]
mod tests;

pub use amend::after_ruling;
pub use change::Change;
pub use ledger::backdate;
pub use ranks::{Measure, is_listed, set_listed};
pub use sheet::{ALL_TIME, Pool, Sheet, closing_of, current_season};
pub use standing::{GAMES_TO_RANK, Standing};

use self::standing::{FREE_WINS, WIDEST_LEAD};
use super::play::Table;
use crate::chess::Color;
use crate::db::Sql;
use crate::protocol::{
    AccountId, Code, CommunityId, GameId, Kind, Opt, Outcome, PlayerId, Result, Spec, Text, text,
};
use crate::rating::Rating;
use crate::runtime::{Call, Command, Context, Feature};
use crate::time::in_words;

pub const FEATURE: Feature = Feature {
    title: "Ratings",
    commands: &[Command {
        spec: Spec::new("ratings", "Explain how ratings work").options(&[Opt::new(
            "rebuild",
            Kind::YesNo,
            "For admins: work out the ratings here afresh from the games",
        )
        .recognised_by(|word| word.eq_ignore_ascii_case("rebuild"))]),
        run,
    }],
    // Set by a migration that changes what the games give.
    jobs: &[("rebuild_ratings", |cx, community| {
        ledger::rebuild(cx, CommunityId(community)).map(|()| Outcome::default())
    })],
    after_end: Some(ledger::record),
    result_note: Some(result_note),
    transfer: Some(transfer),
    export: &[
        (
            "ratings",
            "SELECT community, live, season, rating, deviation, volatility, standings.games,
                    best_streak, played AS last_played_at
             FROM standings JOIN sheets ON id = sheet WHERE player = ?1",
        ),
        (
            "rating_changes",
            "SELECT game, ledger.rating, ledger.deviation, change, ended AS ended_at
             FROM standings JOIN ledger USING (sheet, player) JOIN endings USING (position)
             JOIN sheets ON id = sheet WHERE player = ?1 AND sheets.season = 0 ORDER BY position",
        ),
        (
            "season_places",
            "SELECT community, live, season, rank, rating, placings.games
             FROM placings JOIN sheets ON id = sheet WHERE player = ?1",
        ),
        (
            "leaderboards",
            "SELECT 'no' AS listed FROM unlisted WHERE player = ?1",
        ),
        (
            "seasons_closed",
            "SELECT community, number, closed AS closed_at FROM seasons WHERE closed_by = ?1",
        ),
    ],
    ..Feature::NONE
};

pub const POOL: Opt = Opt::new(
    "pool",
    Kind::Choice(&[Pool::Correspondence.name(), Pool::Live.name()]),
    "Which games; leave it out for the kind that is played most",
)
.recognised_by(|word| pool_named(word).is_some());

fn pool_named(word: &str) -> Option<Pool> {
    let mut pools = Pool::ALL.into_iter();
    pools.find(|pool| pool.name().eq_ignore_ascii_case(word))
}

/// The pool that a command's [`POOL`] option names.
pub fn pool_in(call: &Call) -> Option<Pool> {
    call.args.text(POOL.key).and_then(pool_named)
}

/// A player's rating in whole points: a newcomer's, if they have none.
pub fn rating_of(
    cx: &Context,
    community: CommunityId,
    player: PlayerId,
    live: bool,
) -> Result<i64> {
    let rating = match Sheet::find(cx, community, ALL_TIME, Some(Pool::new(live)))? {
        Some(sheet) => sheet.standing(cx, player)?.rating,
        None => Rating::NEW,
    };
    Ok(rating.points())
}

/// The community in which the caller spoke.
pub fn community_of(call: &Call) -> Result<CommunityId> {
    call.place.community.ok_or_else(|| {
        Code::NotAllowed.because(text!(
            "Each server or room has its own ratings, and a direct chat has none. \
             Ask me again where you play."
        ))
    })
}

/// The same, if they manage it. `deed` completes "Only those who manage it can".
pub fn managed_by(call: &Call, deed: &str) -> Result<CommunityId> {
    let community = community_of(call)?;
    if !call.admin {
        return Err(Code::NotAllowed.because(text!(
            "Only those who manage this server or room can {}. Ask one of them.",
            deed
        )));
    }
    call.ensure_we_can_post()?;
    Ok(community)
}

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    if !call.args.is_yes("rebuild") {
        return Ok(Outcome::answer(explanation()));
    }
    let community = managed_by(call, "rebuild its ratings")?;
    ledger::rebuild(cx, community)?;
    let news = text!(
        "{} had the ratings here worked out afresh from the games. `/leaderboard` shows them.",
        &call.player
    );
    Ok(Outcome::default().post(call.place.id, news))
}

fn explanation() -> Text {
    text!(
        "*Ratings* are Glicko-2 and start at 1500. Each server or room has its own, for live and \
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

/// "In live ratings, alice is now 1662? (+162) and bob is now 1338? (-162)."
pub fn result_note(cx: &Context, game: GameId) -> Result<Text> {
    let table = Table::load(cx, game)?;
    let (mut parts, mut repeat) = (Vec::new(), false);
    for player in Color::ALL.map(|side| table.player(side)) {
        let Some(change) = Change::in_game(cx, game, player.id)? else {
            return Ok(Text::default());
        };
        let rating = change.rating.to_string();
        repeat = change.points.is_none();
        parts.push(match repeat {
            true => text!("{} stays at *{}* (±0)", player, rating),
            false => text!("{} is now *{}* ({})", player, rating, change.signed()),
        });
    }
    let why = repeat.then(|| text!(" It was a repeat win, which `/ratings` explains."));
    let pool = Pool::new(table.game.is_live()).name();
    let parts = Text::list(parts, "and");
    Ok(text!("In {} ratings, {}.{}", pool, parts, why))
}

/// Runs once the seats have changed hands, so the games already say who played them.
fn transfer(
    cx: &Context,
    from: PlayerId,
    to: PlayerId,
    only: Option<AccountId>,
) -> Result<Outcome> {
    if !is_listed(cx, from)? {
        set_listed(cx, to, false)?;
    }
    amend::after_transfer(cx, from, to)?;
    if only.is_none() {
        // What is left is in closed seasons. Their tables keep both rows, while a person has one
        // standing on each sheet.
        let sql = "UPDATE placings SET player = ?2 WHERE player = ?1";
        cx.db.run(sql, (from, to))?;
        for sheet in Sheet::of_player(cx, from)? {
            sheet.hand_over(cx, from, to)?;
        }
    }
    Ok(Outcome::default())
}

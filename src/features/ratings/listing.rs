//! Answering with a page of a leaderboard or of a season's table.

use super::page::{Page, View};
use crate::club::bars;
use crate::club::leaderboard::HAS_LEFT;
use crate::club::ratings::{self, ALL_TIME, GAMES_TO_RANK, Pool, RatingList};
use crate::identity::Player;
use crate::protocol::{
    Button, Code, CommunityId, Opt, Outcome, Result, Text, counted, paging, text,
};
use crate::runtime::{Call, Context};
use crate::time::in_words;

pub const POOL: Opt<String> = Opt::choice(
    "pool",
    &[Pool::Correspondence.name(), Pool::Live.name()],
    "Which games; leave it out for the kind that is played most",
)
.recognised_by(|word| pool_named(word).is_some());

fn pool_named(word: &str) -> Option<Pool> {
    let mut pools = Pool::ALL.into_iter();
    pools.find(|pool| pool.name().eq_ignore_ascii_case(word))
}

/// The pool that a command's [`POOL`] option names.
pub fn pool_in(call: &Call) -> Option<Pool> {
    call.args.text(POOL).and_then(pool_named)
}

/// Answers with the pool and page that the call asks for. `command` asks for this view again.
pub fn show(
    cx: &Context,
    call: &Call,
    community: CommunityId,
    view: View,
    command: &str,
) -> Result<Outcome> {
    let lists = RatingList::all(cx, community, view.season())?;
    let asked = pool_in(call);
    let list = (lists.iter()).find(|list| asked.is_none_or(|pool| pool == list.pool));
    let Some(list) = list else {
        return nothing_played(cx, community, view, asked);
    };
    let number = paging::asked(&call.args);
    let page = Page::load(cx, list, view, number, Some(call.player.id))?;
    let in_pool = |pool: Pool| format!("{command} pool:{}", pool.name());
    let same_pool = in_pool(list.pool);
    page.paging.ensure_as_asked(call.pressed, &same_pool)?;

    let other_pool = (lists.iter().map(|other| other.pool))
        .find(|&pool| pool != list.pool)
        .map(|pool| Button::new(pool.title(), format!("{} page:1", in_pool(pool))));
    let buttons = page.paging.buttons(&same_pool).chain(other_pool);
    let mut message = page.message().buttons(buttons);
    if !page.has_asker() && !page.is_final {
        let absence = why_unranked(cx, list, &call.player)?;
        message.text.push(text!("\n{}", absence));
    }
    Ok(Outcome::answer(message).rows(page.rows()))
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
        View::Season(number) => text!(
            "Season {} has had no rated{} game yet. {}",
            number,
            pool,
            advice
        ),
        View::AllTime(_) => text!("No rated{} game has ended here yet. {}", pool, advice),
    }))
}

/// Why the asker has no row, and what would give them one.
fn why_unranked(cx: &Context, list: &RatingList, player: &Player) -> Result<Text> {
    if !ratings::is_listed(cx, player.id)? {
        return Ok(Text::markup(HAS_LEFT));
    }
    if bars::is_barred(cx, list.community, player)? {
        return Ok(bars::NOT_RANKED.into());
    }
    let pool = list.pool.name();
    Ok(match list.standing(cx, player.id)?.games_to_rank() {
        0 => text!(
            "You dropped off after {} without a rated {} game. One more brings you back.",
            in_words(list.pool.longest_idle()),
            pool
        ),
        left => text!(
            "You need {}{} to be ranked.",
            counted(left, &format!("more rated {pool} game")),
            (list.season != ALL_TIME).then_some(" this season")
        ),
    })
}

/// Answers with the table of a season, running or closed.
pub fn show_season(
    cx: &Context,
    call: &Call,
    community: CommunityId,
    number: i64,
) -> Result<Outcome> {
    ensure_exists(number, ratings::current_season(cx, community)?)?;
    let command = format!("season {number}");
    show(cx, call, community, View::Season(number), &command)
}

pub fn ensure_exists(number: i64, current: i64) -> Result<()> {
    if (1..=current).contains(&number) {
        return Ok(());
    }
    Err(Code::BadArgument.because(text!(
        "There is no season {}: this is season {}. `/season list` shows the past ones.",
        number,
        current
    )))
}

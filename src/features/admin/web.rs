//! `admin web`: what of this community is shown on the web.

use serde_json::json;

use super::log::announce;
use super::options::REASON;
use crate::club::admin_log::AdminAction;
use crate::club::{access, web};
use crate::protocol::{Code, CommunityId, Opt, Outcome, Result, Text, text};
use crate::runtime::{Call, Command, Context};

pub const WEB: Command = Command::new(
    "admin web",
    "Choose whether games can be watched on the web, and whether the club has a page there",
    show_or_set,
)
.example("club:yes")
.options(&[WATCHING.spec, CLUB.spec, REASON.spec]);

const WATCHING: Opt<bool> = Opt::yes_no(
    "watching",
    "Whether anyone with a game's link can watch it, unless its channel is private",
)
.cued_by(&["watching", "watch"]);
const CLUB: Opt<bool> = Opt::yes_no(
    "club",
    "Whether there is a page of leaderboards, games and tournaments; no ends its address",
)
.cued_by(&["club", "page"]);

fn show_or_set(cx: &Context, call: &Call) -> Result<Outcome> {
    let (community, mut actions) = (access::community_of(call)?, Vec::new());
    if cx.web.url().is_none() {
        return Err(Code::NotAllowed.because(text!(
            "This bot has no web board, so nothing from here is on the web. Whoever runs it can \
             turn one on, under `[web]` in its settings."
        )));
    }
    if let Some(allowed) = call.args.yes_no(WATCHING) {
        web::set_watching(cx, community, allowed)?;
        actions.push(AdminAction::Watching(allowed));
    }
    if let Some(is_on) = call.args.yes_no(CLUB) {
        web::set_page(cx, community, is_on)?;
        actions.push(AdminAction::ClubPage(is_on));
    }
    let state = in_words(cx, call, community)?;
    let outcome = match actions.is_empty() {
        true => Outcome::answer(state),
        false => announce(cx, call, actions, None, state)?,
    };
    Ok(outcome.rows([json!({
        "watching": web::allows_watching(cx, &call.place)?,
        "url": web::page_url(cx, community)?,
    })]))
}

fn in_words(cx: &Context, call: &Call, community: CommunityId) -> Result<Text> {
    let chosen = web::watching(cx, Some(community))?;
    let watching = match (web::allows_watching(cx, &call.place)?, chosen) {
        (true, _) => text!(
            "*Watching*: anyone with the link of a game from here can watch it. To stop that: \
             `/admin web watching:no`"
        ),
        (false, None | Some(false)) if call.place.open || chosen.is_some() => text!(
            "*Watching*: only its players can open a game from here. To let anyone with its link \
             watch, and the club's page show it: `/admin web watching:yes`"
        ),
        (false, _) => text!(
            "*Watching*: not everyone can read this channel, so only its players can open a game \
             from here. Games in open channels can be watched, unless you say \
             `/admin web watching:no`"
        ),
    };
    let page = match web::page_url(cx, community)? {
        Some(url) => text!(
            "{} · anyone with that link can read it. `/admin web club:no` ends it.",
            Text::page("The club's page", url)
        ),
        None => text!("*The club's page* is off. To turn it on: `/admin web club:yes`"),
    };
    Ok(text!("{}\n{}", watching, page))
}

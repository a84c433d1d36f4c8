//! From one admin's code to the other's acceptance.

use std::time::Duration;

use super::pick;
use super::store::{AWAY, HOME, Rules, Team, TeamMatch};

use crate::club::defaults::Defaults;
use crate::club::events::{self, State};
use crate::club::{access, codes};
use crate::game::Control;
use crate::games::proposal::{self, TIME, VARIANT};
use crate::games::start;
use crate::games::terms::read_control;
use crate::protocol::{Code, CommunityId, Message, Opt, Outcome, Result, Style, text};
use crate::runtime::{Call, Command, Context};
use crate::time::{DAY, in_words};

pub const CREATE: Command = Command::new(
    "match create",
    "For admins: make a code that invites another server or room",
    create,
)
.aliases(&["new", "challenge"])
.example("name:Rooks time:3d boards:4")
.main(NAME.spec)
.options(&[NAME.spec, TIME.spec, BOARDS.spec, VARIANT.spec]);

pub const ACCEPT: Command = Command::new(
    "match accept",
    "For admins: accept another community's code",
    accept,
)
.main(NAME.spec)
.options(&[CODE.spec]);

pub const NAME: Opt<String> = Opt::text("name", "What your team is called");
const BOARDS: Opt<i64> = Opt::number(
    "boards",
    "How many play on each side; as many as can, if left out",
);
const CODE: Opt<String> = Opt::text("code", "The code from the other admin")
    .recognised_by(codes::looks_like_one)
    .required();

pub const EXPIRY_JOB: &str = "match_expiry";
const LIFETIME: Duration = DAY.saturating_mul(7);
/// With names of up to 32 characters, so many fit in one message on Discord.
pub const MOST_BOARDS: usize = 20;
/// Of those that are not over, in one community.
const MOST_HERE: usize = 5;

fn create(cx: &Context, call: &Call) -> Result<Outcome> {
    ensure_may_host(cx, call)?;
    let (rules, code) = (read_rules(cx, call)?, codes::fresh());
    let made = TeamMatch::create(cx, rules, &code)?.add_team(cx, call, &name_or(call, "Home")?)?;
    let words = text!(
        "Send this to an admin of the other server or room, to use there within {}: \
         `/match accept code:{}`\nTell them the terms of match {} too: {}",
        in_words(LIFETIME),
        code,
        made.id,
        made.terms()
    );
    Ok(Outcome::answer(Message::from(words).secret_if(true))
        .then(start::warn_of_missing_permissions(call))
        .job(EXPIRY_JOB, made.id, Some(cx.now + LIFETIME)))
}

fn accept(cx: &Context, call: &Call) -> Result<Outcome> {
    let community = ensure_may_host(cx, call)?;
    codes::ensure_tries_left(cx, call)?;
    let code = codes::normalised(call.args.text(CODE).unwrap_or_default());
    let Some(offered) = TeamMatch::with_code(cx, &code)? else {
        let cause = text!(
            "No match has that code. Check it, or ask for a new one: each works once, for {}.",
            in_words(LIFETIME)
        );
        return codes::wrong(cx, call, cause);
    };
    if offered.teams[HOME].community == community {
        return Err(Code::NotAllowed.because(text!(
            "That match was made here. Send its code to an admin of another server or room."
        )));
    }
    let name = name_or(call, "Away")?;
    ensure_name_differs(&name, &offered.teams[HOME])?;
    let accepted = offered.add_team(cx, call, &name)?;

    let mut outcome = start::warn_of_missing_permissions(call).job(EXPIRY_JOB, accepted.id, None);
    for (own, other) in [(HOME, AWAY), (AWAY, HOME)] {
        let (own, other) = (&accepted.teams[own], &accepted.teams[other]);
        let news = text!(
            "We play as *{}* in a match against *{}*: {}\nTo sign up: `/match join {}`",
            &own.name,
            &other.name,
            accepted.terms(),
            accepted.id
        );
        let buttons = [
            accepted.button("Join", "join").style(Style::Yes),
            accepted.button("Start", "start"),
        ];
        outcome = outcome.post(
            own.place.id,
            Message::from(news)
                .buttons(buttons)
                .on(accepted.invitation_topic()),
        );
    }
    Ok(outcome)
}

pub fn expire(cx: &Context, id: i64) -> Result<Outcome> {
    let mut offered = TeamMatch::load(cx, id)?;
    if offered.state != State::Open || offered.teams.len() > 1 {
        return Ok(Outcome::default());
    }
    offered.set_state(cx, State::Cancelled)?;
    Ok(offered.tell_both(text!(
        "Nobody accepted {} within {}, so it is cancelled. `/match create` makes a new code.",
        offered.title(),
        in_words(LIFETIME)
    )))
}

fn ensure_may_host(cx: &Context, call: &Call) -> Result<CommunityId> {
    let community = access::managed_by(call, "arrange a match")?;
    access::ensure_allowed(cx, call)?;
    let all = pick::all_of(cx, community)?;
    if all.iter().filter(|(_, state, _)| !state.is_over()).count() >= MOST_HERE {
        return Err(Code::Limit.because(text!(
            "There are {} matches open or running here, which is the most allowed. One must end \
             or be cancelled first.",
            MOST_HERE
        )));
    }
    Ok(community)
}

pub fn ensure_name_differs(name: &str, other: &Team) -> Result<()> {
    if name.to_lowercase() != other.name.to_lowercase() {
        return Ok(());
    }
    Err(Code::BadArgument.because(text!(
        "The other team is called *{}*. Choose another `name:` for yours.",
        name
    )))
}

/// The name that was given, or else `usual`. The other side never sees the community's own name.
fn name_or(call: &Call, usual: &str) -> Result<String> {
    let name = events::read_name(call, NAME)?;
    Ok(if name.is_empty() { usual.into() } else { name })
}

fn read_rules(cx: &Context, call: &Call) -> Result<Rules> {
    let refuse = |cause| Err(Code::BadArgument.because(cause));
    let usual = Defaults::of(cx, &call.place)?
        .control
        .or(Some(Control::USUAL));
    let Some(control) = call.args.text(TIME).map_or(Ok(usual), read_control)? else {
        return refuse(text!(
            "A match needs a clock, or one player could keep it from ending. Try `time:3d`."
        ));
    };
    let boards = match call.args.number(BOARDS).map(usize::try_from) {
        None => None,
        Some(Ok(boards @ 1..=MOST_BOARDS)) => Some(boards),
        Some(_) => return refuse(text!("`boards:` goes from 1 to {}.", MOST_BOARDS)),
    };
    let variant = proposal::variant(call, VARIANT).unwrap_or_default();
    Ok(Rules {
        control,
        variant,
        boards,
    })
}

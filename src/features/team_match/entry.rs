//! Signing up for a match, and taking that back.

use super::pick::{self, NUMBER};
use crate::club::access;
use crate::club::events::State;
use crate::games::start;
use crate::protocol::{Code, Opt, Outcome, Person, Result, counted, text};
use crate::runtime::{Call, Command, Context};

pub const JOIN: Command = Command::new("match join", "Sign up for your community's team", join)
    .aliases(&["enter", "sign up"])
    .options(&[NUMBER.spec]);

pub const LEAVE: Command = Command::new("match leave", "Leave the team, before the start", leave)
    .aliases(&["withdraw", "remove"])
    .main(PLAYER.spec)
    .options(&[PLAYER.spec, NUMBER.spec]);

const PLAYER: Opt<Person> = Opt::person("player", "For an admin: whom to take out of the team");
const MOST_SIGNED_UP: usize = 40;

fn join(cx: &Context, call: &Call) -> Result<Outcome> {
    let (event, side) = pick::one(cx, call, Some(State::Open))?;
    event.ensure_state(call, &[State::Open])?;
    access::ensure_allowed(cx, call)?;
    start::ensure_room(cx, &call.player, &call.player)?;
    if let Some((signed, _)) = event.entry_of(call.player.id) {
        return Err(Code::NotAllowed.because(text!(
            "You have signed up for {} already. `/match leave {}` takes that back, where you did so.",
            &event.teams[signed].name,
            event.id
        )));
    }
    let team = &event.teams[side];
    if team.players.len() >= MOST_SIGNED_UP {
        return Err(Code::Limit.because(text!(
            "{} players have signed up, which is the most allowed. Try the next match.",
            MOST_SIGNED_UP
        )));
    }
    event.add_player(cx, side, call)?;
    let players = counted(team.players.len() + 1, "player");
    let news = text!(
        "{} signed up for *{}*, which has {}.",
        &call.player,
        &team.name,
        players
    );
    Ok(event.announce(call, side, text!("You are in."), news))
}

fn leave(cx: &Context, call: &Call) -> Result<Outcome> {
    let (event, side) = pick::one(cx, call, Some(State::Open))?;
    event.ensure_state(call, &[State::Open])?;
    let named = call.player_in(cx, PLAYER)?.map(|(player, _)| player);
    let (leaver, team) = (named.as_ref().unwrap_or(&call.player), &event.teams[side]);
    let news = if leaver.id == call.player.id {
        text!("{} left *{}*.", leaver, &team.name)
    } else {
        access::managed_by(call, "take somebody else out of a team")?;
        text!(
            "{} took {} out of *{}*.",
            &call.player,
            leaver.ping(),
            &team.name
        )
    };
    let Some((_, entry)) = event
        .entry_of(leaver.id)
        .filter(|&(signed, _)| signed == side)
    else {
        return Err(Code::NotAllowed.because(text!(
            "{} has not signed up for *{}*. `/match show {}` lists who has.",
            leaver,
            &team.name,
            event.id
        )));
    };
    entry.remove(cx)?;
    Ok(event.announce(call, side, text!("Done."), news))
}

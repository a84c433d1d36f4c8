//! Joining and leaving the ladder.

use super::roster::ladder_here;
use crate::club::events::{self, CONFIRM};
use crate::club::{access, ladder};
use crate::protocol::{Button, Code, Opt, Outcome, Person, Result, text};
use crate::runtime::{Call, Command, Context};

pub const JOIN: Command =
    Command::new("ladder join", "Join the ladder at the bottom", join).aliases(&["enter"]);

pub const LEAVE: Command = Command::new("ladder leave", "Give up your place on the ladder", leave)
    .destructive()
    .aliases(&["withdraw", "quit", "remove"])
    .main(PLAYER.spec)
    .options(&[CONFIRM.spec]);

const PLAYER: Opt<Person> = Opt::person("player", "For an admin: whom to take off it");
const MOST_PLAYERS: usize = 200;

fn join(cx: &Context, call: &Call) -> Result<Outcome> {
    let mut ladder = ladder_here(cx, call)?;
    access::ensure_allowed(cx, call)?;
    call.ensure_we_can_post()?;
    if let Some(index) = ladder.index_of(call.player.id) {
        return Err(Code::NotAllowed.because(text!(
            "You are on the ladder already, in place {}. `/ladder show` says whom you can challenge.",
            index + 1
        )));
    }
    if ladder.players.len() >= MOST_PLAYERS {
        return Err(Code::Limit.because(text!(
            "The ladder is full, with {} players. Ask an admin to take an idle one off it.",
            MOST_PLAYERS
        )));
    }
    ladder.add(cx, call.player.id)?;
    let news = text!(
        "{} joined the ladder, in place {}.",
        &call.player,
        ladder.players.len()
    );
    Ok(Outcome::default().post(call.place.id, news))
}

/// Leaving costs only a place, so it asks first only when that place is not the last.
fn leave(cx: &Context, call: &Call) -> Result<Outcome> {
    let ladder = ladder_here(cx, call)?;
    let named = call.player_in(cx, PLAYER)?.map(|(player, _)| player);
    let other = named.filter(|player| player.id != call.player.id);
    let leaver = other.as_ref().unwrap_or(&call.player);
    if other.is_some() {
        access::managed_by(call, "take somebody else off the ladder")?;
    }
    let Some(index) = ladder.index_of(leaver.id) else {
        let cause = text!(
            "{} is not on the ladder. `/ladder show` lists who is.",
            leaver
        );
        return Err(Code::NotAllowed.because(cause));
    };
    let news = match &other {
        Some(other) => text!("{} took {} off the ladder.", &call.player, other.ping()),
        None => text!("{} left the ladder.", leaver),
    };
    let question = (other.is_none() && index + 1 < ladder.players.len()).then(|| {
        text!(
            "Give up place {}? You would come back at the bottom.",
            index + 1
        )
    });
    let button = |label: &str, answer: &str| Button::new(label, format!("ladder leave {answer}"));
    if let Some(asked) = events::confirmation(call, question, button) {
        return Ok(asked);
    }
    ladder::remove(cx, ladder.community, leaver.id)?;
    Ok(Outcome::default().post(call.place.id, news))
}

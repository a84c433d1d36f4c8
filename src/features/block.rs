//! `block`: keeping somebody's challenges away.

use crate::club::blocks;
use crate::games::challenge::withdraw_between;
use crate::identity::Player;
use crate::protocol::{Code, Message, Opt, Outcome, Person, Result, Text, text};
use crate::runtime::{Call, Command, Context, Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::You,
    commands: &[
        Command::new(
            "block",
            "Stop someone from challenging you, or list whom you have blocked",
            block,
        )
        .destructive()
        .details("They also cannot accept your open challenges. Games that have started go on.")
        .main(PLAYER.spec),
        Command::new("unblock", "Let someone challenge you again", unblock).main(UNBLOCKED.spec),
    ],
    ..Feature::NONE
};

const PLAYER: Opt<Person> = Opt::person("player", "Whom to block");
const UNBLOCKED: Opt<Person> = Opt::person("player", "Whom to unblock").required();

const MOST_BLOCKED: usize = 500;
const MOST_LISTED: usize = 25;

fn secretly(text: Text) -> Outcome {
    Outcome::answer(Message::from(text).secret_if(true))
}

fn block(cx: &Context, call: &Call) -> Result<Outcome> {
    let names = blocks::names(cx, call.player.id)?;
    let Some((other, _)) = call.player_in(cx, PLAYER)? else {
        let list = Text::short_list(names.iter().map(Text::from), MOST_LISTED, "and");
        return Ok(secretly(match names.is_empty() {
            true => text!("You have blocked nobody."),
            false => text!("You have blocked {}. `/unblock` undoes that.", list),
        }));
    };
    if other.id == call.player.id {
        let cause = text!("You can't block yourself. Name someone else.");
        return Err(Code::BadArgument.because(cause));
    }
    if call.args.person(PLAYER).is_some_and(Person::is_computer) {
        return Err(Code::BadArgument.because(text!(
            "The computer plays only when you ask it to, so there is nothing to block."
        )));
    }
    if names.len() >= MOST_BLOCKED {
        return Err(Code::Limit.because(text!(
            "You have blocked {} people, which is the most allowed. `/unblock` one first.",
            MOST_BLOCKED
        )));
    }
    blocks::add(cx, call.player.id, &other)?;
    let done = secretly(text!(
        "{} can no longer challenge you or accept your challenges. `/unblock` undoes that.",
        &other
    ));
    Ok(done.then(withdraw_between(cx, call.player.id, other.id)?))
}

fn unblock(cx: &Context, call: &Call) -> Result<Outcome> {
    let other = call.player_in(cx, UNBLOCKED)?.map(|(other, _)| other);
    let remove = |other: &Player| blocks::remove(cx, call.player.id, other);
    let removed = other.as_ref().map_or(Ok(false), remove)?;
    Ok(secretly(match removed {
        false => text!("You had not blocked {}.", other.as_ref()),
        true => text!("{} can challenge you again.", other.as_ref()),
    }))
}

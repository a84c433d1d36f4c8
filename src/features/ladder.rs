//! `ladder`: a standing order of players, in which one climbs by beating somebody above.

mod challenge;
mod members;
mod organise;
mod roster;
mod show;

use crate::protocol::{Code, Opt, Outcome, Result, text, words};
use crate::runtime::{Call, Command, Context, Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::Club,
    commands: &[COMMAND],
    after_end: Some(challenge::after_end),
    club_view: Some(show::panels),
    ..Feature::NONE
};

const COMMAND: Command = Command::group("ladder", "See the club's ladder, join it, or climb it")
    .details(
        "`/ladder challenge` somebody a few places above you, and take their place if you win. \
         After a draw or a loss nobody moves, and you wait 7 days to challenge them again. \
         Whoever declines or ignores a challenge on the usual terms loses their place to the \
         challenger. Players who are on vacation, idle for 60 days or defending against somebody \
         else don't count among the places above you.",
    )
    .main(Opt::text("action", "").spec)
    .options(&[challenge::DEFENDER_ID.spec])
    .subcommands(&[
        show::SHOW,
        members::JOIN,
        challenge::CHALLENGE,
        members::LEAVE,
        organise::CREATE,
        organise::MOVE,
        organise::SORT,
        organise::CLOSE,
        Command::new("ladder accept", "", point_to_accept)
            .aliases(&["decline"])
            .main(words::REMARK.spec),
        Command::new("ladder help", "", |_, _| COMMAND.help(1, false))
            .aliases(&["rules"])
            .main(words::REMARK.spec),
    ]);

fn point_to_accept(_: &Context, _: &Call) -> Result<Outcome> {
    Err(Code::BadArgument.because(text!(
        "A ladder challenge is answered like any other: `/accept` or `/decline`."
    )))
}

//! What the end of a game means for its tournament, or a new result that an admin gives it.

use super::event::Event;
use super::{absence, rounds, winners};
use crate::club::events::State;
use crate::db::{Sql, value};
use crate::game::{Ending, Reason};
use crate::protocol::{Code, Outcome, Result, text};
use crate::runtime::{Context, Ended};

/// Lets the tournament move on. If it is over, this refuses the ruling or gives a line for its
/// announcement, which names the tournament by number, since its name may be private.
pub fn after_end(cx: &Context, ended: Ended) -> Result<Outcome> {
    let (game, ending, was) = (ended.id, ended.ending, ended.was);
    let sql = "SELECT tournament FROM pairings WHERE game = ?";
    let Some(id) = cx.db.maybe(sql, [game], value)? else {
        return Ok(Outcome::default());
    };
    let event = was.map(|_| Event::load(cx, id)).transpose()?;
    let Some(event) = event.filter(|event| event.state == State::Finished) else {
        let advance = rounds::schedule_advance(cx, id);
        return Ok(match ending.reason == Reason::Timeout {
            true => advance.then(absence::after_timeout(cx, game)?),
            false => advance,
        });
    };
    winners::give_roles(cx, &event)?;
    let stored = event.pairings.iter().find(|it| it.game == Some(game));
    let in_knockout = stored.filter(|_| event.is_knockout());
    let note = match in_knockout.map(|stored| stored.pairing) {
        Some(tie) if tie.round < event.round => text!(
            "Tournament {} is over, so its points change but not who went through.",
            id
        ),
        Some(_) if was.is_some_and(|was| was.winner.is_some()) && ending == Ending::ABORTED => {
            return Err(Code::NotAllowed.because(text!(
                "Game {} decided the final of tournament {}, which is over and can't replay it. \
                 Say who won instead: `/admin adjudicate {} 1-0`, or `0-1`.",
                game,
                id,
                game
            )));
        }
        _ => text!(
            "This changes the final standings of tournament {}: `/tournament show {}`",
            id,
            id
        ),
    };
    Ok(Outcome::answer(note))
}

//! `tournament bye`: asking to sit out a round of a Swiss, for half a point.

use super::format::Format;
use super::notices;
use super::options::{NAME, NUMBER, ROUND};
use super::organise::ensure_state;
use super::pick::{self, Purpose};
use super::rules::MOST_SWISS_ROUNDS;
use crate::club::events::State;
use crate::protocol::{Code, Message, Opt, Outcome, Result, Text, text};
use crate::runtime::{Call, Command, Context};

pub const BYE: Command = Command::new(
    "tournament bye",
    "Sit out a round of a Swiss, for half a point",
    bye,
)
.example("round:3")
.main(NAME.spec)
.options(&[ROUND.spec, CANCEL.spec, NUMBER.spec]);

const CANCEL: Opt<bool> = Opt::yes_no("cancel", "Play that round after all");
const MOST_BYES: usize = 2;

fn bye(cx: &Context, call: &Call) -> Result<Outcome> {
    let mut event = pick::event(cx, call, Purpose::Leave)?;
    ensure_state(call, &event, &[State::Open, State::Running])?;
    let refuse = |cause: Text| Err(Code::NotAllowed.because(cause));
    let (title, id) = (event.title(), event.id);
    if event.rules.format != Format::Swiss {
        return refuse(text!(
            "Only a Swiss has such byes. To leave {}: `/tournament withdraw number:{}`",
            title,
            id
        ));
    }
    let Some(seed) = event.seed_of(call.player.id) else {
        return refuse(text!(
            "You are not in {}. To enter: `/tournament join {}`",
            title,
            id
        ));
    };
    let (next, last) = match event.state {
        State::Open => (1, event.rules.rounds.unwrap_or(MOST_SWISS_ROUNDS)),
        _ => (event.round + 1, event.rounds()),
    };
    let round = match call.args.number(ROUND).map_or(Ok(next), usize::try_from) {
        Ok(round) if (next..=last).contains(&round) => round,
        _ if next > last => return refuse(text!("Every round of {} has been paired.", title)),
        _ => {
            return Err(Code::BadArgument.because(text!(
                "A bye is for a round that has yet to be paired, so `round:` goes from {} to {}.",
                next,
                last
            )));
        }
    };

    let (byes, is_wanted) = (
        &mut event.entrants[seed].byes,
        call.args.yes_no(CANCEL) != Some(true),
    );
    if byes.contains(&round) == is_wanted {
        return refuse(match is_wanted {
            true => text!(
                "You sit out round {} already. To play it, add `cancel:yes`.",
                round
            ),
            false => text!("You have no bye in round {}, so you play it.", round),
        });
    }
    byes.retain(|&other| other != round);
    byes.extend(is_wanted.then_some(round));
    if byes.len() > MOST_BYES {
        return Err(Code::Limit.because(text!(
            "You have asked for {} byes in {}, which is the most allowed. \
             To move one, first send its `round:` with `cancel:yes`.",
            MOST_BYES,
            title
        )));
    }
    event.save_entrant(cx, seed)?;
    if !is_wanted {
        let news = text!(
            "{} will play round {} of {} after all.",
            &call.player,
            round,
            title
        );
        return Ok(notices::announce(call, &event, text!("Done."), news));
    }
    let news = text!(
        "{} will sit out round {} of {}. That scores half a point, but nothing in the last round.",
        &call.player,
        round,
        title
    );
    let undo = event.button(
        "Play it after all",
        &format!("bye round:{round} cancel:yes"),
    );
    let news = Message::from(news).buttons([undo]);
    Ok(notices::announce(call, &event, text!("Done."), news))
}

//! `tournament bye`: asking to sit out a round of a Swiss, for half a point.

use super::format::Format;
use super::notices;
use super::options::{NAME, NUMBER, ROUND};
use super::pick::{self, Purpose};
use super::rules::MOST_SWISS_ROUNDS;
use crate::club::events::State;
use crate::protocol::{Code, Message, Opt, Outcome, Person, Result, Text, text, words};
use crate::runtime::{Call, Command, Context};

pub const BYE: Command = Command::new(
    "tournament bye",
    "Sit out a round of a Swiss, for half a point",
    bye,
)
.example("round:3")
.main(NAME.spec)
.options(&[
    // A number alone is the round, so it is not the tournament's.
    ROUND.recognised_by(words::is_number).spec,
    CANCEL.spec,
    PLAYER.spec,
    NUMBER.spec,
]);

const CANCEL: Opt<bool> = Opt::yes_no("cancel", "Play that round after all")
    .recognised_by(|word| word.eq_ignore_ascii_case("cancel"));
const PLAYER: Opt<Person> = Opt::person("player", "For its organiser: whose bye it is");
const MOST_BYES: usize = 2;

fn bye(cx: &Context, call: &Call) -> Result<Outcome> {
    let named = call.player_in(cx, PLAYER)?.map(|(player, _)| player);
    let other = named.filter(|player| player.id != call.player.id);
    let purpose = if other.is_some() {
        Purpose::Manage
    } else {
        Purpose::Leave
    };
    let mut event = pick::event(cx, call, purpose)?;
    let player = other.as_ref().unwrap_or(&call.player);
    if other.is_some() {
        event.ensure_organiser(call, "give somebody else a bye")?;
    }
    let name = other
        .as_ref()
        .map_or_else(|| player.into(), |other| other.ping());
    event.ensure_state(call, &[State::Open, State::Running])?;
    let refuse = |cause: Text| Err(Code::NotAllowed.because(cause));
    let (title, id) = (event.title(), event.id);
    if event.rules.format != Format::Swiss {
        return refuse(text!(
            "Only a Swiss has such byes. To leave {}: `/tournament withdraw number:{}`",
            title,
            id
        ));
    }
    let Some(seed) = event.seed_of(player.id) else {
        return refuse(text!(
            "{} is not in {}. To enter: `/tournament join {}`",
            player,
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

    let is_wanted = call.args.yes_no(CANCEL) != Some(true);
    let byes = &mut event.entrants[seed].byes;
    if byes.contains(&round) == is_wanted {
        return refuse(match is_wanted {
            true => text!(
                "{} sits out round {} already. To undo that, add `cancel:yes`.",
                player,
                round
            ),
            false => text!("{} has no bye in round {}, and so plays it.", player, round),
        });
    }
    // The number of rounds may have been cut since a bye was asked for.
    byes.retain(|&other| other != round && other <= last);
    byes.extend(is_wanted.then_some(round));
    if byes.len() > MOST_BYES {
        return Err(Code::Limit.because(text!(
            "{} has {} byes in {}, which is the most allowed. \
             To move one, first send its `round:` with `cancel:yes`.",
            player,
            MOST_BYES,
            title
        )));
    }
    event.save_entrant(cx, seed)?;
    if !is_wanted {
        let news = text!("{} will play round {} of {} after all.", name, round, title);
        return Ok(notices::announce(call, &event, text!("Done."), news));
    }
    let worth = match event.state {
        _ if round == last => "It is the last, so that scores nothing.",
        State::Open => "That scores half a point, unless it turns out to be the last round.",
        _ => "That scores half a point.",
    };
    let news = text!(
        "{} will sit out round {} of {}. {}",
        name,
        round,
        title,
        worth
    );
    let undo = event.button(
        "Play it after all",
        &format!("bye round:{round} cancel:yes"),
    );
    let news = Message::from(news).buttons([undo]);
    Ok(notices::announce(call, &event, text!("Done."), news))
}

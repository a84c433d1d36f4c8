//! `match show` and `match list`.

use serde_json::json;

use super::pick::{self, NUMBER};
use super::scorecard;
use super::store::TeamMatch;
use crate::club::events::State;
use crate::protocol::{Message, Outcome, Result, Style, Text, counted, text};
use crate::runtime::{Call, Command, Context};

pub const SHOW: Command = Command::new(
    "match show",
    "Show who has signed up, or the scorecard",
    show,
)
.aliases(&["", "score", "scorecard", "standings", "status"])
.options(&[NUMBER.spec]);

pub const LIST: Command = Command::new("match list", "List the matches here", list);

const MOST_LISTED: usize = 10;
const MOST_NAMED: usize = 40;

fn show(cx: &Context, call: &Call) -> Result<Outcome> {
    let (event, side) = pick::one(cx, call, None)?;
    let heading = text!("{}: {}", event.title(), event.terms());
    Ok(match event.state {
        State::Open => Outcome::answer(sign_ups(&event, side, heading)),
        State::Cancelled => Outcome::answer(text!("{} was cancelled.", event.title())),
        State::Running | State::Finished => {
            let scorecard = scorecard::message(&event, heading, Some(call.player.id));
            Outcome::answer(scorecard).rows(scorecard::rows(&event))
        }
    })
}

/// The other side's players are named only once they have a board.
fn sign_ups(event: &TeamMatch, side: usize, heading: Text) -> Message {
    let own = &event.teams[side];
    let names = own.players.iter().map(|it| Text::from(&it.player));
    let ours = match own.players.len() {
        0 => text!("Nobody has signed up for *{}* yet.", &own.name),
        _ => text!(
            "Signed up for *{}*: {}.",
            &own.name,
            Text::short_list(names, MOST_NAMED, "and")
        ),
    };
    let theirs = match event.teams.get(1 - side) {
        Some(other) => text!(
            "*{}* has {}.",
            &other.name,
            counted(other.players.len(), "player")
        ),
        None => text!("No other server or room has accepted it yet."),
    };
    Message::from(Text::join([heading, ours, theirs], "\n"))
        .buttons([event.button("Join", "join").style(Style::Yes)])
}

fn list(cx: &Context, call: &Call) -> Result<Outcome> {
    let (mut lines, mut rows) = (Vec::new(), Vec::new());
    for (id, state) in pick::visible(cx, call)?.into_iter().take(MOST_LISTED) {
        let event = TeamMatch::load(cx, id)?;
        let score = (event.boards() > 0).then(|| text!(" {}", scorecard::score(&event)));
        lines.push(text!(
            "#{} {}: {}.{}",
            id,
            event.title(),
            state.name(),
            score
        ));
        rows.push(json!({"id": id, "name": event.name(), "state": state}));
    }
    Ok(match lines.is_empty() {
        true => Outcome::answer(pick::nothing_yet()),
        false => Outcome::answer(Text::join(lines, "\n")).rows(rows),
    })
}

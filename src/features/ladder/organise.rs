//! What an admin does with a ladder: open it, move a player, or close it.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::roster::ladder_here;
use crate::club::admin_log::{AdminAction, LogEntry};
use crate::club::events::{self, CONFIRM};
use crate::club::ladder::Ladder;
use crate::club::{access, ratings};
use crate::protocol::{
    Button, Code, Message, Opt, Outcome, Person, PlayerId, Result, Style, counted, text, words,
};
use crate::runtime::{Call, Command, Context};

pub const CREATE: Command = Command::new(
    "ladder create",
    "For admins: open a ladder, or change its reach",
    create,
)
.aliases(&["new", "open", "edit"])
.options(&[REACH.spec]);

pub const MOVE: Command = Command::new("ladder move", "For admins: put a player in a place", shift)
    .example("player:bob place:1")
    .main(PLAYER.spec)
    .options(&[PLAYER.spec, PLACE.spec])
    .fillers(&["to", "place"]);

pub const SORT: Command = Command::new(
    "ladder sort",
    "For admins: put the ladder in order of rating",
    sort,
)
.destructive()
.aliases(&["seed"])
.options(&[CONFIRM.spec]);

pub const CLOSE: Command = Command::new("ladder close", "For admins: end the ladder", close)
    .destructive()
    .aliases(&["cancel", "delete"])
    .options(&[CONFIRM.spec]);

const REACH: Opt<i64> = Opt::number(
    "reach",
    "How many places up a challenge may go; 3 if left out",
)
.cued_by(&["reach"]);
const PLAYER: Opt<Person> = Opt::person("player", "Whom").required();
const PLACE: Opt<i64> = Opt::number("place", "Where, counting from the top")
    .recognised_by(words::is_number)
    .required();

const USUAL_REACH: usize = 3;
const REACHES: RangeInclusive<usize> = 1..=20;

fn create(cx: &Context, call: &Call) -> Result<Outcome> {
    let community = access::managed_by(call, "open a ladder")?;
    let exists = Ladder::of(cx, community)?.is_some();
    let asked = call.args.number(REACH);
    if exists && asked.is_none() {
        let cause = text!("There is a ladder here already. `/ladder show` shows it.");
        return Err(Code::NotAllowed.because(cause));
    }
    let reach = match asked.map_or(Ok(USUAL_REACH), usize::try_from) {
        Ok(reach) if REACHES.contains(&reach) => reach,
        _ => {
            let cause = text!(
                "`reach:` goes from {} to {}.",
                *REACHES.start(),
                *REACHES.end()
            );
            return Err(Code::BadArgument.because(cause));
        }
    };
    Ladder::open(cx, community, reach)?;
    let places = counted(reach, "place");
    let news = match exists {
        true => text!(
            "{} set the reach of a ladder challenge to {}.",
            &call.player,
            places
        )
        .into(),
        false => Message::from(text!(
            "{} opened a *ladder*. Challenge somebody up to {} above you, and take their place if \
             you win. To start at the bottom: `/ladder join`",
            &call.player,
            places
        ))
        .buttons([Button::new("Join", "ladder join").style(Style::Yes)]),
    };
    Ok(Outcome::default().post(call.place.id, news))
}

fn shift(cx: &Context, call: &Call) -> Result<Outcome> {
    access::managed_by(call, "move a player on the ladder")?;
    let mut ladder = ladder_here(cx, call)?;
    let named = call.player_in(cx, PLAYER)?;
    let found =
        named.and_then(|(player, account)| Some((ladder.index_of(player.id)?, player, account)));
    let Some((from, player, account)) = found else {
        let cause = text!("They are not on the ladder. They must `/ladder join` first.");
        return Err(Code::BadArgument.because(cause));
    };
    let (asked, last) = (call.args.number(PLACE), ladder.players.len());
    let Some(place) = (1..=last).find(|&place| asked == Some(place as i64)) else {
        return Err(Code::BadArgument.because(text!("`place:` goes from 1 to {}.", last)));
    };
    let action = AdminAction::LadderMove {
        from: from + 1,
        to: place,
    };
    LogEntry::record(cx, call, action, None, Some(account), None)?;
    ladder.shift(cx, from, place - 1)?;
    let news = text!(
        "{} moved {} from place {} to place {} on the ladder.",
        &call.player,
        &player,
        from + 1,
        place
    );
    Ok(Outcome::default().post(call.place.id, news))
}

fn sort(cx: &Context, call: &Call) -> Result<Outcome> {
    let community = access::managed_by(call, "sort the ladder")?;
    let mut ladder = ladder_here(cx, call)?;
    let question = text!("Put the whole ladder in order of correspondence rating?");
    let button = |label: &str, answer: &str| Button::new(label, format!("ladder sort {answer}"));
    if let Some(asked) = events::confirmation(call, Some(question), button) {
        return Ok(asked);
    }
    let rating = |&(player, _): &(PlayerId, _)| {
        Ok((player, ratings::rating_of(cx, community, player, false)?))
    };
    let ratings: HashMap<_, _> = ladder.players.iter().map(rating).collect::<Result<_>>()?;
    ladder
        .players
        .sort_by_key(|(player, _)| Reverse(ratings[player]));
    ladder.save_order(cx)?;
    LogEntry::record(cx, call, AdminAction::LadderSort, None, None, None)?;
    let news = text!(
        "{} put the ladder in order of rating. `/ladder show` shows it.",
        &call.player
    );
    Ok(Outcome::default().post(call.place.id, news))
}

fn close(cx: &Context, call: &Call) -> Result<Outcome> {
    access::managed_by(call, "close the ladder")?;
    let ladder = ladder_here(cx, call)?;
    let players = counted(ladder.players.len(), "player");
    let question = text!(
        "Close the ladder, and forget the places of its {}?",
        players
    );
    let button = |label: &str, answer: &str| Button::new(label, format!("ladder close {answer}"));
    if let Some(asked) = events::confirmation(call, Some(question), button) {
        return Ok(asked);
    }
    ladder.close(cx)?;
    LogEntry::record(cx, call, AdminAction::LadderClose, None, None, None)?;
    let news = text!(
        "{} closed the ladder. Games that are running go on.",
        &call.player
    );
    Ok(Outcome::default().post(call.place.id, news))
}

//! What a tournament's channel is told, apart from the standings.

use super::event::{Event, Fixture};
use super::{cards, term};
use crate::pairing::{Pair, Seed};
use crate::protocol::{Button, Message, Outcome, Result, Style, Text, counted, text};
use crate::runtime::{Call, Context};
use crate::time::Moment;

/// Enough for a round of 66 players.
const MOST_BOARDS: usize = 33;
const MOST_NAMED: usize = 10;

pub fn invitation(event: &Event) -> Message {
    let text = text!(
        "{} opens {} for entries: {}\nTo play: `/tournament join {}`",
        &event.creator,
        event.title(),
        event.rules.in_words(),
        event.id
    );
    Message::from(text).buttons(entry_buttons(event))
}

pub fn entry_buttons(event: &Event) -> [Button; 2] {
    [
        event.button("Join", "join").style(Style::Yes),
        event.button("Start", "start"),
    ]
}

/// Tells the caller that their command worked, if its news goes where they are not looking.
pub fn receipt(call: &Call, event: &Event, done: Text) -> Outcome {
    if event.place.is_same_as(&call.place) {
        return Outcome::default();
    }
    Outcome::answer(text!(
        "{} {} is in {}",
        done,
        event.title(),
        event.place.link()
    ))
}

/// The round that has just begun. Each game's thread pings its players, and this those with none.
pub fn pairings(cx: &Context, event: &Event) -> Result<Message> {
    let ends = event
        .due(cx)?
        .map(|due| text!(" Play ends {}.", term::shown(due)));
    if event.rules.is_all_at_once() {
        let text = text!(
            "{} has {} under way. `/games` lists yours.{}",
            event.title(),
            counted(event.running().count(), "game"),
            ends
        );
        return Ok(Message::from(text).buttons([event.button("Standings", "show")]));
    }
    let round = (event.fixtures.iter()).filter(|fixture| fixture.meeting.round == event.round);
    let (games, others): (Vec<&Fixture>, _) = round.partition(|fixture| fixture.game.is_some());
    let game = |fixture: &&Fixture| {
        text!(
            "Game {}: {}",
            fixture.game,
            versus(event, fixture.meeting.pair)
        )
    };
    let more = (games.len() > MOST_BOARDS).then(|| {
        text!(
            "… and {} more. `/games` lists yours.",
            games.len() - MOST_BOARDS
        )
    });
    let unopposed = |label: &str, bye: bool| {
        let alike = (others.iter()).filter(|it| it.meeting.pair.black.is_none() == bye);
        let seeds: Vec<Seed> = alike.filter_map(|it| it.meeting.winner()).collect();
        let names = seeds.iter().map(|&seed| event.player(seed).ping());
        (!seeds.is_empty()).then(|| text!("{}: {}", label, some_of(names.collect())))
    };
    let heading = text!(
        "{}, {}.{}",
        event.title(),
        event.round_name(event.round),
        ends
    );
    let lines = [heading]
        .into_iter()
        .chain(games.iter().take(MOST_BOARDS).map(game))
        .chain(more)
        .chain(unopposed("Bye", true))
        .chain(unopposed("Won by forfeit", false));
    let message = Message::from(Text::join(lines, "\n"));
    Ok(match event.is_knockout() {
        true => message.card(cards::bracket(event)),
        false => message,
    })
}

pub fn replay(event: &Event, pair: Pair) -> Text {
    let higher = pair.black.map_or(pair.white, |black| black.min(pair.white));
    text!(
        "{}: {} decides their level tie, with colours reversed. If it is drawn, {} goes through \
         as the higher seed.",
        event.title(),
        versus(event, pair),
        event.player(higher)
    )
}

pub fn last_call(event: &Event, due: Moment) -> Text {
    text!(
        "{}: play ends {}. A game that is unfinished then is an unrated draw, unless an \
         organiser gives more time: `/tournament extend number:{} ends:7d`\n{}",
        event.title(),
        term::shown(due),
        event.id,
        still_playing(event)
    )
}

pub fn still_playing(event: &Event) -> Text {
    let games: Vec<_> = event.running().map(|(game, _)| game.into()).collect();
    match games.len() {
        0 => Text::default(),
        1 => text!("Still playing: game {}.", some_of(games)),
        _ => text!("Still playing: games {}.", some_of(games)),
    }
}

pub fn versus(event: &Event, pair: Pair) -> Text {
    let black = pair.black.map(|black| event.player(black));
    text!("{} vs {}", event.player(pair.white), black)
}

/// "a, b and c", or the first few "and 20 more".
pub fn some_of(items: Vec<Text>) -> Text {
    Text::short_list(items, MOST_NAMED, "and")
}

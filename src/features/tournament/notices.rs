//! What a tournament's channel is told, apart from the standings.

use super::event::{Event, StoredPairing};
use super::{bracket, period};
use crate::club::events;
use crate::pairing::{Pair, PairingResult, Seed};
use crate::protocol::{Button, Message, Outcome, Result, Style, Text, counted, text};
use crate::runtime::{Call, Context};
use crate::time::Moment;

/// Enough for a round of 66 players.
const MOST_BOARDS: usize = 33;
const MOST_NAMED: usize = 10;

pub fn invitation(cx: &Context, event: &Event) -> Message {
    let text = text!(
        "{} opens {} for entries: {}\nTo play: `/tournament join {}`",
        &event.creator,
        event.title(),
        event.rules.in_words(cx),
        event.id
    );
    Message::from(text)
        .buttons(entry_buttons(event))
        .on(event.invitation_topic())
}

/// For whoever creates or starts a live event, if its boards would come late.
pub fn warn_if_throttled(cx: &Context, event: &Event) -> Result<Outcome> {
    let platform = event.place.platform;
    if !event.rules.is_live() || !cx.is_throttled(platform)? {
        return Ok(Outcome::default());
    }
    Ok(Outcome::answer(text!(
        "{} is limiting how fast I may post, so live boards will come late and the games will take \
         longer than their clocks say. No clock runs until its board arrives. Whoever runs this bot \
         may be able to lift the limit.",
        platform.title()
    )))
}

pub fn entry_buttons(event: &Event) -> [Button; 2] {
    [
        event.button("Join", "join").style(Style::Yes),
        event.button("Start", "start"),
    ]
}

/// Posts `news`, and tells the caller that it is `done` if they are somewhere else.
pub fn announce(call: &Call, event: &Event, done: Text, news: impl Into<Message>) -> Outcome {
    events::announce(call, (event.title(), &event.place), done, news)
}

/// "Play ends …", if the round has an end date.
pub fn play_ends(cx: &Context, event: &Event) -> Result<Text> {
    let sentence = |due| text!("Play ends {}.", period::shown(cx, due));
    Ok(event.due(cx)?.map(sentence).into())
}

/// The round that has just begun. It pings only those with no game: threads ping the others.
pub fn pairings(cx: &Context, event: &Event) -> Result<Message> {
    let ends = play_ends(cx, event)?;
    if event.rules.is_all_at_once() {
        let text = text!(
            "{} has {} under way. `/games` lists yours.",
            event.title(),
            counted(event.undecided(), "game")
        );
        let text = Text::join([text, ends], " ");
        return Ok(Message::from(text).buttons([event.button("Standings", "show")]));
    }
    let round = (event.pairings.iter()).filter(|stored| stored.pairing.round == event.round);
    let (games, others): (Vec<&StoredPairing>, _) = round.partition(|stored| stored.game.is_some());
    let game = |it: &&StoredPairing| text!("Game {}: {}", it.game, versus(event, it.pairing.pair));
    let unlisted = games.len().saturating_sub(MOST_BOARDS);
    let more = (unlisted > 0).then(|| text!("… and {} more. `/games` lists yours.", unlisted));
    let unopposed = |label: &str, bye: bool| {
        let alike = (others.iter()).filter(|it| it.pairing.pair.black.is_none() == bye);
        let seeds: Vec<Seed> = alike.filter_map(|it| it.pairing.winner()).collect();
        let names = seeds.iter().map(|&seed| event.player(seed).ping());
        (!seeds.is_empty()).then(|| text!("{}: {}", label, some_of(names.collect())))
    };
    let sitting_out = (others.iter()).filter(|it| it.pairing.result == PairingResult::Draw);
    let sitting_out =
        Vec::from_iter(sitting_out.map(|it| event.player(it.pairing.pair.white).into()));
    let heading = text!("{}, {}.", event.title(), event.round_name(event.round));
    let lines = [Text::join([heading, ends], " ")]
        .into_iter()
        .chain(games.iter().take(MOST_BOARDS).map(game))
        .chain(more)
        .chain(unopposed("Bye", true))
        .chain((!sitting_out.is_empty()).then(|| text!("Half-point bye: {}", some_of(sitting_out))))
        .chain(unopposed("Won by forfeit", false));
    let message = Message::from(Text::join(lines, "\n"));
    Ok(match event.is_knockout() {
        true => message.card(bracket::card(event)),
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

pub fn end_warning(cx: &Context, event: &Event, due: Moment) -> Text {
    text!(
        "{}: play ends {}. A game that is unfinished then is an unrated draw, unless an \
         organiser gives more time: `/tournament extend number:{} ends:7d`\n{}",
        event.title(),
        period::shown(cx, due),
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

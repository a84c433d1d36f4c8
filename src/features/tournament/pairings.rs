//! `tournament pairings`: who meets whom in a round, and how each game went.

use super::event::{Event, StoredPairing};
use super::notices::versus;
use super::options::{NAME, NUMBER, PAGE, ROUND};
use super::pick::{self, Purpose};
use crate::pairing::PairingResult;
use crate::protocol::{Code, Message, Opt, Outcome, Result, Text, text};
use crate::runtime::{Call, Command, Context};

pub const PAIRINGS: Command = Command::new(
    "tournament pairings",
    "Show who meets whom in a round",
    show,
)
.aliases(&["pairing", "round", "games", "results"])
.main(NAME.spec)
.options(&[ROUND.spec, NUMBER.spec, PAGE.spec]);

/// With names of up to 32 characters, a page is one message on Discord.
const LENGTH: usize = 16;

/// With no round asked for, it shows the first that has a game running, or else the last.
fn show(cx: &Context, call: &Call) -> Result<Outcome> {
    let event = &pick::event(cx, call, Purpose::Results)?;
    if event.round == 0 {
        return Err(Code::NoGame.because(text!(
            "{} has no pairings, since it has not started. `/tournament show {}` lists its \
             players.",
            event.title(),
            event.id
        )));
    }
    let within = |option: Opt<i64>, last: usize| {
        let key = option.spec.key;
        match call.args.number(option).map(usize::try_from) {
            None => Ok(None),
            Some(Ok(number)) if (1..=last).contains(&number) => Ok(Some(number)),
            Some(_) => Err(Code::BadArgument.because(text!(
                "So far `{}:` goes from 1 to {} in {}.",
                key,
                last,
                event.title()
            ))),
        }
    };
    let unfinished = event.running().map(|(_, pairing)| pairing.round).min();
    let round = (within(ROUND, event.round)?.or(unfinished)).unwrap_or(event.round);
    let mut pairings = event.pairings.clone();
    pairings.retain(|stored| stored.pairing.round == round);
    pairings.sort_by_key(|stored| stored.pairing.board);
    let pages = pairings.len().div_ceil(LENGTH);
    let page = within(PAGE, pages)?.unwrap_or(1);

    let heading = text!("{}, {}:", event.title(), event.round_name(round));
    let shown = pairings.iter().skip((page - 1) * LENGTH).take(LENGTH);
    let lines = [heading]
        .into_iter()
        .chain(shown.map(|stored| line(event, stored)))
        .chain((pages > 1).then(|| text!("Page {} of {}", page, pages)));
    let to = |round| {
        let action = format!("pairings round:{round}");
        event.button(&format!("Round {round}"), &action)
    };
    let more = format!("pairings round:{round} page:{}", page + 1);
    let buttons = [
        (page < pages).then(|| event.button("More", &more)),
        (round > 1).then(|| to(round - 1)),
        (round < event.round).then(|| to(round + 1)),
    ];
    let message = Message::from(Text::join(lines, "\n")).buttons(buttons.into_iter().flatten());
    Ok(Outcome::answer(message))
}

/// "Game 3: alice vs bob, result 1-0".
fn line(event: &Event, stored: &StoredPairing) -> Text {
    let pair = stored.pairing.pair;
    if pair.black.is_none() {
        let is_half = stored.pairing.result == PairingResult::Draw;
        let kind = if is_half { "Half-point bye" } else { "Bye" };
        return text!("{}: {}", kind, event.player(pair.white));
    }
    // A word comes first, or a name that is written from right to left would turn the score round.
    let result = match stored.pairing.result {
        PairingResult::Running => "still playing",
        PairingResult::Draw => "result ½-½",
        PairingResult::Win(side) => side.pick("result 1-0", "result 0-1"),
        PairingResult::Forfeit(side) => side.pick("forfeit 1-0", "forfeit 0-1"),
        PairingResult::Void => "no result",
    };
    let game = (stored.game).map_or_else(|| text!("No game"), |game| text!("Game {}", game));
    text!("{}: {}, {}", game, versus(event, pair), result)
}

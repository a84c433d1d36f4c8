//! `accept`, `decline` and `cancel`, which answer a challenge or else an offer in a game.

use super::start::start;
use crate::club::codes;

use crate::game::OfferKind;
use crate::games::challenge::Challenge;
use crate::games::name::Name;
use crate::games::options::{GAME, OFFER, game_number};
use crate::games::seats::ActiveSeat;
use crate::games::{StoredGame, channel, offers, pick, shown};
use crate::identity::Place;
use crate::protocol::{Button, Code, Message, Opt, Outcome, Person, PlayerId, Result, Text, text};
use crate::runtime::{Call, Command, Context, Intent, Response};

const PLAYER: Opt<Person> = Opt::person("player", "The other player, if there could be any doubt");
const NUMBER: Opt<i64> = Opt::number(
    "challenge",
    "The challenge's number, if there could be any doubt",
)
.recognised_by(GAME.spec.recognises);
const CODE: Opt<String> =
    Opt::text("code", "An invitation code from a friend").recognised_by(codes::looks_like_one);
/// A number alone is a challenge's.
const IN_GAME: Opt<String> = GAME.recognised_by(|_| false);

const MOST_CHOICES: usize = 10;

pub const ACCEPT: Command = Command::new(
    "accept",
    "Accept a challenge, a draw offer or a takeback request",
    |cx, call| answer(cx, call, Response::Accept),
)
.aliases(&["yes"])
.fillers(&["please"])
.main(PLAYER.spec)
.options(&[CODE.spec, NUMBER.spec, IN_GAME.spec, OFFER.spec])
.on_web();

pub const DECLINE: Command = Command::new(
    "decline",
    "Decline a challenge, a draw offer or a takeback request",
    |cx, call| answer(cx, call, Response::Decline),
)
.aliases(&["no"])
.fillers(&["thanks", "thank you"])
.main(PLAYER.spec)
.options(&[NUMBER.spec, IN_GAME.spec, OFFER.spec])
.on_web();

pub const CANCEL: Command = Command::new(
    "cancel",
    "Withdraw your challenge, draw offer or takeback request",
    |cx, call| answer(cx, call, Response::Cancel),
)
.main(PLAYER.spec)
.options(&[NUMBER.spec, IN_GAME.spec, OFFER.spec])
.on_web();

fn answer(cx: &Context, call: &Call, response: Response) -> Result<Outcome> {
    if let Some(code) = call.args.text(CODE) {
        by_code(cx, call, code)
    } else if let Some(id) = call.args.number(NUMBER) {
        apply(cx, call, &by_number(cx, call, id, response)?, response)
    } else if let Some(id) = game_number(call) {
        offers::respond(cx, call, id, response)
    } else if let Some(name) = Name::given(cx, call) {
        offer_against(cx, call, &name, response)
    } else {
        whatever_is_pending(cx, call, response)
    }
}

/// Answers the offer in the caller's game against the player whom they name.
fn offer_against(cx: &Context, call: &Call, name: &Name, response: Response) -> Result<Outcome> {
    let (games, mut offers) = (name.running()?, offers::waiting_offers(cx, call, response)?);
    offers.retain(|(seat, _)| games.iter().any(|it| it.game == seat.game));
    match &offers[..] {
        [] => Err(Code::NoGame.because(text!(
            "There is no offer for you to {} in a game against `{}`. `/games` shows what is open.",
            response.command(),
            Text::quoted(name.typed)
        ))),
        [(first, _), rest @ ..] if rest.iter().all(|(other, _)| other.game == first.game) => {
            offers::respond(cx, call, first.game, response)
        }
        _ => in_shown_game_or_ask(cx, call, response, &[], offers),
    }
}

/// Accepting a draw ends a game, so like `draw` it is never done on the strength of a board.
fn in_shown_game_or_ask(
    cx: &Context,
    call: &Call,
    response: Response,
    challenges: &[Challenge],
    offers: Vec<(ActiveSeat, Button)>,
) -> Result<Outcome> {
    let shown = shown::here(cx, call)?.filter(|_| challenges.is_empty());
    if let Some((seat, _)) = offers.iter().find(|(seat, _)| shown == Some(seat.game)) {
        let game = StoredGame::load(cx, seat.game)?.game;
        if response != Response::Accept || game.offers.find(OfferKind::Draw, !seat.side).is_none() {
            return offers::respond(cx, call, seat.game, response);
        }
    }
    Err(Code::WhichGame.because(which(call, response, challenges, offers)))
}

fn whatever_is_pending(cx: &Context, call: &Call, response: Response) -> Result<Outcome> {
    let other = call.player_in(cx, PLAYER)?.map(|(player, _)| player.id);
    let mut offers = offers::waiting_offers(cx, call, response)?;
    offers.retain(|(seat, _)| other.is_none_or(|other| other == seat.opponent));
    let mut challenges = candidates(cx, call, response, other)?;
    let is_here = |place: &Place| place.shares_channel_with(&call.place);
    let challenge_is_here = |challenge: &Challenge| challenge.is_in_channel_of(&call.place);
    let is_mine_here = |it: &Challenge| it.is_for(call.player.id) && challenge_is_here(it);
    if pick::named(cx, call)?.is_some() {
        // In a game's thread it is about that game: its offer, or else its rematch.
        challenges.retain(|challenge| offers.is_empty() && challenge.is_at(&call.place));
    } else if challenges.iter().any(is_mine_here) {
        // A bare `yes` or `no` could as well be about an offer here.
        offers.retain(|(seat, _)| call.by_alias && is_here(&seat.place));
    } else if offers.iter().any(|(seat, _)| is_here(&seat.place)) {
        offers.retain(|(seat, _)| is_here(&seat.place));
        challenges.retain(challenge_is_here);
    }
    // An offer can end a game, so outside a direct chat we ask before answering one from elsewhere.
    let is_nearby = |place: &Place| is_here(place) || call.place.community.is_none();

    match (&challenges[..], &offers[..]) {
        ([], []) => {
            if let Some(answered) = cx.intercept(call, Intent::Respond(response))? {
                return Ok(answered);
            }
            let next = match response {
                Response::Accept => channel::vote_advice(cx, call)?
                    .unwrap_or_else(|| text!("`/challenge` starts a game.")),
                _ => text!("`/games` shows what is open."),
            };
            Err(Code::NoGame.because(text!(
                "There is no challenge or offer here for you to {}. {}",
                response.command(),
                next
            )))
        }
        ([only], []) => apply(cx, call, only, response),
        ([], [(first, _), rest @ ..])
            if is_nearby(&first.place)
                && rest.iter().all(|(other, _)| other.game == first.game) =>
        {
            offers::respond(cx, call, first.game, response)
        }
        _ => in_shown_game_or_ask(cx, call, response, &challenges, offers),
    }
}

fn which(
    call: &Call,
    response: Response,
    challenges: &[Challenge],
    offers: Vec<(ActiveSeat, Button)>,
) -> Message {
    let (here, command) = (&call.place, response.command());
    let secret = challenges.iter().any(|it| !it.is_visible_from(here))
        || offers.iter().any(|(it, _)| !it.place.is_visible_from(here));
    let for_challenge = |challenge: &Challenge| {
        let label = text!("{} ({})", challenge.in_words(), challenge.in_brief());
        challenge.button(label.plain(), command)
    };
    let buttons: Vec<_> = (challenges.iter().map(for_challenge))
        .chain(offers.into_iter().map(|(_, button)| button))
        .take(MOST_CHOICES)
        .collect();
    let line = |button: &Button| text!("{}: `/{}`", &button.label, button.typed.as_deref());
    let lines = Text::join(buttons.iter().map(line), "\n");
    let question = text!("Which do you want to {}?\n{}", command, lines);
    let shortcuts = buttons.into_iter().map(|button| Button {
        typed: None,
        ..button
    });
    Message::from(question).buttons(shortcuts).secret_if(secret)
}

/// The challenges that the caller could mean: those made to them before open ones, and those in
/// this channel before others.
fn candidates(
    cx: &Context,
    call: &Call,
    response: Response,
    other: Option<PlayerId>,
) -> Result<Vec<Challenge>> {
    let me = call.player.id;
    let involves_other = |challenge: &Challenge| {
        other.is_none_or(|other| challenge.is_by(other) || challenge.is_for(other))
    };
    let mut found = match response {
        Response::Cancel => Challenge::made_by(cx, me)?,
        _ => Challenge::made_to(cx, me)?,
    };
    found.retain(involves_other);
    found.retain(|challenge| response == Response::Cancel || is_in_this_community(challenge, call));
    if found.is_empty() && response == Response::Accept {
        found = Challenge::open_in(cx, &call.place)?;
        found.retain(|challenge| !challenge.is_by(me) && involves_other(challenge));
    }
    let is_here = |challenge: &Challenge| challenge.is_in_channel_of(&call.place);
    if found.iter().any(is_here) {
        found.retain(is_here);
    }
    Ok(found)
}

/// A bare `accept` in one community is never taken for a challenge in another.
fn is_in_this_community(challenge: &Challenge, call: &Call) -> bool {
    let (here, there) = (call.place.community, challenge.their_place.as_ref());
    here.is_none() || there.is_none_or(|there| there.community == here)
}

fn by_number(cx: &Context, call: &Call, id: i64, response: Response) -> Result<Challenge> {
    let me = call.player.id;
    let known = |challenge: &Challenge| {
        challenge.is_by(me)
            || challenge.is_for(me)
            || challenge.code.is_none() && challenge.is_visible_from(&call.place)
    };
    let Some(challenge) = Challenge::find(cx, id)?.filter(known) else {
        let code = call.stale_or(Code::NoGame);
        return Err(code.because(text!(
            "That challenge is no longer open. `/challenge` makes a new one."
        )));
    };
    let cause = match response {
        Response::Cancel if challenge.is_by(me) => return Ok(challenge),
        Response::Cancel => text!(
            "Only {} can cancel that challenge.",
            &challenge.challenger.player
        ),
        _ if challenge.is_by(me) => text!(
            "That is your own challenge. `/cancel challenge:{}` withdraws it.",
            id
        ),
        _ if challenge.is_for(me) => return Ok(challenge),
        Response::Accept if challenge.is_open_to_all() => return Ok(challenge),
        _ => text!(
            "That is {}, and not yours to {}. `/challenge` starts a game of your own.",
            challenge.in_words(),
            response.command()
        ),
    };
    Err(Code::NotAllowed.because(cause))
}

fn by_code(cx: &Context, call: &Call, code: &str) -> Result<Outcome> {
    codes::ensure_tries_left(cx, call)?;
    match Challenge::with_code(cx, code)? {
        Some(challenge) if challenge.is_by(call.player.id) => Err(Code::NotAllowed.because(text!(
            "That is your own invitation. Send the code to your friend, or withdraw it with \
             `/cancel challenge:{}`.",
            challenge.id
        ))),
        Some(challenge) if challenge.opponent.is_none() || challenge.is_for(call.player.id) => {
            start(cx, call, &challenge)
        }
        _ => {
            let cause = text!(
                "No invitation for you has that code. Check it, or ask for a new one: each works \
                 once, for 7 days."
            );
            codes::wrong(cx, call, cause)
        }
    }
}

fn apply(cx: &Context, call: &Call, challenge: &Challenge, response: Response) -> Result<Outcome> {
    let closed = match response {
        Response::Accept => return start(cx, call, challenge),
        Response::Decline => challenge.decline(cx, &call.player)?,
        Response::Cancel => {
            challenge.close_with(cx, &text!("{} was withdrawn.", challenge.in_words()))?
        }
    };
    if challenge.is_at(&call.place) {
        return Ok(closed);
    }
    Ok(Outcome::answer(text!("Done: that challenge is closed.")).then(closed))
}

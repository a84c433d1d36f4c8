//! Answering an offer of a draw or a takeback.

use super::announce::{offer_in_words, offer_noun};
use super::ending::finish;
use super::options::OFFER;
use super::seats::{ActiveSeat, running_of};
use super::{StoredGame, held_board, pick};
use crate::chess::Color;
use crate::game::{Denied, Ending, Offer, OfferKind, Reason};
use crate::protocol::{Button, Code, Error, GameId, Message, Outcome, Result, text};
use crate::runtime::{Call, Context, Response};

fn is_open_to(response: Response, side: Color, offer: &Offer) -> bool {
    (offer.by == side) == (response == Response::Cancel)
}

pub fn button(label: String, response: Response, game: GameId, offer: Offer) -> Button {
    Button::new(label, format!("{} game:{game}", response.command())).guard(OFFER, offer.id)
}

/// The offers to which the caller could give `response`: a button for each, and its game.
pub fn waiting_offers(
    cx: &Context,
    call: &Call,
    response: Response,
) -> Result<Vec<(ActiveSeat, Button)>> {
    let named = pick::named(cx, call)?;
    let mut waiting = Vec::new();
    for seat in running_of(cx, call.player.id)? {
        if named.is_some_and(|named| named != seat.game) {
            continue;
        }
        let pending = seat.offers.pending().iter();
        for &offer in pending.filter(|offer| is_open_to(response, seat.side, offer)) {
            let by = if offer.by == seat.side {
                &call.player.name
            } else {
                &seat.opponent_name
            };
            let label = format!("{by}'s {} in game {}", offer_noun(offer.kind), seat.game);
            waiting.push((seat.clone(), button(label, response, seat.game, offer)));
        }
    }
    Ok(waiting)
}

/// Answers the offer that is open in a game. A button also names the offer that it was made for.
pub fn respond(cx: &Context, call: &Call, id: GameId, response: Response) -> Result<Outcome> {
    let wanted = call.args.number(OFFER);
    let answered = pick::act_on(cx, call, id, |stored, side| {
        let mut offers = stored.game.offers.pending().to_vec();
        offers.retain(|offer| wanted.is_none_or(|id| id == offer.id));
        let is_gone = offers.is_empty();
        offers.retain(|offer| is_open_to(response, side, offer));
        match offers[..] {
            [offer] => answer(cx, call, stored, side, offer, response),
            [] if wanted.is_none() => Err(Code::NoGame.because(text!(
                "There is no offer for you to {} in game {}.",
                response.command(),
                stored.id
            ))),
            [] if is_gone => Err(Code::Stale.because(text!(
                "That offer is no longer open, so nothing was changed."
            ))),
            [] => Err(Code::NotAllowed.because(text!(
                "That offer is for {} to answer. `/cancel game:{}` withdraws it.",
                stored.player(!side),
                id
            ))),
            _ => {
                let choice = |&offer: &Offer| {
                    let label = offer_in_words(&stored, offer).plain();
                    Button {
                        typed: None,
                        ..button(label, response, id, offer)
                    }
                };
                let question = text!(
                    "Both a draw and a takeback are open. Answer on the offer's own message, or \
                     agree to one with `/draw game:{}` or `/takeback game:{}`.",
                    id,
                    id
                );
                let message = Message::from(question).buttons(offers.iter().map(choice));
                Err(Code::WhichGame.because(message))
            }
        }
    });
    match answered {
        Err(Error::Refused(mut refusal)) if refusal.code == Code::GameOver && wanted.is_some() => {
            refusal.code = Code::Stale;
            Err(refusal.into())
        }
        other => other,
    }
}

pub fn answer(
    cx: &Context,
    call: &Call,
    stored: StoredGame,
    side: Color,
    offer: Offer,
    response: Response,
) -> Result<Outcome> {
    let receipt = stored.receipt(call, side, text!("Done."));
    Ok(receipt.then(settle(cx, stored, side, offer, response)?))
}

/// Gives `side`'s response to an open offer.
pub fn settle(
    cx: &Context,
    mut stored: StoredGame,
    side: Color,
    offer: Offer,
    response: Response,
) -> Result<Outcome> {
    match (response, offer.kind) {
        (Response::Accept, OfferKind::Draw) => {
            let draw = Ending::without_winner(Reason::Agreement);
            finish(cx, stored, draw, Some(side))
        }
        (Response::Accept, OfferKind::Takeback) => {
            let before = stored.game.line.clone();
            stored.game.take_back(offer.by, cx.now);
            stored.credit_absences(cx)?;
            // Chat is told of it at once, and gets a ping only if a page does not show it.
            let held = held_board::hold(cx, &mut stored).unwrap_or_default();
            let posts = stored.announce_turn(cx, |view| {
                let moves = view.prefs.moves(&before, stored.game.line.moves().len());
                text!("{} agreed to take back *{}*.", view.name(side), moves)
            })?;
            stored.save_and_notify(cx, posts.then(held))
        }
        (Response::Decline | Response::Cancel, kind) => {
            stored.game.offers.remove(offer);
            let verb = match response {
                Response::Decline => "declined",
                _ => "withdrew",
            };
            let (who, what) = (stored.player(side), offer_noun(kind));
            let news = text!("{} {} the {} in game {}.", who, verb, what, stored.id);
            let posts = stored.announce(cx, |_| news.clone().into())?;
            Ok(stored.save(cx)?.then(posts))
        }
    }
}

pub fn refusal(denied: Denied, stored: &StoredGame, side: Color) -> Error {
    match denied {
        Denied::TournamentRules => Code::NotAllowed.because(text!(
            "Game {} is under tournament rules, so it has no takeback and no abort. \
             You can offer a `/draw game:{}` or `/resign game:{}`.",
            stored.id,
            stored.id,
            stored.id
        )),
        Denied::TooLateToAbort => Code::NotAllowed.because(text!(
            "Both sides have moved, so game {} can no longer be aborted. You can offer a \
             `/draw game:{}` or `/resign game:{}`.",
            stored.id,
            stored.id,
            stored.id
        )),
        Denied::NothingToTakeBack => Code::NotAllowed.because(text!(
            "You have made no move in game {} that could be taken back.",
            stored.id
        )),
        Denied::AlreadyOffered(kind) => Code::Limit.because(text!(
            "Your {} is still waiting for {}. `/cancel game:{}` withdraws it.",
            offer_noun(kind),
            stored.player(!side),
            stored.id
        )),
        Denied::TooSoon(kind, plies) => {
            let moves = match plies {
                1 => text!("another move has"),
                _ => text!("{} more moves by either side have", plies),
            };
            Code::Limit.because(text!(
                "Your last {} was not taken up. You can ask again once {} been played.",
                offer_noun(kind),
                moves
            ))
        }
    }
}

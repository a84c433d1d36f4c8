//! Answering an offer of a draw or a takeback.

use super::announce::{offer_in_words, offer_noun};
use super::ending::finish;
use super::options::OFFER;
use super::seats::{ActiveSeat, running_of};
use super::{StoredGame, pick};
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
        if !seat.has_offers || named.is_some_and(|named| named != seat.game) {
            continue;
        }
        let stored = StoredGame::load(cx, seat.game)?;
        for &offer in stored
            .game
            .offers
            .pending()
            .iter()
            .filter(|offer| is_open_to(response, seat.side, offer))
        {
            let label = format!(
                "{} in game {}",
                offer_in_words(&stored, offer).plain(),
                stored.id
            );
            waiting.push((seat.clone(), button(label, response, stored.id, offer)));
        }
    }
    Ok(waiting)
}

/// Answers the offer that is open in a game. A button also names the offer that it was made for.
pub fn respond(cx: &Context, call: &Call, id: GameId, response: Response) -> Result<Outcome> {
    let wanted = call.args.number(OFFER);
    let gone = || {
        Code::Stale.because(text!(
            "That offer is no longer open, so nothing was changed."
        ))
    };
    let answered = pick::act_on(cx, call, id, |stored, side| {
        let pending = stored.game.offers.pending().iter().copied();
        let named: Vec<_> = pending
            .filter(|offer| wanted.is_none_or(|id| id == offer.id))
            .collect();
        match named
            .iter()
            .filter(|offer| is_open_to(response, side, offer))
            .collect::<Vec<_>>()[..]
        {
            [&offer] => answer(cx, call, stored, side, offer, response),
            [] if wanted.is_none() => Err(Code::NoGame.because(text!(
                "There is no offer for you to {} in game {}.",
                response.command(),
                stored.id
            ))),
            [] if named.is_empty() => Err(gone()),
            [] => Err(Code::NotAllowed.because(text!(
                "That offer is for {} to answer. `/cancel` withdraws it.",
                stored.player(!side)
            ))),
            ref both => {
                let choice = |&&offer: &&Offer| Button {
                    typed: None,
                    ..button(
                        offer_in_words(&stored, offer).plain(),
                        response,
                        stored.id,
                        offer,
                    )
                };
                let question = text!(
                    "Both a draw and a takeback are open. Answer on the offer's own message, or \
                     agree to one with `/draw` or `/takeback`."
                );
                Err(Code::WhichGame
                    .because(Message::from(question).buttons(both.iter().map(choice))))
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
    Ok(match (response, offer.kind) {
        (Response::Accept, OfferKind::Draw) => finish(
            cx,
            stored,
            Ending::without_winner(Reason::Agreement),
            Some(side),
        )?,
        (Response::Accept, OfferKind::Takeback) => {
            let before = stored.game.line.clone();
            stored.game.take_back(offer.by, cx.now);
            stored.credit_absences(cx)?;
            let posts = stored.announce_turn(cx, |view| {
                let moves = view.prefs.moves(&before, stored.game.line.moves().len());
                text!("{} agreed to take back *{}*.", view.name(side), moves)
            })?;
            stored.save_and_notify(cx, posts)?
        }
        (Response::Decline | Response::Cancel, kind) => {
            stored.game.offers.remove(offer);
            let verb = if response == Response::Decline {
                "declined"
            } else {
                "withdrew"
            };
            let posts = stored.announce(cx, |view| {
                text!(
                    "{} {} the {} in game {}.",
                    view.name(side),
                    verb,
                    offer_noun(kind),
                    stored.id
                )
                .into()
            })?;
            stored.save(cx)?.then(posts)
        }
    })
}

pub fn refusal(denied: Denied, stored: &StoredGame, side: Color) -> Error {
    match denied {
        Denied::TournamentRules => Code::NotAllowed.because(text!(
            "Game {} is a tournament game, so it has no takeback and no abort. \
             You can offer a `/draw` or `/resign`.",
            stored.id
        )),
        Denied::TooLateToAbort => Code::NotAllowed.because(text!(
            "Both sides have moved, so game {} can no longer be aborted. You can offer a `/draw` \
             or `/resign`.",
            stored.id
        )),
        Denied::NothingToTakeBack => Code::NotAllowed.because(text!(
            "You have made no move in game {} that could be taken back.",
            stored.id
        )),
        Denied::AlreadyOffered(kind) => Code::Limit.because(text!(
            "Your {} is still waiting for {}. `/cancel` withdraws it.",
            offer_noun(kind),
            stored.player(!side)
        )),
        Denied::TooSoon(kind, plies) => {
            let moves = if plies == 1 {
                text!("another move has")
            } else {
                text!("{} more moves by either side have", plies)
            };
            Code::Limit.because(text!(
                "Your last {} was not taken up. You can ask again once {} been played.",
                offer_noun(kind),
                moves
            ))
        }
    }
}

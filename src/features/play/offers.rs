//! `draw` and `takeback`, and the answers to them.

use super::pick::{self, AT, GAME, Want, act};
use super::{Sitting, Table, finish, running_of};
use crate::chess::Color;
use crate::game::{Denied, Ending, Offer, OfferKind, Reason};
use crate::protocol::{
    Button, Code, Error, GameId, Message, Outcome, Result, Spec, Style, Text, text,
};
use crate::runtime::{Call, Command, Context};

pub const DRAW: Command = Command {
    spec: Spec::new("draw", "Offer, accept or claim a draw")
        .details(
            "Claims a draw at threefold repetition or fifty moves, accepts one that is on offer, \
             and else offers one. An offer lapses when your opponent moves instead.",
        )
        .options(&[GAME, AT]),
    run: |cx, call| {
        act(cx, call, Want::Any, "draw", |table, side| {
            draw(cx, call, table, side)
        })
    },
};

pub const TAKEBACK: Command = Command {
    spec: Spec::new("takeback", "Ask to take your last move back")
        .details(
            "If your opponent agrees, it is your move again. If they have asked first, this \
             agrees.",
        )
        .options(&[GAME, AT]),
    run: |cx, call| {
        act(cx, call, Want::Any, "takeback", |table, side| {
            propose(cx, call, table, side, OfferKind::Takeback)
        })
    },
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Response {
    Accept,
    Decline,
    /// By whoever made it.
    Cancel,
}

impl Response {
    pub fn command(self) -> &'static str {
        match self {
            Self::Accept => "accept",
            Self::Decline => "decline",
            Self::Cancel => "cancel",
        }
    }

    fn is_open_to(self, side: Color, offer: &Offer) -> bool {
        (offer.by == side) == (self == Self::Cancel)
    }
}

fn draw(cx: &Context, call: &Call, table: Table, side: Color) -> Result<Outcome> {
    let Some(claim) = table.game.line.claim() else {
        return propose(cx, call, table, side, OfferKind::Draw);
    };
    let receipt = table.receipt(call, side, text!("You claimed the draw."));
    Ok(receipt.then(finish(cx, table, claim.into(), Some(side))?))
}

/// Makes an offer, or accepts the opponent's if the two cross.
fn propose(
    cx: &Context,
    call: &Call,
    mut table: Table,
    side: Color,
    kind: OfferKind,
) -> Result<Outcome> {
    if let Some(theirs) = table.game.offers.find(kind, !side) {
        return answer(cx, call, table, side, theirs, Response::Accept);
    }
    let offer = table
        .game
        .offer(kind, side)
        .map_err(|denied| refusal(denied, &table, side))?;
    if !table.is_person(!side) {
        let saved = table.save(cx)?;
        let reactions = cx.notify(|feature| feature.after_offer, |react| react(cx, table.id))?;
        let receipt = table.receipt(call, side, text!("I have asked."));
        return Ok(receipt.then(saved).then(reactions));
    }
    let posts = table.announce(cx, |view| {
        let (asker, other, line) = (view.name(side), view.ping(!side), &table.game.line);
        let text = match kind {
            OfferKind::Draw => text!("{} offers {} a draw in game {}.", asker, other, table.id),
            OfferKind::Takeback => {
                let moves = view.taste.moves(
                    line,
                    line.moves().len() - table.game.plies_to_take_back(side),
                );
                text!(
                    "{} asks {} for a takeback of *{}* in game {}.",
                    asker,
                    other,
                    moves,
                    table.id
                )
            }
        };
        let answers = [
            ("Accept", Response::Accept, Style::Yes),
            ("Decline", Response::Decline, Style::No),
        ];
        let buttons = answers.map(|(label, response, style)| {
            button(label.into(), response, table.id, offer).style(style)
        });
        Message::from(text).buttons(buttons.into_iter().filter(|_| view.readers[!side]))
    })?;
    Ok(table
        .receipt(call, side, text!("I have asked."))
        .then(table.save(cx)?)
        .then(posts))
}

fn button(label: String, response: Response, game: GameId, offer: Offer) -> Button {
    Button::new(label, format!("{} game:{game}", response.command())).guard("offer", offer.id)
}

/// The offers to which the caller could give `response`: a button for each, and its game.
pub fn waiting_offers(
    cx: &Context,
    call: &Call,
    response: Response,
) -> Result<Vec<(Sitting, Button)>> {
    let named = pick::named(cx, call)?;
    let mut waiting = Vec::new();
    for sitting in running_of(cx, call.player.id)? {
        if !sitting.has_offers || named.is_some_and(|named| named != sitting.game) {
            continue;
        }
        let table = Table::load(cx, sitting.game)?;
        for &offer in table
            .game
            .offers
            .pending()
            .iter()
            .filter(|offer| response.is_open_to(sitting.side, offer))
        {
            let label = format!("{} in game {}", in_words(&table, offer).plain(), table.id);
            waiting.push((sitting.clone(), button(label, response, table.id, offer)));
        }
    }
    Ok(waiting)
}

/// Answers the offer that is open in a game. A button also names the offer that it was made for.
pub fn respond(cx: &Context, call: &Call, id: GameId, response: Response) -> Result<Outcome> {
    let wanted = call.args.number("offer");
    let gone = || {
        Code::Stale.because(text!(
            "That offer is no longer open, so nothing was changed."
        ))
    };
    let answered = pick::act_on(cx, call, id, |table, side| {
        let pending = table.game.offers.pending().iter().copied();
        let named: Vec<_> = pending
            .filter(|offer| wanted.is_none_or(|id| id == offer.id))
            .collect();
        match named
            .iter()
            .filter(|offer| response.is_open_to(side, offer))
            .collect::<Vec<_>>()[..]
        {
            [&offer] => answer(cx, call, table, side, offer, response),
            [] if wanted.is_none() => Err(Code::NoGame.because(text!(
                "There is no offer for you to {} in game {}.",
                response.command(),
                table.id
            ))),
            [] if named.is_empty() => Err(gone()),
            [] => Err(Code::NotAllowed.because(text!(
                "That offer is for {} to answer. `/cancel` withdraws it.",
                table.player(!side)
            ))),
            ref both => {
                let choice = |&&offer: &&Offer| Button {
                    typed: None,
                    ..button(in_words(&table, offer).plain(), response, table.id, offer)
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

fn answer(
    cx: &Context,
    call: &Call,
    table: Table,
    side: Color,
    offer: Offer,
    response: Response,
) -> Result<Outcome> {
    let receipt = table.receipt(call, side, text!("Done."));
    Ok(receipt.then(settle(cx, table, side, offer, response)?))
}

/// Gives `side`'s response to an open offer.
pub fn settle(
    cx: &Context,
    mut table: Table,
    side: Color,
    offer: Offer,
    response: Response,
) -> Result<Outcome> {
    Ok(match (response, offer.kind) {
        (Response::Accept, OfferKind::Draw) => finish(
            cx,
            table,
            Ending::without_winner(Reason::Agreement),
            Some(side),
        )?,
        (Response::Accept, OfferKind::Takeback) => {
            let before = table.game.line.clone();
            table.game.take_back(offer.by, cx.now);
            table.credit_absences(cx)?;
            let posts = table.announce_turn(cx, |view| {
                let moves = view.taste.moves(&before, table.game.line.moves().len());
                text!("{} agreed to take back *{}*.", view.name(side), moves)
            })?;
            table.go_on(cx, posts)?
        }
        (Response::Decline | Response::Cancel, kind) => {
            table.game.offers.remove(offer);
            let verb = if response == Response::Decline {
                "declined"
            } else {
                "withdrew"
            };
            let posts = table.announce(cx, |view| {
                text!(
                    "{} {} the {} in game {}.",
                    view.name(side),
                    verb,
                    noun(kind),
                    table.id
                )
                .into()
            })?;
            table.save(cx)?.then(posts)
        }
    })
}

fn noun(kind: OfferKind) -> &'static str {
    match kind {
        OfferKind::Draw => "draw offer",
        OfferKind::Takeback => "takeback request",
    }
}

/// "alice's draw offer".
pub(super) fn in_words(table: &Table, offer: Offer) -> Text {
    text!("{}'s {}", table.player(offer.by), noun(offer.kind))
}

pub(super) fn refusal(denied: Denied, table: &Table, side: Color) -> Error {
    match denied {
        Denied::Strict => Code::NotAllowed.because(text!(
            "Game {} is a tournament game, so it has no takeback and no abort. \
             You can offer a `/draw` or `/resign`.",
            table.id
        )),
        Denied::TooLateToAbort => Code::NotAllowed.because(text!(
            "Both sides have moved, so game {} can no longer be aborted. You can offer a `/draw` \
             or `/resign`.",
            table.id
        )),
        Denied::NothingToTakeBack => Code::NotAllowed.because(text!(
            "You have made no move in game {} that could be taken back.",
            table.id
        )),
        Denied::AlreadyOffered(kind) => Code::Limit.because(text!(
            "Your {} is still waiting for {}. `/cancel` withdraws it.",
            noun(kind),
            table.player(!side)
        )),
        Denied::TooSoon(kind, plies) => {
            let moves = if plies == 1 {
                text!("another move has")
            } else {
                text!("{} more moves by either side have", plies)
            };
            Code::Limit.because(text!(
                "Your last {} was not taken up. You can ask again once {} been played.",
                noun(kind),
                moves
            ))
        }
    }
}

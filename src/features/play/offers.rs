//! `draw` and `takeback`.

use crate::chess::Color;
use crate::game::OfferKind;
use crate::games::StoredGame;
use crate::games::ending::finish;
use crate::games::offers::{answer, button, refusal};
use crate::games::options::{AT, GAME};
use crate::games::pick::{Want, act};
use crate::protocol::{Message, Outcome, Result, Style, Topic, text};
use crate::runtime::{Call, Command, Context, Response, note_other_question};

pub const DRAW: Command = Command::new("draw", "Offer, accept or claim a draw", draw)
    .destructive()
    .details(
        "Claims a draw at threefold repetition, at fifty moves or when no mate is possible, \
         accepts one that is on offer, and else offers one. An offer lapses when your opponent \
         moves instead.",
    )
    .options(&[GAME.spec, AT.spec])
    .on_web();

pub const TAKEBACK: Command = Command::new("takeback", "Ask to take your last move back", takeback)
    .aliases(&["undo"])
    .details(
        "If your opponent agrees, it is your move again. If they have asked first, this \
         agrees.",
    )
    .options(&[GAME.spec, AT.spec])
    .on_web();

fn draw(cx: &Context, call: &Call) -> Result<Outcome> {
    act(cx, call, Want::ToEnd, "draw", |stored, side| {
        let Some(ending) = stored.game.claim() else {
            return propose(cx, call, stored, side, OfferKind::Draw);
        };
        let receipt = stored.receipt(call, side, text!("You claimed the draw."));
        Ok(receipt.then(finish(cx, stored, ending, Some(side))?))
    })
}

fn takeback(cx: &Context, call: &Call) -> Result<Outcome> {
    act(cx, call, Want::Any, "takeback", |stored, side| {
        propose(cx, call, stored, side, OfferKind::Takeback)
    })
}

/// Makes an offer, or accepts the opponent's if the two cross.
fn propose(
    cx: &Context,
    call: &Call,
    mut stored: StoredGame,
    side: Color,
    kind: OfferKind,
) -> Result<Outcome> {
    if let Some(theirs) = stored.game.offers.find(kind, !side) {
        return answer(cx, call, stored, side, theirs, Response::Accept);
    }
    let offer = (stored.game.offer(kind, side)).map_err(|denied| refusal(denied, &stored, side))?;
    let receipt = stored.receipt(call, side, text!("I have asked."));
    if !stored.is_person(!side) {
        let saved = stored.save(cx)?;
        let reactions = cx.notify(|feature| feature.after_offer, |react| react(cx, stored.id))?;
        return Ok(receipt.then(saved).then(reactions));
    }
    note_other_question(cx, stored.player(!side))?;
    let posts = stored.announce(cx, |view| {
        let (asker, other, line) = (
            view.name(side),
            view.ping_unless_on_page(!side),
            &stored.game.line,
        );
        let text = match kind {
            OfferKind::Draw => text!("{} offers {} a draw in game {}.", asker, other, stored.id),
            OfferKind::Takeback => {
                let kept = line.moves().len() - stored.game.plies_to_take_back(side);
                let moves = view.prefs.moves(line, kept);
                text!(
                    "{} asks {} for a takeback of *{}* in game {}.",
                    asker,
                    other,
                    moves,
                    stored.id
                )
            }
        };
        let answers = [
            ("Accept", Response::Accept, Style::Yes),
            ("Decline", Response::Decline, Style::No),
        ];
        let buttons = answers.map(|(label, response, style)| {
            button(label.into(), response, stored.id, offer).style(style)
        });
        Message::from(text)
            .buttons(buttons.into_iter().filter(|_| view.readers[!side]))
            .on(Topic::Offer(stored.id, offer.id))
    })?;
    Ok(receipt.then(stored.save(cx)?).then(posts))
}

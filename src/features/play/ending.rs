//! `resign` and `abort`.

use crate::chess::Color;
use crate::game::{Ending, Reason};
use crate::games::ending::{finish, finish_after};
use crate::games::options::{AT, GAME};
use crate::games::pick::{Want, act};
use crate::games::{StoredGame, offers};
use crate::protocol::{Button, Message, Opt, Outcome, Result, text};
use crate::runtime::{Call, Command, Context};

pub const RESIGN: Command = Command::new("resign", "Give up a game", resign)
    .destructive()
    .details("I ask first, naming your opponent.")
    .options(&[GAME.spec, CONFIRM.spec, AT.spec])
    .on_web();

pub const ABORT: Command = Command::new(
    "abort",
    "Call off a game, until both sides have moved",
    abort,
)
.destructive()
.options(&[GAME.spec, AT.spec])
.on_web();

const CONFIRM: Opt<bool> = Opt::yes_no("confirm", "Resign without being asked again")
    .recognised_by(|word| ["yes", "no"].contains(&word));

fn resign(cx: &Context, call: &Call) -> Result<Outcome> {
    act(cx, call, Want::ToEnd, "resign", |stored, side| {
        match call.args.yes_no(CONFIRM) {
            Some(true) => {}
            Some(false) => return Ok(Outcome::answer(text!("Game {} goes on.", stored.id))),
            None => return Ok(Outcome::answer(ask(&stored, side))),
        }
        let receipt = stored.receipt(call, side, text!("You resigned."));
        let ending = Ending::win(!side, Reason::Resignation);
        Ok(receipt.then(finish(cx, stored, ending, Some(side))?))
    })
}

fn ask(stored: &StoredGame, side: Color) -> Message {
    let instead = (stored.game.abort().is_ok()).then(|| {
        text!(
            " You can still `/abort game:{}` instead, with no result.",
            stored.id
        )
    });
    let question = text!(
        "Resign game {} against {}? That cannot be undone.{}",
        stored.id,
        stored.player(!side),
        instead
    );
    let command = format!("resign game:{}", stored.id);
    let buttons = Button::confirm(&command, "Resign", "Keep playing");
    Message::from(question).buttons(buttons.map(|it| it.guard(AT, stored.game.revision)))
}

fn abort(cx: &Context, call: &Call) -> Result<Outcome> {
    act(cx, call, Want::ToEnd, "abort", |stored, side| {
        let ending =
            (stored.game.abort()).map_err(|denied| offers::refusal(denied, &stored, side))?;
        let receipt = stored.receipt(call, side, text!("You aborted it."));
        let ended = finish_after(cx, stored, ending, Some(side), |view| {
            text!("{} called it off.", view.name(side))
        })?;
        Ok(receipt.then(ended))
    })
}

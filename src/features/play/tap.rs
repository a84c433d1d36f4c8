//! Tap-to-move, for phones: a menu of pieces, then of squares. Promotion is asked by `move`.

use crate::club::preferences::Preferences;
use crate::games::announce::move_button;
use crate::games::moves::{ask_for_square, choice_button, ensure_turn, piece_menu};
use crate::games::options::{AT, GAME};
use crate::games::pick::{Want, act};
use crate::protocol::{Access, Button, Message, Opt, Outcome, Result, Style, text};
use crate::runtime::{Call, Command, Context};

pub const TAP: Command = Command::new("tap", "Choose a move from menus", run)
    .access(Access::Button)
    .options(&[GAME.spec, AT.spec, FROM.spec]);

const FROM: Opt<String> = Opt::text("from", "").hidden();

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    act(cx, call, Want::MyTurn, "tap", |stored, side| {
        ensure_turn(&stored, side)?;
        let legal = stored.game.line.position().legal_moves();
        let plain_button = |label| Button {
            label,
            style: Style::Plain,
            ..move_button(&stored)
        };
        let prefs = Preferences::load(cx, call.player.id)?;
        let scene = stored.scene(cx, &prefs, &stored.game.line, side)?;
        let square = |label, choice| choice_button(&stored, label, choice);
        if let Some(asked) = ask_for_square(&legal, call.args.text(FROM), scene, square) {
            return Ok(Outcome::answer(
                asked.buttons([plain_button("Another piece".into())]),
            ));
        }
        let menu = piece_menu(&legal, |label, from| plain_button(label).guard(FROM, from));
        let question = text!("Which piece do you want to move in game {}?", stored.id);
        Ok(Outcome::answer(Message::from(question).menu(menu)))
    })
}

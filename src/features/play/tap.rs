//! Tap-to-move, for phones: a menu of pieces, then of squares. Promotion is asked by `move`.

use crate::chess::{Move, Square};
use crate::club::preferences::Preferences;
use crate::games::announce::move_button;
use crate::games::moves::{choice_button, ensure_turn, piece_menu, square_menu};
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
        let from = call.args.text(FROM).and_then(Square::from_name);
        let legal = stored.game.line.position().legal_moves();
        let moves = Vec::from_iter(legal.iter().copied().filter(|it| Some(it.from) == from));
        let plain_button = |label| Button {
            label,
            style: Style::Plain,
            ..move_button(&stored)
        };
        let Some(&Move { role, from, .. }) = moves.first() else {
            let piece = |label, from| plain_button(label).guard(FROM, from);
            return Ok(Outcome::answer(Message {
                menu: Some(piece_menu(&legal, piece)),
                ..text!("Which piece do you want to move in game {}?", stored.id).into()
            }));
        };

        let mut scene = Preferences::load(cx, call.player.id)?.scene(&stored.game.line, side);
        scene.dots = moves.iter().map(|choice| choice.to).collect();
        scene.marks = from.into();
        let square = |label, choice| choice_button(&stored, label, choice);
        let message = Message {
            menu: Some(square_menu(moves, square)),
            ..text!("Where should the {} on {} go?", role.name(), from).into()
        };
        let back = plain_button("Another piece".into());
        Ok(Outcome::answer(message.scene(scene).buttons([back])))
    })
}

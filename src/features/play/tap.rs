//! Tap-to-move, for phones: a menu of pieces, then of squares. Promotion is asked by `move`.

use crate::chess::{Bitboard, Move, Square};
use crate::club::preferences::Preferences;
use crate::games::StoredGame;
use crate::games::announce::move_button;
use crate::games::moves::{choice_button, ensure_turn, piece_menu, square_menu};
use crate::games::options::{AT, GAME};
use crate::games::pick::{Want, act};
use crate::protocol::{Access, Button, Message, Opt, Outcome, Result, Style, text};
use crate::render::Scene;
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
        let moves: Vec<_> = legal
            .iter()
            .copied()
            .filter(|legal| Some(legal.from) == from)
            .collect();
        let Some(&Move { role, from, .. }) = moves.first() else {
            return Ok(Outcome::answer(pieces(&stored, &legal)));
        };

        let prefs = Preferences::load(cx, call.player.id)?;
        let dots: Bitboard = moves.iter().map(|choice| choice.to).collect();
        let scene = Scene {
            dots,
            marks: from.into(),
            ..prefs.scene(&stored.game.line, side)
        };
        let back = Button {
            label: "Another piece".into(),
            style: Style::Plain,
            ..move_button(&stored)
        };
        let message =
            Message::from(text!("Where should the {} on {} go?", role.name(), from)).scene(scene);
        Ok(Outcome::answer(
            Message {
                menu: Some(square_menu(moves, |label, choice| {
                    choice_button(&stored, label, choice)
                })),
                ..message
            }
            .buttons([back]),
        ))
    })
}

fn pieces(stored: &StoredGame, legal: &[Move]) -> Message {
    let button = |label, from| Button {
        label,
        style: Style::Plain,
        ..move_button(stored).guard(FROM, from)
    };
    Message {
        menu: Some(piece_menu(legal, button)),
        ..text!("Which piece do you want to move in game {}?", stored.id).into()
    }
}

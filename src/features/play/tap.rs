//! Tap-to-move, for phones: a menu of pieces, then of squares. Promotion is asked by `move`.

use super::moves::{choice_button, ensure_turn};
use super::pick::{AT, GAME, Want, act};
use super::{Table, move_button};
use crate::chess::{Bitboard, Move, Role, Square, Wing};
use crate::features::settings::Preferences;
use crate::protocol::{
    Access, Button, Kind, Menu, Message, Opt, Outcome, Result, Spec, Style, capitalised, text,
};
use crate::render::Scene;
use crate::runtime::{Call, Command, Context};

pub const TAP: Command = Command {
    spec: Spec::new("tap", "Choose a move from menus")
        .access(Access::Button)
        .options(&[GAME, AT, Opt::hidden("from", Kind::Text)]),
    run,
};

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    act(cx, call, Want::MyTurn, "tap", |table, side| {
        ensure_turn(&table, side)?;
        let from = call.args.text("from").and_then(Square::from_name);
        let legal = table.game.line.position().legal_moves();
        let moves: Vec<_> = legal
            .iter()
            .copied()
            .filter(|legal| Some(legal.from) == from)
            .collect();
        let Some(&Move { role, from, .. }) = moves.first() else {
            return Ok(Outcome::answer(pieces(&table, &legal)));
        };

        let taste = Preferences::load(cx, call.player.id)?;
        let dots: Bitboard = moves.iter().map(|choice| choice.to).collect();
        let scene = Scene {
            dots,
            marks: from.into(),
            ..taste.scene(&table.game.line, side)
        };
        let back = Button {
            label: "Another piece".into(),
            style: Style::Plain,
            ..move_button(&table)
        };
        let message =
            Message::from(text!("Where should the {} on {} go?", role.name(), from)).scene(scene);
        Ok(Outcome::answer(
            Message {
                menu: Some(square_menu(moves, |label, choice| {
                    choice_button(&table, label, choice)
                })),
                ..message
            }
            .buttons([back]),
        ))
    })
}

fn pieces(table: &Table, legal: &[Move]) -> Message {
    let button = |label, from| Button {
        label,
        style: Style::Plain,
        ..move_button(table).guard("from", from)
    };
    Message {
        menu: Some(piece_menu(legal, button)),
        ..text!("Which piece do you want to move in game {}?", table.id).into()
    }
}

/// The men that have a `legal` move.
pub fn piece_menu(legal: &[Move], button: impl Fn(String, Square) -> Button) -> Menu {
    let mut men: Vec<_> = legal.iter().map(|legal| (legal.role, legal.from)).collect();
    men.sort_by_key(|&(role, from)| (role, from.file(), from.rank()));
    men.dedup();
    let choice = |(role, from): (Role, Square)| {
        button(format!("{} on {from}", capitalised(role.name())), from)
    };
    Menu {
        prompt: "Choose a piece".into(),
        choices: men.into_iter().map(choice).collect(),
    }
}

/// The squares that one man's `moves` reach.
pub fn square_menu(mut moves: Vec<Move>, button: impl Fn(String, Move) -> Button) -> Menu {
    moves.sort_by_key(|choice| {
        (
            choice.castling().is_some(),
            choice.to.file(),
            choice.to.rank(),
        )
    });
    moves.dedup_by_key(|choice| (choice.to, choice.castling()));
    let choice = |choice: Move| {
        let label = match (choice.castling(), choice.capture) {
            (Some(Wing::King), _) => "Castle kingside".into(),
            (Some(Wing::Queen), _) => "Castle queenside".into(),
            (None, Some(victim)) => format!("{}, taking the {victim}", choice.to),
            (None, None) => choice.to.to_string(),
        };
        // With the new piece left out, `move` asks for it.
        button(label, choice.without_promotion())
    };
    Menu {
        prompt: "Choose a square".into(),
        choices: moves.into_iter().map(choice).collect(),
    }
}

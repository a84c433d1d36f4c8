//! The one way in which a game ends, and the commands that end it outright.

use super::announce::View;
use super::pick::{AT, GAME, Want, act};
use super::{Table, offers, outcome_in_words};
use crate::chess::Color;
use crate::features::openings;
use crate::game::{Ending, Reason};
use crate::protocol::{Button, Kind, Message, Opt, Outcome, Result, Spec, Style, Text, text};
use crate::runtime::{Call, Command, Context};

pub const RESIGN: Command = Command {
    spec: Spec::new("resign", "Give up a game")
        .details("I ask first, naming your opponent.")
        .options(&[
            GAME,
            Opt::new("confirm", Kind::YesNo, "Resign without being asked again")
                .recognised_by(|word| ["yes", "no"].contains(&word)),
            AT,
        ]),
    run: resign,
};

pub const ABORT: Command = Command {
    spec: Spec::new("abort", "Call off a game, until both sides have moved").options(&[GAME, AT]),
    run: abort,
};

fn resign(cx: &Context, call: &Call) -> Result<Outcome> {
    let confirm = call.args.yes_no("confirm");
    act(cx, call, Want::Any, "resign", |table, side| match confirm {
        Some(true) => {
            let receipt = table.receipt(call, side, text!("You resigned."));
            Ok(receipt.then(finish(
                cx,
                table,
                Ending::win(!side, Reason::Resignation),
                Some(side),
            )?))
        }
        Some(false) => Ok(Outcome::answer(text!("Game {} goes on.", table.id))),
        None => {
            let button = |label, answer, style| {
                let command = format!("resign game:{} confirm:{answer}", table.id);
                Button::new(label, command)
                    .guard(AT.key, table.game.revision)
                    .style(style)
            };
            let instead = table
                .game
                .abort()
                .is_ok()
                .then(|| text!(" You can still `/abort` it instead, with no result."));
            let question = text!(
                "Resign game {} against {}? That cannot be undone.{}",
                table.id,
                table.player(!side),
                instead
            );
            let buttons = [
                button("Resign", "yes", Style::Yes),
                button("Keep playing", "no", Style::No),
            ];
            Ok(Outcome::answer(Message::from(question).buttons(buttons)))
        }
    })
}

fn abort(cx: &Context, call: &Call) -> Result<Outcome> {
    act(cx, call, Want::Any, "abort", |table, side| {
        let ending = table
            .game
            .abort()
            .map_err(|denied| offers::refusal(denied, &table, side))?;
        let receipt = table.receipt(call, side, text!("You aborted it."));
        Ok(
            receipt.then(conclude(cx, table, ending, Some(side), |view| {
                text!("{} called it off.", view.name(side))
            })?),
        )
    })
}

/// Ends a game. Whoever did not bring that about, as `by` did, is pinged.
pub fn finish(cx: &Context, table: Table, ending: Ending, by: Option<Color>) -> Result<Outcome> {
    let turn = table.game.turn();
    conclude(cx, table, ending, by, |view| match ending.reason {
        Reason::Aborted => text!("{} made no first move in time.", view.name(turn)),
        _ => Text::default(),
    })
}

/// Ends a game for a `cause` that lies away from the board, so that it is not rated.
pub fn cut_short(cx: &Context, mut table: Table, ending: Ending, cause: &Text) -> Result<Outcome> {
    table.unrate(cx)?;
    conclude(cx, table, ending, None, |_| cause.clone())
}

pub(super) fn finish_by_move(cx: &Context, table: Table, ending: Ending) -> Result<Outcome> {
    let mover = !table.game.turn();
    conclude(cx, table, ending, Some(mover), |view| view.last_move())
}

fn conclude(
    cx: &Context,
    mut table: Table,
    ending: Ending,
    by: Option<Color>,
    lead: impl Fn(&View) -> Text,
) -> Result<Outcome> {
    if table.game.strict && !table.game.begun {
        table.unrate(cx)?;
    }
    table.game.end(ending, cx.now);
    let saved = table.save(cx)?;
    for side in Color::ALL {
        if by != Some(side) && table.game.line.verdict().is_none() {
            super::seats::surprise(cx, table.id, side)?;
        }
    }
    let reactions = cx.notify(|feature| feature.after_end, |react| react(cx, table.id))?;
    let notes = (cx.registry.features())
        .filter_map(|feature| Some(feature.result_note?(cx, table.id)))
        .collect::<Result<Vec<_>>>()?;
    let buttons = (cx.registry.features())
        .filter_map(|feature| Some(feature.result_buttons?(cx, table.id)))
        .collect::<Result<Vec<_>>>()?;
    let opening = match table.game.line.moves().len() {
        ..2 => Text::default(),
        _ => openings::of(cx.db, &table.game.line)?.into(),
    };
    let posts = table.announce(cx, |view| {
        let outcome = outcome_in_words(&table, |side| {
            if by == Some(side) {
                view.name(side)
            } else {
                view.ping(side)
            }
        });
        let headline = Text::join([lead(view), outcome], " ");
        let notes = Text::join(notes.iter().cloned(), "\n");
        let text = Text::join([headline, notes, view.footer_with(&opening)], "\n");
        let rematch =
            Button::new("Rematch", format!("rematch game:{}", table.id)).style(Style::Primary);
        let pgn = Button::shortcut("PGN", format!("pgn game:{}", table.id));
        Message::from(text)
            .scene(view.scene())
            .buttons((!table.game.strict && !table.has_channel()).then_some(rematch))
            .buttons([pgn])
            .buttons(buttons.concat())
    })?;
    Ok(saved.then(posts).then(reactions))
}

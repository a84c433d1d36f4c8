//! `hint`: a good move, in a game against the computer and in no other.

use std::time::Duration;

use crate::chess::Move;
use crate::engine::{self, Budget};
use crate::features::play::{self, AT, GAME, Table, Want};
use crate::features::{fair_play, puzzle};
use crate::protocol::{Code, GameId, Message, Outcome, Result, Spec, text};
use crate::render::{Arrow, Scene, Tone};
use crate::runtime::{BackgroundTask, Call, Command, Context};

pub const HINT: Command = Command {
    spec: Spec::new(
        "hint",
        "Ask for a good move, against the computer or in a puzzle",
    )
    .details("There are no hints in a game between people.")
    .options(&[GAME, AT]),
    run,
};

pub const TASK: &str = "hint";

const BUDGET: Budget = Budget {
    depth: 8,
    nodes: 150_000,
    time: Duration::from_secs(2),
};

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    if let Some(hint) = puzzle::hint(cx, call)? {
        return Ok(hint);
    }
    play::act(cx, call, Want::MyTurn, "hint", |table, side| {
        if table.computer.is_none() {
            return Err(Code::NotAllowed.because(text!(
                "Game {} is between people, so there are no hints. You can `/review` it once it \
                 is over, or `/challenge computer`.",
                table.id
            )));
        }
        play::ensure_turn(&table, side)?;
        fair_play::ensure_no_help_at(cx, call, &table.game.line)?;
        super::ensure_free(cx, TASK)?;
        let receipt = table.receipt(call, side, text!("A hint is on its way."));
        Ok(receipt.task(TASK, table.id.0))
    })
}

pub fn think(cx: &Context, id: i64) -> Result<Option<BackgroundTask>> {
    let table = Table::load(cx, GameId(id))?;
    let is_asker_to_move = (table.computer).is_some_and(|(side, _)| side != table.game.turn());
    if table.game.ending.is_some() || !is_asker_to_move {
        return Ok(None);
    }
    let (line, revision) = (table.game.line, table.game.revision);
    Ok(Some(BackgroundTask::new(
        move || engine::search(&line, BUDGET, &[]).best.first().copied(),
        move |cx, best| {
            let table = Table::load(cx, GameId(id))?;
            match best.filter(|_| table.game.revision == revision) {
                Some(best) => show(cx, &table, best),
                None => Ok(Outcome::default()),
            }
        },
    )))
}

fn show(cx: &Context, table: &Table, best: Move) -> Result<Outcome> {
    let line = &table.game.line;
    table.announce(cx, |view| {
        let hint = text!(
            "Hint for {}: try *{}*.\n{}",
            view.name(table.game.turn()),
            view.taste.numbered(line, best),
            view.footer()
        );
        let arrows = vec![Arrow::of(best, line.position(), Tone::Good)];
        let label = format!("Play {}", view.taste.write(line, best));
        Message::from(hint)
            .scene(Scene {
                arrows,
                ..view.scene()
            })
            .buttons([play::choice_button(table, label, best)])
    })
}

//! `hint`: a good move, in a game against the computer and in no other.

use std::time::Duration;

use crate::chess::Move;
use crate::db::{Sql, value};
use crate::engine::{self, Budget};
use crate::games::options::{AT, GAME};
use crate::games::pick::{self, Want};
use crate::games::{StoredGame, computer, fair_play, moves};
use crate::protocol::views::{GameExtras, Viewer};
use crate::protocol::{Code, GameId, Message, Outcome, Result, text};
use crate::render::{Arrow, Tone};
use crate::runtime::{BackgroundTask, Call, Command, Context, Ended, Intent, Subject};

pub const HINT: Command = Command::new(
    "hint",
    "Ask for a good move, against the computer or in a puzzle",
    run,
)
.details("There are no hints in a game between people.")
.options(&[GAME.spec, AT.spec])
.on_web();

pub const TASK: &str = "hint";

const BUDGET: Budget = Budget {
    depth: 8,
    nodes: 150_000,
    time: Duration::from_secs(2),
};

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    if let Some(hint) = cx.intercept(call, Intent::Hint)? {
        return Ok(hint);
    }
    pick::act(cx, call, Want::MyTurn, "hint", |stored, side| {
        if stored.computer.is_none() {
            return Err(Code::NotAllowed.because(text!(
                "Game {} is between people, so there are no hints. You can `/review game:{}` \
                 once it is over, or `/challenge computer`.",
                stored.id,
                stored.id
            )));
        }
        moves::ensure_turn(&stored, side)?;
        fair_play::ensure_no_help_at(cx, call, &stored.game.line)?;
        computer::ensure_free(cx, TASK)?;
        let receipt = stored.receipt(call, side, text!("A hint is on its way."));
        Ok(receipt.task(TASK, stored.id.0))
    })
}

pub fn think(cx: &Context, id: i64) -> Result<Option<BackgroundTask>> {
    let stored = StoredGame::load(cx, GameId(id))?;
    let is_asker_to_move = (stored.computer).is_some_and(|(side, _)| side != stored.game.turn());
    if stored.game.ending.is_some() || !is_asker_to_move {
        return Ok(None);
    }
    let (line, revision) = (stored.game.line, stored.game.revision);
    Ok(Some(BackgroundTask::new(
        move || engine::search(&line, BUDGET, &[]).best.first().copied(),
        move |cx, best| {
            let stored = StoredGame::load(cx, GameId(id))?;
            match best.filter(|_| stored.game.revision == revision) {
                Some(best) => show(cx, &stored, best),
                None => Ok(Outcome::default()),
            }
        },
    )))
}

fn show(cx: &Context, stored: &StoredGame, best: Move) -> Result<Outcome> {
    let line = &stored.game.line;
    let row = (stored.id, stored.game.revision, line.position().uci(best));
    cx.db.run("REPLACE INTO hints VALUES (?, ?, ?)", row)?;
    cx.web.changed(Subject::Game(stored.id));
    stored.announce(cx, |view| {
        let hint = text!(
            "Hint for {}: try *{}*.\n{}",
            view.name(stored.game.turn()),
            view.prefs.numbered(line, best),
            view.footer()
        );
        let advice = view.prefs.in_letters().numbered(line, best);
        let mut scene = view.scene().with_headline(format!("Hint: try {advice}"));
        scene.arrows = vec![Arrow::of(best, line.position(), Tone::Good)];
        let label = format!("Play {}", view.prefs.write(line, best));
        let play = moves::choice_button(stored, label, best);
        Message::from(hint).scene(scene).buttons([play])
    })
}

/// Gives the player's web page the hint for the present position, if they have had one.
pub fn view(cx: &Context, id: GameId, viewer: Viewer, extras: &mut GameExtras) -> Result<()> {
    let sql = "SELECT move FROM hints JOIN games ON id = game AND games.revision = hints.revision
               WHERE game = ?";
    if let Some(uci) = cx
        .db
        .maybe(sql, [id], value::<String>)?
        .filter(|_| viewer.seat.is_some())
    {
        extras.hint = StoredGame::load(cx, id)?
            .game
            .line
            .position()
            .parse_uci(&uci);
    }
    Ok(())
}

pub fn forget(cx: &Context, Ended { id, .. }: Ended) -> Result<Outcome> {
    cx.db.run("DELETE FROM hints WHERE game = ?", [id])?;
    Ok(Outcome::default())
}

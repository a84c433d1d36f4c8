//! What a game's stream sends after each change: all of it, so that a page that has missed some
//! catches up with the next.

use serde::Serialize;

use super::review;
use super::view::GameView;
use crate::chess::{ByColor, Color};
use crate::games::{StoredGame, address, held_board, store};
use crate::protocol::Result;
use crate::render::{Arrow, Tone};
use crate::runtime::Context;
use crate::time::{Moment, millis};
use crate::web::board::{Choices, Ply};
use crate::web::feed::Regions;

#[derive(Serialize)]
struct Update {
    game: GameState,
    regions: Regions,
}

#[derive(Serialize)]
struct GameState {
    revision: i64,
    plies: Vec<Ply>,
    /// `None` once it is over.
    turn: Option<&'static str>,
    clocks: Option<Clocks>,
    /// For a player, while it goes on.
    seat: Option<Seat>,
    analysis: Option<Analysis>,
    /// The page of its rematch, for a player.
    rematch: Option<String>,
}

#[derive(Serialize)]
struct Clocks {
    /// In milliseconds.
    left: ByColor<i64>,
    ticking: Option<&'static str>,
    live: bool,
}

#[derive(Serialize)]
struct Seat {
    color: &'static str,
    choices: Choices,
    may_premove: bool,
    hint: Option<Arrow>,
    /// Takes a move.
    move_button: String,
    /// To be pressed as soon as the position is on the screen.
    shown_button: Option<String>,
}

#[derive(Serialize)]
struct Analysis {
    /// How many of the game's own plies it has, counting the start as one.
    shared: usize,
    /// Those that follow.
    plies: Vec<Ply>,
    choices: Choices,
    /// Takes a move.
    move_button: String,
}

pub fn update(cx: &Context, view: &GameView) -> Result<String> {
    let (id, game) = (view.stored.id, &view.stored.game);
    let mut plies = Ply::all(&game.line);
    for marked in review::graded(view) {
        let (remark, better) = review::remark(view, marked);
        plies[marked.ply + 1].remark = Some((remark, Some(better)));
    }
    for (&ply, note) in &view.notes {
        let (remark, _) = plies[ply].remark.get_or_insert_default();
        *remark = format!("{note} {remark}").trim_end().to_owned();
    }
    let analysis = view.extras.analysis.as_ref().map(|analysis| {
        let position = analysis.line.position();
        let shared = view.plies_shared_with(analysis) + 1;
        Analysis {
            shared,
            plies: Ply::all(&analysis.line).split_off(shared),
            choices: Choices::of(position, position.turn()),
            move_button: format!("explore game:{id}"),
        }
    });
    let rematch = store::rematch_of(cx, id)?.filter(|_| view.seat.is_some());
    let state = GameState {
        revision: game.revision,
        plies,
        turn: view.is_running().then(|| game.turn().name()),
        clocks: clocks(cx, &view.stored)?,
        seat: view.playing().map(|side| seat(view, side)),
        analysis,
        rematch: rematch.map(|next| address::path(cx, next)).transpose()?,
    };
    let regions = view.regions(cx)?;
    Ok(serde_json::to_string(&Update {
        regions,
        game: state,
    })?)
}

fn seat(view: &GameView, side: Color) -> Seat {
    let (stored, game) = (&view.stored, &view.stored.game);
    let button = |command| format!("{command} game:{} at:{}", stored.id, game.revision);
    let position = game.line.position();
    Seat {
        color: side.name(),
        choices: Choices::of(position, side),
        may_premove: game.is_live(),
        hint: (view.extras.hint).map(|hint| Arrow::of(hint, position, Tone::Good)),
        move_button: button("move"),
        shown_button: (view.is_own_turn() && held_board::awaits_showing(stored))
            .then(|| button("turn_shown")),
    }
}

fn clocks(cx: &Context, stored: &StoredGame) -> Result<Option<Clocks>> {
    let (game, turn) = (&stored.game, stored.game.turn());
    let left = |side| game.time_left(side, cx.now).map(millis);
    let Some((white, black)) = left(Color::White).zip(left(Color::Black)) else {
        return Ok(None);
    };
    // Many things can stop a clock. Rather than check for each, read it again a millisecond later.
    let (soon, mut later) = (Moment(cx.now.0 + 1), stored.clone());
    later.credit_absences(&Context { now: soon, ..*cx })?;
    let is_ticking = later.game.time_left(turn, soon).map(millis) < left(turn);
    Ok(Some(Clocks {
        left: ByColor { white, black },
        ticking: is_ticking.then(|| turn.name()),
        live: game.is_live(),
    }))
}

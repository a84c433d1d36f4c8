//! A game as the console's JSON shows it.

use serde::Serialize;

use super::StoredGame;
use crate::chess::Color;
use crate::game::{Game, Reason};
use crate::protocol::{GameId, Result};
use crate::runtime::Context;

#[derive(Debug, Serialize)]
pub struct GameSummary {
    pub id: GameId,
    pub white: String,
    pub black: String,
    pub fen: String,
    pub moves: Vec<String>,
    pub result: &'static str,
    pub reason: Option<&'static str>,
}

pub fn summary(cx: &Context, id: GameId) -> Result<GameSummary> {
    let stored = StoredGame::load(cx, id)?;
    let Game { line, ending, .. } = &stored.game;
    let reason = ending.map(|ending| ending.reason);
    let reason = reason.filter(|&reason| reason != Reason::Unfinished);
    Ok(GameSummary {
        id,
        white: stored.player(Color::White).name.clone(),
        black: stored.player(Color::Black).name.clone(),
        fen: line.position().fen(),
        moves: line.steps().map(|(at, played)| at.uci(played)).collect(),
        result: ending.map_or("*", |ending| ending.result()),
        reason: reason.map(Reason::name),
    })
}

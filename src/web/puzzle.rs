//! The page for puzzles. It has no stream, since nothing happens there but by its own presses.

use std::sync::Arc;

use askama::Template;
use axum::extract::State;
use axum::response::Html;
use axum::{Extension, Json};
use serde::Serialize;

use super::act::{self, Answer, Press};
use super::board::{BoardHtml, Choices};
use super::failure::Failure;
use super::guard::Body;
use super::layout::Layout;
use super::sign_in::Visitor;
use super::site::{Priority, Site};
use crate::chess::{Line, Position};
use crate::protocol::{Button, PlayerId, Result};
use crate::render::Scene;
use crate::runtime::Context;

#[derive(Template)]
#[template(path = "puzzle.html")]
struct PuzzlePage<'a> {
    layout: Layout<'a>,
    board: BoardHtml,
}

#[derive(Serialize)]
pub struct PuzzleAnswer {
    #[serde(flatten)]
    answer: Answer,
    /// `None` once the puzzle is over.
    open: Option<OpenPuzzle>,
}

#[derive(Serialize)]
struct OpenPuzzle {
    choices: Choices,
    move_button: String,
}

fn open_puzzle(cx: &Context, player: PlayerId) -> Result<Option<(Line, Button)>> {
    let view = cx.registry.features().find_map(|it| it.puzzle_view);
    view.map_or(Ok(None), |view| view(cx, player))
}

pub async fn page(
    State(site): State<Arc<Site>>,
    Extension(session): Visitor,
) -> Result<Html<String>, Failure> {
    let session = session.ok_or(Failure::SignedOut)?;
    let page = site.read(Priority::Players, move |cx, site| {
        let board = match open_puzzle(cx, session.player.id)? {
            Some((line, _)) => BoardHtml::of(&Scene::of_line(&line)),
            // Choosing a puzzle is a change, so the page asks for that with a POST.
            None => BoardHtml::of(&Scene::new(&Position::start())).emptied(),
        };
        let layout = Layout::new(cx, site, Some(&session), "Puzzle")?;
        Ok(PuzzlePage { layout, board }.render()?)
    });
    page.await.map(Html)
}

pub async fn act(
    State(site): State<Arc<Site>>,
    Extension(session): Visitor,
    Body(press): Body<Press>,
) -> Result<Json<PuzzleAnswer>, Failure> {
    let session = session.ok_or(Failure::SignedOut)?;
    let answer = act::send(&site, &session, press).await?;
    let open = site.read(Priority::Players, move |cx, _| {
        open_puzzle(cx, session.player.id)
    });
    let open = open.await?.map(|(line, button)| OpenPuzzle {
        choices: Choices::of(line.position(), line.position().turn()),
        move_button: button.id,
    });
    Ok(Json(PuzzleAnswer { answer, open }))
}

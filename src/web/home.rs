//! The first page: a player's own games, and the ways to the computer and to puzzles.

use std::sync::Arc;

use askama::Template;
use axum::Extension;
use axum::extract::State;
use axum::response::{Html, Response};

use super::failure::Failure;
use super::feed::{self, Source};
use super::layout::Layout;
use super::limits::Client;
use super::sign_in::Visitor;
use super::site::{Priority, Site};
use super::small_board::{SmallBoard, SmallBoards};
use super::stream;
use crate::games::{StoredGame, seats};
use crate::protocol::{PlayerId, Result};
use crate::runtime::{Context, Subject};

/// The most urgent ones.
const MOST_GAMES: usize = 24;

#[derive(Template)]
#[template(path = "home.html")]
struct HomePage<'a> {
    layout: Layout<'a>,
    /// `None` for a visitor who is not signed in.
    games: Option<SmallBoards>,
}

fn games_of(cx: &Context, player: PlayerId) -> Result<SmallBoards> {
    let mut boards = Vec::new();
    for seat in seats::running_of(cx, player)?.into_iter().take(MOST_GAMES) {
        if let Some(stored) = StoredGame::unless_damaged(cx, seat.game)? {
            boards.push(SmallBoard::of(cx, &stored, Some(seat.side))?);
        }
    }
    Ok(SmallBoards {
        boards,
        otherwise: "You have no game running. Challenge a friend in chat, or play the computer.",
    })
}

pub async fn page(
    State(site): State<Arc<Site>>,
    Extension(session): Visitor,
) -> Result<Html<String>, Failure> {
    let page = site.read(Priority::Onlookers, move |cx, site| {
        let title = if session.is_some() {
            "Your games"
        } else {
            "Chess from your chat"
        };
        let page = HomePage {
            layout: Layout::new(cx, site, session.as_ref(), title)?,
            games: session.map(|it| games_of(cx, it.player.id)).transpose()?,
        };
        Ok(page.render()?)
    });
    page.await.map(Html)
}

pub async fn events(
    State(site): State<Arc<Site>>,
    Extension(session): Visitor,
    Extension(client): Extension<Client>,
) -> Result<Response, Failure> {
    let session = session.ok_or(Failure::SignedOut)?;
    let (id, player) = (session.id, session.player.id);
    let read = move |cx: &Context| {
        if !session.is_current(cx)? {
            return Ok(None);
        }
        let games = games_of(cx, player)?.render()?;
        Ok(Some(feed::of_games(games)))
    };
    let source = Source {
        key: format!("home {id:?} {player}"),
        subjects: vec![Subject::Player(player)],
        priority: Priority::Onlookers,
        read: Arc::new(read),
    };
    stream::open(&site, client, source, ())
}

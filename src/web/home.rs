//! The first page: a player's own games, and the ways to the computer and to puzzles.

use std::sync::Arc;

use askama::Template;
use axum::Extension;
use axum::extract::State;
use axum::response::{Html, Response};

use super::failure::Failure;
use super::feed::{self, Regions, Source};
use super::layout::Layout;
use super::limits::Client;
use super::sign_in::Visitor;
use super::site::{Priority, Site};
use super::small_board::{SmallBoard, SmallBoards};
use super::stream;
use crate::chess::Color;
use crate::games::{StoredGame, seats};
use crate::protocol::{GameId, PlayerId, Result};
use crate::runtime::{Context, Subject};

/// The most urgent ones.
const MOST_GAMES: usize = 24;
const MOST_FINISHED: usize = 4;

#[derive(Template)]
#[template(path = "home.html")]
struct HomePage<'a> {
    layout: Layout<'a>,
    /// `None` for a visitor who is not signed in.
    regions: Option<Regions>,
}

fn boards(
    cx: &Context,
    seats: impl IntoIterator<Item = (GameId, Color)>,
) -> Result<Vec<SmallBoard>> {
    let mut boards = Vec::new();
    for (game, side) in seats {
        if let Some(stored) = StoredGame::unless_damaged(cx, game)? {
            boards.push(SmallBoard::of(cx, &stored, Some(side))?);
        }
    }
    Ok(boards)
}

fn regions_of(cx: &Context, player: PlayerId) -> Result<Regions> {
    let running = seats::running_of(cx, player)?.into_iter().take(MOST_GAMES);
    let running = SmallBoards {
        boards: boards(cx, running.map(|seat| (seat.game, seat.side)))?,
        if_empty: "You have no game running. Challenge a friend in chat, or play the computer.",
    };
    let finished = SmallBoards {
        boards: boards(cx, seats::newest_finished(cx, player, MOST_FINISHED)?)?,
        if_empty: "None yet.",
    };
    Ok(Regions::from([
        ("games", running.render()?),
        ("finished", finished.render()?),
    ]))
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
        let player = session.as_ref().map(|it| it.player.id);
        let page = HomePage {
            layout: Layout::new(cx, site, session.as_ref(), title)?,
            regions: player.map(|it| regions_of(cx, it)).transpose()?,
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
        Ok(Some(feed::of_regions(&regions_of(cx, player)?)))
    };
    let source = Source {
        key: format!("home {id:?} {player}"),
        subjects: vec![Subject::Player(player)],
        priority: Priority::Onlookers,
        read: Arc::new(read),
    };
    stream::open(&site, client, source, ())
}

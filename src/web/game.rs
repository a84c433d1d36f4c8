//! The page of a game, its PGN and its stream.

mod actions;
mod move_list;
mod review;
mod state;
mod view;

use std::sync::Arc;

use askama::Template;
use axum::Extension;
use axum::extract::{Path, State};
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{Html, IntoResponse, Response};

use self::view::GameView;
use super::board::BoardHtml;
use super::failure::Failure;
use super::feed::{Regions, Source};
use super::layout::Layout;
use super::limits::Client;
use super::sign_in::Visitor;
use super::site::{Priority, Site};
use super::stream;
use crate::chess::Color;
use crate::games::pgn::PGN_TYPE;
use crate::games::{StoredGame, address, import_notes};
use crate::protocol::{GameId, PlayerId, Result};
use crate::runtime::sessions::Session;
use crate::runtime::{Context, Hub, Subject};

#[derive(Template)]
#[template(path = "game.html")]
struct GamePage<'a> {
    layout: Layout<'a>,
    view: &'a GameView,
    board: BoardHtml,
    regions: Regions,
}

/// The game, if the visitor may see it, and their session if it is a game of theirs.
fn open(
    cx: &Context,
    id: GameId,
    session: Option<&Session>,
) -> Result<Option<(StoredGame, Option<Session>)>> {
    let Some(stored) = StoredGame::find(cx, id)? else {
        return Ok(None);
    };
    let owner = session
        .filter(|it| stored.belongs_to(it.player.id))
        .cloned();
    Ok((owner.is_some() || stored.is_watchable(cx)?).then_some((stored, owner)))
}

fn open_at(
    cx: &Context,
    address: &str,
    session: Option<&Session>,
) -> Result<Option<(StoredGame, Option<Session>)>> {
    address::read(cx, address)?.map_or(Ok(None), |id| open(cx, id, session))
}

pub async fn page(
    State(site): State<Arc<Site>>,
    Extension(session): Visitor,
    Path(address): Path<String>,
) -> Result<Html<String>, Failure> {
    let page = site.find(Priority::of(session.as_ref()), move |cx, site| {
        let Some((stored, owner)) = open_at(cx, &address, session.as_ref())? else {
            return Ok(None);
        };
        let title = stored.title().plain();
        let view = GameView::load(cx, stored, owner.as_ref().map(|it| &it.player))?;
        let page = GamePage {
            layout: Layout::new(cx, site, session.as_ref(), title)?,
            board: BoardHtml::of(&view.scene),
            regions: view.regions(cx)?,
            view: &view,
        };
        Ok(Some(page.render()?))
    });
    page.await.map(Html)
}

pub async fn pgn(
    State(site): State<Arc<Site>>,
    Extension(session): Visitor,
    Path(address): Path<String>,
) -> Result<impl IntoResponse, Failure> {
    let file = site.find(Priority::of(session.as_ref()), move |cx, _| {
        let Some((stored, _)) = open_at(cx, &address, session.as_ref())? else {
            return Ok(None);
        };
        let disposition = format!("attachment; filename=\"game-{}.pgn\"", stored.id);
        let headers = [
            (CONTENT_TYPE, PGN_TYPE.into()),
            (CONTENT_DISPOSITION, disposition),
        ];
        Ok(Some((headers, import_notes::pgn(cx, &stored)?)))
    });
    file.await
}

pub async fn events(
    State(site): State<Arc<Site>>,
    Extension(session): Visitor,
    Extension(client): Extension<Client>,
    Path(address): Path<String>,
) -> Result<Response, Failure> {
    let opened = site.find(Priority::of(session.as_ref()), move |cx, _| {
        open_at(cx, &address, session.as_ref())
    });
    let (StoredGame { id, .. }, owner) = opened.await?;
    let presence = (owner.as_ref()).map(|it| Presence::new(&site.hub, id, it.player.id));
    stream::open(&site, client, source(id, owner), presence)
}

/// What a game's page follows. All onlookers share one source, and each session has its own.
fn source(id: GameId, owner: Option<Session>) -> Source {
    let (own_subject, priority) = match &owner {
        Some(session) => (Subject::Player(session.player.id), Priority::Players),
        None => (Subject::Visibility, Priority::Onlookers),
    };
    let key = format!(
        "game {id} {:?}",
        owner.as_ref().map(|it| (it.id, it.player.id))
    );
    let read = move |cx: &Context| {
        // After a sign-out the page loads again, as whatever its visitor may then see.
        if !owner.as_ref().map_or(Ok(true), |it| it.is_current(cx))? {
            return Ok(None);
        }
        let Some((stored, owner)) = open(cx, id, owner.as_ref())? else {
            return Ok(None);
        };
        let view = GameView::load(cx, stored, owner.as_ref().map(|it| &it.player))?;
        state::update(cx, &view).map(Some)
    };
    Source {
        key,
        subjects: vec![Subject::Game(id), Subject::Outages, own_subject],
        priority,
        read: Arc::new(read),
    }
}

/// Counts a player as being on a game's page for as long as it exists.
struct Presence {
    hub: Hub,
    game: GameId,
    player: PlayerId,
}

impl Presence {
    fn new(hub: &Hub, game: GameId, player: PlayerId) -> Self {
        hub.web().open_page(game, player);
        let hub = hub.clone();
        Self { hub, game, player }
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        self.hub.web().close_page(self.game, self.player);
    }
}

//! A club's pages, which anyone who has their address may read.

use std::sync::Arc;

use askama::Template;
use axum::Extension;
use axum::extract::{Path, State};
use axum::response::{Html, Response};

use super::failure::Failure;
use super::feed::{self, Source};
use super::layout::Layout;
use super::limits::Client;
use super::panel::{Club, PanelHtml};
use super::sign_in::Visitor;
use super::site::{Priority, Site};
use super::small_board::SmallBoards;
use super::stream;
use crate::club::{ratings, web};
use crate::games::watching;
use crate::identity::Player;
use crate::protocol::views::ClubPage;
use crate::protocol::{PlayerId, Result};
use crate::runtime::sessions::Session;
use crate::runtime::{Context, Subject};

const MOST_BOARDS: usize = 18;
/// How many running games are looked through for those that may be shown.
const MOST_SEARCHED: usize = 200;

#[derive(Template)]
#[template(path = "club.html")]
struct ClubHtml<'a> {
    layout: Layout<'a>,
    /// The club's name.
    name: String,
    /// The path of its front page.
    path: String,
    /// On the front page only.
    running: Option<SmallBoards>,
    panels: Vec<PanelHtml>,
}

fn running(cx: &Context, club: &Club) -> Result<SmallBoards> {
    let games = watching::running_in(cx, club.community, MOST_SEARCHED)?;
    club.boards(cx, &games, MOST_BOARDS)
}

fn render(
    cx: &Context,
    site: &Site,
    session: Option<&Session>,
    address: &str,
    page: ClubPage,
) -> Result<Option<String>> {
    let Some(club) = Club::at(cx, address)? else {
        return Ok(None);
    };
    let mut panels = Vec::new();
    for view in cx.registry.features().filter_map(|it| it.club_view) {
        panels.extend(view(cx, club.community, page)?);
    }
    let name = web::title(cx, club.community)?.unwrap_or_else(|| "The club".into());
    let title = match (page, panels.first()) {
        (ClubPage::Front, _) => name.clone(),
        // Nothing is known of it in this club, whether or not it exists elsewhere.
        (_, None) => return Ok(None),
        (ClubPage::Player(id), _) if !ratings::is_listed(cx, id)? => return Ok(None),
        (ClubPage::Player(id), _) => {
            let player = Player::load(cx.db, id)?.known_in(cx.db, Some(club.community))?;
            player.name
        }
        (ClubPage::Leaderboards(_), _) => "Leaderboards".into(),
        (ClubPage::Tournament(_) | ClubPage::Match(_), Some(first)) => first.title.clone(),
    };
    let panels = panels
        .into_iter()
        .map(|panel| club.panel(cx, panel, &title));
    let html = ClubHtml {
        panels: panels.collect::<Result<_>>()?,
        running: (page == ClubPage::Front)
            .then(|| running(cx, &club))
            .transpose()?,
        layout: Layout::new(cx, site, session, title)?,
        name,
        path: club.path,
    };
    Ok(Some(html.render()?))
}

pub async fn front(
    State(site): State<Arc<Site>>,
    Extension(session): Visitor,
    Path(address): Path<String>,
) -> Result<Html<String>, Failure> {
    let page = site.find(Priority::Onlookers, move |cx, site| {
        render(cx, site, session.as_ref(), &address, ClubPage::Front)
    });
    page.await.map(Html)
}

pub async fn section(
    State(site): State<Arc<Site>>,
    Extension(session): Visitor,
    Path((address, section, number)): Path<(String, String, String)>,
) -> Result<Html<String>, Failure> {
    let page = match (section.as_str(), number.parse::<u32>()) {
        ("leaderboards", Ok(number)) => ClubPage::Leaderboards(number as usize),
        ("player", Ok(number)) => ClubPage::Player(PlayerId(number.into())),
        ("tournament", Ok(number)) => ClubPage::Tournament(number.into()),
        ("match", Ok(number)) => ClubPage::Match(number.into()),
        _ => return Err(Failure::NotFound),
    };
    let page = site.find(Priority::Onlookers, move |cx, site| {
        render(cx, site, session.as_ref(), &address, page)
    });
    page.await.map(Html)
}

pub async fn events(
    State(site): State<Arc<Site>>,
    Extension(client): Extension<Client>,
    Path(address): Path<String>,
) -> Result<Response, Failure> {
    let given = address.clone();
    let community = site
        .find(Priority::Onlookers, move |cx, _| web::page_at(cx, &given))
        .await?;
    let key = format!("club {address}");
    let read = move |cx: &Context| {
        let Some(club) = Club::at(cx, &address)? else {
            return Ok(None);
        };
        let games = running(cx, &club)?.render()?;
        Ok(Some(feed::of_regions(&[("games", games)].into())))
    };
    let source = Source {
        key,
        subjects: vec![Subject::Community(community), Subject::Visibility],
        priority: Priority::Onlookers,
        read: Arc::new(read),
    };
    stream::open(&site, client, source, ())
}

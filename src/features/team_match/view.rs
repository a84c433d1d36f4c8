//! Matches on the club's web page.

use super::store::{AWAY, HOME, TeamMatch};
use super::{pick, scorecard};
use crate::club::events::State;
use crate::club::web;
use crate::identity::Place;
use crate::protocol::views::{Cell, ClubPage, GameExtras, Panel, PanelBody, Table, Target, Viewer};
use crate::protocol::{Audience, CommunityId, GameId, Result, capitalised};
use crate::runtime::Context;

const MOST_LISTED: usize = 10;

pub fn occasion(cx: &Context, game: GameId, _: Viewer, page: &mut GameExtras) -> Result<()> {
    if let Some(id) = TeamMatch::id_of_game(cx, game)? {
        page.occasion = Some(TeamMatch::load(cx, id)?.name());
    }
    Ok(())
}

pub fn panels(cx: &Context, community: CommunityId, page: ClubPage) -> Result<Vec<Panel>> {
    let is_public = |(_, state, place): &(i64, State, Place)| {
        matches!(state, State::Running | State::Finished)
            && cx.web.audience_of(place) != Audience::Private
    };
    let mut public = pick::all_of(cx, community)?
        .into_iter()
        .filter(is_public)
        .map(|(id, ..)| id);
    Ok(Vec::from_iter(match page {
        ClubPage::Front => list(cx, public.take(MOST_LISTED))?,
        ClubPage::Match(id) if public.any(|other| other == id) => {
            Some(boards(cx, community, &TeamMatch::load(cx, id)?)?)
        }
        _ => None,
    }))
}

fn list(cx: &Context, matches: impl Iterator<Item = i64>) -> Result<Option<Panel>> {
    let row = |id| {
        let event = TeamMatch::load(cx, id)?;
        Ok(vec![
            Cell::link(
                left_to_right(&event),
                Some(Target::Page(ClubPage::Match(id))),
            ),
            format!("{}–{}", event.points(HOME), event.points(AWAY)).into(),
            capitalised(event.state.name()).into(),
        ])
    };
    let table = Table::of_figures(
        &["Teams", "Score", "State"],
        matches.map(row).collect::<Result<_>>()?,
    );
    Ok((!table.rows.is_empty()).then(|| Panel::new("Matches", "", PanelBody::Table(table))))
}

fn boards(cx: &Context, community: CommunityId, event: &TeamMatch) -> Result<Panel> {
    let name = |side: usize, board: usize| -> Result<Cell> {
        let team = &event.teams[side];
        let (name, profile) = web::name_of(cx, &team.players[board].player)?;
        Ok(match (team.community == community, team.shows_names) {
            (true, _) => Cell::link(name, profile),
            (false, true) => name.into(),
            (false, false) => format!("Board {}", board + 1).into(),
        })
    };
    let row = |board: usize| {
        let score = scorecard::score_on(event, board).into();
        Ok(vec![
            (board + 1).to_string().into(),
            name(HOME, board)?,
            score,
            name(AWAY, board)?,
        ])
    };
    let table = Table {
        columns: scorecard::columns(event).into(),
        rows: (0..event.boards()).map(row).collect::<Result<_>>()?,
        legend: scorecard::legend(event),
    };
    Ok(Panel::new(
        left_to_right(event),
        scorecard::subtitle(event),
        PanelBody::Table(table),
    ))
}

/// Its name after a left-to-right mark, or a home team's name in Hebrew would turn all of it round.
fn left_to_right(event: &TeamMatch) -> String {
    format!("\u{200e}{}", event.name())
}

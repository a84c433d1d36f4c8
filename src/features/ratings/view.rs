//! Leaderboards and profiles on the club's web page.

use super::page::{Page, View};
use super::profile::plot;
use super::record::{self, FinishedGame};
use crate::chess::Color;
use crate::club::leaderboard;
use crate::club::ratings::{self, ALL_TIME, Change, Measure, RatingList};
use crate::protocol::views::{ClubPage, Panel, PanelBody, Table};
use crate::protocol::{CommunityId, PlayerId, Result};
use crate::runtime::Context;

/// How far back a profile looks for games that may be shown.
const RECENT: usize = 30;

pub fn panels(cx: &Context, community: CommunityId, page: ClubPage) -> Result<Vec<Panel>> {
    match (page, leaderboard::page_on(page)) {
        (ClubPage::Player(player), _) => profile(cx, community, player),
        (_, Some(number)) => leaderboards(cx, community, number),
        _ => Ok(Vec::new()),
    }
}

/// Each pool's, for all time and then for the present season.
fn leaderboards(cx: &Context, community: CommunityId, number: usize) -> Result<Vec<Panel>> {
    // The first season's table is that of all time.
    let season = Some(ratings::current_season(cx, community)?).filter(|&season| season > 1);
    let views = [View::AllTime(Measure::Rating)].into_iter();
    let mut panels = Vec::new();
    for view in views.chain(season.map(View::Season)) {
        for list in RatingList::all(cx, community, view.season())? {
            let page = Page::load(cx, &list, view, number, None)?;
            panels.extend(page.panel().filter(|_| page.paging.number == number));
        }
    }
    Ok(panels)
}

fn profile(cx: &Context, community: CommunityId, player: PlayerId) -> Result<Vec<Panel>> {
    let (mut rows, mut series) = (Vec::new(), Vec::new());
    for list in RatingList::all(cx, community, ALL_TIME)? {
        let history = Change::history(cx, &list, player)?;
        let Some(peak) = history.iter().map(|it| it.rating.points()).max() else {
            continue;
        };
        let standing = list.standing(cx, player)?;
        let ranking = list.ranking(cx, Measure::Rating)?;
        let (rating, place) = (standing.rating_at(cx.now), ranking.place_of(cx, player)?);
        let cells = [
            list.pool.title().into(),
            rating.to_string(),
            peak.to_string(),
            standing.games.to_string(),
            place.map_or("–".into(), |place| {
                format!("{place} of {}", ranking.players)
            }),
        ];
        rows.push(cells.map(Into::into).into());
        series.push(plot(cx, &list, &history, &standing)?);
    }

    let (games, mut panels) = (record::of(cx, player, Some(community))?, Vec::new());
    if !series.is_empty() {
        let table = Table::of_figures(&["Pool", "Rating", "Peak", "Games", "Rank"], rows);
        panels.push(Panel::new("Ratings", "", PanelBody::Table(table)));
        let chart = PanelBody::Chart(series);
        panels.push(Panel::new("Rating after each game", "", chart));
    }
    if !games.is_empty() {
        let recent = games.iter().rev().take(RECENT).map(|it| it.game).collect();
        panels.push(results(&games));
        panels.push(Panel::new("Recent games", "", PanelBody::Games(recent)));
    }
    Ok(panels)
}

fn results(games: &[FinishedGame]) -> Panel {
    let row = |side: Color| {
        let counts = record::counts(games, |game| game.side == side).map(|it| it.to_string());
        let cells = [side.to_string()].into_iter().chain(counts);
        cells.map(Into::into).collect()
    };
    let table = Table::of_figures(&["As", "Won", "Drew", "Lost"], Color::ALL.map(row).into());
    let (streak, best) = record::streaks(games);
    let subtitle = format!("Wins in a row: {streak} now, {best} at best");
    Panel::new("Results", subtitle, PanelBody::Table(table))
}

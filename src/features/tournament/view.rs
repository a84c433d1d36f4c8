//! Tournaments on the club's web page: the list of them, and each one's tables and games.

use super::event::{Event, StoredPairing};
use super::page::{StandingsPage, whole_tables};
use super::{bracket, crosstable, store, winners};
use crate::club::events::State;
use crate::club::web;
use crate::db::{Sql, tuple};
use crate::identity::Place;
use crate::pairing::{PairingResult, Seed};
use crate::protocol::views::{Cell, ClubPage, GameExtras, Panel, PanelBody, Table, Target, Viewer};
use crate::protocol::{Audience, CommunityId, GameId, Result, capitalised, counted};
use crate::render::{Align, Row};
use crate::runtime::Context;

const MOST_LISTED: usize = 20;

pub fn occasion(cx: &Context, game: GameId, _: Viewer, page: &mut GameExtras) -> Result<()> {
    let sql = "SELECT name, pairings.round FROM pairings
               JOIN tournaments ON tournaments.id = tournament WHERE game = ?";
    if let Some((name, round)) = cx.db.maybe(sql, [game], tuple::<(String, usize)>)? {
        page.occasion = Some(format!("{name}, round {round}"));
    }
    Ok(())
}

pub fn panels(cx: &Context, community: CommunityId, page: ClubPage) -> Result<Vec<Panel>> {
    match page {
        ClubPage::Front => list(cx, public(cx, community)?),
        ClubPage::Player(player) => {
            let entered = store::entered_by(cx, player)?;
            let mut events = public(cx, community)?;
            events.retain(|id| entered.contains(id));
            list(cx, events)
        }
        ClubPage::Tournament(id) => event(cx, community, id),
        ClubPage::Leaderboards(_) | ClubPage::Match(_) => Ok(Vec::new()),
    }
}

/// The tournaments of `community` that all of it can see: those that go on first, and then the
/// newest.
fn public(cx: &Context, community: CommunityId) -> Result<Vec<i64>> {
    let sql = "SELECT places.*, event.id FROM tournaments AS event JOIN places ON places.id = place
               WHERE event.community = ? AND state != 'cancelled'
               ORDER BY state = 'finished', event.id DESC";
    let all = cx.db.all(sql, [community], |row| {
        let (place, mut row) = Place::from_first_columns(row)?;
        Ok((place, row.next()?))
    })?;
    let is_public = |place: &Place| cx.web.audience_of(place) != Audience::Private;
    let public = all.into_iter().filter(|(place, _)| is_public(place));
    Ok(public.map(|(_, id)| id).collect())
}

fn list(cx: &Context, events: Vec<i64>) -> Result<Vec<Panel>> {
    if events.is_empty() {
        return Ok(Vec::new());
    }
    let mut rows = Vec::new();
    for id in events.into_iter().take(MOST_LISTED) {
        let event = Event::without_pairings(cx, id)?;
        rows.push(vec![
            Cell::link(event.name, Some(Target::Page(ClubPage::Tournament(id)))),
            event.entrants.len().to_string().into(),
            capitalised(event.state.name()).into(),
        ]);
    }
    let table = Table::of_figures(&["Name", "Players", "State"], rows);
    Ok(vec![Panel::new("Tournaments", "", PanelBody::Table(table))])
}

fn event(cx: &Context, community: CommunityId, id: i64) -> Result<Vec<Panel>> {
    if !public(cx, community)?.contains(&id) {
        return Ok(Vec::new());
    }
    let (mut event, mut profiles) = (Event::load(cx, id)?, Vec::new());
    for entrant in &mut event.entrants {
        let (name, profile) = web::name_of(cx, &entrant.player)?;
        entrant.player.name = name;
        profiles.push(profile);
    }
    let name = |seed: Seed| Cell::link(&event.player(seed).name, profiles[seed]);

    let mut panels = match event.state {
        State::Open => vec![entrants(&event, name)],
        _ if event.is_knockout() => {
            let bracket = PanelBody::Bracket(bracket::rounds(&event));
            vec![Panel::new(&event.name, "Knockout", bracket)]
        }
        _ => (whole_tables(&event).iter())
            .map(|page| {
                Ok(crosstable_panel(
                    &event,
                    page,
                    &winners::of(cx, &event, page)?,
                    name,
                ))
            })
            .collect::<Result<_>>()?,
    };
    if let Some(first) = panels.first_mut() {
        first.subtitle = format!("{} · {}", first.subtitle, event.rules.time_in_words());
    }
    // A round robin's table links to every game, and its rounds may be many.
    if event.is_knockout() {
        panels.extend((1..=event.round).rev().map(|it| round(&event, it, name)));
    }
    Ok(panels)
}

fn entrants(event: &Event, name: impl Fn(Seed) -> Cell) -> Panel {
    let rows = Vec::from_iter(event.remaining().map(|seed| vec![name(seed)]));
    let (players, format) = (counted(rows.len(), "player"), event.rules.format.name());
    let table = PanelBody::Table(Table::of_figures(&["Player"], rows));
    let subtitle = format!("Open for entries · {format} · {players}");
    Panel::new(&event.name, subtitle, table)
}

fn crosstable_panel(
    event: &Event,
    page: &StandingsPage,
    winners: &[Seed],
    name: impl Fn(Seed) -> Cell,
) -> Panel {
    let table = crosstable::tabulate(event, page, winners);
    // The points go beside the name, where a phone shows them without scrolling.
    let points_first = 2..=table.results.end;
    let mut columns = Vec::from_iter(table.columns.into_iter().map(|it| (it.heading, it.align)));
    columns[points_first.clone()].rotate_right(1);
    let row = |(row, seed): (&Row, Seed)| {
        let mut cells = Vec::from_iter(row.cells.iter().cloned().map(Cell::from));
        cells[1] = name(seed);
        for (index, cell) in cells[table.results.clone()].iter_mut().enumerate() {
            // A result has one word for each of its games.
            let mut games = crosstable::games_in_cell(event, page, seed, index);
            let part = |word: &str| {
                let game = games.next().and_then(|it| it.game);
                (word.into(), game.map(Target::Game))
            };
            cell.parts = cell.parts[0].0.split_whitespace().map(part).collect();
        }
        for &(index, tint) in &row.tints {
            cells[index].tint = Some(tint);
        }
        cells[points_first.clone()].rotate_right(1);
        cells
    };
    let seeds = page.shown().iter().map(|row| row.seed);
    let body = Table {
        rows: table.rows.iter().zip(seeds).map(row).collect(),
        columns,
        legend: table.legend,
    };
    Panel::new(&event.name, table.subtitle, PanelBody::Table(body))
}

fn round(event: &Event, round: usize, name: impl Fn(Seed) -> Cell) -> Panel {
    let row = |StoredPairing { pairing, game, .. }: &StoredPairing| {
        let result = match pairing.result {
            PairingResult::Running => "playing",
            PairingResult::Draw => "½–½",
            PairingResult::Win(side) => side.pick("1–0", "0–1"),
            PairingResult::Forfeit(side) => side.pick("+ –", "– +"),
            PairingResult::Void => "no result",
        };
        let (white, black) = (name(pairing.pair.white), name(pairing.pair.black?));
        Some(vec![
            white,
            Cell::link(result, game.map(Target::Game)),
            black,
        ])
    };
    let games = event.pairings.iter().filter(|it| it.pairing.round == round);
    let columns = [
        ("White", Align::Left),
        ("Result", Align::Center),
        ("Black", Align::Left),
    ];
    let table = Table {
        columns: columns
            .map(|(heading, align)| (heading.into(), align))
            .into(),
        rows: games.filter_map(row).collect(),
        legend: Vec::new(),
    };
    let title = capitalised(&event.round_name(round));
    Panel::new(title, "", PanelBody::Table(table))
}

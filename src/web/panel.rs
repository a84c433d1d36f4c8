//! The panels that features give for a club's pages, as HTML. A link is made only to what the
//! club's page may show.

use askama::Template;

use super::chart::ChartHtml;
use super::small_board::{SmallBoard, SmallBoards};
use crate::club::web;
use crate::games::{StoredGame, address, watching};
use crate::protocol::views::{Cell, ClubPage, Panel, PanelBody, Table, Target};
use crate::protocol::{CommunityId, GameId, Result};
use crate::render::{Align, Key, Tie, Tint};
use crate::runtime::Context;

const MOST_RECENT_GAMES: usize = 8;
/// A table with more columns takes the whole width of the page.
const MOST_NARROW_COLUMNS: usize = 5;

/// A club whose page is on.
pub struct Club {
    pub community: CommunityId,
    pub path: String,
}

#[derive(Template)]
#[template(path = "panel.html")]
pub struct PanelHtml {
    title: String,
    subtitle: String,
    body: String,
    is_wide: bool,
    more: Option<(&'static str, String)>,
}

#[derive(Template)]
#[template(path = "table.html")]
struct TableHtml<'a> {
    label: &'a str,
    columns: Vec<(String, &'static str)>,
    rows: Vec<Vec<CellHtml>>,
    legend: Vec<Key>,
}

struct CellHtml {
    /// Words, each with the path that it leads to.
    parts: Vec<(String, Option<String>)>,
    class: String,
}

#[derive(Template)]
#[template(path = "bracket.html")]
struct BracketHtml {
    rounds: Vec<Vec<Tie>>,
}

impl Club {
    pub fn at(cx: &Context, address: &str) -> Result<Option<Self>> {
        Ok(web::page_at(cx, address)?.map(|community| Self {
            community,
            path: format!("/club/{address}"),
        }))
    }

    /// The first of `games` that may be shown.
    pub fn boards(&self, cx: &Context, games: &[GameId], most: usize) -> Result<SmallBoards> {
        let mut boards = Vec::new();
        for &id in games {
            if boards.len() < most
                && watching::is_on_page_of(cx, self.community, id)?
                && let Some(stored) = StoredGame::unless_damaged(cx, id)?
            {
                boards.push(SmallBoard::of(cx, &stored, None)?);
            }
        }
        Ok(SmallBoards {
            boards,
            if_empty: "There is no game to show.",
        })
    }

    /// `heading` is that of the page, which the panel does not repeat.
    pub fn panel(&self, cx: &Context, panel: Panel, heading: &str) -> Result<PanelHtml> {
        let (title, subtitle) = match panel.title == heading && !panel.subtitle.is_empty() {
            true => (panel.subtitle, String::new()),
            false => (panel.title, panel.subtitle),
        };
        let label = format!("{title} {subtitle}");
        let (is_wide, body) = match panel.body {
            PanelBody::Table(table) => (
                table.columns.len() > MOST_NARROW_COLUMNS,
                self.table(cx, table, &label)?.render(),
            ),
            PanelBody::Chart(series) => (true, ChartHtml::of(&series).render()),
            PanelBody::Bracket(rounds) => (true, BracketHtml { rounds }.render()),
            PanelBody::Games(games) => (true, self.boards(cx, &games, MOST_RECENT_GAMES)?.render()),
        };
        let more = match panel.more {
            Some((label, target)) => self.path_to(cx, target)?.map(|path| (label, path)),
            None => None,
        };
        Ok(PanelHtml {
            title,
            subtitle,
            body: body?,
            is_wide,
            more,
        })
    }

    fn table<'a>(&self, cx: &Context, table: Table, label: &'a str) -> Result<TableHtml<'a>> {
        let columns = table.columns.into_iter();
        let columns = Vec::from_iter(columns.map(|(heading, align)| (heading, align_class(align))));
        let part = |(words, target): (String, Option<Target>)| {
            Ok((words, target.map_or(Ok(None), |it| self.path_to(cx, it))?))
        };
        let cell = |(cell, (_, align)): (Cell, &(String, &str))| {
            Ok(CellHtml {
                class: format!("{align} {}", tint_class(cell.tint)),
                parts: cell.parts.into_iter().map(part).collect::<Result<_>>()?,
            })
        };
        let row = |row: Vec<Cell>| row.into_iter().zip(&columns).map(cell).collect();
        Ok(TableHtml {
            label,
            rows: table.rows.into_iter().map(row).collect::<Result<_>>()?,
            columns,
            legend: table.legend,
        })
    }

    fn path_to(&self, cx: &Context, target: Target) -> Result<Option<String>> {
        let section = match target {
            Target::Game(id) => {
                let is_shown = watching::is_on_page_of(cx, self.community, id)?;
                return is_shown.then(|| address::path(cx, id)).transpose();
            }
            Target::Page(ClubPage::Front) => String::new(),
            Target::Page(ClubPage::Leaderboards(number)) => format!("/leaderboards/{number}"),
            Target::Page(ClubPage::Player(id)) => format!("/player/{id}"),
            Target::Page(ClubPage::Tournament(id)) => format!("/tournament/{id}"),
            Target::Page(ClubPage::Match(id)) => format!("/match/{id}"),
        };
        Ok(Some(format!("{}{section}", self.path)))
    }
}

fn align_class(align: Align) -> &'static str {
    match align {
        Align::Left => "left",
        Align::Center => "center",
        Align::Right => "right",
    }
}

fn tint_class(tint: Option<Tint>) -> &'static str {
    match tint {
        Some(Tint::Win) => "win",
        Some(Tint::Draw) => "draw",
        Some(Tint::Loss) => "loss",
        Some(Tint::Blank) => "blank",
        None => "",
    }
}

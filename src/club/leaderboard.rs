//! A player's line on a leaderboard, of games or of puzzles, and such lines as a card.

use crate::protocol::paging::Paging;
use crate::protocol::views::{Cell, ClubPage, Panel, PanelBody, Table, Target};
use crate::protocol::{PlayerId, Text, counted, text};
use crate::rating::Rating;
use crate::render::{Align, Card, Column, Key, Row};

/// Why somebody who chose `listed:no` has no line.
pub const HAS_LEFT: &str =
    "You have left the leaderboards. To come back: `/leaderboard listed:yes`";

/// `S` is what else is known of the player on that leaderboard.
pub struct Line<S> {
    pub rank: usize,
    pub player: PlayerId,
    pub name: String,
    pub handle: Option<String>,
    /// Its deviation includes what the time since their last game has added.
    pub rating: Rating,
    pub standing: S,
    pub is_asker: bool,
}

/// A column's heading, and how to fill it.
pub type Figure<S> = (&'static str, fn(&Line<S>) -> String);

impl<S> Line<S> {
    /// "2. *bob* (you): ", and then `figures`. Those must begin with a word, or a name that is
    /// written from right to left would pull the first of them round to its other side.
    pub fn in_words(&self, figures: Text) -> Text {
        match self.is_asker {
            true => text!("{}. *{}* (you): {}", self.rank, &self.name, figures),
            false => text!("{}. {}: {}", self.rank, &self.name, figures),
        }
    }
}

/// "23 players · page 2 of 3".
pub fn extent(players: usize, Paging { number, pages, .. }: Paging) -> String {
    match (players, pages) {
        (0, _) => "nobody ranked".into(),
        (_, 1) => counted(players, "player"),
        _ => format!("{players} players · page {number} of {pages}"),
    }
}

fn columns<S>(figures: &[Figure<S>]) -> impl Iterator<Item = (String, Align)> {
    [("#", Align::Right), ("Player", Align::Left)]
        .into_iter()
        .chain(figures.iter().map(|&(heading, _)| (heading, Align::Right)))
        .map(|(heading, align)| (heading.into(), align))
}

/// Which page of each leaderboard a club's web `page` shows, if any.
pub fn page_on(page: ClubPage) -> Option<usize> {
    match page {
        ClubPage::Front => Some(1),
        ClubPage::Leaderboards(number) => Some(number),
        ClubPage::Player(_) | ClubPage::Tournament(_) | ClubPage::Match(_) => None,
    }
}

/// The same as a card, for a club's web page. Every line must be of a player who is listed.
pub fn panel<S>(
    (title, subtitle): (String, String),
    figures: &[Figure<S>],
    lines: &[Line<S>],
    paging: Paging,
) -> Panel {
    let row = |line: &Line<S>| {
        let name = Cell::link(
            &line.name,
            Some(Target::Page(ClubPage::Player(line.player))),
        );
        let figures = figures.iter().map(|(_, cell)| cell(line).into());
        let first = [line.rank.to_string().into(), name];
        first.into_iter().chain(figures).collect()
    };
    let has_provisional = lines.iter().any(|line| line.rating.is_uncertain());
    let table = Table {
        columns: columns(figures).collect(),
        rows: lines.iter().map(row).collect(),
        legend: has_provisional.then(Key::provisional).into_iter().collect(),
    };
    let next = Target::Page(ClubPage::Leaderboards(paging.number + 1));
    Panel {
        more: (paging.number < paging.pages).then_some(("Next page", next)),
        ..Panel::new(title, subtitle, PanelBody::Table(table))
    }
}

pub fn card<S>(title: String, subtitle: String, figures: &[Figure<S>], lines: &[Line<S>]) -> Card {
    let columns = columns(figures).map(|(heading, align)| Column { heading, align });
    let row = |line: &Line<S>| Row {
        cells: [line.rank.to_string(), line.name.clone()]
            .into_iter()
            .chain(figures.iter().map(|(_, cell)| cell(line)))
            .collect(),
        highlight: line.is_asker,
        handle: line.handle.clone(),
        ..Row::default()
    };
    let rows: Vec<Row> = lines.iter().map(row).collect();
    let has_provisional = |row: &Row| row.cells[2..].iter().any(|cell| cell.ends_with('?'));
    let legend = rows.iter().any(has_provisional).then(Key::provisional);
    Card::Table {
        title,
        subtitle,
        columns: columns.collect(),
        rows,
        legend: legend.into_iter().collect(),
    }
}

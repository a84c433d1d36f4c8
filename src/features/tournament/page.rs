//! The standings cut into pages.

use std::ops::Range;

use super::event::Event;
use crate::club::events::State;
use crate::pairing::standings::StandingsRow;

/// With names of up to 32 characters, a page is one message on Discord.
const LENGTH: usize = 20;

/// Part of one group's table.
pub struct StandingsPage {
    /// From 1.
    pub number: usize,
    pub pages: usize,
    /// From 1, if there are several.
    pub group: Option<usize>,
    /// The group's whole table.
    pub table: Vec<StandingsRow>,
    pub rows: Range<usize>,
}

/// One page for each group, however long its table is.
pub fn whole_tables(event: &Event) -> Vec<StandingsPage> {
    let mut pages = pages(event);
    pages.dedup_by_key(|page| page.group);
    for page in &mut pages {
        (page.number, page.pages, page.rows) = (1, 1, 0..page.table.len());
    }
    pages
}

pub fn pages(event: &Event) -> Vec<StandingsPage> {
    let groups = match event.state {
        State::Open => std::iter::once(0..event.entrants.len()).collect(),
        _ => event.groups(),
    };
    let length = |group: &Range<usize>| group.len().div_ceil(LENGTH).max(1);
    let total = groups.iter().map(length).sum();
    let mut pages = Vec::new();
    for (number, group) in (1..).zip(&groups) {
        let table = event.standings(group.clone());
        for first in (0..table.len().max(1)).step_by(LENGTH) {
            pages.push(StandingsPage {
                number: pages.len() + 1,
                pages: total,
                group: (groups.len() > 1).then_some(number),
                table: table.clone(),
                rows: first..table.len().min(first + LENGTH),
            });
        }
    }
    pages
}

impl StandingsPage {
    pub fn shown(&self) -> &[StandingsRow] {
        &self.table[self.rows.clone()]
    }
}

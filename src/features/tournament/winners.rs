//! Who has won a finished tournament. A barred player keeps their line in the table, but cannot win.

use super::event::Event;
use super::notices;
use super::page::{StandingsPage, whole_tables};
use crate::club::events::State;
use crate::club::{bars, roles};
use crate::pairing::standings::StandingsRow;
use crate::pairing::{Points, Seed};
use crate::protocol::{Result, Text, text};
use crate::runtime::Context;

/// Gives the winners any role that is mapped to the tournament.
pub fn give_roles(cx: &Context, event: &Event) -> Result<()> {
    let mut winners = Vec::new();
    for page in whole_tables(event) {
        let first = of(cx, event, &page)?;
        winners.extend(first.into_iter().map(|seed| event.player(seed).id));
    }
    roles::after_tournament(cx, event.community, event.id, &winners)
}

/// Who has won the group that `page` is part of, if the tournament is over.
pub fn of(cx: &Context, event: &Event, page: &StandingsPage) -> Result<Vec<Seed>> {
    Ok(match event.state {
        State::Finished => first_placed(event, &contenders(cx, event, page)?),
        _ => Vec::new(),
    })
}

/// The same for a tournament that is over, with the words that announce them.
pub fn with_words(cx: &Context, event: &Event, page: &StandingsPage) -> Result<(Vec<Seed>, Text)> {
    let contenders = contenders(cx, event, page)?;
    let first = first_placed(event, &contenders);
    let names: Vec<Text> = first
        .iter()
        .map(|&seed| event.player(seed).into())
        .collect();
    let group = page.group.map(|group| text!(" group {}", group));
    let on_tie_break = match contenders[..] {
        [first, ..] if event.is_knockout() => {
            (!has_won_last_game(event, first.seed)).then_some(" after a level final")
        }
        [first, second, ..] if first.points == second.points => Some(" on tie-break"),
        _ => None,
    };
    let verdict = match &names[..] {
        [] => text!("There is no winner."),
        [winner] => text!("*{}* wins{}{}.", winner.clone(), group, on_tie_break),
        _ => text!("{} share first place.", notices::some_of(names)),
    };
    let best = contenders.first().map(|row| row.seed);
    let above = page.table.iter().take_while(|row| Some(row.seed) != best);
    let barred = Vec::from_iter(above.map(|row| event.player(row.seed).into()));
    let why = (!barred.is_empty()).then(|| {
        text!(
            "Barred here, and so unable to win: {}.",
            notices::some_of(barred)
        )
    });
    Ok((first, Text::join([why.into(), verdict], " ")))
}

/// The table without those who are barred.
fn contenders<'a>(
    cx: &Context,
    event: &Event,
    page: &'a StandingsPage,
) -> Result<Vec<&'a StandingsRow>> {
    let mut rows = Vec::new();
    for row in &page.table {
        if !bars::is_barred(cx, event.community, event.player(row.seed))? {
            rows.push(row);
        }
    }
    Ok(rows)
}

/// Nobody takes the place of a knockout's barred winner, since all the others have lost.
fn first_placed(event: &Event, contenders: &[&StandingsRow]) -> Vec<Seed> {
    let has_earned_it = |row: &&&StandingsRow| match event.is_knockout() {
        true => {
            row.rank == 1 && (!event.has_withdrawn(row.seed) || has_won_last_game(event, row.seed))
        }
        false => row.rank == contenders[0].rank && row.points > Points::default(),
    };
    let first = contenders.iter().filter(has_earned_it);
    first.map(|row| row.seed).collect()
}

fn has_won_last_game(event: &Event, seed: Seed) -> bool {
    (event.pairings_of(seed).last()).is_some_and(|last| last.winner() == Some(seed))
}

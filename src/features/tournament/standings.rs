//! The standings as words and rows, a page at a time.

use serde_json::{Value, json};

use super::event::Event;
use super::format::Format;
use super::options::{NAME, NUMBER, PAGE};
use super::page::{StandingsPage, pages};
use super::pick::{self, Purpose};
use super::{bracket, crosstable, notices, period, winners};
use crate::club::events::State;
use crate::pairing::Seed;
use crate::pairing::standings::StandingsRow;
use crate::protocol::{Code, Message, Outcome, Result, Text, counted, text};
use crate::runtime::{Call, Command, Context};

pub const SHOW: Command = Command::new(
    "tournament show",
    "Show a tournament's players or standings",
    show,
)
.aliases(&[
    "",
    "standings",
    "players",
    "entrants",
    "table",
    "crosstable",
    "bracket",
    "status",
])
.main(NAME.spec)
.options(&[NUMBER.spec, PAGE.spec]);

fn show(cx: &Context, call: &Call) -> Result<Outcome> {
    let event = &pick::event(cx, call, Purpose::Standings)?;
    let (pages, me) = (pages(event), call.player.id);
    let is_me = |row: &StandingsRow| event.player(row.seed).id == me;
    // Of several groups, one's own is the one that matters.
    let is_my_group =
        |page: &&StandingsPage| page.group.is_some() && page.shown().iter().any(is_me);
    let page = match call.args.number(PAGE) {
        Some(asked) => pages.iter().find(|it| Ok(it.number) == asked.try_into()),
        None => pages.iter().find(is_my_group).or(pages.first()),
    };
    let Some(page) = page else {
        return Err(Code::BadArgument.because(text!(
            "`page:` goes from 1 to {} in {}.",
            pages.len(),
            event.title()
        )));
    };
    let status = match event.state {
        State::Open => text!(
            "It is open for entries, with {}.",
            counted(page.table.len(), "player")
        ),
        State::Running => progress(cx, event)?,
        State::Finished => {
            let (_, verdict) = winners::with_words(cx, event, page)?;
            text!("It is over. {}", verdict)
        }
        State::Cancelled => text!("It was cancelled."),
    };
    let (title, rules) = (event.title(), event.rules.in_words(cx));
    let heading = text!("{} is {}\n{}", title, rules, status);
    let rows = page.shown().iter().map(|row| page.row(event, row));
    let own = Vec::from_iter(
        page.shown()
            .iter()
            .filter(|row| is_me(row))
            .map(|row| row.seed),
    );
    Ok(Outcome::answer(page.message(event, heading, &own)).rows(rows))
}

fn progress(cx: &Context, event: &Event) -> Result<Text> {
    if event.undecided() == 0 && event.round < event.rounds() {
        let next = event.round_name(event.round + 1);
        return Ok(match event.resumes.filter(|&at| at > cx.now) {
            Some(at) => text!(
                "It has a break before {}, which starts {}.",
                next,
                period::shown(cx, at)
            ),
            None => text!("I am pairing {}.", next),
        });
    }
    let round = (!event.rules.is_all_at_once())
        .then(|| text!("It is in {}.", event.round_name(event.round)));
    let ends = notices::play_ends(cx, event)?;
    let late = (event.takes_late_entries())
        .then(|| text!("It can still be joined: `/tournament join {}`", event.id));
    let sentences = [
        round.into(),
        ends,
        notices::still_playing(event),
        late.into(),
    ];
    Ok(Text::join(sentences, " "))
}

/// The top of the table between two rounds.
pub fn interim(event: &Event) -> Message {
    let heading = text!("{} after {}:", event.title(), event.round_name(event.round));
    pages(event)[0].message(event, heading, &[])
}

/// The top of each group's table at the end, with `why` if that came early.
pub fn final_tables(cx: &Context, event: &Event, why: &Text) -> Result<Vec<Message>> {
    let tops = pages(event).into_iter().filter(|page| page.rows.start == 0);
    let table = |page: StandingsPage| {
        let over = text!("{} is over.", event.title());
        let (winners, verdict) = winners::with_words(cx, event, &page)?;
        let heading = Text::join([over, why.clone(), verdict], " ");
        let files = [("PGN", "export pgn"), ("CSV", "export csv")];
        let buttons = files.map(|(label, action)| event.button(label, action));
        Ok(page.message(event, heading, &winners).buttons(buttons))
    };
    tops.map(table).collect()
}

impl StandingsPage {
    fn message(&self, event: &Event, heading: Text, highlighted: &[Seed]) -> Message {
        let lines = self.shown().iter().map(|row| line(event, row));
        let group = self.group.map(|group| text!("*Group {}*", group));
        let place = (self.pages > 1).then(|| text!("Page {} of {}", self.number, self.pages));
        let parts = [heading].into_iter().chain(group).chain(lines).chain(place);
        let turn = |label: &str, page| event.button(label, &format!("show page:{page}"));
        let turns = [
            (self.number > 1).then(|| turn("Previous", self.number - 1)),
            (self.number < self.pages).then(|| turn("Next", self.number + 1)),
        ];
        let message = Message::from(Text::join(parts, "\n")).buttons(turns.into_iter().flatten());
        match event.round {
            _ if event.state == State::Open => message.buttons(notices::entry_buttons(event)),
            0 => message,
            _ if event.is_knockout() => message.card(bracket::card(event)),
            _ => message.card(crosstable::card(event, self, highlighted)),
        }
    }

    fn row(&self, event: &Event, row: &StandingsRow) -> Value {
        let entrant = &event.entrants[row.seed];
        json!({
            "rank": row.rank, "name": entrant.player.name, "seed": row.seed + 1,
            "group": self.group.unwrap_or(1), "rating": entrant.rating,
            "points": row.points.as_f64(), "buchholz": row.buchholz.as_f64(),
            "sonneborn_berger": row.sonneborn_berger.as_f64(), "withdrawn": entrant.withdrawn,
            "away": entrant.is_away,
        })
    }
}

/// "1. alice 3½ (Buchholz 9, SB 7¼)".
fn line(event: &Event, row: &StandingsRow) -> Text {
    let name = event.player(row.seed);
    if event.round == 0 {
        let unanswered = (!event.is_there(row.seed)).then_some(", not checked in");
        return text!("{}{}", name, unanswered);
    }
    let (points, buchholz, berger) = (row.points, row.buchholz, row.sonneborn_berger);
    let result = match event.rules.format {
        Format::Swiss => format!("{points} (Buchholz {buchholz}, SB {berger})"),
        Format::RoundRobin | Format::DoubleRoundRobin => format!("{points} (SB {berger})"),
        Format::Knockout => knockout_result(event, row.seed),
    };
    let byes = event
        .pairings_of(row.seed)
        .filter(|it| it.pair.black.is_none());
    let byes = match byes.count() {
        _ if event.is_knockout() => String::new(),
        0 => String::new(),
        1 => ", with a bye".into(),
        several => format!(", with {several} byes"),
    };
    let absence = match event.has_withdrawn(row.seed) {
        true => Some(", withdrew"),
        false => (!event.is_there(row.seed)).then_some(", away"),
    };
    // A chat would take "1." for a list, and number a shared rank afresh.
    text!("#{} {}: {}{}{}", row.rank, name, result, byes, absence)
}

/// How far a player has come in a knockout.
pub fn knockout_result(event: &Event, seed: Seed) -> String {
    let round = event.last_round_of(seed);
    let ties = event.ties(round);
    let own = ties.iter().find(|tie| tie[0].pair.includes(seed));
    match own.and_then(|games| event.winner_of(games)) {
        None => format!("in {}", event.round_name(round)),
        Some(winner) if winner != seed => format!("out in {}", event.round_name(round)),
        Some(_) if round == event.rounds() => "first".into(),
        Some(_) => format!("through to {}", event.round_name(round + 1)),
    }
}

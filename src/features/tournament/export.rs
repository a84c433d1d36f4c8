//! A tournament as a file: its games as PGN, or its table as CSV or as FIDE's TRF.

use super::event::Event;
use super::format::Format;
use super::options::{NAME, NUMBER};
use super::pick::{self, Purpose};
use super::{crosstable, standings};
use crate::club::events::State;
use crate::games::StoredGame;
use crate::games::pgn::{PGN_TYPE, damaged_in_pgn};
use crate::pairing::PairingResult;
use crate::pairing::standings::StandingsRow;
use crate::pairing::trf::{Report, ReportedPlayer};
use crate::protocol::{Code, Document, Message, Opt, Outcome, Result, text};
use crate::runtime::{Call, Command, Context, Deferred};

pub const EXPORT: Command = Command::deferred(
    "tournament export",
    "Save the games as PGN, or the table as CSV or TRF",
    |_, call| Ok(Some(Deferred::answer(call, export))),
)
.aliases(&["download", "pgn", "csv", "trf"])
.main(NAME.spec)
.options(&[FORMAT.spec, NUMBER.spec]);

const FORMATS: &[&str] = &["pgn", "csv", "trf"];
const FORMAT: Opt<String> = Opt::choice(
    "format",
    FORMATS,
    "pgn for the games, csv or trf for the table",
)
.recognised_by(|word| FORMATS.contains(&&*word.trim_matches('.').to_lowercase()));

fn export(cx: &Context, call: &Call) -> Result<Outcome> {
    let event = &mut pick::event(cx, call, Purpose::Results)?;
    let kind = call.args.text(FORMAT).unwrap_or("pgn");
    if event.round == 0 {
        return Err(Code::NoGame.because(text!(
            "{} has had no games, so there is nothing to export.{}",
            event.title(),
            (!event.state.is_over()).then_some(" Try again once it has started.")
        )));
    }
    let (what, media_type, content, other) = match kind {
        "csv" => ("standings", "text/csv", csv(event)?, "pgn"),
        "trf" => {
            let what = match event.state {
                State::Running => "finished rounds",
                _ => "results",
            };
            (what, "text/plain", trf(cx, event)?, "pgn")
        }
        _ => ("games", PGN_TYPE, pgn(cx, event)?, "csv"),
    };
    let document = Document {
        name: format!("tournament-{}.{kind}", event.id),
        media_type: media_type.into(),
        content,
    };
    let message =
        Message::from(text!("Here are the {} of {}.", what, event.title())).document(document);
    let other = event.button(&other.to_uppercase(), &format!("export {other}"));
    Ok(Outcome::answer(message.buttons([other])))
}

fn pgn(cx: &Context, event: &Event) -> Result<String> {
    let mut file = String::new();
    for stored in &event.pairings {
        let Some(game) = stored.game else { continue };
        let Some(loaded) = StoredGame::unless_damaged(cx, game)? else {
            file.push_str(&damaged_in_pgn(game));
            continue;
        };
        let mut record = loaded.pgn_record(cx)?;
        for (tag, value) in &mut record.tags {
            match tag.as_str() {
                "Event" => value.clone_from(&event.name),
                "Round" => *value = stored.pairing.round.to_string(),
                _ => {}
            }
        }
        file.push_str(&record.to_pgn());
    }
    Ok(file)
}

/// The rounds that are over. It takes the others out of `event`.
fn trf(cx: &Context, event: &mut Event) -> Result<String> {
    if event.is_knockout() {
        return Err(Code::NotAllowed.because(text!(
            "A TRF file has one game for each player in a round, and a knockout may have two. \
             Try `/tournament export csv number:{}`.",
            event.id
        )));
    }
    let running = (event.pairings.iter()).filter(|it| it.pairing.result == PairingResult::Running);
    let unfinished = running.map(|it| it.pairing.round).min();
    (event.pairings).retain(|it| unfinished.is_none_or(|round| it.pairing.round < round));
    let table = Vec::from_iter(
        event
            .groups()
            .into_iter()
            .flat_map(|it| event.standings(it)),
    );
    let player = |seed| ReportedPlayer {
        seed,
        name: &event.player(seed).name,
        rating: event.entrants[seed].rating.unwrap_or_default(),
        rank: (table.iter().find(|row| row.seed == seed)).map_or(0, |row| row.rank),
    };
    let [start, end] = event.days_played(cx)?;
    let report = Report {
        start,
        end: end.filter(|_| event.state.is_over()),
        name: &event.name,
        is_swiss: event.rules.format == Format::Swiss,
        rounds: event.rounds(),
        players: event.by_starting_number().into_iter().map(player).collect(),
        pairings: &event.history(),
    };
    Ok(report.write())
}

/// A column's heading, and how to fill it.
type CsvColumn = (&'static str, fn(&Event, &StandingsRow) -> String);

const POINTS: CsvColumn = ("Points", |_, row| row.points.as_f64().to_string());
const BUCHHOLZ: CsvColumn = ("Buchholz", |_, row| row.buchholz.as_f64().to_string());
const BERGER: CsvColumn = ("Sonneborn-Berger", |_, row| {
    row.sonneborn_berger.as_f64().to_string()
});
const KNOCKOUT_RESULT: CsvColumn = ("Result", |event, row| {
    standings::knockout_result(event, row.seed)
});

fn csv(event: &Event) -> anyhow::Result<String> {
    // Without a byte order mark, a spreadsheet may take the file for a local encoding.
    let mut file = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::from("\u{feff}"));
    let columns: &[CsvColumn] = match event.rules.format {
        Format::Swiss => &[POINTS, BUCHHOLZ, BERGER],
        Format::RoundRobin | Format::DoubleRoundRobin => &[POINTS, BERGER],
        Format::Knockout => &[KNOCKOUT_RESULT],
    };
    let headings = ["Group", "Rank", "Seed", "Name", "Rating"]
        .into_iter()
        .chain(columns.iter().map(|&(heading, _)| heading))
        .chain(["Withdrawn"]);
    let rounds = (1..=event.round).map(|round| format!("Round {round}"));
    file.write_record(headings.map(String::from).chain(rounds))?;
    for (group, players) in (1_usize..).zip(event.groups()) {
        for row in event.standings(players) {
            let entrant = &event.entrants[row.seed];
            let who = [
                group.to_string(),
                row.rank.to_string(),
                (row.seed + 1).to_string(),
                escape_formulas(&entrant.player.name),
                entrant.rating.unwrap_or_default().to_string(),
            ];
            let result = |round| crosstable::in_round(event, row.seed, round, |seed| seed + 1);
            let cells = (who.into_iter())
                .chain(columns.iter().map(|(_, cell)| cell(event, &row)))
                .chain([if entrant.withdrawn { "yes" } else { "no" }.into()])
                .chain((1..=event.round).map(result));
            file.write_record(cells)?;
        }
    }
    Ok(String::from_utf8(file.into_inner()?)?)
}

/// Text that no spreadsheet takes for a formula, even one that splits its cells at semicolons.
fn escape_formulas(text: &str) -> String {
    let escape = |part: &str| {
        let visible = part.trim_start_matches(|c: char| {
            c.is_whitespace() || c.is_control() || matches!(c, '"' | '\u{200b}' | '\u{feff}')
        });
        match visible.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
            true => format!("'{part}"),
            false => part.into(),
        }
    };
    text.split(';').map(escape).collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_never_begins_a_formula() {
        let names = ["=1+1", "+1", "-1", "@A1", "\t=1", "＝1", "a;=1", "Jean-Luc"];
        let safe = [
            "'=1+1", "'+1", "'-1", "'@A1", "'\t=1", "'＝1", "a;'=1", "Jean-Luc",
        ];
        assert_eq!(names.map(escape_formulas), safe);
    }
}

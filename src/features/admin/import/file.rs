//! From an attached file to the ratings or the results in it.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::sheet;
use crate::chess::Color;
use crate::chess::notation::Letters;
use crate::chess::pgn::{Reader, Record, Score};
use crate::decode::{self, CodePage};
use crate::game::Control;
use crate::protocol::{Code, Result, Text, text};

const MOST_BYTES: usize = 256 << 10;
const MOST_ROWS: usize = 1000;

/// Stored as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Entry {
    Rating(i64),
    Result {
        winner: Option<Color>,
        date: Option<Date>,
        control: Option<Control>,
    },
}

pub struct FileRow {
    pub entry: Entry,
    /// One person, or White and Black. Each has their name, and then any handles that go with it.
    pub people: Vec<Vec<String>>,
    /// What tells it from another row with the same names.
    pub identity: String,
}

#[derive(Default)]
pub struct Contents {
    pub rows: Vec<FileRow>,
    /// Why each of the other rows is left out.
    pub faults: Vec<String>,
    /// How it was read, if there was a choice.
    pub note: Text,
}

/// `column` is the heading of a spreadsheet's ratings, and `control` the clock of a PGN's games.
pub fn read(
    bytes: &[u8],
    column: Option<&str>,
    control: Option<Control>,
    code_page: Option<CodePage>,
) -> Result<Contents> {
    let too_much = || {
        Code::Limit.because(text!(
            "I take up to {} rows or games, and {} KB, at a time. Split the file.",
            MOST_ROWS,
            MOST_BYTES >> 10
        ))
    };
    if bytes.len() > MOST_BYTES {
        return Err(too_much());
    }
    if decode::is_binary(bytes) {
        return Err(Code::BadArgument.because(text!(
            "That file is not text. Save the spreadsheet as CSV, and attach that."
        )));
    }
    let text = code_page.unwrap_or_default().decode(bytes);
    let is_pgn =
        |line: &str| line.trim_start().starts_with('[') && line.to_lowercase().contains("[white");
    let mut contents = match text.split(['\n', '\r']).any(is_pgn) {
        true => results(bytes, control, code_page),
        false => sheet::read(&text, column)?.into(),
    };
    if code_page.is_none() && !decode::is_unicode(bytes) {
        contents.note = Text::join([contents.note, CodePage::default().warning().into()], " ");
    }
    match contents.rows.len() + contents.faults.len() > MOST_ROWS {
        true => Err(too_much()),
        false => Ok(contents),
    }
}

impl From<sheet::Sheet> for Contents {
    fn from(sheet: sheet::Sheet) -> Self {
        let row = |(names, rating)| FileRow {
            entry: Entry::Rating(rating),
            people: vec![names],
            identity: String::new(),
        };
        let note = match &sheet.headings[..] {
            [taken, others @ ..] if !others.is_empty() => text!(
                "I took the ratings under `{}`. For others, attach it again with `column:{}`.",
                Text::quoted(taken),
                Text::quoted(&others[0])
            ),
            _ => Text::default(),
        };
        Self {
            rows: sheet.rows.into_iter().map(row).collect(),
            faults: sheet.faults,
            note,
        }
    }
}

fn results(bytes: &[u8], control: Option<Control>, code_page: Option<CodePage>) -> Contents {
    let mut contents = Contents::default();
    let games = Reader::new(bytes, Letters::default()).encoded(code_page);
    for (number, game) in (1..).zip(games.take(MOST_ROWS + 1)) {
        match game.map(|parsed| result(&parsed.record, control)) {
            Ok(Ok(row)) => contents.rows.push(row),
            Ok(Err(cause)) => contents.faults.push(format!("Game {number} {cause}.")),
            Err(fault) => contents.faults.push(fault.to_string()),
        }
    }
    // Games are rated in the order in which they are entered. One with no date keeps its place.
    let mut latest = None;
    let dated = contents.rows.into_iter().map(|row| {
        if let Entry::Result {
            date: Some(date), ..
        } = row.entry
        {
            latest = Some(date);
        }
        (latest, row)
    });
    let mut dated = Vec::from_iter(dated);
    dated.sort_by_key(|&(date, _)| date);
    contents.rows = dated.into_iter().map(|(_, row)| row).collect();
    contents
}

fn result(record: &Record, control: Option<Control>) -> Result<FileRow, &'static str> {
    let tag = |name| record.tag(name).unwrap_or_default().trim();
    if tag("Termination").eq_ignore_ascii_case("forfeit") {
        return Err("was forfeited, and so is not rated");
    }
    let winner = match record.result {
        Score::WhiteWins => Some(Color::White),
        Score::BlackWins => Some(Color::Black),
        Score::Draw => None,
        Score::Unfinished => return Err("has no result"),
    };
    let names = [tag("White"), tag("Black")];
    if names
        .iter()
        .any(|name| !name.contains(char::is_alphanumeric))
    {
        return Err("does not name both players");
    }
    let date = Date::strptime("%Y-%m-%d", tag("Date").replace(['.', '/'], "-")).ok();
    Ok(FileRow {
        entry: Entry::Result {
            winner,
            date,
            control,
        },
        people: names.map(|name| vec![name.to_owned()]).into(),
        identity: [
            tag("Event"),
            tag("Date"),
            tag("Round"),
            &record.result.to_string(),
        ]
        .join("\n"),
    })
}

//! From an attached file to the ratings or the results in it.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::sheet;
use crate::chess::Color;
use crate::chess::notation::Letters;
use crate::chess::pgn::{Reader, Record, Score};
use crate::decode::{self, CodePage};
use crate::features::admin::over_the_board::FIRST_YEAR;
use crate::game::Control;
use crate::games::movetext;
use crate::protocol::{Code, Result, Text, text};
use crate::time::parse_date;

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
    let is_pgn = |line: &str| {
        let line = line.to_lowercase().replace(char::is_whitespace, "");
        line.starts_with('[') && line.contains("[white")
    };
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
            [taken, others @ ..] if others.contains(taken) => text!(
                "Several columns are headed `{}`, and I read only the first. If they are lists side \
                 by side, put them one below the other.",
                Text::quoted(taken)
            ),
            [taken, others @ ..] if !others.is_empty() => text!(
                "I took the ratings under `{}`. For others, attach it again with `column:{}`.",
                Text::quoted(taken),
                Text::quoted(&others[0])
            ),
            _ => Text::default(),
        };
        let on_names = sheet.has_guessed_names.then(|| {
            text!(
                "I took the names from each row's first cell with a word. If that is wrong, give \
                 the right column the heading `Name`."
            )
        });
        Self {
            rows: sheet.rows.into_iter().map(row).collect(),
            faults: sheet.faults,
            note: Text::join([note, on_names.into()], " "),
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

fn result(record: &Record, control: Option<Control>) -> Result<FileRow, String> {
    let tag = |name| record.tag(name).unwrap_or_default().trim();
    if ["forfeit", "unplayed"].contains(&&*tag("Termination").to_lowercase()) {
        return Err("was forfeited, and so is not rated".into());
    }
    let mut results = [Score::WhiteWins, Score::BlackWins, Score::Draw].into_iter();
    if results.any(|other| other != record.result && other.to_string() == tag("Result")) {
        let (tagged, played) = (tag("Result"), record.result);
        return Err(format!(
            "has {tagged} in its tag, but its moves end {played}"
        ));
    }
    let winner = match record.result {
        Score::WhiteWins => Some(Color::White),
        Score::BlackWins => Some(Color::Black),
        Score::Draw => None,
        Score::Unfinished => return Err("has no result".into()),
    };
    let names = [tag("White"), tag("Black")];
    if names
        .iter()
        .any(|name| !name.contains(char::is_alphanumeric))
    {
        return Err("does not name both players".into());
    }
    let date = date(tag("Date"))?;
    let result = record.result.to_string();
    let mut identity = [tag("Event"), tag("Date"), tag("Round"), &result].join("\n");
    // With no date and no round, only its moves tell a game from another with the same result.
    if date.is_none() && !tag("Round").contains(char::is_alphanumeric) {
        identity.push_str(&movetext::write_moves(&record.line, 0));
    }
    Ok(FileRow {
        entry: Entry::Result {
            winner,
            date,
            control,
        },
        people: names.map(|name| vec![name.to_owned()]).into(),
        identity,
    })
}

/// PGN writes question marks for what is not known.
fn date(written: &str) -> Result<Option<Date>, String> {
    if written.contains('?') || !written.contains(char::is_alphanumeric) {
        return Ok(None);
    }
    let date = parse_date(written).filter(|date| date.year() >= FIRST_YEAR);
    date.map(Some).ok_or_else(|| {
        let written = Text::quoted(written).plain();
        format!(
            "has the date “{written}”, where it needs one such as 2026.03.14, from {FIRST_YEAR} on"
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read_game(tags: &str, moves: &str) -> Contents {
        let pgn = format!("[ White \"ann\"]\n[Black \"bob\"]\n{tags}\n\n{moves}");
        read(pgn.as_bytes(), None, None, None).unwrap()
    }

    #[test]
    fn a_date_is_read_as_people_write_it() {
        let day = Date::new(2026, 3, 14).ok();
        for (written, expected) in [
            ("2026.03.14", day),
            ("14.03.2026", day),
            ("14 March 2026", day),
            ("2026.??.??", None),
        ] {
            let entry = read_game(&format!("[Date \"{written}\"]"), "1-0").rows[0].entry;
            let is_right = matches!(entry, Entry::Result { date, .. } if date == expected);
            assert!(is_right, "{written}: {entry:?}");
        }
    }

    #[test]
    fn moves_tell_games_apart_only_if_they_have_no_date_and_no_round() {
        for (tags, differ) in [
            ("", true),
            ("[Round \"2\"]", false),
            ("[Date \"2026.03.14\"]", false),
        ] {
            let [one, other] =
                ["1. e4 1-0", "1. d4 1-0"].map(|it| read_game(tags, it).rows.remove(0));
            assert_eq!(one.identity != other.identity, differ, "{tags}");
        }
    }

    /// Its hash is stored, so any change would let every file be imported a second time.
    #[test]
    fn what_identifies_a_game_never_changes() {
        let tags = "[Event \"Cup\"]\n[Date \"2026.03.14\"]\n[Round \"2\"]";
        let identity = |tags| read_game(tags, "1. e4 1-0").rows.remove(0).identity;
        assert_eq!(identity(tags), "Cup\n2026.03.14\n2\n1-0");
        assert_eq!(identity(""), "\n\n\n1-0e2e4");
    }

    #[test]
    fn a_second_list_beside_the_first_is_mentioned() {
        let sheet = b"Name,Rating,,Name,Rating\nann,1800,,cat,1400";
        let note = read(sheet, None, None, None).unwrap().note.plain();
        assert!(note.contains("lists side by side"), "{note}");
    }

    #[test]
    fn a_doubtful_game_is_left_out_and_named() {
        for (tags, moves, cause) in [
            ("[Date \"14.03.26\"]", "1-0", "has the date “14.03.26”"),
            ("[Result \"1-0\"]", "1. e4 e5 0-1", "has 1-0 in its tag"),
            ("[Termination \"unplayed\"]", "1-0", "was forfeited"),
        ] {
            let Contents { rows, faults, .. } = read_game(tags, moves);
            assert!(rows.is_empty() && faults[0].contains(cause), "{faults:?}");
        }
    }
}

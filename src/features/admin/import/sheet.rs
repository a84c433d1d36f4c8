//! Finding the names and the ratings in a spreadsheet that was saved as text.

#[cfg(test)]
mod tests;

use deunicode::deunicode;

use crate::club::ratings::starting::RANGE;
use crate::protocol::words::without_thousands_mark;
use crate::protocol::{Code, Result, Text, text};

/// How far down the headings may stand.
const MOST_TITLE_ROWS: usize = 10;
const MOST_COLUMNS: usize = 64;

// A heading is of a kind if it has one of these words, whatever its case and accents.
const RATING: &str = "rating ratings elo rtg rtgi rtgn dwz grade fide uscf ecf glicko srtng rrtng \
                      brtng standard classical rapid blitz wertung classement";
const NOT_RATING: &str = "id no nr number code date title change k games name";
const NAME: &str =
    "name names player players member members nom naam nome nombre spieler joueur jugador";
const PART_OF_NAME: &str = "firstname lastname forename surname vorname nachname familienname \
                            prenom apellido apellidos cognome sobrenome voornaam achternaam imie \
                            nazwisko fornamn efternamn";
/// These make a part of a name only alone, or with the word `name`.
const WHICH_PART: &str = "first last given family";
const HANDLE: &str = "discord matrix username user nick nickname handle";
const NOT_NAME: &str = "club team school no nr number code since date played game type status \
                        parent guardian contact coach";

// Whole cells that are not names.
const TITLES: &str = "gm im fm cm nm wgm wim wfm wcm";
const SUMMARIES: &str = "average avg mean median total sum";

#[derive(Debug, Default)]
pub struct Sheet {
    /// Each with a name and any handles, and a rating.
    pub rows: Vec<(Vec<String>, i64)>,
    pub faults: Vec<String>,
    /// The headings of the columns of ratings. The first is the one that was read.
    pub headings: Vec<String>,
    /// No heading says where the names are, and some row has more than one cell with a word.
    pub has_guessed_names: bool,
}

/// A row's number, and its cells.
type Line = (u64, Vec<String>);

/// Which columns hold what.
struct Layout {
    rating: usize,
    /// Those that make up the name. With none, it is the first cell that has a letter.
    name: Vec<usize>,
    handles: Vec<usize>,
}

/// Of the ways to read `text`, takes the one that gives the most ratings.
pub fn read(text: &str, wanted: Option<&str>) -> Result<Sheet> {
    let mut readings = Vec::new();
    for delimiter in *b"|\t;," {
        let lines = split(text, delimiter);
        let headed =
            (0..lines.len().min(MOST_TITLE_ROWS)).map(|at| under_headings(&lines[at..], wanted));
        readings.extend(without_headings(&lines).filter(|_| wanted.is_none()));
        readings.extend(headed.flatten());
    }
    let best = readings.into_iter().max_by_key(|sheet| sheet.rows.len());
    best.filter(|sheet| !sheet.rows.is_empty()).ok_or_else(|| {
        Code::BadArgument.because(match wanted {
            Some(wanted) => text!(
                "I found no ratings under a heading `{}`. Check its spelling.",
                Text::quoted(wanted)
            ),
            None => text!(
                "I found no names with ratings in that file. Give it the headings `Name` and \
                 `Rating`, or say what the ratings' heading is with `column:`."
            ),
        })
    })
}

/// The rows that hold more than punctuation.
fn split(text: &str, delimiter: u8) -> Vec<Line> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true);
    let records = builder
        .from_reader(text.as_bytes())
        .into_records()
        .flatten();
    let line = |(number, record): (u64, csv::StringRecord)| {
        let tidy = |cell: &str| {
            cell.trim_matches(|c: char| c.is_whitespace() || "\"“”".contains(c))
                .to_owned()
        };
        (
            number,
            Vec::from_iter(record.iter().take(MOST_COLUMNS).map(tidy)),
        )
    };
    let lines = (1..).zip(records).map(line);
    lines
        .filter(|(_, cells)| {
            cells
                .iter()
                .any(|cell| cell.contains(char::is_alphanumeric))
        })
        .collect()
}

/// With only one cell it is a title.
fn is_a_row(cells: &[String]) -> bool {
    cells.iter().filter(|cell| !cell.is_empty()).count() > 1
}

fn is_among(word: &str, words: &str) -> bool {
    words
        .split(' ')
        .any(|known| known.eq_ignore_ascii_case(word))
}

/// `PlayerName` has the words `playername`, `player` and `name`.
fn has_word(heading: &str, words: &str) -> bool {
    let heading = deunicode(heading);
    heading.split(|c: char| !c.is_alphanumeric()).any(|word| {
        let mut parts =
            (word.as_bytes()).chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase()));
        is_among(word, words) || parts.any(|part| is_among(&String::from_utf8_lossy(part), words))
    })
}

/// Reads `lines` as if the first had the headings.
fn under_headings(lines: &[Line], wanted: Option<&str>) -> Option<Sheet> {
    let ((_, headings), rows) = lines
        .split_first()
        .filter(|(first, _)| is_a_row(&first.1))?;
    let columns = |test: &dyn Fn(&str) -> bool| {
        Vec::from_iter((0..headings.len()).filter(|&at| test(&headings[at])))
    };
    let ratings = columns(&|it| match wanted {
        Some(wanted) => it.to_lowercase() == wanted.to_lowercase(),
        None => has_word(it, RATING) && !has_word(it, NOT_RATING),
    });
    let of_people = |words| {
        columns(&|it| has_word(it, words) && !has_word(it, NOT_NAME) && !has_word(it, RATING))
    };
    let is_part = |it: &str| {
        let says_which =
            is_among(it, WHICH_PART) || has_word(it, WHICH_PART) && has_word(it, "name");
        (has_word(it, PART_OF_NAME) || says_which) && !has_word(it, NOT_NAME)
    };
    let (parts, handles) = (columns(&is_part), of_people(HANDLE));
    let is_whole = |at: &usize| {
        !parts.contains(at) && !handles.contains(at) && !has_word(&headings[*at], "id")
    };
    let whole = of_people(NAME).into_iter().find(is_whole);
    // `Name` beside `Vorname` is the other part of it.
    let mut name = if parts.len() > 1 {
        parts
    } else {
        parts.into_iter().chain(whole).collect()
    };
    name.sort_unstable();

    let reading = |&rating: &usize| {
        let layout = Layout {
            rating,
            name: name.clone(),
            handles: handles.clone(),
        };
        Some((headings[rating].clone(), layout.read(rows)))
            .filter(|(_, sheet)| !sheet.rows.is_empty())
    };
    let (headings, sheets): (_, Vec<_>) = ratings.iter().filter_map(reading).unzip();
    Some(Sheet {
        headings,
        ..sheets.into_iter().next()?
    })
}

/// With no headings, only one cell of the first row may look like a rating.
fn without_headings(lines: &[Line]) -> Option<Sheet> {
    let rows = &lines[lines.iter().position(|(_, cells)| is_a_row(cells))?..];
    let first = &rows[0].1;
    let [rating] =
        Vec::from_iter((0..first.len()).filter(|&at| rating_in(&first[at]).is_some()))[..]
    else {
        return None;
    };
    Some(
        Layout {
            rating,
            name: Vec::new(),
            handles: Vec::new(),
        }
        .read(rows),
    )
}

impl Layout {
    /// The cells of a row that may be a name.
    fn cells_with_words<'a>(&self, cells: &'a [String]) -> impl Iterator<Item = &'a String> {
        let others = (cells.iter().enumerate()).filter(|&(at, _)| at != self.rating);
        (others.map(|(_, cell)| cell))
            .filter(|cell| cell.contains(char::is_alphabetic) && !is_among(cell, TITLES))
    }

    fn read(&self, rows: &[Line]) -> Sheet {
        let mut sheet = Sheet::default();
        for (number, cells) in rows {
            let cell = |&at: &usize| {
                cells
                    .get(at)
                    .map(String::as_str)
                    .filter(|it| !it.is_empty())
            };
            let name = match &self.name[..] {
                [] => {
                    let mut words = self.cells_with_words(cells);
                    let first = words.next().cloned();
                    sheet.has_guessed_names |= words.next().is_some();
                    first
                }
                parts => Some(Vec::from_iter(parts.iter().filter_map(cell)).join(" ")),
            };
            let names = name
                .into_iter()
                .chain(self.handles.iter().filter_map(cell).map(String::from));
            let names = Vec::from_iter(names.filter(|name| name.contains(char::is_alphanumeric)));
            let quoted = |words: &str| Text::quoted(words).plain();
            let Some(name) = names.first().map(|name| quoted(name)) else {
                sheet.faults.push(format!("Row {number} has no name."));
                continue;
            };
            if is_among(name.trim_end_matches(':'), SUMMARIES) {
                sheet
                    .faults
                    .push(format!("Row {number} is a summary, “{name}”."));
                continue;
            }
            let Some(written) = cell(&self.rating) else {
                sheet.faults.push(format!("{name} has no rating."));
                continue;
            };
            match rating_in(written) {
                Some(rating) => sheet.rows.push((names, rating)),
                None => sheet.faults.push(format!(
                    "{name} has “{}”, which is no rating from {} to {}.",
                    quoted(written),
                    RANGE.start(),
                    RANGE.end()
                )),
            }
        }
        sheet
    }
}

/// `1850`, `1,850` or `1850.25`, perhaps with a short mark after it, as in `1850P` or `1850/12`.
fn rating_in(cell: &str) -> Option<i64> {
    let cell = without_thousands_mark(cell);
    // A spreadsheet may save it as `1.85E+03`.
    let number = cell.parse::<f64>().ok();
    let cell = number.map_or(cell, |number| number.to_string());
    let mark = cell.trim_start_matches(|c: char| c.is_ascii_digit());
    let rating = cell[..cell.len() - mark.len()].parse().ok()?;
    let is_fraction =
        (mark.strip_prefix(['.', ','])).is_some_and(|it| it.chars().all(char::is_numeric));
    // The rest of a date has four digits.
    let is_short = mark.chars().count() <= 8 && mark.matches(char::is_numeric).count() <= 3;
    ((is_fraction || is_short) && RANGE.contains(&rating)).then_some(rating)
}

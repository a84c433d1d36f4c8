//! Reading a table of openings, as Lichess publishes it or as a spreadsheet saves it again.

use csv::{ReaderBuilder, StringRecord, Trim};
use unicode_normalization::UnicodeNormalization;

use super::{MOST_PLIES, Opening, key};
use crate::chess::notation::{self, Letters, Unplayable};
use crate::chess::{Line, Position};
use crate::decode;
use crate::protocol::{Text, on_one_line};

const HEADINGS: [&str; 3] = ["eco", "name", "pgn"];
const DELIMITERS: [u8; 3] = *b"\t,;";
/// How far down the headings may stand, below a title or notes.
const MOST_ROWS_ABOVE: usize = 20;
const LONGEST_NAME: usize = 150;

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct TableError {
    line: u64,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(
        "the headings `eco`, `name` and `pgn` are missing. Put them above the columns, in a text \
         file with tabs between the cells"
    )]
    NoHeadings,
    #[error("no opening follows the headings")]
    NoRows,
    #[error("the `{0}` cell is empty or missing. Fill it in, and check the tabs and quotes")]
    Empty(&'static str),
    #[error("it has more cells than there are headings. Put a name that has a comma in quotes")]
    Surplus,
    #[error("`{0}` is not an ECO code. They go from A00 to E99")]
    Code(String),
    #[error("the name is longer than the limit of {LONGEST_NAME} characters")]
    LongName,
    #[error("there are more moves than the limit of {MOST_PLIES} plies")]
    LongLine,
    #[error("`{word}` {problem} at move {number}. Correct it")]
    Move {
        word: String,
        problem: &'static str,
        number: u32,
    },
}

/// Each row's opening, under the key of its position.
pub fn read(bytes: &[u8]) -> Result<Vec<(String, Opening)>, TableError> {
    let text = without_empty_lines(&decode::text(bytes));
    let error = |line, cause| TableError { line, cause };
    let (columns, (first, headings), rows) = (DELIMITERS.into_iter())
        .find_map(|delimiter| {
            let mut rows = rows(&text, delimiter);
            let (columns, headings) = (rows.by_ref().take(MOST_ROWS_ABOVE + 1))
                .find_map(|row| Some((columns(&row.1)?, row)))?;
            Some((columns, headings, rows))
        })
        .ok_or(error(1, Cause::NoHeadings))?;

    // Files that were joined repeat their headings.
    let openings = rows
        .filter(|(_, row)| self::columns(row) != Some(columns))
        .map(|(line, row)| {
            // Where a name is last, an unquoted comma would cut it short.
            let is_name_last = columns[1] + 1 == headings.len();
            if is_name_last && row.iter().skip(headings.len()).any(|cell| !cell.is_empty()) {
                return Err(error(line, Cause::Surplus));
            }
            let cells = columns.map(|column| row.get(column).unwrap_or_default());
            opening(cells).map_err(|cause| error(line, cause))
        })
        .collect::<Result<Vec<_>, _>>()?;
    if openings.is_empty() {
        return Err(error(first, Cause::NoRows));
    }
    Ok(openings)
}

/// `text` with LF line ends and a space on each empty line, since `csv` miscounts empty lines.
fn without_empty_lines(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']);
    let lines = lines.flat_map(|line| [if line.is_empty() { " " } else { line }, "\n"]);
    lines.collect::<String>().replace('\u{feff}', "")
}

/// The rows that hold something other than a comment or a Markdown fence, each with the number of
/// its line.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = (u64, StringRecord)> {
    let reader = (ReaderBuilder::new().delimiter(delimiter))
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .from_reader(text.as_bytes());
    // Reading cannot fail, since the text is in memory and rows may have any length.
    let rows = reader.into_records().flatten();
    rows.filter(|row| !row.as_slice().is_empty() && !row.as_slice().starts_with(['#', '`']))
        .map(|row| (row.position().map_or(0, csv::Position::line), row))
}

/// Where each of [`HEADINGS`] stands, if this row has them all.
fn columns(row: &StringRecord) -> Option<[usize; 3]> {
    let find = |heading| row.iter().position(|it| it.eq_ignore_ascii_case(heading));
    let [eco, name, pgn] = HEADINGS.map(find);
    Some([eco?, name?, pgn.or(find("moves"))?])
}

fn opening(cells @ [eco, name, moves]: [&str; 3]) -> Result<(String, Opening), Cause> {
    if let Some(empty) = cells.iter().position(|cell| cell.is_empty()) {
        return Err(Cause::Empty(HEADINGS[empty]));
    }
    let eco = eco.to_ascii_uppercase();
    if !matches!(eco.as_bytes(), [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9']) {
        return Err(Cause::Code(Text::quoted(&eco).plain()));
    }
    let name: String = on_one_line(name).nfc().collect();
    if name.chars().count() > LONGEST_NAME {
        return Err(Cause::LongName);
    }
    Ok((key(play(moves)?.position()), Opening { eco, name }))
}

fn play(moves: &str) -> Result<Line, Cause> {
    let mut line = Line::new(Position::start());
    for word in moves.split_whitespace().filter_map(without_number) {
        if line.moves().len() == MOST_PLIES {
            return Err(Cause::LongLine);
        }
        let played =
            notation::read(word, &line, Letters::default()).map_err(|why| Cause::Move {
                word: Text::quoted(word).plain(),
                problem: match why {
                    Unplayable::Unreadable => "cannot be read",
                    Unplayable::Illegal(_) => "is illegal",
                    Unplayable::Ambiguous(_) | Unplayable::PromotionNeeded(_) => "is ambiguous",
                },
                number: line.position().move_number(),
            })?;
        line.push(played);
    }
    if line.moves().is_empty() {
        return Err(Cause::Empty("pgn"));
    }
    Ok(line)
}

/// The move in `e4` or `1.e4`. There is none in `1.`, `1` or the `*` that ends a line of PGN.
fn without_number(word: &str) -> Option<&str> {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let played = rest.trim_start_matches(['.', '…']);
    match played {
        "" | "*" => None,
        // The digit is part of the move, as in `0-0`.
        _ if played == rest => Some(word),
        _ => Some(played),
    }
}

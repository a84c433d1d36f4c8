//! From one line of the file to a puzzle whose moves are known to be legal.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use crate::chess::notation::{self, Letters};
use crate::chess::{Line, Position, Variant};
use crate::games::movetext;
use crate::protocol::words::without_thousands_mark;
use crate::protocol::{Text, on_one_line};

const LONGEST_ID: usize = 24;
const LONGEST_NOTE: usize = 250;
const MOST_PLIES: usize = 100;
const RATINGS: RangeInclusive<f64> = 100.0..=4000.0;
const DEVIATIONS: RangeInclusive<f64> = 0.0..=1000.0;
/// For a file that gives none.
const DEVIATION: i64 = 100;

/// A row of the table `puzzles`.
#[derive(Debug)]
pub struct PuzzleRow {
    pub name: String,
    pub fen: String,
    pub moves: String,
    pub rating: i64,
    pub deviation: i64,
    pub themes: String,
    pub game_url: String,
}

/// Where each field stands in a row.
pub struct Columns {
    id: usize,
    fen: usize,
    moves: usize,
    rating: usize,
    deviation: Option<usize>,
    themes: Option<usize>,
    game_url: Option<usize>,
}

impl Columns {
    /// Lichess has only ever added columns at the end.
    pub const LICHESS: Self = Self {
        id: 0,
        fen: 1,
        moves: 2,
        rating: 3,
        deviation: Some(4),
        themes: Some(7),
        game_url: Some(8),
    };

    /// The columns that `fields` name, if they are a header.
    pub fn named_by(fields: &[Cow<str>]) -> Option<Result<Self, String>> {
        let find = |name: &str| {
            fields.iter().position(|field| {
                let letters = field.bytes().filter(u8::is_ascii_alphanumeric);
                (letters.map(|letter| letter.to_ascii_lowercase())).eq(name.bytes())
            })
        };
        let fen = find("fen")?;
        let columns = || {
            Some(Self {
                id: find("puzzleid").or_else(|| find("id"))?,
                fen,
                moves: find("moves")?,
                rating: find("rating")?,
                deviation: find("ratingdeviation"),
                themes: find("themes"),
                game_url: find("gameurl"),
            })
        };
        let lacking = || "its header must name PuzzleId, FEN, Moves and Rating".into();
        Some(columns().ok_or_else(lacking))
    }

    pub fn read(&self, fields: &[Cow<str>]) -> Result<PuzzleRow, String> {
        let optional = |at: Option<usize>| fields.get(at?).filter(|field| !field.is_empty());
        let required =
            |at, name| optional(Some(at)).ok_or_else(|| format!("the {name} field is missing"));
        let note = |at| optional(at).map(|field| tidy(field)).unwrap_or_default();

        let name = required(self.id, "PuzzleId")?;
        // `+` and `.` are allowed because a spreadsheet turns the id 6e087 into 6E+087.
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_+.".contains(&byte);
        if name.len() > LONGEST_ID || !name.bytes().all(is_plain) {
            let name = quoted(name);
            return Err(format!(
                "{name} is not an id of up to {LONGEST_ID} letters and digits"
            ));
        }
        let (start, _) = Position::from_fen(required(self.fen, "FEN")?, Variant::Standard)
            .map_err(|error| format!("the FEN is wrong: {error}"))?;
        let game_url = note(self.game_url);
        if !game_url.is_empty() && !game_url.contains(['/', '.']) {
            let found = quoted(&game_url);
            return Err(format!("the GameUrl is {found}, where it should be a link"));
        }
        let line = solution(start, required(self.moves, "Moves")?)?;
        Ok(PuzzleRow {
            name: name.to_string(),
            fen: start.fen(),
            moves: movetext::write_moves(&line, 0),
            rating: number(required(self.rating, "Rating")?, "rating", RATINGS)?,
            deviation: optional(self.deviation).map_or(Ok(DEVIATION), |field| {
                number(field, "rating deviation", DEVIATIONS)
            })?,
            themes: note(self.themes),
            game_url,
        })
    }
}

/// The fields of a line, between commas or whatever a spreadsheet has put in their place.
pub fn split(line: &str) -> Vec<Cow<'_, str>> {
    let uses = |&mark: &u8| line.bytes().filter(|&byte| byte == mark).count();
    let delimiter = (*b"|\t;,").into_iter().max_by_key(uses).unwrap_or(b',');
    if !line.contains('"') {
        let fields = line.split(char::from(delimiter));
        return fields.map(|field| field.trim().into()).collect();
    }
    // A reader for each line, so that one stray quote cannot swallow the rows that follow.
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter)
        .from_reader(line.as_bytes());
    let record = reader.records().flatten().next().unwrap_or_default();
    let is_padding = |c: char| c.is_whitespace() || c == '"';
    let bare = |field: &str| field.trim_matches(is_padding).to_owned().into();
    record.iter().map(bare).collect()
}

fn solution(start: Position, moves: &str) -> Result<Line, String> {
    let mut line = Line::new(start);
    let words = moves.split_whitespace().filter(|word| !word.ends_with('.'));
    for (number, word) in (1..).zip(words) {
        if number > MOST_PLIES {
            return Err(format!("it has more than {MOST_PLIES} moves"));
        }
        // The full reader also knows castling written as king takes rook.
        let played = (line.position().parse_uci(word))
            .or_else(|| notation::read(word, &line, Letters::default()).ok())
            .ok_or_else(|| format!("move {number}, {}, is not legal", quoted(word)))?;
        line.push(played);
    }
    if !line.moves().len().is_multiple_of(2) {
        return Err("its moves must begin with the opponent's and end with the solver's".into());
    }
    Ok(line)
}

fn tidy(field: &str) -> String {
    on_one_line(field).chars().take(LONGEST_NOTE).collect()
}

fn number(field: &str, name: &str, range: RangeInclusive<f64>) -> Result<i64, String> {
    let digits = without_thousands_mark(field).replace(',', ".");
    let number = digits.parse().ok().filter(|number| range.contains(number));
    number.map(|number: f64| number as i64).ok_or_else(|| {
        let (field, (least, most)) = (quoted(field), range.into_inner());
        format!("the {name} is {field}, where it should be a number from {least} to {most}")
    })
}

fn quoted(field: &str) -> String {
    format!("\"{}\"", Text::quoted(field).plain())
}

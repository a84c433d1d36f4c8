//! Reading the Lichess puzzle file as a stream, one line for each puzzle.

mod row;

use std::io::{self, BufReader, Cursor, Read};

use self::row::Columns;
pub use self::row::PuzzleRow;
use crate::decode::{HEAD, Line, Lines};

/// The longest line, in bytes. A real row has about 200.
const LONGEST: usize = 8192;

pub struct Reader<'a> {
    lines: Lines<BufReader<Box<dyn Read + 'a>>>,
    /// The number of the last line read.
    number: u64,
    columns: Columns,
    /// How many fields the header has, if there is one.
    header_width: Option<usize>,
    /// The fewest fields that a header or a valid row has had.
    fewest_fields: Option<usize>,
}

/// A line's number, and its puzzle or why it has none.
pub type NumberedRow = (u64, Result<PuzzleRow, String>);

impl<'a> Reader<'a> {
    pub fn new(source: impl Read + 'a) -> io::Result<Self> {
        Ok(Self {
            lines: Lines::new(BufReader::new(unpacked(source)?), LONGEST)?,
            number: 0,
            columns: Columns::LICHESS,
            header_width: None,
            fewest_fields: None,
        })
    }

    pub fn next_row(&mut self) -> io::Result<Option<NumberedRow>> {
        while let Some(line) = self.lines.next_line()? {
            self.number += 1;
            let Line::Text { text, is_ended } = line else {
                let cause = format!("it is longer than {LONGEST} bytes");
                return Ok(Some((self.number, Err(cause))));
            };
            let fields = row::split(&text);
            let filled = fields.iter().filter(|field| !field.is_empty()).count();
            let is_title = self.fewest_fields.is_none() && filled < 3 && !text.contains('/');
            // A comment, or the fence round a table that was copied from a chat.
            if filled == 0 || is_title || fields[0].starts_with(['#', '`']) {
                continue;
            }
            let width = fields.len();
            let mut surplus = fields.iter().skip(self.header_width.unwrap_or(width));
            let entry = match Columns::named_by(&fields) {
                Some(columns) => {
                    self.columns = columns.map_err(io::Error::other)?;
                    (self.header_width, self.fewest_fields) = (Some(width), Some(width));
                    continue;
                }
                // A truncated row may still look valid, with 15 for a rating of 1500.
                None if !is_ended && self.fewest_fields.is_some_and(|least| width < least) => {
                    Err("the file ends in the middle of this row; download it again".into())
                }
                None if !text.matches('"').count().is_multiple_of(2) => {
                    Err("a quote is left open; keep each row on one line".into())
                }
                None if surplus.any(|field| !field.is_empty()) => Err(
                    "it has more fields than the header; put one that has a comma in quotes".into(),
                ),
                None => self.columns.read(&fields),
            };
            if entry.is_ok() {
                self.fewest_fields = Some(width.min(self.fewest_fields.unwrap_or(width)));
            }
            return Ok(Some((self.number, entry)));
        }
        Ok(None)
    }
}

fn unpacked<'a>(mut source: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut head = Vec::new();
    source.by_ref().take(HEAD as u64).read_to_end(&mut head)?;
    let whole = Cursor::new(head.clone()).chain(source);
    let other = match head[..] {
        // A frame, or one of the skippable frames that a parallel compressor puts before each.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            return Ok(Box::new(zstd::Decoder::new(whole)?));
        }
        [0x1f, 0x8b, ..] => "a gzip archive",
        [b'B', b'Z', b'h', b'9', ..] => "a bzip2 archive",
        [b'P', b'K', 3, 4, ..] => "a zip archive or a workbook",
        _ => return Ok(Box::new(whole)),
    };
    Err(io::Error::other(format!(
        "it is {other}; give the CSV file itself, plain or compressed with zstd"
    )))
}

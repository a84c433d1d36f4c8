//! Reading the Lichess puzzle file as a stream, one line for each puzzle.

mod lines;
mod row;

use std::io::{self, Read};

use self::lines::{LONGEST, Lines};
use self::row::Columns;
pub use self::row::Entry;

pub struct Reader<'a> {
    lines: Lines<'a>,
    columns: Columns,
    /// The fewest fields that a header or a sound row has had.
    narrowest: Option<usize>,
}

/// A line's number, and its puzzle or why it has none.
pub type Row = (u64, Result<Entry, String>);

impl<'a> Reader<'a> {
    pub fn new(source: impl Read + 'a) -> io::Result<Self> {
        Ok(Self {
            lines: Lines::new(source)?,
            columns: Columns::LICHESS,
            narrowest: None,
        })
    }

    pub fn next_row(&mut self) -> io::Result<Option<Row>> {
        while let Some(line) = self.lines.next_line()? {
            let Some(text) = line.text else {
                let cause = format!("it is longer than {LONGEST} bytes");
                return Ok(Some((line.number, Err(cause))));
            };
            let fields = row::split(&text);
            let filled = fields.iter().filter(|field| !field.is_empty()).count();
            let is_title = self.narrowest.is_none() && filled < 3 && !text.contains('/');
            // A comment, or the fence round a table that was copied from a chat.
            if filled == 0 || is_title || fields[0].starts_with(['#', '`']) {
                continue;
            }
            let width = fields.len();
            let entry = match Columns::named_by(&fields) {
                Some(columns) => {
                    self.columns = columns.map_err(io::Error::other)?;
                    self.narrowest = Some(width);
                    continue;
                }
                // What is left of such a row may look sound, with 15 for a rating of 1500.
                None if !line.is_ended && self.narrowest.is_some_and(|least| width < least) => {
                    Err("the file ends in the middle of this row; download it again".into())
                }
                None if !text.matches('"').count().is_multiple_of(2) => {
                    Err("a quote is left open; keep each row on one line".into())
                }
                None => self.columns.read(&fields),
            };
            if entry.is_ok() {
                self.narrowest = Some(self.narrowest.map_or(width, |least| least.min(width)));
            }
            return Ok(Some((line.number, entry)));
        }
        Ok(None)
    }
}

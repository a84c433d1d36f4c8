//! The games of a file, one at a time.

use std::io::Read;
use std::iter::FusedIterator;
use std::mem;

use super::assemble::assemble;
use super::error::Cause;
use super::open::{Lines, open};
use super::split::Splitter;
use super::{Parsed, ReadError};
use crate::chess::notation::Letters;
use crate::decode::{CodePage, Line};

/// An iterator over the games of a file, which holds one game in memory at a time. A game that
/// cannot be read gives one error, and the next is read as usual. A file with no game gives one too.
pub(crate) struct Reader<R> {
    source: Source<R>,
    splitter: Splitter,
    letters: Letters,
    /// How many games have been given out, good or bad.
    games: usize,
    /// The one that was chosen for text that is not Unicode.
    code_page: Option<CodePage>,
    encoding_warning: EncodingWarning,
}

/// A file gets at most one warning about its encoding.
#[derive(PartialEq, Eq)]
enum EncodingWarning {
    NotNeeded,
    Due,
    Given,
}

enum Source<R> {
    Unopened(R),
    Open(Box<Lines<R>>),
    Finished,
}

impl<R: Read> Reader<R> {
    /// Reads `source`, in which the pieces have these `letters`.
    pub fn new(source: R, letters: Letters) -> Self {
        Self {
            source: Source::Unopened(source),
            splitter: Splitter::new(letters),
            letters,
            games: 0,
            code_page: None,
            encoding_warning: EncodingWarning::NotNeeded,
        }
    }

    /// Reads what is not Unicode in `code_page`. With none, the first such text gets a warning.
    pub fn encoded(self, code_page: Option<CodePage>) -> Self {
        Self {
            code_page: code_page.and_then(CodePage::if_legacy),
            ..self
        }
    }

    /// Reads one more line. False once there are none.
    fn advance(&mut self) -> Result<bool, Cause> {
        let mut lines = match mem::replace(&mut self.source, Source::Finished) {
            Source::Unopened(source) => Box::new(open(source)?),
            Source::Open(lines) => lines,
            Source::Finished => return Ok(false),
        };
        lines.code_page = self.code_page.unwrap_or_default();
        let mut is_ascii = true;
        match lines.next_line()? {
            Some(Line::Text { text, .. }) => {
                is_ascii = text.is_ascii();
                self.splitter.feed(&text);
            }
            Some(Line::TooLong) => self.splitter.feed_too_long(),
            None if self.splitter.finish() + self.games == 0 => return Err(Cause::NoGame),
            None => return Ok(true),
        }
        let was_guessed = self.code_page.is_none() && lines.used_code_page;
        let was_overruled = self.code_page.is_some() && !lines.used_code_page && !is_ascii;
        if (was_guessed || was_overruled) && self.encoding_warning == EncodingWarning::NotNeeded {
            self.encoding_warning = EncodingWarning::Due;
        }
        self.source = Source::Open(lines);
        Ok(true)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Parsed, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(raw) = self.splitter.pop() {
                self.games += 1;
                let parsed = assemble(raw, self.games, self.letters);
                let mut parsed = parsed.map_err(|error| ReadError::in_game(self.games, error));
                if self.encoding_warning == EncodingWarning::Due {
                    self.encoding_warning = EncodingWarning::Given;
                    let warning = match self.code_page {
                        Some(chosen) => format!(
                            "Some lines are valid Unicode, so they were not read as {chosen}. Check \
                             their letters."
                        ),
                        None => CodePage::default().warning(),
                    };
                    match &mut parsed {
                        Ok(parsed) => parsed.warnings.push(warning),
                        Err(error) => error.warning = Some(warning),
                    }
                }
                return Some(parsed);
            }
            match self.advance() {
                Ok(true) => {}
                Ok(false) => return None,
                Err(cause) => return Some(Err(ReadError::in_file(cause))),
            }
        }
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

//! Sorting the text among the moves into numbers, words, glyphs, variations and closing words.

use std::mem;

use super::{Before, Splitter, Stage};
use crate::chess::pgn::error::Cause;
use crate::chess::pgn::raw::{Annotation, Gap};
use crate::chess::pgn::words::{self, Number};
use crate::chess::pgn::{MOST_PLIES, marks, prose};

/// The most words in the main line or a variation: ten to a ply is ample for the wordiest book.
const MOST_WORDS: usize = MOST_PLIES * 10;

impl Splitter {
    /// Reads the first thing in `text` and returns the rest, or all of it if a new game begins.
    pub(super) fn read_movetext<'a>(
        &mut self,
        text: &'a str,
        gap: Gap,
        starts_line: bool,
    ) -> &'a str {
        let in_variation = !self.game.open.is_empty();
        if !in_variation && self.is_prose(text, gap, starts_line) {
            // A book's notes quote moves, but prose in PGN is more likely to have run into them.
            let resumes = self.is_tagged() || !starts_line;
            let at_number = self.last_number().filter(|_| resumes);
            return self.prose(text, at_number);
        }
        if starts_line && self.is_new_row(text) {
            let rows = mem::take(&mut self.game.rows);
            self.end_game();
            (self.game.rows, self.game.stage) = (rows, Stage::Moves);
        }
        self.before = Before::Moves;
        match text.as_bytes()[0] {
            b'(' => return self.parenthesis(text, gap, starts_line),
            b')' => self.close_variation(),
            b'}' => self.error(Cause::Unopened('{', '}').at(self.line)),
            b'$' => return self.numeric_glyph(text),
            b'A'..=b'Z' | b'a'..=b'z' => return self.word(text, gap),
            _ => return self.numeral(text, gap, starts_line),
        }
        &text[1..]
    }

    fn last_number(&mut self) -> Option<u32> {
        self.movetext().number.map(|number| number.value)
    }

    /// Whether `value` is the last move number or the next.
    pub(super) fn is_due(&mut self, value: u32) -> bool {
        matches!(
            value.checked_sub(self.last_number().unwrap_or(0)),
            Some(0 | 1)
        )
    }

    fn is_prose(&mut self, text: &str, gap: Gap, starts_line: bool) -> bool {
        if prose::is_closing(text, starts_line) {
            // But not in `B. takes the Gambit P.`
            let written = self.movetext().written();
            return !(written.ends_with(" takes") || written.ends_with(" to"));
        }
        // The words of a comment say nothing of what stands before it.
        let is_variation = text.starts_with('(');
        let text = (text.split(|c| c == '{' || c == ';' && is_variation).next()).unwrap_or(text);
        // In PGN a line may break anywhere, so only a paragraph of its own can be a note.
        if gap == Gap::Space || (self.is_tagged() && self.before == Before::Moves) {
            return false;
        }
        match words::number(text, false) {
            Some((number, _)) if !starts_line || number.value == 1 || self.is_due(number.value) => {
                false
            }
            Some((_, rest)) => {
                prose::is_sentence(rest)
                    && !prose::is_closing(rest, false)
                    && !prose::begins_with_move(rest)
            }
            None if starts_line && self.before == Before::Prose => {
                !prose::opens_with_whole_move(text)
            }
            None => {
                let is_paragraph = starts_line && self.before == Before::Blank && !self.is_tagged();
                let is_heading = || {
                    is_paragraph
                        && !text.starts_with(['(', ')', '$', '.', '…'])
                        && !prose::resembles_move(text)
                        && !prose::begins_with_move(words::first(text).1)
                        && words::result(text).is_none()
                };
                (prose::is_sentence(text) || is_heading()) && !prose::begins_with_move(text)
            }
        }
    }

    fn is_new_row(&mut self, text: &str) -> bool {
        let main = &self.game.raw.main;
        let bare = !self.is_tagged() && main.number.is_none() && self.game.open.is_empty();
        bare && words::number(text, false).is_none()
            && self
                .game
                .rows
                .restart(text, self.before == Before::Blank, self.letters)
            && !main.words.is_empty()
    }

    /// Reads what may be a result, a move number, or a rank with a space between it and its file.
    fn numeral<'a>(&mut self, text: &'a str, gap: Gap, starts_line: bool) -> &'a str {
        let in_variation = !self.game.open.is_empty();
        let (first, rest) = words::first(text);
        if marks::is_time(first) {
            self.annotate(Annotation::Comment(first.to_owned()));
            return rest;
        }
        if !in_variation && let Some(rest) = self.unusual_result(text) {
            return rest;
        }
        let number = words::number(text, in_variation);
        if let Some((
            Number {
                value: value @ ..10,
                ..
            },
            _,
        )) = number
        {
            let may_be_number =
                gap != Gap::Space && (self.is_due(value) || (starts_line && value == 1));
            let movetext = self.movetext();
            if !may_be_number && !movetext.numbered && words::lacks_rank(movetext.written()) {
                return self.word(text, gap);
            }
        }
        if let Some((score, rest)) = words::result(text) {
            if !in_variation {
                (self.game.raw.result, self.game.stage) = (Some(score), Stage::Over);
            }
            return rest.trim_start_matches('.');
        }
        match number {
            Some((number, rest)) if self.restarts(number, rest, starts_line) => text,
            Some((number, rest)) => {
                self.number(number);
                rest
            }
            None => self.word(text, gap),
        }
    }

    /// Ends the game if `text` begins with a forfeit or a result that we cannot store.
    fn unusual_result<'a>(&mut self, text: &'a str) -> Option<&'a str> {
        /// `1-0 (forfeit)`, with room for spaces.
        const LONGEST: usize = 20;

        let (first, rest) = words::first(text);
        if ["1/2-0", "0-1/2", "-/-"].contains(&&*words::plain(first)) {
            // As closing words, it is kept and gets a warning.
            self.prose(first, None);
            self.game.stage = Stage::Over;
            return Some(rest);
        }
        // Without a letter it may be castling or a glyph, which only the whole game shows.
        let forfeit = |written: &str| {
            let is_worded = written.len() <= LONGEST && written.contains(char::is_alphabetic);
            is_worded.then(|| words::forfeit(written)).flatten()
        };
        let (score, rest) =
            (forfeit(text).map(|it| (it, ""))).or_else(|| Some((forfeit(first)?, rest)))?;
        (self.game.raw.forfeit, self.game.stage) = (Some(score), Stage::Over);
        Some(rest)
    }

    pub(super) fn number(&mut self, number: Number) {
        let movetext = self.movetext();
        (movetext.number, movetext.numbered) = (Some(number), true);
    }

    /// Ends the current game if `number`, with `rest` after it, begins another.
    pub(super) fn restarts(&mut self, number: Number, rest: &str, starts_line: bool) -> bool {
        let is_first = number.value <= 1 && !number.is_blacks() && self.game.open.is_empty();
        let main = &self.game.raw.main;
        let Some(last) = main.words.last().filter(|_| is_first) else {
            return false;
        };
        if main.number.is_some_and(|number| number.value == 0) {
            return false;
        }
        // Where both columns are numbered, Black's first move is a 1 too.
        let answers = main.number.is_some_and(|number| number.value == 1);
        let opens = || prose::begins_with_first_move(rest, self.letters);
        let is_new = if answers {
            starts_line && opens()
        } else {
            (starts_line && number.dots > 0) || opens()
        };
        if !is_new {
            return false;
        }
        let after_title = match main.leading.last() {
            Some(Annotation::Prose(title)) => title.line == last.line,
            _ => false,
        };
        let stray = main.number.is_none() && main.words.len() < prose::MOST_WORDS_IN_A_MOVE;
        if starts_line && !self.is_tagged() && (after_title || stray) {
            // Those moves were a title's, as in `The Sicilian, 1. e4 c5` or `King's Pawn One Game`.
            self.game.raw.main.turn_into_comment();
            return false;
        }
        self.end_game();
        true
    }

    fn numeric_glyph<'a>(&mut self, text: &'a str) -> &'a str {
        let rest = text[1..].trim_start_matches(|c: char| c.is_ascii_digit());
        let written = &text[..text.len() - rest.len()];
        match written[1..].parse() {
            Ok(glyph) => self.annotate(Annotation::Glyph(glyph)),
            Err(_) => self.annotate(Annotation::Comment(written.to_owned())),
        }
        rest
    }

    fn word<'a>(&mut self, text: &'a str, gap: Gap) -> &'a str {
        let (written, mut rest) = words::first(text);
        if written == "RR" {
            self.annotate(Annotation::Glyph(marks::EDITORS_REMARK));
            return rest;
        }
        if let Some(stem) = marks::without_novelty(written) {
            self.word(stem, gap);
            self.annotate(Annotation::Glyph(marks::NOVELTY));
            return rest;
        }
        if written.ends_with(|c: char| c.is_ascii_alphanumeric())
            && written.bytes().all(|byte| byte.is_ascii_alphanumeric())
        {
            self.push(written, gap);
            return rest;
        }
        let glued = written
            .rfind(['#', '+'])
            .filter(|at| words::result(&written[at + 1..]).is_some());
        let written = glued.map_or(written, |at| &written[..=at]);
        rest = &text[written.len()..];

        let plain = words::plain(written).replace('_', "");
        let word = plain
            .trim_start_matches('.')
            .trim_end_matches(['"', '\'', '*']);
        let word = if word.ends_with("..") {
            word.trim_end_matches('.')
        } else {
            word
        };
        let promotes = || word.ends_with('=') && words::first(rest).0.len() == 1;
        let (word, glyphs) = if promotes() {
            (word, Vec::new())
        } else {
            words::glyphs(word)
        };
        if !word.is_empty() && !self.stands_for_white(word) {
            self.push(word, gap);
        }
        for glyph in glyphs {
            self.annotate(Annotation::Glyph(glyph));
        }
        rest
    }

    /// Whether `word` is a dash in the place of a move already given, as in `7. —— P-K4`.
    fn stands_for_white(&mut self, word: &str) -> bool {
        let movetext = self.movetext();
        let earlier = || movetext.words.iter().rev().find_map(|word| word.number);
        let repeated = |number: Number| {
            !number.is_blacks() && earlier().is_some_and(|earlier| earlier.value == number.value)
        };
        movetext.numbered
            && word.bytes().all(|byte| byte == b'-')
            && movetext.number.is_some_and(repeated)
    }

    pub(super) fn push(&mut self, word: &str, gap: Gap) {
        let line = self.line;
        self.movetext().push(word, gap, line);
        if self.movetext().words.len() > MOST_WORDS {
            self.refuse(Cause::TooLong);
        }
    }
}

//! The text that is not moves: tags, titles and remarks.

use super::comment::BRACKETS;
use super::{Before, Splitter, Stage};
use crate::chess::pgn::error::Cause;
use crate::chess::pgn::prose::{self, Resume};
use crate::chess::pgn::raw::{Annotation, Prose, RawGame};
use crate::chess::pgn::{MOST_TAGS, tags, words};
use crate::chess::{FenError, Position, Variant, is_link};

impl Splitter {
    /// Reads what stands before a game's moves, or finds that they begin.
    pub(super) fn heading<'a>(&mut self, text: &'a str) -> &'a str {
        if self.game.stage == Stage::Over {
            self.end_game();
        }
        let tagged = self.is_tagged();
        // An EPD file has a position on each line.
        let follows_fen = matches!(&self.game.raw.tags[..], [(name, _)] if name == "FEN");
        if (!tagged || follows_fen)
            && let Some((fen, rest)) = self.split_at_fen(text)
        {
            if follows_fen {
                self.end_game();
            }
            self.tag("FEN", fen.to_owned());
            return rest;
        }
        let link = text
            .split_whitespace()
            .next()
            .filter(|&it| !tagged && is_link(it));
        let read = link.map(|link| Position::from_fen(link, Variant::Standard));
        if let Some(Err(error @ FenError::OtherVariant(_))) = read {
            self.error(Cause::Fen(error).at(self.line));
        }
        if let Some((_, rest)) = words::result(text).filter(|_| !tagged) {
            return rest;
        }
        if prose::opens_moves(text, tagged, self.letters) {
            self.game.stage = Stage::Moves;
            return text;
        }
        self.prose(text, None)
    }

    /// The FEN that `text` begins with, and any moves that follow it on its line.
    fn split_at_fen<'a>(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        /// Its six fields, and a few spaces to spare.
        const MOST_GAPS: usize = 10;

        let text = text.strip_prefix("FEN").unwrap_or(text);
        let text = text.trim_start_matches([':', ' ']);
        let is_fen = |fen| Position::from_fen(fen, Variant::Standard).is_ok();
        let has_moves =
            |&(_, rest): &(&str, &str)| prose::opens_moves(rest.trim_start(), false, self.letters);
        if is_fen(text) {
            return (text.split_once(';').filter(has_moves)).or(Some((text, "")));
        }
        let gaps = text.match_indices(' ').take(MOST_GAPS);
        let splits = gaps.map(|(at, _)| text.split_at(at));
        splits
            .filter(|(fen, _)| is_fen(fen))
            .last()
            .filter(has_moves)
    }

    /// Keeps the words that `text` begins with, which are not moves.
    pub(super) fn prose<'a>(&mut self, text: &'a str, at_number: Option<u32>) -> &'a str {
        let resume = Resume {
            letters: self.letters,
            at_result: self.is_tagged() || self.game.stage == Stage::Moves,
            at_number,
        };
        let (said, rest) = prose::split(text, resume);
        self.annotate(Annotation::Prose(Prose {
            text: said.to_owned(),
            line: self.line,
            after_blank: self.before == Before::Blank,
        }));
        self.before = Before::Prose;
        rest
    }

    /// Reads a tag, a remark in brackets, or a footnote's mark, which is dropped.
    pub(super) fn bracket<'a>(&mut self, text: &'a str) -> &'a str {
        if let Some((name, value, rest)) = tags::read(text) {
            self.tag(name, value);
            return rest;
        }
        match text[1..].find(['[', ']']).map(|end| text.split_at(end + 1)) {
            Some((remark, rest)) if rest.starts_with(']') => {
                if remark.len() > "[123".len() {
                    self.annotate(Annotation::Comment(format!("{remark}]")));
                }
                &rest[1..]
            }
            _ if self.game.stage != Stage::Moves && !self.is_tagged() => self.heading(&text[1..]),
            _ => self.open_comment(&text[1..], BRACKETS),
        }
    }

    /// Whether `line` is a book's note under its mark, as in `[A] P. to Q's 4th is better.`
    pub(super) fn is_footnote(&self, line: &str) -> bool {
        matches!(line.as_bytes(), [b'[', b'A'..=b'Z', b']', b' ', ..])
            && self.game.stage == Stage::Moves
            && !self.is_tagged()
    }

    fn tag(&mut self, name: &str, value: String) {
        // A game may be tags alone, with no result to end it.
        let fresh_start = self.before != Before::Tag || name == "Event";
        let repeated = || tags::find(&self.game.raw.tags, name).is_some();
        if self.game.stage != Stage::Heading || (fresh_start && repeated()) {
            self.end_game();
        }
        self.before = Before::Tag;
        let RawGame {
            tags,
            tag_lines,
            main,
            ..
        } = &mut self.game.raw;
        if tags.is_empty() {
            // Words above the tags are the file's title, not this game's.
            main.leading
                .retain(|annotation| !matches!(annotation, Annotation::Prose(_)));
        }
        tags.push((name.to_owned(), value));
        tag_lines.push(self.line);
        if tags.len() > MOST_TAGS {
            self.refuse(Cause::TooManyTags);
        }
    }
}

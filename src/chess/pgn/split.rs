//! Splitting lines of text into raw games: where each begins, and where it ends.

mod comment;
mod decoration;
mod heading;
mod movetext;
mod parentheses;
mod rows;

use std::collections::VecDeque;
use std::mem;

use self::comment::{BRACES, Comment, Progress};
use self::decoration::{is_diagram, is_fence_label, is_rule};
use self::rows::Rows;
use super::error::{Cause, GameError};
use super::raw::{Annotation, Gap, Movetext, RawGame};
use super::{MOST_BYTES, prose, tags, words};
use crate::chess::Color;
use crate::chess::notation::Letters;

/// How many lines above a game with no tags are kept as its title.
const TITLE_LINES: usize = 16;

/// Takes a file a line at a time, and gives out each game once it has ended.
#[derive(Default)]
pub(super) struct Splitter {
    letters: Letters,
    done: VecDeque<RawGame>,
    game: Game,
    /// The number of the current line.
    line: usize,
    before: Before,
}

/// All that is known of the current game.
#[derive(Default)]
struct Game {
    raw: RawGame,
    stage: Stage,
    bytes: usize,
    /// The variations that are open, each with the line on which it opened.
    open: Vec<(Movetext, usize)>,
    comment: Option<Comment>,
    rows: Rows,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    /// Tags and titles.
    #[default]
    Heading,
    Moves,
    /// The result has been read, and only a comment can follow.
    Over,
    /// The game has been refused, and the rest of it is being passed over.
    Refused {
        tagged: bool,
    },
}

/// What came last before the current text.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Before {
    #[default]
    Blank,
    Tag,
    Prose,
    Moves,
}

impl Splitter {
    pub fn new(letters: Letters) -> Self {
        Self {
            letters,
            ..Self::default()
        }
    }

    /// The next game that has ended.
    pub fn pop(&mut self) -> Option<RawGame> {
        self.done.pop_front()
    }

    pub fn feed(&mut self, line: &str) {
        self.line += 1;
        let mut text = line.trim_matches(|c: char| !c.is_ascii_graphic() && words::is_space(c));
        if matches!(self.game.stage, Stage::Refused { .. }) && !self.recovers(text) {
            return;
        }
        self.game.bytes += line.len() + 1;
        if let Some(comment) = &mut self.game.comment {
            match comment.feed(text) {
                Progress::Open => text = "",
                Progress::Closed(rest) => text = self.close_comment(rest),
                Progress::Abandoned => return self.abandon_comment(),
            }
        } else if text.is_empty()
            || is_rule(text) && !matches!(text, "+--" | "--+")
            || is_diagram(text)
        {
            text = "";
            self.before = Before::Blank;
            if self.game.stage == Stage::Over {
                self.end_game();
            }
        } else if text.starts_with('%') {
            text = "";
        }
        self.scan(text.trim_start_matches(['>', ' ']));

        let Game {
            raw,
            stage,
            comment,
            bytes,
            ..
        } = &mut self.game;
        if *stage == Stage::Heading && raw.tags.is_empty() && comment.is_none() {
            let title = &mut raw.main.leading;
            title.drain(..title.len().saturating_sub(TITLE_LINES));
            *bytes = 0;
        } else if *bytes > MOST_BYTES {
            self.refuse(Cause::TooBig);
        }
    }

    /// Takes the place of [`Self::feed`] for a line past the limit.
    pub fn feed_too_long(&mut self) {
        self.line += 1;
        if self.game.stage == Stage::Over {
            self.end_game();
        }
        self.refuse(Cause::TooBig);
    }

    /// Marks the end of the file, and says how many games are still to be given out.
    pub fn finish(&mut self) -> usize {
        while self.game.comment.is_some() {
            self.abandon_comment();
        }
        self.close_game();
        self.done.len()
    }

    fn scan(&mut self, mut text: &str) {
        let mut starts_line = true;
        while !matches!(self.game.stage, Stage::Refused { .. }) {
            let start = text.trim_start_matches(words::is_space);
            let space = &text[..text.len() - start.len()];
            let blank = space.trim_start_matches(',');
            let narrow = !starts_line && blank != "\t" && blank.chars().nth(1).is_none();
            let Some(first) = start.chars().next() else {
                return;
            };
            text = match first {
                _ if space.ends_with("```") && is_fence_label(start) => words::first(start).1,
                '{' => self.open_comment(&start[1..], BRACES),
                ';' if self.is_separator(space, &start[1..]) => &start[1..],
                ';' => return self.annotate(Annotation::Comment(start[1..].trim().to_owned())),
                '[' if starts_line && self.is_footnote(start) => self.prose(start, None),
                '[' => self.bracket(start),
                _ if words::unquoted(start).len() < start.len() => words::unquoted(start),
                _ if self.game.stage == Stage::Moves => {
                    let gap = if narrow { Gap::Space } else { Gap::Wide };
                    let rest = self.read_movetext(start, gap, starts_line);
                    starts_line &= rest.len() == start.len();
                    rest
                }
                _ => self.heading(start),
            };
        }
    }

    /// Whether a semicolon is a book's, as in `1. e4, e5; 2. Nf3`, and so begins no comment.
    fn is_separator(&self, space: &str, rest: &str) -> bool {
        let next = words::number(rest.trim_start(), false).map(|(number, _)| number.value);
        let last = self.game.raw.main.number.map(|number| number.value);
        space.is_empty() && next.is_some() && next == last.and_then(|last| last.checked_add(1))
    }

    fn open_comment<'a>(&mut self, text: &'a str, signs: (char, char)) -> &'a str {
        let comment = self.game.comment.insert(Comment::new(self.line, signs));
        match comment.feed(text) {
            Progress::Closed(rest) => self.close_comment(rest),
            _ => "",
        }
    }

    fn close_comment<'a>(&mut self, rest: &'a str) -> &'a str {
        if let Some(comment) = self.game.comment.take() {
            self.annotate(Annotation::Comment(comment.into_text()));
        }
        rest
    }

    /// Fails the game whose comment is never closed, and reads again what the comment swallowed.
    fn abandon_comment(&mut self) {
        let Some(comment) = self.game.comment.take() else {
            return;
        };
        let (open, close) = comment.signs;
        self.error(Cause::Unclosed(open, close).at(comment.line));
        self.end_game();
        let swallowed = comment.into_next_games();
        self.line -= swallowed.len();
        swallowed.iter().for_each(|line| self.feed(line));
    }

    fn is_tagged(&self) -> bool {
        !self.game.raw.tags.is_empty()
    }

    /// The innermost variation that is open, or else the main line.
    fn movetext(&mut self) -> &mut Movetext {
        let Game { open, raw, .. } = &mut self.game;
        open.last_mut()
            .map_or(&mut raw.main, |(movetext, _)| movetext)
    }

    fn annotate(&mut self, annotation: Annotation) {
        self.movetext().annotations().push(annotation);
    }

    fn error(&mut self, error: GameError) {
        self.game.raw.error.get_or_insert(error);
    }

    /// Reports a game that is past a limit at once, without waiting for its end.
    fn refuse(&mut self, cause: Cause) {
        if !matches!(self.game.stage, Stage::Refused { .. }) {
            let tagged = self.is_tagged();
            self.error(cause.at(self.line));
            self.end_game();
            self.game = Game {
                stage: Stage::Refused { tagged },
                ..Game::default()
            };
        }
    }

    /// Whether a new game begins with this line, after one that was refused.
    fn recovers(&mut self, text: &str) -> bool {
        let is_tag = tags::begins(text);
        let is_first = words::number(text, false).is_some_and(|(number, _)| number.value == 1);
        let untagged = self.game.stage == Stage::Refused { tagged: false };
        if (is_tag && self.before != Before::Tag) || (is_first && untagged) {
            self.game = Game::default();
            return true;
        }
        self.before = if is_tag { Before::Tag } else { Before::Moves };
        false
    }

    /// Ends the current game, where another follows it.
    fn end_game(&mut self) {
        // Closing words stay with the game; a paragraph after them is the next one's title.
        let is_title = |annotation: &Annotation| match annotation {
            Annotation::Prose(said) => {
                said.after_blank && prose::stated_result(&said.text, Color::White).is_none()
            }
            _ => false,
        };
        let in_moves = self.game.stage == Stage::Moves;
        let annotations = self.game.raw.main.annotations();
        let start = annotations.iter().position(is_title).filter(|_| in_moves);
        let title = annotations.split_off(start.unwrap_or(annotations.len()));
        self.close_game();
        self.game.raw.main.leading = title;
    }

    fn close_game(&mut self) {
        if let Some(&(_, line)) = self.game.open.first() {
            self.error(Cause::Unclosed('(', ')').at(line));
        }
        let raw = mem::take(&mut self.game).raw;
        if !raw.tags.is_empty() || !raw.main.words.is_empty() || raw.error.is_some() {
            self.done.push_back(raw);
        }
    }
}

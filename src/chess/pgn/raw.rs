//! A game as written: sorted into tags, words and annotations, but not yet played.

use std::ops::Range;

use super::Score;
use super::error::GameError;
use super::words::Number;

#[derive(Debug, Default)]
pub(super) struct RawGame {
    pub tags: Vec<(String, String)>,
    /// The line on which each of the tags stands.
    pub tag_lines: Vec<usize>,
    pub main: Movetext,
    /// The result after the moves.
    pub result: Option<Score>,
    /// A forfeit in its place, such as `1F-0F`.
    pub forfeit: Option<Score>,
    /// The first thing found wrong.
    pub error: Option<GameError>,
}

/// The main line or one variation.
#[derive(Clone, Debug, Default)]
pub(super) struct Movetext {
    /// The words, with one space between them.
    text: String,
    pub words: Vec<Word>,
    /// What comes before the first word.
    pub leading: Vec<Annotation>,
    /// The last move number seen.
    pub number: Option<Number>,
    /// Whether no word has followed that number yet.
    pub numbered: bool,
}

/// A move, or a part of one that was written with spaces.
#[derive(Clone, Debug)]
pub(super) struct Word {
    span: Range<usize>,
    pub line: usize,
    pub gap: Gap,
    /// The move number just before it.
    pub number: Option<Number>,
    /// The `N` or `D` just before it, which was taken for a mark.
    pub after_mark: Option<char>,
    pub annotations: Vec<Annotation>,
}

/// What comes before a word, by how surely it ends the move before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Space,
    /// Several spaces, a tab or a line break.
    Wide,
    /// A move number, a comment or a variation: no move runs across it.
    Break,
}

#[derive(Clone, Debug)]
pub(super) enum Annotation {
    Comment(String),
    /// Words with no braces round them: a title, a note or a book's closing words.
    Prose(Prose),
    Glyph(u8),
    Variation(Box<Movetext>),
}

#[derive(Clone, Debug)]
pub(super) struct Prose {
    pub text: String,
    pub line: usize,
    pub after_blank: bool,
}

impl Movetext {
    pub fn push(&mut self, word: &str, gap: Gap, line: usize) {
        let number = self.number.filter(|_| self.numbered);
        let interrupted = |last: &Word| {
            (last.annotations.iter()).any(|annotation| !matches!(annotation, Annotation::Glyph(_)))
        };
        let breaks = self.numbered || self.words.last().is_none_or(interrupted);
        self.numbered = false;
        self.text.push(' ');
        let start = self.text.len();
        self.text.push_str(word);
        self.words.push(Word {
            span: start..self.text.len(),
            line,
            gap: if breaks { Gap::Break } else { gap },
            number,
            after_mark: None,
            annotations: Vec::new(),
        });
    }

    /// What follows the last word so far.
    pub fn annotations(&mut self) -> &mut Vec<Annotation> {
        (self.words.last_mut()).map_or(&mut self.leading, |word| &mut word.annotations)
    }

    /// The text of these words, which must have no [`Gap::Break`] between them.
    pub fn text(&self, words: Range<usize>) -> &str {
        &self.text[self.words[words.start].span.start..self.words[words.end - 1].span.end]
    }

    pub fn word(&self, index: usize) -> &str {
        self.text(index..index + 1)
    }

    /// Whether no move can run on into the word at `index`, or there is no such word.
    pub fn breaks_at(&self, index: usize) -> bool {
        (self.words.get(index)).is_none_or(|word| word.gap == Gap::Break)
    }

    /// Every word so far.
    pub fn written(&self) -> &str {
        &self.text
    }

    /// Turns the words so far into a leading comment, once they prove not to be moves.
    pub fn turn_into_comment(&mut self) {
        let Self {
            text,
            words,
            mut leading,
            ..
        } = std::mem::take(self);
        leading.push(Annotation::Comment(text));
        leading.extend(words.into_iter().flat_map(|word| word.annotations));
        self.leading = leading;
    }

    /// Writes a variation out as text, so that one that cannot be played is kept as a comment.
    pub fn quote(&self, out: &mut String) {
        let annotations = |annotations: &[Annotation], out: &mut String| {
            for annotation in annotations {
                match annotation {
                    Annotation::Comment(text) | Annotation::Prose(Prose { text, .. }) => {
                        out.push_str(text)
                    }
                    Annotation::Glyph(glyph) => out.push_str(&format!("${glyph}")),
                    Annotation::Variation(inner) => inner.quote(out),
                }
                out.push(' ');
            }
        };
        let number = |number: Option<Number>, out: &mut String| {
            if let Some(Number { value, dots }) = number {
                out.push_str(&format!("{value}{} ", ".".repeat(dots.min(3))));
            }
        };
        out.push('(');
        annotations(&self.leading, out);
        for (index, word) in self.words.iter().enumerate() {
            number(word.number, out);
            out.extend([self.word(index), " "]);
            annotations(&word.annotations, out);
        }
        number(self.number.filter(|_| self.numbered), out);
        out.truncate(out.trim_end().len());
        out.push(')');
    }
}

//! Parentheses, which hold a variation in PGN but a part of a move in a book.

use super::{Splitter, Stage};
use crate::chess::pgn::error::Cause;
use crate::chess::pgn::raw::{Annotation, Gap, Movetext};
use crate::chess::pgn::{MOST_NESTING, marks, prose, words};

/// The longest that a part of a move in parentheses can be, as in `(discovered check)`.
const LONGEST_QUALIFIER: usize = 32;

impl Splitter {
    /// Reads a part of a move, a move number or a footnote's mark, or else opens a variation.
    pub(super) fn parenthesis<'a>(
        &mut self,
        text: &'a str,
        gap: Gap,
        starts_line: bool,
    ) -> &'a str {
        if let Some((number, rest)) = words::number(text, false)
            && (starts_line
                || (self.is_due(number.value)
                    && !self.movetext().written().ends_with(char::is_alphabetic)))
            && !rest.starts_with(['-', 'x'])
            && prose::begins_with_move(rest)
        {
            if self.restarts(number, rest, starts_line) {
                return text;
            }
            self.number(number);
            return rest;
        }
        let nearby = &text[..text.floor_char_boundary(LONGEST_QUALIFIER)];
        if let Some(end) = nearby.find(')') {
            let (group, rest) = (
                words::plain(&text[..=end]).replace('_', ""),
                &text[end + 1..],
            );
            let inside = group[1..group.len() - 1].trim();
            if let Some(("", glyph)) = words::glyph(inside) {
                self.annotate(Annotation::Glyph(glyph));
                return rest;
            }
            if let Some((score, "")) = words::result(inside).filter(|_| self.game.open.is_empty()) {
                (self.game.raw.result, self.game.stage) = (Some(score), Stage::Over);
                return rest;
            }
            if is_qualifier(inside, self.movetext().written(), rest) {
                self.push(&group, gap);
                return rest;
            }
            if marks::is_time(inside) {
                self.annotate(Annotation::Comment(inside.to_owned()));
                return rest;
            }
            if inside == "N" {
                self.annotate(Annotation::Glyph(marks::NOVELTY));
            }
            let mark = inside.trim_end_matches('.');
            if mark.len() == 1 || mark.bytes().all(|byte| byte.is_ascii_digit()) {
                return rest;
            }
        }
        if self.game.open.len() == MOST_NESTING {
            self.refuse(Cause::TooDeep);
        } else {
            self.game.open.push((Movetext::default(), self.line));
        }
        &text[1..]
    }

    pub(super) fn close_variation(&mut self) {
        match self.game.open.pop() {
            Some((variation, _)) => self.annotate(Annotation::Variation(Box::new(variation))),
            None => self.error(Cause::Unopened('(', ')').at(self.line)),
        }
    }
}

/// Whether `inside`, in parentheses between `before` and `after`, is a part of a move.
fn is_qualifier(inside: &str, before: &str, after: &str) -> bool {
    let next = words::plain(words::first(after).0);
    let goes_on = next.starts_with(['-', 'x', '×']) || next == "to" || next == "takes";
    if before.ends_with(|c: char| c.is_alphabetic() || c == '.') && goes_on {
        return true;
    }
    let last = before.rsplit(' ').next().unwrap_or(before);
    match inside.as_bytes() {
        [b'1'..=b'8'] => before.ends_with(char::is_alphabetic),
        [b'a'..=b'z'] => before.ends_with(['1', '8']) && prose::is_move(&format!("e8 ({inside})")),
        // A new piece or a wing, unless it marks a footnote or a diagram.
        [letter @ b'A'..=b'Z'] | [letter @ b'A'..=b'Z', b'.'] => {
            let is_whole = words::names_square(last) || last.contains(|c| matches!(c, '2'..='7'));
            marks::awaits_piece(last) || (b"KQRBN".contains(letter) && !is_whole)
        }
        [] | [b'0'..=b'9', ..] => false,
        _ if words::names_square(inside) => false,
        _ => ["PxP", "P-K8", "Castles"]
            .iter()
            .any(|host| prose::is_move(&format!("{host} ({inside})"))),
    }
}

//! Cutting clean text into words, letters and digits, whatever the spaces between them.

use std::sync::LazyLock;

use super::vocabulary::{Token, VOCABULARY};

/// The tokens of clean text, unless it has a character that no move has.
pub(super) fn tokens(whole: &str) -> Option<Vec<Token>> {
    let (mut tokens, mut text) = (Vec::new(), whole);
    while let Some(first) = text.chars().next() {
        let before = &whole[..whole.len() - text.len()];
        let word = word(text).filter(|&(token, rest)| may_stand_between(token, before, rest));
        let (token, rest) = match word.or_else(|| old_knight(text)) {
            Some((token, rest)) => (Some(token), rest),
            None => (single(first)?, &text[first.len_utf8()..]),
        };
        tokens.extend(token);
        text = rest;
    }
    Some(tokens)
}

/// Books run words together, as in `KtxPch`, but some words must not be found just anywhere.
fn may_stand_between(token: Token, before: &str, after: &str) -> bool {
    let letter = |c: char| c.is_ascii_alphabetic();
    match token {
        // "Done" is not d1, nor "played" `exd`.
        Token::Number(_) | Token::Filler => !before.ends_with(letter) && !after.starts_with(letter),
        // "Deep" is not `dxe` en passant.
        Token::EnPassant => !before.ends_with(['e', 'E']),
        // The French `Chg4` is a knight's move.
        Token::Sign(_) => !before.is_empty(),
        _ => true,
    }
}

/// The token of one character: `Some(None)` if it is to be skipped.
fn single(c: char) -> Option<Option<Token>> {
    match c {
        'a'..='z' | 'A'..='Z' => Some(Some(Token::Letter(c))),
        '1'..='8' => Some(Some(Token::Digit(c as u8 - b'0'))),
        ' ' | '.' | ',' | ';' | '!' | '?' | '`' | '"' | '\'' => Some(None),
        _ => None,
    }
}

/// The vocabulary by first byte, since a book's score needs a look-up at nearly every character.
static BY_INITIAL: LazyLock<[Vec<(Token, &str)>; 256]> = LazyLock::new(|| {
    let mut index = [const { Vec::new() }; 256];
    for &(token, spellings) in VOCABULARY {
        for &word in spellings {
            index[usize::from(word.as_bytes()[0])].push((token, word));
        }
    }
    index
});

fn word(text: &str) -> Option<(Token, &str)> {
    let first = text.as_bytes().first()?.to_ascii_lowercase();
    BY_INITIAL[usize::from(first)]
        .iter()
        .filter_map(|&(token, word)| Some((token, after_word(text, word)?)))
        .min_by_key(|(_, rest)| rest.len())
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let mut parts = word.split(' ');
    let mut rest = after(text, parts.next()?)?;
    for part in parts {
        rest = after(rest.trim_start_matches([' ', '.', '-']), part)?;
    }
    // `Rch1` gives no check, the German `The1` has no article, and "e pawn" is not en passant.
    let ends_in_square = word.len() <= 3
        && word.ends_with(|c| matches!(c, 'a'..='h'))
        && rest.starts_with(|c: char| c.is_ascii_digit());
    let cuts_a_word = word == "e p" && rest.starts_with(['a', 'A', 'l', 'L', 'r', 'R']);
    (!ends_in_square && !cuts_a_word).then_some(rest)
}

/// `Kt` is the letter `N`, unless its `t` begins "to" or "takes".
fn old_knight(text: &str) -> Option<(Token, &str)> {
    let rest =
        after(text, "kt").filter(|_| word(&text[1..]).is_none_or(|(token, _)| !is_link(token)))?;
    let letter = if text.starts_with('K') { 'N' } else { 'n' };
    Some((Token::Letter(letter), rest))
}

fn is_link(token: Token) -> bool {
    matches!(token, Token::To | Token::Takes)
}

fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// A place in a series of tokens. A grammar tries an alternative on a copy.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor<'a> {
    pub rest: &'a [Token],
}

impl Cursor<'_> {
    pub fn peek(self) -> Option<Token> {
        self.rest.first().copied()
    }

    /// Steps over the next token if `meaning` finds one in it.
    pub fn take<T>(&mut self, meaning: impl FnOnce(Token) -> Option<T>) -> Option<T> {
        let found = meaning(self.peek()?)?;
        self.rest = &self.rest[1..];
        Some(found)
    }

    /// Steps over the next token if it is one of `wanted`.
    pub fn skip(&mut self, wanted: &[Token]) -> bool {
        self.take(|token| wanted.contains(&token).then_some(()))
            .is_some()
    }

    /// Runs `rule`, and consumes nothing if it fails.
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = rule(&mut ahead)?;
        *self = ahead;
        Some(found)
    }
}

#[cfg(test)]
mod tests {
    use super::Token::*;
    use super::*;
    use crate::chess::Role;
    use crate::chess::notation::pattern::Check;

    #[test]
    fn words_are_found_without_spaces_but_not_inside_squares() {
        let check = Sign(Check::Plain);
        let table: [(&str, &[Token]); 6] = [
            ("KtxPch", &[Letter('N'), Takes, Letter('P'), check]),
            ("KtakesP", &[Letter('K'), Takes, Letter('P')]),
            ("Rch1", &[Letter('R'), Letter('c'), Letter('h'), Digit(1)]),
            ("e pawn", &[Letter('e'), Man(Role::Pawn)]),
            ("d6e.p.", &[Letter('d'), Digit(6), EnPassant]),
            ("B's 4th.", &[Letter('B'), Possessive, Ordinal(4)]),
        ];
        for (text, expected) in table {
            assert_eq!(tokens(text).unwrap(), expected, "{text}");
        }
        assert_eq!(tokens("e9"), None);
    }
}

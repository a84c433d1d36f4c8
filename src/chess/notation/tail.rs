//! What may follow a move in any notation: the new piece, "en passant" and a check sign.

use super::Letters;
use super::pattern::Pattern;
use super::tokens::Cursor;
use super::vocabulary::Token;
use crate::chess::Role;

/// `pattern` with what the rest of the text adds, if all of the rest is such a tail.
pub(super) fn finish(mut pattern: Pattern, mut at: Cursor, letters: Letters) -> Option<Pattern> {
    while let Some(token) = at.peek() {
        if let Some(role) = at.attempt(|at| new_piece(at, letters)) {
            if pattern
                .promotion
                .replace(role)
                .is_some_and(|said| said != role)
            {
                return None;
            }
            continue;
        }
        match token {
            Token::Open | Token::Close => {}
            Token::EnPassant => pattern.en_passant = true,
            Token::Sign(check) | Token::Gives(check) => {
                pattern.check = pattern.check.max(Some(check));
            }
            // "e8=" and "e8 promotes" leave the piece to be asked for.
            Token::Becomes => {}
            _ => return None,
        }
        at.skip(&[token]);
    }
    (!pattern.en_passant || pattern.promotion.is_none()).then_some(pattern)
}

/// `Q`, `=Q`, `/Q`, "promotes to a queen".
fn new_piece(at: &mut Cursor, letters: Letters) -> Option<Role> {
    let piece = |token| match token {
        Token::Letter(letter) => letters.role(letter),
        Token::Man(role) => Some(role),
        Token::Queens => Some(Role::Queen),
        _ => None,
    };
    at.skip(&[Token::Becomes, Token::Slash, Token::Dash]);
    at.skip(&[Token::To]);
    let after_article = at.attempt(|at| {
        at.skip(&[Token::Letter('a'), Token::Letter('A')]);
        at.take(piece)
    });
    after_article.or_else(|| at.take(piece))
}

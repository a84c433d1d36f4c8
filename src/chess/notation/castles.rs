//! The grammar of castling, which both families of notation share.

use super::pattern::{Action, Pattern, Selector};
use super::tokens::Cursor;
use super::vocabulary::Token;
use super::{Letters, tail};
use crate::chess::{Role, Wing};

pub(super) fn parse(mut at: Cursor) -> Option<Pattern> {
    let wing = match at.attempt(zeros) {
        Some(wing) => Some(wing),
        None => words(&mut at)?,
    };
    let king = Selector::of(Role::King);
    let pattern = Pattern::new(king, Action::Castles(wing), Selector::ANY);
    tail::finish(pattern, at, Letters::English)
        .filter(|pattern| pattern.promotion.is_none() && !pattern.en_passant)
}

/// `O-O`, `0-0-0`, `OO`.
fn zeros(at: &mut Cursor) -> Option<Wing> {
    let zero = |at: &mut Cursor| {
        at.skip(&[Token::Dash]);
        at.skip(&[Token::Zero]).then_some(())
    };
    at.skip(&[Token::Zero]).then_some(())?;
    at.attempt(zero)?;
    Some(at.attempt(zero).map_or(Wing::King, |()| Wing::Queen))
}

/// "Castles", "long castle", "Castles (Q. R.)", "castle on the king's side".
fn words(at: &mut Cursor) -> Option<Option<Wing>> {
    // In "king castles" the king is who does it, not where.
    if let [
        Token::Man(Role::King) | Token::Letter('K'),
        Token::Castles,
        ..,
    ] = at.rest
    {
        at.rest = &at.rest[1..];
    }
    let (mut castles, mut wing) = (false, None);
    while let Some(token) = at.peek() {
        let named = match token {
            Token::Flank(wing) => Some(wing),
            Token::Man(Role::King) | Token::Letter('K' | 'k') => Some(Wing::King),
            Token::Man(Role::Queen) | Token::Queens | Token::Letter('Q' | 'q') => Some(Wing::Queen),
            Token::Man(Role::Rook) | Token::Letter('R' | 'r') if wing.is_some() => None,
            Token::Castles | Token::Side | Token::Possessive | Token::Own => None,
            Token::On | Token::To | Token::Dash | Token::Open | Token::Close => None,
            _ => break,
        };
        if named.is_some() && wing.is_some() && named != wing {
            return None;
        }
        wing = wing.or(named);
        castles |= token == Token::Castles;
        at.skip(&[token]);
    }
    castles.then_some(wing)
}

//! ICCF numerals, the notation of correspondence chess: `5254` is e2 to e4.

use super::pattern::{Action, Pattern, Selector};
use super::vocabulary::Token;
use crate::chess::{File, Rank, Role, Square};

/// The file and rank of each square as digits, then one for the new piece.
pub(super) fn parse(text: &[Token]) -> Option<Pattern> {
    let digits = text.iter().filter(|&&token| token != Token::Dash);
    let indices = digits.map(|token| match token {
        Token::Digit(digit) => Some(usize::from(digit - 1)),
        _ => None,
    });
    let indices: Vec<_> = indices.collect::<Option<_>>()?;
    let (&[from_file, from_rank, to_file, to_rank], rest) = indices.split_first_chunk()?;
    let at = |file: usize, rank: usize| {
        Selector::ANY.within(Square::new(File::ALL[file], Rank::ALL[rank]))
    };
    let mut pattern = Pattern::new(at(from_file, from_rank), Action::Goes, at(to_file, to_rank));
    pattern.promotion = match rest {
        [] => None,
        [piece] => Some(*Role::PROMOTIONS.get(*piece)?),
        _ => return None,
    };
    Some(pattern)
}

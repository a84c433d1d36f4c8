//! The grammar of every form that names squares from a1 to h8: SAN, coordinates, ICCF numerals
//! and plain English, whose words are only longer spellings of the same parts.
//!
//! ```text
//! [man] [origin] [- | to | x] target tail
//! ```
//!
//! A letter may be a piece or a file, so each part yields all of its alternatives.

mod parts;

use parts::{Origin, Parts};

use super::pattern::{Fit, Meaning, Selector};
use super::tokens::Cursor;
use super::vocabulary::Token;
use super::{Letters, descriptive, numerals};
use crate::chess::{File, Rank, Role, Square};

/// A parse in progress.
#[derive(Clone, Copy)]
struct Parse<'a> {
    at: Cursor<'a>,
    letters: Letters,
    /// Whether each piece so far was a capital, and each file was not.
    exact: bool,
}

type Rule<T> = fn(&mut Parse) -> Option<T>;

pub(super) fn parse(at: Cursor, letters: Letters) -> Vec<Meaning> {
    if let Some(pattern) = numerals::parse(at.rest) {
        let fit = Fit::Exact;
        return vec![Meaning { pattern, fit }];
    }
    let start = Parse {
        at,
        letters,
        exact: true,
    };
    let mut meanings = Vec::new();
    for (parse, man) in start.each([|_| Some(Selector::ANY), piece, described_man]) {
        for (mut parse, origin) in
            parse.each([|_| Some(Origin::Unspecified), from_part, from_square])
        {
            let link = parse.at.take(link);
            for (parse, target) in parse.targets(link) {
                let parts = Parts {
                    man,
                    origin,
                    link,
                    target,
                };
                meanings.extend(parts.meaning(at.rest, parse));
            }
        }
    }
    meanings
}

impl Parse<'_> {
    /// The outcome of each of `rules` that applies here.
    fn each<T, const N: usize>(self, rules: [Rule<T>; N]) -> impl Iterator<Item = (Self, T)> {
        rules.into_iter().filter_map(move |rule| {
            let mut ahead = self;
            rule(&mut ahead).map(|found| (ahead, found))
        })
    }

    fn targets(self, link: Option<Token>) -> impl Iterator<Item = (Self, Selector)> {
        let captured = self.each([on_square, victim, described_pawn, |_| Some(Selector::ANY)]);
        self.each([to_square, to_file])
            .chain(captured.filter(move |_| link == Some(Token::Takes)))
    }

    fn file(&mut self) -> Option<File> {
        self.exact &= matches!(self.at.peek()?, Token::Letter('a'..='z'));
        self.at.take(file)
    }

    fn square(&mut self) -> Option<Square> {
        Some(Square::new(self.file()?, self.at.take(rank)?))
    }
}

fn file(token: Token) -> Option<File> {
    match token {
        Token::Letter(letter) => File::from_char(letter.to_ascii_lowercase()),
        _ => None,
    }
}

fn rank(token: Token) -> Option<Rank> {
    match token {
        Token::Digit(number) | Token::Number(number) => Some(Rank::ALL[usize::from(number - 1)]),
        _ => None,
    }
}

fn link(token: Token) -> Option<Token> {
    matches!(token, Token::Dash | Token::To | Token::Takes).then_some(token)
}

/// `N`, `♘`, "knight".
fn piece(parse: &mut Parse) -> Option<Selector> {
    let role = parse.at.take(|token| match token {
        Token::Man(role) => Some(role),
        Token::Letter(letter) => {
            parse.exact &= letter.is_ascii_uppercase() && !parse.letters.may_be_file(letter);
            parse.letters.role(letter)
        }
        _ => None,
    });
    role.map(Selector::of)
}

/// "King's knight", "e-pawn", "g1 knight".
fn described_man(parse: &mut Parse) -> Option<Selector> {
    // Only words count, or `♕bb5` would be the queen's bishop's.
    let is_word =
        |token: &&Token| matches!(token, Token::Man(_) | Token::Queens | Token::Possessive);
    let (words, rest) = (parse.at.rest).split_at(parse.at.rest.iter().take_while(is_word).count());
    if words.len() > 1 {
        let mut names = Cursor { rest: words };
        parse.at.rest = rest;
        return descriptive::longest_man(&mut names).filter(|_| names.rest.is_empty());
    }
    let file = parse.at.take(file)?;
    let rank = parse.at.take(rank);
    parse.at.skip(&[Token::Dash]);
    let role = parse.at.take(|token| match token {
        Token::Man(role) => Some(role),
        _ => None,
    })?;
    let man = Selector::of(role).within(file);
    Some(rank.map_or(man, |rank| man.within(rank)))
}

/// The `g` of `Ngf3`, or the `1` of `N1f3`.
fn from_part(parse: &mut Parse) -> Option<Origin> {
    match parse.at.take(rank) {
        Some(rank) => Some(Origin::Rank(rank)),
        None => parse.file().map(Origin::File),
    }
}

/// `g1`, `(g1)`, "from g1", "on g1".
fn from_square(parse: &mut Parse) -> Option<Origin> {
    parse.at.skip(&[Token::From, Token::On, Token::Open]);
    let square = parse.square()?;
    parse.at.skip(&[Token::Close, Token::Slash]);
    Some(Origin::Square(square))
}

fn to_square(parse: &mut Parse) -> Option<Selector> {
    Some(Selector::ANY.within(parse.square()?))
}

/// The `d` of `exd`.
fn to_file(parse: &mut Parse) -> Option<Selector> {
    Some(Selector::ANY.within(parse.file()?))
}

fn on_square(parse: &mut Parse) -> Option<Selector> {
    parse.at.skip(&[Token::On]).then(|| to_square(parse))?
}

/// The `B` of `NxB`, `Bc6`, "bishop on c6".
fn victim(parse: &mut Parse) -> Option<Selector> {
    let man = piece(parse)?;
    let mut ahead = *parse;
    ahead.at.skip(&[Token::On, Token::Open]);
    let Some(square) = ahead.square() else {
        return Some(man);
    };
    *parse = ahead;
    Some(man.within(square))
}

/// "D-pawn", "d5 pawn". After a square, any other man would be the piece that a pawn becomes.
fn described_pawn(parse: &mut Parse) -> Option<Selector> {
    described_man(parse).filter(|man| man.role == Some(Role::Pawn))
}

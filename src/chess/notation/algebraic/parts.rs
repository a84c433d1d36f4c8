//! Which parts make an algebraic move together, and the pattern that they make.

use super::{Parse, file};
use crate::chess::notation::pattern::{Action, Fit, Meaning, Pattern, Selector};
use crate::chess::notation::vocabulary::Token;
use crate::chess::notation::{Letters, tail};
use crate::chess::{Bitboard, File, Rank, Role, Square};

/// How much of the mover's square is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Unspecified,
    File(File),
    Rank(Rank),
    Square(Square),
}

/// One way to divide a text into the parts of a move.
#[derive(Clone, Copy)]
pub(super) struct Parts {
    pub man: Selector,
    pub origin: Origin,
    pub link: Option<Token>,
    pub target: Selector,
}

impl Parts {
    /// The man who moves, or `None` if nobody writes a move this way.
    fn mover(self, exact: bool, text: &[Token]) -> Option<Selector> {
        let pawn = Selector::of(Role::Pawn);
        let mover = match (self.man.role, self.origin, self.link) {
            (None, Origin::Unspecified, None | Some(Token::To)) => pawn,
            (None, Origin::File(_), Some(Token::Takes)) => pawn,
            (None, Origin::File(_), None) if self.is_pawn_capture() => pawn,
            (None, Origin::Unspecified, Some(Token::Takes)) | (None, Origin::Square(_), _) => {
                self.man
            }
            (None, ..) => return None,
            // `b1c3` and `B1-C3` are coordinates, never a bishop on the first rank.
            (_, Origin::Rank(_), _) if !exact && file(text[0]).is_some() => return None,
            _ => self.man,
        };
        Some(mover.within(self.origin.squares()))
    }

    /// Whether a bare file is followed by the next one, as in `ed` and `exd5`.
    fn is_pawn_capture(self) -> bool {
        let (None, Origin::File(from), Some(to)) =
            (self.man.role, self.origin, self.target.squares.first())
        else {
            return false;
        };
        (from as u8).abs_diff(to.file() as u8) == 1
    }

    /// Whether the target is a square, or a shorter form that people write, and not chat or an
    /// unfinished move. `rest` is what follows it.
    fn has_target(self, exact: bool, text: &[Token], rest: &[Token]) -> bool {
        match (self.target.role, self.target.squares.len()) {
            (_, 1) => true,
            // In `PxQB` and "pawn takes queen" the last name is the victim's, not a promotion.
            (Some(_), _) | (None, 64)
                if matches!(rest, [Token::Letter(_) | Token::Man(_) | Token::Queens, ..]) =>
            {
                false
            }
            // `NexB`, but not "next".
            (Some(_), _) if self.man.role.is_some() && matches!(self.origin, Origin::File(_)) => {
                exact
            }
            // "Takes pawn", but not `:P`.
            (Some(_), _) => !matches!(text, [Token::Takes, Token::Letter(_)]),
            // "Knight takes", but not `Nx`.
            (None, 64) => matches!(text, [Token::Man(_), ..]),
            // `fe` and `feN`, but not "fen".
            (None, _) => {
                self.is_pawn_capture()
                    && (self.link.is_some() || !matches!(rest, [Token::Letter('a'..='z'), ..]))
            }
        }
    }

    /// The meaning of `text`, of which `parse` has taken these parts.
    pub fn meaning(self, text: &[Token], mut parse: Parse) -> Option<Meaning> {
        let mover = self
            .mover(parse.exact, text)
            .filter(|_| self.has_target(parse.exact, text, parse.at.rest))?;
        // Some write the capture last: `Ne5:`.
        let takes = self.link == Some(Token::Takes) || parse.at.skip(&[Token::Takes]);
        let action = if takes { Action::Takes } else { Action::Goes };
        let coordinates = mover.role.is_none() && mover.square().is_some();
        // UCI is English everywhere: `e7e8r` asks for a rook even where R is the king.
        let uci = coordinates && matches!(parse.at.peek(), Some(Token::Letter('r' | 'b')));
        let letters = if uci { Letters::English } else { parse.letters };
        // `B-b4` is what a phone makes of the descriptive `b-b4`, and `B2b4` of `b2b4`.
        let exact = match text {
            [Token::Letter(_), Token::Dash | Token::To, ..] => false,
            [_, rest @ ..] if coordinates => !rest
                .iter()
                .take(3)
                .any(|token| matches!(token, Token::Letter('A'..='Z'))),
            _ => parse.exact,
        };
        Some(Meaning {
            pattern: tail::finish(Pattern::new(mover, action, self.target), parse.at, letters)?,
            fit: Fit::exact_if(exact),
        })
    }
}

impl Origin {
    fn squares(self) -> Bitboard {
        match self {
            Self::Unspecified => Bitboard::FULL,
            Self::File(file) => file.into(),
            Self::Rank(rank) => rank.into(),
            Self::Square(square) => square.into(),
        }
    }
}

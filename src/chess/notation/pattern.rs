//! What a text says about a move, in terms that every notation shares.

use crate::chess::{Bitboard, Role, Square, Wing};

/// One way to understand a text. A part that is not written matches any move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pattern {
    pub mover: Selector,
    pub action: Action,
    /// Where the mover goes, and what it takes there.
    pub target: Selector,
    pub promotion: Option<Role>,
    pub en_passant: bool,
    pub check: Option<Check>,
}

/// Selects squares, and optionally the kind of man that stands on one of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Selector {
    pub squares: Bitboard,
    pub role: Option<Role>,
    /// The wing that a piece is named for, as in "king's rook".
    pub side: Option<Wing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    /// No capture sign, which does not rule a capture out.
    Goes,
    Takes,
    /// A pawn goes so many squares ahead: `K.P. two`.
    Advances(i8),
    /// The check is all that is said: `Q. checks`.
    Checks,
    Castles(Option<Wing>),
}

/// What a check sign claims, from the least specific to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Check {
    Plain,
    Discovered,
    Double,
    Mate,
}

/// One possible meaning of a text, and how well the text's letter case and form fit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Meaning {
    pub pattern: Pattern,
    pub fit: Fit,
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// As the notation is printed.
    Exact,
    /// As it may be typed.
    Loose,
    /// So unlike descriptive notation that any algebraic meaning rules it out.
    Unlikely,
}

impl Pattern {
    pub fn new(mover: Selector, action: Action, target: Selector) -> Self {
        Self {
            mover,
            action,
            target,
            promotion: None,
            en_passant: false,
            check: None,
        }
    }
}

impl Selector {
    pub const ANY: Self = Self {
        squares: Bitboard::FULL,
        role: None,
        side: None,
    };

    /// A man of this role, anywhere.
    pub fn of(role: Role) -> Self {
        Self {
            role: Some(role),
            ..Self::ANY
        }
    }

    /// The same, but only on these squares.
    pub fn within(mut self, squares: impl Into<Bitboard>) -> Self {
        self.squares &= squares.into();
        self
    }

    /// The square, if only one is meant.
    pub fn square(self) -> Option<Square> {
        self.squares.first().filter(|_| !self.squares.several())
    }
}

impl Fit {
    pub fn exact_if(exact: bool) -> Self {
        if exact { Self::Exact } else { Self::Loose }
    }
}

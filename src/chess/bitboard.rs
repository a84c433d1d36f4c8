//! A set of squares in one machine word.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use serde::{Deserialize, Serialize};

use super::{File, Rank, Square};

/// A set of squares. The bit operators also take a square, a file or a rank on their right.
///
/// ```
/// use rookery::chess::{File, Position, Role, Square};
///
/// let pawns = Position::start().board().by_role(Role::Pawn);
/// assert_eq!(Vec::from_iter(pawns & File::E), [Square::E2, Square::E7]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bitboard(pub(super) u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square.
    pub const FULL: Self = Self(!0);
    /// The light squares.
    pub(crate) const LIGHT: Self = Self(0x55aa_55aa_55aa_55aa);
    /// The first rank and the eighth.
    pub(super) const BACK_RANKS: Self = Self(0xff00_0000_0000_00ff);

    /// Whether it holds no square.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it holds both a light square and a dark one.
    pub(crate) fn has_both_shades(self) -> bool {
        (self & Self::LIGHT).any() && (self & !Self::LIGHT).any()
    }

    /// Whether it holds some square.
    pub(crate) const fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether it holds two squares or more.
    pub(crate) const fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// How many squares it holds.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it holds `square`.
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square as u8 & 1 != 0
    }

    /// Its square nearest to a1, rank by rank.
    pub(crate) const fn first(self) -> Option<Square> {
        if self.is_empty() {
            None
        } else {
            Some(Square::ALL[self.0.trailing_zeros() as usize])
        }
    }

    /// Its square nearest to h8, rank by rank.
    pub(crate) const fn last(self) -> Option<Square> {
        if self.is_empty() {
            None
        } else {
            Some(Square::ALL[self.0.ilog2() as usize])
        }
    }

    /// The squares to the left and right of its own.
    #[inline]
    pub(crate) fn beside(self) -> Self {
        (self & !Self::from(File::A)).shifted(-1) | (self & !Self::from(File::H)).shifted(1)
    }

    /// Every square moved by `steps` in the order a1, b1, … h8, so that 8 is one rank up.
    pub(crate) const fn shifted(self, steps: i8) -> Self {
        Self(if steps >= 0 {
            self.0 << steps
        } else {
            self.0 >> -steps
        })
    }
}

impl From<Square> for Bitboard {
    fn from(square: Square) -> Self {
        Self(1 << square as u8)
    }
}

impl From<File> for Bitboard {
    fn from(file: File) -> Self {
        Self(0x0101_0101_0101_0101 << file as u8)
    }
}

impl From<Rank> for Bitboard {
    fn from(rank: Rank) -> Self {
        Self(0xff << (8 * rank as u8))
    }
}

macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident) => {
        impl<T: Into<Bitboard>> $trait<T> for Bitboard {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                Self(self.0.$method(other.into().0))
            }
        }

        impl<T: Into<Bitboard>> $assign_trait<T> for Bitboard {
            fn $assign(&mut self, other: T) {
                self.0.$assign(other.into().0);
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign);
operator!(BitOr bitor, BitOrAssign bitor_assign);
operator!(BitXor bitxor, BitXorAssign bitxor_assign);

impl Not for Bitboard {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, BitOr::bitor)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

/// The squares of a [`Bitboard`], from a1 to h8.
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}

//! The two sides and their men.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};

/// A side. `!color` is the other one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Color {
    /// Moves first.
    White,
    /// Moves second.
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// `white` for White and `black` for Black.
    pub fn pick<T>(self, white: T, black: T) -> T {
        match self {
            Self::White => white,
            Self::Black => black,
        }
    }

    /// The side that a letter of a FEN belongs to: upper case is White's.
    pub(super) fn of_letter(letter: char) -> Self {
        if letter.is_ascii_uppercase() {
            Self::White
        } else {
            Self::Black
        }
    }

    /// The direction in which its pawns move, in ranks.
    pub(crate) fn forward(self) -> i8 {
        self.pick(1, -1)
    }

    /// Its lower-case name. `Display` gives the capitalised one.
    pub fn name(self) -> &'static str {
        self.pick("white", "black")
    }
}

impl Not for Color {
    type Output = Self;

    fn not(self) -> Self {
        self.pick(Self::Black, Self::White)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.pick("White", "Black"))
    }
}

/// A kind of man, whatever its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it all")]
#[rustfmt::skip]
pub enum Role { Pawn, Knight, Bishop, Rook, Queen, King }

impl Role {
    /// From the pawn up to the king.
    #[rustfmt::skip]
    pub const ALL: [Self; 6] = [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// What a pawn may become, the usual choice first.
    pub(crate) const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Rook, Self::Bishop, Self::Knight];

    /// The role with this English letter, in either case.
    pub fn from_char(letter: char) -> Option<Self> {
        let letter = letter.to_ascii_uppercase();
        Self::ALL.into_iter().find(|role| role.char() == letter)
    }

    /// The role with this Unicode chess symbol, of either colour.
    pub(crate) fn from_figurine(symbol: char) -> Option<Self> {
        let has_it = |role: &Self| {
            Color::ALL
                .map(|it| role.of(it).figurine())
                .contains(&symbol)
        };
        Self::ALL.into_iter().find(has_it)
    }

    /// Its upper-case English letter.
    pub const fn char(self) -> char {
        ['P', 'N', 'B', 'R', 'Q', 'K'][self as usize]
    }

    /// Its lower-case English name.
    pub const fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self as usize]
    }

    /// Its customary worth in pawns. The king has none.
    pub(crate) const fn points(self) -> u8 {
        [1, 3, 3, 5, 9, 0][self as usize]
    }

    /// The man of this role on `color`'s side.
    pub const fn of(self, color: Color) -> Piece {
        Piece { color, role: self }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A man of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Piece {
    /// Whose it is.
    pub color: Color,
    /// What it is.
    pub role: Role,
}

impl Piece {
    /// The piece with this FEN letter: upper case for White.
    pub fn from_char(letter: char) -> Option<Self> {
        Some(Role::from_char(letter)?.of(Color::of_letter(letter)))
    }

    /// Its FEN letter.
    pub fn char(self) -> char {
        let letter = self.role.char();
        self.color.pick(letter, letter.to_ascii_lowercase())
    }

    /// Its Unicode chess symbol.
    pub(crate) fn figurine(self) -> char {
        let white = ['♙', '♘', '♗', '♖', '♕', '♔'];
        let black = ['♟', '♞', '♝', '♜', '♛', '♚'];
        self.color.pick(white, black)[self.role as usize]
    }
}

/// One value for each side, indexed by [`Color`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ByColor<T> {
    /// White's.
    pub white: T,
    /// Black's.
    pub black: T,
}

impl<T> ByColor<T> {
    /// Asks `make` for White's value, then for Black's.
    pub fn from_fn(mut make: impl FnMut(Color) -> T) -> Self {
        Self {
            white: make(Color::White),
            black: make(Color::Black),
        }
    }

    /// The first side whose value passes `test`.
    pub(crate) fn find(&self, mut test: impl FnMut(&T) -> bool) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| test(&self[color]))
    }
}

impl<T> Index<Color> for ByColor<T> {
    type Output = T;

    fn index(&self, color: Color) -> &T {
        color.pick(&self.white, &self.black)
    }
}

impl<T> IndexMut<Color> for ByColor<T> {
    fn index_mut(&mut self, color: Color) -> &mut T {
        color.pick(&mut self.white, &mut self.black)
    }
}

//! Files, ranks and the squares where they cross.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Color;

/// A column of the board, from White's left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
#[rustfmt::skip]
pub enum File { A, B, C, D, E, F, G, H }

impl File {
    /// From a to h.
    #[rustfmt::skip]
    pub const ALL: [Self; 8] = [Self::A, Self::B, Self::C, Self::D, Self::E, Self::F, Self::G, Self::H];

    /// The file with this lower-case letter.
    pub fn from_char(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|file| file.char() == letter)
    }

    /// Its lower-case letter.
    pub const fn char(self) -> char {
        (b'a' + self as u8) as char
    }
}

/// A row of the board, from White's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
#[rustfmt::skip]
pub enum Rank { First, Second, Third, Fourth, Fifth, Sixth, Seventh, Eighth }

impl Rank {
    /// From 1 to 8.
    #[rustfmt::skip]
    pub const ALL: [Self; 8] = [
        Self::First, Self::Second, Self::Third, Self::Fourth,
        Self::Fifth, Self::Sixth, Self::Seventh, Self::Eighth,
    ];

    /// The rank with this digit.
    pub fn from_char(digit: char) -> Option<Self> {
        Self::ALL.into_iter().find(|rank| rank.char() == digit)
    }

    /// Its digit.
    pub const fn char(self) -> char {
        (b'1' + self as u8) as char
    }

    /// The same rank counted from `color`'s side: Black's first is the eighth.
    pub(crate) const fn relative_to(self, color: Color) -> Self {
        match color {
            Color::White => self,
            Color::Black => Self::ALL[7 - self as usize],
        }
    }
}

/// One of the 64 squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it all")]
#[rustfmt::skip]
pub enum Square {
    A1, B1, C1, D1, E1, F1, G1, H1,
    A2, B2, C2, D2, E2, F2, G2, H2,
    A3, B3, C3, D3, E3, F3, G3, H3,
    A4, B4, C4, D4, E4, F4, G4, H4,
    A5, B5, C5, D5, E5, F5, G5, H5,
    A6, B6, C6, D6, E6, F6, G6, H6,
    A7, B7, C7, D7, E7, F7, G7, H7,
    A8, B8, C8, D8, E8, F8, G8, H8,
}

impl Square {
    /// From a1 to h8, rank by rank.
    #[rustfmt::skip]
    pub const ALL: [Self; 64] = [
        Self::A1, Self::B1, Self::C1, Self::D1, Self::E1, Self::F1, Self::G1, Self::H1,
        Self::A2, Self::B2, Self::C2, Self::D2, Self::E2, Self::F2, Self::G2, Self::H2,
        Self::A3, Self::B3, Self::C3, Self::D3, Self::E3, Self::F3, Self::G3, Self::H3,
        Self::A4, Self::B4, Self::C4, Self::D4, Self::E4, Self::F4, Self::G4, Self::H4,
        Self::A5, Self::B5, Self::C5, Self::D5, Self::E5, Self::F5, Self::G5, Self::H5,
        Self::A6, Self::B6, Self::C6, Self::D6, Self::E6, Self::F6, Self::G6, Self::H6,
        Self::A7, Self::B7, Self::C7, Self::D7, Self::E7, Self::F7, Self::G7, Self::H7,
        Self::A8, Self::B8, Self::C8, Self::D8, Self::E8, Self::F8, Self::G8, Self::H8,
    ];

    /// The square where `file` crosses `rank`.
    pub const fn new(file: File, rank: Rank) -> Self {
        Self::ALL[rank as usize * 8 + file as usize]
    }

    /// The square with this lower-case name, such as `e4`.
    pub fn from_name(name: &str) -> Option<Self> {
        let &[file, rank] = name.as_bytes() else {
            return None;
        };
        Some(Self::new(
            File::from_char(file.into())?,
            Rank::from_char(rank.into())?,
        ))
    }

    /// Its file.
    pub const fn file(self) -> File {
        File::ALL[self as usize % 8]
    }

    /// Its rank.
    pub const fn rank(self) -> Rank {
        Rank::ALL[self as usize / 8]
    }

    /// Whether it is a light square, as h1 is.
    pub const fn is_light(self) -> bool {
        (self.file() as u8 + self.rank() as u8) % 2 == 1
    }

    /// The square so many files and ranks away, unless that is off the board.
    pub(crate) const fn offset(self, files: i8, ranks: i8) -> Option<Self> {
        let file = (self.file() as i8).saturating_add(files);
        let rank = (self.rank() as i8).saturating_add(ranks);
        match (file, rank) {
            (0..8, 0..8) => Some(Self::ALL[(rank * 8 + file) as usize]),
            _ => None,
        }
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.char().fmt(f)
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.char().fmt(f)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file(), self.rank())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_reads_back() {
        for square in Square::ALL {
            assert_eq!(Square::from_name(&square.to_string()), Some(square));
        }
        assert_eq!(Square::from_name("e9"), None);
        assert_eq!(Square::from_name("é"), None);
    }

    #[test]
    fn each_player_has_a_light_square_at_the_right_hand() {
        assert!(Square::H1.is_light() && Square::A8.is_light());
        assert!(!Square::A1.is_light());
    }

    #[test]
    fn an_offset_does_not_wrap_round_the_edge() {
        assert_eq!(Square::H4.offset(1, 0), None);
        assert_eq!(Square::G1.offset(-1, 2), Some(Square::F3));
    }
}

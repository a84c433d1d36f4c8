//! What a player may choose: the piece letters, and the notation in which moves are shown.

use std::str::FromStr;

use crate::chess::Role;

/// The language of the piece letters in algebraic notation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Letters {
    #[default]
    English,
    German,
    French,
    Spanish,
    Italian,
    Dutch,
}

/// How moves are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Notation {
    /// `Nf3`
    #[default]
    San,
    /// `♘f3`
    Figurine,
    /// `N-KB3`
    Descriptive,
}

/// A name that is none of the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of {0}")]
pub(crate) struct UnknownName(String);

impl Letters {
    pub const ALL: [Self; 6] = [
        Self::English,
        Self::German,
        Self::French,
        Self::Spanish,
        Self::Italian,
        Self::Dutch,
    ];

    /// The language's lower-case English name.
    pub const fn name(self) -> &'static str {
        ["english", "german", "french", "spanish", "italian", "dutch"][self as usize]
    }

    /// The capital for `role`. Only English has one for the pawn.
    pub(super) fn letter(self, role: Role) -> Option<char> {
        let [knight, bishop, rook, queen, king] = match self {
            Self::English => return Some(role.char()),
            Self::German => *b"SLTDK",
            Self::French => *b"CFTDR",
            Self::Spanish | Self::Italian => *b"CATDR",
            Self::Dutch => *b"PLTDK",
        };
        Some(char::from(match role {
            Role::Pawn => return None,
            Role::Knight => knight,
            Role::Bishop => bishop,
            Role::Rook => rook,
            Role::Queen => queen,
            Role::King => king,
        }))
    }

    /// The role with this letter, in either case: the language's own, or else the English one.
    pub(super) fn role(self, letter: char) -> Option<Role> {
        let capital = Some(letter.to_ascii_uppercase());
        (Role::ALL.into_iter())
            .find(|&role| self.letter(role) == capital)
            .or_else(|| Role::from_char(letter))
    }

    /// Whether `letter` is a piece only in English, and as likely a file that a phone capitalised.
    pub(super) fn may_be_file(self, letter: char) -> bool {
        letter == 'B' && self != Self::English
    }
}

impl Notation {
    pub const ALL: [Self; 3] = [Self::San, Self::Figurine, Self::Descriptive];

    /// Its lower-case name.
    pub const fn name(self) -> &'static str {
        ["san", "figurine", "descriptive"][self as usize]
    }
}

impl FromStr for Letters {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        by_name(text, &Self::ALL, Self::name)
    }
}

impl FromStr for Notation {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        by_name(text, &Self::ALL, Self::name)
    }
}

fn by_name<T: Copy>(text: &str, all: &[T], name: fn(T) -> &'static str) -> Result<T, UnknownName> {
    let choices = || all.iter().copied();
    choices()
        .find(|&choice| name(choice).eq_ignore_ascii_case(text.trim()))
        .ok_or_else(|| UnknownName(choices().map(name).collect::<Vec<_>>().join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_read_back_and_a_wrong_one_lists_the_choices() {
        for letters in Letters::ALL {
            assert_eq!(letters.name().parse(), Ok(letters));
        }
        assert_eq!(" Figurine ".parse(), Ok(Notation::Figurine));
        assert_eq!(
            "morse".parse::<Notation>().unwrap_err().to_string(),
            "expected one of san, figurine, descriptive"
        );
    }
}

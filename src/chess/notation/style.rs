//! The notation in which moves are shown.

use std::str::FromStr;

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
pub(crate) struct UnknownName(pub(super) String);

impl Notation {
    pub const ALL: [Self; 3] = [Self::San, Self::Figurine, Self::Descriptive];

    /// Its lower-case name.
    pub const fn name(self) -> &'static str {
        ["san", "figurine", "descriptive"][self as usize]
    }
}

impl FromStr for Notation {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        (Self::ALL.into_iter())
            .find(|choice| choice.name().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| UnknownName(Self::ALL.map(Self::name).join(", ")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_reads_back_and_a_wrong_one_lists_the_choices() {
        assert_eq!(" Figurine ".parse(), Ok(Notation::Figurine));
        assert_eq!(
            "morse".parse::<Notation>().unwrap_err().to_string(),
            "expected one of san, figurine, descriptive"
        );
    }
}

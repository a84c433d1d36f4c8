//! The kinds of tournament, and what people call them.

use serde::{Deserialize, Serialize};

use crate::protocol::{Code, Found, Result, Text, closest, text};
use crate::runtime::{Call, Context, Suggestion};

/// Stored as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Swiss,
    RoundRobin,
    DoubleRoundRobin,
    Knockout,
}

/// Formats that we lack. They are refused, so that nobody gets another under that name.
const UNSUPPORTED: [&str; 14] = [
    "arena",
    "doubleelim",
    "doubleelimination",
    "doubleknockout",
    "doubleko",
    "doubleswiss",
    "gauntlet",
    "keizer",
    "ladder",
    "mcmahon",
    "quadrupleroundrobin",
    "scheveningen",
    "simul",
    "tripleroundrobin",
];

fn letters(typed: &str) -> String {
    (typed.to_lowercase()).replace(|c: char| !c.is_alphanumeric(), "")
}

fn is_unsupported(typed: &str) -> bool {
    UNSUPPORTED.contains(&&*letters(typed))
}

/// The format among the words of `create`. It is used up only if it comes first, since
/// "Winter Swiss" is a name as well.
pub fn find(words: &[&str]) -> Option<Found> {
    // A typo is forgiven only where it cannot be part of a name.
    let ours = Found::phrase(words, 3, |it| Format::spelt(it, words.len() == 1).is_some());
    let unsupported = Found::phrase(words, 3, is_unsupported).filter(|it| match &ours {
        // `double elimination` is no knockout, but `swiss Arena` is a Swiss.
        Some(ours) => it.used.contains(&ours.used.start),
        // With a capital, as in "Winter Arena", it is part of a name.
        None => it.used.start == 0 || !it.value.starts_with(char::is_uppercase),
    });
    let used = match &ours {
        Some(it) if it.used.start == 0 && unsupported.is_none() => it.used.clone(),
        _ => 0..0,
    };
    Some(Found::new(used, unsupported.or(ours)?.value))
}

impl Format {
    const ALL: [Self; 4] = [
        Self::Swiss,
        Self::RoundRobin,
        Self::DoubleRoundRobin,
        Self::Knockout,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Swiss => "Swiss",
            Self::RoundRobin => "round robin",
            Self::DoubleRoundRobin => "double round robin",
            Self::Knockout => "knockout",
        }
    }

    /// Letters only, since people differ on spaces and hyphens.
    fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Swiss => &["swiss", "swisssystem"],
            Self::RoundRobin => &[
                "roundrobin",
                "singleroundrobin",
                "allplayall",
                "robin",
                "rr",
            ],
            Self::DoubleRoundRobin => &["doubleroundrobin", "doubleallplayall", "doublerr", "drr"],
            Self::Knockout => &["knockout", "singleelimination", "elimination", "ko"],
        }
    }

    pub fn is_round_robin(self) -> bool {
        matches!(self, Self::RoundRobin | Self::DoubleRoundRobin)
    }

    /// The format that `typed` spells. Typos can be forgiven only in a long name.
    fn spelt(typed: &str, allow_typos: bool) -> Option<Self> {
        let letters = letters(typed);
        let all = Self::ALL.into_iter().flat_map(Self::spellings).copied();
        let nearest = closest(
            &letters,
            all.filter(|word| word.len() > 4).chain(UNSUPPORTED),
        );
        let meant = nearest.filter(|_| allow_typos).unwrap_or(&letters);
        (Self::ALL.into_iter()).find(|format| format.spellings().contains(&meant))
    }

    pub fn read(typed: &str) -> Result<Self> {
        Self::spelt(typed, true).ok_or_else(|| {
            let names = Self::ALL.map(|format| text!("`{}`", format.name().to_lowercase()));
            let cause = match is_unsupported(typed) {
                true if typed.to_lowercase().contains("ladder") => {
                    text!("A ladder is no tournament: `/ladder create` opens one.")
                }
                true => text!("I can't run the format `{}`.", Text::quoted(typed)),
                false => text!("I don't know the format `{}`.", Text::quoted(typed)),
            };
            Code::BadArgument.because(text!(
                "{} Choose {}. A name can follow that, or `name:`.",
                cause,
                Text::list(names, "or")
            ))
        })
    }
}

pub fn suggest(_: &Context, _: &Call, typed: &str) -> Result<Vec<Suggestion>> {
    let names = Format::ALL.map(Format::name);
    let suggestions = names.into_iter().map(|name| Suggestion {
        label: name.into(),
        value: name.to_lowercase(),
    });
    let typed = typed.trim().to_lowercase();
    Ok(suggestions.filter(|it| it.value.contains(&typed)).collect())
}

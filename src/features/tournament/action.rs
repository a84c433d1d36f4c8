//! The things that `tournament` does: what people call each, and the options that it takes.

use super::format::Format;
use crate::protocol::{Code, Error, Result, Text, closest, text};
use crate::runtime::{Call, Context, Suggestion};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Action {
    Create,
    Join,
    Start,
    Withdraw,
    #[default]
    Show,
    Pairings,
    List,
    Extend,
    Cancel,
    Export,
    Help,
}

impl Action {
    pub const ALL: [Self; 11] = [
        Self::Create,
        Self::Join,
        Self::Start,
        Self::Withdraw,
        Self::Show,
        Self::Pairings,
        Self::List,
        Self::Extend,
        Self::Cancel,
        Self::Export,
        Self::Help,
    ];

    /// Its name, and then other words for it.
    fn words(self) -> &'static [&'static str] {
        match self {
            Self::Create => &["create", "new", "make"],
            Self::Join => &["join", "enter", "register"],
            Self::Start => &["start", "begin"],
            Self::Withdraw => &["withdraw", "leave", "quit"],
            Self::Show => &[
                "show",
                "standings",
                "players",
                "entrants",
                "table",
                "crosstable",
                "bracket",
                "status",
            ],
            Self::Pairings => &["pairings", "pairing", "round", "games", "results"],
            Self::List => &["list"],
            Self::Extend => &["extend"],
            Self::Cancel => &["cancel"],
            Self::Export => &["export", "download"],
            Self::Help => &["help"],
        }
    }

    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    pub fn named(word: &str) -> Option<Self> {
        let word = word.trim_end_matches([',', '.', ':', '!']).to_lowercase();
        let mut all = Self::ALL.into_iter();
        all.find(|action| action.words().contains(&word.as_str()))
    }

    /// Whether it has a use for the option of this key.
    pub fn takes(self, key: &str) -> bool {
        match key {
            "name" => self != Self::List,
            "number" => !matches!(self, Self::Create | Self::List),
            "format" => matches!(self, Self::Create | Self::Export),
            "time" | "rated" => self == Self::Create,
            "rounds" | "group" => matches!(self, Self::Create | Self::Start),
            "ends" => matches!(self, Self::Create | Self::Start | Self::Extend),
            "player" => self == Self::Withdraw,
            "round" => self == Self::Pairings,
            "page" => matches!(self, Self::Show | Self::Pairings),
            _ => true,
        }
    }
}

/// The refusal of `word`, which is no action, at the start of `typed`.
pub fn unknown(word: &str, typed: &str) -> Error {
    let names = Action::ALL.map(Action::name);
    let advice = match (
        closest(word, names.into_iter()),
        Format::spelt(typed, false),
    ) {
        (Some(near), _) => text!("Did you mean `/tournament {}`?", near),
        (_, Some(format)) => text!(
            "To make one: `/tournament create {}`",
            format.name().to_lowercase()
        ),
        _ => text!(
            "Choose {}.",
            Text::list(names.map(|name| text!("`{}`", name)), "or")
        ),
    };
    Code::BadArgument.because(text!(
        "`{}` is not something that `/tournament` does. {}",
        Text::quoted(word),
        advice
    ))
}

pub fn suggest(_: &Context, _: &Call, typed: &str) -> Result<Vec<Suggestion>> {
    let typed = typed.trim().to_lowercase();
    let fitting = (Action::ALL.into_iter())
        .filter(|action| action.words().iter().any(|word| word.starts_with(&typed)));
    let suggestion = |action: Action| Suggestion {
        label: action.name().into(),
        value: action.name().into(),
    };
    Ok(fitting.map(suggestion).collect())
}

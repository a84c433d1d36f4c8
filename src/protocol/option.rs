//! A command's options, declared as data.

use std::marker::PhantomData;

use super::{File, Found, Person, Role};

/// An option whose values are of type `T`. A handler reads it through the constant that declares
/// it, so neither its key nor its type can be mistaken.
pub struct Opt<T> {
    pub spec: OptSpec,
    value: PhantomData<T>,
}

/// An option of any type, as a command lists it.
#[derive(Clone, Copy, Debug)]
pub struct OptSpec {
    pub key: &'static str,
    /// One line, of at most 100 characters.
    pub summary: &'static str,
    pub kind: Kind,
    pub required: bool,
    /// Values are suggested while it is typed.
    pub suggested: bool,
    /// Nobody sees or types its key. A button may carry it, or words with no key may fill it.
    pub hidden: bool,
    pub extent: Extent,
    /// Whether words typed with no key are plainly a value of this option, as in `board 12`.
    pub recognises: fn(&str) -> bool,
    /// Words that stand for its key and need no colon, as in `profile ann vs bob`.
    pub cues: &'static [&'static str],
    /// Picks its value out of the words after a subcommand, where one word or a cue cannot tell.
    pub finder: Option<Finder>,
    /// The choice for which a word in lower case is another name, as `easy` is for a level.
    pub alias: fn(&str) -> Option<&'static str>,
}

pub type Finder = fn(&[&str]) -> Option<Found>;

/// How far a typed text goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Word,
    /// Up to the next option. One that the command does not have is refused.
    Phrase,
    /// A number is one word. A name is a phrase, or one word if the main text is still to come.
    /// In a command with no main argument it needs no key.
    NumberOrName,
    /// Up to the command's next option. Any other colon is part of it.
    Prose,
    /// The whole line, in which no quote or colon means anything. For a main argument.
    Line,
}

impl Opt<String> {
    pub const fn text(key: &'static str, summary: &'static str) -> Self {
        Self::new(key, Kind::Text, summary)
    }

    pub const fn choice(
        key: &'static str,
        choices: &'static [&'static str],
        summary: &'static str,
    ) -> Self {
        Self::new(key, Kind::Choice(choices), summary)
    }

    pub const fn aliased(mut self, alias: fn(&str) -> Option<&'static str>) -> Self {
        self.spec.alias = alias;
        self
    }

    pub const fn extent(mut self, extent: Extent) -> Self {
        self.spec.extent = extent;
        self
    }
}

impl Opt<i64> {
    pub const fn number(key: &'static str, summary: &'static str) -> Self {
        Self::new(key, Kind::Number, summary)
    }
}

impl Opt<bool> {
    pub const fn yes_no(key: &'static str, summary: &'static str) -> Self {
        Self::new(key, Kind::YesNo, summary)
    }
}

impl Opt<Person> {
    pub const fn person(key: &'static str, summary: &'static str) -> Self {
        Self::new(key, Kind::Person, summary)
    }
}

impl Opt<File> {
    pub const fn file(key: &'static str, summary: &'static str) -> Self {
        Self::new(key, Kind::File, summary)
    }
}

impl Opt<Role> {
    pub const fn role(key: &'static str, summary: &'static str) -> Self {
        Self::new(key, Kind::Role, summary)
    }
}

impl<T> Opt<T> {
    const fn new(key: &'static str, kind: Kind, summary: &'static str) -> Self {
        let spec = OptSpec {
            key,
            summary,
            kind,
            required: false,
            suggested: false,
            hidden: false,
            extent: Extent::Phrase,
            recognises: |_| false,
            cues: &[],
            finder: None,
            alias: |_| None,
        };
        Self {
            spec,
            value: PhantomData,
        }
    }

    pub const fn required(mut self) -> Self {
        self.spec.required = true;
        self
    }

    pub const fn suggested(mut self) -> Self {
        self.spec.suggested = true;
        self
    }

    pub const fn hidden(mut self) -> Self {
        self.spec.hidden = true;
        self
    }

    pub const fn recognised_by(mut self, recognises: fn(&str) -> bool) -> Self {
        self.spec.recognises = recognises;
        self
    }

    pub const fn cued_by(mut self, cues: &'static [&'static str]) -> Self {
        self.spec.cues = cues;
        self
    }

    pub const fn found_by(mut self, finder: Finder) -> Self {
        self.spec.finder = Some(finder);
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text,
    /// A whole number that is not negative, perhaps written `#12`.
    Number,
    YesNo,
    Choice(&'static [&'static str]),
    Person,
    File,
    Role,
}

impl Kind {
    pub fn placeholder(self) -> String {
        match self {
            Self::Text => "…".into(),
            Self::Number => "N".into(),
            Self::YesNo => "yes|no".into(),
            Self::Choice(choices) => choices.join("|"),
            Self::Person => "name".into(),
            Self::File => "file".into(),
            Self::Role => "role".into(),
        }
    }
}

//! A command declared as data. Discord's registration, the text parser, `help` and the command
//! reference are all made from these.

use super::{Text, text};

#[derive(Debug)]
pub struct Spec {
    pub name: &'static str,
    /// One line, of at most 100 characters.
    pub summary: &'static str,
    /// More for `help`, in the markup of [`super::Text::markup`].
    pub details: &'static str,
    /// The argument that a typed command takes without a key.
    pub main: Option<Opt>,
    pub options: &'static [Opt],
    pub access: Access,
    /// Whether a line that names no command is this one's arguments: `e4` is `move e4`.
    pub is_implied_by: fn(&str) -> bool,
}

impl Spec {
    pub const fn new(name: &'static str, summary: &'static str) -> Self {
        Self {
            name,
            summary,
            details: "",
            main: None,
            options: &[],
            access: Access::Anyone,
            is_implied_by: |_| false,
        }
    }

    pub const fn details(self, details: &'static str) -> Self {
        Self { details, ..self }
    }

    pub const fn main(self, main: Opt) -> Self {
        Self {
            main: Some(main),
            ..self
        }
    }

    pub const fn options(self, options: &'static [Opt]) -> Self {
        Self { options, ..self }
    }

    pub const fn access(self, access: Access) -> Self {
        Self { access, ..self }
    }

    pub const fn implied_by(self, is_implied_by: fn(&str) -> bool) -> Self {
        Self {
            is_implied_by,
            ..self
        }
    }

    /// The main argument, then the options.
    pub fn all_options(&self) -> impl Iterator<Item = &Opt> {
        self.main.iter().chain(self.options)
    }

    /// Those that people may type.
    pub fn public_options(&self) -> impl Iterator<Item = &Opt> {
        self.all_options().filter(|option| !option.hidden)
    }

    /// Whether people may type it, and so whether it is listed and registered.
    pub fn is_public(&self) -> bool {
        self.access != Access::Button
    }

    /// What `help` says of it.
    pub fn explain(&self) -> Text {
        let option = |option: &Opt| match option.kind {
            Kind::Choice(_) | Kind::YesNo => text!(
                "`{}:{}` {}",
                option.key,
                option.kind.placeholder(),
                option.summary
            ),
            _ => text!("`{}` {}", option.key, option.summary),
        };
        let admins = (self.access == Access::Admin)
            .then(|| text!("Only for those who manage the server or room."));
        let about = Text::join(
            [
                text!("{}.", self.summary),
                Text::markup(self.details),
                admins.into(),
            ],
            " ",
        );
        Text::join(
            [text!("`/{}`", self.usage()), about]
                .into_iter()
                .chain(self.public_options().map(option)),
            "\n",
        )
    }

    /// How to type it: `challenge [opponent] color:white|black|random`.
    pub fn usage(&self) -> String {
        let main = self.main.iter().map(|Opt { key, required, .. }| {
            if *required {
                format!("<{key}>")
            } else {
                format!("[{key}]")
            }
        });
        let options = (self.options.iter())
            .filter(|option| !option.hidden && option.kind != Kind::File)
            .map(|option| format!("{}:{}", option.key, option.kind.placeholder()));
        let words: Vec<_> = [self.name.to_owned()]
            .into_iter()
            .chain(main)
            .chain(options)
            .collect();
        words.join(" ")
    }
}

/// Who may use a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Anyone,
    /// Those who manage the community in which it is used.
    Admin,
    /// Anyone, but only by pressing a button.
    Button,
}

#[derive(Clone, Copy, Debug)]
pub struct Opt {
    pub key: &'static str,
    /// One line, of at most 100 characters.
    pub summary: &'static str,
    pub kind: Kind,
    pub required: bool,
    /// Values are suggested while it is typed.
    pub suggested: bool,
    /// Only a button may carry it.
    pub hidden: bool,
    /// As a main argument it takes the whole line, in which no quote or colon means anything.
    pub verbatim: bool,
    /// Whether words typed with no key are plainly a value of this option, as in `board 12`.
    pub recognises: fn(&str) -> bool,
    /// Words that stand for its key and need no colon, as in `profile ann vs bob`.
    pub cues: &'static [&'static str],
}

impl Opt {
    pub const fn new(key: &'static str, kind: Kind, summary: &'static str) -> Self {
        Self {
            key,
            summary,
            kind,
            required: false,
            suggested: false,
            hidden: false,
            verbatim: false,
            recognises: |_| false,
            cues: &[],
        }
    }

    pub const fn hidden(key: &'static str, kind: Kind) -> Self {
        Self {
            hidden: true,
            ..Self::new(key, kind, "")
        }
    }

    pub const fn recognised_by(self, recognises: fn(&str) -> bool) -> Self {
        Self { recognises, ..self }
    }

    pub const fn cued_by(self, cues: &'static [&'static str]) -> Self {
        Self { cues, ..self }
    }

    pub const fn verbatim(self) -> Self {
        Self {
            verbatim: true,
            ..self
        }
    }

    pub const fn required(self) -> Self {
        Self {
            required: true,
            ..self
        }
    }

    pub const fn suggested(self) -> Self {
        Self {
            suggested: true,
            ..self
        }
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
        }
    }
}

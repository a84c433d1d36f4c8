//! A command declared as data. Discord's registration, the text parser, `help` and the command
//! reference are all made from these.

use std::collections::HashSet;

use super::{Code, Kind, OptSpec, Refusal, Text, misspelt, text};

/// A command or a subcommand, with a handler of type `H`.
#[derive(Clone, Copy)]
pub struct Spec<H: 'static> {
    /// A subcommand's begins with its command's: `tournament join`.
    pub name: &'static str,
    /// One line, of at most 100 characters. A subcommand with none is not listed.
    pub summary: &'static str,
    /// More for `help`, in the markup of [`Text::markup`].
    pub details: &'static str,
    /// Arguments to show after a mistake, in place of the list of options.
    pub example: &'static str,
    /// The argument that a typed command takes without a key.
    pub main: Option<OptSpec>,
    /// Its subcommands accept these too.
    pub options: &'static [OptSpec],
    pub access: Access,
    /// A web page may send it, with all its subcommands.
    pub is_on_web: bool,
    /// It ends or takes away something, so it is never offered as the fix for a typo.
    pub destructive: bool,
    /// Whether a line that names no command is this one's arguments: `e4` is `move e4`.
    pub is_implied_by: fn(&str) -> bool,
    /// Chosen by the first words of the main argument.
    pub subcommands: &'static [Self],
    /// An option whose value may stand before the subcommand, as in `tournament 1 cancel`.
    pub lead: Option<OptSpec>,
    /// Punctuation that is ignored at the end of a subcommand. A group has no need of it.
    pub ignored_punctuation: &'static [char],
    /// A value with a key overrules one without. Otherwise a line with both is refused.
    pub keys_overrule: bool,
    /// Other words for it. The empty one chooses a subcommand when no word does.
    pub aliases: &'static [&'static str],
    /// Any of a subcommand's options chooses it, whatever the words say: `puzzle hour:9`.
    pub chosen_by_options: bool,
    /// Words after a subcommand or an alias that add nothing, as in `admin close this channel`.
    pub fillers: &'static [&'static str],
    /// Its label in a person's menu, where there is one. That person is its main argument.
    pub person_menu: Option<&'static str>,
    /// `None` for a group, which does nothing but through its subcommands.
    pub handler: Option<H>,
}

impl<H: Copy> Spec<H> {
    pub const fn group(name: &'static str, summary: &'static str) -> Self {
        Self {
            name,
            summary,
            details: "",
            example: "",
            main: None,
            options: &[],
            access: Access::Anyone,
            is_on_web: false,
            destructive: false,
            is_implied_by: |_| false,
            subcommands: &[],
            lead: None,
            ignored_punctuation: &['.', '!'],
            keys_overrule: false,
            aliases: &[],
            chosen_by_options: false,
            fillers: &[],
            person_menu: None,
            handler: None,
        }
    }

    pub const fn details(mut self, details: &'static str) -> Self {
        self.details = details;
        self
    }

    pub const fn example(mut self, example: &'static str) -> Self {
        self.example = example;
        self
    }

    pub const fn main(mut self, main: OptSpec) -> Self {
        self.main = Some(main);
        self
    }

    pub const fn options(mut self, options: &'static [OptSpec]) -> Self {
        self.options = options;
        self
    }

    pub const fn access(mut self, access: Access) -> Self {
        self.access = access;
        self
    }

    pub const fn on_web(mut self) -> Self {
        self.is_on_web = true;
        self
    }

    pub const fn destructive(mut self) -> Self {
        self.destructive = true;
        self
    }

    pub const fn implied_by(mut self, is_implied_by: fn(&str) -> bool) -> Self {
        self.is_implied_by = is_implied_by;
        self
    }

    pub const fn subcommands(mut self, subcommands: &'static [Self]) -> Self {
        self.subcommands = subcommands;
        self
    }

    pub const fn lead(mut self, lead: OptSpec) -> Self {
        self.lead = Some(lead);
        self
    }

    pub const fn ignored_punctuation(mut self, marks: &'static [char]) -> Self {
        self.ignored_punctuation = marks;
        self
    }

    pub const fn aliases(mut self, aliases: &'static [&'static str]) -> Self {
        self.aliases = aliases;
        self
    }

    pub const fn fillers(mut self, fillers: &'static [&'static str]) -> Self {
        self.fillers = fillers;
        self
    }

    pub const fn in_person_menu(mut self, label: &'static str) -> Self {
        self.person_menu = Some(label);
        self
    }

    pub const fn chosen_by_options(mut self) -> Self {
        self.chosen_by_options = true;
        self
    }

    pub const fn keys_overrule(mut self) -> Self {
        self.keys_overrule = true;
        self
    }
}

impl<H> Spec<H> {
    /// The main argument, then the options.
    pub fn all_options(&self) -> impl Iterator<Item = &OptSpec> {
        self.main.iter().chain(self.options)
    }

    /// Those that may stand anywhere in its line: its own, and the visible ones of its subcommands.
    pub fn line_options(&self) -> impl Iterator<Item = &OptSpec> {
        let borrowed = self.subcommands.iter().flat_map(Self::all_options);
        let borrowed = borrowed.filter(|option| !option.hidden);
        self.main.iter().chain(borrowed).chain(self.options)
    }

    /// Those that people may type, each once.
    pub fn public_options(&self) -> impl Iterator<Item = &OptSpec> {
        let mut seen = HashSet::new();
        (self.line_options()).filter(move |option| !option.hidden && seen.insert(option.key))
    }

    /// Whether people may type it, and so whether it is listed and registered.
    pub fn is_public(&self) -> bool {
        self.access != Access::Button
    }

    pub fn has_alias(&self, word: &str) -> bool {
        self.aliases
            .iter()
            .any(|alias| alias.eq_ignore_ascii_case(word))
    }

    pub fn is_group(&self) -> bool {
        self.handler.is_none()
    }

    /// The subcommands that `help` lists and Discord registers. Only a group has any.
    pub fn listed(&self) -> impl Iterator<Item = &Self> {
        (self.subcommands.iter()).filter(|it| self.is_group() && !it.summary.is_empty())
    }

    /// A subcommand's name without its command's.
    pub fn verb(&self) -> &'static str {
        (self.name.split_once(' ')).map_or(self.name, |(_, verb)| verb)
    }

    /// A refusal that ends by showing how it is typed.
    pub fn misuse(&self, cause: Text) -> Refusal {
        let advice = match self.example {
            "" => text!("Use it like this: `/{}`", self.usage()),
            example => text!("For example: `/{} {}`", self.name, example),
        };
        Refusal::new(Code::BadArgument, text!("{} {}", cause, advice))
    }

    /// What `help` says of it, in paragraphs: how it is typed, what it does, and each option.
    pub fn explain(&self) -> Vec<Text> {
        let option = |option: &OptSpec| match option.kind {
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
        let subcommand = |it: &Self| text!("`/{}` {}", it.name, it.summary);
        let list = match self.is_group() {
            true => Vec::from_iter(self.listed().map(subcommand)),
            false => self.public_options().map(option).collect(),
        };
        let usage = text!("`/{}`", self.usage());
        [usage, about].into_iter().chain(list).collect()
    }

    /// How to type it: `challenge [opponent] color:white|black|random`.
    pub fn usage(&self) -> String {
        let word = |option: &OptSpec| match (self.main, option.key) {
            (Some(main), key) if main.key == key && main.required => format!("<{key}>"),
            (Some(main), key) if main.key == key => format!("[{key}]"),
            // The option's own line has them all.
            (_, key) if matches!(option.kind, Kind::Choice(all) if all.len() > 10) => {
                format!("{key}:…")
            }
            (_, key) => format!("{key}:{}", option.kind.placeholder()),
        };
        let shown = self.public_options().filter(|it| it.kind != Kind::File);
        let shown = shown.take(if self.is_group() { 1 } else { usize::MAX });
        let words = [self.name.to_owned()].into_iter().chain(shown.map(word));
        Vec::from_iter(words).join(" ")
    }
}

/// Points to the one of `known` that `word` is a typo for.
pub fn did_you_mean<'a, H: 'static>(
    word: &str,
    known: impl Iterator<Item = &'a Spec<H>>,
) -> Option<Text> {
    let known = Vec::from_iter(known);
    let verb = misspelt(word, known.iter().map(|spec| spec.verb()))?;
    let meant = known.into_iter().find(|spec| spec.verb() == verb)?;
    Some(match meant.destructive {
        true => text!("Check the spelling, or see `/help {}`.", meant.name),
        false => text!("Did you mean `/{}`?", meant.name),
    })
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

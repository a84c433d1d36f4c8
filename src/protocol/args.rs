//! A command's arguments: as they arrive, and once checked against its declaration.

use super::spelling::choose;
use super::{
    Code, Directory, Extent, Kind, Opt, OptSpec, Person, Refusal, Result, Spec, Text, misspelt,
    text, words,
};

/// A command by name, with values that nothing has checked yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Invocation {
    pub name: String,
    /// Where the platform has subcommands of its own. Elsewhere it begins the main argument.
    pub subcommand: Option<String>,
    pub values: Values,
    /// Those whom the platform says that the values mention.
    pub mentioned: Vec<Person>,
}

/// Values by their keys, in the order in which they were given.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values(pub Vec<(String, Value)>);

impl Values {
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(key, _)| key.as_str())
    }

    pub fn has(&self, key: &str) -> bool {
        self.keys().any(|given| given == key)
    }

    pub fn push(&mut self, key: &str, value: Value) {
        self.0.push((key.to_owned(), value));
    }

    /// Gives `key` this text, in place of any value that it has.
    pub fn set(&mut self, key: &str, text: String) {
        self.0.retain(|(given, _)| given != key);
        self.push(key, Value::Text(text));
    }

    fn get(&self, key: &str) -> Option<&Value> {
        let found = self.0.iter().find(|(given, _)| given == key);
        found.map(|(_, value)| value)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        match self.get(key)? {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }
}

/// An adapter may give any value as text, apart from a file or a role.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Text(String),
    Number(i64),
    YesNo(bool),
    Person(Person),
    File(File),
    Role(Role),
}

/// A role in a Discord server. The adapter has checked that the sender may have us hand it out.
#[derive(Clone, Debug, PartialEq)]
pub struct Role {
    pub id: String,
    pub name: String,
}

/// A file that someone attached.
#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl File {
    /// An adapter fetches at most this many bytes, and answers [`Self::too_large`] past that.
    pub const LARGEST: usize = 1 << 20;

    pub fn too_large() -> Refusal {
        let advice = "Attach a file with only the games that you want.";
        Refusal::new(
            Code::Limit,
            text!("That file is over {} MB. {}", Self::LARGEST >> 20, advice),
        )
    }
}

/// Arguments of the declared kinds, with every required one present.
#[derive(Clone, Debug, Default)]
pub struct Args(Values);

impl Args {
    /// `chosen` is `command` or one of its subcommands.
    pub fn check<H>(
        command: &Spec<H>,
        chosen: &Spec<H>,
        values: Values,
        people: &Directory,
    ) -> Result<Self, Refusal> {
        let mut args = Values::default();
        for (key, value) in values.0 {
            let Some(option) = accepted(command, chosen).find(|option| option.key == key) else {
                return Err(not_accepted(command, chosen, &key));
            };
            if args.has(&key) {
                return Err(chosen.misuse(text!("`{}` is given twice.", key)));
            }
            args.push(&key, convert(option, value, people)?);
        }
        let is_missing = |option: &&OptSpec| option.required && !args.has(option.key);
        match chosen.all_options().find(is_missing) {
            Some(missing) => Err(chosen.misuse(text!("The {} is missing.", missing.key))),
            None => Ok(Self(args)),
        }
    }

    /// Keeps what can be made of half-typed `values`.
    pub fn partial<H>(spec: &Spec<H>, values: Values) -> Self {
        let nobody = Directory::Among(Vec::new());
        let checked = values.0.into_iter().filter_map(|(key, value)| {
            let option = spec.line_options().find(|option| option.key == key)?;
            Some((key, convert(option, value, &nobody).ok()?))
        });
        Self(Values(checked.collect()))
    }

    /// The value of an option that is no person or file, as it could be typed.
    pub fn as_typed(&self, option: &OptSpec) -> Option<String> {
        self.0.get(option.key).cloned().map(as_text)
    }

    /// Gives `option` this text, in place of any that it has.
    pub fn set_text(&mut self, option: Opt<String>, text: &str) {
        self.0.set(option.spec.key, text.to_owned());
    }

    /// A text, or a choice in its declared spelling.
    pub fn text(&self, option: Opt<String>) -> Option<&str> {
        self.0.text(option.spec.key)
    }

    pub fn number(&self, option: Opt<i64>) -> Option<i64> {
        match self.0.get(option.spec.key)? {
            Value::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn yes_no(&self, option: Opt<bool>) -> Option<bool> {
        match self.0.get(option.spec.key)? {
            Value::YesNo(yes) => Some(*yes),
            _ => None,
        }
    }

    pub fn is_yes(&self, option: Opt<bool>) -> bool {
        self.yes_no(option) == Some(true)
    }

    pub fn person(&self, option: Opt<Person>) -> Option<&Person> {
        match self.0.get(option.spec.key)? {
            Value::Person(person) => Some(person),
            _ => None,
        }
    }

    pub fn role(&self, option: Opt<Role>) -> Option<&Role> {
        match self.0.get(option.spec.key)? {
            Value::Role(role) => Some(role),
            _ => None,
        }
    }

    pub fn file(&self, option: Opt<File>) -> Option<&File> {
        match self.0.get(option.spec.key)? {
            Value::File(file) => Some(file),
            _ => None,
        }
    }
}

pub(super) fn accepted<'a, H>(
    command: &'a Spec<H>,
    chosen: &'a Spec<H>,
) -> impl Iterator<Item = &'a OptSpec> {
    // A group's lead is the option of some subcommands, and must not be ignored by the rest.
    let lead = command.lead.iter().filter(|_| !command.is_group());
    (chosen.all_options())
        .chain(command.all_options())
        .chain(lead)
}

fn not_accepted<H>(command: &Spec<H>, chosen: &Spec<H>, key: &str) -> Refusal {
    let is_for = |it: &&Spec<H>| it.public_options().any(|option| option.key == key);
    let is_listed = |it: &&Spec<H>| !command.is_group() || !it.summary.is_empty();
    let others = command.subcommands.iter().filter(is_listed).filter(is_for);
    let others = Text::list(others.map(|it| text!("`/{}`", it.name)), "or");
    if others.is_empty() {
        return chosen.misuse(text!(
            "`{}` has no option `{}`.",
            chosen.name,
            Text::quoted(key)
        ));
    }
    let near = misspelt(key, chosen.options.iter().map(|option| option.key));
    let cause = text!(
        "`{}:` is not for `/{}`. It goes with {}.{}",
        key,
        chosen.name,
        others,
        near.map(|near| text!(" Did you mean `{}:`?", near))
    );
    Refusal::new(Code::BadArgument, cause)
}

fn as_text(value: Value) -> String {
    match value {
        Value::Text(typed) => typed,
        Value::Number(number) => number.to_string(),
        Value::YesNo(yes) => if yes { "yes" } else { "no" }.to_owned(),
        Value::Person(Person { name, .. })
        | Value::File(File { name, .. })
        | Value::Role(Role { name, .. }) => name,
    }
}

fn convert(option: &OptSpec, value: Value, people: &Directory) -> Result<Value, Refusal> {
    let typed = match (option.kind, value) {
        (Kind::File, Value::File(file)) if file.bytes.len() > File::LARGEST => {
            return Err(File::too_large());
        }
        (Kind::File, value @ Value::File(_))
        | (Kind::Role, value @ Value::Role(_))
        | (Kind::Person, value @ Value::Person(_)) => {
            return Ok(value);
        }
        (_, value) => as_text(value),
    };
    let typed = typed.trim();
    let word = || {
        typed
            .trim_end_matches(['.', ','])
            .to_lowercase()
            .replace([' ', '_'], "-")
    };
    let wrong = |expected: Text| {
        let cause = text!(
            "`{}` takes {}, not `{}`.",
            option.key,
            expected,
            Text::quoted(typed)
        );
        Refusal::new(Code::BadArgument, cause)
    };
    let is_bad_number = || {
        let is_numeric = |c: char| c.is_ascii_digit() || "#-+.,".contains(c);
        typed.chars().all(is_numeric) && words::number(typed).is_none()
    };
    match option.kind {
        Kind::Text if option.extent == Extent::NumberOrName && is_bad_number() => {
            Err(wrong("a number or a name".into()))
        }
        Kind::Text => Ok(Value::Text(typed.to_owned())),
        Kind::Number => match words::number(typed) {
            Some(number) => Ok(Value::Number(number)),
            None => Err(wrong("a number".into())),
        },
        Kind::YesNo => match word().as_str() {
            "yes" | "y" | "true" | "on" => Ok(Value::YesNo(true)),
            // Naming it is a yes, as in `pgn all`.
            name if name == option.key => Ok(Value::YesNo(true)),
            "no" | "n" | "false" | "off" => Ok(Value::YesNo(false)),
            _ => Err(wrong(text!("`yes` or `no`"))),
        },
        Kind::Choice(choices) => match choose(choices, word().trim_start_matches('.'))
            .or_else(|| (option.alias)(&word()))
        {
            Some(choice) => Ok(Value::Text(choice.to_owned())),
            None => Err(wrong(Text::list(
                choices.iter().map(|choice| text!("`{}`", *choice)),
                "or",
            ))),
        },
        Kind::Person => people.find(typed).map(Value::Person),
        Kind::File => Err(wrong("an attached file".into())),
        Kind::Role => Err(wrong("a role that you pick on Discord".into())),
    }
}

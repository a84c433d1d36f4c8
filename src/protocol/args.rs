//! A command's arguments: as they arrive, and once checked against its declaration.

use super::spelling::choose;
use super::{Code, Directory, Kind, Opt, Person, Refusal, Spec, Text, text};

/// A command by name, with values that nothing has checked yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Invocation {
    pub name: String,
    pub values: Vec<(String, Value)>,
}

/// An adapter may give any value as text, apart from a file.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Text(String),
    Number(i64),
    YesNo(bool),
    Person(Person),
    File(File),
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
pub struct Args(Vec<(&'static str, Value)>);

impl Args {
    pub fn check(
        spec: &Spec,
        values: Vec<(String, Value)>,
        people: &Directory,
    ) -> Result<Self, Refusal> {
        let mut args = Self::default();
        for (key, value) in values {
            let Some(option) = spec.all_options().find(|option| option.key == key) else {
                return Err(misuse(
                    spec,
                    text!("`{}` has no option `{}`.", spec.name, Text::quoted(&key)),
                ));
            };
            if args.get(&key).is_some() {
                return Err(misuse(spec, text!("`{}` is given twice.", key)));
            }
            args.0.push((option.key, convert(option, value, people)?));
        }
        match spec
            .all_options()
            .find(|option| option.required && args.get(option.key).is_none())
        {
            Some(missing) => Err(misuse(spec, text!("The {} is missing.", missing.key))),
            None => Ok(args),
        }
    }

    /// Keeps what can be made of half-typed `values`.
    pub fn salvage(spec: &Spec, values: Vec<(String, Value)>) -> Self {
        let checked = values.into_iter().filter_map(|(key, value)| {
            let option = spec.all_options().find(|option| option.key == key)?;
            Some((
                option.key,
                convert(option, value, &Directory::Among(Vec::new())).ok()?,
            ))
        });
        Self(checked.collect())
    }

    fn get(&self, key: &str) -> Option<&Value> {
        self.0
            .iter()
            .find(|(known, _)| *known == key)
            .map(|(_, value)| value)
    }

    /// The options that were given.
    pub fn keys(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|&(key, _)| key)
    }

    /// A text, or a choice in its declared spelling.
    pub fn text(&self, key: &str) -> Option<&str> {
        if let Value::Text(text) = self.get(key)? {
            Some(text)
        } else {
            None
        }
    }

    pub fn number(&self, key: &str) -> Option<i64> {
        if let Value::Number(number) = self.get(key)? {
            Some(*number)
        } else {
            None
        }
    }

    pub fn yes_no(&self, key: &str) -> Option<bool> {
        if let Value::YesNo(yes) = self.get(key)? {
            Some(*yes)
        } else {
            None
        }
    }

    pub fn is_yes(&self, key: &str) -> bool {
        self.yes_no(key) == Some(true)
    }

    pub fn person(&self, key: &str) -> Option<&Person> {
        if let Value::Person(person) = self.get(key)? {
            Some(person)
        } else {
            None
        }
    }

    pub fn file(&self, key: &str) -> Option<&File> {
        if let Value::File(file) = self.get(key)? {
            Some(file)
        } else {
            None
        }
    }
}

/// A refusal that ends by showing how the command is typed.
pub(super) fn misuse(spec: &Spec, cause: Text) -> Refusal {
    Refusal::new(
        Code::BadArgument,
        text!("{} Use it like this: `/{}`", cause, spec.usage()),
    )
}

fn convert(option: &Opt, value: Value, people: &Directory) -> Result<Value, Refusal> {
    let typed = match (option.kind, value) {
        (Kind::File, Value::File(file)) if file.bytes.len() > File::LARGEST => {
            return Err(File::too_large());
        }
        (Kind::File, value @ Value::File(_)) | (Kind::Person, value @ Value::Person(_)) => {
            return Ok(value);
        }
        (_, Value::Text(typed)) => typed,
        (_, Value::Number(number)) => number.to_string(),
        (_, Value::YesNo(yes)) => if yes { "yes" } else { "no" }.to_owned(),
        (_, Value::Person(Person { name, .. }) | Value::File(File { name, .. })) => name,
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
    match option.kind {
        Kind::Text => Ok(Value::Text(typed.to_owned())),
        Kind::Number => match word().trim_start_matches('#').parse() {
            Ok(number @ 0..) => Ok(Value::Number(number)),
            _ => Err(wrong("a number".into())),
        },
        Kind::YesNo => match word().as_str() {
            "yes" | "y" | "true" | "on" => Ok(Value::YesNo(true)),
            // Naming it is a yes, as in `pgn all`.
            name if name == option.key => Ok(Value::YesNo(true)),
            "no" | "n" | "false" | "off" => Ok(Value::YesNo(false)),
            _ => Err(wrong(text!("`yes` or `no`"))),
        },
        Kind::Choice(choices) => match choose(choices, &word()) {
            Some(choice) => Ok(Value::Text(choice.to_owned())),
            None => Err(wrong(Text::list(
                choices.iter().map(|choice| text!("`{}`", *choice)),
                "or",
            ))),
        },
        Kind::Person => people.find(typed).map(Value::Person),
        Kind::File => Err(wrong("an attached file".into())),
    }
}

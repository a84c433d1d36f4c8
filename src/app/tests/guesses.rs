//! Ways to use each command, made from its declaration alone, so that a new one is tried too.

use std::collections::BTreeSet;
use std::fmt;

use super::typed;
use crate::features::REGISTRY;
use crate::protocol::{Extent, File, Input, Invocation, Kind, OptSpec, Person, Value, Values};
use crate::runtime::Command;

/// Past the last game, challenge and tournament of the world.
pub const HIGHEST_ID: i64 = 14;

const PEOPLE: [&str; 4] = ["alice", "bob", "dave", "quentin"];

/// Tried in every text option. The moves are legal in the world's games.
const TEXTS: [&str; 9] = [
    "e4", "Nc6", "d5", "Rg3", "Nc6 Bb5", "1", "1-0", "2d", "remove 1",
];

#[derive(Clone)]
pub struct Guess {
    pub spec: &'static Command,
    pub values: Vec<(&'static str, Value)>,
}

/// Every command alone, with each value of each option, and with each value of its main argument
/// beside each id or name. Each ends in a yes to `confirm` where there is one.
pub fn all() -> impl Iterator<Item = Guess> {
    REGISTRY.commands().flat_map(of)
}

fn of(spec: &'static Command) -> Vec<Guess> {
    let each = |option: &'static OptSpec| {
        (values(spec, option).into_iter()).map(|value| vec![(option.key, value)])
    };
    let mains: Vec<_> = spec.main.iter().flat_map(each).collect();
    let mut sets = vec![Vec::new()];
    sets.extend(mains.clone());
    for option in options(spec).filter(|it| it.key != "confirm") {
        for value in each(option) {
            if is_a_reference(option) {
                sets.extend(mains.iter().map(|main| [&main[..], &value].concat()));
            }
            sets.push(value);
        }
    }
    let confirm = options(spec).find(|option| option.key == "confirm");
    let guess = |mut values: Vec<_>| {
        let confirm = confirm.filter(|_| takes_confirm(spec, &values));
        values.extend(confirm.map(|option| (option.key, Value::YesNo(true))));
        Guess { spec, values }
    };
    sets.into_iter().map(guess).collect()
}

/// A group refuses an option that belongs only to its other subcommands.
fn takes_confirm(spec: &Command, values: &[(&'static str, Value)]) -> bool {
    let words = match values.first() {
        Some((_, Value::Text(words))) => words,
        _ => "",
    };
    let named = spec
        .subcommands
        .iter()
        .filter(|it| words.starts_with(it.verb()));
    let mut accepted = named.chain([spec]).flat_map(|it| it.options);
    !spec.is_group() || accepted.any(|option| option.key == "confirm")
}

/// Its own options and those of its subcommands, each once, without the main argument.
fn options(spec: &'static Command) -> impl Iterator<Item = &'static OptSpec> {
    let mut seen = BTreeSet::from_iter(spec.main.map(|main| main.key));
    spec.line_options().filter(move |it| seen.insert(it.key))
}

/// Whether it could point at something of somebody else's.
fn is_a_reference(option: &OptSpec) -> bool {
    let is_a_count = ["page", "ply", "rounds", "group", "level", "at"].contains(&option.key);
    matches!(option.kind, Kind::Number | Kind::Person) && !is_a_count
        || option.extent == Extent::NumberOrName
}

fn values(spec: &Command, option: &OptSpec) -> Vec<Value> {
    let text = |text: &str| Value::Text(text.into());
    let numbers = (0..=HIGHEST_ID).chain([i64::MAX]).map(Value::Number);
    match option.kind {
        _ if option.extent == Extent::NumberOrName => numbers.chain(PEOPLE.map(text)).collect(),
        Kind::Number => numbers.collect(),
        Kind::YesNo => [true, false].map(Value::YesNo).into(),
        Kind::Choice(choices) => choices.iter().copied().map(text).collect(),
        Kind::Person => PEOPLE.map(|name| Value::Person(Person::named(name))).into(),
        Kind::File => vec![Value::File(File {
            name: "game.pgn".into(),
            bytes: b"1. e4 e5 *".into(),
        })],
        Kind::Role => vec![Value::Role(crate::protocol::Role {
            id: "7".into(),
            name: "Champion".into(),
        })],
        Kind::Text => keywords(spec, option).into_iter().map(text).collect(),
    }
}

/// The words of an option's summary and of its command's examples, where actions are named.
fn keywords(spec: &Command, option: &OptSpec) -> BTreeSet<&'static str> {
    let listed = option.summary.split([',', ';']);
    let listed = listed.flat_map(|item| item.split(" or "));
    let listed = listed.filter_map(|item| item.split_whitespace().last());
    let is_main = spec.main.is_some_and(|main| main.key == option.key);
    let examples = spec.details.split('`').skip(1).step_by(2);
    let examples = examples.filter(|_| is_main).map(|example| {
        let example = example.trim_start_matches('/');
        example.strip_prefix(spec.name).unwrap_or(example).trim()
    });
    let verbs = (spec.subcommands.iter().map(Command::verb)).filter(|_| is_main);
    let words = listed.chain(examples).chain(verbs).chain(TEXTS);
    words.filter(|word| !word.is_empty()).collect()
}

impl Guess {
    /// As a slash command, or as a forged button if it can only be pressed.
    pub fn input(&self) -> Input {
        if !self.spec.is_public() {
            return Input::Press(self.to_string());
        }
        let values = self.values.iter().cloned();
        Input::Command(Invocation {
            name: self.spec.name.into(),
            subcommand: None,
            values: Values(values.map(|(key, value)| (key.into(), value)).collect()),
            mentioned: Vec::new(),
        })
    }

    /// As a slash command, a typed line and a button. All three reach the same handler, so the many
    /// pairs of options are tried in one form only.
    pub fn inputs(&self) -> Vec<Input> {
        let mut inputs = vec![self.input()];
        let options = self.values.iter().filter(|(key, _)| *key != "confirm");
        if options.count() < 2 {
            let line = self.to_string();
            inputs.extend([typed(&line), Input::Press(line)]);
        }
        inputs
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.spec.name)?;
        self.values.iter().try_for_each(|(key, value)| match value {
            Value::Text(text) => write!(f, " {key}:{text}"),
            Value::Number(number) => write!(f, " {key}:{number}"),
            Value::YesNo(yes) => write!(f, " {key}:{yes}"),
            Value::Person(person) => write!(f, " {key}:{}", person.name),
            Value::File(file) => write!(f, " {key}:{}", file.name),
            Value::Role(role) => write!(f, " {key}:{}", role.name),
        })
    }
}

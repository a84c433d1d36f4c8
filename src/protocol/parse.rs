//! The grammar of a typed command: a name, its main argument, then `key:value` options.

#[cfg(test)]
pub(super) mod tests;

use super::directory::is_computers;
use super::{
    Code, Extent, Kind, OptSpec, Refusal, Result, Spec, Text, Value, Values, misspelt, text, words,
};
use crate::chess::notation::{self, Letters};

/// Who wrote a line. Only a button may carry hidden options.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Typed,
    Button,
}

const QUOTES: [(char, &[char]); 6] = [
    ('"', &['"', '”']),
    ('“', &['”', '"']),
    ('„', &['“', '”']),
    ('«', &['»']),
    ('\'', &['\'', '’']),
    ('‘', &['’', '\'']),
];

/// Splits `rest`, the line after the command's name. Only the command's own keys count as
/// options, so `e4:d5` stays a move. A text value runs to the next option unless it is quoted.
pub fn parse<H>(spec: &Spec<H>, rest: &str, source: Source) -> Result<Values, Refusal> {
    let (splitter, rest) = (Splitter { spec, source }, rest.trim());
    let (mut values, main) = match spec.main.filter(|main| main.extent == Extent::Line) {
        Some(main) => splitter.split_leading_options(main.key, rest),
        None => splitter.split_options(rest)?,
    };
    if !main.is_empty() {
        assign_keyless(spec, main.join(" "), &mut values)?;
    }
    Ok(Values(values))
}

/// An option's key and its value.
type Entry = (String, Value);

fn entry(option: &OptSpec, value: &str) -> Entry {
    (option.key.to_owned(), Value::Text(value.to_owned()))
}

/// Splits a line into its options and the runs of words that have no key.
struct Splitter<'a, H: 'static> {
    spec: &'a Spec<H>,
    source: Source,
}

impl<H> Splitter<'_, H> {
    /// For a main argument that takes the whole line. Only options of one word, and only before
    /// it, can be told from it.
    fn split_leading_options<'t>(
        &self,
        main_key: &str,
        mut rest: &'t str,
    ) -> (Vec<Entry>, Vec<&'t str>) {
        let mut values = Vec::new();
        while let Some((option, length)) = self.key_at(rest)
            && option.extent == Extent::Word
        {
            let tail = rest[length..].trim_start();
            let (value, tail) = tail.split_once(char::is_whitespace).unwrap_or((tail, ""));
            values.push(entry(option, value));
            rest = tail.trim_start();
        }
        let key = self.option_at(rest).filter(|(it, _)| it.key == main_key);
        let start = key.map_or(0, |(_, length)| length);
        let main = (!rest.is_empty()).then(|| rest[start..].trim_start());
        (values, Vec::from_iter(main))
    }

    fn split_options<'t>(&self, mut rest: &'t str) -> Result<(Vec<Entry>, Vec<&'t str>), Refusal> {
        let (spec, mut values, mut main) = (self.spec, Vec::new(), Vec::new());
        while !rest.is_empty() {
            let Some((option, key_length)) = self.option_at(rest) else {
                let (words, tail) = quoted(rest)
                    .filter(|(_, tail)| self.until_option(tail.trim_start()) == 0)
                    .unwrap_or_else(|| rest.split_at(self.until_option(rest)));
                main.push(words.trim());
                rest = tail.trim_start();
                continue;
            };
            let text_follows = main.is_empty() && spec.main.is_some_and(|it| it.kind == Kind::Text);
            let tail = rest[key_length..].trim_start();
            let (value, tail) = self.split_value(option, tail, text_follows)?;
            if value.trim().is_empty() {
                return Err(spec.misuse(text!("`{}:` needs a value.", option.key)));
            }
            values.push(entry(option, value.trim()));
            rest = tail.trim_start();
        }
        Ok((values, main))
    }

    /// The value of `option` that opens `text`, and what follows it.
    fn split_value<'t>(
        &self,
        option: &OptSpec,
        text: &'t str,
        text_follows: bool,
    ) -> Result<(&'t str, &'t str), Refusal> {
        if let Some(split) = quoted(text) {
            return Ok(split);
        }
        let one_word =
            (text.find(char::is_whitespace)).filter(|_| is_one_word(option, text, text_follows));
        let end = self.until_option(text).min(one_word.unwrap_or(text.len()));
        ensure_no_option_within(self.spec, option, &text[..end])?;
        Ok(text.split_at(end))
    }

    /// The option whose key opens `text`, and the length of that key with its `:` or `=`.
    fn key_at(&self, text: &str) -> Option<(&OptSpec, usize)> {
        let end = text
            .bytes()
            .take(20)
            .position(|byte| byte == b':' || byte == b'=')?;
        let key = text[..end]
            .trim_end()
            .to_ascii_lowercase()
            .replace("colour", "color");
        let known = |it: &&OptSpec| it.key == key && (!it.hidden || self.source == Source::Button);
        Some((self.spec.line_options().find(known)?, end + 1))
    }

    /// The same by its key or by its cue.
    fn option_at(&self, text: &str) -> Option<(&OptSpec, usize)> {
        self.key_at(text).or_else(|| cue_at(self.spec, text))
    }

    /// The length of `text` up to its first option.
    fn until_option(&self, text: &str) -> usize {
        let gaps = text
            .match_indices(char::is_whitespace)
            .map(|(at, gap)| at + gap.len());
        let mut starts = [0].into_iter().chain(gaps);
        starts
            .find(|&at| self.option_at(&text[at..]).is_some())
            .unwrap_or(text.len())
    }
}

/// Adds the `words` that have no key to `values`, under the options that take them.
fn assign_keyless<H>(
    spec: &Spec<H>,
    words: String,
    values: &mut Vec<Entry>,
) -> Result<(), Refusal> {
    let words = computer_first(spec, words);
    let mut main = words.as_str();
    while let Some((rest, option, word)) = after_a_name(spec, main) {
        values.push(entry(option, word));
        main = rest;
    }
    let (option, value) = keyless(spec, main)
        .or_else(|| {
            as_a_name(spec, main).filter(|(it, _)| values.iter().all(|(key, _)| key != it.key))
        })
        .ok_or_else(|| unexpected(spec, main))?;
    values.insert(0, entry(option, value));
    Ok(())
}

/// Its visible options without those of its subcommands, which wait until one has been chosen.
fn own_options<H>(spec: &Spec<H>) -> impl Iterator<Item = &OptSpec> {
    spec.all_options().filter(|option| !option.hidden)
}

/// Refuses `name:Winter colour:blue`, in which an unknown option would become part of a value.
fn ensure_no_option_within<H>(
    spec: &Spec<H>,
    option: &OptSpec,
    value: &str,
) -> Result<(), Refusal> {
    // The words of a main argument are checked when they are given out to a subcommand.
    let is_main = spec.main.is_some_and(|main| main.key == option.key);
    let is_phrase = matches!(option.extent, Extent::Phrase | Extent::NumberOrName);
    let later = (value.split_once(char::is_whitespace)).filter(|_| is_phrase && !is_main);
    match later.and_then(|(_, later)| stray_key(later)) {
        Some(key) => Err(no_such_option(spec, key)),
        None => Ok(()),
    }
}

/// The option whose cue opens `text` and is followed by a value, and the length of that cue.
fn cue_at<'a, H>(spec: &'a Spec<H>, text: &str) -> Option<(&'a OptSpec, usize)> {
    let (word, rest) = text.split_once(char::is_whitespace)?;
    let is_cued = |option: &&OptSpec| option.cues.iter().any(|cue| cue.eq_ignore_ascii_case(word));
    let option = own_options(spec).find(is_cued)?;
    let is_number = (rest.trim_start()).starts_with(|c: char| c.is_ascii_digit() || c == '#');
    (option.kind != Kind::Number || is_number).then_some((option, word.len()))
}

/// Turns `easy bot` into `bot easy`. Only the computer is described before it is named.
fn computer_first<H>(spec: &Spec<H>, words: String) -> String {
    let takes_name = spec.main.is_some_and(|main| main.kind == Kind::Person);
    let mut parts = Vec::from_iter(words.split_whitespace());
    let is_value = |word| own_options(spec).any(|option| (option.recognises)(word));
    match parts[..] {
        [first, second, ..] if takes_name && is_value(first) && is_computers(second) => {
            parts.swap(0, 1);
            parts.join(" ")
        }
        _ => words,
    }
}

/// Splits off what follows a name or a choice and is plainly an option's value: `bob white 3 days`.
fn after_a_name<'a, H>(
    spec: &'a Spec<H>,
    words: &'a str,
) -> Option<(&'a str, &'a OptSpec, &'a str)> {
    (spec.main).filter(|main| matches!(main.kind, Kind::Person | Kind::Choice(_)))?;
    words
        .rmatch_indices(char::is_whitespace)
        .take(2)
        .find_map(|(at, _)| {
            let (rest, value) = (words[..at].trim_end(), words[at..].trim_start());
            let takes = |option: &&OptSpec| match option.kind {
                // In lower case only, since "Ann White" is a name.
                Kind::Choice(choices) => {
                    let value = if is_computers(rest) {
                        &value.to_lowercase()
                    } else {
                        value
                    };
                    choices.contains(&value)
                        || !value.contains(char::is_uppercase) && (option.recognises)(value)
                }
                _ => (option.recognises)(value),
            };
            let option = own_options(spec).find(takes)?;
            // The key may be there with no colon, as in `computer level 3`, or `as` in its place.
            let keyed = rest
                .rsplit_once(' ')
                .filter(|&(_, key)| key.eq_ignore_ascii_case(option.key) || key == "as");
            Some((
                keyed.map_or(rest, |(name, _)| name.trim_end()),
                option,
                value,
            ))
        })
}

/// The option that `words` with no key are for, and its value: one that recognises them, or the
/// main argument, or with none of those the one that they begin by naming, as in `theme green`.
fn keyless<'a, H>(spec: &'a Spec<H>, words: &'a str) -> Option<(&'a OptSpec, &'a str)> {
    let recognised = own_options(spec).find(|option| (option.recognises)(words));
    let main = spec
        .main
        .as_ref()
        .filter(|main| main.kind == Kind::Text || stray_key(words).is_none());
    recognised
        .or(main)
        .map(|option| (option, words))
        .or_else(|| {
            let (key, value) = words.split_once(' ')?;
            Some((
                own_options(spec).find(|option| option.key.eq_ignore_ascii_case(key))?,
                value,
            ))
        })
}

/// The option that takes `words` as a name, as in `board bob`. A key is never one.
fn as_a_name<'a, H>(spec: &'a Spec<H>, words: &'a str) -> Option<(&'a OptSpec, &'a str)> {
    let is_key = own_options(spec).any(|option| option.key.eq_ignore_ascii_case(words));
    let name = own_options(spec).find(|option| option.extent == Extent::NumberOrName)?;
    (!is_key && stray_key(words).is_none()).then_some((name, words))
}

/// Whether `option`'s value, at the start of `tail`, ends at the first space.
fn is_one_word(option: &OptSpec, tail: &str, text_follows: bool) -> bool {
    let first = tail.split_whitespace().next().unwrap_or_default();
    match option.kind {
        Kind::Number | Kind::YesNo => true,
        Kind::Choice(choices) => choices.iter().any(|it| it.eq_ignore_ascii_case(first)),
        _ if option.extent == Extent::NumberOrName => {
            text_follows || words::number(first).is_some()
        }
        Kind::Text | Kind::Person | Kind::File | Kind::Role => option.extent == Extent::Word,
    }
}

/// What stands between the quotes that open `text`, and what follows them.
fn quoted(text: &str) -> Option<(&str, &str)> {
    QUOTES
        .iter()
        .find_map(|&(open, close)| text.strip_prefix(open)?.split_once(close))
}

/// The key of the first word that looks like an option, as `N:e5`, a link and a Matrix id do not.
pub(super) fn stray_key(words: &str) -> Option<&str> {
    words.split_whitespace().find_map(|word| {
        let (key, value) = word.split_once([':', '='])?;
        let is_word = |part: &str| !part.is_empty() && part.chars().all(char::is_alphabetic);
        let is_formula = word[key.len()..].starts_with('=') && key.contains(char::is_uppercase);
        let is_key = key.split(['-', '_']).all(is_word) && !is_formula;
        let is_value = !value.is_empty() && !value.starts_with("//");
        let is_move = || notation::looks_like_move(word, Letters::default());
        (is_key && is_value && !is_move()).then_some(key)
    })
}

pub(super) fn unexpected<H>(spec: &Spec<H>, words: &str) -> Refusal {
    match stray_key(words) {
        Some(key) => no_such_option(spec, key),
        None => spec.misuse(text!(
            "I don't know what to do with `{}`.",
            Text::quoted(words)
        )),
    }
}

pub(super) fn no_such_option<H>(spec: &Spec<H>, key: &str) -> Refusal {
    let cause = text!("`{}` has no option `{}`.", spec.name, Text::quoted(key));
    match misspelt(key, spec.public_options().map(|option| option.key)) {
        Some(near) => Refusal::new(
            Code::BadArgument,
            text!("{} Did you mean `{}:`?", cause, near),
        ),
        None if spec.is_group() => Refusal::new(
            Code::BadArgument,
            text!("{} `/help {}` says more.", cause, spec.name),
        ),
        None => spec.misuse(cause),
    }
}

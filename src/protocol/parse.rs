//! The grammar of a typed command: a name, its main argument, then `key:value` options.

#[cfg(test)]
mod tests;

use super::args::misuse;
use super::{Code, Invocation, Kind, Opt, Refusal, Spec, Text, Value, closest, text};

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
pub fn parse(spec: &Spec, rest: &str, source: Source) -> Result<Invocation, Refusal> {
    let key_at = |text: &'_ str| -> Option<(&Opt, usize)> {
        let end = text
            .bytes()
            .take(20)
            .position(|byte| byte == b':' || byte == b'=')?;
        let key = text[..end]
            .trim_end()
            .to_ascii_lowercase()
            .replace("colour", "color");
        let known =
            |option: &&Opt| option.key == key && (!option.hidden || source == Source::Button);
        Some((spec.all_options().find(known)?, end + 1))
    };
    let option_at = |text: &'_ str| key_at(text).or_else(|| cue_at(spec, text));
    let until_option = |text: &str| {
        let gaps = text
            .match_indices(char::is_whitespace)
            .map(|(at, gap)| at + gap.len());
        let mut starts = [0].into_iter().chain(gaps);
        starts
            .find(|&at| option_at(&text[at..]).is_some())
            .unwrap_or(text.len())
    };

    let (mut values, mut main, mut rest) = (Vec::new(), Vec::new(), rest.trim());
    if let Some(whole) = spec.main.filter(|main| main.verbatim && !rest.is_empty()) {
        let key = option_at(rest).filter(|(option, _)| option.key == whole.key);
        main.push(rest[key.map_or(0, |(_, length)| length)..].trim_start());
        rest = "";
    }
    while !rest.is_empty() {
        let Some((option, key_length)) = option_at(rest) else {
            let (words, tail) = quoted(rest)
                .filter(|(_, tail)| until_option(tail.trim_start()) == 0)
                .unwrap_or_else(|| rest.split_at(until_option(rest)));
            main.push(words.trim());
            rest = tail.trim_start();
            continue;
        };
        let tail = rest[key_length..].trim_start();
        let (value, tail) = quoted(tail).unwrap_or_else(|| {
            let one_word = tail
                .find(char::is_whitespace)
                .filter(|_| is_one_word(option, tail));
            tail.split_at(until_option(tail).min(one_word.unwrap_or(tail.len())))
        });
        if value.trim().is_empty() {
            return Err(misuse(spec, text!("`{}:` needs a value.", option.key)));
        }
        values.push((option.key.to_owned(), Value::Text(value.trim().to_owned())));
        rest = tail.trim_start();
    }

    if !main.is_empty() {
        let main = main.join(" ");
        let mut main = main.as_str();
        while let Some((rest, option, word)) = after_a_name(spec, main) {
            values.push((option.key.to_owned(), Value::Text(word.to_owned())));
            main = rest;
        }
        let (option, value) = keyless(spec, main).ok_or_else(|| unexpected(spec, main))?;
        values.insert(0, (option.key.to_owned(), Value::Text(value.to_owned())));
    }
    Ok(Invocation {
        name: spec.name.to_owned(),
        values,
    })
}

/// The option whose cue opens `text` and is followed by a value, and the length of that cue.
fn cue_at<'a>(spec: &'a Spec, text: &str) -> Option<(&'a Opt, usize)> {
    let (word, rest) = text.split_once(char::is_whitespace)?;
    let is_cued = |option: &&Opt| option.cues.iter().any(|cue| cue.eq_ignore_ascii_case(word));
    let option = spec.public_options().find(is_cued)?;
    let is_number = (rest.trim_start()).starts_with(|c: char| c.is_ascii_digit() || c == '#');
    (option.kind != Kind::Number || is_number).then_some((option, word.len()))
}

/// Splits off what follows a name or a choice and is plainly an option's value: `bob white 3 days`.
fn after_a_name<'a>(spec: &'a Spec, words: &'a str) -> Option<(&'a str, &'a Opt, &'a str)> {
    (spec.main).filter(|main| matches!(main.kind, Kind::Person | Kind::Choice(_)))?;
    words
        .rmatch_indices(char::is_whitespace)
        .take(2)
        .find_map(|(at, _)| {
            let (rest, value) = (words[..at].trim_end(), words[at..].trim_start());
            let takes = |option: &&Opt| match option.kind {
                // In lower case only, since "Ann White" is a name.
                Kind::Choice(choices) => choices.contains(&value),
                _ => (option.recognises)(value),
            };
            let option = spec.public_options().find(takes)?;
            // The key may be there with no colon, as in `computer level 3`.
            let keyed = rest
                .rsplit_once(' ')
                .filter(|(_, key)| key.eq_ignore_ascii_case(option.key));
            Some((
                keyed.map_or(rest, |(name, _)| name.trim_end()),
                option,
                value,
            ))
        })
}

/// The option that `words` with no key are for, and its value: one that recognises them, or the
/// main argument, or with none of those the one that they begin by naming, as in `theme green`.
fn keyless<'a>(spec: &'a Spec, words: &'a str) -> Option<(&'a Opt, &'a str)> {
    let recognised = spec
        .public_options()
        .find(|option| (option.recognises)(words));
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
                spec.public_options()
                    .find(|option| option.key.eq_ignore_ascii_case(key))?,
                value,
            ))
        })
}

/// Whether `option`'s value, at the start of `tail`, ends at the first space.
fn is_one_word(option: &Opt, tail: &str) -> bool {
    match option.kind {
        Kind::Number | Kind::YesNo => true,
        Kind::Choice(choices) => {
            let first = tail.split_whitespace().next().unwrap_or_default();
            choices
                .iter()
                .any(|choice| choice.eq_ignore_ascii_case(first))
        }
        Kind::Text | Kind::Person | Kind::File => false,
    }
}

/// What stands between the quotes that open `text`, and what follows them.
fn quoted(text: &str) -> Option<(&str, &str)> {
    QUOTES
        .iter()
        .find_map(|&(open, close)| text.strip_prefix(open)?.split_once(close))
}

/// The first word that looks like an option. A Matrix id has a colon too, but begins with `@`.
fn stray_key(words: &str) -> Option<&str> {
    let mut keys = words
        .split_whitespace()
        .filter_map(|word| word.split_once(':'));
    let is_option =
        |(key, value): &(&str, &str)| !value.is_empty() && key.chars().all(char::is_alphabetic);
    keys.find(is_option).map(|(key, _)| key)
}

fn unexpected(spec: &Spec, words: &str) -> Refusal {
    let Some(key) = stray_key(words) else {
        return misuse(
            spec,
            text!("I don't know what to do with `{}`.", Text::quoted(words)),
        );
    };
    let cause = text!("`{}` has no option `{}`.", spec.name, Text::quoted(key));
    match closest(key, spec.public_options().map(|option| option.key)) {
        Some(near) => Refusal::new(
            Code::BadArgument,
            text!("{} Did you mean `{}:`?", cause, near),
        ),
        None => misuse(spec, cause),
    }
}

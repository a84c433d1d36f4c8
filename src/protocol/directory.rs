//! From a name as it was typed to the person whom it means.

use super::{Code, Person, Refusal, Result, Text, closest, text, words};

/// What else the computer is called, unless somebody here has that name.
const COMPUTER_ALIASES: [&str; 3] = ["bot", "engine", "cpu"];

/// The people whom a typed command may name.
#[derive(Clone, Debug)]
pub enum Directory {
    /// A name exists as soon as it is mentioned.
    Anyone,
    /// These, each by id or by a display name that no other of them has.
    Among(Vec<Person>),
}

/// Whether `name` is one for the computer, leaving aside who else may have it.
pub(super) fn is_computers(name: &str) -> bool {
    [Person::COMPUTER]
        .iter()
        .chain(&COMPUTER_ALIASES)
        .any(|it| it.eq_ignore_ascii_case(name))
}

impl Directory {
    /// The one person whom `typed` names.
    pub fn find(&self, typed: &str) -> Result<Person, Refusal> {
        let refuse = |cause| Err(Refusal::new(Code::BadArgument, cause));
        let typed = words::name_or_id(typed);
        let name = typed.strip_prefix('@').unwrap_or(typed);
        let lower = name.to_lowercase();
        let plain = lower.trim_start_matches("the ").trim_end_matches('.');
        let has_name = |person: &Person| person.name.to_lowercase() == lower;
        let is_taken = matches!(self, Self::Among(people) if people.iter().any(has_name));
        let people = match self {
            // Somebody of that name can still be mentioned, which gives their id.
            _ if plain == Person::COMPUTER || COMPUTER_ALIASES.contains(&plain) && !is_taken => {
                return Ok(Person::named(Person::COMPUTER));
            }
            Self::Among(people) => people,
            Self::Anyone
                if name.is_empty() || name.contains(|c: char| c.is_whitespace() || c == ':') =>
            {
                return refuse(text!(
                    "`{}` is not a name: a name is one word.",
                    Text::quoted(typed)
                ));
            }
            Self::Anyone => return Ok(Person::named(name)),
        };
        if let Some(person) = people.iter().find(|person| person.id == typed) {
            return Ok(person.clone());
        }
        let named: Vec<_> = people
            .iter()
            .filter(|person| {
                person
                    .nickname
                    .iter()
                    .chain([&person.name])
                    .any(|name| name.to_lowercase() == lower)
            })
            .collect();
        match named[..] {
            [person] => Ok(person.clone()),
            [] => {
                let near = closest(&lower, people.iter().map(|person| person.name.as_str()));
                let hint = near.map_or_else(
                    || text!("Mention them, or if they are elsewhere `/challenge invite:yes`."),
                    |name| text!("Did you mean {}?", name),
                );
                refuse(text!(
                    "I see nobody here called `{}`. {}",
                    Text::quoted(typed),
                    hint
                ))
            }
            _ => {
                let ids = Text::list(
                    named.iter().take(5).map(|person| text!("`{}`", &person.id)),
                    "or",
                );
                refuse(text!(
                    "Several people here have that name. Which one: {}?",
                    ids
                ))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_display_name_counts_only_when_it_is_unique() {
        let person = |id: &str, name: &str| Person {
            id: id.into(),
            name: name.into(),
            username: None,
            nickname: None,
            bot: false,
        };
        let (ann, twin, bob) = (
            person("@a:x", "Ann"),
            person("@t:x", "ann"),
            person("@b:x", "Bob Ray"),
        );
        let people = Directory::Among(vec![ann.clone(), twin, bob.clone()]);
        assert_eq!(people.find("bob ray").unwrap(), bob);
        assert_eq!(people.find("@a:x").unwrap(), ann);
        assert_eq!(people.find("Ann").unwrap_err().code, Code::BadArgument);
    }
}

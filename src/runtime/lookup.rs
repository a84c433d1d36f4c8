//! Finding the command that a request names, and its arguments.

use super::registry::Handlers;
use super::{Call, Command, Context, Registry};
use crate::identity::Player;
use crate::protocol::{
    Access, Args, Code, Directory, Error, File, Input, Invocation, Kind, Result, Source, Text,
    Value, Values, did_you_mean, parse, select, text, words,
};

/// The longest typed command, in bytes: room for a pasted game.
const LONGEST_LINE: usize = 16 * 1024;
/// No subcommand takes longer words, so names are not looked for in them.
const LONGEST_WITH_NAMES: usize = 2 * 1024;

/// Sets the command, its arguments and the people whom they may name in `call`, and gives its
/// handlers. Talk names no command.
pub fn command(cx: &Context, call: &mut Call, input: Input) -> Result<Option<Handlers>> {
    let (command, values) = match input {
        Input::Talk(_) => return Ok(None),
        Input::Correction { of, input } => {
            let found = command(cx, call, *input);
            let is_same = call.command.is_some_and(|it| it.name == of.command);
            call.corrects = Some(of);
            return if is_same { found } else { Ok(None) };
        }
        Input::Press(id) => pressed(cx.registry, &id).ok_or_else(unknown_button)?,
        Input::Filled { button, text } => {
            let (command, mut values) = pressed(cx.registry, &button).ok_or_else(unknown_button)?;
            values.set(command.main.ok_or_else(unknown_button)?.key, text);
            (command, values)
        }
        Input::Line { text, people, file } => {
            call.people = people;
            typed(cx.registry, call, &text, file)?
        }
        Input::Command(invocation) => invoked(cx, call, invocation)?,
    };
    if call.from_web && !command.is_on_web {
        let cause = text!("`/{}` works only in chat, so send it there.", command.name);
        return Err(Code::NotAllowed.because(cause));
    }
    ensure_access(command, call)?;
    let (chosen, values) = select(command, values)?;
    ensure_access(chosen, call)?;
    call.args = Args::check(command, chosen, values, &call.people)?;
    call.command = Some(chosen);
    Ok(chosen.handler)
}

fn ensure_access(command: &Command, call: &Call) -> Result<()> {
    if command.access != Access::Admin || call.admin {
        return Ok(());
    }
    Err(Code::NotAllowed.because(text!(
        "Only those who manage a server or room can use `/{}`, and only there.",
        command.name
    )))
}

/// A command that the platform has split into options. Names within its main argument are only
/// text to the platform, so we look them up ourselves.
fn invoked(
    cx: &Context,
    call: &mut Call,
    invocation: Invocation,
) -> Result<(&'static Command, Values)> {
    let name = &invocation.name;
    let command = public(cx.registry, name).ok_or_else(|| unknown(cx.registry, name))?;
    let (mut values, mut mentioned) = (invocation.values, invocation.mentioned);
    let Some(main) = command.main else {
        return Ok((command, values));
    };
    if let Some(subcommand) = invocation.subcommand {
        values.set(main.key, subcommand);
    } else if let Some(words) = values
        .text(main.key)
        .filter(|words| words.contains(' ') && words.len() <= LONGEST_WITH_NAMES)
        && (command.line_options()).any(|option| option.kind == Kind::Person)
    {
        let mut known = Player::named_in(cx.db, call.place.platform, call.place.community, words)?;
        known.retain(|person| mentioned.iter().all(|it| it.id != person.id));
        mentioned.extend(known);
    }
    call.people = Directory::Among(mentioned);
    Ok((command, values))
}

fn split(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).unwrap_or((line, ""))
}

fn pressed(registry: &Registry, id: &str) -> Option<(&'static Command, Values)> {
    let (name, rest) = split(id);
    let command = (registry.command(name)).filter(|_| id.len() <= LONGEST_LINE)?;
    Some((command, parse(command, rest, Source::Button).ok()?))
}

fn unknown_button() -> Error {
    let cause = text!("I don't know that button. `/games` shows where things stand.");
    Code::Stale.because(cause)
}

fn typed(
    registry: &Registry,
    call: &mut Call,
    line: &str,
    file: Option<File>,
) -> Result<(&'static Command, Values)> {
    if line.len() > LONGEST_LINE {
        let cause = text!(
            "That is longer than {} KB. A long game can be attached as a file.",
            LONGEST_LINE / 1024
        );
        return Err(Code::Limit.because(cause));
    }
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}');
    let (name, rest) = split(if line.is_empty() { "help" } else { line });
    let name = (name.trim_start_matches('/')).trim_end_matches(['.', '!', ':', ',']);
    let implied = || registry.commands().find(|it| (it.is_implied_by)(line));
    let (command, rest) = (public(registry, name).map(|command| (command, rest)))
        .or_else(|| Some((implied()?, line)))
        .or_else(|| Some((registry.aliased(name)?, rest)))
        .ok_or_else(|| unknown(registry, name))?;
    call.by_alias = command.has_alias(name);
    let is_implied = rest == line;
    let is_filler = |words: &str| {
        (call.by_alias || is_implied) && command.fillers.contains(&&*words::bare(words))
    };
    let mut rest = if is_filler(rest) { "" } else { rest };
    while !rest.is_empty() && is_filler(split(rest).0) {
        rest = split(rest).1.trim_start();
    }
    let mut values = parse(command, rest, Source::Typed)?;
    if let Some(file) = file {
        let Some(option) = command.line_options().find(|it| it.kind == Kind::File) else {
            return Err(Code::BadArgument.because(text!("`/{}` takes no file.", command.name)));
        };
        values.push(option.key, Value::File(file));
    }
    Ok((command, values))
}

fn public(registry: &Registry, name: &str) -> Option<&'static Command> {
    (registry.command(name)).filter(|command| command.is_public())
}

fn unknown(registry: &Registry, name: &str) -> Error {
    let advice = did_you_mean(name, registry.public_commands())
        .unwrap_or_else(|| text!("`/help` lists them all."));
    let cause = text!("I have no command `{}`. {}", Text::quoted(name), advice);
    Code::UnknownCommand.because(cause)
}

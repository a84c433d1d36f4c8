//! From a request to its feature's handler, and from the handler's outcome to the database.

use super::deferred::{Finding, Found};
use super::{Call, Command, Context, Registry, Suggestion, inbox, memos, questions};
use crate::db::atomically;
use crate::identity::{Place, Player};
use crate::protocol::{
    Access, AccountId, Args, Code, Directory, Error, File, Input, Invocation, Kind, Outcome,
    Refusal, Request, Result, Source, Text, Value, closest, parse, text,
};

/// The longest typed command, in bytes: room for a pasted game.
const LONGEST_LINE: usize = 16 * 1024;

/// Handles a request as the hub would, but on this thread.
#[cfg(test)]
pub fn dispatch(
    cx: &Context,
    request: Request,
) -> anyhow::Result<Option<Result<Outcome, Refusal>>> {
    let attempt = |found| atomically(cx.db, || resume(cx, request.clone(), found));
    attempt(None).or_else(|fault| {
        let super::deferred::Detour(work) = fault.downcast()?;
        attempt(Some(work()))
    })
}

/// Handles a request, with what its detour `found` if it has been on one. A repeated event gives
/// `None`. A refusal leaves nothing behind but the memory of its event, and a fault not even that.
pub fn resume(
    cx: &Context,
    mut request: Request,
    found: Option<Found>,
) -> anyhow::Result<Option<Result<Outcome, Refusal>>> {
    memos::write(cx.db, request.platform, &request.memos, cx.now)?;
    if !inbox::admit(cx.db, &request)? {
        return Ok(None);
    }
    let sender = Player::meet(cx.db, request.platform, &request.sender)?;
    let place = Place::visit(cx.db, request.platform, &request.venue)?;
    let mut call = call(&mut request, sender, place);
    call.finding.set(found);
    if let Input::Line {
        text, file: None, ..
    } = &request.input
        && let Some(button) = questions::answered_by(cx, &call, text)?
    {
        (request.input, call.pressed) = (Input::Press(button), true);
    }
    let overheard = matches!(request.input, Input::Talk(_));

    let handled = atomically(cx.db, || {
        let mut outcome = handle(cx, &mut call, request)?;
        cx.enact(&mut outcome)?;
        Ok(outcome)
    });
    let mut handled = match handled {
        Ok(outcome) => Ok(outcome),
        Err(Error::Refused(refusal)) => Err(refusal),
        Err(Error::Fault(fault)) => return Err(fault),
    };
    if overheard && matches!(handled, Ok(Outcome { game: None, .. })) {
        return Ok(Some(handled));
    }
    questions::note(cx, &call, &handled)?;
    call.place.note_visit(cx.db, call.account)?;
    for hook in cx.registry.features().filter_map(|it| it.after_command) {
        if let Some(news) = hook(cx, &call).map_err(Error::into_fault)? {
            let answer = match &mut handled {
                Ok(outcome) => outcome.answer.get_or_insert_default(),
                Err(refusal) => &mut refusal.message,
            };
            answer.text = Text::join([std::mem::take(&mut answer.text), news], "\n");
        }
    }
    Ok(Some(handled))
}

/// Suggests values for the option `key` of a half-typed command, without writing anything.
pub fn suggest(
    cx: &Context,
    mut request: Request,
    key: &str,
    typed: &str,
) -> Result<Vec<Suggestion>> {
    let Some(suggester) = cx.registry.suggester(key) else {
        return Ok(Vec::new());
    };
    let Some(sender) = Player::find(cx.db, request.platform, &request.sender)? else {
        return Ok(Vec::new());
    };
    let place = Place::find(cx.db, request.platform, &request.venue.address)?;
    let place = place.unwrap_or_else(|| Place::unknown(request.platform, &request.venue));
    let mut call = call(&mut request, sender, place);
    if let Input::Command(Invocation { name, values }) = request.input
        && let Some(command) = cx.registry.command(&name)
    {
        call.args = Args::salvage(&command.spec, values);
    }
    suggester(cx, &call, typed)
}

fn call(request: &mut Request, (player, account): (Player, AccountId), place: Place) -> Call {
    Call {
        account,
        player,
        admin: request.admin && place.community.is_some(),
        place,
        missing_permissions: std::mem::take(&mut request.venue.missing_permissions),
        args: Args::default(),
        people: Directory::Among(Vec::new()),
        about: request.about,
        pressed: matches!(request.input, Input::Press(_)),
        finding: Finding::default(),
    }
}

fn handle(cx: &Context, call: &mut Call, request: Request) -> Result<Outcome> {
    let nobody = Directory::Among(Vec::new());
    let (command, invocation, people) = match request.input {
        Input::Talk(line) => {
            return cx.notify(|feature| feature.overhear, |hear| hear(cx, call, &line));
        }
        Input::Command(invocation) => (named(cx.registry, &invocation.name)?, invocation, nobody),
        Input::Press(id) => {
            let (command, invocation) = pressed(cx.registry, &id).ok_or_else(unknown_button)?;
            (command, invocation, nobody)
        }
        Input::Line { text, people, file } => {
            let (command, invocation) = typed(cx.registry, &text, file)?;
            (command, invocation, people)
        }
    };
    if command.spec.access == Access::Admin && !call.admin {
        let cause = text!(
            "Only those who manage a server or room can use `/{}`, and only there.",
            command.spec.name
        );
        return Err(Code::NotAllowed.because(cause));
    }
    call.args = Args::check(&command.spec, invocation.values, &people)?;
    call.people = people;
    (command.run)(cx, call)
}

fn split(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).unwrap_or((line, ""))
}

fn pressed(registry: &Registry, id: &str) -> Option<(&'static Command, Invocation)> {
    let (name, rest) = split(id);
    let command = registry
        .command(name)
        .filter(|_| id.len() <= LONGEST_LINE)?;
    Some((command, parse(&command.spec, rest, Source::Button).ok()?))
}

fn unknown_button() -> Error {
    Code::Stale.because(text!(
        "I don't know that button. `/games` shows where things stand."
    ))
}

fn typed(
    registry: &Registry,
    line: &str,
    file: Option<File>,
) -> Result<(&'static Command, Invocation)> {
    if line.len() > LONGEST_LINE {
        let cause = text!(
            "That is longer than {} KB. A long game can be attached as a file.",
            LONGEST_LINE / 1024
        );
        return Err(Code::Limit.because(cause));
    }
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}');
    let (name, rest) = split(if line.is_empty() { "help" } else { line });
    let name = (name.trim_start_matches('/')).trim_end_matches(['.', '!', ':']);
    let implied = || {
        let mut commands = registry.features().flat_map(|feature| feature.commands);
        commands.find(|command| (command.spec.is_implied_by)(line))
    };
    let (command, rest) = (public(registry, name).map(|command| (command, rest)))
        .or_else(|| Some((implied()?, line)))
        .ok_or_else(|| unknown(registry, name))?;
    let mut invocation = parse(&command.spec, rest, Source::Typed)?;
    if let Some(file) = file {
        let Some(option) = command
            .spec
            .all_options()
            .find(|option| option.kind == Kind::File)
        else {
            return Err(Code::BadArgument.because(text!("`/{}` takes no file.", command.spec.name)));
        };
        invocation
            .values
            .push((option.key.to_owned(), Value::File(file)));
    }
    Ok((command, invocation))
}

fn named(registry: &Registry, name: &str) -> Result<&'static Command> {
    public(registry, name).ok_or_else(|| unknown(registry, name))
}

fn public(registry: &Registry, name: &str) -> Option<&'static Command> {
    (registry.command(name)).filter(|command| command.spec.is_public())
}

fn unknown(registry: &Registry, name: &str) -> Error {
    let advice = match closest(name, registry.public_specs().map(|spec| spec.name)) {
        Some(near) => text!("Did you mean `/{}`?", near),
        None => text!("`/help` lists them all."),
    };
    Code::UnknownCommand.because(text!(
        "I have no command `{}`. {}",
        Text::quoted(name),
        advice
    ))
}

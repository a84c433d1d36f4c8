//! From a request to its feature's handler, and from the handler's outcome to the database.

use super::deferred::Resume;
use super::questions::Answer;
use super::registry::Handlers;
use super::{
    Call, Command, Context, Deferred, Subject, Suggestion, inbox, lookup, memos, questions,
};
use crate::db::atomically;
use crate::identity::{Account, Place, Player};
use crate::protocol::{
    AccountId, Args, Directory, Error, Input, Invocation, Outcome, Refusal, Request, Result, text,
};

pub enum Dispatched {
    /// The event was handled before.
    Repeated,
    Handled(Result<Outcome, Refusal>),
    /// Do this work, and then handle the request again with its result.
    Deferred(Deferred),
}

/// Handles a request as the hub would, but on this thread. A repeated event gives `None`.
#[cfg(test)]
pub fn dispatch(
    cx: &Context,
    request: Request,
) -> anyhow::Result<Option<Result<Outcome, Refusal>>> {
    let mut resume = None;
    loop {
        match atomically(cx.db, || handle(cx, request.clone(), resume.take()))? {
            Dispatched::Repeated => return Ok(None),
            Dispatched::Handled(handled) => return Ok(Some(handled)),
            Dispatched::Deferred(deferred) => resume = Some(deferred.work(cx)),
        }
    }
}

/// Handles a request, or goes on with one whose deferred work is done. A refusal undoes what the
/// handler wrote, but the event still counts as handled. A fault is returned as an error, so that
/// the caller rolls everything back.
pub fn handle(
    cx: &Context,
    mut request: Request,
    resume: Option<Resume>,
) -> anyhow::Result<Dispatched> {
    let (platform, new_memos) = (request.platform, std::mem::take(&mut request.memos));
    if !inbox::admit(cx.db, &request)? {
        memos::write(cx.db, platform, &new_memos, cx.now)?;
        return Ok(Dispatched::Repeated);
    }
    let (sender, place) = who_and_where(cx, &request)?;
    let mut call = call(&mut request, sender, place);
    let talk = request.input.talk().map(str::to_owned);
    let answer = match &request.input {
        Input::Line {
            text, file: None, ..
        } => questions::answered_by(cx, &call, text)?,
        _ => None,
    };
    let mut handlers = find_handlers(cx, &mut call, request.input, answer);
    if resume.is_none()
        && let Ok(Some(found)) = &handlers
        && let Some(prepare) = found.prepare
    {
        match prepare(cx, &call) {
            Ok(Some(deferred)) => {
                inbox::forget(cx.db, platform, request.event.as_deref())?;
                return Ok(Dispatched::Deferred(deferred));
            }
            Ok(None) => {}
            Err(error) => handlers = Err(error),
        }
    }
    memos::write(cx.db, platform, &new_memos, cx.now)?;
    let mut handled = match run(cx, &call, handlers, resume, talk.as_deref()) {
        Ok(outcome) => Ok(outcome),
        Err(Error::Refused(refusal)) => Err(refusal),
        Err(Error::Fault(fault)) => return Err(fault),
    };
    let may_be_ignored = talk.is_some() || call.corrects.is_some();
    let was_ignored = may_be_ignored && matches!(handled, Ok(Outcome { game: None, .. }));
    if !was_ignored {
        cx.web.changed(Subject::Player(call.player.id));
        // A press on a page leaves chat's questions open, and its news for the next command there.
        if !call.from_web {
            after_command(cx, &mut call, &mut handled)?;
        }
    }
    Ok(Dispatched::Handled(handled))
}

/// The handlers for `input`, or for the `answer` that it gives to an open question. Talk has none.
fn find_handlers(
    cx: &Context,
    call: &mut Call,
    input: Input,
    answer: Option<Answer>,
) -> Result<Option<Handlers>> {
    match answer {
        None => lookup::command(cx, call, input),
        Some(Answer::Press(button)) => {
            call.pressed = true;
            lookup::command(cx, call, Input::Press(button))
        }
        Some(Answer::Dismissed) => Ok(Some(Handlers {
            run: |_, _| Ok(Outcome::answer(text!("All right: I did nothing."))),
            prepare: None,
        })),
        Some(Answer::Unclear(refusal)) => Err(refusal.into()),
    }
}

/// Resumes deferred work, runs the handler or lets features overhear `talk`, and stores the
/// outcome. An error undoes all of it.
fn run(
    cx: &Context,
    call: &Call,
    handlers: Result<Option<Handlers>>,
    resume: Option<Resume>,
    talk: Option<&str>,
) -> Result<Outcome> {
    atomically(cx.db, || {
        let mut outcome = match (handlers?, resume) {
            (_, Some(resume)) => resume(cx, call),
            (Some(handlers), None) => (handlers.run)(cx, call),
            (None, None) => {
                let line = talk.unwrap_or_default();
                cx.notify(|feature| feature.overhear, |hear| hear(cx, call, line))
            }
        }?;
        cx.store_outcome(&mut outcome)?;
        Ok(outcome)
    })
}

fn who_and_where(cx: &Context, request: &Request) -> anyhow::Result<((Player, AccountId), Place)> {
    if let Some(account) = request.from_web {
        let player = Player::of_account(cx.db, account)?;
        let place = Place::of_person(cx.db, &player.accounts[0])?;
        return Ok(((player, account), place));
    }
    let place = Place::visit(cx.db, request.platform, &request.venue)?;
    Ok((Player::meet_at(cx.db, &place, &request.sender)?, place))
}

/// What follows any command, whether or not it was refused.
fn after_command(
    cx: &Context,
    call: &mut Call,
    handled: &mut Result<Outcome, Refusal>,
) -> anyhow::Result<()> {
    call.concerned = match handled {
        Ok(outcome) => outcome.game,
        Err(refusal) => refusal.message.game,
    };
    call.has_refused_move = matches!(handled, Err(refusal) if refusal.refused_move.is_some());
    questions::note(cx, call, handled)?;
    // The command may have been the one that deletes the account.
    if !Account::exists(cx.db, call.account)? {
        return Ok(());
    }
    call.place.note_member(cx.db, call.account)?;
    for hook in cx.registry.features().filter_map(|it| it.after_command) {
        let Some(news) = hook(cx, call).map_err(Error::into_fault)? else {
            continue;
        };
        match handled {
            Ok(outcome) => *outcome = std::mem::take(outcome).then(Outcome::answer(news)),
            Err(refusal) => refusal.message.text.push(text!("\n{}", news)),
        }
    }
    Ok(())
}

/// Suggests values for the option `key` of a half-typed command, without writing anything.
pub fn suggest(
    cx: &Context,
    mut request: Request,
    key: &str,
    typed: &str,
) -> Result<Vec<Suggestion>> {
    let command = match &request.input {
        Input::Command(invocation) => cx.registry.command(&invocation.name),
        _ => None,
    };
    let Some(suggester) = cx.registry.suggester(key) else {
        // A client that has not yet heard of a group's subcommands asks for them as text.
        let verbs = command.into_iter().flat_map(Command::listed);
        let fitting = verbs.filter(|it| it.verb().starts_with(&typed.trim().to_lowercase()));
        let suggestion = |it: &Command| Suggestion {
            label: format!("{}: {}", it.verb(), it.summary),
            value: it.verb().into(),
        };
        return Ok(fitting.map(suggestion).collect());
    };
    let sender = Player::find(cx.db, request.platform, &request.sender)?;
    let sender = sender.unwrap_or_else(|| Player::unknown(&request.sender));
    let place = Place::find(cx.db, request.platform, &request.venue.address)?;
    let place = place.unwrap_or_else(|| Place::unknown(request.platform, &request.venue));
    let mut call = call(&mut request, sender, place);
    if let (Input::Command(Invocation { values, .. }), Some(command)) = (request.input, command) {
        call.args = Args::partial(command, values);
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
        pressed: matches!(request.input, Input::Press(_) | Input::Filled { .. }),
        from_web: request.from_web.is_some(),
        by_alias: false,
        locale: request.venue.locale.take(),
        corrects: None,
        command: None,
        concerned: None,
        has_refused_move: false,
    }
}

//! `privacy`: what is kept about a player, a copy of it, and its deletion. Each feature says in
//! its `export` and `erase` which rows are whose.

mod erase;
mod export;

use crate::games::{personal, seats};
use crate::identity::Player;
use crate::protocol::{Button, Code, Message, Opt, Outcome, Result, text};
use crate::runtime::{Call, Command, Context, Deferred, Feature, Section};

pub const FEATURE: Feature = Feature {
    section: Section::You,
    commands: &[Command::new(
        "privacy",
        "See what I keep about you, get a copy, or have it deleted",
        run,
    )
    .details("`/privacy export` sends you all of it. `/privacy delete` asks first.")
    .prepared_by(prepare)
    .main(CHOICE.spec)
    .options(&[CONFIRM.spec, ASKED.spec])],
    jobs: &[
        (personal::LEAVE_JOB, personal::leave),
        (personal::IMPORTS_JOB, personal::delete_imports),
    ],
    ..Feature::NONE
};

const CHOICE: Opt<String> = Opt::choice(
    "choice",
    &["export", "delete"],
    "Leave it out to read what is kept",
);
const CONFIRM: Opt<bool> = Opt::yes_no("confirm", "Delete without being asked again");

/// The player to whom the question was put.
const ASKED: Opt<i64> = Opt::number("asked", "").hidden();

/// The copy, and the search for what a deletion must remove, are made off the writer.
fn prepare(_: &Context, call: &Call) -> Result<Option<Deferred>> {
    if (call.args.number(ASKED)).is_some_and(|asked| asked != call.player.id.0) {
        return Err(Code::Stale.because(text!(
            "That question has been answered, or was not for you. Nothing was deleted."
        )));
    }
    Ok(match (call.args.text(CHOICE), call.args.is_yes(CONFIRM)) {
        (Some("export"), _) => Some(Deferred::answer(call, |cx, call| {
            export::send(cx, &call.player)
        })),
        (Some(_), true) => Some(erase::begin(call)),
        _ => None,
    })
}

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    Ok(Outcome::answer(
        match (call.args.text(CHOICE), call.args.yes_no(CONFIRM)) {
            (None, _) => explanation(),
            (Some(_), None) => question(cx, call)?,
            (Some(_), Some(_)) => text!("Nothing was deleted.").into(),
        },
    ))
}

fn explanation() -> Message {
    let text = text!(
        "I keep your account's id and display name, your games, ratings, puzzles and tournaments, \
         and what you ask me to: settings, blocks, notes, plans, imports, reports and web \
         sign-ins. I keep none of your other messages. It stays until you delete it.\n\
         `/leaderboard listed:no` takes you off the leaderboards.\n\
         `/privacy export` sends you a copy of everything.\n\
         `/privacy delete` removes it, and takes your name off your games."
    );
    Message::from(text).buttons([
        Button::shortcut("Export", "privacy export"),
        Button::shortcut("Delete…", "privacy delete"),
    ])
}

fn question(cx: &Context, call: &Call) -> Result<Message> {
    let games = match seats::running_of(cx, call.player.id)?.len() {
        0 => None,
        1 => Some(text!("your running game")),
        count => Some(text!("your {} running games", count)),
    };
    let games = games.map(|games| {
        text!(
            " You will resign {}, though one in which a side has yet to move is aborted.",
            games
        )
    });
    let linked = call.player.accounts.len() > 1;
    let text = text!(
        "Delete all that I keep about you, in every server and room{}? That cannot be undone.{} \
         Your opponents keep their games with you, which will say “{}”, and you start afresh if \
         you come back. `/privacy export` gives you a copy first.",
        linked.then_some(" and for all your linked accounts"),
        games,
        Player::ERASED
    );
    let buttons = Button::confirm("privacy delete", "Delete my data", "Keep it")
        .map(|it| it.guard(ASKED, call.player.id));
    // It tells of games and accounts that are elsewhere.
    Ok(Message::from(text).secret_if(true).buttons(buttons))
}

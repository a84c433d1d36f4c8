//! Which game a command is about: the one that it names, or the only one that makes sense where it
//! was given, or the one just shown. If several could still be meant, `question` asks which.

mod nearest;
mod own;

use self::nearest::{Whose, nearest};
pub use self::own::{Want, awaiting, game_for_a_move, own_running};
use super::name::Name;
use super::options::{AT, GAME, game_number};
use super::wording::outcome_in_words;
use super::{StoredGame, buttons, clock, ending, seats};
use crate::chess::Color;
use crate::protocol::{Code, Error, GameId, Message, Outcome, Result, amend_answer, text};
use crate::runtime::{Call, Context};

/// Runs `action` on the caller's running game, once its flag has been checked. `command` is the
/// command as it would be typed, for the buttons that repeat it for one game.
pub fn act(
    cx: &Context,
    call: &Call,
    want: Want,
    command: &str,
    action: impl FnOnce(StoredGame, Color) -> Result<Outcome>,
) -> Result<Outcome> {
    let id = named(cx, call)?.map_or_else(|| own_running(cx, call, want, command), Ok)?;
    act_on(cx, call, id, action)
}

/// The same for a game that is already known.
pub(super) fn act_on(
    cx: &Context,
    call: &Call,
    id: GameId,
    action: impl FnOnce(StoredGame, Color) -> Result<Outcome>,
) -> Result<Outcome> {
    view_of(cx, call, id, |stored| {
        let side = seated(&stored, call)?;
        if (call.args.number(AT)).is_some_and(|at| at != stored.game.revision) {
            return Err(stale(&stored));
        }
        if stored.game.ending.is_some() {
            return Err(over(&stored));
        }
        if let Some(ending) = clock::fallen_flag(cx, &stored) {
            let too_late =
                Outcome::answer(text!("Time ran out in game {} before that reached me.", id));
            let ended = ending::finish(cx, stored, ending, None)?;
            return Ok(too_late.then(ended).refused(Code::GameOver));
        }
        action(stored, side)
    })
}

/// Runs `show` on a game that the caller may see, which need be neither theirs nor running.
pub fn view(
    cx: &Context,
    call: &Call,
    command: &str,
    show: impl FnOnce(StoredGame) -> Result<Outcome>,
) -> Result<Outcome> {
    let id = named(cx, call)?.map_or_else(|| nearest(cx, call, Whose::Anyones, command), Ok)?;
    view_of(cx, call, id, show)
}

/// The same for one of the caller's own games, with their side.
pub fn view_own(
    cx: &Context,
    call: &Call,
    command: &str,
    show: impl FnOnce(StoredGame, Color) -> Result<Outcome>,
) -> Result<Outcome> {
    let id = named(cx, call)?.map_or_else(|| nearest(cx, call, Whose::Own, command), Ok)?;
    view_of(cx, call, id, |stored| {
        let side = seated(&stored, call)?;
        show(stored, side)
    })
}

/// The same for a game that is already known. The answer is marked as being about the game, and as
/// secret where the game is.
pub fn view_of(
    cx: &Context,
    call: &Call,
    id: GameId,
    show: impl FnOnce(StoredGame) -> Result<Outcome>,
) -> Result<Outcome> {
    let stored = visible(cx, call, id)?;
    let secret = stored.is_secret_for(call);
    let shown = amend_answer(show(stored), |answer| answer.about(id).secret_if(secret));
    Ok(shown?.about(id))
}

/// The game with this number. One that the caller may not see is reported as missing.
pub fn visible(cx: &Context, call: &Call, id: GameId) -> Result<StoredGame> {
    let missing =
        || Code::NoGame.because(text!("There is no game {} here. `/games` lists yours.", id));
    StoredGame::find(cx, id)?
        .filter(|stored| stored.may_be_seen_by(call))
        .ok_or_else(missing)
}

/// The caller's side.
pub fn seated(stored: &StoredGame, call: &Call) -> Result<Color> {
    stored.side_of(call.player.id).ok_or_else(|| {
        Code::NotAllowed.because(match stored.import {
            Some(_) => text!(
                "Game {} is an imported record. To play on from it: `/challenge from:{}`",
                stored.id,
                stored.id
            ),
            None => text!(
                "Game {} is {}, and only they can do that. `/challenge` starts one of your own.",
                stored.id,
                stored.title()
            ),
        })
    })
}

/// The game given by number, by a reply, or by being in its thread. An opponent's name overrules
/// the last two, and which game it means depends on the command.
pub fn named(cx: &Context, call: &Call) -> Result<Option<GameId>> {
    match call.args.as_typed(&GAME.spec) {
        Some(_) => Ok(game_number(call)),
        None => implied(cx, call),
    }
}

/// The game of the message that was replied to, or of the thread.
fn implied(cx: &Context, call: &Call) -> Result<Option<GameId>> {
    match call.about {
        Some(id) => Ok(Some(id)),
        None => seats::game_of_thread(cx, &call.place),
    }
}

/// The caller's last finished game against the player whom they name. With no name, their last in
/// this channel, or failing that anywhere.
pub fn last_finished(cx: &Context, call: &Call, only_here: bool) -> Result<Option<GameId>> {
    if let Some(name) = Name::given(cx, call) {
        return Ok(name.finished()?.first().copied());
    }
    let finished = seats::finished_of(cx, call.player.id, &call.place, 200)?;
    let here = finished.iter().find(|(_, here)| *here);
    let anywhere = finished.first().filter(|_| !only_here);
    Ok(here.or(anywhere).map(|&(id, _)| id))
}

pub(super) fn stale(stored: &StoredGame) -> Error {
    let since = match stored.game.ending {
        Some(_) => "has ended",
        None => "has moved on",
    };
    let cause = text!(
        "That button is out of date: game {} {}, so nothing was changed. `/board game:{}` shows \
         it.",
        stored.id,
        since,
        stored.id
    );
    Code::Stale.because(Message::from(cause).buttons(buttons::show_the_board(stored)))
}

fn over(stored: &StoredGame) -> Error {
    let outcome = outcome_in_words(stored, |side| stored.player(side).into());
    let rematch = stored
        .allows_rematch()
        .then(|| text!(" `/rematch game:{}` asks for another.", stored.id));
    Code::GameOver.because(text!("Game {} is over. {}{}", stored.id, outcome, rematch))
}

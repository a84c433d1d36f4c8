//! Which game a command is about: the one that it names, or the only one that makes sense where it
//! was given. If several could be meant, `question` asks which.

use super::announce::outcome_in_words;
use super::options::{AT, GAME};
use super::question::{self, MOST_CHOICES};
use super::seats::{self, ActiveSeat, running_of};
use super::{StoredGame, buttons, channel, clock, ending};
use crate::chess::Color;
use crate::identity::Place;
use crate::protocol::{Code, Error, GameId, Message, Outcome, Result, Text, amend_answer, text};
use crate::runtime::{Call, Context};

/// Which of a player's games a command could apply to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Want {
    Any,
    MyTurn,
    TheirTurn,
}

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
    let id = named(cx, call)?.map_or_else(|| nearest(cx, call, command), Ok)?;
    view_of(cx, call, id, show)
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

/// The game given by number, by a reply, or by being in its thread.
pub fn named(cx: &Context, call: &Call) -> Result<Option<GameId>> {
    match call.args.number(GAME).map(GameId).or(call.about) {
        Some(id) => Ok(Some(id)),
        None => seats::game_of_thread(cx, &call.place),
    }
}

/// How close a seat's place is to where the command was given.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Distance {
    /// A thread that somebody else started, and the command was given in it.
    Thread,
    Channel,
    /// The same community, or anywhere at all as seen from a direct chat.
    Near,
    Far,
}

fn distance(seat: &Place, here: &Place) -> Distance {
    if here.address.thread.is_some() && seat.is_same_as(here) {
        Distance::Thread
    } else if seat.shares_channel_with(here) {
        Distance::Channel
    } else if here.community.is_none() || seat.community == here.community {
        Distance::Near
    } else {
        Distance::Far
    }
}

/// The caller's running games that are closest to here, and how close that is.
fn closest(cx: &Context, call: &Call) -> Result<(Vec<ActiveSeat>, Distance)> {
    let mut games = running_of(cx, call.player.id)?;
    let away = |seat: &ActiveSeat| distance(&seat.place, &call.place);
    let least = games.iter().map(away).min().unwrap_or(Distance::Far);
    games.retain(|seat| away(seat) == least);
    Ok((games, least))
}

/// The games that a move given here with no `game:` could be meant for: those that wait for the
/// caller, and one that has just ended while it did.
pub fn awaiting(cx: &Context, call: &Call) -> Result<Vec<GameId>> {
    let (named, here) = (named(cx, call)?, &call.place);
    let is_meant = |seat: &&ActiveSeat| match named {
        Some(id) => seat.game == id,
        None => distance(&seat.place, here) != Distance::Far,
    };
    let running = running_of(cx, call.player.id)?;
    let waiting = running.iter().filter(|it| it.my_turn).filter(is_meant);
    let ended = seats::last_unseen_ending(cx, call.player.id, here, true, GameId(0))?;
    Ok(waiting.map(|seat| seat.game).chain(ended).collect())
}

/// The caller's last finished game in this channel, or failing that anywhere.
pub fn last_finished(cx: &Context, call: &Call, only_here: bool) -> Result<Option<GameId>> {
    let finished = seats::finished_of(cx, call.player.id, &call.place, 200)?;
    let here = finished.iter().find(|(_, here)| *here);
    let anywhere = finished.first().filter(|_| !only_here);
    Ok(here.or(anywhere).map(|&(id, _)| id))
}

pub fn own_running(cx: &Context, call: &Call, want: Want, command: &str) -> Result<GameId> {
    let (mut games, distance) = closest(cx, call)?;
    if games.is_empty() {
        if let Some(pointer) = channel::vote_advice(cx, call)? {
            return Err(Code::NoGame.because(text!("You have no game of your own. {}", pointer)));
        }
        let none =
            || Code::NoGame.because(text!("You have no game running. `/challenge` starts one."));
        return last_finished(cx, call, call.place.community.is_some())?.ok_or_else(none);
    }
    let fits = |seat: &ActiveSeat| want == Want::Any || seat.my_turn == (want == Want::MyTurn);
    if games.iter().any(fits) {
        games.retain(fits);
    } else if want == Want::MyTurn && games.len() > 1 {
        let cause = text!(
            "None of your {} games here is waiting for your move. `/games` lists them.",
            games.len()
        );
        return Err(Code::NotYourTurn.because(cause));
    }
    // The command may be meant for a game that has ended here, and must not land in another.
    let doubtful = distance == Distance::Far
        || distance == Distance::Near && last_finished(cx, call, true)?.is_some();
    let (to_move, first) = (want == Want::MyTurn, games[0].game);
    let lead = match seats::last_unseen_ending(cx, call.player.id, &call.place, to_move, first)? {
        Some(ended) => text!("Game {} has just ended. ", ended),
        None if doubtful => text!("You have no game running here. "),
        None if games.len() == 1 => return Ok(first),
        None => Text::default(),
    };
    Err(question::before_acting(call, &games, command, lead).into())
}

/// The game to look at when none is named: one's own before other people's, here before
/// elsewhere, and running before finished.
fn nearest(cx: &Context, call: &Call, command: &str) -> Result<GameId> {
    let (games, distance) = closest(cx, call)?;
    if distance > Distance::Channel {
        if let Some(id) = last_finished(cx, call, true)? {
            return Ok(id);
        }
        match seats::in_channel(cx, &call.place, true, MOST_CHOICES)?[..] {
            [] => {}
            [only] => return Ok(only),
            ref several => return Err(question::among_others(cx, several, command)?.into()),
        }
    }
    match &games[..] {
        [only] => Ok(only.game),
        [] => {
            let latest = seats::in_channel(cx, &call.place, false, 1)?.pop();
            let none = || {
                Code::NoGame.because(text!("There is no game here yet. `/challenge` starts one."))
            };
            let played = latest.or(last_finished(cx, call, false)?);
            played
                .or(seats::last_imported(cx, call.player.id, &call.place)?)
                .ok_or_else(none)
        }
        _ => Err(question::before_showing(call, &games, command).into()),
    }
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
    Code::GameOver.because(text!(
        "Game {} is over. {} `/rematch` asks for another.",
        stored.id,
        outcome
    ))
}

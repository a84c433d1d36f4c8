//! Which of the caller's running games a command acts on, when it gives no number.

use super::{implied, last_finished, named};
use crate::games::name::Name;
use crate::games::seats::{self, ActiveSeat, running_of};
use crate::games::{channel, question, shown};
use crate::identity::Place;
use crate::protocol::{Code, Error, GameId, Result, Text, text};
use crate::runtime::{Call, Context};

/// Which of a player's games a command could apply to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Want {
    Any,
    MyTurn,
    TheirTurn,
    /// Any, but the command could end it, so the board just shown does not settle which.
    ToEnd,
}

impl Want {
    fn fits(self, seat: &ActiveSeat) -> bool {
        match self {
            Self::Any | Self::ToEnd => true,
            Self::MyTurn => seat.my_turn,
            Self::TheirTurn => !seat.my_turn,
        }
    }

    /// Keeps the games that fit, if any does, and says whether one did.
    fn narrow(self, games: &mut Vec<ActiveSeat>) -> bool {
        let any_fits = games.iter().any(|seat| self.fits(seat));
        games.retain(|seat| !any_fits || self.fits(seat));
        any_fits
    }
}

/// How close a seat's place is to where the command was given.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Distance {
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

/// Those of `games` that are closest to `here`, and how close that is.
pub(super) fn closest(mut games: Vec<ActiveSeat>, here: &Place) -> (Vec<ActiveSeat>, Distance) {
    let away = |seat: &ActiveSeat| distance(&seat.place, here);
    let least = games.iter().map(away).min().unwrap_or(Distance::Far);
    games.retain(|seat| away(seat) == least);
    (games, least)
}

/// The games that a move given here with no `game:` could be meant for: those that wait for the
/// caller, and one that has just ended while it did.
pub fn awaiting(cx: &Context, call: &Call) -> Result<Vec<GameId>> {
    let (named, shown, here) = (named(cx, call)?, shown::here(cx, call)?, &call.place);
    let is_meant = |seat: &&ActiveSeat| match named {
        Some(id) => seat.game == id,
        None => distance(&seat.place, here) != Distance::Far || shown == Some(seat.game),
    };
    let running = running_of(cx, call.player.id)?;
    let waiting = running.iter().filter(|it| it.my_turn).filter(is_meant);
    let ended = seats::last_unseen_ending(cx, call.player.id, here, true, GameId(0))?;
    Ok(waiting.map(|seat| seat.game).chain(ended).collect())
}

/// The game for a command that gives no number. It may be over, if none is running.
pub fn own_running(cx: &Context, call: &Call, want: Want, command: &str) -> Result<GameId> {
    if let Some(name) = Name::given(cx, call) {
        return against(cx, call, &name, want, command);
    }
    let running = running_of(cx, call.player.id)?;
    let shown = shown_among(cx, call, &running, want)?.cloned();
    let (mut games, distance) = closest(running, &call.place);
    if games.is_empty() {
        if let Some(advice) = channel::vote_advice(cx, call)? {
            return Err(Code::NoGame.because(text!("You have no game of your own. {}", advice)));
        }
        let none = || {
            let explore = (want == Want::MyTurn)
                .then(|| text!(" To try moves on a diagram or a finished game, use `/explore`."));
            Code::NoGame.because(text!(
                "You have no game running. `/challenge` starts one.{}",
                explore
            ))
        };
        return last_finished(cx, call, call.place.community.is_some())?.ok_or_else(none);
    }
    let any_fits = want.narrow(&mut games);
    // The command may be meant for a game that has ended here, and must not land in another.
    let needs_confirming = distance == Distance::Far
        || distance == Distance::Near && last_finished(cx, call, true)?.is_some();
    if let Some(shown) = shown {
        let is_settled = any_fits && games.len() == 1 && !needs_confirming;
        if want != Want::ToEnd && !is_settled {
            return Ok(shown.game);
        }
        // The place points to one game and the board to another, so we ask.
        let is_other_choice = want.fits(&shown) && games.iter().all(|seat| seat.game != shown.game);
        games.splice(..0, is_other_choice.then_some(shown));
    } else if !any_fits && want == Want::MyTurn && games.len() > 1 {
        let cause = text!(
            "None of your {} games here is waiting for your move. `/games` lists them.",
            games.len()
        );
        return Err(Code::NotYourTurn.because(cause));
    }
    let lead = match unseen_ending(cx, call, want, &games)? {
        Some(ended) => text!("Game {} has just ended. ", ended),
        None if needs_confirming => text!("You have no game running here. "),
        None if games.len() == 1 => return Ok(games[0].game),
        None => Text::default(),
    };
    Err(question::before_acting(call, &games, command, lead).into())
}

/// The game that a move with no number would go to, if that needs no question.
pub fn game_for_a_move(cx: &Context, call: &Call) -> Result<Option<GameId>> {
    match own_running(cx, call, Want::MyTurn, "") {
        Err(Error::Refused(_)) => Ok(None),
        picked => picked.map(Some),
    }
}

/// The caller's game against the player whom they name, wherever it is.
fn against(cx: &Context, call: &Call, name: &Name, want: Want, command: &str) -> Result<GameId> {
    let mut games = name.running()?;
    if games.is_empty() {
        return (name.finished()?.first().copied()).ok_or_else(|| no_game_against(name));
    }
    let implied = implied(cx, call)?;
    if let Some(seat) = games.iter().find(|seat| implied == Some(seat.game)) {
        return Ok(seat.game);
    }
    want.narrow(&mut games);
    let lead = match unseen_ending(cx, call, want, &games)? {
        Some(ended) if name.finished()?.contains(&ended) => {
            text!("Game {} has just ended. ", ended)
        }
        _ if games.len() == 1 => return Ok(games[0].game),
        _ => Text::default(),
    };
    match shown_among(cx, call, &games, want)? {
        Some(shown) if want != Want::ToEnd => Ok(shown.game),
        _ => Err(question::before_acting(call, &games, command, lead).into()),
    }
}

pub(super) fn no_game_against(name: &Name) -> Error {
    Code::NoGame.because(text!(
        "You have no game against `{}`. `/games` lists yours.{}",
        Text::quoted(name.typed),
        name.advice()
    ))
}

/// The game just shown, if it is one of `games`. Once its player has moved in it, their next move
/// is for another.
fn shown_among<'a>(
    cx: &Context,
    call: &Call,
    games: &'a [ActiveSeat],
    want: Want,
) -> Result<Option<&'a ActiveSeat>> {
    let shown = shown::here(cx, call)?;
    let seat = games.iter().find(|seat| shown == Some(seat.game));
    Ok(seat.filter(|seat| seat.my_turn || want != Want::MyTurn))
}

/// A game that has ended since the caller's last command, and could be mixed up with `games`.
fn unseen_ending(
    cx: &Context,
    call: &Call,
    want: Want,
    games: &[ActiveSeat],
) -> Result<Option<GameId>> {
    let to_move = want == Want::MyTurn;
    seats::last_unseen_ending(cx, call.player.id, &call.place, to_move, games[0].game)
}

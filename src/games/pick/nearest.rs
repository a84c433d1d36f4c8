//! Which game to look at, when a command gives no number.

use super::own::{Distance, closest, no_game_against};
use super::{implied, last_finished};
use crate::games::name::Name;
use crate::games::question::{self, MOST_CHOICES};
use crate::games::seats::{self, ActiveSeat, running_of};
use crate::games::{StoredGame, shown};
use crate::protocol::{Code, GameId, Result, Text, text};
use crate::runtime::{Call, Context};

/// Whose games a command can be about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Whose {
    Own,
    Anyones,
}

/// One's own before other people's, here before elsewhere, and running before finished.
pub fn nearest(cx: &Context, call: &Call, whose: Whose, command: &str) -> Result<GameId> {
    if let Some(name) = Name::given(cx, call) {
        return by_name(cx, call, &name, whose, command);
    }
    let shown = || -> Result<Option<GameId>> {
        let Some(id) = shown::here(cx, call)? else {
            return Ok(None);
        };
        let is_own = StoredGame::load(cx, id)?.side_of(call.player.id).is_some();
        Ok((is_own || whose == Whose::Anyones).then_some(id))
    };
    let (games, distance) = closest(running_of(cx, call.player.id)?, &call.place);
    if distance > Distance::Channel {
        if let Some(id) = last_finished(cx, call, true)? {
            return Ok(id);
        }
        let others = seats::in_channel(cx, &call.place, true, MOST_CHOICES)?;
        if !others.is_empty() && (whose == Whose::Anyones || games.is_empty()) {
            return one_of_others(cx, &others, shown()?, command);
        }
    }
    if !games.is_empty() {
        return one_of_own(call, &games, shown()?, command);
    }
    let latest = seats::in_channel(cx, &call.place, false, 1)?.pop();
    let none =
        || Code::NoGame.because(text!("There is no game here yet. `/challenge` starts one."));
    let played = latest.or(last_finished(cx, call, false)?);
    played
        .or(seats::last_imported(cx, call.player.id, &call.place)?)
        .ok_or_else(none)
}

/// A player's game: running before finished, and against the caller before against others.
fn by_name(cx: &Context, call: &Call, name: &Name, whose: Whose, command: &str) -> Result<GameId> {
    let preferred = [implied(cx, call)?, shown::here(cx, call)?];
    let own = name.running()?;
    if !own.is_empty() {
        let is_theirs = |id: &GameId| own.iter().any(|seat| seat.game == *id);
        let preferred = preferred.into_iter().flatten().find(is_theirs);
        return one_of_own(call, &own, preferred, command);
    }
    let finished = name.finished()?.first().copied();
    if whose == Whose::Own {
        return finished.ok_or_else(|| no_game_against(name));
    }
    let others = name.watchable()?;
    if !others.is_empty() {
        let preferred = preferred
            .into_iter()
            .flatten()
            .find(|id| others.contains(id));
        return one_of_others(cx, &others, preferred, command);
    }
    finished.or(name.last_watchable()?).ok_or_else(|| {
        Code::NoGame.because(text!(
            "I see no game of `{}` here. `/games all` lists those that you can watch.{}",
            Text::quoted(name.typed),
            name.advice()
        ))
    })
}

/// The only one of `games`, or else the `preferred` one, or else a question.
fn one_of_own(
    call: &Call,
    games: &[ActiveSeat],
    preferred: Option<GameId>,
    command: &str,
) -> Result<GameId> {
    match (games, preferred) {
        ([only], _) => Ok(only.game),
        (_, Some(id)) => Ok(id),
        _ => Err(question::before_showing(call, games, command).into()),
    }
}

/// The same for games that the caller is only watching.
fn one_of_others(
    cx: &Context,
    games: &[GameId],
    preferred: Option<GameId>,
    command: &str,
) -> Result<GameId> {
    match (games, preferred) {
        (&[id], _) | (_, Some(id)) => Ok(id),
        _ => Err(question::among_others(cx, games, command)?.into()),
    }
}

//! A player who does not come to a live game: a ping half-way, and no more games until they are back.

use super::event::Event;
use crate::club::events::State;
use crate::game::Game;
use crate::games::StoredGame;
use crate::protocol::{GameId, Message, Outcome, Result, Style, text};
use crate::runtime::{Context, Turn};
use crate::time::{MINUTE, Moment, in_words};

pub const PING_JOB: &str = "first_move_ping";

/// When half of the time for a first move is gone, if the game waits for one on a live clock.
fn half_way(game: &Game, deadline: Option<Moment>) -> Option<Moment> {
    let waits = game.tournament_rules && game.is_live() && !game.begun;
    Some(deadline.filter(|_| waits)? - game.clock.as_ref()?.allotted() / 2)
}

pub fn schedule_ping(turn: &Turn) -> Outcome {
    match half_way(turn.game, turn.deadline) {
        Some(due) => Outcome::default().job(PING_JOB, turn.id.0, Some(due)),
        None => Outcome::default(),
    }
}

pub fn ping(cx: &Context, game: i64) -> Result<Outcome> {
    let stored = StoredGame::load(cx, GameId(game))?;
    let deadline = stored.deadline().filter(|&at| at > cx.now);
    let Some((due, deadline)) = half_way(&stored.game, deadline).zip(deadline) else {
        return Ok(Outcome::default());
    };
    // The clock has stood still since this job was set, and may still.
    if due > cx.now {
        return Ok(Outcome::default().job(PING_JOB, game, Some(due.max(cx.now + MINUTE / 4))));
    }
    let seat = &stored.seats[stored.game.turn()];
    let reminder = text!(
        "{}, game {} is waiting for your first move. In {} you lose it by forfeit.",
        seat.player.ping(),
        stored.id,
        in_words(deadline.since(cx.now))
    );
    Ok(Outcome::default().post(seat.place.id, reminder))
}

/// After `game` was lost on time. If its loser never came, later rounds do not wait for them.
pub fn after_timeout(cx: &Context, game: GameId) -> Result<Outcome> {
    let stored = StoredGame::load(cx, game)?;
    if stored.game.begun || !stored.game.is_live() {
        return Ok(Outcome::default());
    }
    let mut event = Event::of_game(cx, game)?;
    let has_more = event.state == State::Running && event.round < event.rounds();
    let absent = stored.player(stored.game.turn());
    let is_theirs = |&seed: &usize| event.player(seed).id == absent.id;
    let seed = event.remaining().find(is_theirs);
    let Some(seed) = seed.filter(|_| has_more && !event.is_knockout()) else {
        return Ok(Outcome::default());
    };
    event.entrants[seed].is_away = true;
    event.save_entrant(cx, seed)?;
    let news = text!(
        "{} did not come, and gets no more games in {} until they say `/tournament join {}`.",
        absent.ping(),
        event.title(),
        event.id
    );
    let back = event.button("I'm back", "join").style(Style::Yes);
    Ok(Outcome::default().post(event.place.id, Message::from(news).buttons([back])))
}

//! Opening a match's games, and ending the match once they are over.

use super::scorecard;
use super::store::{MatchGame, TeamMatch};
use crate::chess::ByColor;
use crate::club::bars;
use crate::club::events::State;
use crate::games::Seat;
use crate::games::arranged::ArrangedGame;
use crate::pairing::Pairing;
use crate::protocol::{Outcome, Result, text};
use crate::runtime::{Context, Ended};

pub const JOB: &str = "team_match";
const GAMES_IN_A_SLICE: usize = 4;

/// Opens the next few games that are due, or ends the match.
pub fn advance(cx: &Context, id: i64) -> Result<Outcome> {
    let mut event = TeamMatch::load(cx, id)?;

    if event.state != State::Running {
        return Ok(Outcome::default());
    }
    if !event.games.iter().any(MatchGame::is_undecided) {
        event.set_state(cx, State::Finished)?;
        let heading = text!("{} is over.", event.title());
        return Ok(event.tell_both(scorecard::message(&event, heading, None)));
    }

    // A pair plays its two live games one after the other.
    let is_due = |game: &&MatchGame| {
        let Pairing { board, round, .. } = game.pairing;
        let follows_first = event.rules.control.is_live() && round == 2;
        game.is_waiting && !(follows_first && event.games_on(board)[0].is_undecided())
    };
    let mut outcome = Outcome::default();
    for game in event.games.iter().filter(is_due).take(GAMES_IN_A_SLICE) {
        outcome = outcome
            .then(open(cx, &event, game.pairing)?)
            .job(JOB, id, Some(cx.now));
    }
    Ok(outcome.about_no_game())
}

/// Whoever has deleted their data or is barred by their own side forfeits.
fn open(cx: &Context, event: &TeamMatch, pairing: Pairing) -> Result<Outcome> {
    let sides = MatchGame::sides(pairing.board, pairing.round);
    let seats = ByColor::from_fn(|color| {
        let team = &event.teams[sides[color]];
        let entry = &team.players[pairing.board];
        Seat {
            player: entry.player.clone(),
            account: entry.account,
            place: team.place.clone(),
        }
    });
    let can_play = |seat: &Seat, side: usize| -> Result<bool> {
        Ok(seat.account.is_some()
            && !bars::is_barred(cx, event.teams[side].community, &seat.player)?)
    };
    let present = ByColor {
        white: can_play(&seats.white, sides.white)?,
        black: can_play(&seats.black, sides.black)?,
    };
    if !present.white || !present.black {
        event.fill_pairing(cx, pairing, None, present.find(|&can_play| can_play))?;
        return Ok(Outcome::default());
    }
    // Two accounts may have been linked since the start.
    if seats.white.player.id == seats.black.player.id {
        event.fill_pairing(cx, pairing, None, None)?;
        return Ok(Outcome::default());
    }

    let arranged = ArrangedGame {
        seats,
        variant: event.rules.variant,
        control: Some(event.rules.control),
        rated_in: None,
    };
    let occasion = text!(
        "{}, board {}, game {} of 2",
        event.name(),
        pairing.board + 1,
        pairing.round
    );
    let (game, opened) = arranged.open(cx, occasion)?;
    event.fill_pairing(cx, pairing, Some(game), None)?;
    Ok(opened)
}

/// Adds the score of the match to a game's result.
pub fn after_end(cx: &Context, ended: Ended) -> Result<Outcome> {
    let Some(id) = TeamMatch::id_of_game(cx, ended.id)? else {
        return Ok(Outcome::default());
    };
    let score = scorecard::score(&TeamMatch::load(cx, id)?);
    Ok(Outcome::answer(score).job(JOB, id, Some(cx.now)))
}

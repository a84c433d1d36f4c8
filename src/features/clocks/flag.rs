//! Running out of time.

use crate::club::preferences::Preferences;
use crate::games::clock::{fallen_flag, out_of_time};
use crate::games::options::{AT, GAME};
use crate::games::pick::{self, Want};
use crate::games::store::DEADLINE_JOB;
use crate::games::{StoredGame, ending};
use crate::protocol::{Button, Code, GameId, Message, Outcome, Result, Style, Topic, text};
use crate::runtime::{Call, Command, Context};
use crate::time::{MINUTE, SECOND};

pub const CLAIM: Command = Command::new(
    "claim",
    "Claim a game in which your opponent has run out of time",
    claim,
)
.details("Needed only in a game made with `timeout:claim`. Until you claim, they may still move.")
.options(&[GAME.spec, AT.spec])
.on_web();

/// The deadline job. It may run early: outages and vacations move the deadline but not the job.
pub fn check(cx: &Context, id: i64) -> Result<Outcome> {
    let mut stored = StoredGame::load(cx, GameId(id))?;
    let overdue = out_of_time(cx, &stored).is_some();
    if let Some(ending) = fallen_flag(cx, &stored) {
        return ending::finish(cx, stored, ending, None);
    }
    let is_running = stored.game.ending.is_none();
    let Some(clock) = stored.game.clock.as_mut().filter(|_| is_running) else {
        return Ok(Outcome::default());
    };
    let abandoned = |since| since + StoredGame::LONGEST_PAUSE <= cx.now && !stored.unreachable;
    if clock.pause.is_some_and(|pause| abandoned(pause.since)) {
        let ending = stored.game.never_resumed();
        return ending::cut_short(cx, stored, ending, &text!("The game was never resumed."));
    }
    if !overdue {
        let stands_still = clock.charged_until() >= cx.now;
        return check_later(cx, &stored, stands_still);
    }

    clock.claim_announced = true;
    let posts = offer_claim(cx, &stored)?;
    Ok(stored.save(cx)?.then(posts))
}

/// Sets the deadline job again, but not so soon that it would find nothing changed.
fn check_later(cx: &Context, stored: &StoredGame, stands_still: bool) -> Result<Outcome> {
    let mut soonest = cx.now;
    // A stopped clock with a second left would otherwise be looked at every second.
    if stored.unreachable || stored.is_stopped(cx.now) {
        soonest = soonest + MINUTE;
    }
    if stands_still || stored.game.flag(cx.now).is_some() {
        soonest = soonest + SECOND;
    }
    let again = stored.next_check().map(|due| due.max(soonest));
    let saved = stored.save(cx)?.about_no_game();
    Ok(saved.job(DEADLINE_JOB, stored.id.0, again))
}

/// Tells the player who is waiting that they may claim the game.
fn offer_claim(cx: &Context, stored: &StoredGame) -> Result<Outcome> {
    let (id, turn) = (stored.id, stored.game.turn());
    stored.announce(cx, |view| {
        let text = text!(
            "{} has run out of time in game {}. {} may claim it, give more time, or wait.",
            view.name(turn),
            stored.id,
            view.ping(!turn)
        );
        let button = |label, command| {
            Button::new(label, format!("{command} game:{id}")).guard(AT, stored.game.revision)
        };
        let claim = button("Claim", "claim").style(Style::Primary);
        let buttons = [claim, button("Give more time", "moretime")];
        Message::from(text)
            .buttons(buttons.into_iter().filter(|_| view.readers[!turn]))
            .on(Topic::Turn(stored.id))
    })
}

fn claim(cx: &Context, call: &Call) -> Result<Outcome> {
    pick::act(cx, call, Want::TheirTurn, "claim", |stored, side| {
        let opponent = stored.player(!side);
        let cause = match (out_of_time(cx, &stored), stored.deadline()) {
            _ if stored.game.is_paused() => text!(
                "Game {} is paused until you both `/resume game:{}`, so no clock is running.",
                stored.id,
                stored.id
            ),
            (_, None) => text!(
                "No clock is running in game {}. To claim a draw, use `/draw game:{}`.",
                stored.id,
                stored.id
            ),
            _ if stored.game.turn() == side => text!(
                "It is your move in game {}, so there is no time to claim.",
                stored.id
            ),
            (Some(ending), _) => {
                let receipt = stored.receipt(call, side, text!("You claimed it."));
                return Ok(receipt.then(ending::finish(cx, stored, ending, Some(side))?));
            }
            _ if stored.unreachable || stored.game.flag(cx.now).is_some() => text!(
                "I am not sure that {} can reach me just now, so their flag waits. Try again in a \
                 minute.",
                opponent
            ),
            (None, Some(deadline)) => text!(
                "{} still has time: their move is due {}.",
                opponent,
                Preferences::load(cx, call.player.id)?.time(deadline)
            ),
        };
        Err(Code::NotAllowed.because(cause))
    })
}

#[cfg(test)]
mod tests {
    use crate::protocol::Platform;
    use crate::testing::Room;
    use crate::time::{DAY, SECOND};

    #[test]
    fn a_flag_waits_until_the_platform_has_been_seen_alive_since_the_deadline() {
        let mut room = Room::new();
        room.say("bob", "e5");
        let deadline = room.now + 3 * DAY;
        room.now = deadline + 20 * SECOND;
        let claim = |seen| {
            room.last_seen.note(Platform::Matrix, seen);
            room.text("bob", "claim")
        };
        assert!(claim(deadline - SECOND).contains("their flag waits"));
        assert!(claim(deadline).contains("Time ran out"));
    }
}

//! Running out of time.

use crate::features::play::{self, AT, DEADLINE_JOB, GAME, Table, Want};
use crate::features::settings::Preferences;
use crate::game::Ending;
use crate::protocol::{Button, Code, GameId, Message, Outcome, Result, Spec, Style, text};
use crate::runtime::{Call, Command, Context};
use crate::time::{MINUTE, SECOND};

pub const CLAIM: Command = Command {
    spec: Spec::new(
        "claim",
        "Claim a game in which your opponent has run out of time",
    )
    .details(
        "Needed only in a game made with `timeout:claim`. Until you claim, they may still move.",
    )
    .options(&[GAME, AT]),
    run: claim,
};

/// The ending that the clock gives, with no claim needed.
pub fn fallen_flag(cx: &Context, table: &Table) -> Option<Ending> {
    let must_be_claimed = table.game.begun && table.game.clock.as_ref()?.claim;
    out_of_time(cx, table).filter(|_| !must_be_claimed)
}

/// While a player's platform is out of reach, a move of theirs may be on its way. A connection can
/// also die unnoticed, so it must have shown life since the deadline.
fn out_of_time(cx: &Context, table: &Table) -> Option<Ending> {
    let platform = table.seats[table.game.turn()].place.platform;
    let certain = cx
        .last_seen
        .last(platform)
        .map_or(cx.now, |sign| sign.min(cx.now));
    let can_fall = !table.unreachable && table.is_person(table.game.turn());
    table.game.flag(certain).filter(|_| can_fall)
}

/// The deadline job. It may come early, since outages and vacations move a deadline without
/// touching its job.
pub fn check(cx: &Context, id: i64) -> Result<Outcome> {
    let mut table = Table::load(cx, GameId(id))?;
    let (turn, overdue) = (table.game.turn(), out_of_time(cx, &table).is_some());
    if let Some(ending) = fallen_flag(cx, &table) {
        return play::finish(cx, table, ending, None);
    }
    let Some(clock) = table
        .game
        .clock
        .as_mut()
        .filter(|_| table.game.ending.is_none())
    else {
        return Ok(Outcome::default());
    };
    let abandoned = |since| since + Table::LONGEST_PAUSE <= cx.now && !table.unreachable;
    if clock.pause.is_some_and(|pause| abandoned(pause.since)) {
        let ending = table.game.never_resumed();
        return play::cut_short(cx, table, ending, &text!("The game was never resumed."));
    }
    if !overdue {
        // A stopped clock with a second left would otherwise be looked at every second.
        let awaits_a_sign = table.game.flag(cx.now).is_some();
        let soonest = cx.now + MINUTE * table.unreachable.into() + SECOND * awaits_a_sign.into();
        let again = table.next_check().map(|due| due.max(soonest));
        return Ok(Outcome {
            game: None,
            ..table.save(cx)?
        }
        .job(DEADLINE_JOB, id, again));
    }

    clock.claim_announced = true;
    let posts = table.announce(cx, |view| {
        let text = text!(
            "{} has run out of time in game {}. {} may claim it, give more time, or wait.",
            view.name(turn),
            table.id,
            view.ping(!turn)
        );
        let buttons = [
            ("Claim", "claim", Style::Primary),
            ("Give more time", "moretime", Style::Plain),
        ]
        .map(|(label, command, style)| {
            Button::new(label, format!("{command} game:{}", table.id))
                .guard(AT.key, table.game.revision)
                .style(style)
        });
        Message::from(text).buttons(buttons.into_iter().filter(|_| view.readers[!turn]))
    })?;
    Ok(table.save(cx)?.then(posts))
}

fn claim(cx: &Context, call: &Call) -> Result<Outcome> {
    play::act(cx, call, Want::TheirTurn, "claim", |table, side| {
        let opponent = table.player(!side);
        let cause = match (out_of_time(cx, &table), table.deadline()) {
            _ if table.game.is_paused() => text!(
                "Game {} is paused until you both `/resume`, so no clock is running.",
                table.id
            ),
            (_, None) => text!(
                "No clock is running in game {}. To claim a draw, use `/draw`.",
                table.id
            ),
            _ if table.game.turn() == side => text!(
                "It is your move in game {}, so there is no time to claim.",
                table.id
            ),
            (Some(ending), _) => {
                let receipt = table.receipt(call, side, text!("You claimed it."));
                return Ok(receipt.then(play::finish(cx, table, ending, Some(side))?));
            }
            _ if table.unreachable || table.game.flag(cx.now).is_some() => text!(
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
    use crate::features::testing::Room;
    use crate::protocol::Platform;
    use crate::time::{DAY, SECOND};

    #[test]
    fn a_flag_waits_for_a_sign_that_the_platform_was_alive_at_the_deadline() {
        let mut room = Room::new();
        room.say("bob", "e5");
        let deadline = room.now + 3 * DAY;
        room.now = deadline + 20 * SECOND;
        let claim = |sign| {
            room.last_seen.note(Platform::Matrix, sign);
            room.text("bob", "claim")
        };
        assert!(claim(deadline - SECOND).contains("their flag waits"));
        assert!(claim(deadline).contains("Time ran out"));
    }
}

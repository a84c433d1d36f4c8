//! Merging two players, and splitting one. Each feature moves its own rows in its `transfer` hook.

use crate::club;
use crate::games::{clock, personal, progress, seats};
use crate::identity::{Account, Player};
use crate::protocol::{AccountId, Code, Outcome, PlayerId, Result, text};
use crate::runtime::Context;

const MOST_ACCOUNTS: usize = 4;

/// Nobody may hold both seats of a running game. Finished games between the two stay on record.
pub fn ensure_possible(cx: &Context, caller: &Player, other: &Player) -> Result<()> {
    if caller.id == other.id {
        return Err(Code::NotAllowed.because(text!(
            "That code is already yours. Enter it from the account that you want to add."
        )));
    }
    if caller.accounts.len() + other.accounts.len() > MOST_ACCOUNTS {
        return Err(Code::Limit.because(text!(
            "One person can link at most {} accounts. `/unlink` one first.",
            MOST_ACCOUNTS
        )));
    }
    let running = seats::running_of(cx, caller.id)?;
    match running.iter().find(|seat| seat.opponent == other.id) {
        Some(seat) => Err(Code::NotAllowed.because(text!(
            "These two accounts are playing each other in game {}. Finish or abort it, then link \
             them.",
            seat.game,
        ))),
        None => Ok(()),
    }
}

pub fn join(cx: &Context, stays: &Player, joins: &Player) -> Result<Outcome> {
    ensure_possible(cx, stays, joins)?;
    // Each clock is settled first, so that it is not credited with the other's past vacations.
    clock::settle_all_of(cx, stays.id)?;
    clock::settle_all_of(cx, joins.id)?;
    for account in &joins.accounts {
        Player::assign(cx.db, account.id, stays.id)?;
    }
    // No account leads to it now, so a later deletion would not find it.
    Player::erase_name(cx.db, joins.id)?;
    transfer(cx, joins.id, stays.id, None)
}

pub fn split(cx: &Context, player: &Player, leaving: &Account) -> Result<Outcome> {
    let new = Player::create(cx.db, &leaving.name)?;
    Player::assign(cx.db, leaving.id, new)?;
    Player::rename_after_an_account(cx.db, player.id)?;
    transfer(cx, player.id, new, Some(leaving.id))
}

fn transfer(
    cx: &Context,
    from: PlayerId,
    to: PlayerId,
    only: Option<AccountId>,
) -> Result<Outcome> {
    personal::transfer(cx, from, to, only)?;
    club::transfer(cx, from, to, only)?;
    let moved = cx.notify(|it| it.transfer, |hook| hook(cx, from, to, only))?;
    Ok(moved.then(progress::reset_timers(cx, to, None)?))
}

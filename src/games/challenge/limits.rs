//! What keeps challenges from being a nuisance: who may make one, how many, and when it pings.

use super::Challenge;
use crate::club::{access, blocks, pings};
use crate::games::start::ensure_room;
use crate::protocol::{Code, Result, Text, text};
use crate::runtime::Context;

/// The most that one person may have open to one other.
const MOST_TO_ONE: usize = 10;

impl Challenge {
    /// Refuses a challenge that may not be opened.
    pub(super) fn ensure_allowed(&self, cx: &Context) -> Result<()> {
        let me = &self.challenger.player;
        let opponent = self.opponent.as_ref().map(|(opponent, _)| opponent);
        access::ensure_may_meet(cx, me, opponent, self.places())?;
        ensure_room(cx, me, me)?;
        let mine = Self::made_by(cx, me.id)?;
        if mine.len() >= cx.limits.challenges as usize {
            return Err(Code::Limit.because(text!(
                "You have {} challenges open, which is the most allowed. `/cancel` one first.",
                mine.len()
            )));
        }
        let Some(opponent) = opponent else {
            return Ok(());
        };
        blocks::ensure_welcome(cx, me, opponent)?;
        let theirs = mine.iter().filter(|other| other.is_for(opponent.id));
        if theirs.count() >= MOST_TO_ONE {
            return Err(Code::Limit.because(text!(
                "{} has {} of your challenges to answer already. Wait, or `/cancel` one.",
                opponent,
                MOST_TO_ONE
            )));
        }
        Ok(())
    }

    /// The opponent's name for its post, if it has an opponent.
    pub fn call_on_opponent(&self, cx: &Context) -> Result<Option<Text>> {
        let pair = self.challenger.account.zip(self.opponent.as_ref());
        (pair.map(|(caller, opponent)| pings::ping_opponent(cx, caller, opponent))).transpose()
    }
}

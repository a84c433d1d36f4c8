//! A round of voting: it opens when the channel is to move, and its deadline decides the move.

use std::time::Duration;

use super::choice::Choice;
use super::store::VoteGame;
use super::tally::{self, Tally};
use crate::db::Sql;
use crate::game::{Ending, OfferKind, Reason};
use crate::games::{StoredGame, ending, progress};
use crate::protocol::{Button, Code, GameId, Message, Outcome, Result, Topic, text};
use crate::runtime::{Context, Ended, Turn};
use crate::time::{DAY, MINUTE, Moment, in_words};

pub const JOB: &str = "vote-round";

/// How long a round with no votes stays open after its deadline.
pub const LONGEST_SILENCE: Duration = DAY.saturating_mul(7);

impl VoteGame {
    /// When the round ends. Time in which nobody could reach us does not count.
    pub fn deadline(&self, cx: &Context) -> Result<Moment> {
        let length = match self.idle {
            true => LONGEST_SILENCE,
            false => self.length,
        };
        let outages = cx.outages_since(self.place.platform, self.since)?;
        let lost = |&(from, until): &(Moment, Moment)| until.since(from.max(self.since));
        Ok(self.since + length + outages.iter().map(lost).sum::<Duration>())
    }

    pub fn restart_countdown(&mut self, cx: &Context, idle: bool) -> Result<Outcome> {
        (self.since, self.idle) = (cx.now, idle);
        self.save(cx)?;
        Ok(Outcome::default().job(JOB, self.id, Some(self.deadline(cx)?)))
    }
}

/// Opens a round if the channel has come to move.
pub fn open(cx: &Context, turn: &Turn) -> Result<Outcome> {
    let Some(mut vote) = VoteGame::of_game(cx, turn.id)? else {
        return Ok(Outcome::default());
    };
    if turn.game.turn() != vote.color || vote.revision == Some(turn.game.revision) {
        return Ok(Outcome::default());
    }
    vote.revision = Some(turn.game.revision);
    let timer = vote.restart_countdown(cx, false)?;
    Ok(timer.then(tally::post(cx, &vote, &vote.load_game(cx)?)?))
}

/// The deadline job. It may run early, since an outage moves the deadline but not the job.
pub fn check(cx: &Context, id: i64) -> Result<Outcome> {
    let Some(mut vote) = VoteGame::find(cx, id)? else {
        return Ok(Outcome::default());
    };
    let deadline = match cx.outage(vote.place.platform)? {
        Some(_) => cx.now + MINUTE,
        None => vote.deadline(cx)?,
    };
    if deadline > cx.now {
        return Ok(Outcome::default().job(JOB, id, Some(deadline)));
    }
    let stored = vote.load_game(cx)?;
    let tally = Tally::count(cx, &vote, &stored)?;
    if let Some(leader) = tally.leader() {
        cx.db
            .run("DELETE FROM vote_counts WHERE vote_game = ?", [id])?;
        cx.db.run("DELETE FROM votes WHERE vote_game = ?", [id])?;
        let closed = Outcome::default().post(vote.place.id, tally.result(&stored));
        return Ok(closed.then(apply_choice(cx, stored, leader)?));
    }
    if vote.idle {
        let ending = stored.game.out_of_time();
        let cause = text!("Nobody voted for {}.", in_words(LONGEST_SILENCE));
        return ending::cut_short(cx, stored, ending, &cause);
    }
    let notice = text!(
        "Nobody has voted in game {}, so the round stays open. The first vote starts a new \
         countdown of {}; with none in {}, the channel is out of time.",
        stored.id,
        in_words(vote.length),
        in_words(LONGEST_SILENCE)
    );
    let notice = Message::from(notice).about(stored.id);
    let timer = vote.restart_countdown(cx, true)?;
    Ok(timer.post(vote.place.id, notice))
}

fn apply_choice(cx: &Context, stored: StoredGame, choice: Choice) -> Result<Outcome> {
    let side = stored.game.turn();
    let ending = match choice {
        Choice::Play(played) => return progress::make_move(cx, stored, played),
        Choice::Resign => Ending::win(!side, Reason::Resignation),
        Choice::Draw => (stored.game.claim()).unwrap_or(Ending::without_winner(Reason::Agreement)),
    };
    ending::finish(cx, stored, ending, Some(side))
}

/// Puts a draw offer to the channel. A takeback would throw away a round's votes, so it is refused.
pub fn after_offer(cx: &Context, game: GameId) -> Result<Outcome> {
    let Some(vote) = VoteGame::of_game(cx, game)? else {
        return Ok(Outcome::default());
    };
    let (stored, asker) = (vote.load_game(cx)?, !vote.color);
    let offers = &stored.game.offers;
    if offers.find(OfferKind::Takeback, asker).is_some() {
        let cause = text!(
            "There are no takebacks against a channel. Play on, or offer a `/draw game:{}`.",
            game
        );
        return Err(Code::NotAllowed.because(cause));
    }
    let offer = text!(
        "{} offers the channel a draw in game {}. It can be voted for when the channel is to move.",
        stored.player(asker),
        game
    );
    let button = Button::new("Vote for the draw", format!("vote draw game:{game}"));
    let offer = Message::from(offer).buttons([button]).about(game);
    let offer = match offers.find(OfferKind::Draw, asker) {
        Some(draw) => offer.on(Topic::Offer(game, draw.id)),
        None => offer,
    };
    Ok(Outcome::default().post(vote.place.id, offer))
}

pub fn after_end(cx: &Context, ended: Ended) -> Result<Outcome> {
    let Some(vote) = VoteGame::of_game(cx, ended.id)? else {
        return Ok(Outcome::default());
    };
    vote.delete(cx)?;
    Ok(Outcome::default().job(JOB, vote.id, None))
}

/// A countdown that now begins in the future begins again.
pub fn after_step_back(cx: &Context, _: Moment) -> Result<Outcome> {
    cx.db.run(
        "UPDATE vote_games SET since = ?1 WHERE since > ?1",
        [cx.now],
    )?;
    Ok(Outcome::default())
}

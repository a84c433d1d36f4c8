//! One member's vote: reading it, changing it and taking it back.

use super::choice::Choice;
use super::store::VoteGame;
use super::tally;
use crate::chess::notation;
use crate::club::preferences::Preferences;
use crate::db::{Sql, tuple, value};
use crate::games::options::AT;
use crate::games::{StoredGame, fair_play, moves};
use crate::identity::Player;
use crate::protocol::{AccountId, Code, Error, Message, Outcome, PlayerId, Result, text};
use crate::runtime::{Call, Context, Suggestion};

pub fn cast(cx: &Context, call: &Call, written: &str) -> Result<Outcome> {
    let mut vote = VoteGame::meant_by(cx, call)?;
    let stored = game_to_vote_in(cx, call, &vote)?;
    let prefs = Preferences::load(cx, call.player.id)?;
    let choice = read(cx, call, &stored, &prefs, written).map_err(|error| match error {
        Error::Refused(refusal) => refusal.about(stored.id).into(),
        fault => fault,
    })?;
    if let Choice::Play(played) = choice {
        fair_play::ensure_not_relayed(cx, call, &stored, played)?;
    }
    let key = choice.key(&stored);
    // The same vote again keeps its place in the order, which settles a tie.
    let changed = remove(cx, call, &vote, Some(&key))?;
    let sql = "INSERT OR IGNORE INTO votes (vote_game, account, choice) VALUES (?, ?, ?)";
    let is_new = cx.db.run(sql, (vote.id, call.account, &key))? > 0;

    let verb = if changed { "now votes" } else { "votes" };
    let wording = match choice {
        Choice::Play(_) => text!("for *{}*", choice.label(&stored, &prefs)),
        Choice::Draw => text!("for a *draw*"),
        Choice::Resign => text!("to *resign*"),
    };
    let receipt = Message::from(text!("{} {} {}.", &call.player, verb, wording));
    let mut outcome = Outcome::answer(receipt.about(stored.id)).about(stored.id);
    if vote.idle {
        outcome = outcome.then(vote.restart_countdown(cx, false)?);
    }
    if is_new {
        outcome = outcome.then(tally::post(cx, &vote, &stored)?);
    }
    Ok(outcome)
}

pub fn withdraw(cx: &Context, call: &Call) -> Result<Outcome> {
    let vote = &VoteGame::meant_by(cx, call)?;
    let stored = game_to_vote_in(cx, call, vote)?;
    if !remove(cx, call, vote, None)? {
        let cause = text!("You have not voted in this round. Vote like this: `/vote e4`");
        return Err(Code::BadArgument.because(cause));
    }
    let receipt = Outcome::answer(text!("{} withdraws their vote.", &call.player));
    let tally = tally::post(cx, vote, &stored)?;
    Ok(receipt.about(stored.id).then(tally))
}

/// Removes the caller's vote unless it is for `kept`, and says whether there was one to remove.
fn remove(cx: &Context, call: &Call, vote: &VoteGame, kept: Option<&str>) -> Result<bool> {
    let sql = "DELETE FROM votes WHERE vote_game = ? AND choice IS NOT ?
               AND account IN (SELECT id FROM accounts WHERE player = ?)";
    Ok(cx.db.run(sql, (vote.id, kept, call.player.id))? > 0)
}

/// After a link, `player` keeps only their latest vote in each round, and none where they now are
/// the opponent or are barred.
pub fn after_transfer(
    cx: &Context,
    _: PlayerId,
    player: PlayerId,
    _: Option<AccountId>,
) -> Result<Outcome> {
    let sql = "SELECT vote_game, max(votes.id) FROM accounts JOIN votes ON account = accounts.id
               WHERE player = ? GROUP BY vote_game";
    for (id, latest) in cx.db.all(sql, [player], tuple::<(i64, i64)>)? {
        let Some(vote) = VoteGame::find(cx, id)? else {
            continue;
        };
        let sql = "SELECT EXISTS (SELECT * FROM seats WHERE game = ? AND player = ?)";
        let is_opponent = cx.db.one(sql, (vote.game, player), value)?;
        let is_out = is_opponent || vote.is_barred(cx, &Player::load(cx.db, player)?)?;
        let sql = "DELETE FROM votes WHERE vote_game = ? AND (? OR id != ?)
                   AND account IN (SELECT id FROM accounts WHERE player = ?)";
        cx.db.run(sql, (id, is_out, latest, player))?;
    }
    Ok(Outcome::default())
}

/// The game, if the caller may vote in it now.
fn game_to_vote_in(cx: &Context, call: &Call, vote: &VoteGame) -> Result<StoredGame> {
    let stored = vote.load_game(cx)?;
    let at = call.args.number(AT);
    let (code, cause) = if stored.side_of(call.player.id).is_some() {
        let cause = text!(
            "You are the channel's opponent, so you can't vote. Play with `/move … game:{}`.",
            stored.id
        );
        (Code::NotAllowed, cause)
    } else if vote.is_barred(cx, &call.player)? {
        let cause = text!("An admin has barred you from play here, so you can't vote.");
        (Code::NotAllowed, cause)
    } else if at.is_some_and(|at| at != stored.game.revision) {
        let cause = text!("That round is over, so nothing was changed. `/vote` shows this one.");
        (Code::Stale, cause)
    } else if stored.game.turn() != vote.color {
        let opponent = stored.player(!vote.color);
        let cause = text!("It is {}'s move. Voting opens once it is played.", opponent);
        (Code::NotYourTurn, cause)
    } else {
        return Ok(stored);
    };
    Err(code.because(Message::from(cause).about(stored.id)))
}

fn read(
    cx: &Context,
    call: &Call,
    stored: &StoredGame,
    prefs: &Preferences,
    written: &str,
) -> Result<Choice> {
    let line = &stored.game.line;
    let is_exact = call.pressed && line.position().parse_uci(written).is_some();
    if is_exact || ["draw", "resign"].contains(&written) {
        return Choice::from_key(written, stored).ok_or_else(|| {
            Code::NotAllowed.because(text!(
                "No draw is on offer, and none can be claimed. Vote for a move instead."
            ))
        });
    }
    let played = notation::read(written, line, prefs.letters).map_err(|problem| {
        let button = |label, played| Choice::Play(played).button(stored, label);
        let turn = stored.game.turn();
        stored.with_players(
            cx,
            moves::refusal(problem, written, line, turn, prefs, button),
        )
    })?;
    Ok(Choice::Play(played))
}

/// Suggests the moves that the half-typed text could become, or else starting a game.
pub fn suggest(cx: &Context, call: &Call, typed: &str) -> Result<Vec<Suggestion>> {
    let choices = match VoteGame::at(cx, &call.place)? {
        Some(vote) => {
            let line = game_to_vote_in(cx, call, &vote)?.game.line;
            let prefs = Preferences::load(cx, call.player.id)?;
            let moves = notation::suggest(typed, &line, prefs.letters).into_iter();
            moves.map(|played| prefs.write(&line, played)).collect()
        }
        None => vec!["start".to_owned()],
    };
    Ok(choices.into_iter().map(Suggestion::plain).collect())
}

//! One member's vote: reading it, changing it and taking it back.

use super::store::VoteGame;
use super::tally;
use crate::chess::{Move, notation};
use crate::db::Sql;
use crate::features::play::{self, AT, Table};
use crate::features::settings::Preferences;
use crate::features::{fair_play, words};
use crate::game::OfferKind;
use crate::protocol::{Button, Code, Error, Message, Outcome, Result, text};
use crate::runtime::{Call, Context, Suggestion};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Play(Move),
    Draw,
    Resign,
}

impl Choice {
    /// As it is stored, and as a button carries it.
    pub fn key(self, table: &Table) -> String {
        match self {
            Self::Play(played) => table.game.line.position().uci(played),
            Self::Draw => "draw".into(),
            Self::Resign => "resign".into(),
        }
    }

    /// The choice with this key, if it is open to the side to move.
    pub fn from_key(key: &str, table: &Table) -> Option<Self> {
        let game = &table.game;
        let offer = game.offers.find(OfferKind::Draw, !game.turn());
        match key {
            "draw" => (offer.is_some() || game.line.claim().is_some()).then_some(Self::Draw),
            "resign" => Some(Self::Resign),
            _ => game.line.position().parse_uci(key).map(Self::Play),
        }
    }

    pub fn label(self, table: &Table, taste: &Preferences) -> String {
        match self {
            Self::Play(played) => taste.write(&table.game.line, played),
            other => other.key(table),
        }
    }

    /// A button that votes for it, for as long as the round lasts.
    pub fn button(self, table: &Table, label: String) -> Button {
        let command = format!("vote {} game:{}", self.key(table), table.id);
        Button::shortcut(label, command).guard(AT.key, table.game.revision)
    }
}

pub fn cast(cx: &Context, call: &Call, mut vote: VoteGame, written: &str) -> Result<Outcome> {
    let table = open_round(cx, call, &vote)?;
    let taste = Preferences::load(cx, call.player.id)?;
    let choice = read(call, &table, &taste, written).map_err(|error| match error {
        Error::Refused(refusal) => refusal.about(table.id).into(),
        fault => fault,
    })?;
    if let Choice::Play(played) = choice {
        fair_play::ensure_not_relayed(cx, call, &table, played)?;
    }
    let key = choice.key(&table);
    // The same vote again keeps its place in the order, which settles a tie.
    let changed = remove(cx, call, &vote, Some(&key))?;
    let sql = "INSERT OR IGNORE INTO votes (vote_game, account, choice) VALUES (?, ?, ?)";
    let is_new = cx.db.run(sql, (vote.id, call.account, &key))? > 0;

    let verb = if changed { "now votes" } else { "votes" };
    let wish = match choice {
        Choice::Play(_) => text!("for *{}*", choice.label(&table, &taste)),
        Choice::Draw => text!("for a *draw*"),
        Choice::Resign => text!("to *resign*"),
    };
    let receipt = Message::from(text!("{} {} {}.", &call.player, verb, wish));
    let mut outcome = Outcome::answer(receipt.about(table.id)).about(table.id);
    if vote.idle {
        outcome = outcome.then(vote.count_down(cx, false)?);
    }
    if is_new {
        outcome = outcome.then(tally::post(cx, &vote, &table)?);
    }
    Ok(outcome)
}

pub fn withdraw(cx: &Context, call: &Call, vote: &VoteGame) -> Result<Outcome> {
    let table = open_round(cx, call, vote)?;
    if !remove(cx, call, vote, None)? {
        let cause = text!("You have not voted in this round. Vote like this: `/vote e4`");
        return Err(Code::BadArgument.because(cause));
    }
    let receipt = Outcome::answer(text!("{} withdraws their vote.", &call.player));
    Ok(receipt.about(table.id).then(tally::post(cx, vote, &table)?))
}

/// Removes the caller's vote unless it is for `kept`, and says whether there was one to remove.
fn remove(cx: &Context, call: &Call, vote: &VoteGame, kept: Option<&str>) -> Result<bool> {
    let sql = "DELETE FROM votes WHERE vote_game = ? AND choice IS NOT ?
               AND account IN (SELECT id FROM accounts WHERE player = ?)";
    Ok(cx.db.run(sql, (vote.id, kept, call.player.id))? > 0)
}

/// The game, if the caller may vote in it now.
fn open_round(cx: &Context, call: &Call, vote: &VoteGame) -> Result<Table> {
    let table = vote.table(cx)?;
    let at = call.args.number(AT.key);
    let (code, cause) = if table.side_of(call.player.id).is_some() {
        let cause = text!("You are the channel's opponent, so you can't vote. Play with `/move`.");
        (Code::NotAllowed, cause)
    } else if vote.bars(cx, &call.player)? {
        let cause = text!("An admin has barred you from play here, so you can't vote.");
        (Code::NotAllowed, cause)
    } else if at.is_some_and(|at| at != table.game.revision) {
        let cause = text!("That round is over, so nothing was changed. `/vote` shows this one.");
        (Code::Stale, cause)
    } else if table.game.turn() != vote.color {
        let opponent = table.player(!vote.color);
        let cause = text!("It is {}'s move. Voting opens once it is played.", opponent);
        (Code::NotYourTurn, cause)
    } else {
        return Ok(table);
    };
    Err(code.because(Message::from(cause).about(table.id)))
}

fn read(call: &Call, table: &Table, taste: &Preferences, written: &str) -> Result<Choice> {
    let line = &table.game.line;
    let (word, _) = words::verb(written);
    let is_exact = call.pressed && line.position().parse_uci(&word).is_some();
    if is_exact || ["draw", "resign"].contains(&&*word) {
        return Choice::from_key(&word, table).ok_or_else(|| {
            Code::NotAllowed.because(text!(
                "No draw is on offer, and none can be claimed. Vote for a move instead."
            ))
        });
    }
    let played = notation::read(written, line, taste.letters).map_err(|problem| {
        let button = |label, played| Choice::Play(played).button(table, label);
        play::refusal(problem, written, line, table.game.turn(), taste, button)
    })?;
    Ok(Choice::Play(played))
}

/// Suggests the moves that the half-typed text could become, or else starting a game.
pub fn suggest(cx: &Context, call: &Call, typed: &str) -> Result<Vec<Suggestion>> {
    let choices = match VoteGame::at(cx, &call.place)? {
        Some(vote) => {
            let line = open_round(cx, call, &vote)?.game.line;
            let taste = Preferences::load(cx, call.player.id)?;
            let moves = notation::suggest(typed, &line, taste.letters).into_iter();
            moves.map(|played| taste.write(&line, played)).collect()
        }
        None => vec!["start".to_owned()],
    };
    let suggestion = |value: String| Suggestion {
        label: value.clone(),
        value,
    };
    Ok(choices.into_iter().map(suggestion).collect())
}

//! `rematch`: the same game again, with colours swapped.

use super::record::Challenge;
use super::start::start;
use super::terms::Terms;
use crate::db::{Sql, value};
use crate::features::play::{self, GAME, Table};
use crate::features::{admin, computer, private};
use crate::protocol::{Code, GameId, Message, Outcome, Result, Spec, text};
use crate::runtime::{Call, Command, Context};

pub const REMATCH: Command = Command {
    spec: Spec::new(
        "rematch",
        "Ask your last opponent for another game, with colours swapped",
    )
    .options(&[GAME]),
    run,
};

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let none = || {
        Code::NoGame.because(text!(
            "You have no finished game to play again. `/challenge` starts one."
        ))
    };
    let id = match play::named(cx, call)? {
        Some(id) => id,
        None => play::last_finished(cx, call, false)?.ok_or_else(none)?,
    };
    let table = play::visible(cx, call, id)?;
    let asked = ask(cx, call, &table);
    if table.is_secret_for(call) {
        private::keep(asked)
    } else {
        asked
    }
}

fn ask(cx: &Context, call: &Call, table: &Table) -> Result<Outcome> {
    let side = play::seated(table, call)?;
    let (mine, theirs, game) = (&table.seats[side], &table.seats[!side], &table.game);
    if game.ending.is_none() {
        return Err(Code::NotAllowed.because(text!(
            "Game {} is still running. Finish it first, or use `/challenge`.",
            table.id
        )));
    }
    if let Some(next) = cx.db.one(
        "SELECT rematch FROM games WHERE id = ?",
        [table.id],
        value::<Option<GameId>>,
    )? {
        return Err(Code::Stale.because(text!(
            "Game {} was the rematch of that one. `/challenge` starts another.",
            next
        )));
    }
    let mut line = game.line.clone();
    line.truncate(game.inherited);
    let terms = Terms {
        // Swapping would hand the odds to the other player.
        color: if table.odds { side } else { !side },
        line,
        control: game.clock.as_ref().map(|clock| clock.control),
        claim: game.clock.as_ref().is_some_and(|clock| clock.claim),
        rated: table.rated_in.is_some(),
        odds: table.odds,
    };
    if let Some((_, level)) = table.computer {
        admin::ensure_may_meet(cx, &call.player, None, [&mine.place])?;
        let (next, started) = computer::start(cx, call, &mine.place, level, &terms)?;
        let sql = "UPDATE games SET rematch = ? WHERE id = ?";
        cx.db.run(sql, (next, table.id))?;
        return Ok(started);
    }
    let Some(opponent) = theirs
        .account
        .filter(|_| theirs.player.id != mine.player.id)
    else {
        return Err(Code::NotAllowed.because(text!(
            "There is nobody to ask for a rematch of game {}.",
            table.id
        )));
    };
    let is_this = |challenge: &Challenge| challenge.rematch_of == Some(table.id);
    if let Some(crossing) = Challenge::made_to(cx, call.player.id)?
        .into_iter()
        .find(is_this)
    {
        return start(cx, call, &crossing);
    }
    if Challenge::made_by(cx, call.player.id)?.iter().any(is_this) {
        return Err(Code::Limit.because(text!(
            "You have already asked {} for a rematch.",
            &theirs.player
        )));
    }

    let mut challenge = Challenge {
        id: 0,
        challenger: mine.clone(),
        opponent: Some((theirs.player.clone(), opponent)),
        code: None,
        their_place: Some(theirs.place.clone()),
        terms,
        rematch_of: Some(table.id),
    };
    let (opened, terms) = (challenge.open(cx)?, &challenge.terms);
    let text = text!(
        "{} asks {} for a rematch, playing {}; {}.{}",
        &mine.player,
        challenge.call_on_opponent(cx)?,
        terms.color,
        terms.time_in_words(),
        (!terms.rated).then_some(" It is unrated.")
    );
    let opened = opened.post(
        theirs.place.id,
        Message::from(text).buttons(challenge.buttons()),
    );
    let seen = theirs.place.is_same_as(&call.place);
    Ok(if seen {
        opened
    } else {
        Outcome::answer(text!("I have asked {} for a rematch.", &theirs.player)).then(opened)
    })
}

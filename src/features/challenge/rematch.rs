//! `rematch`: the same game again, with colours swapped.

use super::start::start;
use crate::club::access;
use crate::games::challenge::Challenge;
use crate::games::ending::note_rematch;
use crate::games::options::GAME;
use crate::games::terms::Terms;
use crate::games::{StoredGame, computer, pick, store};
use crate::protocol::{Code, Outcome, Result, Text, keep_secret, text, words};
use crate::runtime::{Call, Command, Context};

const PLAY_AGAIN: &str = "play again";

pub const REMATCH: Command = Command::new(
    "rematch",
    "Ask your last opponent for another game, with colours swapped",
    run,
)
.implied_by(|line| words::bare(line) == PLAY_AGAIN)
.fillers(&[PLAY_AGAIN])
.options(&[GAME.spec])
.on_web();

fn run(cx: &Context, call: &Call) -> Result<Outcome> {
    let id = match pick::named(cx, call)? {
        Some(id) => Some(id),
        None => pick::last_finished(cx, call, false)?,
    };
    let none = match call.args.text(GAME) {
        Some(name) => text!(
            "You have no finished game against `{}`. `/challenge` starts one.",
            Text::quoted(name)
        ),
        None => text!("You have no finished game to play again. `/challenge` starts one."),
    };
    let id = id.ok_or_else(|| Code::NoGame.because(none))?;
    let stored = pick::visible(cx, call, id)?;
    let asked = ask(cx, call, &stored);
    if stored.is_secret_for(call) {
        keep_secret(asked)
    } else {
        asked
    }
}

fn ask(cx: &Context, call: &Call, stored: &StoredGame) -> Result<Outcome> {
    let side = pick::seated(stored, call)?;
    let (mine, theirs, game) = (&stored.seats[side], &stored.seats[!side], &stored.game);
    if game.ending.is_none() {
        return Err(Code::NotAllowed.because(text!(
            "Game {} is still running. Finish it first, or use `/challenge`.",
            stored.id
        )));
    }
    if let Some(next) = store::rematch_of(cx, stored.id)? {
        return Err(Code::Stale.because(text!(
            "Game {} was the rematch of that one. `/challenge` starts another.",
            next
        )));
    }
    let line = game.line.up_to(game.inherited);
    let terms = Terms {
        // Swapping would hand the odds to the other player.
        color: if stored.odds { side } else { !side },
        line,
        control: game.clock.as_ref().map(|clock| clock.control),
        claim: game.clock.as_ref().is_some_and(|clock| clock.claim),
        rated: stored.rated_in.is_some(),
        odds: stored.odds,
    };
    if let Some((_, level)) = stored.computer {
        access::ensure_may_meet(cx, &call.player, None, [&mine.place])?;
        let (next, started) = computer::start(cx, call, &mine.place, level, &terms)?;
        return Ok(started.then(note_rematch(cx, stored.id, next)?));
    }
    let is_another = theirs.player.id != mine.player.id;
    let Some(opponent) = theirs.account.filter(|_| is_another) else {
        return Err(Code::NotAllowed.because(text!(
            "There is nobody to ask for a rematch of game {}.",
            stored.id
        )));
    };
    let is_this = |challenge: &Challenge| challenge.rematch_of == Some(stored.id);
    let received = Challenge::made_to(cx, call.player.id)?;
    if let Some(challenge) = received.into_iter().find(is_this) {
        return start(cx, call, &challenge);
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
        color_known: true,
        rematch_of: Some(stored.id),
        is_for_ladder: false,
    };
    let (opened, terms) = (challenge.open(cx)?, &challenge.terms);
    let text = text!(
        "{} asks {} for a rematch, playing {}; {}. It is {}.",
        &mine.player,
        challenge.call_on_opponent(cx)?,
        terms.color,
        terms.time_in_words(),
        if terms.rated { "rated" } else { "unrated" }
    );
    let message = challenge.ask(text.into());
    let opened = opened.post(theirs.place.id, message);
    if theirs.place.is_same_as(&call.place) {
        return Ok(opened);
    }
    Ok(Outcome::answer(text!("I have asked {} for a rematch.", &theirs.player)).then(opened))
}

//! Results that an admin decides: adjudicating a game, and voiding one.

use super::log;
use super::options::{self, REASON};
use super::result_line::winner_name;
use super::void_all;
use crate::chess::{ByColor, Color};
use crate::club::access;
use crate::club::admin_log::{AdminAction, LogEntry};
use crate::club::events::CONFIRM;
use crate::game::{Ending, Reason};
use crate::games::{Seat, StoredGame, ending, pick};
use crate::identity::Player;
use crate::protocol::words::{self, bare, score};
use crate::protocol::{Code, CommunityId, Found, Message, Opt, Outcome, Result, Text, text};
use crate::runtime::{Call, Command, Context};

pub const ADJUDICATE: Command =
    Command::new("admin adjudicate", "Give a game its result", adjudicate)
        .aliases(&["decide", "result"])
        .example("game:3 result:1-0")
        .main(RESULT.spec)
        .options(&[GAME.spec, RESULT.spec, REASON.spec])
        .fillers(FILLERS);

pub const VOID: Command = Command::new(
    "admin void",
    "Cancel a game, or all the rated games of a player",
    void,
)
.destructive()
.aliases(&["annul", "abort"])
.example("game:3")
.main(void_all::PLAYER.spec)
.options(&[GAME.spec, void_all::PLAYER.spec, REASON.spec, CONFIRM.spec])
.fillers(FILLERS);

const FILLERS: &[&str] = &["game", "as", "for", "to"];
pub const RESULT: Opt<String> = Opt::text("result", "1-0, 0-1, draw, or the winner");
pub const GAME: Opt<i64> = Opt::number("game", "Which game")
    .recognised_by(words::is_number)
    .found_by(|words| {
        let at = words.iter().position(|it| words::is_number(&bare(it)))?;
        // In `1 - 0` the 1 is not a game.
        score(&words[at..].join(" "))
            .is_none()
            .then(|| Found::new(at..at + 1, bare(words[at])))
    });

fn adjudicate(cx: &Context, call: &Call) -> Result<Outcome> {
    let stored = game(cx, call)?;
    if !with_first_places(cx, &stored)?.is_visible_from(&call.place) {
        return Err(Code::NotAllowed.because(text!(
            "Game {} can't be seen from here. Adjudicate it where it was played, or void it.",
            stored.id
        )));
    }
    let ending = read_ending(cx, call, &stored.seats)?;
    let was = stored.game.ending.map(Ending::result);
    if was == Some(ending.result()) {
        let cause = text!("Game {} has that result already.", stored.id);
        return Err(Code::BadArgument.because(cause));
    }
    // Giving a voided game a result is how a void is undone.
    let rated_in = match LogEntry::last_on(cx, stored.id)?.map(|entry| entry.action) {
        Some(AdminAction::Void { rated: true, .. }) => Some(access::community_of(call)?),
        _ => stored.rated_in,
    };
    let is_forfeit = stored.is_forfeit();
    let rated_in = rated_in.filter(|_| !is_forfeit);
    let note = match rated_in {
        Some(_) => Text::default(),
        None if is_forfeit => {
            text!("It is unrated, like any tournament game with a side yet to move.")
        }
        None if was.is_some() => text!("The game stays unrated, so no rating changes."),
        None => text!("The game is unrated, so no rating changes."),
    };
    let action = AdminAction::Adjudicate {
        result: ending.result().into(),
        was: was.map(Into::into),
    };
    apply_ruling(cx, call, stored, action, ending, rated_in, note)
}

fn void(cx: &Context, call: &Call) -> Result<Outcome> {
    if let (Some(game), Some(person)) = (call.args.number(GAME), call.args.person(void_all::PLAYER))
    {
        let name = Text::quoted(&person.name);
        return Err(call.misused(text!(
            "Give game {} or the player `{}`, but not both.",
            game,
            name
        )));
    }
    if let Some(subject) = void_all::subject(cx, call)? {
        return void_all::run(cx, call, subject);
    }
    let stored = game(cx, call)?;
    if stored.game.ending == Some(Ending::ABORTED) {
        return Err(Code::BadArgument.because(text!(
            "Game {} has no result, so there is nothing to void.",
            stored.id
        )));
    }
    let visible = stored.is_visible_from(&call.place);
    let action = AdminAction::Void {
        was: stored.game.ending.map(|ending| ending.result().into()),
        rated: stored.rated_in.is_some(),
    };
    let note = Text::default();
    let outcome = apply_ruling(cx, call, stored, action, Ending::ABORTED, None, note)?;
    Ok(Outcome {
        game: outcome.game.filter(|_| visible),
        ..outcome
    })
}

/// Ends a running game. A finished one gets another ending, and its ratings are worked out again.
fn apply_ruling(
    cx: &Context,
    call: &Call,
    mut stored: StoredGame,
    action: AdminAction,
    ending: Ending,
    rated_in: Option<CommunityId>,
    note: Text,
) -> Result<Outcome> {
    if stored.game.ending.is_none() {
        let news = announce(cx, call, &stored, action, note)?;
        stored.rated_in = rated_in;
        let result = ending::finish_after(cx, stored, ending, None, |_| Text::default())?;
        return Ok(news.then(result));
    }
    ending::end(cx, stored, ending, rated_in, |stored, notes| {
        announce(cx, call, stored, action, Text::join([note, notes], "\n"))
    })
}

/// Logs `action`, and announces it here and wherever the players sit.
pub fn announce(
    cx: &Context,
    call: &Call,
    stored: &StoredGame,
    action: AdminAction,
    more: Text,
) -> Result<Outcome> {
    let entry = LogEntry::record(
        cx,
        call,
        action,
        Some(stored.id),
        None,
        options::reason(call)?,
    )?;
    let mut places = Vec::from(Color::ALL.map(|side| &stored.seats[side].place));
    places.dedup_by_key(|place| place.id);
    if !places.iter().any(|place| place.is_same_as(&call.place)) {
        places.insert(0, &call.place);
    }
    let mut outcome = Outcome::default().about(stored.id);
    for place in places {
        // The players of a running game are pinged by its result.
        let seated = (Color::ALL.map(|side| &stored.seats[side]).into_iter())
            .filter(|seat| stored.game.ending.is_some() && seat.place.id == place.id)
            .filter(|seat| seat.player.id != call.player.id && seat.account.is_some());
        let pings = Text::list(seated.map(|seat| seat.player.ping()), "and");
        let notice =
            (!pings.is_empty()).then(|| text!("For {}: if that is wrong, tell an admin.", pings));
        let lines = [
            log::in_words(cx, &entry, place)?,
            more.clone(),
            notice.into(),
        ];
        outcome = outcome.post(place.id, Text::join(lines, "\n"));
    }
    Ok(outcome)
}

/// The game that the command is about, if it is this community's to rule on.
fn game(cx: &Context, call: &Call) -> Result<StoredGame> {
    let id = pick::named(cx, call)?.ok_or_else(|| call.misused(text!("Say which game.")))?;
    // Admins may rule on any game that their community rates, even one played in private.
    let ours = Some(access::community_of(call)?);
    let rated_here = |stored: &StoredGame| stored.rated_in == ours;
    let known = |stored: &StoredGame| rated_here(stored) || stored.may_be_seen_by(call);
    let found = StoredGame::find(cx, id)?;
    let placed = found.as_ref().map(|it| with_first_places(cx, it));
    let (Some(found), Some(stored)) = (found, placed.transpose()?.filter(known)) else {
        return Err(Code::NoGame.because(text!(
            "There is no game {} here. If it is in a private channel, tell me there.",
            id
        )));
    };
    let elsewhere = stored.seats.find(|seat| seat.place.community != ours);
    let cause = if stored.import.is_some() {
        "is an imported record, which belongs to its owner"
    } else if rated_here(&stored) {
        return Ok(found);
    } else if elsewhere.is_some() || stored.rated_in.is_some() {
        "is not played wholly in this server or room, and an admin's power ends there"
    } else if stored.is_visible_from(&call.place) {
        return Ok(found);
    } else {
        "is private and unrated, so it can be ruled on only where it is played"
    };
    let in_match = (stored.game.tournament_rules && elsewhere.is_some())
        .then(|| text!(" In a match, `/match rule` proposes a result to the other admin."));
    let cause = Message::from(text!("Game {} {}.{}", id, cause, in_match));
    Err(Code::NotAllowed.because(cause.secret_if(stored.is_secret_for(call))))
}

/// The game with each seat put back where it began, if that place has refused our posts since or
/// the game is under tournament rules. Moving a seat must not change which admins may rule on it.
fn with_first_places(cx: &Context, stored: &StoredGame) -> Result<StoredGame> {
    let mut placed = stored.clone();
    for side in Color::ALL {
        if let Some(first) = stored.first_place(cx, side)?
            && (stored.game.tournament_rules || !first.parkings(cx.db, stored.started)?.is_empty())
        {
            placed.seats[side].place = first;
        }
    }
    Ok(placed)
}

/// The result that the command gives, as a score or by naming the winner.
pub fn read_ending(cx: &Context, call: &Call, seats: &ByColor<Seat>) -> Result<Ending> {
    let players = ByColor::from_fn(|side| &seats[side].player);
    let typed =
        (call.args.text(RESULT)).ok_or_else(|| call.misused(text!("Say what the result is.")))?;
    let reason = Reason::Adjudicated;
    if let Some(winner) = score(typed) {
        return Ok(Ending { winner, reason });
    }
    let words = Vec::from_iter(typed.split_whitespace());
    let name = &winner_name(&words);
    let person = call.people.find(name).ok();
    let named = (person.map(|person| Player::find(cx.db, call.place.platform, &person)))
        .transpose()?
        .flatten();
    let is_named = |side: Color| match &named {
        Some((named, _)) => named.id == players[side].id,
        None => players[side].name.to_lowercase() == name.to_lowercase(),
    };
    match Color::ALL.map(is_named) {
        [true, false] => Ok(Ending::win(Color::White, reason)),
        [false, true] => Ok(Ending::win(Color::Black, reason)),
        _ => Err(Code::BadArgument.because(text!(
            "I can't read `{}` as a result. Say `1-0` for {}, `0-1` for {}, or `draw`.",
            Text::quoted(typed),
            players.white,
            players.black
        ))),
    }
}

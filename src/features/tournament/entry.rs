//! Joining and leaving a tournament.

use super::event::{Event, State};
use super::options::{CONFIRM, NAME, NUMBER};
use super::organise::{confirmation, ensure_organiser, ensure_state};
use super::pick::{self, Purpose};
use super::rules::MOST_PLAYERS;
use super::{notices, rounds};
use crate::club::access;
use crate::game::{Ending, Reason};
use crate::games::{StoredGame, ending, start};
use crate::identity::Player;
use crate::protocol::{Code, Opt, Outcome, Person, Result, Text, counted, text};
use crate::runtime::{Call, Command, Context};

pub const JOIN: Command = Command::new("tournament join", "Enter a tournament", join)
    .aliases(&["enter", "register"])
    .main(NAME.spec)
    .options(&[NUMBER.spec]);

pub const WITHDRAW: Command = Command::new(
    "tournament withdraw",
    "Leave a tournament, or take a player out of yours",
    withdraw,
)
.destructive()
.aliases(&["leave", "quit"])
.main(EITHER.spec)
.fillers(&["me", "myself"])
.options(&[PLAYER.spec, NAME.spec, NUMBER.spec, CONFIRM.spec]);

const PLAYER: Opt<Person> = Opt::person("player", "For its organiser: whom to withdraw");
/// Words with no key, which may name a tournament or a player.
const EITHER: Opt<String> = Opt::text("either", "").hidden();

fn join(cx: &Context, call: &Call) -> Result<Outcome> {
    let mut event = pick::event(cx, call, Purpose::Join)?;
    ensure_state(call, &event, &[State::Open])?;
    access::ensure_allowed(cx, call)?;
    if event.seed_of(call.player.id).is_some() {
        return Err(Code::NotAllowed.because(text!(
            "You are already in {}. `/tournament withdraw number:{}` takes you out.",
            event.title(),
            event.id
        )));
    }
    if event.entrants.len() >= MOST_PLAYERS {
        return Err(Code::Limit.because(text!(
            "{} is full, with {} players. `/tournament create` makes another.",
            event.title(),
            MOST_PLAYERS
        )));
    }
    start::ensure_room(cx, &call.player, &call.player)?;
    event.enter(cx, call)?;
    let news = text!(
        "{} joined {}, which has {}.",
        &call.player,
        event.title(),
        counted(event.entrants.len(), "player")
    );
    Ok(notices::announce(call, &event, text!("You are in."), news))
}

/// Whoever leaves resigns their games. Whoever is taken out plays on in those that have begun, so
/// that an organiser cannot win a rated game by removing the opponent.
fn withdraw(cx: &Context, call: &Call) -> Result<Outcome> {
    let (mut event, named) = event_and_player(cx, call)?;
    ensure_state(call, &event, &[State::Open, State::Running])?;
    let leaver = named.as_ref().unwrap_or(&call.player);
    let own_choice = leaver.id == call.player.id;
    if !own_choice {
        ensure_organiser(call, &event, "withdraw somebody else")?;
    }
    let Some(seed) = event.seed_of(leaver.id) else {
        return Err(Code::NotAllowed.because(text!(
            "{} is not playing in {}. `/tournament show {}` lists those who are.",
            leaver,
            event.title(),
            event.id
        )));
    };
    let mut games = Vec::new();
    for (game, pairing) in event.running() {
        if let Some(side) = pairing.pair.side_of(seed) {
            games.extend(StoredGame::unless_damaged(cx, game)?.map(|stored| (stored, side)));
        }
    }
    games.retain(|(stored, _)| own_choice || !stored.game.begun);
    let begun = games.iter().filter(|(stored, _)| stored.game.begun).count();
    let warning = (begun > 0).then(|| {
        text!(
            "Leave {} and resign {}?",
            event.title(),
            counted(begun, "game")
        )
    });
    if let Some(question) = confirmation(call, &event, "withdraw", warning) {
        return Ok(question);
    }

    event.withdraw(cx, seed)?;
    let news = match own_choice {
        true => text!("{} withdrew from {}.", leaver, event.title()),
        false => text!(
            "{} withdrew {} from {}.",
            &call.player,
            leaver.ping(),
            event.title()
        ),
    };
    let mut outcome = notices::announce(call, &event, text!("Done."), news);
    let cause = text!("{} is out of {}.", leaver, event.title());
    for (stored, side) in games {
        let ending = Ending::win(!side, Reason::Resignation);
        outcome = outcome.then(match stored.game.begun {
            true => ending::finish(cx, stored, ending, Some(side))?,
            false => ending::cut_short(cx, stored, ending, &cause)?,
        });
    }
    let next_round = rounds::schedule_advance(cx, event.id);
    Ok(outcome.then(next_round).about_no_game())
}

/// The tournament, and whom to withdraw if not the caller. `withdraw bob` must never take the
/// caller out of "Bob's Cup", so words that could be a person's name do not choose a tournament.
fn event_and_player(cx: &Context, call: &Call) -> Result<(Event, Option<Player>)> {
    let (name, either) = (call.args.text(NAME), call.args.text(EITHER));
    if let Some((player, _)) = call.player_in(cx, PLAYER)? {
        return Ok((
            pick::event_named(cx, call, Purpose::Remove, name.or(either))?,
            Some(player),
        ));
    }
    let typed = name.or(either).unwrap_or_default();
    let known = match call.people.find(typed) {
        Ok(person) if !pick::is_a_name(cx, call, typed)? => {
            Player::find(cx.db, call.place.platform, &person)?
        }
        _ => None,
    };
    if let (Some((player, _)), None) = (&known, name)
        && pick::has_entered(cx, call, player.id)?
    {
        return Ok((
            pick::event(cx, call, Purpose::Remove)?,
            Some(player.clone()),
        ));
    }
    let event = pick::event_named(cx, call, Purpose::Leave, name.or(either))?;
    let title = event.name.to_lowercase().replace('’', "'");
    if known.is_some()
        || !typed.is_empty() && title.contains(&format!("{}'s", typed.to_lowercase()))
    {
        return Err(Code::BadArgument.because(text!(
            "Nothing was changed, since `{}` may be a person. To take a player out, name them \
             with `player:`. To leave {} yourself: `/tournament withdraw number:{}`",
            Text::quoted(typed),
            event.title(),
            event.id
        )));
    }
    Ok((event, None))
}

//! Joining and leaving a tournament.

use super::event::Event;
use super::format::Format;
use super::options::{NAME, NUMBER};
use super::pick::{self, Purpose};
use super::rules::MOST_PLAYERS;
use super::{notices, rounds};
use crate::club::events::{CONFIRM, State};
use crate::club::{access, blocks, pings};
use crate::game::{Ending, Reason};
use crate::games::{StoredGame, ending, start};
use crate::identity::Player;
use crate::protocol::{AccountId, Code, Opt, Outcome, Person, Result, Text, counted, text};
use crate::runtime::{Call, Command, Context};

pub const JOIN: Command = Command::new("tournament join", "Enter a tournament", join)
    .aliases(&["enter", "register"])
    .main(NAME.spec)
    .options(&[NUMBER.spec]);

pub const ADD: Command = Command::new("tournament add", "Enter somebody in your tournament", add)
    .example("player:bob")
    .main(NEWCOMER.spec)
    .options(&[NAME.spec, NUMBER.spec]);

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
const NEWCOMER: Opt<Person> = Opt::person("player", "Whom to enter").required();
/// Words with no key, which may name a tournament or a player.
const EITHER: Opt<String> = Opt::text("either", "").hidden();

/// An entrant says it again to check in, or to come back after a missed game.
fn join(cx: &Context, call: &Call) -> Result<Outcome> {
    let mut event = pick::event(cx, call, Purpose::Join)?;
    if let Some(when) = mark_present(cx, &mut event, &call.player)? {
        let done = text!("Good. You get a game in {} {}.", event.title(), when);
        return Ok(Outcome::answer(done));
    }
    ensure_takes_entries(call, &event)?;
    access::ensure_allowed(cx, call)?;
    if event.seed_of(call.player.id).is_some() {
        return Err(Code::NotAllowed.because(text!(
            "You are already in {}, and need do nothing more. To leave it: `/tournament withdraw number:{}`",
            event.title(),
            event.id
        )));
    }
    let field = admit(cx, call, &mut event, &call.player, call.account)?;
    let news = text!("{} joined {}, {}", &call.player, event.title(), field);
    Ok(notices::announce(call, &event, text!("You are in."), news))
}

fn add(cx: &Context, call: &Call) -> Result<Outcome> {
    let mut event = pick::event(cx, call, Purpose::Manage)?;
    event.ensure_organiser(call, "add a player")?;
    let Some(named) = call.human_in(cx, NEWCOMER)? else {
        return Err(call.misused(text!("Name the person to enter.")));
    };
    let (player, account) = &named;
    access::ensure_may_meet(cx, &call.player, Some(player), [&event.place])?;
    blocks::ensure_welcome(cx, &call.player, player)?;
    if let Some(when) = mark_present(cx, &mut event, player)? {
        let news = text!(
            "{} says that {} is here, so they get a game in {} {}.",
            &call.player,
            pings::ping_opponent(cx, call.account, &named)?,
            event.title(),
            when
        );
        return Ok(notices::announce(call, &event, text!("Done."), news));
    }
    ensure_takes_entries(call, &event)?;
    if event.seed_of(player.id).is_some() {
        return Err(Code::NotAllowed.because(text!(
            "{} is already in {}. `/tournament show {}` lists who is.",
            player,
            event.title(),
            event.id
        )));
    }
    let field = admit(cx, call, &mut event, player, *account)?;
    let news = text!(
        "{} entered {} in {}, {} To stay out: `/tournament withdraw number:{}`",
        &call.player,
        pings::ping_opponent(cx, call.account, &named)?,
        event.title(),
        field,
        event.id
    );
    Ok(notices::announce(call, &event, text!("Done."), news))
}

/// If `player` is an entrant who is away, brings them back and says when they next play.
fn mark_present(cx: &Context, event: &mut Event, player: &Player) -> Result<Option<&'static str>> {
    let is_away = |&seed: &usize| !event.state.is_over() && !event.is_there(seed);
    let Some(seed) = event.seed_of(player.id).filter(is_away) else {
        return Ok(None);
    };
    event.entrants[seed].is_away = false;
    event.save_entrant(cx, seed)?;
    Ok(Some(match event.state {
        State::Open => "when it starts",
        _ => "in its next round",
    }))
}

fn ensure_takes_entries(call: &Call, event: &Event) -> Result<()> {
    match event.takes_late_entries() {
        true => Ok(()),
        false if event.state == State::Running && event.rules.format == Format::Swiss && !call.pressed => {
            Err(Code::NotAllowed.because(text!(
                "{} is in its second half, so it is too late to enter. `/tournament list` shows the others.",
                event.title()
            )))
        }
        false => event.ensure_state(call, &[State::Open]),
    }
}

/// Enters `player`, or takes back their withdrawal. Gives the words "which has 5 players."
fn admit(
    cx: &Context,
    call: &Call,
    event: &mut Event,
    player: &Player,
    account: AccountId,
) -> Result<Text> {
    start::ensure_room(cx, player, &call.player)?;
    let earlier = (event.entrants.iter()).position(|it| it.player.id == player.id);
    match earlier {
        Some(seed) if event.no_shows(seed) >= rounds::NO_SHOWS => {
            return Err(Code::NotAllowed.because(text!(
                "{} made no first move in {} games of {}, and so must wait for the next tournament.",
                player,
                rounds::NO_SHOWS,
                event.title()
            )));
        }
        Some(seed) => {
            (event.entrants[seed].withdrawn, event.entrants[seed].is_away) = (false, false);
            event.save_entrant(cx, seed)?;
        }
        None if event.entrants.len() >= MOST_PLAYERS => {
            return Err(Code::Limit.because(text!(
                "{} is full, with {} players. `/tournament create` makes another.",
                event.title(),
                MOST_PLAYERS
            )));
        }
        None => event.enter(cx, player.id, account)?,
    }
    let late = (event.round > 0).then(|| {
        let next = event.round + 1;
        text!(
            " They play from round {}, and a missed round scores nothing.",
            next
        )
    });
    let players = counted(event.remaining().count(), "player");
    Ok(text!("which has {}.{}", players, late))
}

/// Whoever leaves resigns their games. Whoever is taken out plays on in those that have begun, so
/// that an organiser cannot win a rated game by removing the opponent.
fn withdraw(cx: &Context, call: &Call) -> Result<Outcome> {
    let (mut event, named) = event_and_player(cx, call)?;
    event.ensure_state(call, &[State::Open, State::Running])?;
    let leaver = named.as_ref().unwrap_or(&call.player);
    let own_choice = leaver.id == call.player.id;
    if !own_choice {
        event.ensure_organiser(call, "withdraw somebody else")?;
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
    if let Some(question) = event.confirmation(call, "withdraw", warning) {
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
    let name = call.args.text(NAME);
    let given = name.or(call.args.text(EITHER));
    if let Some((player, _)) = call.player_in(cx, PLAYER)? {
        let event = pick::event_named(cx, call, Purpose::Manage, given)?;
        return Ok((event, Some(player)));
    }
    let typed = given.unwrap_or_default();
    let known = match call.people.find(typed) {
        Ok(person) if !pick::is_a_name(cx, call, typed)? => {
            Player::find(cx.db, call.place.platform, &person)?
        }
        _ => None,
    };
    if let (Some((player, _)), None) = (&known, name)
        && pick::has_entered(cx, call, player.id)?
    {
        let event = pick::event(cx, call, Purpose::Manage)?;
        return Ok((event, Some(player.clone())));
    }
    let event = pick::event_named(cx, call, Purpose::Leave, given)?;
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

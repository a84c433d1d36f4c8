//! Results that an admin decides: adjudicating a game, voiding one, and recording one that was
//! played over the board.

use super::bars::is_barred;
use super::defaults::Defaults;
use super::log::{Act, Entry};
use super::order::{Order, bare, number, score};
use crate::chess::{ByColor, Color, Line, Position};
use crate::db::Sql;
use crate::features::play::{self, NewGame, Seat, Table};
use crate::features::{clocks, ratings, tournament};
use crate::game::{Ending, Game, Reason};
use crate::identity::Player;
use crate::protocol::{Code, CommunityId, GameId, Message, Outcome, Person, Result, Text, text};
use crate::runtime::Context;

pub fn adjudicate(cx: &Context, order: &Order) -> Result<Outcome> {
    let (table, words) = game(cx, order)?;
    if !table.is_visible_from(&order.call.place) {
        return Err(Code::NotAllowed.because(text!(
            "Game {} can't be seen from here. Adjudicate it where it was played, or void it.",
            table.id
        )));
    }
    let ending = ending(cx, order, &words, &table.seats)?;
    let was = table.game.ending.map(Ending::result);
    if was == Some(ending.result()) {
        let cause = text!("Game {} has that result already.", table.id);
        return Err(Code::BadArgument.because(cause));
    }
    // Giving a voided game a result is how a void is undone.
    let rated_in = match Entry::last_on(cx, table.id)?.map(|entry| entry.act) {
        Some(Act::Void { rated: true, .. }) => Some(order.community),
        _ => table.rated_in,
    };
    let act = Act::Adjudicate {
        result: ending.result().into(),
        was: was.map(Into::into),
    };
    if was.is_some() {
        return overrule(cx, order, &table, act, ending, rated_in);
    }
    let news = announce(cx, order, &table, act, Text::default())?;
    Ok(news.then(play::finish(cx, table, ending, None)?))
}

pub fn void(cx: &Context, order: &Order) -> Result<Outcome> {
    let (table, words) = game(cx, order)?;
    order.ensure_none_left(&words)?;
    if table.game.ending == Some(Ending::ABORTED) {
        let cause = text!(
            "Game {} has no result, so there is nothing to void.",
            table.id
        );
        return Err(Code::BadArgument.because(cause));
    }
    let visible = table.is_visible_from(&order.call.place);
    let act = Act::Void {
        was: table.game.ending.map(|ending| ending.result().into()),
        rated: table.rated_in.is_some(),
    };
    let outcome = match table.game.ending {
        Some(_) => overrule(cx, order, &table, act, Ending::ABORTED, None)?,
        None => announce(cx, order, &table, act, Text::default())?.then(play::cut_short(
            cx,
            table,
            Ending::ABORTED,
            &Text::default(),
        )?),
    };
    Ok(Outcome {
        game: outcome.game.filter(|_| visible),
        ..outcome
    })
}

pub fn record(cx: &Context, order: &Order) -> Result<Outcome> {
    let call = order.call;
    let (people, words) = pair(order)?;
    let seat = |person: &Person| -> Result<Seat> {
        let (player, account) = Player::meet(cx.db, call.place.platform, person)?;
        if person.is_computer() {
            return Err(order.misused(text!("Only games between people can be recorded.")));
        }
        if is_barred(cx, order.community, &player)? {
            let cause = text!("{} is barred here. `/admin unbar` them first.", &player);
            return Err(Code::NotAllowed.because(cause));
        }
        Ok(Seat {
            player,
            account: Some(account),
            place: call.place.clone(),
        })
    };
    let seats = ByColor {
        white: seat(&people.white)?,
        black: seat(&people.black)?,
    };
    if seats.white.player.id == seats.black.player.id {
        return Err(order.misused(text!("A game needs two different players.")));
    }
    let ending = ending(cx, order, &words, &seats)?;
    let control = call
        .args
        .text("time")
        .map(clocks::read_control)
        .transpose()?;
    let mut game = Game::new(
        Line::new(Position::start()),
        control.flatten(),
        false,
        cx.now,
    );
    game.end(ending, cx.now);
    let usually_rated = Defaults::of(cx, &call.place)?.rated;
    let rated = call.args.yes_no("rated").unwrap_or(usually_rated);
    let new = NewGame {
        game,
        seats,
        rated_in: rated.then_some(order.community),
        odds: false,
        import: None,
    };
    let table = new.insert(cx)?;
    let reactions = cx.notify(|feature| feature.after_end, |react| react(cx, table.id))?;
    let act = Act::Record {
        result: ending.result().into(),
    };
    let ratings = ratings::result_note(cx, table.id)?;
    Ok(announce(cx, order, &table, act, ratings)?.then(reactions))
}

/// Gives a finished game another ending, and works out again all that followed from it.
fn overrule(
    cx: &Context,
    order: &Order,
    table: &Table,
    act: Act,
    ending: Ending,
    rated_in: Option<CommunityId>,
) -> Result<Outcome> {
    let (standings, next) = tournament::before_overrule(cx, table.id, ending)?;
    let sql = "UPDATE games SET winner = ?, reason = ?, rated_in = ?, revision = revision + 1
               WHERE id = ?";
    cx.db
        .run(sql, (ending.winner, ending.reason, rated_in, table.id))?;
    let mut consequence = Text::default();
    if let Some(community) = table.rated_in.or(rated_in) {
        ratings::rebuild(cx, community)?;
        consequence = text!("Ratings from that game on have been worked out again.");
    }
    let more = Text::join([consequence, standings], "\n");
    Ok(announce(cx, order, table, act, more)?.then(next))
}

/// Records `act`, and says it here and wherever the players sit.
fn announce(cx: &Context, order: &Order, table: &Table, act: Act, more: Text) -> Result<Outcome> {
    let entry = Entry {
        game: Some(table.id),
        ..Entry::new(cx, order, act)
    };
    entry.record(cx, order)?;
    let mut places = Vec::from(Color::ALL.map(|side| &table.seats[side].place));
    places.dedup_by_key(|place| place.id);
    if !places
        .iter()
        .any(|place| place.is_same_as(&order.call.place))
    {
        places.insert(0, &order.call.place);
    }
    let mut outcome = Outcome::default().about(table.id);
    for place in places {
        // The players of a running game are pinged by its result.
        let sitting = (Color::ALL.map(|side| &table.seats[side]).into_iter())
            .filter(|seat| table.game.ending.is_some() && seat.place.id == place.id)
            .filter(|seat| seat.player.id != order.call.player.id && seat.account.is_some());
        let pings = Text::list(sitting.map(|seat| seat.player.ping()), "and");
        let heads_up =
            (!pings.is_empty()).then(|| text!("For {}: if that is wrong, tell an admin.", pings));
        let lines = [entry.in_words(cx, place)?, more.clone(), heads_up.into()];
        outcome = outcome.post(place.id, Message::from(Text::join(lines, "\n")));
    }
    Ok(outcome)
}

/// The game that the order is about, if it is this community's to rule on, and the other words.
fn game<'a>(cx: &Context, order: &Order<'a>) -> Result<(Table, Vec<&'a str>)> {
    let (call, mut words) = (order.call, order.words.clone());
    words.retain(|word| !["game", "as", "for", "to"].contains(&&*bare(word)));
    // In `1 - 0` the 1 is not a game.
    let may_name_one = call.args.number("game").is_none() && score(&words.join(" ")).is_none();
    let at = (words.iter().position(|word| number(word).is_some())).filter(|_| may_name_one);
    let id = match at.and_then(|at| number(words.remove(at))) {
        Some(id) => GameId(id),
        None => play::named(cx, call)?.ok_or_else(|| order.misused(text!("Say which game.")))?,
    };

    // What counts in a community's ratings is its business, even if it was played in private.
    let ours = Some(order.community);
    let rated_here = |table: &Table| table.rated_in == ours;
    let known = |table: &Table| rated_here(table) || table.may_be_seen_by(call);
    let Some(table) = Table::find(cx, id)?.filter(known) else {
        return Err(Code::NoGame.because(text!(
            "There is no game {} here. If it is in a private channel, tell me there.",
            id
        )));
    };
    let abroad = table.seats.find(|seat| seat.place.community != ours);
    let cause = match () {
        () if table.import.is_some() => "is an imported record, which belongs to its owner",
        () if rated_here(&table) => return Ok((table, words)),
        () if abroad.is_some() || table.rated_in.is_some() => {
            "is not played wholly in this server or room, and an admin's power ends there"
        }
        () if table.is_visible_from(&call.place) => return Ok((table, words)),
        () => "is private and unrated, so it can be ruled on only where it is played",
    };
    let cause = Message::from(text!("Game {} {}.", id, cause));
    Err(Code::NotAllowed.because(cause.secret_if(table.is_secret_for(call))))
}

/// The result that the order gives, as a score or by naming the winner.
fn ending(cx: &Context, order: &Order, words: &[&str], seats: &ByColor<Seat>) -> Result<Ending> {
    let players = ByColor::from_fn(|side| &seats[side].player);
    let typed = match order.call.args.text("result") {
        Some(typed) => order.ensure_none_left(words).map(|()| typed.to_owned())?,
        None if words.is_empty() => return Err(order.misused(text!("Say what the result is."))),
        None => words.join(" "),
    };
    let reason = Reason::Adjudicated;
    if let Some(winner) = score(&typed) {
        return Ok(Ending { winner, reason });
    }
    let name = typed.trim_end_matches(" wins").trim_end_matches(" won");
    let person = order.call.people.find(name).ok();
    let named = (person.map(|person| Player::find(cx.db, order.call.place.platform, &person)))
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
            Text::quoted(&typed),
            players.white,
            players.black
        ))),
    }
}

/// The two who played over the board, White first, and the other words.
fn pair<'a>(order: &Order<'a>) -> Result<(ByColor<Person>, Vec<&'a str>)> {
    let (call, words) = (order.call, &order.words);
    let missing = || order.misused(text!("Name both players, White first."));
    if let Some((white, black)) = call.args.person("white").zip(call.args.person("black")) {
        let (white, black) = (white.clone(), black.clone());
        return Ok((ByColor { white, black }, words.clone()));
    }
    if call
        .args
        .keys()
        .any(|key| ["white", "black"].contains(&key))
    {
        return Err(missing());
    }
    // The result ends the line, or stands between the names as in `ann 1-0 bob`.
    let tail = (2..words.len()).find(|&at| score(&words[at..].join(" ")).is_some());
    let (names, result) = words.split_at(tail.unwrap_or(words.len()));
    let is_versus = |word: &&str| ["vs", "v", "versus", "-", "–"].contains(&&*bare(word));
    let is_score = |word: &&str| word.contains(['-', '–']) && score(word).is_some();
    let (white, black, result) = match names.iter().position(|w| is_versus(w) || is_score(w)) {
        Some(at) if is_versus(&names[at]) => (&names[..at], &names[at + 1..], result.to_vec()),
        Some(at) => (
            &names[..at],
            &names[at + 1..],
            [&names[at..=at], result].concat(),
        ),
        None if names.len() == 2 => (&names[..1], &names[1..], result.to_vec()),
        None => return Err(missing()),
    };
    let person = |name: &[&str]| match name {
        [] => Err(missing()),
        name => Ok(call.people.find(&name.join(" "))?),
    };
    let (white, black) = (person(white)?, person(black)?);
    Ok((ByColor { white, black }, result))
}

//! `admin record`: entering a game that was played elsewhere.

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::log::Act;
use super::order::{Order, bare, score, without_verb};
use super::results::{announce, read_ending};
use crate::chess::{ByColor, Line, Position};
use crate::club::bars::is_barred;
use crate::club::defaults::Defaults;
use crate::club::preferences::Preferences;
use crate::club::ratings;
use crate::game::Game;
use crate::games::store::NewGame;
use crate::games::terms::read_control;
use crate::games::{Seat, ending};
use crate::identity::Player;
use crate::protocol::{Code, Outcome, Person, Result, Text, text};
use crate::runtime::Context;
use crate::time::{Moment, parse_date};

/// Moments count from here.
const FIRST_YEAR: i16 = 1970;

pub fn record(cx: &Context, order: &Order) -> Result<Outcome> {
    let call = order.call;
    let zone = Preferences::load(cx, call.player.id)?.zone();
    let today = cx.now.timestamp().to_zoned(zone.clone()).date();
    let (date, words) = date(order, today)?;
    let (people, words) = pair(order, words)?;
    let seats = ByColor {
        white: seat(cx, order, &people.white)?,
        black: seat(cx, order, &people.black)?,
    };
    if seats.white.player.id == seats.black.player.id {
        return Err(order.misused(text!("A game needs two different players.")));
    }
    let ending = read_ending(cx, order, &words, &seats)?;
    // Noon in UTC is on the same date nearly everywhere.
    let noon = (date.map(|date| date.at(12, 0, 0, 0).to_zoned(TimeZone::UTC))).transpose()?;
    let now = noon.map_or(cx.now, |noon| Moment::from(noon.timestamp()).min(cx.now));
    let control = (call.args.text("time").map(read_control)).transpose()?;
    let game = Game::new(Line::new(Position::start()), control.flatten(), false, now);

    let usually_rated = Defaults::of(cx, &call.place)?.rated;
    let rated = call.args.yes_no("rated").unwrap_or(usually_rated);
    let new = NewGame {
        game,
        seats,
        rated_in: rated.then_some(order.community),
        odds: false,
        import: None,
    };
    let that_day = &Context { now, ..*cx };
    let stored = new.insert(that_day)?;
    let late = match date.filter(|_| rated) {
        Some(date) => {
            let midnight = date.tomorrow()?.to_zoned(zone)?.timestamp();
            ratings::backdate(cx, order.community, stored.id, midnight.into())?
        }
        None => Text::default(),
    };

    let act = Act::Record {
        result: ending.result().into(),
        date: date.map(|date| date.strftime("%-d %b %Y").to_string()),
    };
    let unrated = (!rated).then(|| text!("The game is unrated, so no rating changes."));
    let rated_in = stored.rated_in;
    ending::end(that_day, stored, ending, rated_in, |stored, notes| {
        let more = Text::join([notes, unrated.into(), late], " ");
        announce(cx, order, stored, act, more)
    })
}

fn seat(cx: &Context, order: &Order, person: &Person) -> Result<Seat> {
    let place = order.call.place.clone();
    let (player, account) = Player::meet(cx.db, place.platform, person)?;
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
        place,
    })
}

/// The day of the game if it was before today, by `date:` or the last words, and the other words.
fn date<'a>(order: &'a Order, today: Date) -> Result<(Option<Date>, &'a [&'a str])> {
    let words = &order.words[..];
    let example = || today.strftime("%F").to_string();
    let (date, words) = match order.call.args.text("date") {
        Some(typed) => {
            let unreadable = || {
                Code::BadArgument.because(text!(
                    "I can't read `{}` as a date. Try `date:{}` or `date:yesterday`.",
                    Text::quoted(typed),
                    example()
                ))
            };
            (read_date(typed, today).ok_or_else(unreadable)?, words)
        }
        None => (words.len().saturating_sub(4)..words.len())
            .find_map(|at| Some((read_date(&words[at..].join(" "), today)?, &words[..at])))
            .unwrap_or((today, words)),
    };
    if date > today || date.year() < FIRST_YEAR {
        return Err(Code::BadArgument.because(text!(
            "A game's date must be from {} to today, which is `{}`.",
            i64::from(FIRST_YEAR),
            example()
        )));
    }
    Ok(((date < today).then_some(date), words))
}

/// With no year, it is the last such day that has come.
fn read_date(typed: &str, today: Date) -> Option<Date> {
    let typed = bare(typed);
    let typed = typed.strip_prefix("on ").unwrap_or(&typed);
    let in_year = |year: i16| parse_date(&format!("{typed} {year}"));
    match typed {
        "today" => Some(today),
        "yesterday" => today.yesterday().ok(),
        _ => parse_date(typed)
            .or_else(|| in_year(today.year()).filter(|&date| date <= today))
            .or_else(|| in_year(today.year() - 1)),
    }
}

/// The two who played, White first, and the words that give the result.
fn pair<'a>(order: &Order, words: &[&'a str]) -> Result<(ByColor<Person>, Vec<&'a str>)> {
    let args = &order.call.args;
    let missing = || order.misused(text!("Name both players, White first."));
    if let Some((white, black)) = args.person("white").zip(args.person("black")) {
        let (white, black) = (white.clone(), black.clone());
        return Ok((ByColor { white, black }, words.to_vec()));
    }
    if args.keys().any(|key| ["white", "black"].contains(&key)) {
        return Err(missing());
    }
    // The result ends the line, or stands between the names as in `ann 1-0 bob`.
    let has_result_from = |&at: &usize| {
        let (names, rest) = words.split_at(at);
        score(&rest.join(" ")).is_some() || args.text("result").is_none() && repeats(names, rest)
    };
    let tail = (2..words.len()).find(has_result_from);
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
    if let Some(at) = black.iter().position(is_score) {
        order.ensure_none_left(&black[at + 1..])?;
    }
    let person = |name: &[&str]| match name {
        [] => Err(missing()),
        name => Ok(order.call.people.find(&name.join(" "))?),
    };
    let (white, black) = (person(white)?, person(black)?);
    Ok((ByColor { white, black }, result))
}

/// Whether `rest` says the first or the last of `names` again, as the winner.
fn repeats(names: &[&str], rest: &[&str]) -> bool {
    let plain = |word: &&str| bare(word.trim_start_matches('@'));
    let names = Vec::from_iter(names.iter().map(plain));
    let winner = Vec::from_iter(without_verb(rest).iter().map(plain));
    names.starts_with(&winner) || names.ends_with(&winner)
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_day_is_read_as_people_say_it_but_never_guessed() {
        let read = |typed| read_date(typed, date(2026, 1, 5));
        for typed in ["2026-01-04", "Yesterday", "on 4th Jan", "January 4, 2026."] {
            assert_eq!(read(typed), Some(date(2026, 1, 4)), "{typed}");
        }
        assert_eq!(read("6 January"), Some(date(2025, 1, 6)));
        for typed in ["4/1/2026", "4/1/26", "1-0", "0-1", "1/2", "may", "31 Feb"] {
            assert_eq!(read(typed), None, "{typed}");
        }
    }
}

//! `admin record`: entering a game that was played elsewhere.

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::options::REASON;
use super::result_line;
use super::results::{RESULT, announce, read_ending};
use crate::chess::{ByColor, Line, Position};
use crate::club::admin_log::AdminAction;
use crate::club::bars::is_barred;
use crate::club::defaults::Defaults;
use crate::club::preferences::Preferences;
use crate::club::{access, ratings};
use crate::game::{Control, Ending, Game};
use crate::games::store::NewGame;
use crate::games::terms::read_control;
use crate::games::{Seat, StoredGame, ending};
use crate::identity::Player;
use crate::protocol::words::bare;
use crate::protocol::{Code, CommunityId, Found, Opt, Outcome, Person, Result, Text, text};
use crate::runtime::{Call, Command, Context};
use crate::time::{Moment, parse_date, short_date};

pub const RECORD: Command =
    Command::new("admin record", "Enter a game played over the board", record)
        .aliases(&["otb"])
        .example("white:ann black:bob result:1-0")
        .main(RESULT.spec)
        .options(&[
            // Hidden copies come first, since the date and Black must take their words before
            // White does, while Discord must list White first.
            DATE.found_by(find_date).hidden().spec,
            BLACK.found_by(result_line::black).hidden().spec,
            WHITE.spec,
            BLACK.spec,
            RESULT.spec,
            DATE.spec,
            TIME.spec,
            RATED.spec,
            REASON.spec,
        ]);

const WHITE: Opt<Person> = Opt::person("white", "Who had White").found_by(result_line::white);
const BLACK: Opt<Person> = Opt::person("black", "Who had Black");
const DATE: Opt<String> = Opt::text("date", "When it was played, if not today");
const TIME: Opt<String> = Opt::text("time", "Its time control").suggested();
const RATED: Opt<bool> = Opt::yes_no("rated", "Whether it is rated");

/// A `Moment` counts from the start of this year.
pub const FIRST_YEAR: i16 = 1970;

fn record(cx: &Context, call: &Call) -> Result<Outcome> {
    let zone = Preferences::load(cx, call.player.id)?.zone();
    let today = cx.now.timestamp().to_zoned(zone.clone()).date();
    let (community, date) = (access::community_of(call)?, date(call, today)?);
    let Some((white, black)) = call.args.person(WHITE).zip(call.args.person(BLACK)) else {
        return Err(call.misused(text!("Name both players, White first.")));
    };
    let seats = ByColor {
        white: seat(cx, call, white)?,
        black: seat(cx, call, black)?,
    };
    if seats.white.player.id == seats.black.player.id {
        return Err(call.misused(text!("A game needs two different players.")));
    }
    let ending = read_ending(cx, call, &seats)?;
    let control = call.args.text(TIME).map_or(Ok(None), read_control)?;
    let usually_rated = Defaults::of(cx, &call.place)?.rated;
    let rated = call.args.yes_no(RATED).unwrap_or(usually_rated);
    let played = PlayedGame {
        seats,
        ending,
        control,
        date,
        rated_in: rated.then_some(community),
    };
    let action = AdminAction::Record {
        result: ending.result().into(),
        date: date.map(short_date),
    };
    let unrated = (!rated).then(|| text!("The game is unrated, so no rating changes."));
    played.enter(cx, zone, |stored, notes| {
        announce(
            cx,
            call,
            stored,
            action,
            Text::join([notes, unrated.into()], " "),
        )
    })
}

/// A game that was played elsewhere, and of which we keep only the result.
pub struct PlayedGame {
    pub seats: ByColor<Seat>,
    pub ending: Ending,
    pub control: Option<Control>,
    /// If it was before today.
    pub date: Option<Date>,
    pub rated_in: Option<CommunityId>,
}

impl PlayedGame {
    /// Stores and rates it. `zone` is the time zone of its `date`.
    pub fn enter(
        self,
        cx: &Context,
        zone: TimeZone,
        announce: impl FnOnce(&StoredGame, Text) -> Result<Outcome>,
    ) -> Result<Outcome> {
        let Self {
            seats,
            ending,
            control,
            date,
            rated_in,
        } = self;
        // Noon in UTC is on the same date nearly everywhere.
        let noon = (date.map(|date| date.at(12, 0, 0, 0).to_zoned(TimeZone::UTC))).transpose()?;
        let now = noon.map_or(cx.now, |noon| Moment::from(noon.timestamp()).min(cx.now));
        let new = NewGame {
            game: Game::new(Line::new(Position::start()), control, false, now),
            seats,
            rated_in,
            odds: false,
            import: None,
        };
        let that_day = &Context { now, ..*cx };
        let stored = new.insert(that_day)?;
        let backdated = match date.zip(rated_in) {
            Some((date, community)) => {
                let midnight = date.tomorrow()?.to_zoned(zone)?.timestamp();
                ratings::backdate(cx, community, stored.id, midnight.into())?
            }
            None => Text::default(),
        };
        ending::end(that_day, stored, ending, rated_in, |stored, notes| {
            announce(stored, Text::join([notes, backdated], " "))
        })
    }
}

fn seat(cx: &Context, call: &Call, person: &Person) -> Result<Seat> {
    let place = call.place.clone();
    let (player, account) = Player::meet_at(cx.db, &place, person)?;
    if person.is_computer() {
        return Err(call.misused(text!("Only games between people can be recorded.")));
    }
    if is_barred(cx, access::community_of(call)?, &player)? {
        let cause = text!("{} is barred here. `/admin unbar` them first.", &player);
        return Err(Code::NotAllowed.because(cause));
    }
    Ok(Seat {
        player,
        account: Some(account),
        place,
    })
}

/// A date in the last few words. It is tried in a leap year, so that any day of the year counts.
fn find_date(words: &[&str]) -> Option<Found> {
    let starts = words.len().saturating_sub(4)..words.len();
    let mut tails = starts.map(|at| Found::at(words, at..words.len()));
    tails.find(|tail| read_date(&tail.value, Date::constant(2024, 12, 31)).is_some())
}

/// The day of the game, if it was before today.
fn date(call: &Call, today: Date) -> Result<Option<Date>> {
    let example = || today.strftime("%F").to_string();
    let typed = call.args.text(DATE).unwrap_or("today");
    let date = read_date(typed, today).ok_or_else(|| {
        Code::BadArgument.because(text!(
            "I can't read `{}` as a date. Try `date:{}` or `date:yesterday`.",
            Text::quoted(typed),
            example()
        ))
    })?;
    if date > today || date.year() < FIRST_YEAR {
        return Err(Code::BadArgument.because(text!(
            "A game's date must be from {} to today, which is `{}`.",
            i64::from(FIRST_YEAR),
            example()
        )));
    }
    Ok((date < today).then_some(date))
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

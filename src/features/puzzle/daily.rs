//! The daily puzzle: posted for all to see, and answered by each in private.

use jiff::civil::Time;
use jiff::tz::TimeZone;

use super::attempt::{Attempt, has_tried};
use super::collection::{self, Puzzle, day};
use super::show;
use crate::club::access;
use crate::club::preferences::{Preferences, zone};
use crate::db::{Sql, tuple, value};
use crate::identity::Place;
use crate::protocol::{
    Button, Code, Message, Outcome, PlaceId, Result, Style, Text, counted, text,
};
use crate::render::Kind;
use crate::runtime::{Call, Context};
use crate::time::{DAY, HOUR, MINUTE, Moment, millis};

pub const JOB: &str = "daily puzzle";

/// From Monday to Sunday.
const RATINGS: [i64; 7] = [1000, 1150, 1300, 1400, 1500, 1650, 1800];

pub fn switch(cx: &Context, call: &Call, on: bool, hour: Option<i64>) -> Result<Outcome> {
    access::managed_by(call, "turn its daily puzzle on or off")?;
    collection::ensure_starters(cx)?;
    let place = &call.place;
    if !on {
        let sql = "DELETE FROM daily_places WHERE place = ?";
        if cx.db.run(sql, [place.id])? == 0 {
            return Ok(Outcome::answer(text!(
                "There is no daily puzzle in this channel. `/puzzle daily:yes` starts one."
            )));
        }
        let news = text!("{} turned off the daily puzzle.", &call.player);
        let stopped = Outcome::default().job(JOB, place.id.0, None);
        return Ok(stopped.post(place.id, news));
    }
    let prefs = Preferences::load(cx, call.player.id)?;
    let zone = prefs.zone();
    let now = cx.now.timestamp().to_zoned(zone.clone());
    let (time, mut due) = match hour.map(time_at).transpose()? {
        Some(time) => (time, now.with().time(time).build()?.timestamp().into()),
        None => (now.time(), cx.now),
    };
    // Today's is posted now, so the next one comes when the day in UTC has changed.
    while day(due) <= day(cx.now) {
        due = next_day(due, &zone, time)?;
    }
    let news = text!(
        "{} turned on the daily puzzle here. After today's, the next is due {}.",
        &call.player,
        prefs.time(due)
    );
    let published = publish(cx, place, &puzzle_of(cx, day(cx.now))?, due)?;
    let sql = "UPDATE daily_places SET zone = ?, local_time = ? WHERE place = ?";
    cx.db
        .run(sql, (zone::name(&zone), time.to_string(), place.id))?;
    Ok((Outcome::default().post(place.id, news)).then(published))
}

/// When the clocks of `zone` show `time`, on the day after `due`.
fn next_day(due: Moment, zone: &TimeZone, time: Time) -> Result<Moment> {
    let tomorrow = due.timestamp().to_zoned(zone.clone()).date().tomorrow()?;
    Ok(zone.to_timestamp(tomorrow.to_datetime(time))?.into())
}

fn time_at(hour: i64) -> Result<Time> {
    let time = i8::try_from(hour)
        .ok()
        .and_then(|hour| Time::new(hour, 0, 0, 0).ok());
    time.ok_or_else(|| {
        Code::BadArgument.because(text!("`hour` takes a number from 0 to 23, not {}.", hour))
    })
}

pub fn post(cx: &Context, place: i64) -> Result<Outcome> {
    let place = Place::load(cx.db, PlaceId(place))?;
    let sql = "SELECT due, zone, local_time, puzzle FROM daily_places WHERE place = ?";
    let row = tuple::<(Moment, Option<String>, Option<String>, i64)>;
    let Some((mut due, zone, time, last)) = cx.db.maybe(sql, [place.id], row)? else {
        return Ok(Outcome::default());
    };
    // Posts that cannot be delivered would wait in the outbox, and then all arrive at once.
    if place.parked.is_some() || cx.outage(place.platform)?.is_some() {
        return Ok(Outcome::default().job(JOB, place.id.0, Some(cx.now + MINUTE * 5)));
    }
    let local = zone
        .and_then(|it| zone::read(&it).ok())
        .zip(time.and_then(|it| it.parse().ok()));
    // When the clocks go forward, two posts can fall on one day in UTC. The channel is then a
    // day ahead until they go back.
    let mut puzzle = puzzle_of(cx, day(cx.now))?;
    if puzzle.id == last && day(cx.now + HOUR) > day(cx.now) {
        puzzle = puzzle_of(cx, day(cx.now) + 1)?;
    }
    while due <= cx.now {
        due = match &local {
            Some((zone, time)) => next_day(due, zone, *time)?,
            None => due + DAY,
        };
    }
    publish(cx, &place, &puzzle, due)
}

/// Each daily puzzle keeps its hour.
pub fn after_step_back(cx: &Context, _: Moment) -> Result<Outcome> {
    let sql = "UPDATE puzzle_attempts SET shown = ?1 WHERE state != 'closed' AND shown > ?1";
    cx.db.run(sql, [cx.now])?;
    let sql = "UPDATE daily_places
               SET due = due - max(0, (due - ?1 - 1) / ?2) * ?2, posted = min(posted, ?1)
               RETURNING place, due";
    let places = cx.db.all(sql, (cx.now, millis(DAY)), tuple)?.into_iter();
    Ok(places.fold(Outcome::default(), |all, (place, due)| {
        all.job(JOB, place, due)
    }))
}

/// Posts `puzzle`, unless `place` has just had it, and sets the next for `due`.
fn publish(cx: &Context, place: &Place, puzzle: &Puzzle, due: Moment) -> Result<Outcome> {
    let outcome = Outcome::default().job(JOB, place.id.0, Some(due));
    let sql = "UPDATE daily_places SET due = ? WHERE place = ? RETURNING puzzle";
    let last: Option<i64> = cx.db.maybe(sql, (due, place.id), value)?;
    if last == Some(puzzle.id) {
        return Ok(outcome);
    }
    let sql = "INSERT INTO daily_places (place, due, puzzle, posted) VALUES (?1, ?2, ?3, ?4)
               ON CONFLICT DO UPDATE SET puzzle = ?3, posted = ?4";
    cx.db.run(sql, (place.id, due, puzzle.id, cx.now))?;

    let (prefs, command) = (Preferences::default(), format!("puzzle id:{}", puzzle.name));
    let how = if place.platform.has_private_answers() {
        text!("Press Solve, or say `/puzzle daily`. Only you will see your answers.")
    } else {
        text!(
            "Everyone can read what you type here, so say `/puzzle daily` and give your moves in \
             our direct chat."
        )
    };
    let sql = "SELECT count(DISTINCT player) FROM puzzle_solvers CROSS JOIN puzzle_attempts
               USING (account) WHERE community = ? AND puzzle = ? AND score > 0";
    let solvers: usize = cx.db.one(sql, (place.community, last), value)?;
    let solved = (solvers > 0).then(|| {
        let solvers = counted(solvers, "member");
        text!("{} solved the last one at the first try.", solvers)
    });
    let task = show::task(puzzle, 1, &prefs);
    let lead = text!("*Daily puzzle* {}. {}", &puzzle.name, task);
    let message = Message::from(Text::join([lead, how, solved.into()], "\n"))
        .scene(show::scene(puzzle, &puzzle.up_to(1), &prefs).labelled(Kind::Puzzle, "Daily puzzle"))
        .buttons([Button::shortcut("Solve", command).style(Style::Primary)]);
    Ok(outcome.post(place.id, message))
}

fn puzzle_of(cx: &Context, day: i64) -> Result<Puzzle> {
    let sql = "SELECT puzzle FROM daily_puzzles WHERE day = ?";
    if let Some(id) = cx.db.maybe(sql, [day], value)? {
        return Puzzle::load(cx, id);
    }
    // Day 0 was a Thursday.
    let rating = RATINGS[(day + 3).rem_euclid(7) as usize];
    let puzzle = collection::pick(cx, None, rating, day)?;
    (cx.db).run("INSERT INTO daily_puzzles VALUES (?, ?)", (day, puzzle.id))?;
    Ok(puzzle)
}

/// The daily puzzle that the caller most likely saw: this channel's, or else their community's.
pub fn nearest(cx: &Context, call: &Call) -> Result<Puzzle> {
    let sql = "SELECT puzzle FROM daily_places JOIN places ON id = place
               WHERE posted > ?5 AND (community = ?1 OR ?1 IS NULL AND platform = ?2)
               ORDER BY channel = ?3 DESC,
                   community IN (SELECT community FROM puzzle_solvers WHERE account = ?4) DESC,
                   posted DESC";
    let (place, since) = (&call.place, cx.now - DAY * 2);
    let (channel, account) = (&place.address.channel, call.account);
    let here = (place.community, place.platform, channel, account, since);
    match cx.db.maybe(sql, here, value)? {
        Some(id) => Puzzle::load(cx, id),
        None => puzzle_of(cx, day(cx.now)),
    }
}

/// This channel's daily puzzle and when it was posted, if the caller has yet to try it.
pub fn untried_here(cx: &Context, call: &Call) -> Result<Option<(Puzzle, Moment)>> {
    let sql = "SELECT puzzle, posted FROM daily_places WHERE place = ?";
    let Some((id, posted)) = cx.db.maybe(sql, [call.place.id], tuple)? else {
        return Ok(None);
    };
    let puzzle = Puzzle::load(cx, id)?;
    Ok((!has_tried(cx, call.player.id, &puzzle)?).then_some((puzzle, posted)))
}

/// An attempt at this channel's daily puzzle, which a caller with no puzzle open must mean.
pub fn attempt_here(cx: &Context, call: &Call) -> Result<Attempt> {
    let Some((puzzle, _)) = untried_here(cx, call)? else {
        return Err(Code::NoGame.because(text!(
            "You have no puzzle open. `/puzzle` gives you one, and `/puzzle daily` today's."
        )));
    };
    Attempt::choose(cx, call, puzzle)
}
